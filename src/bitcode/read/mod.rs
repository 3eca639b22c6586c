//! From bitcode to a [`Program`]. Every index is checked and every instruction typed as it is read.

mod attributes;
mod body;
mod constants;
mod globals;
mod instructions;
mod metadata;
mod types;

use std::ops::Deref;

use rustc_hash::FxHashMap;

use self::metadata::MetadataSlot;
use super::codes::{self, block};
use super::stream::{Block, Entry, Reader};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::ir::{self, AttributeDef, AttributesId, Bytes, Comdat, GlobalId, Program, TypeId, ValueId};

/// About as many bytes of text as one of bitcode stands for.
const TEXT_PER_BYTE: usize = 8;

/// The program so far, and what the numbers in its records stand for.
struct Decoder {
    program: Program,
    types: Vec<TypeId>,
    /// Globals, then constants, then in a body its own values.
    values: Vec<(ValueId, TypeId)>,
    /// By a constant's index, how deep it nests.
    constant_depths: Vec<u16>,
    metadata: Vec<MetadataSlot>,
    /// The name of each kind of attachment, and where it comes among them in a listing.
    kinds: FxHashMap<u64, (usize, Bytes)>,
    attribute_groups: FxHashMap<u64, (u64, Vec<AttributeDef>)>,
    attribute_lists: Vec<AttributesId>,
    sections: Vec<Bytes>,
    comdats: Vec<Comdat>,
    /// Each variable's initializer and each alias's target, which come later than they do.
    awaited: Vec<(GlobalId, u64)>,
    has_relative_ids: bool,
}

/// A program whose bodies are all empty, since they have not been decoded.
pub struct Declarations<'b> {
    decoder: Decoder,
    reader: Reader<'b>,
    bodies: Vec<Block>,
}

impl Deref for Declarations<'_> {
    type Target = Program;

    fn deref(&self) -> &Program {
        &self.decoder.program
    }
}

impl Declarations<'_> {
    pub fn with_bodies(self) -> Result<Program> {
        let Self { mut decoder, mut reader, bodies } = self;
        let defined: Vec<_> = decoder.program.bodies().map(|(id, _)| id).collect();
        if defined.len() != bodies.len() || !bodies.is_empty() && !decoder.has_relative_ids {
            return Err(reader.damaged("its functions and its bodies do not match"));
        }
        for (id, block) in defined.into_iter().zip(bodies) {
            decoder.read_body(&mut reader, block, id)?;
        }
        Ok(decoder.program)
    }
}

pub fn read(bitcode: Cursor) -> Result<Program> {
    read_declarations(bitcode)?.with_bodies()
}

/// Reads the types, globals, constants and metadata, and skips the bodies by their lengths.
pub fn read_declarations(bitcode: Cursor<'_>) -> Result<Declarations<'_>> {
    let ((mut reader, module), mut bodies) = (open(bitcode)?, Vec::new());
    let mut decoder = Decoder {
        program: Program::new(false, TEXT_PER_BYTE * bitcode.rest().len()),
        types: Vec::new(),
        values: Vec::new(),
        constant_depths: Vec::new(),
        metadata: Vec::new(),
        kinds: FxHashMap::default(),
        attribute_groups: FxHashMap::default(),
        attribute_lists: Vec::new(),
        sections: Vec::new(),
        comdats: Vec::new(),
        awaited: Vec::new(),
        has_relative_ids: false,
    };
    reader.enter(module, |reader, entry| match entry {
        Entry::Record(code) => decoder.module_record(reader, code),
        Entry::Block(inner) => match inner.id {
            block::ATTRIBUTE_GROUPS => reader.records(inner, |reader, code| decoder.attribute_group(reader, code)),
            block::ATTRIBUTE_LISTS => reader.records(inner, |reader, code| decoder.attribute_list(reader, code)),
            block::TYPES => decoder.read_types(reader, inner),
            block::CONSTANTS => decoder.read_constants(reader, inner),
            block::METADATA => decoder.read_metadata(reader, inner),
            block::SYMBOLS => reader.records(inner, |reader, code| decoder.global_name(reader, code)),
            block::FUNCTION => {
                bodies.push(inner);
                Ok(())
            }
            _ => Ok(()),
        },
    })?;
    decoder.initialize_globals()?;
    Ok(Declarations { decoder, reader, bodies })
}

fn bytes_of(operands: &[u64]) -> Bytes {
    operands.iter().map(|&character| character as u8).collect()
}

#[cold]
fn damaged(at: Span, why: impl std::fmt::Display) -> Diagnostics {
    error(at, format!("the bitcode is damaged: {why}"))
}

#[cold]
fn unsupported(at: Span, what: impl std::fmt::Display) -> Diagnostics {
    error(at, format!("the bitcode has {what}, which DXIL does not allow")).kind(ErrorKind::Unsupported)
}

/// Item `number` of one of the tables.
#[inline]
fn lookup<'t, T>(table: &'t [T], number: u64, what: &str, at: Span) -> Result<&'t T> {
    let found = usize::try_from(number).ok().and_then(|index| table.get(index));
    found.ok_or_else(|| damaged(at, format_args!("it has no {what} {number}")))
}

/// Like [`lookup`], for a number that counts from 1 so that 0 can be none.
fn lookup_optional<T: Clone>(table: &[T], number: u64, what: &str, at: Span) -> Result<Option<T>> {
    number.checked_sub(1).map(|number| lookup(table, number, what, at).cloned()).transpose()
}

/// From the base-2 logarithm plus 1.
fn alignment(encoded: u64, at: Span) -> Result<Option<u32>> {
    encoded.checked_sub(1).map(|exponent| ir::checked_alignment(1 << exponent.min(63), at)).transpose()
}

/// Stands at the start of the module's block.
fn open(bitcode: Cursor<'_>) -> Result<(Reader<'_>, Block)> {
    if !bitcode.rest().starts_with(&super::MAGIC) {
        let message = "this is not DXIL bitcode: it does not begin with `BC\\C0\\DE`";
        return Err(error(bitcode.span(), message).kind(ErrorKind::WrongInput));
    }
    let mut reader = Reader::new(bitcode.rest(), bitcode.span().start());
    loop {
        match reader.next()? {
            Some(Entry::Block(block)) if block.id == block::MODULE => return Ok((reader, block)),
            Some(Entry::Block(_)) => {}
            _ => return Err(reader.damaged("it has no module")),
        }
    }
}

/// Whether bitcode of any LLVM has debug info; `None` if it cannot be read.
pub fn has_debug_info(bitcode: &[u8]) -> Option<bool> {
    let ((mut reader, module), mut found) = (open(Cursor::new(bitcode, 0)).ok()?, false);
    let scanned = reader.enter(module, |reader, entry| match entry {
        Entry::Block(inner) if inner.id == block::METADATA => reader.records(inner, |reader, code| {
            found |=
                code == codes::metadata::NAME && *bytes_of(&reader.operands) == *ir::debug::COMPILE_UNITS.as_bytes();
            Ok(())
        }),
        _ => Ok(()),
    });
    scanned.ok().map(|()| found)
}
