//! The variables that the records in `!dx.resources` name.

use super::NON_UNIFORM;
use crate::diagnostic::Result;
use crate::dxil::Stage;
use crate::dxil::records::ResourceField;
use crate::ir::{Flags, GlobalId, Op, Opcode, Program, TypeDef, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Lowering, Step};
use crate::passes::records;

/// The variable of each, in the order of a shader's resources.
pub fn symbols(program: &Program) -> Vec<Option<GlobalId>> {
    let (metadata, position) = (&program.metadata, records::position(ResourceField::Symbol));
    let symbol = |record| program.global_of(metadata.as_constant(metadata.operand(record, position)?)?);
    records::resource_records(program).into_iter().map(symbol).collect()
}

/// Loads a library's resource, or an element of an array of them.
pub fn load(editor: &mut Editor, symbol: GlobalId, index: ValueId, is_non_uniform: bool) -> ValueId {
    let (address, ty) = (editor.program.address_of(symbol).into(), editor.program[symbol].ty);
    let TypeDef::Array(_, element) = editor.program.types[ty] else { return editor.load(ty, address) };
    // The validator finds any instruction with a constant index into an unbounded array out of bounds.
    let op = Op { flags: Flags::INBOUNDS, ..Op::typed(Opcode::GetElementPtr, ty, [address, editor.int(0), index]) };
    let pointer = editor.program.expression(op.clone()).map_or_else(|_| editor.emit(op), ValueId::from);
    pointer.instruction().filter(|_| is_non_uniform).into_iter().for_each(|id| editor.mark(id, NON_UNIFORM));
    editor.load(element, pointer)
}

/// Has a library's first function load the resources that no code uses, as the validator wants each to be used.
pub fn load_unused(lowering: &mut Lowering) -> Result<()> {
    let Some(&first) = lowering.functions().first().filter(|_| lowering.shader.target.stage == Stage::Library) else {
        return Ok(());
    };
    let is_used = lowering.program.used_globals();
    let mut unused: Vec<_> =
        symbols(lowering.program).into_iter().flatten().filter(|it| !is_used[it.index()]).collect();
    lowering.edit(first, |editor| {
        editor.rewrite(|editor, _| {
            for symbol in unused.drain(..) {
                let index = editor.int(0);
                load(editor, symbol, index, false);
            }
            Ok(Step::Keep)
        })
    })
}

/// Takes clang's padding and layout types out of their types, since DXIL has no target types.
pub fn drop_target_types(program: &mut Program) {
    let symbols: Vec<_> = symbols(program).into_iter().flatten().collect();
    let mut is_used = vec![false; program.types.count()];
    symbols.iter().for_each(|&symbol| is_used[program[symbol].ty.index()] = true);
    for ty in (0..program.types.count() as u32).rev().map(TypeId) {
        if is_used[ty.index()] {
            program.types[ty].parts().for_each(|part| is_used[part.index()] = true);
        }
    }
    let mut plain: Vec<TypeId> = Vec::with_capacity(is_used.len());
    for (ty, is_used) in (0..).map(TypeId).zip(is_used) {
        plain.push(match program.types[ty] {
            _ if !is_used => ty,
            TypeDef::Target { ref types, .. } if let Some(contents) = types.first() => plain[contents.index()],
            TypeDef::Target { ref numbers, .. } => {
                program.types.add(TypeDef::Array(numbers.first().copied().unwrap_or(0).into(), TypeId::I8))
            }
            ref def => program.types.add(def.map(|part| plain[part.index()])),
        });
    }
    for symbol in symbols {
        let ty = program[symbol].ty;
        program[symbol].ty = plain.get(ty.index()).copied().unwrap_or(ty);
    }
}
