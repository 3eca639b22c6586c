//! The formulas on one integer. Most are what LLVM's optimizer makes of idioms in the source.

use super::{apply, apply_with, misfit, three_way};
use crate::diagnostic::Result;
use crate::dxil::intrinsics::{Formula, Signedness};
use crate::dxil::operations::{DxilOp, Slot};
use crate::ir::IntPredicate::{Eq, Ne, Sgt, Slt, Ugt, Ult};
use crate::ir::Opcode::{AShr, Add, And, LShr, Mul, Or, SExt, Shl, Sub, Trunc, URem, Xor, ZExt};
use crate::ir::{Opcode, TypeId, ValueId};
use crate::passes::lower::editor::Editor;

/// `result` is the type of a lane of the intrinsic's result. There is at least one argument.
pub fn expand(editor: &mut Editor, formula: Formula, arguments: &[ValueId], result: TypeId) -> Result<ValueId> {
    use Formula::*;
    let ty = editor.type_of(arguments[0]);
    let (bits, zero) = (editor.bits(ty).unwrap_or(1), editor.zero(ty));
    Ok(match (formula, arguments) {
        (Abs, &[x, _]) => {
            let negated = editor.binary(Sub, zero, x);
            apply(editor, DxilOp::IMax, &[x, negated])?
        }
        (Sign, &[x]) => expand(editor, ThreeWay(Signedness::Signed), &[x, zero], result)?,
        (ThreeWay(signedness), &[a, b]) => {
            let predicates = if signedness == Signedness::Signed { [Sgt, Slt] } else { [Ugt, Ult] };
            let [above, below] = predicates.map(|predicate| editor.compare(predicate, a, b));
            three_way(editor, above, below, result)
        }
        (CountOnes, &[x]) => {
            let count = apply(editor, DxilOp::Countbits, &[x])?;
            editor.resize(ZExt, count, result)
        }
        (CountLeadingZeros | CountTrailingZeros, &[x, _]) => {
            // Both operations give -1 for zero.
            let position = apply(
                editor,
                if formula == CountLeadingZeros { DxilOp::FirstbitHi } else { DxilOp::FirstbitLo },
                &[x],
            )?;
            let width = editor.int(bits);
            let count = apply(editor, DxilOp::UMin, &[position, width])?;
            editor.resize(ZExt, count, result)
        }
        (ByteSwap, &[x]) => {
            let mut bytes = editor.reshape(&[x], &vec![TypeId::I8; bits as usize / 8])?;
            bytes.reverse();
            editor.reinterpret(&bytes, ty)?
        }
        (FunnelLeft | FunnelRight, &[high, low, amount]) => {
            let amount = if bits.is_power_of_two() {
                editor.with_int(And, amount, bits - 1)
            } else {
                editor.with_int(URem, amount, bits)
            };
            let last = editor.int_like(amount, bits - 1);
            let rest = editor.binary(Sub, last, amount);
            // The other half is shifted in two steps, since a shift by the whole width is not defined.
            let (near, toward, far, away) =
                if formula == FunnelLeft { (high, Shl, low, LShr) } else { (low, LShr, high, Shl) };
            let (near, far) = (editor.binary(toward, near, amount), editor.with_int(away, far, 1));
            let far = editor.binary(away, far, rest);
            editor.binary(Or, near, far)
        }
        (SaturatingAdd(signedness) | SaturatingSub(signedness), &[a, b]) => {
            let opcode = if matches!(formula, SaturatingAdd(_)) { Add } else { Sub };
            let [wrapped, overflows] = checked_sum(editor, opcode, signedness, a, b);
            let limit = match signedness {
                Signedness::Unsigned => editor.int_like(a, -i64::from(opcode == Add)),
                Signedness::Signed => {
                    let sign = editor.with_int(AShr, a, bits - 1);
                    editor.with_int(Xor, sign, i64::MAX >> (64 - bits))
                }
            };
            editor.select(overflows, limit, wrapped)
        }
        (CheckedAdd(signedness) | CheckedSub(signedness) | CheckedMul(signedness), &[a, b]) => {
            let fields = match formula {
                CheckedAdd(_) => checked_sum(editor, Add, signedness, a, b),
                CheckedSub(_) => checked_sum(editor, Sub, signedness, a, b),
                _ => checked_product(editor, signedness, a, b),
            };
            let pair = editor.program.types.record(None, &[ty, TypeId::I1]);
            editor.assemble(pair, &fields)?
        }
        _ => return Err(misfit(editor)),
    })
}

/// What `FirstbitHi` or `FirstbitSHi` finds, counted from the lowest bit.
pub fn highest_bit(editor: &mut Editor, operation: DxilOp, arguments: &[ValueId]) -> Result<ValueId> {
    let from_top = apply(editor, operation, arguments)?;
    let top = editor.int(editor.bits(editor.type_of(arguments[0])).unwrap_or(1) - 1);
    let (is_none, position) = (editor.compare_with(Eq, from_top, -1), editor.binary(Sub, top, from_top));
    Ok(editor.select(is_none, from_top, position))
}

/// The sum or difference, and whether it overflows.
fn checked_sum(editor: &mut Editor, opcode: Opcode, signedness: Signedness, a: ValueId, b: ValueId) -> [ValueId; 2] {
    let wrapped = editor.binary(opcode, a, b);
    let overflows = match (signedness, opcode) {
        (Signedness::Unsigned, Add) => editor.compare(Ult, wrapped, a),
        (Signedness::Unsigned, _) => editor.compare(Ult, a, b),
        (Signedness::Signed, _) => {
            let falls = editor.compare(Slt, wrapped, a);
            let should_fall = editor.compare_with(if opcode == Add { Slt } else { Sgt }, b, 0);
            editor.binary(Xor, falls, should_fall)
        }
    };
    [wrapped, overflows]
}

/// A product has overflowed if dividing it does not give the other factor back.
fn checked_product(editor: &mut Editor, signedness: Signedness, a: ValueId, b: ValueId) -> [ValueId; 2] {
    let (wrapped, one) = (editor.binary(Mul, a, b), editor.int_like(a, 1));
    let is_zero = editor.compare_with(Eq, a, 0);
    let (is_trivial, when_trivial, division) = match signedness {
        Signedness::Unsigned => (is_zero, editor.zero(TypeId::I1), Opcode::UDiv),
        // Dividing by -1 can itself overflow. Only the least number overflows when it is negated.
        Signedness::Signed => {
            let least = i64::MIN >> (64 - editor.bits(editor.type_of(a)).unwrap_or(1));
            let (negates, is_least) = (editor.compare_with(Eq, a, -1), editor.compare_with(Eq, b, least));
            (editor.binary(Or, is_zero, negates), editor.binary(And, negates, is_least), Opcode::SDiv)
        }
    };
    let divisor = editor.select(is_trivial, one, a);
    let quotient = editor.binary(division, wrapped, divisor);
    let differs = editor.compare(Ne, quotient, b);
    [wrapped, editor.select(is_trivial, when_trivial, differs)]
}

/// Calls an operation whose first argument is an integer too narrow for it.
pub fn apply_wider(
    editor: &mut Editor,
    operation: DxilOp,
    arguments: &[ValueId],
    constants: &[u32],
) -> Result<ValueId> {
    use DxilOp::*;
    let narrow = editor.type_of(arguments[0]);
    let bits = editor.bits(narrow).unwrap_or(1);
    let (wide, extra) = if bits < 32 { (TypeId::I32, 32 - bits) } else { (TypeId::I64, 64 - bits) };
    let extension = match operation {
        IMax | IMin | IMad | FirstbitSHi => SExt,
        UMax | UMin | UMad | Bfrev | Countbits | FirstbitLo | FirstbitHi => ZExt,
        QuadOp | WaveActiveAllEqual | WaveActiveBit | WaveReadLaneAt => ZExt,
        _ => {
            return Err(editor.unsupported(format!(
                "DXIL has no `{}` for {} here",
                operation.name(),
                editor.spell(narrow)
            )));
        }
    };
    let widen =
        |(&argument, &slot)| if slot == Slot::Overload { editor.resize(extension, argument, wide) } else { argument };
    let arguments: Vec<_> = arguments.iter().zip(operation.class().operands).map(widen).collect();
    let result = apply_with(editor, operation, &arguments, constants)?;
    Ok(match operation {
        // These count from the top.
        FirstbitHi | FirstbitSHi => {
            let (is_none, position) = (editor.compare_with(Eq, result, -1), editor.with_int(Sub, result, extra));
            editor.select(is_none, result, position)
        }
        _ if operation.class().result != Slot::Overload => result,
        _ => {
            let low = editor.with_int(LShr, result, if operation == Bfrev { extra } else { 0 });
            editor.cast(Trunc, low, narrow)
        }
    })
}
