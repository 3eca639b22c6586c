//! A function's block: the numbers of its values, and their names, locations and attachments.

use rustc_hash::FxHashMap;

use super::Encoder;
use super::instructions::InstructionRecord;
use crate::bitcode::codes::{block, instruction as code, metadata, symbol};
use crate::bitcode::stream::Writer;
use crate::ir::{Attached, Body, GlobalId, TypeId, ValueId};

/// What a function's records call its values and blocks.
pub(super) struct LocalNumbers<'p> {
    pub encoder: Encoder<'p>,
    pub body: &'p Body,
    blocks: Vec<u32>,
    results: Vec<u32>,
    /// The numbers among the metadata of the locals that are passed as metadata.
    pub wrapped: FxHashMap<ValueId, u64>,
}

impl LocalNumbers<'_> {
    #[inline]
    pub fn of(&self, value: ValueId) -> u64 {
        let numbers = self.encoder.numbers;
        match value {
            ValueId::Constant(id) => numbers.constants.of(id),
            ValueId::Parameter(position) => (numbers.constants.end() + position).into(),
            ValueId::Result(id) => self.results[id.index()].into(),
            ValueId::Block(id) => self.blocks[id.index()].into(),
            ValueId::Metadata(id) => numbers.metadata.of(id),
        }
    }

    pub fn type_of(&self, value: ValueId) -> u64 {
        self.encoder.ty(self.encoder.program.type_of(self.body, value))
    }
}

impl<'p> Encoder<'p> {
    pub(super) fn body(self, id: GlobalId, body: &'p Body, writer: &mut Writer) {
        let first = self.numbers.constants.end() + body.parameters.len() as u32;
        let (blocks, results) = (vec![0; body.blocks.len()], vec![0; body.instructions.len()]);
        let mut locals = LocalNumbers { encoder: self, body, blocks, results, wrapped: FxHashMap::default() };
        (0..).zip(&body.order).for_each(|(number, block)| locals.blocks[block.index()] = number);
        (first..)
            .zip(body.ids().filter(|&id| body[id].ty != TypeId::VOID))
            .for_each(|(number, id)| locals.results[id.index()] = number);
        writer.block(block::FUNCTION, |writer| {
            writer.record(code::DECLARE_BLOCKS, &[body.order.len() as u64]);
            if self.numbers.types.of(TypeId::METADATA) < self.numbers.types.end().into() {
                self.wrap_locals(&mut locals, writer);
            }
            let (mut record, mut last_location) =
                (InstructionRecord { locals: &locals, next: first, operands: Vec::new() }, None);
            for instruction in body.iter() {
                writer.record(record.encode(&instruction.op), &record.operands);
                record.next += u32::from(instruction.ty != TypeId::VOID);
                match instruction.location.and_then(|id| self.program.metadata.node(id)) {
                    None => {}
                    Some(node) if last_location.replace(node) == Some(node) => writer.record(code::LOCATION_AGAIN, &[]),
                    Some(node) => {
                        let [scope, inlined_at] = [0, 1].map(|index| self.nullable(node.operands[index]));
                        writer.record(code::LOCATION, &[node.numbers[0], node.numbers[1], scope, inlined_at]);
                    }
                }
            }
            write_names(&locals, writer);
            self.attachments(id, body, writer);
        });
    }

    fn wrap_locals(self, locals: &mut LocalNumbers, writer: &mut Writer) {
        let (program, mut wrapped) = (self.program, Vec::new());
        for op in locals.body.iter().map(|instruction| &instruction.op) {
            let (_, parameters) =
                program.callee(op).and_then(|callee| program.types.signature(program[callee].ty)).unwrap_or_default();
            for (&argument, _) in op.arguments().iter().zip(parameters).filter(|(_, ty)| **ty == TypeId::METADATA) {
                if !matches!(argument, ValueId::Metadata(_)) && !locals.wrapped.contains_key(&argument) {
                    locals.wrapped.insert(argument, u64::from(self.numbers.metadata.end()) + wrapped.len() as u64);
                    wrapped.push([locals.type_of(argument), locals.of(argument)]);
                }
            }
        }
        if !wrapped.is_empty() {
            writer.block(block::METADATA, |writer| {
                wrapped.iter().for_each(|record| writer.record(metadata::VALUE, record))
            });
        }
    }

    fn attachments(self, id: GlobalId, body: &Body, writer: &mut Writer) {
        let own = self.program[id].function().map(|function| (None, &function.attachments));
        let all = own.into_iter().chain((0..).map(Some).zip(body.iter().map(|instruction| &instruction.attachments)));
        let mut all = all.filter(|(_, attachments)| !attachments.is_empty()).peekable();
        let pair = |Attached { kind, node }: &Attached| {
            [
                self.numbers.kinds.iter().find(|known| known.1 == *kind).map_or(0, |known| known.0),
                self.numbers.metadata.of(*node),
            ]
        };
        if all.peek().is_some() {
            writer.block(block::ATTACHMENTS, |writer| {
                for (position, attachments) in all {
                    writer.record(
                        metadata::ATTACHMENT,
                        &Vec::from_iter(position.into_iter().chain(attachments.iter().flat_map(pair))),
                    );
                }
            });
        }
    }
}

fn write_names(locals: &LocalNumbers, writer: &mut Writer) {
    let (mut named, renamed) = (locals.body.named_values().peekable(), locals.body.names_for_duplicates());
    if named.peek().is_some() {
        writer.block(block::SYMBOLS, |writer| {
            for (value, name) in named {
                let code = if value.block().is_some() { symbol::BLOCK } else { symbol::VALUE };
                writer.text_record(code, &[locals.of(value)], renamed.get(&value).unwrap_or(name));
            }
        });
    }
}
