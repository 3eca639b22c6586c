//! Reads a bitstream. A block that is not entered is skipped by its length.

use std::cell::Cell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::*;
use crate::bitcode::codes::block;
use crate::diagnostic::{Diagnostics, Result, Span, error};

/// An operand that an abbreviation fixes takes no bits, so their number needs a bound of its own.
const OPERANDS_PER_BYTE: usize = 16;

pub enum Entry {
    /// Its operands are in [`Reader::operands`].
    Record(u32),
    Block(Block),
}

#[derive(Clone, Copy)]
pub struct Block {
    pub id: u32,
    width: u32,
    start: usize,
    end: usize,
}

impl Block {
    pub fn bits(self) -> usize {
        self.end - self.start
    }
}

pub struct Reader<'a> {
    bytes: &'a [u8],
    /// The offset of `bytes` in the file.
    base: usize,
    /// Positions are in bits.
    position: usize,
    entry_start: usize,
    block: Block,
    abbreviations: Vec<Rc<[Encoding]>>,
    /// From the info block.
    shared: FxHashMap<u32, Vec<Rc<[Encoding]>>>,
    /// In the info block, the block that its definitions are for.
    described: Option<u32>,
    pub operands: Vec<u64>,
    operands_left: Cell<usize>,
}

impl<'a> Reader<'a> {
    /// Starts after the magic.
    pub fn new(bytes: &'a [u8], base: usize) -> Self {
        Self {
            bytes,
            base,
            position: 32,
            entry_start: 0,
            block: Block { id: u32::MAX, width: TOP_LEVEL_WIDTH, start: 0, end: 8 * bytes.len() },
            abbreviations: Vec::new(),
            shared: FxHashMap::default(),
            described: None,
            operands: Vec::new(),
            operands_left: Cell::new(OPERANDS_PER_BYTE * bytes.len()),
        }
    }

    /// Where the latest entry is in the file.
    pub fn span(&self) -> Span {
        Span::at(self.base + self.entry_start / 8)
    }

    #[cold]
    pub fn damaged(&self, why: &str) -> Diagnostics {
        error(self.span(), format!("the bitcode is damaged at its bit {}: {why}", self.entry_start))
    }

    /// At least the next 57 bits, with zeros past the end of the file.
    #[inline]
    fn peek(&self) -> u64 {
        let rest = self.bytes.get(self.position / 8..).unwrap_or_default();
        let last_bytes = || rest.iter().rfold(0, |word, &byte| word << 8 | u64::from(byte));
        rest.first_chunk().map_or_else(last_bytes, |word| u64::from_le_bytes(*word)) >> (self.position % 8)
    }

    /// Reading goes on past a block's end, and this notices it once for many numbers.
    #[inline]
    fn within_block(&self) -> Result<()> {
        if self.position > self.block.end {
            Err(self.damaged("a record runs past the end of its block"))
        } else {
            Ok(())
        }
    }

    /// At most 32 bits.
    #[inline]
    fn fixed(&mut self, width: u32) -> u64 {
        let value = self.peek() & ((1 << width) - 1);
        self.position += width as usize;
        value
    }

    /// As in LLVM, the bits past 64 are lost.
    #[inline]
    fn variable(&mut self, width: u32) -> u64 {
        let more = 1 << (width - 1);
        let (mut chunk, mut value, mut shift) = (more, 0, 0u32);
        while chunk & more != 0 {
            chunk = self.fixed(width);
            value |= (chunk & (more - 1)).unbounded_shl(shift);
            shift = shift.saturating_add(width - 1);
        }
        value
    }

    fn align(&mut self) {
        self.position = self.position.next_multiple_of(32);
    }

    /// Counts work that the stream asks for against what its size allows.
    pub fn spend(&self, count: u64) -> Result<()> {
        let left = usize::try_from(count).ok().and_then(|count| self.operands_left.get().checked_sub(count));
        self.operands_left.set(left.ok_or_else(|| self.damaged("it has more operands than fit in it"))?);
        Ok(())
    }

    /// The next entry of the current block, or `None` at its end.
    pub fn next(&mut self) -> Result<Option<Entry>> {
        loop {
            self.entry_start = self.position;
            let number = self.fixed(self.block.width);
            self.within_block()?;
            match number {
                END_BLOCK => return Ok(None),
                ENTER_BLOCK => match self.skip_block()? {
                    info if info.id == block::INFO && self.block.id != block::INFO => self.read_info(info)?,
                    block => return Ok(Some(Entry::Block(block))),
                },
                DEFINE_ABBREVIATION => {
                    let abbreviation = self.definition()?;
                    self.described
                        .map_or(&mut self.abbreviations, |id| self.shared.entry(id).or_default())
                        .push(abbreviation);
                }
                number => {
                    return self
                        .record(number)
                        .and_then(|code| self.within_block().map(|()| Some(Entry::Record(code))));
                }
            }
        }
    }

    /// Gives `visit` each entry of `block`.
    pub fn enter(&mut self, block: Block, mut visit: impl FnMut(&mut Self, Entry) -> Result<()>) -> Result<()> {
        let shared = self.shared.get(&block.id).cloned().unwrap_or_default();
        self.spend(shared.len() as u64)?;
        let outer = (std::mem::replace(&mut self.block, block), std::mem::replace(&mut self.abbreviations, shared));
        self.position = block.start;
        while let Some(entry) = self.next()? {
            visit(self, entry)?;
        }
        (self.block, self.abbreviations) = outer;
        self.position = block.end;
        Ok(())
    }

    /// Gives `visit` the code of each record of `block`, and skips the blocks inside it.
    pub fn records(&mut self, block: Block, mut visit: impl FnMut(&Self, u32) -> Result<()>) -> Result<()> {
        self.enter(block, |reader, entry| if let Entry::Record(code) = entry { visit(reader, code) } else { Ok(()) })
    }

    fn skip_block(&mut self) -> Result<Block> {
        let (id, width) = (self.variable(8), self.variable(4));
        self.align();
        let length = self.fixed(32) * 32;
        self.within_block()?;
        if !(1..=32).contains(&width) || length > (self.block.end - self.position) as u64 {
            return Err(self.damaged("a block is longer than what holds it, or has an impossible width"));
        }
        let (start, end) = (self.position, self.position + length as usize);
        self.position = end;
        Ok(Block { id: id.try_into().unwrap_or(u32::MAX), width: width as u32, start, end })
    }

    fn read_info(&mut self, info: Block) -> Result<()> {
        self.enter(info, |reader, entry| {
            if let (Entry::Record(SET_BLOCK), Some(&id)) = (entry, reader.operands.first()) {
                reader.described = Some(id as u32);
            }
            Ok(())
        })?;
        self.described = None;
        Ok(())
    }

    fn definition(&mut self) -> Result<Rc<[Encoding]>> {
        let mut encodings = Vec::new();
        for _ in 0..self.variable(5) {
            self.within_block()?;
            if self.fixed(1) == 1 {
                encodings.push(Encoding::Literal(self.variable(8)));
                continue;
            }
            encodings.push(match self.fixed(3) {
                kind @ (FIXED | VARIABLE) => match (kind, self.variable(5)) {
                    (_, 0) => Encoding::Literal(0),
                    (FIXED, width @ ..=32) => Encoding::Fixed(width as u32),
                    (_, width @ 2..=32) => Encoding::Variable(width as u32),
                    _ => return Err(self.damaged("an abbreviation has an impossible width")),
                },
                ARRAY => Encoding::Array,
                CHAR6 => Encoding::Char6,
                BLOB => Encoding::Blob,
                _ => return Err(self.damaged("an abbreviation has an unknown encoding")),
            });
        }
        Ok(encodings.into())
    }

    fn record(&mut self, number: u64) -> Result<u32> {
        self.operands.clear();
        if number == UNABBREVIATED {
            let code = self.variable(6);
            self.array(Encoding::Variable(6))?;
            return Ok(code as u32);
        }
        let abbreviation = self.abbreviations.get((number - FIRST_ABBREVIATION) as usize).cloned();
        let abbreviation =
            abbreviation.ok_or_else(|| self.damaged("a record uses an abbreviation that is not defined"))?;
        let [code, rest @ ..] = &*abbreviation else { return Err(self.damaged("an abbreviation is empty")) };
        self.spend(rest.len() as u64)?;
        let code = self.scalar(*code)?;
        for (n, &encoding) in rest.iter().enumerate() {
            match (encoding, &rest[n + 1..]) {
                (Encoding::Array, &[element]) => return self.array(element).map(|()| code as u32),
                // Only later versions of LLVM have blobs, and nothing here needs them.
                (Encoding::Blob, []) => {
                    let length = self.variable(6);
                    self.align();
                    self.position =
                        self.position.saturating_add((length as usize).saturating_mul(8)).min(self.block.end);
                    self.align();
                }
                _ => {
                    let operand = self.scalar(encoding)?;
                    self.operands.push(operand);
                }
            }
        }
        Ok(code as u32)
    }

    fn array(&mut self, element: Encoding) -> Result<()> {
        let length = self.variable(6);
        self.spend(length)?;
        let mut operands = std::mem::take(&mut self.operands);
        match element {
            Encoding::Variable(6) => operands.extend((0..length).map(|_| self.variable(6))),
            Encoding::Fixed(width) => operands.extend((0..length).map(|_| self.fixed(width))),
            _ => (0..length).try_for_each(|_| self.scalar(element).map(|operand| operands.push(operand)))?,
        }
        self.operands = operands;
        Ok(())
    }

    #[inline]
    fn scalar(&mut self, encoding: Encoding) -> Result<u64> {
        match encoding {
            Encoding::Literal(value) => Ok(value),
            Encoding::Fixed(width) => Ok(self.fixed(width)),
            Encoding::Variable(width) => Ok(self.variable(width)),
            Encoding::Char6 => Ok(CHAR6_ALPHABET[self.fixed(6) as usize].into()),
            Encoding::Array | Encoding::Blob => Err(self.damaged("an abbreviation has an array out of place")),
        }
    }
}
