//! Bounds on input, all far above real use. `docs/limits.md` states them for users.

use std::cell::Cell;

use crate::diagnostic::{ErrorKind, Result, Span, error};

/// The largest input file, in bytes. Offsets into it then fit in 32 bits.
pub(crate) const INPUT_BYTES: usize = 2 << 30;

/// How deep brackets, types and constants may nest. The grammar's `may_nest` repeats it.
pub(crate) const NESTING: usize = 256;

/// How many errors are shown for one input; the rest are counted.
pub(crate) const SHOWN_ERRORS: usize = 20;

/// Members of all cbuffers and structured buffers together. Nested structs multiply them.
pub(crate) const MEMBERS: usize = 1 << 20;

/// The names and types of those members, written out with their indentation.
pub(crate) const MEMBER_TEXT_BYTES: usize = 64 << 20;

/// The longest semantic or entry point name in a container. Many records can point at one name.
pub(crate) const CONTAINER_NAME_BYTES: usize = 4096;

/// The parts of one type in bitcode, written out. Types there share parts, so a few bytes can make many.
pub(crate) const TYPE_PARTS: usize = 1 << 16;

/// The parts of a named type that is no struct. Each use stands for all of them.
pub(crate) const ALIAS_PARTS: usize = 256;

/// The elements of an array that a read with a computed index is followed into.
pub(crate) const FOLLOWED_ELEMENTS: usize = 1024;

/// The longest vector that a `splat` is written out for. It is DXIL's longest.
pub(crate) const SPLAT_LANES: u32 = 1024;

/// The distinct names of instructions' attachments.
pub(crate) const ATTACHMENT_KINDS: usize = 256;

/// The longest text that a program is printed as. Bitcode shares types and constants, and text repeats them.
pub(crate) fn listing_bytes(input_bytes: usize) -> usize {
    input_bytes.saturating_mul(64).saturating_add(64 << 20)
}

/// Keeps work linear in the size of the input where parts of it can be visited again and again.
#[derive(Clone)]
pub(crate) struct Budget {
    left: Cell<usize>,
    refusal: &'static str,
}

impl Budget {
    const PER_BYTE: usize = 16;

    /// For the steps of following handles and binding operands.
    pub fn for_flow(bytes: usize) -> Self {
        let refusal = "this value flows through too many places to be followed; optimize the module first";
        Self { left: Cell::new(bytes.saturating_mul(Self::PER_BYTE)), refusal }
    }

    /// For the bytes of metadata that are read, counting a shared node each time.
    pub fn for_metadata(bytes: usize) -> Self {
        let left = bytes.saturating_mul(Self::PER_BYTE).saturating_add(64 << 20);
        Self { left: Cell::new(left), refusal: "this metadata is shared so widely that reading it is past the limit" }
    }

    pub fn spend(&self, amount: usize, at: Span) -> Result<()> {
        self.left
            .set(self.left.get().checked_sub(amount).ok_or_else(|| error(at, self.refusal).kind(ErrorKind::Limit))?);
        Ok(())
    }
}
