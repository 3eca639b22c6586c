//! What is wrong with an input, and where. Lines and columns are worked out only in [`Error`].

pub(crate) mod cursor;
mod kind;
pub(crate) mod limits;
mod report;
mod suggest;

use std::ops::Range;

pub use kind::ErrorKind;
pub(crate) use report::LocatedSpan;
pub use report::{Error, Location, Problem, acts_on_terminal, printable};
pub(crate) use suggest::suggest;

pub(crate) type Result<T> = std::result::Result<T, Diagnostics>;

/// A range of bytes in the input, be it text or a container.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Span {
    start: u32,
    end: u32,
}

impl Span {
    pub fn new(start: usize, end: usize) -> Self {
        Self { start: start as u32, end: end as u32 }
    }

    pub fn at(offset: usize) -> Self {
        Self::new(offset, offset)
    }

    pub fn start(self) -> usize {
        self.start as usize
    }

    pub fn end(self) -> usize {
        self.end as usize
    }

    pub fn range(self) -> Range<usize> {
        self.start()..self.end()
    }

    pub fn contains(self, offset: usize) -> bool {
        self.range().contains(&offset)
    }
}

#[derive(Clone, Debug)]
struct Diagnostic {
    kind: Option<ErrorKind>,
    message: String,
    /// The place at fault, then any that bear on it, each with its caption.
    labels: Vec<(Span, String)>,
    help: Option<String>,
}

/// One or more independent faults. The builder methods apply to the latest.
#[derive(Clone, Debug, Default)]
pub(crate) struct Diagnostics(Vec<Diagnostic>);

/// Starts a diagnostic.
#[cold]
pub(crate) fn error(span: Span, message: impl Into<String>) -> Diagnostics {
    Diagnostics(vec![Diagnostic {
        kind: None,
        message: message.into(),
        labels: vec![(span, String::new())],
        help: None,
    }])
}

/// Returns a located error from the enclosing function unless the condition holds.
macro_rules! ensure {
    ($condition:expr, $span:expr, $($message:tt)+) => {
        match $condition {
            true => {}
            false => return Err($crate::diagnostic::error($span, format!($($message)+))),
        }
    };
}
pub(crate) use ensure;

impl Diagnostics {
    fn with_latest(mut self, change: impl FnOnce(&mut Diagnostic)) -> Self {
        self.0.last_mut().map(change);
        self
    }

    /// Captions the place at fault.
    pub fn caption(self, text: impl Into<String>) -> Self {
        self.with_latest(|latest| latest.labels[0].1 = text.into())
    }

    /// Points at another place that bears on the fault.
    pub fn also(self, span: Span, text: impl Into<String>) -> Self {
        self.with_latest(|latest| latest.labels.push((span, text.into())))
    }

    /// Says how to mend it.
    pub fn help(self, text: impl Into<String>) -> Self {
        self.with_latest(|latest| latest.help = Some(text.into()))
    }

    /// Gives a kind to each fault that has none yet.
    pub fn kind(mut self, kind: ErrorKind) -> Self {
        self.0.iter_mut().for_each(|diagnostic| _ = diagnostic.kind.get_or_insert(kind));
        self
    }

    /// Puts `context` before each message.
    pub fn within(mut self, context: &str) -> Self {
        for diagnostic in &mut self.0 {
            diagnostic.message = format!("{context}: {}", diagnostic.message);
        }
        self
    }

    /// Moves every place, for faults found in a text other than the one the user wrote.
    pub fn relocated(mut self, relocate: impl Fn(Span) -> Span) -> Self {
        for (span, _) in self.0.iter_mut().flat_map(|diagnostic| &mut diagnostic.labels) {
            *span = relocate(*span);
        }
        self
    }

    pub fn add(&mut self, more: Diagnostics) {
        self.0.extend(more.0);
    }

    /// Keeps the faults of `result`, so that work can go on and find others.
    pub fn keep<T>(&mut self, result: Result<T>) -> Option<T> {
        result.map_err(|faults| self.add(faults)).ok()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Fails if any fault was kept.
    pub fn finish(self) -> Result<()> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }
}

/// Like collecting into a `Result`, but goes on past a failure and reports all of them.
pub(crate) fn gather<T>(results: impl IntoIterator<Item = Result<T>>) -> Result<Vec<T>> {
    let mut faults = Diagnostics::default();
    let values = results.into_iter().filter_map(|result| faults.keep(result)).collect();
    faults.finish().map(|()| values)
}

/// Both values, or the faults of both.
pub(crate) fn both<A, B>(first: Result<A>, second: Result<B>) -> Result<(A, B)> {
    let mut faults = Diagnostics::default();
    faults.keep(first).zip(faults.keep(second)).ok_or(faults)
}
