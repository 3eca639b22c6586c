//! The instructions and flags that are later than LLVM 3.7.

use crate::ir::{ConstantDef, Flags, Op, Opcode, Program, TypeId};
use crate::passes::remove_calls;

/// Intrinsics that only inform an optimizer, in forms that 3.7 lacks.
const HINTS: [&str; 3] = ["llvm.lifetime.start.p", "llvm.lifetime.end.p", "llvm.experimental.noalias."];

pub fn downgrade(program: &mut Program) {
    remove_calls(program, |name| HINTS.iter().any(|prefix| name.starts_with(prefix)));
    program.edit_bodies(|program, _, body| body.for_each_mut(|it| operation(program, &mut it.op, it.ty)));
}

fn operation(program: &mut Program, op: &mut Op, result: TypeId) {
    match op.opcode {
        Opcode::FNeg => {
            let (scalar, lanes) = program.types.lanes(result);
            let mut zero =
                program.constant(scalar, ConstantDef::Float(1 << (program.types.bits(scalar).unwrap_or(1) - 1)));
            if let Some(lanes) = lanes {
                zero = program.aggregate(result, &vec![zero; lanes as usize]);
            }
            op.opcode = Opcode::FSub;
            op.operands.insert(0, zero.into());
        }
        // 3.7 has no poison to stop, so any copy will do.
        Opcode::Freeze => {
            *op = Op::new(Opcode::Select, [program.int(TypeId::I1, 1).into(), op.operands[0], op.operands[0]])
        }
        Opcode::AtomicRmw | Opcode::CmpXchg => op.alignment = None,
        _ => {}
    }
    op.flags = flags(op);
}

/// 3.7 can allow reassociation only with `fast`, which implies the other four flags that it has.
pub(super) fn flags(op: &Op) -> Flags {
    if op.flags.is_empty() {
        return op.flags;
    }
    let (kept, later) = (op.flags & op.opcode.flags().0, Flags::CONTRACT | Flags::AFN);
    if kept.contains(Flags::FAST - later) { kept | Flags::FAST } else { kept - later - Flags::REASSOC }
}
