//! Puts a failed parse into words.

use pest::error::{Error, ErrorVariant, InputLocation};

use super::{Rule, is_space, skip_space};
use crate::diagnostic::limits;
use crate::diagnostic::{Diagnostics, ErrorKind, Span, error};
use crate::ir::Name;
use crate::ir::name::is_name_byte;

pub fn explain(code: &str, parsed: Span, failure: &Error<Rule>) -> Diagnostics {
    let (InputLocation::Pos(offset) | InputLocation::Span((offset, _))) = failure.location;
    let at = skip_space(&code[..parsed.end()], parsed.start() + offset);
    let ErrorVariant::ParsingError { positives, .. } = &failure.variant else { return too_deep(Span::at(at)) };
    if let Brackets::TooDeep(at) = brackets(code, Span::new(parsed.start(), (at + 1).min(parsed.end()))) {
        return too_deep(Span::new(at, at + 1));
    }
    let mut expected: Vec<_> = positives.iter().filter_map(|&rule| phrase(rule)).collect();
    expected.sort_unstable();
    expected.dedup();
    let (span, found) = found_at(code, at);
    match expected.as_slice() {
        [] => error(span, format!("did not expect {found}")),
        [only] => error(span, format!("expected {only}, found {found}")),
        [most @ .., last] => error(span, format!("expected {} or {last}, found {found}", most.join(", "))),
    }
}

pub fn too_deep(span: Span) -> Diagnostics {
    error(span, format!("nesting is deeper than the limit of {}", limits::NESTING)).kind(ErrorKind::Limit)
}

/// The token at `at`, and how to speak of it.
pub fn found_at(code: &str, at: usize) -> (Span, String) {
    let token = match code[at..].chars().next() {
        None => return (Span::at(code.trim_end_matches(is_space).len()), "the end of the file".into()),
        Some('\x1B') => return (Span::new(at, at + 1), "a terminal's colour code".into()),
        Some('\u{A0}') => return (Span::new(at, at + 2), "a non-breaking space".into()),
        Some('\u{201C}' | '\u{201D}') => return (Span::new(at, at + 3), "a typographic quote".into()),
        Some(first) if first.is_ascii() && (is_name_byte(first as u8) || "%@!#".contains(first)) => {
            Name::token_at(code, at)
        }
        Some(first) => &code[at..at + first.len_utf8()],
    };
    let shown = &token[..token.floor_char_boundary(60)];
    (
        Span::new(at, at + token.len()),
        if shown.is_ascii() { format!("`{shown}`") } else { format!("`{}`", shown.escape_default()) },
    )
}

pub enum Brackets {
    Balanced,
    TooDeep(usize),
    /// The innermost bracket that is not closed, or is closed by one of another kind.
    Unclosed(usize),
}

/// How the brackets in `span` pair up. Only a failed parse needs to know.
pub fn brackets(code: &str, span: Span) -> Brackets {
    let (mut open, mut in_string) = (Vec::new(), false);
    for (at, byte) in span.range().zip(code.bytes().skip(span.start())) {
        in_string ^= byte == b'"';
        match byte {
            _ if in_string => {}
            b'(' | b'[' | b'{' | b'<' if open.len() == limits::NESTING => return Brackets::TooDeep(at),
            b'(' => open.push((at, b')')),
            b'[' | b'{' | b'<' => open.push((at, byte + 2)),
            b')' | b']' | b'}' | b'>' => match open.pop() {
                Some((opened, closer)) if closer != byte => return Brackets::Unclosed(opened),
                _ => {}
            },
            _ => {}
        }
    }
    open.last().map_or(Brackets::Balanced, |&(at, _)| Brackets::Unclosed(at))
}

fn phrase(rule: Rule) -> Option<&'static str> {
    use Rule::*;
    Some(match rule {
        want_comma => "`,`",
        want_equals => "`=`",
        want_open_paren => "`(`",
        want_close_paren => "`)`",
        want_open_brace | braces => "`{`",
        want_close_brace => "`}`",
        want_open_bracket | incoming => "`[`",
        want_close_bracket => "`]`",
        want_close_angle => "`>`",
        want_times => "`x`",
        want_to => "`to`",
        want_value | callee => "a value",
        ty | operand | argument | parameter | keyword_type | opaque_pointer => "a type",
        count => "a number",
        node_id | tuple | metadata_argument => "metadata",
        metadata_name | attachment => "a `!name`",
        storage => "`global` or `constant`",
        instruction | load_op => "an instruction",
        _ => return None,
    })
}
