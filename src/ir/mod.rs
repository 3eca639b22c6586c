//! Textual LLVM IR: reading what is asked for, and editing the text.
//!
//! The trees here are independent of pest, so the bitcode reader builds the same ones. Nothing in
//! this module knows about DXIL.

mod body;
mod draft;
mod edit;
mod excerpt;
mod float;
mod instruction;
mod items;
mod layout;
mod mentions;
mod metadata;
mod module;
mod name;
mod parse;
mod references;
mod source;
mod types;
mod value;

pub use draft::{Draft, Edited};
pub use edit::{Edits, Rewrite};
pub use excerpt::Excerpt;
pub use instruction::{Instruction, Opcode, Operation, Statement};
pub use items::{Attribute, FunctionHeader, Variable};
pub use layout::{DataLayout, Layouts, NamedTypeMemo};
pub use mentions::Mentions;
pub use metadata::{Attachment, Definitions, Metadata, MetadataKind, Tuple};
pub use module::{GlobalId, GlobalKind, Module};
pub use name::{Escaped, Name};
pub use parse::{Shape, lone_constant};
pub use references::Reference;
pub use source::Source;
pub use types::{FloatKind, FunctionType, StructType, TargetType, Type};
pub use value::{Operand, Value};
