//! A program's metadata. Nodes can be shared and can form cycles.

use std::ops::Index;

use rustc_hash::FxHashMap;

use super::{Bytes, ConstantId, MetadataId, Program, TypeId};
use crate::diagnostic::Span;
use crate::ir::debug::DebugKind;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum MetadataDef {
    String(Bytes),
    Constant(ConstantId),
    Node(MetadataNode),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MetadataNode {
    /// `None` for a tuple.
    pub debug: Option<DebugKind>,
    pub distinct: bool,
    /// `None` is `null`.
    pub operands: Vec<Option<MetadataId>>,
    /// The fields of a debug node that are numbers.
    pub numbers: Vec<u64>,
}

/// `!name = !{...}`.
#[derive(Clone, Debug)]
pub struct NamedMetadata {
    pub name: Bytes,
    pub nodes: Vec<MetadataId>,
    pub span: Span,
}

/// Strings and constants are interned. Equal nodes may be there twice, and print as one.
#[derive(Clone, Default)]
pub struct MetadataTable {
    all: Vec<(MetadataDef, Span)>,
    leaves: FxHashMap<MetadataDef, MetadataId>,
    /// In order. No two have one name.
    pub named: Vec<NamedMetadata>,
}

impl Index<MetadataId> for MetadataTable {
    type Output = MetadataDef;

    fn index(&self, id: MetadataId) -> &MetadataDef {
        &self.all[id.index()].0
    }
}

impl MetadataTable {
    pub fn count(&self) -> usize {
        self.all.len()
    }

    pub fn add(&mut self, def: MetadataDef, span: Span) -> MetadataId {
        let id = MetadataId(self.all.len() as u32);
        if !matches!(def, MetadataDef::Node(_)) {
            let known = *self.leaves.entry(def.clone()).or_insert(id);
            if known != id {
                return known;
            }
        }
        self.all.push((def, span));
        id
    }

    pub fn string(&mut self, text: impl AsRef<[u8]>) -> MetadataId {
        self.add(MetadataDef::String(text.as_ref().into()), Span::default())
    }

    pub fn constant(&mut self, constant: ConstantId) -> MetadataId {
        self.add(MetadataDef::Constant(constant), Span::default())
    }

    pub fn tuple(&mut self, operands: impl IntoIterator<Item = Option<MetadataId>>, span: Span) -> MetadataId {
        let node = MetadataNode { operands: operands.into_iter().collect(), ..MetadataNode::default() };
        self.add(MetadataDef::Node(node), span)
    }

    /// Where a node is in the input.
    pub fn span(&self, id: MetadataId) -> Span {
        self.all[id.index()].1
    }

    pub fn node(&self, id: MetadataId) -> Option<&MetadataNode> {
        if let MetadataDef::Node(node) = &self[id] { Some(node) } else { None }
    }

    /// A change here is seen by all that share the node. [`Self::with_operand`] makes a copy.
    pub fn node_mut(&mut self, id: MetadataId) -> Option<&mut MetadataNode> {
        if let MetadataDef::Node(node) = &mut self.all[id.index()].0 { Some(node) } else { None }
    }

    /// Nothing for a string or a constant.
    pub fn operands(&self, id: MetadataId) -> &[Option<MetadataId>] {
        self.node(id).map_or(&[], |node| &node.operands)
    }

    pub fn operand(&self, id: MetadataId, index: usize) -> Option<MetadataId> {
        *self.operands(id).get(index)?
    }

    /// A tuple like `id`, with another operand at `index`.
    pub fn with_operand(&mut self, id: MetadataId, index: usize, operand: Option<MetadataId>) -> MetadataId {
        let operands = self.operands(id).iter().enumerate().map(|(n, &old)| if n == index { operand } else { old });
        self.tuple(Vec::from_iter(operands), self.span(id))
    }

    pub fn as_string(&self, id: MetadataId) -> Option<&[u8]> {
        if let MetadataDef::String(bytes) = &self[id] { Some(bytes) } else { None }
    }

    pub fn as_constant(&self, id: MetadataId) -> Option<ConstantId> {
        if let MetadataDef::Constant(constant) = self[id] { Some(constant) } else { None }
    }

    /// LLVM takes a node that holds itself for distinct.
    pub fn is_distinct(&self, id: MetadataId) -> bool {
        self.node(id).is_some_and(|node| node.distinct || node.operands.contains(&Some(id)))
    }

    /// All that `roots` reach, each after its operands unless they form a cycle.
    pub fn post_order(&self, roots: Vec<MetadataId>) -> Vec<MetadataId> {
        let (mut order, mut seen) = (Vec::with_capacity(self.count()), vec![false; self.count()]);
        let mut pending: Vec<_> = roots.into_iter().rev().map(|id| (id, false)).collect();
        while let Some((id, is_ready)) = pending.pop() {
            if is_ready {
                order.push(id);
            } else if !std::mem::replace(&mut seen[id.index()], true) {
                pending.push((id, true));
                pending.extend(self.operands(id).iter().rev().flatten().map(|&operand| (operand, false)));
            }
        }
        order
    }

    pub fn is_debug_info(&self, id: MetadataId) -> bool {
        self.node(id).is_some_and(|node| node.debug.is_some())
    }

    /// The nodes of `!name`; none if there is no such list.
    pub fn list(&self, name: &str) -> &[MetadataId] {
        self.named.iter().find(|list| *list.name == *name.as_bytes()).map_or(&[], |list| &list.nodes)
    }

    /// Replaces `!name` where it stands, or adds it at the end.
    pub fn set_list(&mut self, name: &str, nodes: Vec<MetadataId>) {
        match self.named.iter_mut().find(|list| *list.name == *name.as_bytes()) {
            Some(list) => list.nodes = nodes,
            None => self.named.push(NamedMetadata { name: name.as_bytes().into(), nodes, span: Span::default() }),
        }
    }

    pub fn remove_list(&mut self, name: &str) {
        self.named.retain(|list| *list.name != *name.as_bytes());
    }
}

impl Program {
    /// An integer as an operand of a node.
    pub fn metadata_int(&mut self, ty: TypeId, number: impl Into<i64>) -> MetadataId {
        let constant = self.int(ty, number);
        self.metadata.constant(constant)
    }

    /// Operand `index` of a node, if it is an integer.
    pub fn metadata_unsigned(&self, node: MetadataId, index: usize) -> Option<u64> {
        self.unsigned(self.metadata.as_constant(self.metadata.operand(node, index)?)?)
    }

    /// Visits the metadata that the lists, the functions and the code name, in the order of a listing's numbers.
    pub fn for_each_metadata_root(&self, mut visit: impl FnMut(MetadataId)) {
        self.metadata.named.iter().flat_map(|list| &list.nodes).copied().for_each(&mut visit);
        for function in self.globals().filter_map(|(_, global)| global.function()) {
            function.attachments.iter().for_each(|attached| visit(attached.node));
            for instruction in function.body.iter().flat_map(|body| body.iter()) {
                for operand in &instruction.op.operands {
                    if let super::ValueId::Metadata(id) = *operand {
                        visit(id);
                    }
                }
                instruction
                    .location
                    .into_iter()
                    .chain(instruction.attachments.iter().map(|it| it.node))
                    .for_each(&mut visit);
            }
        }
    }

    /// Gives every constant in metadata to `change`. `None` makes it `null`.
    pub fn map_metadata_constants(&mut self, mut change: impl FnMut(&mut Self, ConstantId) -> Option<ConstantId>) {
        let ids = (0..self.metadata.count() as u32).map(MetadataId);
        let changed = ids.map(|id| match self.metadata.as_constant(id) {
            Some(constant) => change(self, constant).map(|constant| self.metadata.constant(constant)),
            None => Some(id),
        });
        let changed: Vec<_> = changed.collect();
        for (def, _) in &mut self.metadata.all {
            let MetadataDef::Node(node) = def else { continue };
            node.operands.iter_mut().for_each(|operand| *operand = operand.and_then(|id| changed[id.index()]));
        }
    }
}
