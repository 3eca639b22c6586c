//! The error that users see: diagnostics with their lines, columns and excerpts.

use std::borrow::Cow;
use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};

use super::{Diagnostics, ErrorKind, Span};
use crate::diagnostic::limits;

/// Bytes of a long line that are shown on each side of a fault.
const EXCERPT_REACH: usize = 120;

/// Where in an input a problem is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// In a text.
    Text {
        /// The line, from 1.
        line: usize,
        /// The character in that line, from 1.
        column: usize,
    },
    /// In a binary file.
    Binary {
        /// The container part that holds the byte, if one does.
        part: Option<String>,
        /// The offset from the start of the file.
        offset: usize,
    },
}

/// A location and, for text, what stands there.
#[derive(Clone)]
pub(crate) struct LocatedSpan {
    location: Location,
    excerpt: String,
    marked: Range<usize>,
}

impl LocatedSpan {
    pub fn in_text(text: &str, span: Span) -> Self {
        let start = text.floor_char_boundary(span.start());
        let line_start = text[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
        let line_end = text[start..].find(['\n', '\r']).map_or(text.len(), |at| start + at);
        let end = text.floor_char_boundary(span.end().clamp(start, line_end).min(start + 2 * EXCERPT_REACH));
        let from = text.floor_char_boundary(line_start.max(start.saturating_sub(EXCERPT_REACH)));
        let to = text.floor_char_boundary(line_end.min(end + EXCERPT_REACH));
        let line = memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count() + 1;
        let column = text[line_start..start].chars().count() + 1;
        let [before, marked, after] = [from..start, start..end, end..to].map(|range| excerpt(&text[range]));
        Self {
            location: Location::Text { line, column },
            marked: before.len()..before.len() + marked.len(),
            excerpt: before + &marked + &after,
        }
    }

    pub fn in_binary(part: Option<String>, offset: usize) -> Self {
        Self { location: Location::Binary { part, offset }, excerpt: String::new(), marked: 0..0 }
    }
}

/// A piece of a line as it is safe to show. The renderer lays tabs out.
fn excerpt(text: &str) -> String {
    text.split('\t').map(printable).collect::<Vec<_>>().join("\t")
}

/// One fault in an input.
#[derive(Clone)]
pub struct Problem {
    kind: ErrorKind,
    message: String,
    labels: Vec<(LocatedSpan, String)>,
    help: Option<String>,
}

impl Problem {
    /// What sort of fault it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.labels[0].0.location
    }

    /// How to mend it, when that is known.
    pub fn help(&self) -> Option<&str> {
        self.help.as_deref()
    }

    fn group<'a>(&'a self, file: &'a str) -> Group<'a> {
        let mut group = Group::with_title(Level::ERROR.primary_title(printable(&self.message)));
        for (n, (place, caption)) in self.labels.iter().enumerate() {
            let caption = (!caption.is_empty()).then(|| printable(caption));
            group = match &place.location {
                &Location::Text { line, column } => {
                    let kind = if n == 0 { AnnotationKind::Primary } else { AnnotationKind::Context };
                    let mark = kind.span(place.marked.clone()).label(caption);
                    let snippet = Snippet::source(&place.excerpt).line_start(line).annotation(mark);
                    let origin = Origin::path(file).line(line).char_column(column);
                    match place.excerpt[..place.marked.start].chars().count() + 1 == column {
                        _ if place.excerpt.is_empty() => group.element(origin),
                        true => group.element(snippet.path(file)),
                        // An excerpt from the middle of a long line cannot tell the column.
                        false => group.element(origin).element(snippet),
                    }
                }
                Location::Binary { part, offset } => {
                    let part = part.as_ref().map(|name| format!("part {name}, ")).unwrap_or_default();
                    let caption = caption.map(|text| format!(": {text}")).unwrap_or_default();
                    group.element(Origin::path(format!("{file}: {part}byte {offset}{caption}")))
                }
            };
        }
        group.elements(self.help.as_deref().map(|help| Level::HELP.message(printable(help))))
    }
}

/// Why an input was refused. Both `Display` and `Debug` give the report that the command prints.
#[derive(Clone)]
pub struct Error {
    file: String,
    problems: Vec<Problem>,
    unshown: usize,
}

impl Error {
    pub(crate) fn new(file: &str, Diagnostics(mut found): Diagnostics, locate: impl Fn(Span) -> LocatedSpan) -> Self {
        found.sort_by_key(|diagnostic| diagnostic.labels[0].0);
        found.dedup_by(|a, b| a.labels[0].0 == b.labels[0].0 && a.message == b.message);
        let unshown = found.len().saturating_sub(limits::SHOWN_ERRORS);
        let problems = found.into_iter().take(limits::SHOWN_ERRORS).map(|diagnostic| Problem {
            kind: diagnostic.kind.unwrap_or_default(),
            message: diagnostic.message,
            labels: diagnostic.labels.into_iter().map(|(span, caption)| (locate(span), caption)).collect(),
            help: diagnostic.help,
        });
        Self { file: printable(file).into(), problems: problems.collect(), unshown }
    }

    /// The kind of the first fault.
    pub fn kind(&self) -> ErrorKind {
        self.problems.first().map(Problem::kind).unwrap_or_default()
    }

    /// Replaces the help of each fault of this kind, so that a program can name its own options.
    #[must_use]
    pub fn with_help(mut self, kind: ErrorKind, help: &str) -> Self {
        self.problems.iter_mut().filter(|it| it.kind == kind).for_each(|it| it.help = Some(help.into()));
        self
    }

    /// The independent faults, in file order; at most twenty.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// How many more faults were found than [`Self::problems`] has.
    pub fn omitted(&self) -> usize {
        self.unshown
    }

    /// The report, with terminal colours or without.
    pub fn render(&self, colour: bool) -> String {
        let renderer = if colour { Renderer::styled() } else { Renderer::plain() };
        let mut reports: Vec<_> =
            self.problems.iter().map(|problem| renderer.render(&[problem.group(&self.file)])).collect();
        if self.unshown > 0 {
            reports.push(format!("{}: and {} more errors", self.file, self.unshown));
        }
        reports.join("\n\n")
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.render(false))
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}

/// Whether it is a control character, or one that breaks or reorders a line.
pub fn acts_on_terminal(character: char) -> bool {
    character.is_control() || matches!(character, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// `text` with the characters that a terminal would act on written as escapes.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(acts_on_terminal) {
        return text.into();
    }
    text.chars()
        .map(|c| if acts_on_terminal(c) { c.escape_default().collect() } else { c.to_string() })
        .collect::<String>()
        .into()
}
