//! The record of one instruction.

use super::body::Unfinished;
use super::metadata::MetadataSlot;
use super::{Decoder, alignment, damaged, lookup, unsupported};
use crate::bitcode::codes::{self, decode_signed, instruction as code};
use crate::diagnostic::{Diagnostics, Result, Span};
use crate::ir::{
    AtomicOrdering, AtomicUpdate, Convention, Flags, Instruction, Op, Opcode, Predicate, TypeDef, TypeId, ValueId,
    ValueList,
};

/// Takes a record's operands in turn, and collects those that are values.
pub(super) struct InstructionDecoder<'r> {
    pub decoder: &'r Decoder,
    pub open: &'r mut Unfinished,
    pub rest: &'r [u64],
    pub values: ValueList,
    pub at: Span,
}

impl InstructionDecoder<'_> {
    fn wrong(&self, what: &str) -> Diagnostics {
        damaged(self.at, format_args!("an instruction has {what}"))
    }

    #[inline]
    fn number(&mut self) -> Result<u64> {
        self.rest.split_off_first().copied().ok_or_else(|| self.wrong("too few operands"))
    }

    fn choice<T>(&mut self, what: &str, from_number: impl FnOnce(u64) -> Option<T>) -> Result<T> {
        from_number(self.number()?).ok_or_else(|| self.wrong(what))
    }

    fn ty(&mut self) -> Result<TypeId> {
        self.decoder.ty(self.number()?, self.at)
    }

    #[inline]
    fn push(&mut self, value: ValueId, ty: TypeId) -> TypeId {
        self.values.push(value);
        self.open.types.push(ty);
        ty
    }

    /// The number of the value that is this far back.
    #[inline]
    fn back(&mut self) -> Result<u64> {
        Ok((self.decoder.values.len() as u32).wrapping_sub(self.number()? as u32).into())
    }

    /// `ty` is its type if it is defined later.
    #[inline]
    fn numbered(&mut self, number: u64, ty: TypeId) -> Result<TypeId> {
        if let Some(&(value, ty)) = self.decoder.values.get(number as usize) {
            return Ok(self.push(value, ty));
        }
        if ty <= TypeId::METADATA {
            return Err(self.wrong("an operand that can have no value"));
        }
        let Unfinished { body, awaited, .. } = self.open;
        let (id, ty) = *awaited.entry(number).or_insert_with(|| (body.add(Instruction::default()), ty));
        Ok(self.push(id.into(), ty))
    }

    /// A value whose type follows it if it is defined later.
    #[inline]
    fn typed(&mut self) -> Result<TypeId> {
        let number = self.back()?;
        let ty = if number as usize >= self.decoder.values.len() { self.ty()? } else { TypeId::VOID };
        self.numbered(number, ty)
    }

    #[inline]
    fn plain(&mut self, ty: TypeId) -> Result<TypeId> {
        let number = self.back()?;
        if ty != TypeId::METADATA {
            return self.numbered(number, ty);
        }
        match *lookup(&self.decoder.metadata, number, "metadata", self.at)? {
            MetadataSlot::Shared(id) => Ok(self.push(ValueId::Metadata(id), ty)),
            MetadataSlot::Local(number, ty) => self.numbered(number, ty),
        }
    }

    fn block(&mut self) -> Result<TypeId> {
        let number = self.number()?;
        let block = *lookup(&self.open.body.order, number, "block", self.at)?;
        Ok(self.push(block.into(), TypeId::LABEL))
    }

    fn member(&self, whole: TypeId) -> TypeId {
        self.decoder.program.types[whole].parts().next().unwrap_or_default()
    }

    /// Moves the last value to the front, for the records whose order is not that of text.
    fn last_first(&mut self) {
        self.values.rotate_right(1);
        self.open.types.rotate_right(1);
    }

    fn flag(&mut self, op: &mut Op, flag: Flags) -> Result<()> {
        self.number().map(|number| op.flags.set(flag, number != 0))
    }

    fn ordering(&mut self) -> Result<Option<AtomicOrdering>> {
        self.choice("an unknown ordering", |number| AtomicOrdering::from_repr(number.try_into().ok()?)).map(Some)
    }

    fn ordering_and_scope(&mut self, op: &mut Op) -> Result<()> {
        op.orderings[0] = self.ordering()?;
        self.number().map(|scope| op.flags.set(Flags::SINGLETHREAD, scope == 0))
    }

    pub fn decode(mut self, record: u32) -> Result<Op> {
        let opcode = code::opcode(record)
            .ok_or_else(|| unsupported(self.at, format_args!("an instruction of code {record}")))?;
        let mut op = Op::new(opcode, []);
        if opcode == Opcode::Call {
            self.values.reserve_exact(self.rest.len().saturating_sub(3));
        }
        match opcode {
            Opcode::Call => self.call(&mut op)?,
            Opcode::Ret | Opcode::Br | Opcode::Switch | Opcode::Unreachable | Opcode::Phi => self.control(&mut op)?,
            _ if (Opcode::Alloca..=Opcode::AtomicRmw).contains(&opcode) => self.memory(&mut op, record)?,
            _ => self.computation(&mut op)?,
        }
        op.operands = self.values;
        Ok(op)
    }

    fn call(&mut self, op: &mut Op) -> Result<()> {
        op.attributes = self.decoder.attributes(self.number()?);
        let bits = self.number()?;
        op.flags.set(Flags::TAIL, bits & code::MUST_TAIL == 0 && bits & 1 != 0);
        op.flags.set(Flags::MUSTTAIL, bits & code::MUST_TAIL != 0);
        op.convention = Convention::from_number((bits & !(code::MUST_TAIL | code::EXPLICIT_CALL_TYPE)) >> 1)
            .ok_or_else(|| self.wrong("an unknown calling convention"))?;
        if bits & code::EXPLICIT_CALL_TYPE != 0 {
            self.ty()?;
        }
        let callee = self.typed()?;
        let signature = self.decoder.program.types.signature(self.member(callee));
        let (result, parameters) = signature.ok_or_else(|| self.wrong("a callee that is no function"))?;
        op.ty = result;
        parameters.iter().try_for_each(|&ty| self.plain(ty).map(drop))?;
        self.typed_to_the_end()
    }

    fn typed_to_the_end(&mut self) -> Result<()> {
        while !self.rest.is_empty() {
            self.typed()?;
        }
        Ok(())
    }

    fn control(&mut self, op: &mut Op) -> Result<()> {
        match op.opcode {
            Opcode::Ret => self.typed_to_the_end()?,
            Opcode::Br if self.rest.len() == 1 => _ = self.block()?,
            Opcode::Br => {
                self.block().and_then(|_| self.block()).and_then(|_| self.plain(TypeId::I1))?;
                self.last_first();
            }
            Opcode::Switch => {
                let ty = self.ty()?;
                self.plain(ty).and_then(|_| self.block())?;
                while let Some(&case) = self.rest.split_off_first() {
                    self.numbered(case, TypeId::VOID).and_then(|_| self.block())?;
                }
            }
            Opcode::Phi => {
                op.ty = self.ty()?;
                while let Some(&back) = self.rest.split_off_first() {
                    let number = (self.decoder.values.len() as u32).wrapping_sub(decode_signed(back) as u32);
                    self.numbered(number.into(), op.ty).and_then(|_| self.block())?;
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn computation(&mut self, op: &mut Op) -> Result<()> {
        let (first, types) = (self.typed()?, &self.decoder.program.types);
        match op.opcode {
            Opcode::Add | Opcode::ICmp => {
                self.plain(first)?;
                if op.opcode == Opcode::Add {
                    let on_floats = matches!(types[types.lanes(first).0], TypeDef::Float(_));
                    op.opcode = self.choice("an unknown operator", |number| Opcode::binary(number, on_floats))?;
                } else {
                    op.opcode =
                        op.predicate.insert(self.choice("an unknown predicate", Predicate::from_number)?).opcode();
                }
                op.flags = self.rest.first().map_or(Flags::empty(), |&bits| codes::decode_flags(op.opcode, bits));
            }
            Opcode::Trunc => (op.ty, op.opcode) = (self.ty()?, self.choice("an unknown cast", Opcode::cast)?),
            Opcode::Select => {
                self.plain(first).and_then(|_| self.typed())?;
                self.last_first();
            }
            Opcode::ExtractElement => _ = self.typed()?,
            Opcode::InsertElement => _ = self.plain(self.member(first)).and_then(|_| self.typed())?,
            Opcode::ShuffleVector => _ = self.plain(first).and_then(|_| self.typed())?,
            _ => {
                if op.opcode == Opcode::InsertValue {
                    self.typed()?;
                }
                op.indices = self.rest.iter().map(|&index| index.try_into().unwrap_or(u32::MAX)).collect();
            }
        }
        Ok(())
    }

    fn memory(&mut self, op: &mut Op, record: u32) -> Result<()> {
        match op.opcode {
            Opcode::Alloca => {
                let (ty, count_type, count, bits) = (self.ty()?, self.ty()?, self.number()?, self.number()?);
                if bits & code::IN_ALLOCA != 0 {
                    return Err(unsupported(self.at, "`inalloca`"));
                }
                self.numbered(count, count_type)?;
                op.ty = if bits & code::EXPLICIT_ALLOCA_TYPE != 0 { ty } else { self.member(ty) };
                op.alignment = alignment(bits & !code::EXPLICIT_ALLOCA_TYPE, self.at)?;
            }
            Opcode::GetElementPtr => {
                self.flag(op, Flags::INBOUNDS)?;
                op.ty = self.ty()?;
                self.typed_to_the_end()?;
            }
            Opcode::Load | Opcode::Store => {
                let (pointer, is_atomic) = (self.typed()?, matches!(record, code::ATOMIC_LOAD | code::ATOMIC_STORE));
                if op.opcode == Opcode::Store {
                    self.typed()?;
                    self.last_first();
                } else {
                    // The type may be left to the pointer.
                    op.ty = if self.rest.len() % 2 == 1 { self.ty()? } else { self.member(pointer) };
                }
                op.alignment = alignment(self.number()?, self.at)?;
                self.flag(op, Flags::VOLATILE)?;
                if is_atomic {
                    op.flags |= Flags::ATOMIC;
                    self.ordering_and_scope(op)?;
                }
            }
            Opcode::AtomicRmw => {
                self.typed().and_then(|pointer| self.plain(self.member(pointer)))?;
                op.update = Some(
                    self.choice("an unknown operator", |number| AtomicUpdate::from_repr(number.try_into().ok()?))?,
                );
                self.flag(op, Flags::VOLATILE)?;
                self.ordering_and_scope(op)?;
            }
            Opcode::CmpXchg => {
                self.typed().and_then(|_| self.typed()).and_then(|expected| self.plain(expected))?;
                self.flag(op, Flags::VOLATILE)?;
                self.ordering_and_scope(op)?;
                op.orderings[1] = self.ordering()?;
                self.flag(op, Flags::WEAK)?;
            }
            _ => self.ordering_and_scope(op)?,
        }
        Ok(())
    }
}
