//! Global variables, function headers and attributes, read in full.

use std::borrow::Cow;

use super::{FunctionType, Name, Operand, Type};
use crate::diagnostic::Span;

/// An attribute, or a keyword of the same form, such as a linkage or `align 4`.
#[derive(Clone, Debug)]
pub struct Attribute<'a> {
    pub span: Span,
    /// A group reference has the key `#`.
    pub key: Cow<'a, [u8]>,
    /// Whether the key is a string rather than a keyword.
    pub quoted: bool,
    /// What follows the key, without quotes or parentheses.
    pub value: Cow<'a, [u8]>,
}

impl<'a> Attribute<'a> {
    pub fn find<'s>(attributes: &'s [Self], key: &str) -> Option<&'s Self> {
        attributes.iter().rfind(|attribute| *attribute.key == *key.as_bytes())
    }

    /// The key, unless it is a string.
    pub fn keyword(&self) -> Option<&str> {
        str::from_utf8(&self.key).ok().filter(|_| !self.quoted)
    }

    pub fn text(&self) -> Cow<'_, str> {
        String::from_utf8_lossy(&self.value)
    }

    pub fn number(&self) -> Option<u64> {
        self.text().trim().parse().ok()
    }
}

#[derive(Clone, Debug)]
pub struct Variable<'a> {
    /// `global`, `constant`, `alias` or `ifunc`.
    pub storage: &'a str,
    pub ty: Type<'a>,
    pub initializer: Option<Operand<'a>>,
    pub attributes: Vec<Attribute<'a>>,
}

impl Variable<'_> {
    pub fn address_space(&self) -> u32 {
        Attribute::find(&self.attributes, "addrspace").and_then(Attribute::number).unwrap_or(0) as u32
    }
}

#[derive(Clone, Debug)]
pub struct Parameter<'a> {
    pub name: Option<Name<'a>>,
    pub attributes: Vec<Attribute<'a>>,
}

#[derive(Clone, Debug)]
pub struct FunctionHeader<'a> {
    pub ty: FunctionType<'a>,
    pub parameters: Vec<Parameter<'a>>,
    /// What stands before the result type: linkage, calling convention, the result's attributes.
    pub leading: Vec<Attribute<'a>>,
}

impl<'a> FunctionHeader<'a> {
    /// The name of each parameter, with the unnamed ones numbered as LLVM does.
    pub fn parameter_names(&self) -> Vec<Name<'a>> {
        let mut next = 0;
        let named = self.parameters.iter().map(|parameter| {
            let name = parameter.name.clone().unwrap_or(Name::Number(next));
            if let Name::Number(number) = name {
                next = number.saturating_add(1);
            }
            name
        });
        named.collect()
    }
}
