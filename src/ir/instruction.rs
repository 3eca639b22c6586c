//! Instructions, and the constant expressions that have their form.

use strum::{Display, EnumString};

use super::{Attribute, Name, Operand, Type, Value};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, EnumString, Display)]
#[strum(serialize_all = "lowercase")]
#[rustfmt::skip]
pub enum Opcode {
    #[default]
    Unreachable, Ret, Br, Switch,
    Add, Sub, Mul, UDiv, SDiv, URem, SRem, Shl, LShr, AShr, And, Or, Xor,
    FAdd, FSub, FMul, FDiv, FRem,
    Trunc, ZExt, SExt, FPToUI, FPToSI, UIToFP, SIToFP, FPTrunc, FPExt, PtrToInt, IntToPtr, BitCast, AddrSpaceCast,
    FNeg, ICmp, FCmp, Select, Phi, Freeze, Call,
    ExtractElement, InsertElement, ShuffleVector, ExtractValue, InsertValue,
    Alloca, Load, Store, GetElementPtr, Fence, CmpXchg, AtomicRmw,
}

impl Opcode {
    pub fn is_binary(self) -> bool {
        (Self::Add..=Self::FRem).contains(&self)
    }

    pub fn is_cast(self) -> bool {
        (Self::Trunc..=Self::AddrSpaceCast).contains(&self)
    }

    pub fn is_terminator(self) -> bool {
        matches!(self, Self::Unreachable | Self::Ret | Self::Br | Self::Switch)
    }
}

/// What an instruction or a constant expression does. The grammar has checked its form.
#[derive(Clone, Debug, Default)]
pub struct Operation<'a> {
    pub opcode: Opcode,
    /// Flags, predicates, orderings and the like, as written.
    pub modifiers: Vec<&'a str>,
    /// The type that stands alone: what is loaded, allocated, indexed, cast to, merged or returned.
    pub ty: Type<'a>,
    /// In text order. A block is a local of type `label`; a call's callee comes first.
    pub operands: Vec<Operand<'a>>,
    /// The constant indices of `extractvalue` and `insertvalue`, or an `alloca`'s address space.
    pub indices: Vec<u32>,
    pub alignment: Option<u64>,
    /// A call's function attributes.
    pub attributes: Vec<Attribute<'a>>,
    /// Those of a call's result, at position 0, and of its arguments, from 1 on.
    pub value_attributes: Vec<(usize, Vec<Attribute<'a>>)>,
}

impl<'a> Operation<'a> {
    /// The name of the function that this calls directly.
    pub fn callee(&self) -> Option<&Name<'a>> {
        match &self.operands.first()?.value {
            Value::Global(name) if self.opcode == Opcode::Call => Some(name),
            _ => None,
        }
    }

    /// A call's arguments.
    pub fn arguments(&self) -> &[Operand<'a>] {
        self.operands.get(1..).unwrap_or_default()
    }

    /// What a call returns. Its text may give the whole function type instead.
    pub fn call_result(&self) -> &Type<'a> {
        let called = match &self.ty {
            Type::Pointer { pointee: Some(pointee), .. } => pointee,
            other => other,
        };
        match called {
            Type::Function(function) => &function.result,
            _ => &self.ty,
        }
    }

    pub fn has(&self, modifier: &str) -> bool {
        self.modifiers.contains(&modifier)
    }
}
