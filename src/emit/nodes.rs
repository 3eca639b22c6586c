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

/// More than most records have.
const RECORD_BYTES: usize = 192;

/// The operands of a node that is being written.
pub struct Operands {
    text: String,
    children: Vec<u32>,
    /// Where the node's own text begins.
    start: usize,
}

impl Operands {
    #[inline]
    fn next(&mut self, start: &str) -> &mut String {
        if self.text.len() > self.start {
            self.text.push_str(", ");
        }
        self.text.push_str(start);
        &mut self.text
    }

    /// LLVM prints integers as signed.
    pub fn i32(&mut self, number: u32) -> &mut Self {
        match number {
            0..10 => self.next("i32 ").push(char::from(b'0' + number as u8)),
            _ => self.next("i32 ").push_str(itoa::Buffer::new().format(number as i32)),
        }
        self
    }

    pub fn bool(&mut self, truth: bool) -> &mut Self {
        self.next(if truth { "i1 true" } else { "i1 false" });
        self
    }

    pub fn string(&mut self, text: &str) -> &mut Self {
        match text {
            "" => self.spelled("!\"\""),
            _ => self.value(format_args!("!\"{}\"", Escaped(text.as_bytes()))),
        }
    }

    pub fn spelled(&mut self, operand: &str) -> &mut Self {
        self.next(operand);
        self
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

pub struct Nodes {
    /// The operands of all nodes, one after another.
    all: Operands,
    /// Where each node's operands end in `all`.
    ends: Vec<(usize, usize)>,
    by_hash: FxHashMap<u64, u32>,
}

impl Nodes {
    /// With room for this many records. Growing step by step would leave holes in the heap.
    pub fn for_records(count: usize) -> Self {
        let all = Operands {
            text: String::with_capacity(RECORD_BYTES * count),
            children: Vec::with_capacity(3 * count),
            start: 0,
        };
        Self { all, ends: Vec::with_capacity(2 * count), by_hash: FxHashMap::default() }
    }

    fn operands(&self, index: u32) -> (&str, &[u32]) {
        let (start, end) =
            (index.checked_sub(1).map_or((0, 0), |before| self.ends[before as usize]), self.ends[index as usize]);
        (&self.all.text[start.0..end.0], &self.all.children[start.1..end.1])
    }

    /// Adds the node whose operands `write` gives, unless it gives none. It must be like no other.
    pub fn add_unique(&mut self, write: impl FnOnce(&mut Operands)) -> Option<NodeRef> {
        self.all.start = self.all.text.len();
        write(&mut self.all);
        (self.all.text.len() > self.all.start).then(|| {
            self.ends.push((self.all.text.len(), self.all.children.len()));
            NodeRef(self.ends.len() as u32 - 1)
        })
    }

    /// Like [`Self::add_unique`], but gives the earlier node if there is an equal one.
    pub fn add(&mut self, write: impl FnOnce(&mut Operands)) -> Option<NodeRef> {
        let (children, NodeRef(new)) = (self.all.children.len(), self.add_unique(write)?);
        let mut hash = FxBuildHasher.hash_one(self.operands(new));
        while let Some(&index) = self.by_hash.get(&hash) {
            if self.operands(index) == self.operands(new) {
                self.ends.pop();
                self.all.text.truncate(self.all.start);
                self.all.children.truncate(children);
                return Some(NodeRef(index));
            }
            hash = hash.wrapping_add(1);
        }
        self.by_hash.insert(hash, new);
        Some(NodeRef(new))
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    /// Numbers the nodes from `first` on: each root in turn, and a node before its operands.
    pub fn number(self, roots: impl DoubleEndedIterator<Item = NodeRef>, first: u32) -> NumberedNodes {
        let (mut numbers, mut order) = (vec![None; self.len()], Vec::with_capacity(self.len()));
        let mut pending: Vec<u32> = roots.rev().map(|root| root.0).collect();
        while let Some(index) = pending.pop() {
            if numbers[index as usize].is_none() {
                numbers[index as usize] = Some(first + order.len() as u32);
                order.push(index);
                pending.extend(self.operands(index).1.iter().rev());
            }
        }
        NumberedNodes { nodes: self, numbers, order }
    }
}

pub struct NumberedNodes {
    nodes: Nodes,
    numbers: Vec<Option<u32>>,
    order: Vec<u32>,
}

impl NumberedNodes {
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
