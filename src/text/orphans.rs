//! Which metadata nodes nothing uses any more.

use memchr::memchr_iter;
use rustc_hash::FxHashSet;

use super::Module;
use super::metadata::undefined_node;
use super::parse::skip_space;
use super::source::outside_strings;
use crate::diagnostic::{Diagnostics, Result, Span};

impl Module<'_> {
    /// The text of the nodes among `released`, and those under them, that nothing uses once the text in
    /// `released` is gone. Also fails for each use of a node that is not defined, since a new node
    /// could take its number.
    pub fn nodes_orphaned_by(&self, released: &[Span]) -> Result<Vec<Span>> {
        let code = self.code();
        // By a node's index.
        let mut is_orphan = vec![false; self.nodes.len()];
        let candidates = self.flip_nodes_under(released.to_vec(), &mut is_orphan, true);
        let mut doomed: Vec<Span> =
            candidates.iter().map(|&index| self.nodes[index].1).chain(released.iter().copied()).collect();
        doomed.sort_unstable();

        let numbers = candidates.iter().map(|&index| u64::from(self.nodes[index].0));
        let doubtful = numbers.clone().min().unwrap_or(u64::MAX)..=numbers.max().unwrap_or(0);
        let in_a_row =
            self.last_node().filter(|last| last.0 as usize + 1 == self.nodes.len()).map_or(0, |_| self.nodes.len());
        let is_plain = |id: u64| !doubtful.contains(&id) && (id < in_a_row as u64 || self.index_of(id).is_some());
        let marks =
            memchr_iter(b'!', code.as_bytes()).filter(|&at| node_number(code, at).is_some_and(|it| !is_plain(it.0)));

        let (mut faults, mut reported, mut doomed) = (Diagnostics::default(), FxHashSet::default(), doomed.as_slice());
        for (id, span) in outside_strings(code, 0, marks).filter_map(|at| node_number(code, at)) {
            doomed = &doomed[doomed.iter().take_while(|it| it.end() <= span.start()).count()..];
            match self.index_of(id) {
                None if reported.insert(id) => faults.add(undefined_node(code[span.range()][1..].trim_start(), span)),
                Some(index) if is_orphan[index] && doomed.first().is_none_or(|it| !it.contains(span.start())) => {
                    self.flip_nodes_under(vec![span], &mut is_orphan, false);
                }
                _ => {}
            }
        }
        let orphans = candidates.into_iter().filter(|&index| is_orphan[index]).map(|index| self.nodes[index].1);
        faults.finish().map(|()| joined(code, orphans.collect()))
    }

    fn index_of(&self, id: u64) -> Option<usize> {
        self.node_index(id.try_into().ok()?)
    }

    /// Sets the mark of each node that `pending` names, and of all under them. Gives those whose mark changed.
    fn flip_nodes_under(&self, mut pending: Vec<Span>, marks: &mut [bool], to: bool) -> Vec<usize> {
        let (code, mut flipped) = (self.code(), Vec::new());
        // A node's own number is no use of it, but it has its mark already.
        while let Some(span) = pending.pop() {
            let found = memchr_iter(b'!', &code.as_bytes()[span.range()]).map(|at| span.start() + at);
            for index in
                outside_strings(code, span.start(), found).filter_map(|at| self.index_of(node_number(code, at)?.0))
            {
                if std::mem::replace(&mut marks[index], to) != to {
                    flipped.push(index);
                    pending.push(self.nodes[index].1);
                }
            }
        }
        flipped
    }
}

/// Makes one span of those that follow each other line by line.
fn joined(code: &str, mut spans: Vec<Span>) -> Vec<Span> {
    spans.sort_unstable();
    spans.dedup_by(|next, last| {
        let follows = matches!(&code[last.end()..next.start()], "\n" | "\r\n");
        *last = if follows { Span::new(last.start(), next.end()) } else { *last };
        follows
    });
    spans
}

/// The number after the `!` at `at`, if one follows, and the span of both.
#[inline]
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
