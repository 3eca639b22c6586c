//! Outlines the items that have a line to themselves, or would but for what their brackets hold.

use super::shape::{closing_bracket, run_end};
use super::{LONGEST, Memo, are_on};
use crate::diagnostic::Span;
use crate::ir::Name;
use crate::text::parse::node::Parse;
use crate::text::parse::{Rule, is_space, skip_space};

pub struct ItemLines<'a> {
    code: &'a str,
    memo: Memo,
    /// No text is gone through twice in vain.
    failed_up_to: usize,
}

impl<'a> ItemLines<'a> {
    pub fn new(code: &'a str) -> Self {
        Self { code, memo: Memo::default(), failed_up_to: if are_on() { 0 } else { usize::MAX } }
    }

    /// The number and the place of the node at `at`. Debug info is little else, so they do without shapes.
    #[inline]
    pub fn node_at(&self, at: usize) -> Option<(u32, Span)> {
        let code = self.code.as_bytes();
        let digits_end = run_end(code, at + 1, |byte| byte.is_ascii_digit());
        if code[at] != b'!' || !(1..10).contains(&(digits_end - at - 1)) || at < self.failed_up_to {
            return None;
        }
        let rest = code[digits_end..].strip_prefix(b" = ")?;
        let kind = rest.strip_prefix(b"distinct ").unwrap_or(rest).strip_prefix(b"!")?;
        let open = run_end(code, code.len() - kind.len(), |byte| byte.is_ascii_alphabetic());
        let close = matches!(code.get(open)?, b'(' | b'{').then(|| closing_bracket(code, open))??;
        let number = code[at + 1..digits_end].iter().fold(0, |number, digit| number * 10 + u32::from(digit - b'0'));
        Some((number, Span::new(at, close + 1)))
    }

    /// The parse of the line that begins at `at`, if that is one whole item.
    pub fn item_at(&mut self, at: usize) -> Option<Parse<'_>> {
        if at < self.failed_up_to {
            return None;
        }
        let end = self
            .memo
            .shape
            .set_outline(self.code.as_bytes(), at, LONGEST)
            .map_err(|end| self.failed_up_to = end)
            .ok()?;
        self.failed_up_to = end;
        starts_item(&self.code[skip_space(self.code, end)..]).then(|| self.memo.parse(Rule::item_line))?
    }
}

/// Whether no type, variable or declaration can go on with `rest`.
fn starts_item(rest: &str) -> bool {
    match rest.as_bytes().first() {
        None => true,
        Some(b'@' | b'%' | b'!' | b'$') => {
            rest[Name::token_at(rest, 0).len()..].trim_start_matches(is_space).starts_with('=')
        }
        _ => ["define ", "declare ", "attributes ", "target triple", "target datalayout"]
            .iter()
            .any(|it| rest.starts_with(it)),
    }
}
