//! Drops what cannot run: functions that nothing calls, and hints to an optimizer or a debugger.

use super::editor::{Editor, Lowering, Step, unsupported};
use crate::diagnostic::Result;
use crate::dxil::Stage;
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{GlobalId, InstructionId, Linkage, Program};

/// The list of the functions that initialize a library's variables.
pub const CONSTRUCTORS: &str = "llvm.global_ctors";

pub fn run(lowering: &mut Lowering) -> Result<()> {
    for list in ["llvm.used", "llvm.compiler.used"].map(|name| lowering.program.find_global(name)) {
        lowering.program.retain_globals(|id, _| Some(id) != list);
    }
    let roots = roots(lowering)?;
    drop_unused(lowering.program, &roots, |_| true);
    lowering.edit_each(|editor| editor.rewrite(drop_hint))
}

fn drop_hint(editor: &mut Editor, id: InstructionId) -> Result<Step> {
    editor.body[id].location = None;
    Ok(match (editor.intrinsic(id), editor.body[id].op.arguments().first()) {
        (Some(Intrinsic::Identity), Some(&value)) => Step::Replace(value),
        (Some(Intrinsic::Hint), _) if editor.program.types.has_size(editor.body[id].ty) => {
            Step::Replace(editor.undefined(editor.body[id].ty))
        }
        (Some(Intrinsic::Hint), _) => Step::Remove,
        _ => Step::Keep,
    })
}

/// The functions that are called from outside: entry points, and a library's exports and constructors.
pub fn roots(lowering: &Lowering) -> Result<Vec<GlobalId>> {
    let (program, mut roots) = (&*lowering.program, lowering.entry_functions());
    if lowering.shader.target.stage == Stage::Library {
        // Clang hides the functions that are not marked `export`.
        let is_exported =
            |id: &GlobalId| program[*id].linkage == Linkage::External && program[*id].visibility.is_none();
        roots.extend(lowering.functions().into_iter().filter(is_exported).chain(constructors(program)));
    } else if let Some(list) = program.find_global(CONSTRUCTORS).filter(|_| !constructors(program).is_empty()) {
        let fault = unsupported(program[list].span, "only a library can have constructors that its code does not call");
        return Err(fault.help("call them at the start of the entry point, as clang does"));
    }
    roots.retain(|&root| program[root].body().is_some());
    roots.sort_unstable();
    roots.dedup();
    Ok(roots)
}

/// In the order of their list.
pub fn constructors(program: &Program) -> Vec<GlobalId> {
    let list = program.find_global(CONSTRUCTORS).and_then(|list| program[list].value());
    let function = |entry| program.global_of(program.constants[entry].def.parts().nth(1)?);
    let functions = list.into_iter().flat_map(|list| program.constants[list].def.parts()).filter_map(function);
    functions.filter(|&function| program[function].body().is_some()).collect()
}

/// Drops the globals that `roots` do not reach, but for the variables that are `wanted`.
pub fn drop_unused(program: &mut Program, roots: &[GlobalId], wanted: impl Fn(GlobalId) -> bool) {
    let (mut is_used, mut is_seen) = (vec![false; program.global_count()], vec![false; program.constants.count()]);
    let variables = program.globals().filter(|(id, global)| global.is_variable() && wanted(*id));
    let mut globals: Vec<_> = variables.map(|(id, _)| id).chain(roots.iter().copied()).collect();
    let mut constants = Vec::new();
    while let Some(id) = globals.pop() {
        if std::mem::replace(&mut is_used[id.index()], true) {
            continue;
        }
        let operands = program[id].body().into_iter().flat_map(|body| body.iter()).flat_map(|it| &it.op.operands);
        for first in operands.filter_map(|operand| operand.constant()).chain(program[id].value()) {
            constants.push(first);
            while let Some(constant) = constants.pop() {
                if !std::mem::replace(&mut is_seen[constant.index()], true) {
                    globals.extend(program.global_of(constant));
                    constants.extend(program.constants[constant].def.parts());
                }
            }
        }
    }
    program.retain_globals(|id, _| is_used[id.index()]);
}
