//! LLVM IR without its syntax. Nothing in this module knows about DXIL.

mod attribute;
mod float;
mod instruction;
mod layout;
mod metadata;
pub mod name;
mod types;
mod value;

pub use attribute::Attribute;
pub use instruction::{Opcode, Operation};
pub use layout::{DataLayout, Layouts, NamedTypeMemo};
pub use metadata::{Attachment, Definitions, Metadata, MetadataKind, Tuple};
pub use name::{Escaped, Name};
pub use types::{FloatKind, FunctionType, StructType, TargetType, Type};
pub use value::{Operand, Value};
