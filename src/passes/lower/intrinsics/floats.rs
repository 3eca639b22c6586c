//! The formulas on one float.

use std::f64::consts::{FRAC_PI_2, LN_2, LOG2_10, LOG2_E, LOG10_2, PI};

use super::{apply, misfit, three_way};
use crate::diagnostic::Result;
use crate::dxil::intrinsics::Formula;
use crate::dxil::operations::DxilOp;
use crate::ir::Opcode::{And, FAdd, FDiv, FMul, FSub, Or};
use crate::ir::{ConstantDef, FloatPredicate, IntPredicate, Opcode, TypeId, ValueId};
use crate::passes::lower::editor::Editor;

// The bits of `is.fpclass`'s mask. Those from negative infinity to positive infinity follow the NaNs.
const NAN: u64 = 0b11;
const INFINITE: u64 = 1 << 2 | 1 << 9;

pub fn expand(editor: &mut Editor, formula: Formula, arguments: &[ValueId]) -> Result<ValueId> {
    use Formula::*;
    Ok(match (formula, arguments) {
        (Degrees, &[x]) => editor.with_float(FMul, x, 180.0 / PI),
        (Radians, &[x]) => editor.with_float(FMul, x, PI / 180.0),
        (Exp | Exp10, &[x]) => {
            let exponent = editor.with_float(FMul, x, if formula == Exp { LOG2_E } else { LOG2_10 });
            apply(editor, DxilOp::Exp, &[exponent])?
        }
        (Log | Log10, &[x]) => {
            let binary = apply(editor, DxilOp::Log, &[x])?;
            editor.with_float(FMul, binary, if formula == Log { LN_2 } else { LOG10_2 })
        }
        (Power, &[x, y]) => power(editor, x, y)?,
        (IntegerPower, &[x, n]) => integer_power(editor, x, n)?,
        (LoadExponent, &[x, n]) => {
            let exponent = editor.cast(Opcode::SIToFP, n, editor.type_of(x));
            let scale = apply(editor, DxilOp::Exp, &[exponent])?;
            editor.binary(FMul, x, scale)
        }
        (Atan2, &[y, x]) => atan2(editor, y, x)?,
        (FusedMultiplyAdd, _) => apply(editor, DxilOp::Fma, arguments)?,
        (Lerp, &[from, to, amount]) => {
            let distance = editor.binary(FSub, to, from);
            let gone = editor.binary(FMul, amount, distance);
            editor.binary(FAdd, from, gone)
        }
        (Step, &[edge, x]) => {
            let is_below = editor.compare_floats(FloatPredicate::Olt, x, edge);
            let [zero, one] = [0.0, 1.0].map(|number| editor.float_like(x, number));
            editor.select(is_below, zero, one)
        }
        (Sign, &[x]) => {
            let [above, below] = [FloatPredicate::Ogt, FloatPredicate::Olt].map(|it| against_zero(editor, it, x));
            three_way(editor, above, below, TypeId::I32)
        }
        (CopySign, &[magnitude, sign]) => copy_sign(editor, magnitude, sign)?,
        (Round, &[x]) => round(editor, x)?,
        (PropagatingNan(operation), &[a, b]) => {
            let (is_nan, nan) = (editor.compare_floats(FloatPredicate::Uno, a, b), editor.binary(FAdd, a, b));
            let chosen = apply(editor, operation, arguments)?;
            editor.select(is_nan, nan, chosen)
        }
        (IsNan, &[x]) => is_of_class(editor, x, NAN)?,
        (IsInfinite, &[x]) => is_of_class(editor, x, INFINITE)?,
        (FloatClass, &[x, mask]) if let Some(mask) = editor.program.unsigned(mask) => is_of_class(editor, x, mask)?,
        _ => return Err(misfit(editor)),
    })
}

/// What an operation gives for a constant that the validator does not let it take.
pub fn outside_domain(editor: &mut Editor, operation: DxilOp, arguments: &[ValueId]) -> Option<ValueId> {
    let (&[x], DxilOp::Asin | DxilOp::Acos | DxilOp::Log) = (arguments, operation) else { return None };
    let (ty, &ConstantDef::Float(pattern)) = (editor.type_of(x), &editor.program.constants[x.constant()?].def) else {
        return None;
    };
    let (bits, infinity, one) = match ty {
        TypeId::HALF => (16, 0x7C00, 0x3C00),
        _ => (32, 0x7F80_0000, 0x3F80_0000),
    };
    let (magnitude, nan) = (pattern & !(1 << (bits - 1)), infinity | infinity >> 1);
    let result = match operation {
        DxilOp::Log if pattern == infinity => infinity,
        DxilOp::Log if magnitude == infinity => nan,
        DxilOp::Asin | DxilOp::Acos if magnitude > one => nan,
        _ => return None,
    };
    Some(editor.program.constant(ty, ConstantDef::Float(result)).into()).filter(|_| ty != TypeId::DOUBLE)
}

fn against_zero(editor: &mut Editor, predicate: FloatPredicate, x: ValueId) -> ValueId {
    let zero = editor.float_like(x, 0.0);
    editor.compare_floats(predicate, x, zero)
}

/// As in HLSL, a negative base gives NaN.
fn power(editor: &mut Editor, base: ValueId, exponent: ValueId) -> Result<ValueId> {
    let logarithm = apply(editor, DxilOp::Log, &[base])?;
    let product = editor.binary(FMul, logarithm, exponent);
    apply(editor, DxilOp::Exp, &[product])
}

fn integer_power(editor: &mut Editor, base: ValueId, exponent: ValueId) -> Result<ValueId> {
    let one = editor.float_like(base, 1.0);
    if let Some(exponent) = editor.program.signed(exponent) {
        let count = exponent.unsigned_abs();
        let Some(top) = count.checked_ilog2() else { return Ok(one) };
        let product = (0..top).rev().fold(base, |so_far, bit| {
            let square = editor.binary(FMul, so_far, so_far);
            if count >> bit & 1 == 1 { editor.binary(FMul, square, base) } else { square }
        });
        return Ok(if exponent < 0 { editor.binary(FDiv, one, product) } else { product });
    }
    let (magnitude, real) =
        (apply(editor, DxilOp::FAbs, &[base])?, editor.cast(Opcode::SIToFP, exponent, editor.type_of(base)));
    let unsigned = power(editor, magnitude, real)?;
    let (signed, lowest) = (copy_sign(editor, unsigned, base)?, editor.with_int(And, exponent, 1));
    let [is_odd, is_zero] =
        [(lowest, 1), (exponent, 0)].map(|(value, number)| editor.compare_with(IntPredicate::Eq, value, number));
    let result = editor.select(is_odd, signed, unsigned);
    Ok(editor.select(is_zero, one, result))
}

fn atan2(editor: &mut Editor, y: ValueId, x: ValueId) -> Result<ValueId> {
    let slope = editor.binary(FDiv, y, x);
    let (angle, is_below) = (apply(editor, DxilOp::Atan, &[slope])?, against_zero(editor, FloatPredicate::Olt, y));
    let [half_turn, quarter_turn] = [PI, FRAC_PI_2].map(|turn| {
        let (back, forward) = (editor.float_like(y, -turn), editor.float_like(y, turn));
        editor.select(is_below, back, forward)
    });
    let [is_left, is_upright] = [FloatPredicate::Olt, FloatPredicate::Oeq].map(|it| against_zero(editor, it, x));
    let opposite = editor.binary(FAdd, angle, half_turn);
    let slanted = editor.select(is_left, opposite, angle);
    Ok(editor.select(is_upright, quarter_turn, slanted))
}

fn round(editor: &mut Editor, x: ValueId) -> Result<ValueId> {
    let whole = apply(editor, DxilOp::Round_z, &[x])?;
    let fraction = editor.binary(FSub, x, whole);
    let (distance, [half, one]) =
        (apply(editor, DxilOp::FAbs, &[fraction])?, [0.5, 1.0].map(|it| editor.float_like(x, it)));
    let (goes_out, step) = (editor.compare_floats(FloatPredicate::Oge, distance, half), copy_sign(editor, one, x)?);
    let further = editor.binary(FAdd, whole, step);
    Ok(editor.select(goes_out, further, whole))
}

/// A float's bits as integers of at most 32, with the sign and the exponent in the last.
fn words(editor: &mut Editor, x: ValueId) -> Result<Vec<ValueId>> {
    match editor.type_of(x) {
        TypeId::DOUBLE => editor.reshape(&[x], &[TypeId::I32; 2]),
        _ => Ok(vec![editor.as_integer(x)?]),
    }
}

fn magnitude_mask(editor: &Editor, word: ValueId) -> i64 {
    if editor.type_of(word) == TypeId::I16 { i16::MAX.into() } else { i32::MAX.into() }
}

fn copy_sign(editor: &mut Editor, magnitude: ValueId, sign: ValueId) -> Result<ValueId> {
    let (mut result, signed) = (words(editor, magnitude)?, words(editor, sign)?);
    let (top, mask) = (result.len() - 1, magnitude_mask(editor, result[0]));
    let (rest, sign) = (editor.with_int(And, result[top], mask), editor.with_int(And, signed[signed.len() - 1], !mask));
    result[top] = editor.binary(Or, rest, sign);
    editor.reinterpret(&result, editor.type_of(magnitude))
}

fn is_of_class(editor: &mut Editor, x: ValueId, classes: u64) -> Result<ValueId> {
    // The least normal number, and infinity. Before shader model 6.9 the operations take only `float`.
    let (normal, infinity): (i64, i64) = match (editor.type_of(x), classes) {
        (TypeId::FLOAT, NAN) => return apply(editor, DxilOp::IsNaN, &[x]),
        (TypeId::FLOAT, INFINITE) => return apply(editor, DxilOp::IsInf, &[x]),
        (TypeId::HALF, _) => (0x400, 0x7C00),
        (TypeId::FLOAT, _) => (0x80_0000, 0x7F80_0000),
        _ => (0x10_0000, 0x7FF0_0000),
    };
    let word = match words(editor, x)?[..] {
        // Of the low word it only matters whether it is zero.
        [low, high] => {
            let is_set = editor.compare_with(IntPredicate::Ne, low, 0);
            let bit = editor.cast(Opcode::ZExt, is_set, TypeId::I32);
            editor.binary(Or, high, bit)
        }
        ref words => words[0],
    };
    let (most, quiet) = (magnitude_mask(editor, word), infinity + normal / 2);
    let magnitude = editor.with_int(And, word, most);
    // The magnitudes of each class, with its bits in the mask when negative and when positive.
    let ranges = [
        (0, 0, 5, 6),
        (1, normal - 1, 4, 7),
        (normal, infinity - 1, 3, 8),
        (infinity, infinity, 2, 9),
        (infinity + 1, quiet - 1, 0, 0),
        (quiet, most, 1, 1),
    ];
    let mut result = editor.zero(TypeId::I1);
    for (least, greatest, negative, positive) in ranges {
        let (tested, least_tested) = match (classes >> negative & 1, classes >> positive & 1) {
            (0, 0) => continue,
            (0, _) => (word, least),
            (_, 0) => (word, least | !most),
            _ => (magnitude, least),
        };
        let above = editor.with_int(Opcode::Sub, tested, least_tested);
        let is_within = editor.compare_with(IntPredicate::Ule, above, greatest - least);
        result = editor.binary(Or, result, is_within);
    }
    Ok(result)
}
