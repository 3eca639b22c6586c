//! New metadata nodes: shared when equal, and numbered in the order in which `opt` prints them.

use std::fmt::{self, Write};
use std::hash::BuildHasher;

use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::Escaped;

/// A node that has been added.
#[derive(Clone, Copy)]
pub struct NodeRef(u32);

/// Stands for an operand that is a node, until the numbers are known. Escaping keeps it out of all else.
const NODE_MARK: char = '\0';

/// The operands of a node that is being written.
#[derive(Default)]
pub struct Operands {
    text: String,
    children: Vec<u32>,
}

impl Operands {
    fn next(&mut self, start: &str) -> &mut String {
        if !self.text.is_empty() {
            self.text.push_str(", ");
        }
        self.text.push_str(start);
        &mut self.text
    }

    /// LLVM prints integers as signed.
    pub fn i32(&mut self, number: u32) -> &mut Self {
        self.next("i32 ").push_str(itoa::Buffer::new().format(number as i32));
        self
    }

    pub fn bool(&mut self, truth: bool) -> &mut Self {
        self.next(if truth { "i1 true" } else { "i1 false" });
        self
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        self.value(format_args!("!\"{}\"", Escaped(text.as_bytes())))
    }

    pub fn value(&mut self, value: impl fmt::Display) -> &mut Self {
        write!(self.next(""), "{value}").expect("writing to a string succeeds");
        self
    }

    /// A node, or `null`.
    pub fn node(&mut self, node: Option<NodeRef>) -> &mut Self {
        match node {
            Some(NodeRef(index)) => {
                self.next("").push(NODE_MARK);
                self.children.push(index);
            }
            None => _ = self.next("null"),
        }
        self
    }
}

#[derive(Default)]
pub struct Nodes {
    /// The operands of all nodes, one after another.
    all: Operands,
    /// Where each node's operands end in `all`.
    ends: Vec<(usize, usize)>,
    by_hash: FxHashMap<u64, u32>,
    scratch: Operands,
}

impl Nodes {
    fn operands(&self, index: u32) -> (&str, &[u32]) {
        let (start, end) =
            (index.checked_sub(1).map_or((0, 0), |before| self.ends[before as usize]), self.ends[index as usize]);
        (&self.all.text[start.0..end.0], &self.all.children[start.1..end.1])
    }

    /// Adds the node whose operands `write` gives, unless it gives none.
    pub fn add(&mut self, write: impl FnOnce(&mut Operands)) -> Option<NodeRef> {
        self.scratch.text.clear();
        self.scratch.children.clear();
        write(&mut self.scratch);
        let operands = (self.scratch.text.as_str(), self.scratch.children.as_slice());
        if operands.0.is_empty() {
            return None;
        }
        let mut hash = FxBuildHasher.hash_one(operands);
        while let Some(&index) = self.by_hash.get(&hash) {
            if self.operands(index) == operands {
                return Some(NodeRef(index));
            }
            hash = hash.wrapping_add(1);
        }
        self.all.text.push_str(operands.0);
        self.all.children.extend_from_slice(operands.1);
        self.by_hash.insert(hash, self.ends.len() as u32);
        self.ends.push((self.all.text.len(), self.all.children.len()));
        Some(NodeRef(self.ends.len() as u32 - 1))
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Numbers the nodes from `first` on: each root in turn, and a node before its operands.
    pub fn number(self, roots: impl DoubleEndedIterator<Item = NodeRef>, first: u32) -> Numbered {
        let (mut numbers, mut order) = (vec![None; self.len()], Vec::with_capacity(self.len()));
        let mut pending: Vec<u32> = roots.rev().map(|root| root.0).collect();
        while let Some(index) = pending.pop() {
            if numbers[index as usize].is_none() {
                numbers[index as usize] = Some(first + order.len() as u32);
                order.push(index);
                pending.extend(self.operands(index).1.iter().rev());
            }
        }
        Numbered { nodes: self, numbers, order }
    }
}

pub struct Numbered {
    nodes: Nodes,
    numbers: Vec<Option<u32>>,
    order: Vec<u32>,
}

impl Numbered {
    pub fn push_reference(&self, text: &mut String, node: NodeRef) {
        text.push('!');
        text.push_str(itoa::Buffer::new().format(self.numbers[node.0 as usize].expect("every node is under a root")));
    }

    /// The definitions, one to a line.
    pub fn definitions(&self, newline: &str) -> String {
        let mut text = String::with_capacity(
            self.nodes.all.text.len() + 16 * self.order.len() + 8 * self.nodes.all.children.len(),
        );
        for &index in &self.order {
            self.push_reference(&mut text, NodeRef(index));
            text.push_str(" = !{");
            let (operands, children) = self.nodes.operands(index);
            let mut children = children.iter();
            for piece in operands.split(NODE_MARK) {
                text.push_str(piece);
                children.next().into_iter().for_each(|&child| self.push_reference(&mut text, NodeRef(child)));
            }
            text.push('}');
            text.push_str(newline);
        }
        text
    }
}
