//! DXIL bitcode, which is LLVM 3.7's: a writer for whole modules, and a reader for their metadata.

mod codes;
mod read;
mod stream;
mod write;

pub use read::{Module, has_debug_info};
pub use write::{refuse_unlowered, write};

pub const MAGIC: [u8; 4] = *b"BC\xC0\xDE";
/// Begins the header that Apple's tools put before bitcode.
pub const WRAPPER_MAGIC: [u8; 4] = 0x0B17_C0DE_u32.to_le_bytes();

/// The named metadata that a module with debug info has.
pub const COMPILE_UNITS: &str = "llvm.dbg.cu";
/// The list that keeps globals from being optimized away.
pub const COMPILER_USED: &str = "llvm.compiler.used";
