//! A program's constants. Each has one form, and is numbered after those that it is made of.

use std::ops::Index;
use std::rc::Rc;

use super::arena::Interner;
use super::{ConstantId, GlobalId, Op, Program, TypeDef, TypeId, ValueId};

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Constant {
    pub ty: TypeId,
    pub def: ConstantDef,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum ConstantDef {
    /// Sign-extended from the width of its type.
    Int(i64),
    /// The bits, in the format of its type.
    Float(u64),
    /// `null` or `zeroinitializer`. A scalar zero is an `Int` or a `Float`.
    Zero,
    /// `undef` or `poison`.
    Undefined,
    /// A global's address.
    Global(GlobalId),
    /// The members of a struct, an array or a vector. They are neither all zero nor all undefined.
    Aggregate(Rc<[ConstantId]>),
    /// Its operands are constants.
    Expression(Rc<Op>),
}

impl ConstantDef {
    /// The constants that it is made of.
    pub fn parts(&self) -> impl DoubleEndedIterator<Item = ConstantId> {
        let (members, operands): (&[_], &[_]) = match self {
            Self::Aggregate(members) => (members, &[]),
            Self::Expression(op) => (&[], &op.operands),
            _ => (&[], &[]),
        };
        members.iter().copied().chain(operands.iter().filter_map(|operand| operand.constant()))
    }

    /// The same, made of other constants.
    pub fn map(&self, mut change: impl FnMut(ConstantId) -> ConstantId) -> Self {
        match self {
            Self::Aggregate(members) => Self::Aggregate(members.iter().map(|&member| change(member)).collect()),
            Self::Expression(op) => {
                let operands = self.parts().map(|operand| change(operand).into()).collect();
                Self::Expression(op.with(op.ty, operands, op.attributes).into())
            }
            other => other.clone(),
        }
    }

    pub fn is_zero(&self) -> bool {
        matches!(self, Self::Zero | Self::Int(0) | Self::Float(0))
    }
}

#[derive(Clone, Default)]
pub struct ConstantTable(Interner<Constant>);

impl ConstantTable {
    pub fn count(&self) -> usize {
        self.0.items.len()
    }
}

impl Index<ConstantId> for ConstantTable {
    type Output = Constant;

    fn index(&self, id: ConstantId) -> &Constant {
        &self.0.items[id.index()]
    }
}

impl Program {
    /// Adds a constant, in its one form. An integer is cut to the width of its type.
    pub fn constant(&mut self, ty: TypeId, def: ConstantDef) -> ConstantId {
        let all =
            |def: &ConstantDef, holds: fn(&ConstantDef) -> bool| def.parts().all(|it| holds(&self.constants[it].def));
        let def = match (&def, &self.types[ty]) {
            (&ConstantDef::Int(number), &TypeDef::Int(bits)) => ConstantDef::Int(number << (64 - bits) >> (64 - bits)),
            (ConstantDef::Zero, TypeDef::Int(_)) => ConstantDef::Int(0),
            (ConstantDef::Zero, TypeDef::Float(_)) => ConstantDef::Float(0),
            (ConstantDef::Aggregate(_), _) if all(&def, ConstantDef::is_zero) => ConstantDef::Zero,
            (ConstantDef::Aggregate(_), _) if all(&def, |it| *it == ConstantDef::Undefined) => ConstantDef::Undefined,
            _ => def,
        };
        ConstantId(self.constants.0.add(Constant { ty, def }))
    }

    pub fn int(&mut self, ty: TypeId, number: impl Into<i64>) -> ConstantId {
        self.constant(ty, ConstantDef::Int(number.into()))
    }

    pub fn zero(&mut self, ty: TypeId) -> ConstantId {
        self.constant(ty, ConstantDef::Zero)
    }

    pub fn undefined(&mut self, ty: TypeId) -> ConstantId {
        self.constant(ty, ConstantDef::Undefined)
    }

    pub fn aggregate(&mut self, ty: TypeId, members: &[ConstantId]) -> ConstantId {
        self.constant(ty, ConstantDef::Aggregate(members.into()))
    }

    /// An array of `i8`.
    pub fn byte_array(&mut self, bytes: &[u8]) -> ConstantId {
        let (ty, mut known) = (self.types.add(TypeDef::Array(bytes.len() as u64, TypeId::I8)), [None; 256]);
        let members =
            bytes.iter().map(|&byte| *known[usize::from(byte)].get_or_insert_with(|| self.int(TypeId::I8, byte)));
        let members = members.collect();
        self.constant(ty, ConstantDef::Aggregate(members))
    }

    pub fn address_of(&mut self, global: GlobalId) -> ConstantId {
        let ty = self.types.add(self.pointer_to(self[global].ty, self[global].space));
        self.constant(ty, ConstantDef::Global(global))
    }

    /// A constant expression, or why its operands do not fit.
    pub fn expression(&mut self, op: Op) -> Result<ConstantId, String> {
        use crate::ir::Opcode::*;
        if !(op.opcode.is_cast() || op.opcode.is_binary() || matches!(op.opcode, GetElementPtr | ICmp | FCmp | Select))
        {
            return Err(format!("DXIL has no constant `{}`", op.opcode));
        }
        let types = op.operands.iter().map(|operand| Some(self.constants[operand.constant()?].ty));
        let types: Vec<_> = types.collect::<Option<_>>().ok_or("a constant is expected here")?;
        let ty = self.result_type(&op, &types)?;
        Ok(self.constant(ty, ConstantDef::Expression(op.into())))
    }

    /// Member `index` of a constant struct, array or vector.
    pub fn constant_member(&mut self, whole: ConstantId, index: u64) -> Option<ConstantId> {
        let Constant { ty, def } = self.constants[whole].clone();
        let member = self.types.member(ty, Some(index)).filter(|_| self.types.member_count(ty) > Some(index))?;
        match def {
            ConstantDef::Aggregate(members) => Some(members[index as usize]),
            ConstantDef::Zero | ConstantDef::Undefined => Some(self.constant(member, def)),
            _ => None,
        }
    }

    /// An integer constant, sign-extended.
    pub fn signed(&self, value: impl Into<ValueId>) -> Option<i64> {
        match self.constants[value.into().constant()?].def {
            ConstantDef::Int(number) => Some(number),
            _ => None,
        }
    }

    /// An integer constant, zero-extended.
    pub fn unsigned(&self, value: impl Into<ValueId>) -> Option<u64> {
        let constant = value.into().constant()?;
        Some(self.signed(constant)? as u64 & u64::MAX >> (64 - self.types.bits(self.constants[constant].ty)?))
    }

    /// By a constant's index, whether it holds the address of a global that `is_meant`.
    pub fn constants_naming(&self, is_meant: impl Fn(GlobalId) -> bool) -> Vec<bool> {
        let mut naming: Vec<bool> = Vec::with_capacity(self.constants.count());
        for Constant { def, .. } in &self.constants.0.items {
            let by_itself = matches!(*def, ConstantDef::Global(global) if is_meant(global));
            naming.push(by_itself || def.parts().any(|part| naming[part.index()]));
        }
        naming
    }

    /// The global whose address `value` is.
    pub fn global_of(&self, value: impl Into<ValueId>) -> Option<GlobalId> {
        match self.constants[value.into().constant()?].def {
            ConstantDef::Global(global) => Some(global),
            _ => None,
        }
    }
}
