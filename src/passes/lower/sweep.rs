//! Removes the instructions on which no effect depends.

use super::editor::Editor;
use crate::diagnostic::Result;
use crate::dxil::intrinsics::{Intrinsic, ResourceCall};
use crate::dxil::operations::{Effect, OPERATION_PREFIX};
use crate::ir::{InstructionId, Keyword, Opcode};

/// The attachment of an instruction that stays though nothing uses it.
pub const KEPT: &str = "dxmeta.kept";

pub fn run(editor: &mut Editor) -> Result<()> {
    let mut is_needed = vec![false; editor.body.instructions.len()];
    let mut pending: Vec<_> = editor.body.ids().filter(|&id| has_effect(editor, id)).collect();
    pending.iter().for_each(|id| is_needed[id.index()] = true);
    while let Some(id) = pending.pop() {
        let used = editor.body[id].op.operands.iter().filter_map(|operand| operand.instruction());
        pending.extend(used.filter(|used| !std::mem::replace(&mut is_needed[used.index()], true)));
    }
    editor.body.retain(|id, _| is_needed[id.index()]);
    Ok(())
}

/// Barriers and wave operations count, so they stay where control flow has them. So does a load that
/// asks for its status: as in LLVM, the features that its type needs are the shader's.
pub fn has_effect(editor: &Editor, id: InstructionId) -> bool {
    if editor.is_marked(id, KEPT) {
        return true;
    }
    let op = &editor.body[id].op;
    let Some(callee) = editor.program.callee(op).map(|callee| &editor.program[callee]) else {
        return op.opcode.is_terminator()
            || matches!(op.opcode, Opcode::Store | Opcode::AtomicRmw | Opcode::CmpXchg | Opcode::Fence);
    };
    match editor.intrinsic(id) {
        Some(Intrinsic::Operation(operation, _)) => {
            !matches!(operation.class().effect, Effect::ReadNone | Effect::ReadOnly)
        }
        Some(Intrinsic::Resource(call)) => {
            matches!(call, ResourceCall::Load | ResourceCall::Store | ResourceCall::UpdateCounter)
        }
        Some(other) => {
            matches!(other, Intrinsic::Interlocked(_) | Intrinsic::Copy | Intrinsic::Fill | Intrinsic::Signature)
        }
        None => {
            let attributes = &editor.program.attributes[callee.function().map(|it| it.attributes).unwrap_or_default()];
            let only_reads = attributes.has(Keyword::ReadNone) || attributes.has(Keyword::ReadOnly);
            !(only_reads && callee.name.as_deref().is_some_and(|name| name.starts_with(OPERATION_PREFIX.as_bytes())))
        }
    }
}
