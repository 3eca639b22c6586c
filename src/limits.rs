//! Bounds on input, all far above real use. `docs/limits.md` states them for users.

/// The largest input file, in bytes. Offsets into it then fit in 32 bits.
pub const INPUT_BYTES: usize = 2 << 30;

/// How deep brackets, types and constants may nest. The grammar's `may_nest` repeats it.
pub(crate) const NESTING: usize = 256;

/// How many errors are shown for one input; the rest are counted.
pub(crate) const SHOWN_ERRORS: usize = 20;

/// Steps that following handles and binding operands may take for each byte of the module.
pub(crate) const FLOW_STEPS_PER_BYTE: usize = 16;
