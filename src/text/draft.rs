//! A module's text as a row of passes changes it. Each pass sees the edits of those before it.

use std::borrow::Cow;

use super::{Edits, Module, Rewrite, Source};
use crate::diagnostic::{Result, Span, ensure};

pub struct Draft<'i> {
    /// The text after all passes but the last that changed it.
    source: Cow<'i, Source>,
    /// For each set of applied edits, where a span of its result came from.
    origins: Vec<Box<dyn Fn(Span) -> Span + Send + Sync>>,
    /// The last edits are applied only while the output is written, which saves a copy of the text.
    pending: Edits,
}

impl<'i> Draft<'i> {
    pub fn new(original: &'i Source) -> Self {
        Self { source: Cow::Borrowed(original), origins: Vec::new(), pending: Edits::default() }
    }

    /// Runs one pass. Its errors point into the original text.
    pub fn pass<T>(&mut self, pass: impl FnOnce(&Module, &mut Edits) -> Result<T>) -> Result<T> {
        if !self.pending.is_empty() {
            let rewrite = std::mem::take(&mut self.pending).finish(&self.source);
            let text = rewrite.apply(&self.source);
            ensure!(u32::try_from(text.len()).is_ok(), Span::at(0), "the module has grown past 4 GiB");
            let mut edited = Source::new(text);
            edited.triple.clone_from(&self.source.triple);
            self.source = Cow::Owned(edited);
            self.origins.push(Box::new(rewrite.origins()));
        }
        let result = Module::parse(&self.source).and_then(|module| pass(&module, &mut self.pending));
        result.map_err(|faults| faults.relocated(|span| self.origins.iter().rfold(span, |span, origin| origin(span))))
    }

    pub fn finish(mut self, keep_comments: bool) -> Edited<'i> {
        let mut edits = std::mem::take(&mut self.pending);
        if !keep_comments {
            edits.drop_foreign_comments(&self.source);
        }
        Edited { rewrite: edits.finish(&self.source), source: self.source }
    }
}

/// The final text, as slices of the last source and the edits between them.
pub struct Edited<'i> {
    source: Cow<'i, Source>,
    rewrite: Rewrite,
}

impl Edited<'_> {
    pub fn write<E>(&self, write: impl FnMut(&str) -> std::result::Result<(), E>) -> std::result::Result<(), E> {
        self.rewrite.write(&self.source, write)
    }

    pub fn to_text(&self) -> String {
        self.rewrite.apply(&self.source)
    }

    pub fn into_owned(self) -> Edited<'static> {
        Edited { source: Cow::Owned(self.source.into_owned()), rewrite: self.rewrite }
    }
}
