//! Global variables, function headers and debug nodes, read in full.

use std::borrow::Cow;

use crate::diagnostic::Span;
use crate::ir::{Attachment, Attribute, FunctionType, Metadata, Name, Operand, Type};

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
    pub attachments: Vec<Attachment<'a>>,
    /// Its prefix, prologue or personality.
    pub data: Option<Span>,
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

/// A node such as `!DILocation(line: 3, scope: !7)`.
pub struct DebugNode<'a> {
    pub kind: &'a str,
    pub distinct: bool,
    /// The label of each, which an expression's lack, its value and its place.
    pub fields: Vec<(&'a str, DebugValue<'a>, Span)>,
}

pub enum DebugValue<'a> {
    Metadata(Metadata<'a>),
    Text(Cow<'a, [u8]>),
    /// A number or a name, or several with `|` between them.
    Words(&'a str),
}
