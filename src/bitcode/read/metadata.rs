//! A block of metadata. A node can refer to those that come after it.

use rustc_hash::FxHashMap;

use super::{Decoder, bytes_of, damaged, lookup, unsupported};
use crate::bitcode::codes::{self, metadata as code};
use crate::bitcode::stream::{Block, Reader};
use crate::diagnostic::{Result, Span};
use crate::ir::debug::{DebugKind, Holds, Notation};
use crate::ir::{Bytes, MetadataDef, MetadataId, MetadataNode, NamedMetadata, TypeId};

/// LLVM prints these attachments first, in this order, and others as the module declares them.
#[rustfmt::skip]
const FIXED_KINDS: [&str; 14] = [
    "dbg", "tbaa", "prof", "fpmath", "range", "tbaa.struct", "invariant.load", "alias.scope", "noalias", "nontemporal",
    "llvm.mem.parallel_loop_access", "nonnull", "dereferenceable", "dereferenceable_or_null",
];

#[derive(Clone, Copy)]
pub(super) enum MetadataSlot {
    Shared(MetadataId),
    /// A function's own value, by its number.
    Local(u64, TypeId),
}

impl Decoder {
    pub(super) fn shared_metadata(&self, number: u64, at: Span) -> Result<MetadataId> {
        match *lookup(&self.metadata, number, "metadata", at)? {
            MetadataSlot::Shared(id) => Ok(id),
            MetadataSlot::Local(..) => Err(damaged(at, "a node holds a function's own value")),
        }
    }

    pub(super) fn node(&self, number: u64, at: Span) -> Result<MetadataId> {
        let id = self.shared_metadata(number, at)?;
        self.program.metadata.node(id).map(|_| id).ok_or_else(|| damaged(at, "a metadata node is expected"))
    }

    pub(super) fn read_metadata(&mut self, reader: &mut Reader, block: Block) -> Result<()> {
        let (first, mut name, mut lists) = (self.program.metadata.count(), Bytes::default(), Vec::new());
        reader.records(block, |reader, record| {
            let (operands, at) = (reader.operands.as_slice(), reader.span());
            let def = match (record, operands) {
                (code::STRING, _) => MetadataDef::String(bytes_of(operands)),
                (code::VALUE, &[ty, number]) => {
                    match self.values.get(number as usize).and_then(|value| value.0.constant()) {
                        Some(constant) => MetadataDef::Constant(constant),
                        None => return self.ty(ty, at).map(|ty| self.metadata.push(MetadataSlot::Local(number, ty))),
                    }
                }
                (code::NAME | code::NAMED_NODE | code::KIND, _) => {
                    match (record, operands) {
                        (code::NAME, _) => name = bytes_of(operands),
                        (code::KIND, &[id, ref name @ ..]) => self.add_kind(id, bytes_of(name)),
                        _ => lists.push((std::mem::take(&mut name), operands.to_vec(), at)),
                    }
                    return Ok(());
                }
                _ => MetadataDef::Node(unlinked_node(record, operands, at)?),
            };
            self.metadata.push(MetadataSlot::Shared(self.program.metadata.add(def, at)));
            Ok(())
        })?;
        (first..self.program.metadata.count()).try_for_each(|index| self.link(MetadataId(index as u32)))?;
        self.add_lists(lists)
    }

    fn add_kind(&mut self, id: u64, name: Bytes) {
        let rank = FIXED_KINDS.iter().position(|fixed| fixed.as_bytes() == &*name);
        self.kinds.insert(id, (rank.unwrap_or(FIXED_KINDS.len() + self.kinds.len()), name));
    }

    /// Turns a node's operands from the numbers of the bitcode into indices.
    fn link(&mut self, id: MetadataId) -> Result<()> {
        let at = self.program.metadata.span(id);
        let Some(mut node) = self.program.metadata.node_mut(id).map(std::mem::take) else { return Ok(()) };
        for operand in node.operands.iter_mut().flatten() {
            *operand = self.shared_metadata(operand.0.into(), at)?;
        }
        for field in node.debug.map(DebugKind::fields).unwrap_or_default() {
            if let Holds::Text(index) = field.holds
                && node.operands[index].is_some_and(|text| self.program.metadata.as_string(text).is_none())
            {
                return Err(damaged(at, format_args!("a debug node's `{}` is no string", field.name)));
            }
        }
        *self.program.metadata.node_mut(id).expect("it was a node above") = node;
        Ok(())
    }

    fn add_lists(&mut self, lists: Vec<(Bytes, Vec<u64>, Span)>) -> Result<()> {
        if lists.is_empty() {
            return Ok(());
        }
        let named = self.program.metadata.named.iter().enumerate();
        let mut positions: FxHashMap<_, _> = named.map(|(position, list)| (list.name.clone(), position)).collect();
        for (name, numbers, span) in lists {
            if name.is_empty() {
                return Err(damaged(span, "a list of metadata has no name"));
            }
            let nodes = numbers.iter().map(|&number| self.node(number, span)).collect::<Result<Vec<_>>>()?;
            let named = &mut self.program.metadata.named;
            let position = *positions.entry(name).or_insert_with_key(|name| {
                named.push(NamedMetadata { name: name.clone(), nodes: Vec::new(), span });
                named.len() - 1
            });
            named[position].nodes.extend(nodes);
        }
        Ok(())
    }
}

/// A node whose operands are still the bitcode's numbers.
fn unlinked_node(record: u32, operands: &[u64], at: Span) -> Result<MetadataNode> {
    let reference = |number: u64| number.checked_sub(1).map(|number| MetadataId(number.try_into().unwrap_or(u32::MAX)));
    if let code::NODE | code::DISTINCT_NODE = record {
        let operands = operands.iter().copied().map(reference).collect();
        return Ok(MetadataNode { distinct: record == code::DISTINCT_NODE, operands, ..MetadataNode::default() });
    }
    let kind =
        DebugKind::from_repr(record).ok_or_else(|| unsupported(at, format_args!("metadata of code {record}")))?;
    // A unit may lack its last field.
    if operands.len() < kind.fields().len() + usize::from(kind != DebugKind::DICompileUnit) {
        return Err(damaged(at, "a debug node's record is too short"));
    }
    let mut node = kind.blank(operands[0] != 0);
    for field in kind.fields() {
        let number = operands.get(field.position).copied().unwrap_or(0);
        match field.holds {
            Holds::Node(index) | Holds::Text(index) => {
                node.operands[index] = reference(number.saturating_add(code::is_never_null(kind, field).into()));
            }
            Holds::Number(index, Notation::Signed) => node.numbers[index] = codes::unrotate_sign(number),
            Holds::Number(index, Notation::Bool) => node.numbers[index] = (number != 0).into(),
            Holds::Number(index, _) => node.numbers[index] = number,
        }
    }
    if kind == DebugKind::DIExpression {
        node.numbers = operands[1..].into();
    }
    Ok(node)
}
