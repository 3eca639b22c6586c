//! Root signatures, which say how a pipeline's registers are bound.
//!
//! A [`RootSignature`] parses from HLSL's syntax or from the RTS0 part, and displays as HLSL's syntax.

mod binary;
mod coverage;
mod generate;
mod model;
mod parse;
mod print;
pub mod schema;
mod validate;
mod values;

pub(crate) use binary::choose;
pub(crate) use coverage::Coverage;
pub use generate::GenerateOptions;
pub(crate) use generate::generate;
pub use model::*;
pub use values::*;

#[cfg(test)]
mod tests;
