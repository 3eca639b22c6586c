//! From a [`Program`] to text, line for line as LLVM 3.7 prints it. A program with opaque pointers
//! gets the spellings that later versions need.

mod attributes;
mod globals;
mod instructions;
mod metadata;
mod numbering;
mod values;

use std::borrow::Cow;
use std::fmt::Write;
use std::rc::Rc;

use self::attributes::Groups;
use self::numbering::ListingOrder;
use crate::diagnostic::{ErrorKind, Result, Span, error, limits};
use crate::ir::{Escaped, GlobalDef, GlobalId, InstructionId, Program, Types};

/// May add a comment to the end of an instruction's line.
pub type Commentary<'c> = dyn FnMut(GlobalId, InstructionId, &mut String) + 'c;

struct Printer<'p> {
    program: &'p Program,
    out: &'p mut String,
    numbering: ListingOrder,
    /// The program's, with the unnamed structs numbered in a row.
    types: Cow<'p, Types>,
    /// How each type and each short constant is spelled, once it has been.
    type_texts: Vec<Option<Rc<str>>>,
    constant_texts: Vec<Option<Rc<str>>>,
    groups: Groups<'p>,
    /// A few bytes of bitcode can stand for any amount of text, so printing stops at this length.
    limit: usize,
}

/// Appends the program to `out`.
pub fn print(program: &Program, commentary: &mut Commentary, out: &mut String) -> Result<()> {
    let numbering = ListingOrder::new(program);
    let mut printer = Printer {
        program,
        limit: out.len() + limits::listing_bytes(program.input_bytes),
        out,
        types: numbering.renumbered_types(&program.types),
        numbering,
        type_texts: vec![None; program.types.count()],
        constant_texts: vec![None; program.constants.count()],
        groups: Groups::of_functions(program),
    };
    printer.module(commentary);
    if printer.is_full() {
        let message = "this program shares types and constants so widely that its text is past the limit";
        return Err(error(Span::at(0), message).kind(ErrorKind::Limit));
    }
    Ok(())
}

impl Printer<'_> {
    fn module(&mut self, commentary: &mut Commentary) {
        let program = self.program;
        for (key, value) in [("datalayout", &program.data_layout), ("triple", &program.triple)] {
            if let Some((text, _)) = value.as_ref().filter(|value| !value.0.is_empty()) {
                self.put_all(["target ", key, " = "]);
                self.string(text.as_bytes());
                self.put("\n");
            }
        }
        self.type_definitions();
        self.comdats();
        let is_alias = |def: &GlobalDef| matches!(def, GlobalDef::Alias(_));
        self.section(program.globals().filter(|it| it.1.is_variable()), |printer, (id, _)| printer.variable(id));
        self.section(program.globals().filter(|it| is_alias(&it.1.def)), |printer, (id, _)| printer.variable(id));
        for (id, function) in program.globals().filter_map(|(id, global)| Some((id, global.function()?))) {
            self.function(id, function, commentary);
        }
        self.attribute_groups();
        self.metadata_definitions();
    }

    /// Lines with an empty one before them, if there are any.
    fn section<T>(&mut self, items: impl IntoIterator<Item = T>, mut line: impl FnMut(&mut Self, T)) {
        for (n, item) in items.into_iter().enumerate() {
            self.put(if n == 0 { "\n" } else { "" });
            line(self, item);
            self.put("\n");
        }
    }

    fn list<T>(&mut self, items: impl IntoIterator<Item = T>, mut item: impl FnMut(&mut Self, T)) {
        for (n, next) in items.into_iter().enumerate() {
            if self.is_full() {
                return;
            }
            self.put(if n == 0 { "" } else { ", " });
            item(self, next);
        }
    }

    fn is_full(&self) -> bool {
        self.out.len() > self.limit
    }

    #[inline]
    fn put(&mut self, text: &str) {
        self.out.push_str(text);
    }

    fn put_all<const N: usize>(&mut self, texts: [&str; N]) {
        texts.into_iter().for_each(|text| self.put(text));
    }

    fn number(&mut self, number: impl itoa::Integer) {
        self.put(itoa::Buffer::new().format(number));
    }

    /// Writes what holds names or strings. LLVM 3.7 has no `\\`, and writes `\5C`.
    fn escaped(&mut self, text: impl std::fmt::Display) {
        if self.is_full() {
            return;
        }
        let start = self.out.len();
        _ = write!(self.out, "{text}");
        if self.out[start..].contains("\\\\") {
            let respelled = self.out.split_off(start).replace("\\\\", "\\5C");
            self.put(&respelled);
        }
    }

    fn string(&mut self, bytes: &[u8]) {
        self.escaped(format_args!("\"{}\"", Escaped(bytes)));
    }
}
