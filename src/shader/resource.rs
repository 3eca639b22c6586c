//! Resources and their registers.

use std::borrow::Cow;
use std::sync::Arc;

use super::{Member, mangling};
use crate::diagnostic::Span;
use crate::dxil::{ResourceClass, ResourceProperties, ResourceType};
use crate::ir::Name;

/// A range of registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Binding {
    /// The register space.
    pub space: u32,
    /// The first register, or [`Self::UNASSIGNED`].
    pub register: u32,
    /// How many registers, or [`Self::UNBOUNDED`].
    pub count: u32,
}

impl Binding {
    /// The register of a library's resource that linking is yet to place.
    pub const UNASSIGNED: u32 = u32::MAX;
    /// The count of an array that runs to the end of its space.
    pub const UNBOUNDED: u32 = u32::MAX;

    /// The last register. It saturates, and is `u32::MAX` for an unbounded range.
    pub fn last_register(self) -> u32 {
        match self.count {
            Self::UNBOUNDED => u32::MAX,
            count => self.register.saturating_add(count.saturating_sub(1)),
        }
    }

    /// The range from `first` to `last`, where a `last` of `u32::MAX` means unbounded.
    pub(crate) fn between(space: u32, first: u32, last: u32) -> Self {
        let count = if last == u32::MAX { Self::UNBOUNDED } else { (last + 1).saturating_sub(first) };
        Self { space, register: first, count }
    }

    /// The range in words, such as `u2 to u4 in space 1`.
    pub(crate) fn describe(self, class: ResourceClass) -> String {
        let (letter, Self { space, register, count }) = (class.register_letter(), self);
        match count {
            0 | 1 => format!("{letter}{register} in space {space}"),
            Self::UNBOUNDED => format!("{letter}{register} and up in space {space}"),
            _ => format!("{letter}{register} to {letter}{} in space {space}", self.last_register()),
        }
    }
}

/// A resource that is bound to registers.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Resource {
    /// Its number within its class, by which `createHandle` refers to it.
    pub id: u32,
    /// The name in its record. It may be empty; see [`Self::source_name`].
    pub name: String,
    /// The name of its global variable, if it has one.
    pub symbol: Option<String>,
    /// Its registers.
    pub binding: Binding,
    /// What it is.
    pub ty: ResourceType,
    /// The members of a cbuffer or of a structured buffer's element, where the input describes them.
    pub members: Option<Arc<[Member]>>,
    /// The name of the struct that is a structured buffer's element. Any other element is the one member `$Element`.
    pub element_name: Option<Arc<str>>,
    pub(crate) span: Span,
}

impl Resource {
    pub(crate) fn new(ty: ResourceType, binding: Binding, span: Span) -> Self {
        Self { id: 0, name: String::new(), symbol: None, binding, ty, members: None, element_name: None, span }
    }

    pub(crate) fn with_symbol(self, symbol: Option<&Name>) -> Self {
        let text = |name: &Name| match name {
            Name::Number(number) => number.to_string(),
            Name::Text(bytes) => {
                str::from_utf8(bytes).map_or_else(|_| String::from_utf8_lossy(bytes).into(), String::from)
            }
        };
        Self { symbol: symbol.map(text), ..self }
    }

    /// Its name in the HLSL source: the record's, or else the one inside its global's mangled name.
    pub fn source_name(&self) -> Cow<'_, str> {
        match &self.symbol {
            Some(symbol) if self.name.is_empty() && symbol.parse::<u32>().is_err() => mangling::source_name(symbol),
            _ => self.name.as_str().into(),
        }
    }

    /// The words with which `annotateHandle` describes it, if all that they hold is known.
    pub fn properties(&self) -> Option<ResourceProperties> {
        // A UAV's record has no sample count.
        let is_unknown =
            self.ty.class == ResourceClass::Uav && self.ty.kind.is_multisampled() && self.ty.sample_count == 0;
        ResourceProperties::encode(&self.ty.stored()).filter(|_| !is_unknown)
    }

    /// How a message names it.
    pub(crate) fn label(&self) -> String {
        match &self.symbol {
            _ if !self.name.is_empty() => format!("`{}`", self.name),
            Some(symbol) => format!("`{}`", symbol.parse().map_or_else(|_| Name::new(symbol), Name::Number).global()),
            None if self.binding.register == Binding::UNASSIGNED => format!("an unnamed {}", self.ty.class),
            None => format!("the {} at {}{}", self.ty.class, self.ty.class.register_letter(), self.binding.register),
        }
    }

    pub(crate) fn label_with_registers(&self) -> String {
        match self.name.is_empty() && self.symbol.is_none() {
            true => format!("the {} at {}", self.ty.class, self.registers()),
            false => format!("{} ({})", self.label(), self.registers()),
        }
    }

    pub(crate) fn registers(&self) -> String {
        self.binding.describe(self.ty.class)
    }
}

/// A resource that the code takes from a descriptor heap.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct HeapResource {
    /// Its index in the heap, if that is constant.
    pub index: Option<u32>,
    /// What its annotations say, merged.
    pub properties: ResourceProperties,
}
