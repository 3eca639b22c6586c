//! What a finished program's code tells: its handles, its flags and what each function needs.
//!
//! The program need not be verified, and may call operations that the table does not have.

mod barriers;
mod calls;
mod flags;
mod functions;
mod handles;
mod needs;
mod records;
mod usage;

pub use self::calls::{OperationCall, opcode_number, unknown_operation};
pub use self::functions::functions;
pub use self::handles::{Action, Handle, Handles, heap_resources};
pub use self::needs::shader_flags;
pub use self::records::Records;
pub use self::usage::{ConstantParts, cbuffer_reads, mark_signature_usage, signature_of};
