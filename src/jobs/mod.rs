//! What the library offers. Each job takes an [`Input`](input::Input) and does no I/O of its own.

pub mod build;
pub mod check;
pub mod diff;
pub mod disassemble;
pub mod edit;
pub mod filter;
pub mod input;
mod load;
mod properties;
pub mod rebind;
pub mod reflect;
pub mod root_signature;
