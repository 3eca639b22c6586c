//! The globals that resource records point to. A handle has none, so one is made, as in LLVM.

use std::fmt::Write;

use super::names::Namer;
use super::symbol_types::SymbolTypes;
use crate::diagnostic::Result;
use crate::front::Origin;
use crate::ir::{Name, Type};
use crate::shader::{Binding, Resource};
use crate::text::{Edits, Module};

pub struct Symbols<'m, 'a> {
    module: &'m Module<'a>,
    types: SymbolTypes<'m, 'a>,
    names: Namer<'a>,
    /// The next number for a resource without a name; `None` if the module has numbered globals itself.
    next_number: Option<u32>,
    lines: String,
}

impl<'m, 'a> Symbols<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        let next_number = module.global_ids().all(|id| matches!(module.global(id).name, Name::Text(_))).then_some(0);
        Self {
            module,
            types: SymbolTypes::new(module),
            names: Namer::counting_from(1),
            next_number,
            lines: String::new(),
        }
    }

    /// The symbol of a resource, and the type of the pointer to it.
    pub fn of(&mut self, resource: &Resource, origin: &Origin<'a>) -> Result<(Type<'a>, Name<'a>)> {
        let element = match origin {
            Origin::List { global, pointer, .. } => return Ok((pointer.clone(), global.clone())),
            Origin::Handle { ty, .. } => self.types.of(resource, ty)?,
        };
        let ty = match resource.binding.count {
            1 => element,
            Binding::UNBOUNDED => Type::Array(0, element.into()),
            count => Type::Array(count.into(), element.into()),
        };
        let name = match (resource.name.as_str(), &mut self.next_number) {
            ("", Some(next)) => Name::Number(std::mem::replace(next, *next + 1)),
            (name, _) => {
                // LLVM keeps names that begin with `llvm.` for itself.
                let wanted = if name.is_empty() || name.starts_with("llvm.") { "resource" } else { name };
                self.names.fresh(Name::owned(wanted), |name| self.module.find_global(name).is_some())
            }
        };
        _ = write!(self.lines, "{} = external constant {ty}{}", name.global(), self.module.source.newline());
        Ok((Type::PTR, name))
    }

    /// Adds the types and globals that were made.
    pub fn define(self, edits: &mut Edits) {
        super::insert_types(self.module, edits, self.types.lines);
        super::insert_variables(self.module, edits, self.lines);
    }
}
