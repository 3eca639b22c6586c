//! Atomic operations on UAVs.

use super::{ResourcePlace, expect_writable, raw, typed};
use crate::diagnostic::Result;
use crate::dxil::operations::DxilOp;
use crate::ir::{AtomicUpdate, InstructionId, IntPredicate, Opcode, TypeId, ValueId};
use crate::passes::lower::editor::Editor;
use crate::passes::lower::legality::ATOMICS_OF_64_BITS;

/// What an `atomicrmw` or a `cmpxchg` gives.
pub fn lower(editor: &mut Editor, place: &ResourcePlace, id: InstructionId) -> Result<ValueId> {
    expect_writable(editor, place)?;
    let op = editor.body[id].op.clone();
    let (mut value, ty) = (op.operands[1], editor.type_of(op.operands[1]));
    if ty == TypeId::I64 && editor.shader.target.shader_model < ATOMICS_OF_64_BITS {
        return Err(editor.unsupported(format!("a 64-bit atomic needs shader model {ATOMICS_OF_64_BITS}")));
    }
    let mut coordinates = match place.handle.resource.ty.kind.is_raw_or_structured() {
        true => raw::coordinates(editor, place, 0).into(),
        false => typed::atomic_coordinates(editor, place, ty)?,
    };
    coordinates.resize(3, None);
    let handle = [Some(place.handle.value)].into_iter();
    let Some(update) = op.update else {
        let operands = handle.chain(coordinates).chain([Some(value), Some(op.operands[2])]);
        let old = editor.call_with_gaps(DxilOp::AtomicCompareExchange, ty, operands)?;
        let has_swapped = editor.compare(IntPredicate::Eq, old, value);
        return editor.assemble(editor.body[id].ty, &[old, has_swapped]);
    };
    if update == AtomicUpdate::Sub {
        let zero = editor.zero(ty);
        value = editor.binary(Opcode::Sub, zero, value);
    }
    // DXIL's `AtomicBinOpCode`.
    let code = editor.int(match update {
        AtomicUpdate::Add | AtomicUpdate::Sub => 0,
        AtomicUpdate::And => 1,
        AtomicUpdate::Or => 2,
        AtomicUpdate::Xor => 3,
        AtomicUpdate::Min => 4,
        AtomicUpdate::Max => 5,
        AtomicUpdate::UMin => 6,
        AtomicUpdate::UMax => 7,
        AtomicUpdate::Xchg => 8,
        AtomicUpdate::Nand => return Err(editor.unsupported("DXIL has no atomic `nand`")),
    });
    editor.call_with_gaps(DxilOp::AtomicBinOp, ty, handle.chain([Some(code)]).chain(coordinates).chain([Some(value)]))
}
