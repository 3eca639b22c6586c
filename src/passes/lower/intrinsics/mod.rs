//! Turns the intrinsics that compute, and those of threads and waves, into DXIL's operations.

mod floats;
mod integers;
mod vectors;

use super::editor::{Editor, Step};
use super::producer;
use crate::diagnostic::{Diagnostics, Result, error};
use crate::dxil::intrinsics::{Formula, Intrinsic};
use crate::dxil::operations::{DxilOp, Effect, Slot};
use crate::ir::{Flags, InstructionId, Opcode, TypeId, ValueId};

pub fn run(editor: &mut Editor) -> Result<()> {
    editor.rewrite(|editor, id| {
        let scalars = match editor.intrinsic(id) {
            Some(Intrinsic::Operation(operation @ (DxilOp::FirstbitHi | DxilOp::FirstbitSHi), _))
                if producer::is_before(editor.program, producer::HIGH_BIT_FROM_TOP) =>
            {
                lane_by_lane(editor, id, |editor, arguments| integers::highest_bit(editor, operation, arguments))?
            }
            Some(Intrinsic::Operation(operation @ (DxilOp::Dot4AddI8Packed | DxilOp::Dot4AddU8Packed), _))
                if producer::is_before(editor.program, producer::ACCUMULATOR_FIRST) =>
            {
                let [a, b, accumulator] = editor.arguments(id)?;
                vec![apply(editor, operation, &[accumulator, a, b])?]
            }
            Some(Intrinsic::Operation(operation, constants)) => {
                lane_by_lane(editor, id, |editor, arguments| apply_with(editor, operation, arguments, constants))?
            }
            Some(Intrinsic::Lanewise(formula)) => {
                let result = editor.program.types.lanes(editor.body[id].ty).0;
                lane_by_lane(editor, id, |editor, arguments| expand(editor, formula, arguments, result))?
            }
            Some(Intrinsic::Across(formula)) => {
                let arguments = scalar_arguments(editor, id)?;
                vectors::expand(editor, formula, &arguments)?
            }
            _ => return Ok(Step::Keep),
        };
        match editor.body[id].ty {
            TypeId::VOID => Ok(Step::Remove),
            ty => editor.assemble(ty, &scalars).map(Step::Replace),
        }
    })
}

fn scalar_arguments(editor: &mut Editor, call: InstructionId) -> Result<Vec<Vec<ValueId>>> {
    let arguments = editor.body[call].op.arguments().to_vec();
    let is_number = |&argument: &ValueId| editor.bits(editor.program.types.lanes(editor.type_of(argument)).0).is_some();
    if !arguments.iter().all(is_number) {
        return Err(misfit(editor));
    }
    arguments.into_iter().map(|argument| editor.scalars(argument)).collect()
}

fn misfit(editor: &Editor) -> Diagnostics {
    error(editor.at, "these are not the arguments that this intrinsic takes")
}

/// The scalars of a call's result. A scalar argument serves all lanes, and where `compute` gives a
/// struct, the result has a vector for each field.
fn lane_by_lane(
    editor: &mut Editor,
    call: InstructionId,
    compute: impl Fn(&mut Editor, &[ValueId]) -> Result<ValueId>,
) -> Result<Vec<ValueId>> {
    let arguments = scalar_arguments(editor, call)?;
    let lanes = arguments.iter().map(Vec::len).max().unwrap_or(1);
    let mut results = Vec::with_capacity(lanes);
    for lane in 0..lanes {
        let scalars: Vec<_> = arguments.iter().map(|argument| *argument.get(lane).unwrap_or(&argument[0])).collect();
        results.push(compute(editor, &scalars)?);
    }
    let Some(fields) = editor.program.types.member_count(editor.type_of(results[0])) else { return Ok(results) };
    let places = (0..fields as u32).flat_map(|field| results.iter().map(move |&result| (result, field)));
    Ok(places.map(|(result, field)| editor.field(result, field)).collect())
}

fn expand(editor: &mut Editor, formula: Formula, arguments: &[ValueId], result: TypeId) -> Result<ValueId> {
    let &first = arguments.first().ok_or_else(|| misfit(editor))?;
    match (formula, arguments) {
        (Formula::Clamp { max, min }, &[value, low, high]) => {
            let raised = apply(editor, max, &[value, low])?;
            apply(editor, min, &[raised, high])
        }
        _ if editor.is_float(editor.type_of(first)) => floats::expand(editor, formula, arguments),
        _ => integers::expand(editor, formula, arguments, result),
    }
}

/// Calls an operation on scalars, for the type that they have.
fn apply(editor: &mut Editor, operation: DxilOp, arguments: &[ValueId]) -> Result<ValueId> {
    apply_with(editor, operation, arguments, &[])
}

fn apply_with(editor: &mut Editor, operation: DxilOp, arguments: &[ValueId], constants: &[u32]) -> Result<ValueId> {
    let class = operation.class();
    if arguments.len() + constants.len() != class.operands.len() {
        return Err(misfit(editor));
    }
    let overloaded = class.operands.iter().zip(arguments).find(|(slot, _)| **slot == Slot::Overload);
    let overload = match overloaded {
        Some((_, &argument)) => editor.type_of(argument),
        None if operation == DxilOp::MakeDouble => TypeId::DOUBLE,
        None => TypeId::I32,
    };
    if editor.legal_type(overload) != overload || overload == TypeId::I1 && !editor.has_overload(operation, overload) {
        return integers::apply_wider(editor, operation, arguments, constants);
    }
    if let Some(result) = floats::outside_domain(editor, operation, arguments) {
        return Ok(result);
    }
    let mut operands = arguments.to_vec();
    for (&constant, &slot) in constants.iter().zip(&class.operands[arguments.len()..]) {
        let ty = editor.slot_type(slot);
        operands.push(editor.program.int(ty, constant).into());
    }
    let result = editor.call(operation, overload, &operands)?;
    // An operation may be rearranged unless it is marked, which is the opposite of an instruction.
    let is_exact_math =
        class.effect == Effect::ReadNone && !editor.math.contains(Flags::REASSOC) && editor.is_float(overload);
    if let Some(id) =
        result.instruction().filter(|_| is_exact_math && (overload != TypeId::HALF || editor.has_native_16_bits()))
    {
        editor.mark(id, "dx.precise");
    }
    Ok(result)
}

/// `(above) - (below)` as an integer of type `ty`.
fn three_way(editor: &mut Editor, above: ValueId, below: ValueId, ty: TypeId) -> ValueId {
    let (above, below) = (editor.cast(Opcode::ZExt, above, ty), editor.cast(Opcode::ZExt, below, ty));
    editor.binary(Opcode::Sub, above, below)
}
