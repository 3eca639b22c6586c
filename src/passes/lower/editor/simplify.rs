//! Finds a constant or an earlier value that an operation is sure to give.

use std::cmp::Ordering;

use super::Editor;
use crate::ir::{ConstantDef, IntPredicate, Op, Opcode, Predicate, TypeId, ValueId};

/// How many insertions an extraction is followed through. A 4x4 matrix is made of 16.
const INSERTIONS: usize = 32;

impl Editor<'_> {
    /// `ty` is the type of what `op` gives.
    pub fn simplified(&mut self, op: &Op, ty: TypeId) -> Option<ValueId> {
        match (op.opcode, &op.operands[..]) {
            (Opcode::Select, &[condition, chosen, other]) => match self.program.signed(condition) {
                Some(0) => Some(other),
                Some(_) => Some(chosen),
                None if chosen == other || self.is_undefined(other) => Some(chosen),
                None => self.is_undefined(chosen).then_some(other),
            },
            // DXIL has no poison, so every value is frozen already.
            (Opcode::Freeze, &[value]) => Some(value),
            (Opcode::ExtractElement, &[vector, index]) => self.member(vector, self.program.unsigned(index)?),
            (Opcode::ExtractValue, &[whole]) => {
                op.indices.iter().try_fold(whole, |it, &index| self.member(it, index.into()))
            }
            (Opcode::ICmp, &[left, right]) => self.compared(op.predicate?, left, right),
            (Opcode::FCmp, &[left, right]) => {
                // A float predicate's bits stand for equal, greater and less.
                let bit = match self.exact_float(left)?.partial_cmp(&self.exact_float(right)?)? {
                    Ordering::Equal => 0,
                    Ordering::Greater => 1,
                    Ordering::Less => 2,
                };
                Some(self.program.int(ty, (op.predicate?.number() >> bit & 1) as i64).into())
            }
            (opcode, &[left, right]) if opcode.takes_floats() => self.float_arithmetic(opcode, left, right, ty),
            (opcode, &[left, right]) if opcode.is_binary() => self.arithmetic(opcode, left, right, ty),
            (opcode, &[value]) if opcode.is_cast() => self.converted(opcode, value, ty),
            _ => None,
        }
    }

    fn member(&mut self, mut whole: ValueId, index: u64) -> Option<ValueId> {
        for _ in 0..INSERTIONS {
            if let Some(constant) = whole.constant() {
                return self.program.constant_member(constant, index).map(ValueId::from);
            }
            let op = &self.body[whole.instruction()?].op;
            let position = match (op.opcode, &op.indices[..]) {
                (Opcode::InsertElement, _) => self.program.unsigned(op.operands[2])?,
                (Opcode::InsertValue, &[position]) => position.into(),
                _ => return None,
            };
            if position == index {
                return Some(op.operands[1]);
            }
            whole = op.operands[0];
        }
        None
    }

    fn compared(&mut self, predicate: Predicate, left: ValueId, right: ValueId) -> Option<ValueId> {
        use IntPredicate::*;
        let (Predicate::Int(predicate), Some(second)) = (predicate, self.program.signed(right)) else { return None };
        // A `bool` that has been through memory.
        if let (Ne, 0, Some(extension)) = (predicate, second, self.made_by(left, Opcode::ZExt)) {
            return Some(extension.operands[0]).filter(|&truth| self.type_of(truth) == TypeId::I1);
        }
        let first = self.program.signed(left)?;
        let order = if matches!(predicate, Sgt | Sge | Slt | Sle) {
            first.cmp(&second)
        } else {
            (first as u64).cmp(&(second as u64))
        };
        let holds = match predicate {
            Eq => order.is_eq(),
            Ne => order.is_ne(),
            Ugt | Sgt => order.is_gt(),
            Uge | Sge => order.is_ge(),
            Ult | Slt => order.is_lt(),
            Ule | Sle => order.is_le(),
        };
        Some(self.program.int(TypeId::I1, holds).into())
    }

    fn arithmetic(&mut self, opcode: Opcode, left: ValueId, right: ValueId, ty: TypeId) -> Option<ValueId> {
        use Opcode::*;
        let result = match (opcode, self.program.signed(left), self.program.signed(right)) {
            // The validator refuses this division. It gives all ones in Direct3D.
            (UDiv | SDiv | URem | SRem, _, Some(0)) => -1,
            (_, Some(a), Some(b)) => {
                let (unsigned_a, unsigned_b) = (self.program.unsigned(left)?, self.program.unsigned(right)?);
                let shift = unsigned_b % u64::from(self.bits(ty)?);
                match opcode {
                    Add => a.wrapping_add(b),
                    Sub => a.wrapping_sub(b),
                    Mul => a.wrapping_mul(b),
                    UDiv => (unsigned_a / unsigned_b) as i64,
                    SDiv => a.wrapping_div(b),
                    URem => (unsigned_a % unsigned_b) as i64,
                    SRem => a.wrapping_rem(b),
                    Shl => a << shift,
                    LShr => (unsigned_a >> shift) as i64,
                    AShr => a >> shift,
                    And => a & b,
                    Or => a | b,
                    _ => a ^ b,
                }
            }
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) | (Mul | UDiv | SDiv, _, Some(1)) => {
                return Some(left);
            }
            (And, _, Some(-1)) | (Mul | And, Some(0), _) | (Or, Some(-1), _) => return Some(left),
            (Add | Or | Xor, Some(0), _) | (Mul, Some(1), _) | (And, Some(-1), _) => return Some(right),
            (Mul | And, _, Some(0)) | (Or, _, Some(-1)) => return Some(right),
            _ => return None,
        };
        Some(self.program.int(ty, result).into())
    }

    /// A constant `float` or `double` that every GPU reads alike: zero or normal.
    pub fn exact_float(&self, value: ValueId) -> Option<f64> {
        let constant = &self.program.constants[value.constant()?];
        match (constant.ty, &constant.def) {
            (TypeId::FLOAT, &ConstantDef::Float(bits)) => {
                Some(f32::from_bits(bits as u32)).filter(|it| it.is_normal() || *it == 0.0).map(f64::from)
            }
            (TypeId::DOUBLE, &ConstantDef::Float(bits)) => {
                Some(f64::from_bits(bits)).filter(|it| it.is_normal() || *it == 0.0)
            }
            _ => None,
        }
    }

    /// `number` as a `float` or a `double`, if that is zero or normal.
    fn rounded(&mut self, number: f64, ty: TypeId) -> Option<ValueId> {
        let bits = match ty {
            TypeId::FLOAT => (number as f32).to_bits().into(),
            TypeId::DOUBLE => number.to_bits(),
            _ => return None,
        };
        let constant = self.program.constant(ty, ConstantDef::Float(bits)).into();
        self.exact_float(constant).map(|_| constant)
    }

    /// A `double` has enough bits that rounding a `float`'s result twice does no harm.
    fn float_arithmetic(&mut self, opcode: Opcode, left: ValueId, right: ValueId, ty: TypeId) -> Option<ValueId> {
        let (a, b) = (self.exact_float(left)?, self.exact_float(right)?);
        let result = match opcode {
            Opcode::FAdd => a + b,
            Opcode::FSub => a - b,
            Opcode::FMul => a * b,
            Opcode::FDiv => a / b,
            _ => return None,
        };
        self.rounded(result, ty)
    }

    fn converted(&mut self, opcode: Opcode, value: ValueId, ty: TypeId) -> Option<ValueId> {
        use Opcode::*;
        if let Some(id) = value.instruction() {
            let inner = &self.body[id].op;
            let undoes = matches!((opcode, inner.opcode), (Trunc, ZExt | SExt) | (BitCast, BitCast));
            return inner.operands.first().copied().filter(|&source| undoes && self.type_of(source) == ty);
        }
        let (bits, constant) = (self.bits(ty)?, &self.program.constants[value.constant()?]);
        let (signed, unsigned) = (self.program.signed(value), self.program.unsigned(value));
        let number = match (opcode, &constant.def) {
            (_, ConstantDef::Undefined) => return Some(self.zero(ty)),
            (Trunc | SExt, _) => signed?,
            (ZExt, _) => unsigned? as i64,
            (BitCast, _) if constant.ty == ty => return Some(value),
            (BitCast, &ConstantDef::Float(pattern)) => pattern as i64,
            (BitCast, _) => return Some(self.program.constant(ty, ConstantDef::Float(unsigned?)).into()),
            (SIToFP, _) => return self.rounded(i32::try_from(signed?).ok()?.into(), ty),
            (UIToFP, _) => return self.rounded(u32::try_from(unsigned?).ok()?.into(), ty),
            (FPExt | FPTrunc, _) => return self.rounded(self.exact_float(value)?, ty),
            (FPToSI | FPToUI, _) => {
                let number = self.exact_float(value)?.trunc();
                let limit = f64::from(bits - 1).exp2();
                let lowest = if opcode == FPToSI { -limit } else { 0.0 };
                (lowest..limit).contains(&number).then_some(number as i64)?
            }
            _ => return None,
        };
        Some(self.program.int(ty, number).into())
    }
}
