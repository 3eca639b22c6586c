//! Reads a module's types, globals, constants and metadata. Function bodies are skipped.

mod definitions;
mod types;

use std::ops::Range;

use rustc_hash::FxHashMap;

use self::types::Types;
use super::codes::{block, constant, metadata, module, symbol};
use super::stream::{Block, Entry, Reader};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::limits::Budget;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Name, Type};

/// A record that is decoded only when it is asked for.
struct Record {
    code: u32,
    /// In `Module::operands`.
    operands: Range<usize>,
    span: Span,
}

enum ValueKind {
    /// With the type of what it holds.
    Variable(Type<'static>),
    /// A function or an alias.
    Symbol,
    Constant(Record),
}

struct ValueEntry {
    ty: Type<'static>,
    kind: ValueKind,
    name: Option<Name<'static>>,
    span: Span,
}

pub struct Module {
    types: Types,
    triple: Option<(String, Span)>,
    data_layout: Option<(String, Span)>,
    values: Vec<ValueEntry>,
    values_by_name: FxHashMap<Name<'static>, usize>,
    metadata: Vec<Record>,
    named_metadata: Vec<(Vec<u8>, Record)>,
    operands: Vec<u64>,
    budget: Budget,
}

fn bytes_of(operands: &[u64]) -> Vec<u8> {
    operands.iter().map(|&character| character as u8).collect()
}

/// Stands at the start of the module's block.
fn open(bitcode: Cursor) -> Result<(Reader, Block)> {
    ensure!(
        bitcode.rest().starts_with(&super::MAGIC),
        bitcode.span(),
        "this is not DXIL bitcode: it does not begin with `BC\\C0\\DE`"
    );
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
            found |= code == metadata::NAME && bytes_of(&reader.operands) == super::COMPILE_UNITS.as_bytes();
            Ok(())
        }),
        _ => Ok(()),
    });
    scanned.ok().map(|()| found)
}

impl Module {
    pub fn read(bitcode: Cursor) -> Result<Self> {
        let (mut reader, block) = open(bitcode)?;
        let mut module = Self {
            types: Types::default(),
            triple: None,
            data_layout: None,
            values: Vec::new(),
            values_by_name: FxHashMap::default(),
            metadata: Vec::new(),
            named_metadata: Vec::new(),
            operands: Vec::new(),
            budget: Budget::for_metadata(8 * bitcode.rest().len()),
        };
        reader.enter(block, |reader, entry| match entry {
            Entry::Record(code) => module.add_item(reader, code),
            Entry::Block(inner) => match inner.id {
                block::TYPES => Types::read(reader, inner).map(|types| module.types = types),
                block::CONSTANTS => module.read_constants(reader, inner),
                block::METADATA => module.read_metadata(reader, inner),
                block::SYMBOLS => reader.records(inner, |reader, code| module.add_symbol(reader, code)),
                _ => Ok(()),
            },
        })?;
        Ok(module)
    }

    fn keep(&mut self, reader: &Reader, code: u32) -> Record {
        let start = self.operands.len();
        self.operands.extend_from_slice(&reader.operands);
        Record { code, operands: start..self.operands.len(), span: reader.span() }
    }

    fn add_item(&mut self, reader: &Reader, code: u32) -> Result<()> {
        let (span, operands) = (reader.span(), reader.operands.as_slice());
        let text = || Some((String::from_utf8_lossy(&bytes_of(operands)).into_owned(), span));
        let (ty, kind) = match (code, operands) {
            (module::VERSION, &[version, ..]) if version > module::RELATIVE_IDS => {
                return Err(
                    error(span, "this bitcode is from a later LLVM than DXIL's 3.7").help("run `llvm-dis` on it first")
                );
            }
            (module::TRIPLE, _) => {
                self.triple = text();
                return Ok(());
            }
            (module::DATA_LAYOUT, _) => {
                self.data_layout = text();
                return Ok(());
            }
            (module::VARIABLE, &[ty, flags, ..]) => match self.types.get(ty, span)? {
                held if flags & module::EXPLICIT_TYPE != 0 => {
                    (held.clone().pointer((flags >> 2) as u32), ValueKind::Variable(held))
                }
                ref address @ Type::Pointer { pointee: Some(ref held), .. } => {
                    (address.clone(), ValueKind::Variable(Type::clone(held)))
                }
                _ => return Err(reader.damaged("a variable's address is no pointer")),
            },
            (module::FUNCTION | module::ALIAS | module::OLD_ALIAS, &[ty, ..]) => {
                let ty = self.types.get(ty, span)?;
                (if ty.is_pointer() { ty } else { ty.pointer(0) }, ValueKind::Symbol)
            }
            (module::VARIABLE | module::FUNCTION, _) => return Err(reader.damaged("a global's record is too short")),
            _ => return Ok(()),
        };
        self.values.push(ValueEntry { ty, kind, name: None, span });
        Ok(())
    }

    fn read_constants(&mut self, reader: &mut Reader, block: Block) -> Result<()> {
        let mut ty = Type::Int(32);
        reader.records(block, |reader, code| {
            if let (constant::SET_TYPE, &[id, ..]) = (code, reader.operands.as_slice()) {
                return self.types.get(id, reader.span()).map(|new| ty = new);
            }
            let kind = ValueKind::Constant(self.keep(reader, code));
            self.values.push(ValueEntry { ty: ty.clone(), kind, name: None, span: reader.span() });
            Ok(())
        })
    }

    fn read_metadata(&mut self, reader: &mut Reader, block: Block) -> Result<()> {
        let mut name = Vec::new();
        reader.records(block, |reader, code| {
            match code {
                metadata::KIND => {}
                metadata::NAME => name = bytes_of(&reader.operands),
                _ => match self.keep(reader, code) {
                    list if code == metadata::NAMED_NODE => self.named_metadata.push((std::mem::take(&mut name), list)),
                    node => self.metadata.push(node),
                },
            }
            Ok(())
        })
    }

    fn add_symbol(&mut self, reader: &Reader, code: u32) -> Result<()> {
        if let (symbol::VALUE, &[id, ref name @ ..]) = (code, reader.operands.as_slice()) {
            let value = self
                .values
                .get_mut(id as usize)
                .ok_or_else(|| reader.damaged("it names a value that it does not have"))?;
            self.values_by_name.insert(value.name.insert(Name::owned(bytes_of(name))).clone(), id as usize);
        }
        Ok(())
    }
}
