//! DXIL bitcode, which is LLVM 3.7's, to and from a `Program`.

mod codes;
mod read;
mod stream;
mod write;

pub use read::{Declarations, has_debug_info, read, read_declarations};
pub use write::write;

pub const MAGIC: [u8; 4] = *b"BC\xC0\xDE";
/// Begins the header that Apple's tools put before bitcode.
pub const WRAPPER_MAGIC: [u8; 4] = 0x0B17_C0DE_u32.to_le_bytes();
