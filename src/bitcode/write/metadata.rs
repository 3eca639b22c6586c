//! The metadata that the program keeps: all that its lists and instructions reach, less debug info.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use super::constants::{Constant, Constants};
use crate::bitcode::codes::{block, metadata as code};
use crate::bitcode::stream::Writer;
use crate::diagnostic::{Result, error};
use crate::dxil::records;
use crate::ir::{Attachment, Definitions, Metadata, MetadataKind, Tuple};

/// Lists that are left out: debug info, the user's source, what RTS0 holds, and what 3.7 lacks.
const DROPPED_LISTS: [&str; 4] = ["llvm.dbg.", "dx.source.", records::ROOT_SIGNATURES, "llvm.errno."];
const MODULE_FLAGS: &[u8] = b"llvm.module.flags";
const DEBUG_FLAGS: [&str; 3] = ["Dwarf Version", "Debug Info Version", "CodeView"];
/// The attachments that the validator knows, besides DXIL's own.
const KEPT_KINDS: [&str; 8] = ["tbaa", "prof", "fpmath", "range", "tbaa.struct", "alias.scope", "noalias", "llvm.loop"];

#[derive(Clone, PartialEq, Eq, Hash)]
enum Entry<'a> {
    String(Cow<'a, [u8]>),
    Value(Constant),
    /// Indices of entries, or `null`.
    Node {
        distinct: bool,
        operands: Vec<Option<u32>>,
    },
}

#[derive(Default)]
pub struct MetadataTable<'a> {
    entries: Vec<Entry<'a>>,
    leaves: FxHashMap<Entry<'a>, u32>,
    /// By the node's number in the text; `None` for debug info.
    nodes: FxHashMap<u32, Option<u32>>,
    /// Nodes whose operands are yet to be added. Chains can be too long to recurse through.
    unfinished: Vec<(u32, Tuple<'a>)>,
    lists: Vec<(Vec<u8>, Vec<u32>)>,
    /// In the order in which a listing prints them.
    kinds: Vec<(u64, Cow<'a, [u8]>)>,
}

impl<'a> MetadataTable<'a> {
    pub fn add_lists(&mut self, constants: &mut Constants<'_, 'a>) -> Result<()> {
        let module = constants.module;
        for (name, span) in module.named_metadata_items() {
            if DROPPED_LISTS.iter().any(|prefix| name.starts_with(prefix.as_bytes())) {
                continue;
            }
            let mut nodes = Vec::new();
            for node in module.named_metadata_item(span)?.iter() {
                nodes.extend(if name == MODULE_FLAGS {
                    self.module_flag(node, constants)?
                } else {
                    self.root(node, constants)?
                });
            }
            if name != MODULE_FLAGS || !nodes.is_empty() {
                self.lists.push((name.into(), nodes));
            }
        }
        Ok(())
    }

    fn module_flag(&mut self, node: &Metadata<'a>, constants: &mut Constants<'_, 'a>) -> Result<Option<u32>> {
        /// What linking does with the flag. 3.7 has the behaviours up to this one.
        const LAST_BEHAVIOUR: u32 = 6;
        const WARNING: i64 = 2;
        let flag = constants.module.tuple(node, "a module flag")?;
        let [behaviour, key, _] = flag.exactly("a module flag")?;
        if DEBUG_FLAGS.contains(&key.string("the key of a module flag")?) {
            return Ok(None);
        }
        let index = self.root(node, constants)?;
        if let Some(index) = index.filter(|_| behaviour.u32("a behaviour").is_ok_and(|it| it > LAST_BEHAVIOUR)) {
            let warning = self.leaf(Entry::Value(constants.integer(32, WARNING)));
            if let Entry::Node { operands, .. } = &mut self.entries[index as usize] {
                operands[0] = Some(warning);
            }
        }
        Ok(index)
    }

    /// The kind and the node of each attachment that is kept.
    pub fn attachments(
        &mut self,
        attachments: &[Attachment<'a>],
        constants: &mut Constants<'_, 'a>,
    ) -> Result<Vec<(u64, u32)>> {
        let (mut kept, mut later) = (Vec::new(), None);
        for Attachment { name, node } in attachments.iter().rev() {
            let is_kept = name.starts_with(b"dx.") && !name.starts_with(b"dx.dbg.")
                || KEPT_KINDS.iter().any(|kind| kind.as_bytes() == &**name);
            let Some(node) = is_kept.then(|| self.root(node, constants)).transpose()?.flatten() else { continue };
            let mut position = self.kinds.iter().position(|kind| kind.1 == *name).unwrap_or(self.kinds.len());
            if position == self.kinds.len() {
                crate::diagnostic::ensure!(
                    position < crate::diagnostic::limits::ATTACHMENT_KINDS,
                    attachments[0].node.span,
                    "there are too many kinds of attachment"
                );
                self.kinds.push((position as u64, name.clone()));
            }
            if let Some(later) = later.filter(|&later| later < position) {
                self.kinds[later..=position].rotate_right(1);
                position = later;
            }
            later = Some(position);
            kept.push((self.kinds[position].0, node));
        }
        kept.reverse();
        Ok(kept)
    }

    fn root(&mut self, node: &Metadata<'a>, constants: &mut Constants<'_, 'a>) -> Result<Option<u32>> {
        if !matches!(node.kind, MetadataKind::Reference(_) | MetadataKind::Tuple(_) | MetadataKind::DebugInfo) {
            return Err(node.unexpected("an entry of named metadata", "a node"));
        }
        let root = self.operand(node, constants)?;
        while let Some((index, tuple)) = self.unfinished.pop() {
            let mut operands = Vec::with_capacity(tuple.len());
            for operand in tuple.iter() {
                // A loop's node has source locations among its operands.
                let entry = self.operand(operand, constants)?;
                operands.extend((entry.is_some() || operand.is_null()).then_some(entry));
            }
            self.entries[index as usize] = Entry::Node { distinct: tuple.distinct, operands };
        }
        Ok(root)
    }

    fn operand(&mut self, operand: &Metadata<'a>, constants: &mut Constants<'_, 'a>) -> Result<Option<u32>> {
        Ok(match &operand.kind {
            MetadataKind::Null | MetadataKind::DebugInfo => None,
            MetadataKind::String(bytes) => Some(self.leaf(Entry::String(bytes.clone()))),
            MetadataKind::Value(value) if value.local().is_some() => {
                return Err(error(value.span, "metadata cannot hold a local value"));
            }
            MetadataKind::Value(value) => Some(self.leaf(Entry::Value(constants.natural(value)?))),
            MetadataKind::Tuple(tuple) => {
                self.entries.push(Entry::Node { distinct: false, operands: Vec::new() });
                self.unfinished.push((self.entries.len() as u32 - 1, tuple.clone()));
                Some(self.entries.len() as u32 - 1)
            }
            &MetadataKind::Reference(id) => match self.nodes.get(&id) {
                Some(&known) => known,
                None => {
                    let index = self.operand(&constants.module.node(id, operand.span)?, constants)?;
                    *self.nodes.entry(id).or_insert(index)
                }
            },
        })
    }

    fn leaf(&mut self, entry: Entry<'a>) -> u32 {
        *self.leaves.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() as u32 - 1
        })
    }

    /// The indices of the entries, each after its operands unless they form a cycle. LLVM writes
    /// them so, and drivers have seen nothing else.
    fn order(&self) -> Vec<u32> {
        let (mut order, mut seen) = (Vec::with_capacity(self.entries.len()), vec![false; self.entries.len()]);
        let mut pending: Vec<_> = (0..self.entries.len() as u32).rev().map(|index| (index, false)).collect();
        while let Some((index, is_ready)) = pending.pop() {
            if is_ready {
                order.push(index);
            } else if !std::mem::replace(&mut seen[index as usize], true) {
                pending.push((index, true));
                if let Entry::Node { operands, .. } = &self.entries[index as usize] {
                    pending.extend(operands.iter().rev().flatten().map(|&operand| (operand, false)));
                }
            }
        }
        order
    }

    /// Returns the number that each entry was given.
    pub fn write(&self, writer: &mut Writer) -> Vec<u64> {
        let (order, mut numbers) = (self.order(), vec![0; self.entries.len()]);
        (0..).zip(&order).for_each(|(number, &index)| numbers[index as usize] = number);
        writer.block(block::METADATA, |writer| {
            for &index in &order {
                match &self.entries[index as usize] {
                    Entry::String(bytes) => writer.text_record(code::STRING, &[], bytes),
                    &Entry::Value(constant) => writer.record(code::VALUE, &[constant.ty.into(), constant.into()]),
                    Entry::Node { distinct, operands } => {
                        let operands =
                            operands.iter().map(|operand| operand.map_or(0, |index| numbers[index as usize] + 1));
                        writer.record(
                            if *distinct { code::DISTINCT_NODE } else { code::NODE },
                            &Vec::from_iter(operands),
                        );
                    }
                }
            }
            for (name, nodes) in &self.lists {
                writer.text_record(code::NAME, &[], name);
                writer.record(code::NAMED_NODE, &Vec::from_iter(nodes.iter().map(|&index| numbers[index as usize])));
            }
        });
        if !self.kinds.is_empty() {
            writer.block(block::METADATA, |writer| {
                self.kinds.iter().for_each(|(id, name)| writer.text_record(code::KIND, &[*id], name))
            });
        }
        numbers
    }
}
