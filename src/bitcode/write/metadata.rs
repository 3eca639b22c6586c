//! The module's metadata. Each entry follows its operands unless they form a cycle: LLVM writes them
//! so, and drivers have seen nothing else.

use super::Encoder;
use crate::bitcode::codes::{self, block, metadata as code};
use crate::bitcode::stream::Writer;
use crate::ir::debug::{DebugKind, Holds, Notation};
use crate::ir::{MetadataDef, MetadataId, MetadataNode};

impl Encoder<'_> {
    /// A number that counts from 1, so that 0 can be `null`.
    pub(super) fn nullable(self, operand: Option<MetadataId>) -> u64 {
        operand.map_or(0, |id| self.numbers.metadata.of(id) + 1)
    }

    pub(super) fn metadata(self, writer: &mut Writer) {
        let (table, numbers) = (&self.program.metadata, self.numbers);
        writer.block(block::METADATA, |writer| {
            for &id in &numbers.metadata.order {
                match &table[id] {
                    MetadataDef::String(bytes) => writer.text_record(code::STRING, &[], bytes),
                    &MetadataDef::Constant(id) => {
                        writer.record(code::VALUE, &[self.ty(self.program.constants[id].ty), numbers.constants.of(id)]);
                    }
                    MetadataDef::Node(node @ MetadataNode { debug: Some(kind), .. }) => {
                        writer.record(*kind as u32, &self.debug_record(*kind, node));
                    }
                    MetadataDef::Node(node) => {
                        let operands = Vec::from_iter(node.operands.iter().map(|&operand| self.nullable(operand)));
                        writer.record(if node.distinct { code::DISTINCT_NODE } else { code::NODE }, &operands);
                    }
                }
            }
            for list in &table.named {
                writer.text_record(code::NAME, &[], &list.name);
                writer.record(code::NAMED_NODE, &Vec::from_iter(list.nodes.iter().map(|&id| numbers.metadata.of(id))));
            }
        });
        if !numbers.kinds.is_empty() {
            writer.block(block::METADATA, |writer| {
                numbers.kinds.iter().for_each(|(id, name)| writer.text_record(code::KIND, &[*id], name))
            });
        }
    }

    fn debug_record(self, kind: DebugKind, node: &MetadataNode) -> Vec<u64> {
        let mut record = vec![node.distinct.into(); 1 + kind.fields().len()];
        for field in kind.fields() {
            record[field.position] = match field.holds {
                Holds::Node(index) | Holds::Text(index) => {
                    self.nullable(node.operands[index]).saturating_sub(code::is_never_null(kind, field).into())
                }
                Holds::Number(index, Notation::Signed) => codes::rotate_sign(node.numbers[index]),
                Holds::Number(index, _) => node.numbers[index],
            };
        }
        if kind == DebugKind::DIExpression {
            record.extend(&node.numbers);
        }
        record
    }
}
