//! A function body, from which a pass parses only the instructions that it needs.

use std::rc::Rc;

use memchr::memmem;

use super::parse::{short_cuts, skip_space};
use super::references::names_in;
use super::source::outside_strings;
use super::{GlobalId, Instruction, Module, Shape, Statement};
use crate::diagnostic::{Result, Span};
use crate::ir::Name;
use crate::ir::name::is_name_byte;

/// An instruction of more bytes is kept once it is parsed, since each of its operands can lead to it.
const WIDE: usize = 400;

/// Where each statement of a body is, and whether it is an instruction.
pub(super) type StatementSpans = Result<Rc<[(Span, bool)]>>;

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
            let statement = self.statement_after(next).transpose()?;
            next = statement.as_ref().map_or(self.span.end(), |statement| statement.span().end());
            Some(statement)
        })
    }

    /// The first statement from `offset` on, which must not be inside one.
    pub fn statement_after(self, offset: usize) -> Result<Option<Statement<'a>>> {
        let start = Some(skip_space(self.code(), offset)).filter(|&start| start < self.span.end());
        start.map(|start| self.statement_from(start)).transpose()
    }

    fn statement_from(self, start: usize) -> Result<Statement<'a>> {
        self.module.parser.statement(Span::new(start, self.span.end()))
    }

    /// The offsets at which the finder's needle stands as a whole keyword.
    pub fn keywords(self, finder: &memmem::Finder) -> impl Iterator<Item = usize> {
        self.keywords_where(finder, |_| true)
    }

    /// Like [`Self::keywords`] for a type, but it may leave out the places where that is the type of an index.
    pub fn value_types(self, finder: &memmem::Finder) -> impl Iterator<Item = usize> {
        let length = finder.needle().len();
        self.keywords_where(finder, move |at| !short_cuts::is_last_index(self.code(), Span::new(at, at + length)))
    }

    fn keywords_where(self, finder: &memmem::Finder, is_wanted: impl Fn(usize) -> bool) -> impl Iterator<Item = usize> {
        let (code, length) = (self.module.code(), finder.needle().len());
        let is_whole = move |&at: &usize| {
            let (before, after) = (code.as_bytes()[at - 1], code.as_bytes()[at + length]);
            !is_name_byte(before) && !matches!(before, b'%' | b'@' | b'!') && !is_name_byte(after) && after != b':'
        };
        let found = finder.find_iter(&code.as_bytes()[self.span.range()]).map(move |at| self.span.start() + at);
        outside_strings(code, self.span.start(), found.filter(move |&at| is_wanted(at)).filter(is_whole))
    }

    /// Each `%name`, be it of a value, a block or a type, with its offset.
    pub fn local_names(self) -> impl Iterator<Item = (usize, Name<'a>)> {
        names_in(self.code(), self.span, b'%').map(|(at, token)| (at, Name::from_token(token)))
    }

    /// The instruction that holds `offset`, which must be outside any string.
    pub fn instruction_at(self, offset: usize) -> Result<Option<Rc<Instruction<'a>>>> {
        let wide = &self.module.wide_instructions;
        if let Some((_, known)) = wide.borrow().range(..=offset).next_back().filter(|it| it.1.span.contains(offset)) {
            return Ok(Some(known.clone()));
        }
        let statement = match self.statement_of_line(offset) {
            Some(statement) => statement,
            None => {
                let spans = self.statement_spans()?;
                match spans[..spans.partition_point(|(span, _)| span.start() <= offset)].last() {
                    Some((span, true)) => self.statement_from(span.start())?,
                    _ => return Ok(None),
                }
            }
        };
        let Statement::Instruction(instruction) = statement else { return Ok(None) };
        let instruction = Rc::new(instruction);
        if instruction.span.range().len() > WIDE {
            wide.borrow_mut().insert(instruction.span.start(), instruction.clone());
        }
        Ok(Some(instruction))
    }

    /// Each instruction in which the finder's needle stands as a keyword, once.
    pub fn instructions_with(self, finder: &memmem::Finder) -> impl Iterator<Item = Result<Rc<Instruction<'a>>>> {
        let mut read_to = 0;
        self.keywords(finder).filter_map(move |at| {
            let found = self.instruction_at(Some(at).filter(|&at| at >= read_to)?).transpose();
            found.inspect(|found| read_to = found.as_ref().map_or(usize::MAX, |it| it.span.end()))
        })
    }

    /// Sets `shape` to that of the line that holds `offset`, and returns the line, unless the layout
    /// is unusual there.
    pub fn shape_at(self, offset: usize, shape: &mut Shape) -> Option<Span> {
        self.line_at(offset).inspect(|line| shape.set(&self.code().as_bytes()[..line.end()], line.start()))
    }

    fn line_at(self, offset: usize) -> Option<Span> {
        short_cuts::line_around(self.code(), self.span.start(), offset)
    }

    fn statement_of_line(self, offset: usize) -> Option<Statement<'a>> {
        if self.module.statement_spans.borrow().contains_key(&self.function) {
            return None;
        }
        let statement = self.statement_from(self.line_at(offset)?.start()).ok()?;
        let is_wide = statement.span().range().len() > WIDE && !matches!(statement, Statement::Instruction(_));
        (statement.span().contains(offset) && !is_wide).then_some(statement)
    }

    fn statement_spans(self) -> StatementSpans {
        let place = |statement: Statement| (statement.span(), matches!(statement, Statement::Instruction(_)));
        let read = || self.statements().map(|statement| statement.map(place)).collect();
        self.module.statement_spans.borrow_mut().entry(self.function).or_insert_with(read).clone()
    }
}
