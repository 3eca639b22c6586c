//! Constants and references to values.

use std::borrow::Cow;
use std::rc::Rc;

use super::{Name, Operation, Type};
use crate::diagnostic::Span;

#[derive(Clone, Debug)]
pub enum Value<'a> {
    Local(Name<'a>),
    Global(Name<'a>),
    /// The bits of an integer, sign-extended from the width of its type.
    Int(i64),
    /// The bits of a float, in the format of its type.
    Float(u64),
    /// `zeroinitializer`, `null` or `none`.
    Zero,
    /// `undef` or `poison`.
    Undefined,
    Aggregate(Rc<[Operand<'a>]>),
    Bytes(Cow<'a, [u8]>),
    Splat(Rc<Operand<'a>>),
    Expression(Rc<Operation<'a>>),
    /// The argument of a debug intrinsic or the like.
    Metadata,
    /// A number of a type that DXIL has no use for.
    Foreign,
}

/// A value with its type.
#[derive(Clone, Debug)]
pub struct Operand<'a> {
    pub ty: Type<'a>,
    pub value: Value<'a>,
    /// The value alone.
    pub span: Span,
}

impl<'a> Operand<'a> {
    /// An integer constant's bits, zero-extended.
    pub fn unsigned(&self) -> Option<u64> {
        match (&self.ty, &self.value) {
            (&Type::Int(bits @ 1..=64), &Value::Int(value)) => Some(value as u64 & u64::MAX >> (64 - bits)),
            (Type::Int(_), Value::Zero) => Some(0),
            _ => None,
        }
    }

    pub fn u32(&self) -> Option<u32> {
        self.unsigned()?.try_into().ok()
    }

    /// The members of a constant struct or array of integers, or `None` if it has other than `N`.
    pub fn u32s<const N: usize>(&self) -> Option<[u32; N]> {
        match &self.value {
            Value::Zero => Some([0; N]),
            Value::Aggregate(members) => members.iter().map(Self::u32).collect::<Option<Vec<_>>>()?.try_into().ok(),
            _ => None,
        }
    }

    pub fn local(&self) -> Option<&Name<'a>> {
        match &self.value {
            Value::Local(name) => Some(name),
            _ => None,
        }
    }

    /// The global that this names, looking through casts and address arithmetic.
    pub fn base_global(&self) -> Option<&Name<'a>> {
        match &self.value {
            Value::Global(name) => Some(name),
            Value::Expression(operation) if self.ty.is_pointer() => operation.operands.first()?.base_global(),
            _ => None,
        }
    }
}
