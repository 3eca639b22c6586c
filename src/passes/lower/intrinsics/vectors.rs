//! The formulas that combine lanes.

use super::{apply, misfit};
use crate::diagnostic::Result;
use crate::dxil::intrinsics::VectorFormula;
use crate::dxil::operations::DxilOp;
use crate::ir::{FloatPredicate, IntPredicate, Opcode, ValueId};
use crate::passes::lower::editor::Editor;

/// The lanes of the result, from those of each argument, of which each has at least one.
pub fn expand(editor: &mut Editor, formula: VectorFormula, arguments: &[Vec<ValueId>]) -> Result<Vec<ValueId>> {
    use VectorFormula::*;
    let number = |lanes: &[ValueId]| {
        editor.program.unsigned(lanes[0]).filter(|&it| it > 0 && it <= u16::MAX.into()).map(|it| it as usize)
    };
    Ok(match (formula, arguments) {
        (All | Any, [lanes]) => {
            let truths: Vec<_> = lanes.iter().map(|&lane| is_true(editor, lane)).collect();
            vec![reduce(editor, if formula == All { Opcode::And } else { Opcode::Or }, &truths)]
        }
        (ReduceByInstruction(keyword), [_] | [_, _]) if let Ok(opcode) = keyword.parse() => {
            vec![reduce(editor, opcode, &arguments.concat())]
        }
        (ReduceByOperation(operation), [lanes]) => {
            vec![lanes[1..].iter().try_fold(lanes[0], |so_far, &lane| apply(editor, operation, &[so_far, lane]))?]
        }
        (Dot(mad), [a, b]) if a.len() == b.len() => vec![dot(editor, mad, a, b)?],
        (Normalize, [lanes]) => {
            let square = dot(editor, DxilOp::FMad, lanes, lanes)?;
            let scale = apply(editor, DxilOp::Rsqrt, &[square])?;
            lanes.iter().map(|&lane| editor.binary(Opcode::FMul, lane, scale)).collect()
        }
        (Cross, [a, b]) if a.len() == 3 && b.len() == 3 => Vec::from([(1, 2), (2, 0), (0, 1)].map(|(i, j)| {
            let (ahead, back) = (editor.binary(Opcode::FMul, a[i], b[j]), editor.binary(Opcode::FMul, a[j], b[i]));
            editor.binary(Opcode::FSub, ahead, back)
        })),
        // LLVM keeps a matrix column after column.
        (MatrixTranspose, [lanes, rows, _]) if let Some(rows) = number(rows) => {
            (0..rows).flat_map(|row| row_of(lanes, rows, row)).collect()
        }
        (MatrixMultiply, [a, b, rows, inner, _])
            if let Some((rows, inner)) = number(rows).zip(number(inner))
                && a.len() == rows * inner
                && b.len() % inner == 0 =>
        {
            let mad = if editor.is_float(editor.type_of(a[0])) { DxilOp::FMad } else { DxilOp::IMad };
            let places = b.chunks(inner).flat_map(|column| (0..rows).map(move |row| (row, column)));
            places
                .map(|(row, column)| dot(editor, mad, &Vec::from_iter(row_of(a, rows, row)), column))
                .collect::<Result<_>>()?
        }
        _ => return Err(misfit(editor)),
    })
}

fn row_of(matrix: &[ValueId], rows: usize, row: usize) -> impl Iterator<Item = ValueId> {
    matrix.iter().copied().skip(row).step_by(rows)
}

fn is_true(editor: &mut Editor, value: ValueId) -> ValueId {
    let ty = editor.type_of(value);
    let zero = editor.zero(ty);
    match editor.bits(ty) {
        Some(1) => value,
        _ if editor.is_float(ty) => editor.compare_floats(FloatPredicate::Une, value, zero),
        _ => editor.compare(IntPredicate::Ne, value, zero),
    }
}

fn reduce(editor: &mut Editor, opcode: Opcode, lanes: &[ValueId]) -> ValueId {
    lanes[1..].iter().fold(lanes[0], |so_far, &lane| editor.binary(opcode, so_far, lane))
}

fn dot(editor: &mut Editor, mad: DxilOp, a: &[ValueId], b: &[ValueId]) -> Result<ValueId> {
    let whole = [DxilOp::Dot2, DxilOp::Dot3, DxilOp::Dot4].get(a.len().wrapping_sub(2));
    if let Some(&operation) = whole.filter(|&&operation| editor.has_overload(operation, editor.type_of(a[0]))) {
        return apply(editor, operation, &[a, b].concat());
    }
    let first = editor.binary(if mad == DxilOp::FMad { Opcode::FMul } else { Opcode::Mul }, a[0], b[0]);
    a.iter().zip(b).skip(1).try_fold(first, |sum, (&a, &b)| apply(editor, mad, &[a, b, sum]))
}
