//! Makes static variables local to the functions that use them, so that they can be promoted.
//!
//! A shader has one function by now, which runs once, so any small variable can move there. In a library
//! variables live on between calls, and only those that hold handles move: DXIL has no place for
//! them. Each exported function then starts with the part of the constructors that sets them.

use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::dxil::Stage;
use crate::ir::{
    ConstantDef, ConstantId, Global, GlobalDef, GlobalId, Instruction, InstructionId, Linkage, Op, Opcode, TypeId,
    ValueId,
};
use crate::passes::lower::editor::{Editor, Lowering, Step};
use crate::passes::lower::resources::{CBUFFER_SPACE, cbuffer_blocks};
use crate::passes::lower::{inline, make_plain, prune, sweep};

/// The largest variable without handles that moves, in bytes. Moving it costs a store for each scalar.
const LOCAL_BYTES: u64 = 256;

pub fn run(lowering: &mut Lowering) -> Result<()> {
    let (program, is_library) = (&*lowering.program, lowering.shader.target.stage == Stage::Library);
    let is_alone = !is_library && program.bodies().count() == 1;
    let mut moves = vec![false; program.global_count()];
    for (id, global) in program.globals() {
        let GlobalDef::Variable { is_constant, initializer: Some(_), .. } = global.def else { continue };
        let is_small = || program.layout(global.ty, global.span).is_ok_and(|layout| layout.size <= LOCAL_BYTES);
        moves[id.index()] = global.space == 0
            && (is_alone || is_library)
            && (lowering.holds_handle(global.ty) || is_alone && !is_constant && is_small());
    }
    // The handle of a `cbuffer` block stays, since it ties the block to its members.
    cbuffer_blocks(program).for_each(|(block, _)| moves[block.index()] = false);
    if !moves.contains(&true) {
        return Ok(());
    }
    if is_library {
        set_handles_in_exports(lowering, &moves)?;
    }
    let names_one = lowering.program.constants_naming(|global| moves.get(global.index()) == Some(&true));
    lowering.edit_each(|editor| localize(editor, &names_one))
}

fn localize(editor: &mut Editor, names_one: &[bool]) -> Result<()> {
    let is_moved = |constant: &ConstantId| names_one.get(constant.index()) == Some(&true);
    let mut pending: Vec<_> =
        editor.body.iter().flat_map(|it| &it.op.operands).filter_map(|it| it.constant()).filter(is_moved).collect();
    let mut used = std::collections::BTreeSet::new();
    while let Some(constant) = pending.pop() {
        if used.insert(constant) {
            pending.extend(editor.program.constants[constant].def.parts().filter(is_moved));
        }
    }
    let mut locals: FxHashMap<ValueId, ValueId> = FxHashMap::default();
    editor.rewrite(|editor, id| {
        // Before the first instruction. A constant is numbered after its parts.
        for constant in std::mem::take(&mut used) {
            let local = match editor.program.constants[constant].def.clone() {
                ConstantDef::Global(global) => declare(editor, global),
                ConstantDef::Expression(op) => {
                    let operands = op.operands.iter().map(|operand| *locals.get(operand).unwrap_or(operand)).collect();
                    editor.emit(op.with(op.ty, operands, op.attributes))
                }
                _ => {
                    return Err(
                        editor.unsupported("this function has the address of a static variable inside a constant")
                    );
                }
            };
            locals.insert(constant.into(), local);
        }
        for operand in editor.body[id].op.operands.iter_mut().filter(|it| it.constant().is_some_and(|it| is_moved(&it)))
        {
            *operand = locals[operand];
        }
        Ok(Step::Keep)
    })
}

fn declare(editor: &mut Editor, global: GlobalId) -> ValueId {
    let (ty, initializer) = (editor.program[global].ty, editor.program[global].value());
    editor.at = editor.program[global].span;
    let variable = editor.alloca(ty);
    if let Some(value) = initializer.map(ValueId::from).filter(|&value| !editor.is_undefined(value)) {
        editor.store(value, variable);
    }
    variable
}

/// Whether an instruction stores to one of the variables that move.
fn sets_handle(editor: &Editor, id: InstructionId, moves: &[bool]) -> Result<bool> {
    let Some(store) = editor.made_by(id.into(), Opcode::Store) else { return Ok(false) };
    let global = editor.program.global_of(editor.base_of(store.operands[1])?);
    Ok(global.is_some_and(|global| moves.get(global.index()) == Some(&true)))
}

fn set_handles_in_exports(lowering: &mut Lowering, moves: &[bool]) -> Result<()> {
    let (constructors, entries) = (prune::constructors(lowering.program), lowering.entry_functions());
    let exports: Vec<_> =
        lowering.functions().into_iter().filter(|it| !constructors.contains(it) && !entries.contains(it)).collect();
    if exports.is_empty() {
        return Ok(());
    }
    let mut setters = Vec::new();
    for constructor in constructors {
        let copy = Global { name: None, linkage: Linkage::Internal, ..lowering.program[constructor].clone() };
        let setter = lowering.program.add_global(copy);
        lowering.edit(setter, |editor| {
            make_plain(editor)?;
            editor.rewrite(|editor, id| {
                let is_other_effect = sweep::has_effect(editor, id) && !editor.body[id].op.opcode.is_terminator();
                Ok(match is_other_effect && !sets_handle(editor, id, moves)? {
                    true if editor.body[id].ty == TypeId::VOID => Step::Remove,
                    true => Step::Replace(editor.undefined(editor.body[id].ty)),
                    false => Step::Keep,
                })
            })?;
            sweep::run(editor)?;
            refuse_varying(editor, moves)
        })?;
        setters.push(setter);
    }
    for export in exports {
        lowering.edit(export, |editor| {
            make_plain(editor)?;
            editor.rewrite(|editor, id| match sets_handle(editor, id, moves)? {
                true => {
                    Err(editor.unsupported("an exported function cannot change which resource a static variable holds"))
                }
                false => Ok(Step::Keep),
            })?;
            for &setter in setters.iter().rev() {
                let call = Op::new(Opcode::Call, [editor.program.address_of(setter).into()]);
                let (entry, call) = (editor.body.order[0], editor.add(Instruction::new(call, TypeId::VOID, editor.at)));
                editor.body[entry].instructions.insert(0, call);
            }
            inline::inline_calls(editor)
        })?;
    }
    lowering.program.retain_globals(|id, _| !setters.contains(&id));
    Ok(())
}

/// Code that runs again at each call must give what it gave the first time.
fn refuse_varying(editor: &mut Editor, moves: &[bool]) -> Result<()> {
    editor.rewrite(|editor, id| {
        let Some(load) = editor.made_by(id.into(), Opcode::Load) else { return Ok(Step::Keep) };
        let global = editor.program.global_of(editor.base_of(load.operands[0])?);
        let is_steady = |id: GlobalId| {
            moves.get(id.index()) == Some(&true)
                || editor.program[id].space == CBUFFER_SPACE
                || matches!(editor.program[id].def, GlobalDef::Variable { is_constant: true, .. })
        };
        match global.is_some_and(is_steady) {
            true => Ok(Step::Keep),
            false => Err(editor.unsupported(
                "in a library that exports functions, a static resource cannot depend on memory that can change",
            )),
        }
    })
}
