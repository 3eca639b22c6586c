//! Which metadata nodes nothing uses any more.

use memchr::memchr_iter;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Module;
use super::module::undefined_node;
use super::parse::skip_space;
use super::source::outside_strings;
use crate::diagnostic::{Diagnostics, Result, Span};

impl Module<'_> {
    /// The nodes among `released`, and those under them, that nothing uses once the text in
    /// `released` is gone. Also fails for each use of a node that is not defined, since a new node
    /// could take its number.
    pub fn nodes_orphaned_by(&self, released: &[Span]) -> Result<Vec<Span>> {
        let code = self.code();
        let uses_in = |span: Span| {
            let marks = memchr_iter(b'!', &code.as_bytes()[span.range()]).map(move |at| span.start() + at);
            outside_strings(code, span.start(), marks).filter_map(|at| node_number(code, at))
        };
        let nodes_under = |span| uses_in(span).filter_map(|(id, _)| Some((id, self.node_span(id.try_into().ok()?)?)));

        let mut candidates = FxHashMap::default();
        let mut pending = released.to_vec();
        while let Some(span) = pending.pop() {
            pending
                .extend(nodes_under(span).filter(|&(id, node)| candidates.insert(id, node).is_none()).map(|it| it.1));
        }
        let mut doomed: Vec<Span> = released.iter().chain(candidates.values()).copied().collect();
        doomed.sort_unstable();

        let (lowest, highest) = candidates.keys().fold((u64::MAX, 0), |(low, high), &id| (low.min(id), high.max(id)));
        let dense_below = self
            .last_node()
            .map_or(0, |(id, _)| if id as usize + 1 == self.nodes.len() { u64::from(id) + 1 } else { 0 });
        let is_defined = |id: u64| id < dense_below || id.try_into().is_ok_and(|id| self.node_span(id).is_some());
        let is_doomed = |at| {
            doomed[..doomed.partition_point(|span| span.start() <= at)].last().is_some_and(|span| span.contains(at))
        };
        let marks = memchr_iter(b'!', code.as_bytes()).filter(|&at| {
            node_number(code, at)
                .is_some_and(|(id, _)| !is_defined(id) || (lowest..=highest).contains(&id) && !is_doomed(at))
        });

        let (mut faults, mut reported) = (Diagnostics::default(), FxHashSet::default());
        for (id, span) in outside_strings(code, 0, marks).filter_map(|at| node_number(code, at)) {
            if !is_defined(id) && reported.insert(id) {
                faults.add(undefined_node(code[span.range()][1..].trim_start(), span));
            }
            pending.extend(candidates.remove(&id));
            while let Some(kept) = pending.pop() {
                pending.extend(nodes_under(kept).filter_map(|(id, _)| candidates.remove(&id)));
            }
        }
        faults.finish().map(|()| candidates.into_values().collect())
    }
}

/// The number after the `!` at `at`, if one follows, and the span of both.
fn node_number(code: &str, at: usize) -> Option<(u64, Span)> {
    let bytes = code.as_bytes();
    let mut end = if *bytes.get(at + 1)? <= b' ' { skip_space(code, at + 1) } else { at + 1 };
    let mut id = u64::from(bytes.get(end)?.checked_sub(b'0').filter(|&digit| digit < 10)?);
    end += 1;
    while let Some(digit) = bytes.get(end).filter(|byte| byte.is_ascii_digit()) {
        id = (id * 10 + u64::from(digit - b'0')).min(1 << 40);
        end += 1;
    }
    Some((id, Span::new(at, end)))
}
