//! The values in a part's contents. Each keeps whatever number the file holds, known or not.

use std::fmt::Display;
use std::marker::PhantomData;

use bitflags::Flags;
use serde::{Serialize, Serializer};

use super::Compare;
use crate::dxil::*;

/// An enum whose variants a part gives by number.
pub trait NumberedEnum: Copy + PartialEq + Display {
    fn from_number(number: u32) -> Option<Self>;
}

macro_rules! numbered {
    ($($name:ty),*) => {
        $(impl $crate::container::contents::NumberedEnum for $name {
            fn from_number(number: u32) -> Option<Self> {
                Self::from_repr(number)
            }
        })*
    };
}
pub(crate) use numbered;

numbered!(ComponentType, InputPrimitive, Interpolation, MeshTopology, NodeLaunch, NodePortKind, PrimitiveTopology);
numbered!(ResourceClass, ResourceKind, Stage, SystemValue, TessellatorDomain, TessellatorOutput);

/// A number of type `N` that stands for a `T`. It is shown by name where it has one.
#[derive(Clone, Copy, PartialEq)]
pub struct Coded<T, N = u32>(pub N, PhantomData<T>);

impl<T: NumberedEnum, N: Copy + Into<u32>> Coded<T, N> {
    pub fn new(number: N) -> Self {
        Self(number, PhantomData)
    }

    pub fn known(self) -> Option<T> {
        T::from_number(self.0.into())
    }
}

impl<T: NumberedEnum, N: Copy + Into<u32>> Serialize for Coded<T, N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self.known() {
            Some(known) => to.collect_str(&known),
            None => to.serialize_u32(self.0.into()),
        }
    }
}

impl<T: NumberedEnum, N: Copy + PartialEq + Into<u32>> Compare for Coded<T, N> {}

/// Flags, shown as a list of names such as `wave_ops`, with `bit_40` for a flag that has none.
#[derive(Clone, Copy, PartialEq)]
pub struct FlagList<F>(pub F);

impl<F: Flags<Bits: Into<u64>>> FlagList<F> {
    pub fn names(&self) -> impl Iterator<Item = String> + use<F> {
        let bits = self.0.bits().into();
        (0..u64::BITS).filter(move |bit| bits >> bit & 1 == 1).map(|bit| {
            let flag = F::FLAGS.iter().find(|flag| flag.value().bits().into() == 1 << bit);
            flag.map_or_else(|| format!("bit_{bit}"), |flag| flag.name().to_lowercase())
        })
    }
}

impl<F: Flags<Bits: Into<u64>>> Serialize for FlagList<F> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(self.names())
    }
}

impl<F: Flags<Bits: Into<u64>> + PartialEq> Compare for FlagList<F> {}

/// The components of a register in its low four bits, shown as letters such as `xy`.
#[derive(Clone, Copy, PartialEq)]
pub struct Mask(pub u8);

impl Display for Mask {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let set = ["x", "y", "z", "w"].into_iter().enumerate().filter(|(bit, _)| self.0 >> bit & 1 == 1);
        set.map(|(_, letter)| letter).try_for_each(|letter| f.write_str(letter))
    }
}

impl Serialize for Mask {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(self)
    }
}

impl Compare for Mask {}

/// Bytes, shown in hexadecimal.
#[derive(Clone, Default, PartialEq)]
pub struct Hex(pub Vec<u8>);

impl Serialize for Hex {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.collect_str(&std::fmt::from_fn(|f| self.0.iter().try_for_each(|byte| write!(f, "{byte:02x}"))))
    }
}

impl Compare for Hex {}

/// For `serialize_with`.
pub fn as_text<S: Serializer>(value: &impl Display, to: S) -> Result<S::Ok, S::Error> {
    to.collect_str(value)
}
