//! Reads any chain of `getelementptr` as a base and an offset in bytes.
//!
//! Since LLVM 19 the types in such a chain say little about what is stored there, so nothing else is
//! read from them.

use super::Editor;
use crate::diagnostic::Result;
use crate::ir::{ConstantDef, Op, Opcode, TypeDef, TypeId, ValueId};

/// How many instructions are looked through for the low bits of an index.
const INDEX_DEPTH: u32 = 4;

pub struct Address {
    /// What is no `getelementptr` or cast: a variable, a call, a parameter, a phi and so on.
    pub base: ValueId,
    pub offset: Offset,
}

/// A constant plus multiples of indices, in the 32 bits that DXIL's pointers have.
#[derive(Clone, Default)]
pub struct Offset {
    pub constant: i32,
    pub terms: Vec<Term>,
}

#[derive(Clone, Copy)]
pub struct Term {
    index: ValueId,
    stride: u32,
    /// How many low bits of the index are sure to be zero.
    zeros: u32,
}

impl Term {
    /// What the term is always a multiple of.
    pub fn step(self) -> u32 {
        self.stride << self.zeros.min(self.stride.leading_zeros().saturating_sub(1))
    }
}

pub fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Offset {
    /// `index` times `stride`.
    pub fn scaled(index: ValueId, stride: u32) -> Self {
        Self { constant: 0, terms: vec![Term { index, stride, zeros: 0 }] }
    }

    /// What the part that varies is always a multiple of; 0 if nothing varies.
    pub fn step(&self) -> u32 {
        self.terms.iter().map(|term| term.step()).fold(0, gcd)
    }

    pub fn plus(&self, bytes: u32) -> Self {
        Self { constant: self.constant.wrapping_add_unsigned(bytes), terms: self.terms.clone() }
    }

    pub fn add(&mut self, other: Self) {
        self.constant = self.constant.wrapping_add(other.constant);
        self.terms.extend(other.terms);
    }
}

impl Editor<'_> {
    /// The operation by which a pointer is derived from its first operand.
    pub fn derivation(&self, pointer: ValueId) -> Option<&Op> {
        let op = match pointer {
            ValueId::Result(id) => &self.body[id].op,
            ValueId::Constant(id) if let ConstantDef::Expression(op) = &self.program.constants[id].def => op,
            _ => return None,
        };
        let derives = matches!(op.opcode, Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast);
        Some(op).filter(|_| derives && self.is_pointer(pointer))
    }

    pub fn base_of(&self, mut pointer: ValueId) -> Result<ValueId> {
        while let Some(op) = self.derivation(pointer) {
            self.spend(1)?;
            pointer = op.operands[0];
        }
        Ok(pointer)
    }

    pub fn address(&self, mut base: ValueId) -> Result<Address> {
        let mut offset = Offset::default();
        while let Some(op) = self.derivation(base) {
            self.add_link(op, &mut offset)?;
            base = op.operands[0];
        }
        Ok(Address { base, offset })
    }

    /// Adds what one `getelementptr` or cast moves a pointer by.
    pub fn add_link(&self, op: &Op, offset: &mut Offset) -> Result<()> {
        self.spend(op.operands.len())?;
        let mut ty = op.ty;
        for (position, &index) in op.arguments().iter().enumerate() {
            let number = self.program.signed(index).or(self.is_undefined(index).then_some(0));
            let within = Some(&self.program.types[ty]).filter(|_| position > 0);
            if let (Some(TypeDef::Struct { fields, .. }), Some(field)) = (within, number) {
                let start = self.program.field_offsets(ty, self.at)?[field as usize];
                (offset.constant, ty) = (offset.constant.wrapping_add(start as i32), fields[field as usize]);
                continue;
            }
            ty = within.and(self.program.types.member(ty, None)).unwrap_or(ty);
            let stride = self.size_of(ty)?;
            match number {
                Some(number) => {
                    offset.constant = offset.constant.wrapping_add((number as i32).wrapping_mul(stride as i32))
                }
                None if stride == 0 => {}
                None => offset.terms.push(Term { index, stride, zeros: self.low_zeros(index, INDEX_DEPTH) }),
            }
        }
        Ok(())
    }

    /// An integer as an offset in bytes. An undefined one is 0.
    pub fn offset_of(&self, bytes: ValueId) -> Offset {
        match self.program.signed(bytes).or(self.is_undefined(bytes).then_some(0)) {
            Some(constant) => Offset { constant: constant as i32, terms: Vec::new() },
            None => Offset {
                constant: 0,
                terms: vec![Term { index: bytes, stride: 1, zeros: self.low_zeros(bytes, INDEX_DEPTH) }],
            },
        }
    }

    fn low_zeros(&self, value: ValueId, depth: u32) -> u32 {
        if let Some(number) = self.program.signed(value) {
            return (number as u32).trailing_zeros();
        }
        let Some(op) = value.instruction().filter(|_| depth > 0).map(|id| &self.body[id].op) else { return 0 };
        let of = |position: usize| self.low_zeros(op.operands[position], depth - 1);
        let zeros = match op.opcode {
            Opcode::Shl => of(0) + self.program.unsigned(op.operands[1]).filter(|&it| it < 32).unwrap_or(0) as u32,
            Opcode::Mul => of(0) + of(1),
            Opcode::And => of(0).max(of(1)),
            Opcode::Add | Opcode::Sub | Opcode::Or | Opcode::Xor => of(0).min(of(1)),
            Opcode::Select => of(1).min(of(2)),
            Opcode::ZExt | Opcode::SExt | Opcode::Trunc => of(0),
            _ => 0,
        };
        zeros.min(32)
    }

    /// The offset divided by `unit`, rounded down, as an `i32`. `unit` must divide its step.
    pub fn in_units(&mut self, offset: &Offset, unit: u32) -> ValueId {
        let mut sum = self.int(0);
        for &Term { index, stride, .. } in &offset.terms {
            let common = gcd(stride, unit);
            let index = self.resize(Opcode::SExt, index, TypeId::I32);
            let index = self.with_int(Opcode::AShr, index, (unit / common).ilog2());
            let term = self.with_int(Opcode::Mul, index, stride / common);
            sum = self.binary(Opcode::Add, sum, term);
        }
        self.with_int(Opcode::Add, sum, i64::from(offset.constant).div_euclid(unit.into()))
    }

    /// The pointer at `offset` from `base`.
    pub fn displace(&mut self, mut base: ValueId, offset: &Offset) -> ValueId {
        for term in &offset.terms {
            let unit = self.program.types.add(TypeDef::Array(term.stride.into(), TypeId::I8));
            base = self.emit(Op::typed(Opcode::GetElementPtr, unit, [base, term.index]));
        }
        if offset.constant != 0 {
            let bytes = self.int(offset.constant);
            base = self.emit(Op::typed(Opcode::GetElementPtr, TypeId::I8, [base, bytes]));
        }
        base
    }

    /// Which operand is the address that an instruction reads or writes, and the type that is there.
    pub fn accessed(&self, op: &Op) -> Option<(usize, TypeId)> {
        match op.opcode {
            Opcode::Load => Some((0, op.ty)),
            Opcode::Store => Some((1, self.type_of(op.operands[0]))),
            Opcode::AtomicRmw | Opcode::CmpXchg => Some((0, self.type_of(op.operands[1]))),
            _ => None,
        }
    }
}
