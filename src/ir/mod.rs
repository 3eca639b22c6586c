//! LLVM IR without its syntax. Nothing in this module knows about DXIL.

mod attribute;
pub mod debug;
mod dominance;
mod float;
mod instruction;
mod layout;
mod metadata;
pub mod name;
mod opcode;
mod program;
mod types;
mod value;
mod verify;

pub use attribute::Attribute;
pub use dominance::Dominance;
pub use instruction::{Operation, OperationOf, Remarks, checked_alignment};
pub use layout::{DataLayout, Layouts, NamedTypeMemo};
pub use metadata::{Attachment, Definitions, Metadata, MetadataKind, Tuple};
pub use name::{Escaped, Name};
pub use opcode::*;
pub use program::*;
pub use types::{FloatKind, FunctionType, StructType, TargetType, Type};
pub use value::{Operand, Value};
pub use verify::{Verified, verify};
