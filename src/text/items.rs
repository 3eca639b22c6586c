//! Global variables and function headers, read in full.

use crate::ir::{Attribute, FunctionType, Name, Operand, Type};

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
