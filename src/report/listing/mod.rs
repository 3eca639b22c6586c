//! The comments of a disassembly.
