//! Which variables a pointer can point into, and what writes to them.
//!
//! This is Andersen's analysis, with each call and each field apart. It runs only on the pointers that
//! are connected to the one asked about; `links` finds those.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::frames::FrameId;
use super::offsets::Offsets;
use crate::diagnostic::Span;
use crate::ir::{Name, Operand};
use crate::text::GlobalId;

/// An index into `Pointers::nodes`.
pub type PointerId = usize;

/// An `alloca` or a global variable, known by the pointer that defines it.
pub type Object = PointerId;

/// Stands for all memory that is not the module's, such as a buffer's or a caller's.
pub const OUTSIDE: Object = 0;
/// A pointer into this may point anywhere.
pub const UNSURE: Object = 1;
/// Whatever this pointer can point into can change unseen.
pub const ESCAPED: PointerId = 2;

/// How often the offsets of one pointer may grow before they lose their bounds.
const MOST_CHANGES: u8 = 8;

#[derive(Clone, Copy)]
pub struct ObjectAddress {
    pub object: Object,
    pub offsets: Offsets,
}

impl ObjectAddress {
    pub fn start_of(object: Object) -> Self {
        Self { object, offsets: Offsets::ZERO }
    }
}

pub enum Written<'a> {
    Value(Operand<'a>),
    CopyOf(Operand<'a>),
    Zeros,
    /// The result of an atomic, or whatever a function without a body writes.
    Unknown,
}

pub struct Write<'a> {
    pub frame: FrameId,
    pub span: Span,
    pub what: Written<'a>,
    pub pointer: PointerId,
    pub size: Option<u64>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Pointer<'a> {
    Local(FrameId, Name<'a>),
    Global(GlobalId),
    /// One that only passes addresses on, such as a constant expression.
    Unnamed,
    ReturnedBy(FrameId),
    /// Those stored in an object at this offset; without one, those stored at an offset that is not known.
    StoredAt(Object, Option<i64>),
    /// All that are stored in an object.
    StoredIn(Object),
}

/// What follows when a pointer gains an address.
#[derive(Clone)]
pub enum Rule<'a> {
    /// Another pointer gains it too, moved by so many bytes.
    Copy(PointerId, Offsets),
    LoadInto(PointerId),
    StoreFrom(PointerId),
    Write(Rc<Write<'a>>),
    Escape,
}

pub struct PointerNode<'a> {
    pub pointer: Pointer<'a>,
    objects: Vec<Object>,
    rules: Vec<Rule<'a>>,
    /// For a place that holds pointers, the first that is stored there.
    first_stored: Option<PointerId>,
    /// For an object: its size, what writes to it, and whether anything else can.
    pub size: Option<u64>,
    pub writes: Vec<Rc<Write<'a>>>,
    pub has_escaped: bool,
}

pub struct Pointers<'a> {
    pub nodes: Vec<PointerNode<'a>>,
    ids: FxHashMap<Pointer<'a>, PointerId>,
    /// With how often they have grown.
    offsets: FxHashMap<(PointerId, Object), (Offsets, u8)>,
    /// Rules that are yet to see an address; the flag says that the object is new to the rule.
    pending: Vec<(Rule<'a>, ObjectAddress, bool)>,
}

impl<'a> Pointers<'a> {
    pub fn new() -> Self {
        let mut pointers =
            Self { nodes: Vec::new(), ids: FxHashMap::default(), offsets: FxHashMap::default(), pending: Vec::new() };
        for special in [OUTSIDE, UNSURE] {
            pointers.unnamed();
            pointers.add_address(special, ObjectAddress::start_of(special));
        }
        pointers.unnamed();
        pointers.add_rule(ESCAPED, Rule::Escape);
        pointers
    }

    pub fn addresses_of(&self, node: PointerId) -> impl ExactSizeIterator<Item = ObjectAddress> {
        self.nodes[node]
            .objects
            .iter()
            .map(move |&object| ObjectAddress { object, offsets: self.offsets[&(node, object)].0 })
    }

    pub fn offsets_into(&self, node: PointerId, object: Object) -> Option<Offsets> {
        self.offsets.get(&(node, object)).map(|known| known.0)
    }

    fn push(nodes: &mut Vec<PointerNode<'a>>, pointer: Pointer<'a>) -> PointerId {
        let (objects, rules, writes) = Default::default();
        nodes.push(PointerNode { pointer, objects, rules, first_stored: None, size: None, writes, has_escaped: false });
        nodes.len() - 1
    }

    pub fn node(&mut self, pointer: Pointer<'a>) -> PointerId {
        *self.ids.entry(pointer).or_insert_with_key(|pointer| Self::push(&mut self.nodes, pointer.clone()))
    }

    pub fn unnamed(&mut self) -> PointerId {
        Self::push(&mut self.nodes, Pointer::Unnamed)
    }

    pub fn add_rule(&mut self, node: PointerId, rule: Rule<'a>) {
        let known: Vec<_> = self.addresses_of(node).map(|address| (rule.clone(), address, true)).collect();
        self.pending.extend(known);
        self.nodes[node].rules.push(rule);
    }

    pub fn copy(&mut self, from: PointerId, to: PointerId) {
        self.add_rule(from, Rule::Copy(to, Offsets::ZERO));
    }

    /// A pointer that can point anywhere into what `node` points into.
    pub fn anywhere_in(&mut self, node: PointerId) -> PointerId {
        let anywhere = self.unnamed();
        self.add_rule(node, Rule::Copy(anywhere, Offsets::ANY));
        anywhere
    }

    pub fn add_address(&mut self, node: PointerId, mut address: ObjectAddress) {
        if address.object <= UNSURE {
            address.offsets = Offsets::ZERO;
        }
        let is_new = match self.offsets.entry((node, address.object)) {
            Entry::Occupied(mut known) => {
                let (before, changes) = *known.get();
                let grown = before.or(address.offsets);
                if grown == before {
                    return;
                }
                address.offsets = if changes < MOST_CHANGES { grown } else { grown.unbounded() };
                known.insert((address.offsets, changes.saturating_add(1)));
                false
            }
            Entry::Vacant(slot) => {
                slot.insert((address.offsets, 0));
                self.nodes[node].objects.push(address.object);
                true
            }
        };
        self.pending.extend(self.nodes[node].rules.iter().map(|rule| (rule.clone(), address, is_new)));
    }

    /// How many rules wait to be applied.
    pub fn backlog(&self) -> usize {
        self.pending.len()
    }

    /// Applies one rule, if any is waiting.
    pub fn advance(&mut self) -> bool {
        let Some((rule, ObjectAddress { object, offsets }, is_new)) = self.pending.pop() else { return false };
        match rule {
            Rule::Copy(to, shift) => self.add_address(to, ObjectAddress { object, offsets: offsets.plus(shift) }),
            Rule::LoadInto(to) if object <= UNSURE => self.copy(object, to),
            Rule::StoreFrom(from) if object <= UNSURE => self.copy(from, ESCAPED),
            _ if object <= UNSURE => {}
            Rule::LoadInto(to) => {
                let all = self.node(Pointer::StoredIn(object));
                let places =
                    offsets.exact().map(|at| [Some(at), None].map(|at| self.node(Pointer::StoredAt(object, at))));
                places.as_ref().map_or(&[all][..], |places| places).iter().for_each(|&place| self.copy(place, to));
            }
            Rule::StoreFrom(from) => self.store(from, object, offsets.exact()),
            _ if !is_new => {}
            Rule::Write(write) => self.nodes[object].writes.push(write),
            Rule::Escape => {
                self.nodes[object].has_escaped = true;
                let contents = self.node(Pointer::StoredIn(object));
                self.copy(contents, ESCAPED);
                self.store(UNSURE, object, None);
            }
        }
        true
    }

    pub fn store(&mut self, from: PointerId, object: Object, offset: Option<i64>) {
        let (place, all) = (self.node(Pointer::StoredAt(object, offset)), self.node(Pointer::StoredIn(object)));
        self.copy(from, place);
        self.copy(from, all);
        // The order of stores is not known here, so of two either could be the one that counts.
        if *self.nodes[place].first_stored.get_or_insert(from) != from {
            self.copy(UNSURE, place);
        }
    }
}
