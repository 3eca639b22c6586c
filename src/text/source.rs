//! A module's text, with its comments lifted out.
//!
//! Comments are white space to everything that reads the module. Blanking them once, in place, lets
//! the grammar skip a body with three memchr needles and lets searches ignore them.

use memchr::{memchr, memchr2, memchr3, memmem};

use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::ir::Name;

#[derive(Clone, Copy)]
pub struct Comment {
    pub span: Span,
    /// Where its text starts in `Source::comment_text`.
    saved_at: u32,
}

#[derive(Clone)]
pub struct Source {
    /// The text, with a space for each byte of a comment.
    code: String,
    comments: Vec<Comment>,
    comment_text: String,
    fault: Option<Diagnostics>,
    newline: &'static str,
    /// A target triple that stands in for the one in the text.
    pub triple: Option<String>,
}

impl Source {
    /// Decodes UTF-8, or UTF-16 that has a byte-order mark.
    pub fn decode(bytes: Vec<u8>) -> Self {
        if encoding_rs::Encoding::for_bom(&bytes).is_none() {
            return Self::from_utf8(bytes).unwrap_or_else(|bytes| Self::transcode(&bytes));
        }
        Self::transcode(&bytes)
    }

    fn transcode(bytes: &[u8]) -> Self {
        let (text, encoding, malformed) = encoding_rs::UTF_8.decode(bytes);
        let fault = malformed.then(|| {
            let at = text.find(char::REPLACEMENT_CHARACTER).unwrap_or(0);
            error(Span::at(at), format!("the text is not valid {}", encoding.name())).help("save the file as UTF-8")
        });
        let mut source = Self::new(text.into_owned());
        source.fault = fault.or(source.fault);
        source
    }

    pub fn new(text: String) -> Self {
        Self::from_utf8(text.into_bytes()).expect("comments begin and end at ASCII characters")
    }

    /// Gives the bytes back if they are not UTF-8.
    fn from_utf8(mut text: Vec<u8>) -> std::result::Result<Self, Vec<u8>> {
        let (mut comments, mut saved) = (Vec::new(), Vec::new());
        let fault = find_comments(&text, |span| {
            comments.push(Comment { span, saved_at: saved.len() as u32 });
            saved.extend_from_slice(&text[span.range()]);
        });
        let Ok(comment_text) = String::from_utf8(saved) else { return Err(text) };
        comments.iter().for_each(|comment| text[comment.span.range()].fill(b' '));
        match String::from_utf8(text) {
            Ok(code) => Ok(Self {
                newline: first_newline(&code),
                code,
                comments,
                comment_text,
                fault: fault.err().map(|it| it.kind(ErrorKind::Syntax)),
                triple: None,
            }),
            Err(invalid) => {
                let mut text = invalid.into_bytes();
                for Comment { span, saved_at } in comments {
                    text[span.range()]
                        .copy_from_slice(&comment_text.as_bytes()[saved_at as usize..][..span.range().len()]);
                }
                Err(text)
            }
        }
    }

    /// The text without comments. Offsets are those of the original.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// Fails if the text could not be decoded, or a string or comment in it never ends.
    pub fn check(&self) -> Result<()> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// The comments that begin inside `span`.
    pub fn comments_in(&self, span: Span) -> &[Comment] {
        let before = |offset| self.comments.partition_point(|comment| comment.span.start() < offset);
        &self.comments[before(span.start())..before(span.end())]
    }

    pub fn comment_text(&self, comment: Comment) -> &str {
        &self.comment_text[comment.saved_at as usize..][..comment.span.range().len()]
    }

    /// The number that a comment in `span` gives the block after it. Up to LLVM 8, that is all the
    /// label that a block without a name has.
    pub fn label_in(&self, span: Span) -> Option<Name<'static>> {
        let label =
            self.comments_in(span).iter().rev().find_map(|&it| self.comment_text(it).strip_prefix("; <label>:"))?;
        label.split(|character: char| !character.is_ascii_digit()).next()?.parse().ok().map(Name::Number)
    }

    /// Passes on the original text of `span` in slices. The span must not cut a comment.
    pub fn original<E>(
        &self,
        span: Span,
        write: &mut impl FnMut(&str) -> std::result::Result<(), E>,
    ) -> std::result::Result<(), E> {
        let mut at = span.start();
        for &comment in self.comments_in(span) {
            write(&self.code[at..comment.span.start()])?;
            write(self.comment_text(comment))?;
            at = comment.span.end();
        }
        write(&self.code[at..span.end()])
    }

    /// The text as the user wrote it.
    pub fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.code.len());
        let Ok(()) = self.original::<std::convert::Infallible>(Span::new(0, self.code.len()), &mut |piece| {
            text.push_str(piece);
            Ok(())
        });
        text
    }

    /// The line ending that the first line has.
    pub fn newline(&self) -> &'static str {
        self.newline
    }
}

fn first_newline(code: &str) -> &'static str {
    match memchr(b'\n', code.as_bytes()) {
        Some(at) if code[..at].ends_with('\r') => "\r\n",
        _ => "\n",
    }
}

fn find_comments(text: &[u8], mut found: impl FnMut(Span)) -> Result<()> {
    let mut at = 0;
    while let Some(start) = memchr3(b'"', b';', b'/', &text[at..]).map(|skipped| at + skipped) {
        let rest = &text[start + 1..];
        at = match (text[start], rest) {
            (b'"', _) => start + 2 + memchr(b'"', rest).ok_or_else(|| unclosed_string(text, start))?,
            (b';', _) => start + 1 + memchr2(b'\n', b'\r', rest).unwrap_or(rest.len()),
            (_, [b'*', inside @ ..]) => {
                let unclosed =
                    || error(Span::new(start, start + 2), "this comment is never closed").help("end it with `*/`");
                start + 4 + memmem::find(inside, b"*/").ok_or_else(unclosed)?
            }
            _ => start + 1,
        };
        if text[start] == b';' || text[start] == b'/' && at > start + 1 {
            found(Span::new(start, at));
        }
    }
    Ok(())
}

/// A lost quote pairs up all later ones wrongly, so the first line with an odd number is blamed.
fn unclosed_string(text: &[u8], last_quote: usize) -> Diagnostics {
    let mut open = None;
    let mut in_comment = false;
    for (at, &byte) in text[..=last_quote].iter().enumerate() {
        match (byte, open) {
            (b'\n', Some(_)) => break,
            (b'\n', None) => in_comment = false,
            (b';', None) => in_comment = true,
            (b'"', None) if !in_comment => open = Some(at),
            (b'"', Some(_)) => open = None,
            _ => {}
        }
    }
    let at = open.unwrap_or(last_quote);
    error(Span::new(at, at + 1), "this string is never closed")
        .help("end it with `\"`; a quote inside it is written `\\22`")
}

/// Keeps those of the ascending `offsets` that are not inside a string. `start` must not be.
pub(super) fn outside_strings(
    code: &str,
    start: usize,
    offsets: impl Iterator<Item = usize>,
) -> impl Iterator<Item = usize> {
    let next_quote = |from: usize, to: usize| memchr(b'"', &code.as_bytes()[from..to]).map(|at| from + at);
    let (mut seen, mut inside) = (start, false);
    offsets.filter(move |&offset| {
        while let Some(quote) = next_quote(seen, offset) {
            (seen, inside) = (quote + 1, !inside);
        }
        seen = offset;
        !inside
    })
}
