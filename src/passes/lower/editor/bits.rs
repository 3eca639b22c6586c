//! Reads the bits of some scalars as other scalars.

use super::Editor;
use crate::diagnostic::Result;
use crate::dxil::operations::DxilOp;
use crate::ir::{Opcode, TypeId, ValueId};

impl Editor<'_> {
    /// The scalars of `types` that have the same bits as `values`, lowest first. Bits past the end are zero.
    pub fn reshape(&mut self, values: &[ValueId], types: &[TypeId]) -> Result<Vec<ValueId>> {
        if values.iter().map(|&value| self.type_of(value)).eq(types.iter().copied()) {
            return Ok(values.into());
        }
        // The next value, and how many of its bits are taken.
        let (mut next, mut taken) = (0, 0);
        let mut reshaped = Vec::with_capacity(types.len());
        for &ty in types {
            let (mut pieces, mut missing) = (Vec::new(), self.number_bits(ty)?);
            while let Some(&value) = values.get(next).filter(|_| missing > 0) {
                let available = self.number_bits(self.type_of(value))? - taken;
                let count = available.min(missing);
                pieces.push(self.bit_range(value, taken, count)?);
                missing -= count;
                (next, taken) = if count == available { (next + 1, 0) } else { (next, taken + count) };
            }
            reshaped.push(self.join(&pieces, ty)?);
        }
        Ok(reshaped)
    }

    /// [`Self::reshape`] into one scalar.
    pub fn reinterpret(&mut self, values: &[ValueId], ty: TypeId) -> Result<ValueId> {
        Ok(self.reshape(values, &[ty])?[0])
    }

    fn number_bits(&self, ty: TypeId) -> Result<u32> {
        self.bits(ty)
            .ok_or_else(|| self.unsupported(format!("this treats {} as plain bits, which DXIL cannot", self.spell(ty))))
    }

    fn bit_range(&mut self, value: ValueId, start: u32, count: u32) -> Result<ValueId> {
        let ty = self.type_of(value);
        if self.bits(ty) == Some(count) {
            return Ok(value);
        }
        // A shader that has doubles need not have 64-bit integers.
        if ty == TypeId::DOUBLE && value.constant().is_none() && start % 32 + count <= 32 {
            let halves = self.call(DxilOp::SplitDouble, ty, &[value])?;
            let half = self.field(halves, start / 32);
            return self.bit_range(half, start % 32, count);
        }
        let whole = self.as_integer(value)?;
        let (shifted, ty) = (self.with_int(Opcode::LShr, whole, start), self.int_type(count));
        Ok(self.cast(Opcode::Trunc, shifted, ty))
    }

    pub fn as_integer(&mut self, value: ValueId) -> Result<ValueId> {
        let ty = self.int_type(self.number_bits(self.type_of(value))?);
        Ok(self.cast(Opcode::BitCast, value, ty))
    }

    fn join(&mut self, pieces: &[ValueId], ty: TypeId) -> Result<ValueId> {
        let bits = self.number_bits(ty)?;
        match *pieces {
            [only] if self.bits(self.type_of(only)) == Some(bits) => return Ok(self.cast(Opcode::BitCast, only, ty)),
            [_, _, ..] if ty == TypeId::DOUBLE && pieces.iter().any(|piece| piece.constant().is_none()) => {
                let halves = self.reshape(pieces, &[TypeId::I32; 2])?;
                return self.call(DxilOp::MakeDouble, ty, &halves);
            }
            _ => {}
        }
        let integer = self.int_type(bits);
        let (mut joined, mut position) = (self.zero(integer), 0);
        for &piece in pieces {
            let narrow = self.as_integer(piece)?;
            let wide = self.cast(Opcode::ZExt, narrow, integer);
            let shifted = self.with_int(Opcode::Shl, wide, position);
            joined = self.binary(Opcode::Or, joined, shifted);
            position += self.number_bits(self.type_of(piece))?;
        }
        Ok(self.cast(Opcode::BitCast, joined, ty))
    }
}
