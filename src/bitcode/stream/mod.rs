//! LLVM's bitstream: nested blocks of records, which abbreviations make short. Knows nothing of IR.

mod reader;
mod writer;

pub use reader::{Block, Entry, Reader};
pub use writer::Writer;

/// How an abbreviation stores one operand. The record's code counts as the first.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Encoding {
    Literal(u64),
    Fixed(u32),
    /// In chunks of this many bits, whose top bit says that another follows.
    Variable(u32),
    /// All further operands, in the encoding that follows this one.
    Array,
    Char6,
    Blob,
}

// What can stand where a record begins. The abbreviations are numbered after these.
const END_BLOCK: u64 = 0;
const ENTER_BLOCK: u64 = 1;
const DEFINE_ABBREVIATION: u64 = 2;
const UNABBREVIATED: u64 = 3;
const FIRST_ABBREVIATION: u64 = 4;
const TOP_LEVEL_WIDTH: u32 = 2;

// The numbers of the encodings in a definition.
const FIXED: u64 = 1;
const VARIABLE: u64 = 2;
const ARRAY: u64 = 3;
const CHAR6: u64 = 4;
const BLOB: u64 = 5;

/// In the info block, selects the block that the next abbreviations are for.
const SET_BLOCK: u32 = 1;

const CHAR6_ALPHABET: &[u8; 64] = b"abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789._";
