//! The numbers and typing rules of operators, which instructions and constant expressions share.

use super::types::{Shape, TypeId, Types};
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Opcode, Operand, Operation, Type};

pub const BITCAST: u64 = 11;

/// Refuses a modifier that no LLVM allows here. One that only 3.7 lacks is a hint, and is dropped.
pub fn known_modifiers(operation: &Operation, known: &[&[&str]], at: Span) -> Result<()> {
    let unknown = operation.words().into_iter().find(|modifier| !known.iter().any(|group| group.contains(modifier)));
    unknown.map_or(Ok(()), |modifier| Err(error(at, format!("`{}` cannot be `{modifier}` in DXIL", operation.opcode))))
}

pub const FAST_MATH: &[&str] = &["fast", "reassoc", "nnan", "ninf", "nsz", "arcp", "contract", "afn"];

/// Bit 0 is 3.7's `fast`, which implies all others, so it is set only when all are allowed.
pub fn fast_math(operation: &Operation) -> u64 {
    let flags = bits(operation, &["reassoc", "nnan", "ninf", "nsz", "arcp"]);
    if operation.has("fast") || flags == 0b11111 { 0b11111 } else { flags & !1 }
}

fn bits(operation: &Operation, names: &[&str]) -> u64 {
    names.iter().enumerate().map(|(bit, name)| u64::from(operation.has(name)) << bit).sum()
}

/// The number and the flags of a binary operation on `ty`.
pub fn binary(operation: &Operation, ty: TypeId, types: &Types, at: Span) -> Result<(u64, u64)> {
    use Opcode::*;
    let (number, flag_names): (_, &[&str]) = match operation.opcode {
        Add | FAdd => (0, &["nuw", "nsw"]),
        Sub | FSub | FNeg => (1, &["nuw", "nsw"]),
        Mul | FMul => (2, &["nuw", "nsw"]),
        UDiv => (3, &["exact"]),
        SDiv | FDiv => (4, &["exact"]),
        URem => (5, &[]),
        SRem | FRem => (6, &[]),
        Shl => (7, &["nuw", "nsw"]),
        LShr => (8, &["exact"]),
        AShr => (9, &["exact"]),
        And => (10, &[]),
        Or => (11, &[]),
        _ => (12, &[]),
    };
    let takes_floats = matches!(operation.opcode, FAdd | FSub | FNeg | FMul | FDiv | FRem);
    let fits = matches!((types.lanes(ty).0, takes_floats), (Shape::Float(_), true) | (Shape::Int(_), false));
    ensure!(fits, at, "`{}` cannot work on `{}`", operation.opcode, types.spell(ty));
    known_modifiers(operation, &[if takes_floats { FAST_MATH } else { flag_names }, &["disjoint"]], at)?;
    Ok((number, if takes_floats { fast_math(operation) } else { bits(operation, flag_names) }))
}

pub fn cast(operation: &Operation, from: TypeId, to: TypeId, types: &Types, at: Span) -> Result<u64> {
    use Shape::{Float, Int, Pointer};
    known_modifiers(operation, &[&["nuw", "nsw", "nneg"], FAST_MATH], at)?;
    let ((source, source_lanes), (result, result_lanes)) = (types.lanes(from), types.lanes(to));
    let width = |shape: &Shape, lanes: Option<u32>| match *shape {
        Int(bits) => Some(u64::from(bits) * u64::from(lanes.unwrap_or(1))),
        Float(kind) => Some(u64::from(kind.bits()) * u64::from(lanes.unwrap_or(1))),
        _ => None,
    };
    let (before, after) = (width(source, source_lanes), width(result, result_lanes));
    let number = match (operation.opcode, source, result) {
        (Opcode::BitCast, Pointer(_, from), Pointer(_, to)) if from == to => Some(BITCAST),
        (Opcode::BitCast, ..) if before.is_some() && before == after => Some(BITCAST),
        _ if source_lanes != result_lanes => None,
        (Opcode::Trunc, Int(_), Int(_)) if before > after => Some(0),
        (Opcode::ZExt, Int(_), Int(_)) if before < after => Some(1),
        (Opcode::SExt, Int(_), Int(_)) if before < after => Some(2),
        (Opcode::FPToUI, Float(_), Int(_)) => Some(3),
        (Opcode::FPToSI, Float(_), Int(_)) => Some(4),
        (Opcode::UIToFP, Int(_), Float(_)) => Some(5),
        (Opcode::SIToFP, Int(_), Float(_)) => Some(6),
        (Opcode::FPTrunc, Float(_), Float(_)) if before > after => Some(7),
        (Opcode::FPExt, Float(_), Float(_)) if before < after => Some(8),
        (Opcode::PtrToInt, Pointer(..), Int(_)) => Some(9),
        (Opcode::IntToPtr, Int(_), Pointer(..)) => Some(10),
        (Opcode::AddrSpaceCast, Pointer(_, from), Pointer(_, to)) if from != to => Some(12),
        _ => None,
    };
    number.ok_or_else(|| {
        error(at, format!("`{}` cannot turn `{}` into `{}`", operation.opcode, types.spell(from), types.spell(to)))
    })
}

/// What a cast gives. A cast between opaque pointers keeps the pointee.
pub fn cast_result<'a>(operation: &Operation<'a>, from: TypeId, types: &mut Types<'_, 'a>, at: Span) -> Result<TypeId> {
    match (&operation.ty, types.shape(from)) {
        (&Type::Pointer { pointee: None, space }, &Shape::Pointer(pointee, _)) => {
            Ok(types.add(Shape::Pointer(pointee, space)))
        }
        (ty, _) => types.lower_member(ty, at),
    }
}

/// The number of a comparison's predicate, and the type of its result.
pub fn comparison(operation: &Operation, ty: TypeId, types: &mut Types, at: Span) -> Result<(u64, TypeId)> {
    const ON_FLOATS: [&str; 16] = [
        "false", "oeq", "ogt", "oge", "olt", "ole", "one", "ord", "uno", "ueq", "ugt", "uge", "ult", "ule", "une",
        "true",
    ];
    const ON_INTEGERS: [&str; 10] = ["eq", "ne", "ugt", "uge", "ult", "ule", "sgt", "sge", "slt", "sle"];
    let (scalar, lanes) = types.lanes(ty);
    let (first, names, flags): (_, &[&str], _) = match (operation.opcode, scalar) {
        (Opcode::FCmp, Shape::Float(_)) => (0, &ON_FLOATS, FAST_MATH),
        (Opcode::ICmp, Shape::Int(_) | Shape::Pointer(..)) => (32, &ON_INTEGERS, &["samesign"]),
        (opcode, _) => return Err(error(at, format!("`{opcode}` cannot compare `{}`", types.spell(ty)))),
    };
    known_modifiers(operation, &[names, flags], at)?;
    let predicate = names.iter().position(|name| operation.predicate.is_some_and(|it| it.keyword() == *name));
    let predicate = predicate.ok_or_else(|| error(at, format!("`{}` needs a predicate", operation.opcode)))?;
    let truth = types.add(Shape::Int(1));
    Ok((first + predicate as u64, lanes.map_or(truth, |lanes| types.add(Shape::Vector(lanes, truth)))))
}

pub fn check_condition(condition: TypeId, values: TypeId, types: &Types, at: Span) -> Result<()> {
    let (scalar, lanes) = types.lanes(condition);
    let fits = *scalar == Shape::Int(1) && lanes.is_none_or(|lanes| Some(lanes) == types.lanes(values).1);
    ensure!(fits, at, "a condition cannot have type `{}`", types.spell(condition));
    Ok(())
}

/// A pointer to `pointee` in the address space that `pointer` is written with.
pub fn pointer_like(pointer: &Operand, pointee: TypeId, types: &mut Types) -> Result<TypeId> {
    match pointer.ty {
        Type::Pointer { space, .. } => Ok(types.add(Shape::Pointer(pointee, space))),
        _ => Err(error(pointer.span, format!("this has type `{}`, but a pointer is expected", pointer.ty))),
    }
}

/// The types of a `getelementptr`.
pub struct Address {
    pub source: TypeId,
    pub base: TypeId,
    pub result: TypeId,
}

pub fn address<'a>(operation: &Operation<'a>, types: &mut Types<'_, 'a>, at: Span) -> Result<Address> {
    known_modifiers(operation, &[&["inbounds", "nuw", "nusw"]], at)?;
    let (pointer, source) = (&operation.operands[0], types.lower_sized(&operation.ty, at)?);
    let mut reached = source;
    for (n, index) in operation.arguments().iter().enumerate() {
        ensure!(matches!(index.ty, Type::Int(_)), index.span, "an index cannot have type `{}`", index.ty);
        if n > 0 {
            let member = types.member(reached, index.unsigned().filter(|_| index.ty == Type::Int(32)));
            reached = member
                .ok_or_else(|| error(index.span, format!("this selects no member of `{}`", types.spell(reached))))?;
        }
    }
    Ok(Address { source, base: pointer_like(pointer, source, types)?, result: pointer_like(pointer, reached, types)? })
}

/// The base-2 logarithm plus 1, or 0 for none.
pub fn alignment(bytes: Option<u64>, at: Span) -> Result<u64> {
    const LARGEST: u64 = 1 << 29;
    let Some(bytes) = bytes.filter(|&bytes| bytes != 0) else { return Ok(0) };
    ensure!(
        bytes.is_power_of_two() && bytes <= LARGEST,
        at,
        "an alignment is a power of two up to {LARGEST}, not {bytes}"
    );
    Ok(u64::from(bytes.ilog2()) + 1)
}

impl Operation<'_> {
    pub(super) fn words(&self) -> Vec<&'static str> {
        let rest = self.orderings.iter().flatten().map(|it| it.into()).chain(self.update.map(|it| it.into()));
        self.flags.keywords().chain(rest).chain(self.predicate.map(|it| it.keyword())).collect()
    }

    pub(super) fn has(&self, word: &str) -> bool {
        self.words().contains(&word)
    }
}
