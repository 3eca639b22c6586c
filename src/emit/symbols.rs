//! The globals that resource records point to. A handle has none, so one is made, as in LLVM.

use std::fmt::Write;

use super::names::Namer;
use super::symbol_types::SymbolTypes;
use crate::diagnostic::Result;
use crate::front::Origin;
use crate::ir::{Name, Type};
use crate::shader::{Binding, Resource};
use crate::text::{Edits, Module};

/// More than most definitions of a symbol have.
const LINE_BYTES: usize = 128;

pub struct Symbols<'r, 'a> {
    module: &'r Module<'a>,
    types: SymbolTypes<'r, 'a>,
    names: Namer<'r>,
    /// The next number for a resource without a name; `None` if the module has numbered globals itself.
    next_number: Option<u32>,
    lines: String,
    /// The latest symbol.
    operand: String,
}

impl<'r, 'a> Symbols<'r, 'a> {
    /// With room for `count` new symbols.
    pub fn new(module: &'r Module<'a>, count: usize) -> Self {
        let next_number = module.global_ids().all(|id| matches!(module.global(id).name, Name::Text(_))).then_some(0);
        let (types, mut names) = (SymbolTypes::new(module), Namer::counting_from(1));
        names.reserve(count);
        Self {
            module,
            types,
            names,
            next_number,
            lines: String::with_capacity(LINE_BYTES * count),
            operand: String::new(),
        }
    }

    /// The symbol of a resource as an operand, such as `ptr @Out`.
    pub fn of(&mut self, resource: &'r Resource, origin: &Origin<'a>) -> Result<&str> {
        let (module, operand) = (self.module, &mut self.operand);
        operand.clear();
        match origin {
            Origin::List { pointer, .. } if *pointer != Type::PTR => _ = write!(operand, "{pointer} "),
            _ => operand.push_str("ptr "),
        }
        let element = match origin {
            &Origin::List { global, .. } => {
                operand.push_str(&module.code()[module.global(global).name_span.range()]);
                return Ok(operand);
            }
            Origin::Handle { ty, .. } => self.types.of(resource, ty)?,
        };
        let name = match (resource.name.as_str(), &mut self.next_number) {
            ("", Some(next)) => Name::Number(std::mem::replace(next, *next + 1)),
            (name, _) => {
                // LLVM keeps names that begin with `llvm.` for itself.
                let wanted = if name.is_empty() || name.starts_with("llvm.") { "resource" } else { name };
                self.names.fresh(Name::new(wanted), |name| module.find_global(name).is_some())
            }
        };
        let start = operand.len();
        _ = write!(operand, "{}", name.global());
        self.lines.extend([&operand[start..], " = external constant "]);
        match resource.binding.count {
            1 => self.lines.push_str(&element),
            Binding::UNBOUNDED => _ = write!(self.lines, "[0 x {element}]"),
            count => _ = write!(self.lines, "[{count} x {element}]"),
        }
        self.lines.push_str(module.source.newline());
        Ok(operand)
    }

    /// Adds the types and globals that were made.
    pub fn define(self, edits: &mut Edits) {
        super::insert_types(self.module, edits, self.types.lines);
        super::insert_variables(self.module, edits, self.lines);
    }
}
