//! Inlines every call of a function that has a body, and puts all variables at the start of theirs.

use rustc_hash::FxHashMap;

use super::editor::{Editor, Lowering, Step, unsupported};
use super::memory::copy;
use super::prune;
use crate::diagnostic::{Result, Span};
use crate::ir::{
    AttributeDef, BlockId, GlobalId, InstructionId, Keyword, Op, Opcode, Program, TypeDef, TypeId, ValueId,
};

pub fn run(lowering: &mut Lowering) -> Result<()> {
    let roots = prune::roots(lowering)?;
    let sizes = inlined_sizes(lowering.program, &roots)?;
    for &root in &roots {
        lowering.edit(root, |editor| {
            editor.reserve(sizes[&root].saturating_sub(editor.body.instructions.len()))?;
            inline_calls(editor)
        })?;
    }
    if sizes.len() > roots.len() {
        prune::drop_unused(lowering.program, &roots, |_| true);
    }
    Ok(())
}

/// How many instructions each function that can run has once its calls are inlined.
fn inlined_sizes(program: &Program, roots: &[GlobalId]) -> Result<FxHashMap<GlobalId, usize>> {
    let calls = |function: GlobalId| {
        let instructions = program[function].body().into_iter().flat_map(|body| body.iter());
        instructions.map(|it| (program.callee(&it.op).filter(|&callee| program[callee].body().is_some()), it.span))
    };
    // `None` while a function's callees are being measured.
    let mut sizes: FxHashMap<GlobalId, Option<usize>> = FxHashMap::default();
    let mut pending: Vec<_> = roots.iter().map(|&root| (root, Some(Span::default()))).collect();
    while let Some((function, call)) = pending.pop() {
        match (call, sizes.get(&function)) {
            (None, _) => {
                let size = |(callee, _): (Option<GlobalId>, _)| callee.and_then(|it| sizes[&it]).unwrap_or(1);
                sizes.insert(function, Some(calls(function).map(size).fold(1, usize::saturating_add)));
            }
            (Some(at), Some(None)) => {
                return Err(unsupported(
                    at,
                    format!("`@{}` is recursive, which DXIL does not allow", program[function].as_str()),
                ));
            }
            (Some(_), Some(_)) => {}
            (Some(_), None) => {
                sizes.insert(function, None);
                pending.push((function, None));
                pending.extend(calls(function).filter_map(|(callee, at)| Some((callee?, Some(at)))));
            }
        }
    }
    Ok(sizes.into_iter().filter_map(|(function, size)| Some((function, size?))).collect())
}

/// The function must not be recursive.
pub fn inline_calls(editor: &mut Editor) -> Result<()> {
    editor.rewrite(|editor, id| match editor.program.callee(&editor.body[id].op) {
        Some(callee) => {
            copy_arguments(editor, id, callee)?;
            if editor.program[callee].body().is_some() { inline(editor, id, callee) } else { Ok(Step::Keep) }
        }
        _ if editor.body[id].op.opcode == Opcode::Alloca => hoist(editor, id),
        _ => Ok(Step::Keep),
    })
}

fn hoist(editor: &mut Editor, id: InstructionId) -> Result<Step> {
    let op = &editor.body[id].op;
    match editor.program.unsigned(op.operands[0]) {
        Some(1) => editor.hoist(id),
        Some(count) => {
            let array = editor.program.types.add(TypeDef::Array(count, op.ty));
            return Ok(Step::Replace(editor.alloca(array)));
        }
        None => return Err(editor.unsupported("DXIL has no variables whose size is not constant")),
    }
    Ok(Step::Remove)
}

fn inline(editor: &mut Editor, call: InstructionId, callee: GlobalId) -> Result<Step> {
    let arguments = editor.body[call].op.arguments().to_vec();
    let source = editor.program[callee].body().cloned().unwrap_or_default();
    let (first_block, first_instruction) = (editor.body.blocks.len() as u32, editor.body.instructions.len() as u32);
    let (mut blocks, mut instructions) = (vec![0; source.blocks.len()], vec![0; source.instructions.len()]);
    source.order.iter().zip(first_block..).for_each(|(old, new)| blocks[old.index()] = new);
    source.ids().zip(first_instruction..).for_each(|(old, new)| instructions[old.index()] = new);
    let after = BlockId(first_block + source.order.len() as u32);

    let (mut returned, mut originals) = (Vec::new(), source.instructions);
    for &old in &source.order {
        let block = editor.body.add_block(source.blocks[old.index()].name.clone());
        editor.visit_later(block);
        for id in &source.blocks[old.index()].instructions {
            let mut instruction = std::mem::take(&mut originals[id.index()]);
            for operand in &mut instruction.op.operands {
                *operand = match *operand {
                    ValueId::Parameter(position) => arguments[position as usize],
                    ValueId::Result(id) => InstructionId(instructions[id.index()]).into(),
                    ValueId::Block(id) => BlockId(blocks[id.index()]).into(),
                    other => other,
                };
            }
            if instruction.op.opcode == Opcode::Ret {
                returned.extend(instruction.op.operands.iter().flat_map(|&value| [value, block.into()]));
                instruction.op = Op::new(Opcode::Br, [after.into()]);
            }
            let id = editor.add(instruction);
            editor.body[block].instructions.push(id);
        }
    }
    editor.body.add_block(None);
    editor.branch(BlockId(first_block));
    editor.enter(after);
    Ok(match editor.body[call].ty {
        TypeId::VOID => Step::Remove,
        ty => Step::Replace(editor.emit(Op::typed(Opcode::Phi, ty, returned))),
    })
}

/// Hands the callee its own copy of what each `byval` argument points at.
fn copy_arguments(editor: &mut Editor, call: InstructionId, callee: GlobalId) -> Result<()> {
    let attributes = editor.program[callee].function().map(|it| it.attributes).unwrap_or_default();
    for position in 1..editor.body[call].op.operands.len() {
        let by_value =
            editor.program.attributes[attributes].of_value(position).iter().find_map(|attribute| match *attribute {
                AttributeDef::Typed(Keyword::ByVal, ty) => Some(ty),
                _ => None,
            });
        if let Some(ty) = by_value {
            let own = editor.alloca(ty);
            let original = std::mem::replace(&mut editor.body[call].op.operands[position], own);
            copy(editor, own, original, editor.size_of(ty)?)?;
        }
    }
    Ok(())
}
