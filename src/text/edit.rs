//! Changes to a module's text. The output is slices of the input with the edits between them.

use std::convert::Infallible;

use super::Source;
use super::parse::is_space;
use crate::diagnostic::Span;

/// The comments that LLVM's own printer writes.
const PRINTED_COMMENTS: [&str; 6] = [
    "; ModuleID = '",
    "; Function Attrs: ",
    "; preds = ",
    "; <label>:",
    "; No predecessors!",
    "; uselistorder directives",
];

struct Edit {
    span: Span,
    /// `None` also takes away the white space that the text in `span` leaves behind.
    text: Option<String>,
}

/// Edits that do not overlap. Those at one offset apply in the order in which they were made.
#[derive(Default)]
pub struct Edits(Vec<Edit>);

impl Edits {
    pub fn replace(&mut self, span: Span, text: String) {
        self.0.push(Edit { span, text: Some(text) });
    }

    pub fn insert(&mut self, at: usize, text: String) {
        self.replace(Span::at(at), text);
    }

    pub fn remove(&mut self, span: Span) {
        self.0.push(Edit { span, text: None });
    }

    /// Removes a function's declaration, and the comment that lists its attributes.
    pub fn remove_declaration(&mut self, source: &Source, span: Span) {
        let gap = Span::new(source.code()[..span.start()].trim_end_matches(is_space).len(), span.start());
        let own = source
            .comments_in(gap)
            .last()
            .filter(|&&comment| source.comment_text(comment).starts_with(PRINTED_COMMENTS[1]));
        self.remove(Span::new(own.map_or(span.start(), |comment| comment.span.start()), span.end()));
    }

    /// Adds whole `lines` after the item that ends at `end`, behind any comment on its line.
    pub fn insert_lines_after(&mut self, source: &Source, end: usize, lines: String) {
        let rest = source.code()[end..].trim_start_matches([' ', '\t', '\r', '\0']);
        if rest.starts_with('\n') {
            return self.insert(source.code().len() - rest.len() + 1, lines);
        }
        let at = if rest.is_empty() { source.code().len() } else { end };
        self.insert(at, source.newline().into());
        self.insert(at, lines);
    }

    /// Drops the comments that `opt` would not print; FileCheck would match a test's own CHECK lines.
    pub fn drop_foreign_comments(&mut self, source: &Source) {
        for &comment in source.comments() {
            if !PRINTED_COMMENTS.iter().any(|start| source.comment_text(comment).starts_with(start)) {
                self.remove(comment.span);
            }
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn finish(mut self, source: &Source) -> Rewrite {
        self.0.sort_by_key(|edit| (edit.span.start(), edit.span.end() > edit.span.start(), !edit.span.end()));
        let is_gap = |from, to| is_blank(source, Span::new(from, to));
        let mut merged: Vec<Edit> = Vec::with_capacity(self.0.len());
        for edit in self.0 {
            match merged.last_mut() {
                // A comment inside text that is replaced goes with it.
                Some(last) if edit.span.start() < last.span.end() && edit.text.is_none() => {}
                Some(last)
                    if last.text.is_none() && edit.text.is_none() && is_gap(last.span.end(), edit.span.start()) =>
                {
                    last.span = Span::new(last.span.start(), edit.span.end());
                }
                _ => merged.push(edit),
            }
        }
        let mut changes: Vec<(Span, String)> = Vec::with_capacity(merged.len());
        let mut edits = merged.into_iter().peekable();
        while let Some(Edit { span, text }) = edits.next() {
            let room = Span::new(
                changes.last().map_or(0, |change| change.0.end()),
                edits.peek().map_or(source.code().len(), |next| next.span.start()),
            );
            changes.push(text.map_or_else(|| tidy_removal(source, span, room), |text| (span, text)));
        }
        Rewrite(changes)
    }
}

/// Whether `span` holds only spaces and tabs, and no comment.
fn is_blank(source: &Source, span: Span) -> bool {
    source.code()[span.range()].bytes().all(|byte| matches!(byte, b' ' | b'\t')) && source.comments_in(span).is_empty()
}

/// Widens a removal, inside `room`, to its whole line or to the spaces that would trail.
fn tidy_removal(source: &Source, span: Span, room: Span) -> (Span, String) {
    let code = source.code();
    let kept_before =
        source.comments_in(Span::new(room.start(), span.start())).last().map_or(room.start(), |it| it.span.end());
    let start = kept_before + code[kept_before..span.start()].trim_end_matches([' ', '\t']).len();
    let end = room.end() - code[span.end()..room.end()].trim_start_matches([' ', '\t']).len();
    let ending = ["\r\n", "\n", "\r"].into_iter().find(|ending| code[end..].starts_with(ending));
    let starts_line = start == 0 || code[..start].ends_with(['\n', '\r']);
    if (ending.is_some() || end == code.len()) && is_blank(source, Span::new(span.end(), end)) {
        let line_end = (end + ending.map_or(0, str::len)).min(room.end());
        return (Span::new(start, if starts_line { line_end } else { end }), String::new());
    }
    // What stood on both sides of a comment must not run together.
    let touches = !starts_line && start == span.start() && end == span.end();
    (span, if touches { " ".into() } else { String::new() })
}

/// Sorted replacements, ready to be written.
#[derive(Default)]
pub struct Rewrite(Vec<(Span, String)>);

impl Rewrite {
    /// Passes on the edited text in slices.
    pub fn write<E>(&self, source: &Source, mut write: impl FnMut(&str) -> Result<(), E>) -> Result<(), E> {
        let mut at = 0;
        for (span, text) in &self.0 {
            source.original(Span::new(at, span.start()), &mut write)?;
            write(text)?;
            at = span.end();
        }
        source.original(Span::new(at, source.code().len()), &mut write)
    }

    pub fn apply(&self, source: &Source) -> String {
        let mut text =
            String::with_capacity(source.code().len() + self.0.iter().map(|change| change.1.len()).sum::<usize>());
        let Ok(()) = self.write::<Infallible>(source, |piece| {
            text.push_str(piece);
            Ok(())
        });
        text
    }

    /// Where a span of the edited text came from. New text maps to the place where it was put.
    pub fn origins(&self) -> impl Fn(Span) -> Span + Send + Sync + use<> {
        let mut shift = 0isize;
        let new_spans = self.0.iter().map(|(old, text)| {
            let start = old.start().saturating_add_signed(shift);
            shift += text.len() as isize - old.range().len() as isize;
            (Span::new(start, start + text.len()), *old)
        });
        let changes: Vec<_> = new_spans.collect();
        move |span| {
            let origin =
                |offset: usize| match changes[..changes.partition_point(|change| change.0.start() <= offset)].last() {
                    None => offset,
                    Some((new, old)) if new.contains(offset) => old.start(),
                    Some((new, old)) => old.end() + offset - new.end(),
                };
            Span::new(origin(span.start()), origin(span.end()))
        }
    }
}
