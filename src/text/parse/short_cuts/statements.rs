//! Printed IR has one statement to a line, which saves reading a body from its start.
//!
//! In each function here, `code` ends where the body does.

use memchr::{memchr, memrchr};

use super::shape::run_end;
use super::{LONGEST, are_on};
use crate::diagnostic::Span;
use crate::ir::name::is_name_byte;
use crate::text::parse::{is_space, skip_space};
use crate::text::source::outside_strings;

/// How far from a place the ends of its line are looked for.
const LINE_REACH: usize = 4096;

/// The line that holds `offset`, without white space around it, if a statement can begin there.
pub fn line_around(code: &str, body_start: usize, offset: usize) -> Option<Span> {
    let from = body_start.max(offset.saturating_sub(LINE_REACH));
    let newline = from + memrchr(b'\n', &code.as_bytes()[from..offset]).filter(|_| are_on())?;
    let before = code[..newline].trim_end_matches(is_space);
    // The tail of an instruction can pass for a whole one only after these.
    if before.ends_with('=')
        || before.ends_with("tail")
        || outside_strings(code, newline, [offset].into_iter()).next().is_none()
    {
        return None;
    }
    let ahead = &code.as_bytes()[offset..code.len().min(offset + LINE_REACH)];
    let end = code[..offset + memchr(b'\n', ahead)?].trim_end_matches(is_space).len();
    Some(Span::new(skip_space(code, newline), end))
}

/// The line from `start` on and enough of what follows to tell whether a statement goes on past it, with
/// the line's end. A short text like that has a shape that the memo can know.
pub fn line_window(code: &str, start: usize) -> Option<(Span, usize)> {
    let bytes = code.as_bytes();
    let line_end = start + memchr(b'\n', &bytes[start..code.len().min(start + LONGEST)]).filter(|_| are_on())?;
    let next = skip_space(code, line_end);
    let word_end = run_end(bytes, next, is_name_byte);
    let end = match (&bytes[next..word_end], &bytes[word_end..]) {
        ([], [] | [b'%', ..] | [b'#', b'd', b'b', b'g', b'_', ..]) => line_end,
        ([], _) => return None,
        (b"store" | b"br" | b"ret" | b"call" | b"tail", _) | (_, [b':', ..]) => line_end,
        _ => word_end,
    };
    let end = if end == line_end { code[..end].trim_end_matches(is_space).len().max(start) } else { end };
    Some((Span::new(start, end), line_end))
}

/// Whether the type that `keyword` spans is that of a literal which ends its instruction, after other
/// operands. That is an index, unless the type is written earlier in the instruction too.
#[inline]
pub fn is_last_index(code: &str, keyword: Span) -> bool {
    let bytes = code.as_bytes();
    let digits_end = run_end(bytes, keyword.end() + 1, |byte| byte.is_ascii_digit());
    let is_literal =
        bytes[..keyword.start()].ends_with(b", ") && digits_end > keyword.end() + 1 && bytes[keyword.end()] == b' ';
    let is_last = || [&b"\n  %"[..], b", !dbg "].iter().any(|next| bytes[digits_end..].starts_with(next));
    is_literal && is_last() && are_on()
}
