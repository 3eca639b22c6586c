//! Writes a bitstream.

use super::*;
use crate::bitcode::codes::block;

type Abbreviation = Vec<Encoding>;

const CHAR6_VALUES: [Option<u8>; 128] = {
    let (mut table, mut value) = ([None; 128], 0);
    while value < CHAR6_ALPHABET.len() {
        table[CHAR6_ALPHABET[value] as usize] = Some(value as u8);
        value += 1;
    }
    table
};

fn char6(operand: u64) -> Option<u8> {
    *CHAR6_VALUES.get(operand as usize)?
}

#[derive(Default)]
struct Bits {
    bytes: Vec<u8>,
    /// Fewer than 32 bits that are not yet in `bytes`.
    pending: u64,
    pending_count: u32,
}

impl Bits {
    /// At most 32 bits.
    fn fixed(&mut self, value: u64, width: u32) {
        self.pending |= value << self.pending_count;
        self.pending_count += width;
        if self.pending_count >= 32 {
            self.bytes.extend_from_slice(&(self.pending as u32).to_le_bytes());
            self.pending >>= 32;
            self.pending_count -= 32;
        }
    }

    fn variable(&mut self, mut value: u64, width: u32) {
        let more = 1 << (width - 1);
        while value >= more {
            self.fixed(value & (more - 1) | more, width);
            value >>= width - 1;
        }
        self.fixed(value, width);
    }

    fn align(&mut self) {
        self.fixed(0, (32 - self.pending_count) % 32);
    }

    fn operand(&mut self, encoding: Encoding, operand: u64) {
        match encoding {
            Encoding::Fixed(width) => self.fixed(operand, width),
            Encoding::Variable(width) => self.variable(operand, width),
            Encoding::Char6 => self.fixed(char6(operand).unwrap_or_default().into(), 6),
            Encoding::Literal(_) | Encoding::Array | Encoding::Blob => {}
        }
    }
}

pub struct Writer {
    bits: Bits,
    /// The width of an abbreviation's number in the current block.
    width: u32,
    /// The abbreviations of every block, by the block's number. The info block defines them.
    abbreviations: Vec<Vec<Abbreviation>>,
    block: u32,
}

impl Writer {
    pub fn new(magic: [u8; 4]) -> Self {
        Self {
            bits: Bits { bytes: magic.into(), ..Bits::default() },
            width: TOP_LEVEL_WIDTH,
            abbreviations: Vec::new(),
            block: block::INFO,
        }
    }

    pub fn finish(self) -> Vec<u8> {
        self.bits.bytes
    }

    pub fn block<T>(&mut self, id: u32, contents: impl FnOnce(&mut Self) -> T) -> T {
        let count = self.abbreviations.get(id as usize).map_or(0, Vec::len);
        let width = (FIRST_ABBREVIATION + count as u64).ilog2() + 1;
        self.bits.fixed(ENTER_BLOCK, self.width);
        self.bits.variable(id.into(), 8);
        self.bits.variable(width.into(), 4);
        self.bits.align();
        self.bits.fixed(0, 32);
        let (start, outer) = (self.bits.bytes.len(), (self.width, self.block));
        (self.width, self.block) = (width, id);
        let result = contents(self);
        self.bits.fixed(END_BLOCK, width);
        self.bits.align();
        let words = (self.bits.bytes.len() - start) as u32 / 4;
        self.bits.bytes[start - 4..start].copy_from_slice(&words.to_le_bytes());
        (self.width, self.block) = outer;
        result
    }

    /// Writes the info block, which gives each later block of a kind its abbreviations.
    pub fn define_abbreviations(&mut self, by_block: impl IntoIterator<Item = (u32, Vec<Abbreviation>)>) {
        self.block(block::INFO, |writer| {
            for (id, abbreviations) in by_block {
                writer.record(SET_BLOCK, &[id.into()]);
                abbreviations.iter().for_each(|abbreviation| writer.define(abbreviation));
                writer.abbreviations.resize(writer.abbreviations.len().max(id as usize + 1), Vec::new());
                writer.abbreviations[id as usize] = abbreviations;
            }
        });
    }

    fn define(&mut self, abbreviation: &[Encoding]) {
        self.bits.fixed(DEFINE_ABBREVIATION, self.width);
        self.bits.variable(abbreviation.len() as u64, 5);
        for &encoding in abbreviation {
            self.bits.fixed(matches!(encoding, Encoding::Literal(_)).into(), 1);
            match encoding {
                Encoding::Literal(value) => self.bits.variable(value, 8),
                Encoding::Fixed(_) => self.bits.fixed(FIXED, 3),
                Encoding::Variable(_) => self.bits.fixed(VARIABLE, 3),
                Encoding::Array => self.bits.fixed(ARRAY, 3),
                Encoding::Char6 => self.bits.fixed(CHAR6, 3),
                Encoding::Blob => self.bits.fixed(BLOB, 3),
            }
            if let Encoding::Fixed(width) | Encoding::Variable(width) = encoding {
                self.bits.variable(width.into(), 5);
            }
        }
    }

    /// Writes a record with the first abbreviation that it fits, or else with none.
    pub fn record(&mut self, code: u32, operands: &[u64]) {
        let (bits, known) =
            (&mut self.bits, self.abbreviations.get(self.block as usize).map_or(&[][..], Vec::as_slice));
        let mut candidates =
            (FIRST_ABBREVIATION..).zip(known).filter(|(_, it)| it[0] == Encoding::Literal(code.into()));
        let Some((number, (scalars, element))) =
            candidates.find_map(|(number, it)| Some((number, fit(&it[1..], operands)?)))
        else {
            bits.fixed(UNABBREVIATED, self.width);
            bits.variable(code.into(), 6);
            bits.variable(operands.len() as u64, 6);
            return operands.iter().for_each(|&operand| bits.variable(operand, 6));
        };
        bits.fixed(number, self.width);
        scalars.iter().zip(operands).for_each(|(&encoding, &operand)| bits.operand(encoding, operand));
        if let Some(element) = element {
            bits.variable((operands.len() - scalars.len()) as u64, 6);
            operands[scalars.len()..].iter().for_each(|&operand| bits.operand(element, operand));
        }
    }

    /// Writes a record whose operands are `before` and then a character each.
    pub fn text_record(&mut self, code: u32, before: &[u64], text: &[u8]) {
        self.record(code, &Vec::from_iter(before.iter().copied().chain(text.iter().map(|&byte| byte.into()))));
    }
}

/// The encodings of the single operands and of any array after them, if `operands` fit those.
fn fit<'e>(encodings: &'e [Encoding], operands: &[u64]) -> Option<(&'e [Encoding], Option<Encoding>)> {
    let holds = |encoding: Encoding, operand: u64| match encoding {
        Encoding::Literal(value) => operand == value,
        Encoding::Fixed(width) => operand >> width == 0,
        Encoding::Variable(_) => true,
        Encoding::Char6 => char6(operand).is_some(),
        Encoding::Array | Encoding::Blob => false,
    };
    let (scalars, element) = match encodings {
        [scalars @ .., Encoding::Array, element] => (scalars, Some(*element)),
        _ => (encodings, None),
    };
    let (first, rest) = operands.split_at_checked(scalars.len())?;
    let fits = scalars.iter().zip(first).all(|(&encoding, &operand)| holds(encoding, operand))
        && rest.iter().all(|&operand| element.is_some_and(|element| holds(element, operand)));
    fits.then_some((scalars, element))
}
