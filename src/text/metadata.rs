//! Where a module's metadata is: its lists, its nodes and its attachments.

use memchr::memmem;

use super::Module;
use super::source::outside_strings;
use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::ir::{Attachment, Name, Tuple};

impl<'a> Module<'a> {
    /// Each `!name = ...` item, in text order.
    pub fn named_metadata_items(&self) -> impl DoubleEndedIterator<Item = (&[u8], Span)> {
        self.named_metadata.iter().map(|(name, span)| (&**name, *span))
    }

    /// The items that define `!name`.
    pub fn named_metadata_spans(&self, name: &str) -> impl Iterator<Item = Span> {
        self.named_metadata_items().filter(move |item| item.0 == name.as_bytes()).map(|item| item.1)
    }

    pub fn named_metadata_item(&self, span: Span) -> Result<Tuple<'a>> {
        self.parser.named_metadata(span)
    }

    pub fn node_span(&self, id: u32) -> Option<Span> {
        self.node_index(id).map(|index| self.nodes[index].1)
    }

    /// Where a node is in `nodes`.
    pub(super) fn node_index(&self, id: u32) -> Option<usize> {
        // Printed nodes are numbered in a row, so a node's index is mostly its distance from one end.
        let from_end = (self.nodes.len() + id as usize).checked_sub(self.nodes.last()?.0 as usize + 1);
        let holds =
            |index: Option<usize>| index.filter(|&index| self.nodes.get(index).is_some_and(|node| node.0 == id));
        let search = || holds(self.nodes.binary_search_by_key(&id, |node| node.0).ok());
        holds(Some(id as usize)).or_else(|| holds(from_end)).or_else(search)
    }

    /// Where the text's last node ends.
    pub fn end_of_nodes(&self) -> Option<usize> {
        (!self.nodes.is_empty()).then_some(self.node_region.end())
    }

    /// Whether `text` stands in a node, or between two.
    pub fn nodes_mention(&self, text: &str) -> bool {
        memmem::find(self.code()[self.node_region.range()].as_bytes(), text.as_bytes()).is_some()
    }

    /// The highest-numbered node.
    pub fn last_node(&self) -> Option<(u32, Span)> {
        self.nodes.last().copied()
    }

    /// Every attachment `!name`, from the `!` to the end of its node.
    pub fn attachments(&self, name: &str) -> Result<Vec<(Span, Attachment<'a>)>> {
        let (code, token) = (self.code(), format!("!{name}"));
        let candidates = outside_strings(code, 0, memmem::find_iter(code.as_bytes(), &token));
        let attached =
            candidates.filter(|&at| Name::token_at(code, at) == token && code[..at].trim_end().ends_with(','));
        let read = |at| {
            let attachment = self.parser.attachment(Span::new(at, code.len()))?;
            Ok((Span::new(at, attachment.node.span.end()), attachment))
        };
        attached.map(read).collect()
    }
}

pub(super) fn undefined_node(id: impl std::fmt::Display, used_at: Span) -> Diagnostics {
    error(used_at, format!("metadata node `!{id}` is not defined"))
}
