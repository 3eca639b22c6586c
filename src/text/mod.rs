//! Textual LLVM IR: reading what is asked for, and editing the text.

mod attributes;
mod body;
mod draft;
mod edit;
mod items;
mod mentions;
mod metadata;
mod module;
mod numbering;
mod orphans;
mod parse;
mod print;
mod references;
mod resolve;
mod source;
mod statement;

pub use crate::ir::GlobalId;
pub use body::Body;
pub use draft::{Draft, Edited};
pub use edit::{Edits, Rewrite};
pub use items::{FunctionHeader, Variable};
pub use mentions::Mentions;
pub use module::{GlobalKind, Module};
pub use numbering::Numbering;
pub use parse::lone_constant;
#[cfg(test)]
pub use parse::short_cuts::ARE_OFF as SHORT_CUTS_ARE_OFF;
pub use parse::short_cuts::Shape;
pub use print::print;
pub use references::Reference;
pub use resolve::resolve;
pub use source::Source;
pub use statement::{Instruction, Statement};
