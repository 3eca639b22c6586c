//! A function body, from which a pass parses only the instructions that it needs.

use std::rc::Rc;

use memchr::{memmem, memrchr};

use super::parse::{is_space, skip_space};
use super::source::outside_strings;
use super::{GlobalId, Instruction, Module, Shape, Statement};
use crate::diagnostic::{Result, Span};
use crate::ir::name::is_name_byte;

/// How far back from a candidate the start of its line is looked for.
const LINE_REACH: usize = 4096;

#[derive(Clone, Copy)]
pub struct Body<'m, 'a> {
    module: &'m Module<'a>,
    function: GlobalId,
    span: Span,
}

impl<'a> Module<'a> {
    pub fn body(&self, function: GlobalId) -> Body<'_, 'a> {
        Body { module: self, function, span: self.global(function).body }
    }
}

impl<'m, 'a> Body<'m, 'a> {
    pub fn span(self) -> Span {
        self.span
    }

    /// The body up to its closing brace, with the offsets of the module.
    pub(super) fn code(self) -> &'a str {
        &self.module.code()[..self.span.end()]
    }

    /// Every statement in order, up to the first error.
    pub fn statements(self) -> impl Iterator<Item = Result<Statement<'a>>> {
        let mut next = self.span.start();
        std::iter::from_fn(move || {
            let start = Some(skip_space(self.code(), next)).filter(|&start| start < self.span.end())?;
            let statement = self.statement_from(start);
            next = statement.as_ref().map_or(self.span.end(), |statement| statement.span().end());
            Some(statement)
        })
    }

    fn statement_from(self, start: usize) -> Result<Statement<'a>> {
        self.module.parser.statement(Span::new(start, self.span.end()))
    }

    /// The offsets at which the finder's needle stands as a whole keyword.
    pub fn keywords(self, finder: &memmem::Finder) -> impl Iterator<Item = usize> {
        let (code, length) = (self.module.code(), finder.needle().len());
        let is_whole = move |&at: &usize| {
            let (before, after) = (code.as_bytes()[at - 1], code.as_bytes()[at + length]);
            !is_name_byte(before) && !matches!(before, b'%' | b'@' | b'!') && !is_name_byte(after) && after != b':'
        };
        let found = finder.find_iter(&code.as_bytes()[self.span.range()]).map(move |at| self.span.start() + at);
        outside_strings(code, self.span.start(), found.filter(is_whole))
    }

    /// The instruction that holds `offset`, which must be outside any string.
    pub fn instruction_at(self, offset: usize) -> Result<Option<Instruction<'a>>> {
        let statement = match self.statement_of_line(offset) {
            Some(statement) => statement,
            None => {
                let spans = self.statement_spans()?;
                let Some(span) = spans[..spans.partition_point(|span| span.start() <= offset)].last() else {
                    return Ok(None);
                };
                self.statement_from(span.start())?
            }
        };
        Ok(match statement {
            Statement::Instruction(instruction) => Some(instruction),
            _ => None,
        })
    }

    /// Sets `shape` to that of the line that holds `offset`, and returns the line, unless the layout
    /// is unusual there.
    pub fn shape_at(self, offset: usize, shape: &mut Shape) -> Option<Span> {
        self.line_at(offset).inspect(|line| shape.set(&self.code()[line.range()]))
    }

    /// The line that holds `offset`, without white space around it, if a statement can begin there.
    fn line_at(self, offset: usize) -> Option<Span> {
        let (code, from) = (self.code(), self.span.start().max(offset.saturating_sub(LINE_REACH)));
        let newline = from + memrchr(b'\n', &code.as_bytes()[from..offset])?;
        let before = code[..newline].trim_end_matches(is_space);
        // The tail of an instruction can pass for a whole one only after these.
        if before.ends_with('=')
            || before.ends_with("tail")
            || outside_strings(code, newline, [offset].into_iter()).next().is_none()
        {
            return None;
        }
        let ahead = &code.as_bytes()[offset..code.len().min(offset + LINE_REACH)];
        let end = code[..offset + memchr::memchr(b'\n', ahead)?].trim_end_matches(is_space).len();
        Some(Span::new(skip_space(code, newline), end))
    }

    /// Printed IR has one statement to a line, which saves reading the body from its start.
    fn statement_of_line(self, offset: usize) -> Option<Statement<'a>> {
        if self.module.statement_spans.borrow().contains_key(&self.function) {
            return None;
        }
        self.statement_from(self.line_at(offset)?.start()).ok().filter(|statement| statement.span().contains(offset))
    }

    fn statement_spans(self) -> Result<Rc<[Span]>> {
        if let Some(known) = self.module.statement_spans.borrow().get(&self.function) {
            return Ok(known.clone());
        }
        let spans: Rc<[Span]> = self.statements().map(|statement| Ok(statement?.span())).collect::<Result<_>>()?;
        self.module.statement_spans.borrow_mut().insert(self.function, spans.clone());
        Ok(spans)
    }
}
