//! What an instruction or a constant expression does, whether its operands are names or indices.

use std::ops::Deref;

use smallvec::SmallVec;

use super::{
    AtomicOrdering, AtomicUpdate, Attribute, Convention, Flags, Name, Opcode, Operand, Predicate, Type, Value,
};
use crate::diagnostic::{Result, Span, ensure};

/// An operation on types `T` and a list `L` of values, with attributes `A`.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct OperationOf<T, L, A> {
    pub opcode: Opcode,
    pub flags: Flags,
    pub predicate: Option<Predicate>,
    pub update: Option<AtomicUpdate>,
    /// Only `cmpxchg` has the second, for failure.
    pub orderings: [Option<AtomicOrdering>; 2],
    pub convention: Convention,
    /// The type that stands alone: what is loaded, allocated, indexed, cast to or merged, or what a
    /// call returns. Otherwise `void`.
    pub ty: T,
    /// In text order, blocks included: a phi has `value, block, ...`, and a switch `value, default,
    /// case, block, ...`. A call's callee comes first.
    pub operands: L,
    /// The constant indices of `extractvalue` and `insertvalue`, or an `alloca`'s address space.
    pub indices: SmallVec<[u32; 4]>,
    /// In bytes.
    pub alignment: Option<u32>,
    /// A call's.
    pub attributes: A,
}

impl<T: Default, V, L: Deref<Target = [V]> + FromIterator<V>, A: Default> Default for OperationOf<T, L, A> {
    fn default() -> Self {
        Self::new(Opcode::default(), [])
    }
}

impl<T: Default, V, L: Deref<Target = [V]> + FromIterator<V>, A: Default> OperationOf<T, L, A> {
    pub fn new(opcode: Opcode, operands: impl IntoIterator<Item = V>) -> Self {
        Self {
            opcode,
            flags: Flags::empty(),
            predicate: None,
            update: None,
            orderings: [None; 2],
            convention: Convention::default(),
            ty: T::default(),
            operands: operands.into_iter().collect(),
            indices: SmallVec::new(),
            alignment: None,
            attributes: A::default(),
        }
    }

    /// An operation that has a type which stands alone.
    pub fn typed(opcode: Opcode, ty: T, operands: impl IntoIterator<Item = V>) -> Self {
        Self { ty, ..Self::new(opcode, operands) }
    }

    pub fn comparison(predicate: Predicate, left: V, right: V) -> Self {
        Self { predicate: Some(predicate), ..Self::new(predicate.opcode(), [left, right]) }
    }
}

impl<T, V, L: Deref<Target = [V]>, A> OperationOf<T, L, A> {
    /// A call's arguments, or the indices of a `getelementptr`.
    pub fn arguments(&self) -> &[V] {
        self.operands.get(1..).unwrap_or_default()
    }

    /// The same operation on other operands.
    pub fn with<U, W, B>(&self, ty: U, operands: W, attributes: B) -> OperationOf<U, W, B> {
        let Self { opcode, flags, predicate, update, orderings, convention, alignment, .. } = *self;
        let indices = self.indices.clone();
        OperationOf {
            opcode,
            flags,
            predicate,
            update,
            orderings,
            convention,
            ty,
            operands,
            indices,
            alignment,
            attributes,
        }
    }
}

/// An operation as it is written. The grammar has checked its form. A block is a local of type `label`.
pub type Operation<'a> = OperationOf<Type<'a>, Vec<Operand<'a>>, Remarks<'a>>;

/// What else is written on an operation.
#[derive(Clone, Debug, Default)]
pub struct Remarks<'a> {
    /// A call's function attributes.
    pub function: Vec<Attribute<'a>>,
    /// Those of a call's result, at position 0, and of its arguments, from 1 on.
    pub values: Vec<(usize, Vec<Attribute<'a>>)>,
    /// A modifier or an operand bundle that has no place in the operation.
    pub unknown: Option<Span>,
}

impl<'a> Operation<'a> {
    /// The name of the function that this calls directly.
    pub fn callee(&self) -> Option<&Name<'a>> {
        match &self.operands.first()?.value {
            Value::Global(name) if self.opcode == Opcode::Call => Some(name),
            _ => None,
        }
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
}

/// An alignment in bytes that LLVM 3.7 can hold.
pub fn checked_alignment(bytes: u64, at: Span) -> Result<u32> {
    const LARGEST: u64 = 1 << 29;
    ensure!(
        bytes.is_power_of_two() && bytes <= LARGEST,
        at,
        "an alignment is a power of two up to {LARGEST}, not {bytes}"
    );
    Ok(bytes as u32)
}
