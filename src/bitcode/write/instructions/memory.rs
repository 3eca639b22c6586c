//! The instructions that work on memory.

use super::{Lowered, Lowering, Pushed, number, wrong_operands};
use crate::bitcode::codes::instruction as code;
use crate::bitcode::write::body::Slot;
use crate::bitcode::write::operators::{self, alignment};
use crate::bitcode::write::types::{Shape, TypeId};
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Opcode, Operand, Operation, Type};

/// From number 1 on.
const ORDERINGS: [&str; 6] = ["unordered", "monotonic", "acquire", "release", "acq_rel", "seq_cst"];
const UPDATES: [&str; 11] = ["xchg", "add", "sub", "and", "nand", "or", "xor", "max", "min", "umax", "umin"];
/// Set beside an `alloca`'s alignment when its first operand is the type allocated.
const EXPLICIT_TYPE: u64 = 1 << 6;

/// The `N` orderings of an atomic, none of which may be `forbidden`, and its scope.
fn atomicity<const N: usize>(operation: &Operation, forbidden: &[&str], at: Span) -> Result<([Slot; N], Slot)> {
    let position = |modifier: &&str| ORDERINGS.iter().position(|known| known == modifier);
    let orderings: Vec<_> = operation.words().iter().filter_map(position).collect();
    let is_allowed = !orderings.last().is_some_and(|&last| forbidden.contains(&ORDERINGS[last]));
    let orderings = <[usize; N]>::try_from(orderings).ok().filter(|all| is_allowed && (N == 1 || all[0] > 0));
    let orderings = orderings
        .ok_or_else(|| error(at, format!("this `{}` lacks an ordering that it can have", operation.opcode)))?;
    // 3.7 has two scopes, and any other is within the wider one.
    let is_shared = !operation.has("singlethread");
    Ok((orderings.map(|index| number(index as u64 + 1)), number(is_shared)))
}

impl<'a> Lowering<'_, '_, 'a> {
    pub(super) fn memory(&mut self, operation: &Operation<'a>, at: Span) -> Pushed {
        let opcode = operation.opcode;
        if opcode != Opcode::GetElementPtr {
            let scope = Vec::from_iter(operation.words().into_iter().filter(|it| it.starts_with("syncscope")));
            let own: &[&str] = if opcode == Opcode::AtomicRmw { &UPDATES } else { &["atomic", "weak"] };
            operators::known_modifiers(operation, &[own, &ORDERINGS, &["volatile", "singlethread"], &scope], at)?;
        }
        let (volatile, aligned) =
            (number(operation.has("volatile")), alignment(operation.alignment.map(u64::from), at)?);
        match (opcode, operation.operands.as_slice()) {
            (Opcode::Alloca, count) => self.alloca(operation, count.first(), aligned, at),
            (Opcode::GetElementPtr, [pointer, indices @ ..]) => {
                let address = operators::address(operation, self.types(), at)?;
                let pointer = self.operand_as(pointer, address.base)?;
                self.push([number(operation.has("inbounds")), number(address.source), pointer.typed()]);
                for index in indices {
                    let index = self.operand(index)?;
                    self.push([index.typed()]);
                }
                Ok((code::GEP, Some(address.result)))
            }
            (Opcode::Load, [pointer]) => {
                let ty = self.types().lower_sized(&operation.ty, at)?;
                let pointer = self.pointer_to(ty, pointer)?;
                self.push([pointer.typed(), number(ty), number(aligned), volatile]);
                let is_atomic = self.push_atomicity(operation, &["release", "acq_rel"], at)?;
                Ok((if is_atomic { code::ATOMIC_LOAD } else { code::LOAD }, Some(ty)))
            }
            (Opcode::Store, [value, pointer]) => {
                let ty = self.types().lower_sized(&value.ty, at)?;
                let (value, pointer) = (self.operand_as(value, ty)?, self.pointer_to(ty, pointer)?);
                self.push([pointer.typed(), value.typed(), number(aligned), volatile]);
                let is_atomic = self.push_atomicity(operation, &["acquire", "acq_rel"], at)?;
                Ok((if is_atomic { code::ATOMIC_STORE } else { code::STORE }, None))
            }
            (Opcode::Fence, []) => {
                let ([ordering], scope) = atomicity(operation, &["unordered", "monotonic"], at)?;
                self.push([ordering, scope]);
                Ok((code::FENCE, None))
            }
            (Opcode::AtomicRmw, [pointer, value]) => {
                let update = UPDATES.iter().position(|name| operation.has(name));
                let update = update.ok_or_else(|| error(at, "`atomicrmw` needs an operation, such as `add`"))?;
                let (value, ([ordering], scope)) =
                    (self.atomic_value(value)?, atomicity(operation, &["unordered"], at)?);
                let pointer = self.pointer_to(value.ty, pointer)?;
                self.push([pointer.typed(), value.plain(), number(update as u64), volatile, ordering, scope]);
                Ok((code::ATOMIC_RMW, Some(value.ty)))
            }
            (Opcode::CmpXchg, [pointer, expected, new]) => {
                let ([success, failure], scope) = atomicity(operation, &["unordered", "release", "acq_rel"], at)?;
                let expected = self.atomic_value(expected)?;
                let (new, pointer) = (self.operand_as(new, expected.ty)?, self.pointer_to(expected.ty, pointer)?);
                self.push([
                    pointer.typed(),
                    expected.typed(),
                    new.plain(),
                    volatile,
                    success,
                    scope,
                    failure,
                    number(operation.has("weak")),
                ]);
                let fields = [expected.ty, self.types().add(Shape::Int(1))].into();
                Ok((
                    code::COMPARE_EXCHANGE,
                    Some(self.types().add(Shape::Struct { name: None, fields, packed: false })),
                ))
            }
            _ => Err(wrong_operands(opcode, at)),
        }
    }

    fn alloca(&mut self, operation: &Operation<'a>, count: Option<&Operand<'a>>, aligned: u64, at: Span) -> Pushed {
        ensure!(operation.indices.iter().all(|&space| space == 0), at, "DXIL allocates in address space 0 only");
        ensure!(
            count.is_none_or(|count| matches!(count.ty, Type::Int(_))),
            at,
            "the number of elements must be an integer"
        );
        let ty = self.types().lower_sized(&operation.ty, at)?;
        let count = match count {
            Some(count) => self.operand(count)?,
            None => self.tables.constants.integer(32, 1).into(),
        };
        self.push([number(ty), number(count.ty), Slot::Absolute(count.value), number(aligned | EXPLICIT_TYPE)]);
        Ok((code::ALLOCA, Some(self.types().add(Shape::Pointer(ty, 0)))))
    }

    fn pointer_to(&mut self, pointee: TypeId, pointer: &Operand<'a>) -> Result<Lowered> {
        let ty = operators::pointer_like(pointer, pointee, self.types())?;
        self.operand_as(pointer, ty)
    }

    fn atomic_value(&mut self, value: &Operand<'a>) -> Result<Lowered> {
        ensure!(matches!(value.ty, Type::Int(8 | 16 | 32 | 64)), value.span, "DXIL has no atomics on `{}`", value.ty);
        self.operand(value)
    }

    /// Says whether a load or a store is atomic, and if so ends its record.
    fn push_atomicity(&mut self, operation: &Operation, forbidden: &[&str], at: Span) -> Result<bool> {
        if !operation.has("atomic") {
            ensure!(
                !ORDERINGS.iter().any(|it| operation.has(it)),
                at,
                "only an atomic `{}` has an ordering",
                operation.opcode
            );
            return Ok(false);
        }
        ensure!(
            operation.alignment.is_some_and(|bytes| bytes > 0),
            at,
            "an atomic `{}` needs an alignment",
            operation.opcode
        );
        let ([ordering], scope) = atomicity(operation, forbidden, at)?;
        self.push([ordering, scope]);
        Ok(true)
    }
}
