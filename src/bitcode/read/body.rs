//! A function's block: its values and blocks, and their names, locations and attachments.

use rustc_hash::FxHashMap;

use super::instructions::InstructionDecoder;
use super::{Decoder, bytes_of, damaged, lookup};
use crate::bitcode::codes::{block, instruction as code, metadata, symbol};
use crate::bitcode::stream::{Block, Entry, Reader};
use crate::diagnostic::{Result, Span};
use crate::ir::debug::DebugKind;
use crate::ir::{
    Attached, BlockId, Body, GlobalId, Instruction, InstructionId, MetadataDef, MetadataId, TypeId, ValueId, ValueList,
};

/// A body as far as it has been read.
#[derive(Default)]
pub(super) struct Unfinished {
    pub body: Body,
    /// The values that have been used and not yet defined, by their numbers.
    pub awaited: FxHashMap<u64, (InstructionId, TypeId)>,
    /// The types of the latest instruction's operands.
    pub types: Vec<TypeId>,
    /// The instructions in the order of their records.
    ids: Vec<InstructionId>,
    /// How many blocks have ended.
    ended: u32,
    locations: FxHashMap<[u64; 4], MetadataId>,
    last_location: Option<MetadataId>,
    attachments: Vec<Attached>,
}

impl Decoder {
    pub(super) fn read_body(&mut self, reader: &mut Reader, code_block: Block, id: GlobalId) -> Result<()> {
        let (shared, mut open) = ((self.values.len(), self.metadata.len()), Unfinished::default());
        let (_, parameters) = self.program.types.signature(self.program[id].ty).unwrap_or_default();
        reader.spend(parameters.len() as u64)?;
        open.body.parameters.extend(parameters.iter().map(|&ty| (ty, None)));
        self.values.extend((0..).map(ValueId::Parameter).zip(parameters.iter().copied()));
        // An instruction takes about this many bits.
        open.body.instructions.reserve(code_block.bits() / 64);
        reader.enter(code_block, |reader, entry| match entry {
            Entry::Record(record) => self.body_record(reader, record, code_block, &mut open),
            Entry::Block(inner) => match inner.id {
                block::CONSTANTS => self.read_constants(reader, inner),
                block::METADATA => self.read_metadata(reader, inner),
                block::SYMBOLS => {
                    reader.records(inner, |reader, record| self.local_name(reader, record, &mut open.body))
                }
                block::ATTACHMENTS => reader.records(inner, |reader, record| self.attach(reader, record, &mut open)),
                _ => Ok(()),
            },
        })?;
        if !open.awaited.is_empty() {
            return Err(reader.damaged("a function uses a value that it never defines"));
        }
        if open.ended == 0 || open.ended as usize != open.body.blocks.len() {
            return Err(reader.damaged("a function has a block that does not end"));
        }
        self.values.truncate(shared.0);
        self.metadata.truncate(shared.1);
        if let Some(function) = self.program[id].function_mut() {
            (function.body, function.attachments) = (Some(open.body), open.attachments);
        }
        Ok(())
    }

    fn body_record(&mut self, reader: &Reader, record: u32, code_block: Block, open: &mut Unfinished) -> Result<()> {
        let at = reader.span();
        match (record, reader.operands.as_slice()) {
            // Each block needs a terminator, which takes at least two bits.
            (code::DECLARE_BLOCKS, &[count, ..])
                if open.body.blocks.is_empty() && count <= code_block.bits() as u64 / 2 =>
            {
                (0..count).for_each(|_| _ = open.body.add_block(None));
            }
            (code::DECLARE_BLOCKS, _) => return Err(reader.damaged("a function cannot have this number of blocks")),
            (code::LOCATION | code::LOCATION_AGAIN, operands) => {
                if let Some(&fields) = operands.first_chunk().filter(|_| record == code::LOCATION) {
                    open.last_location = self.location(fields, open, at)?;
                }
                let last = open.ids.last().ok_or_else(|| reader.damaged("a location comes before any instruction"))?;
                open.body[*last].location = open.last_location;
            }
            (_, operands) => {
                open.types.clear();
                let op = InstructionDecoder { decoder: self, open, rest: operands, values: ValueList::new(), at }
                    .decode(record)?;
                let ty = self.program.result_type(&op, &open.types).map_err(|why| damaged(at, why))?;
                self.add_instruction(Instruction::new(op, ty, at), open)?;
            }
        }
        Ok(())
    }

    fn add_instruction(&mut self, instruction: Instruction, open: &mut Unfinished) -> Result<()> {
        let (ty, at, block) = (instruction.ty, instruction.span, BlockId(open.ended));
        lookup(&open.body.blocks, block.0.into(), "block", at)?;
        open.ended += u32::from(instruction.op.opcode.is_terminator());
        let may_be_awaited = ty != TypeId::VOID && !open.awaited.is_empty();
        let id = match may_be_awaited.then(|| open.awaited.remove(&(self.values.len() as u64))).flatten() {
            Some((id, wanted)) => {
                self.program.expect_type(ty, wanted).map_err(|why| damaged(at, why))?;
                open.body[id] = instruction;
                id
            }
            None => open.body.add(instruction),
        };
        open.body[block].instructions.push(id);
        open.ids.push(id);
        if ty != TypeId::VOID {
            self.values.push((id.into(), ty));
        }
        Ok(())
    }

    /// From a line, a column, a scope and where that is inlined. Without a scope it is none.
    fn location(&mut self, fields: [u64; 4], open: &mut Unfinished, at: Span) -> Result<Option<MetadataId>> {
        let [line, column, scope, inlined_at] = fields;
        if let Some(&known) = open.locations.get(&fields) {
            return Ok(Some(known));
        }
        let [scope, inlined_at] =
            [scope, inlined_at].map(|number| number.checked_sub(1).map(|number| self.node(number, at)));
        let Some(scope) = scope.transpose()? else { return Ok(None) };
        let mut node = DebugKind::DILocation.blank(false);
        (node.numbers, node.operands) = (vec![line, column], vec![Some(scope), inlined_at.transpose()?]);
        Ok(Some(*open.locations.entry(fields).or_insert(self.program.metadata.add(MetadataDef::Node(node), at))))
    }

    fn local_name(&self, reader: &Reader, record: u32, body: &mut Body) -> Result<()> {
        let (&[number, ref name @ ..], at) = (reader.operands.as_slice(), reader.span()) else { return Ok(()) };
        let place = match record {
            symbol::BLOCK => lookup(&body.order, number, "block", at).copied().map(|id| &mut body[id].name)?,
            symbol::VALUE => match lookup(&self.values, number, "value", at)?.0 {
                ValueId::Parameter(position) => &mut body.parameters[position as usize].1,
                ValueId::Result(id) => &mut body[id].name,
                _ => return Err(reader.damaged("a function names a value that is not its own")),
            },
            _ => return Ok(()),
        };
        *place = Some(bytes_of(name)).filter(|name| !name.is_empty());
        Ok(())
    }

    /// The pairs of kind and node are an instruction's if its number stands before them.
    fn attach(&self, reader: &Reader, record: u32, open: &mut Unfinished) -> Result<()> {
        if record != metadata::ATTACHMENT {
            return Ok(());
        }
        let ((number, pairs), at) = (reader.operands.as_rchunks(), reader.span());
        let mut ranked = Vec::with_capacity(pairs.len());
        for &[kind, node] in pairs.iter().rev() {
            let (rank, kind) = self
                .kinds
                .get(&kind)
                .ok_or_else(|| damaged(at, format_args!("it has no kind of attachment {kind}")))?;
            ranked.push((rank, Attached { kind: kind.clone(), node: self.node(node, at)? }));
        }
        ranked.sort_by_key(|it| it.0);
        ranked.dedup_by_key(|it| it.0);
        let list = match number.first() {
            Some(&number) => &mut open.body[*lookup(&open.ids, number, "instruction", at)?].attachments,
            None => &mut open.attachments,
        };
        if !list.is_empty() || ranked.iter().any(|it| *it.0 == 0 || it.1.kind.is_empty()) {
            return Err(reader.damaged("an attachment is out of place"));
        }
        list.extend(ranked.into_iter().map(|it| it.1));
        Ok(())
    }
}
