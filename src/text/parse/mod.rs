//! From the grammar's pairs to our own trees. The only place that knows pest's LLVM rules.

mod errors;
mod instructions;
mod items;
mod lines;
mod memo;
mod node;
mod outline;
mod values;

use std::cell::RefCell;
use std::rc::Rc;

use pest::Parser as _;

pub use memo::Shape;
pub(super) use outline::{Item, ItemKind};

use self::memo::Memo;
use self::node::{Node, Token};
use super::Source;
use crate::diagnostic::{Result, Span};
use crate::ir::Operand;

#[derive(pest_derive::Parser)]
#[grammar = "../grammar/tokens.pest"]
#[grammar = "../grammar/outline.pest"]
#[grammar = "../grammar/module.pest"]
#[grammar = "../grammar/instruction.pest"]
struct Grammar;

/// Parses pieces of one module's code.
pub(super) struct Parser<'a> {
    code: &'a str,
    memo: RefCell<Memo>,
}

impl<'a> Parser<'a> {
    pub fn new(code: &'a str) -> Self {
        Self { code, memo: RefCell::default() }
    }

    /// Matches `rule` at the start of `span`, seeing nothing past its end.
    fn tokens(&self, rule: Rule, span: Span) -> Result<Rc<[Token]>> {
        let text = &self.code[span.range()];
        let parse = || Grammar::parse(rule, text).map(node::flatten);
        self.memo
            .borrow_mut()
            .get_or_parse(rule, text, parse)
            .map_err(|failure| errors::explain(self.code, span, &failure))
    }

    fn read<T>(&self, rule: Rule, span: Span, build: impl FnOnce(Node<'_, 'a>) -> Result<T>) -> Result<T> {
        build(Node::new(&self.tokens(rule, span)?, self.code, span.start()))
    }
}

/// The offset of the first character from `at` on that is not white space.
pub(super) fn skip_space(code: &str, at: usize) -> usize {
    code.len() - code[at..].trim_start_matches(is_space).len()
}

pub(super) fn is_space(character: char) -> bool {
    matches!(character, ' ' | '\n' | '\t' | '\r' | '\0')
}

/// Reads a text that is one constant, with its type or without.
pub fn lone_constant(source: &Source) -> Result<Operand<'_>> {
    source.check()?;
    Parser::new(source.code()).lone_constant(Span::new(0, source.code().len()))
}
