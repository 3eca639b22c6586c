//! A short cut for outlining large printed modules, where an item is a line or a line and a body.
//!
//! The grammar reads each shape of line once. Whatever is laid out otherwise is left to the full outline.

use std::rc::Rc;

use memchr::memmem::Finder;
use pest::Parser as _;

use super::memo::{LONGEST, Memo};
use super::node::{Node, Token, flatten};
use super::{Grammar, Rule, is_space, skip_space};
use crate::diagnostic::Span;

#[derive(Clone)]
struct Line {
    span: Span,
    tokens: Rc<[Token]>,
}

pub struct Lines<'a> {
    code: &'a str,
    memo: Memo,
    current: Option<Line>,
    /// The line after the current one, if it had to be read.
    next: Option<Line>,
    closing_brace: Finder<'static>,
    /// The latest `}` that was found at the start of a line. No part of the text is searched twice.
    body_end: usize,
}

impl<'a> Lines<'a> {
    /// In a smaller module few shapes repeat.
    pub const WORTHWHILE_BYTES: usize = 64 << 10;

    pub fn new(code: &'a str) -> Self {
        Self { code, memo: Memo::default(), current: None, next: None, closing_brace: Finder::new("\n}"), body_end: 0 }
    }

    fn line(&mut self, at: usize) -> Option<Line> {
        if let Some(next) = self.next.take().filter(|next| next.span.start() == at) {
            return Some(next);
        }
        let reach = &self.code.as_bytes()[at..self.code.len().min(at + LONGEST)];
        let text = self.code[at..at + memchr::memchr(b'\n', reach)?].trim_end_matches(is_space);
        let parse = || Ok::<_, ()>(Grammar::parse(Rule::item_line, text).map(flatten).unwrap_or_default());
        let tokens = self.memo.get_or_parse(Rule::item_line, text, parse).ok().filter(|tokens| !tokens.is_empty())?;
        Some(Line { span: Span::new(at, at + text.len()), tokens })
    }

    /// The item that begins at `at`, with its span and that of its body.
    pub fn item_at(&mut self, at: usize) -> Option<(Node<'_, 'a>, Span, Option<Span>)> {
        let line = self.line(at)?;
        let (mut span, mut body) = (line.span, None);
        match Node::new(&line.tokens, self.code, at).child(0).rule() {
            Rule::node_item => {}
            Rule::definition_head => {
                let inside = *body.insert(self.body_from(span.end())?);
                span = Span::new(at, inside.end() + 1);
            }
            // A variable or a declaration could go on, unless another item follows.
            _ => self.next = Some(self.line(skip_space(self.code, span.end()))?),
        }
        Some((Node::new(&self.current.insert(line).tokens, self.code, at).child(0), span, body))
    }

    fn body_from(&mut self, start: usize) -> Option<Span> {
        if self.body_end < start {
            self.body_end =
                self.closing_brace.find(&self.code.as_bytes()[start..]).map_or(usize::MAX, |at| start + at + 1);
        }
        Grammar::parse(Rule::whole_body, self.code.get(start..self.body_end)?)
            .ok()
            .map(|_| Span::new(start, self.body_end))
    }
}
