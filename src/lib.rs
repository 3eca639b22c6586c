//! Translates HLSL resource metadata in textual LLVM IR to DXIL's, and reflects, checks, builds and
//! signs shaders, without LLVM or DXC.
//!
//! Everything starts from an [`Input`]: a `.ll` module of any LLVM from 3.7 to 23, or a container.
//! An [`Error`] displays as the located report that the command prints.
//!
//! # Translating
//!
//! [`translate`] does what `opt -passes=dxil-translate-metadata` does. [`Filter`] runs other passes.
//!
//! ```
//! let input = dxmeta::Input::open("examples/blur.ll")?;
//! let output = dxmeta::translate(&input)?;
//! assert!(output.contains("!dx.resources = "));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reflecting
//!
//! [`reflect`] gives the same [`Shader`](shader::Shader) from clang's output, from a listing and
//! from a container. [`check`] finds bad bindings, and [`report`] renders tables and JSON.
//!
//! ```
//! let input = dxmeta::Input::open("examples/scale.ll")?;
//! dxmeta::check(&input, None)?;
//! let shader = dxmeta::reflect(&input)?;
//! let values = shader.resources.iter().find(|it| it.source_name() == "Values").unwrap();
//! assert_eq!((values.binding.register, values.ty.stride), (3, Some(4)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Building
//!
//! [`build`] assembles a listing into a container, and [`Container`] inspects and edits one.
//!
//! ```
//! use dxmeta::{BuildOptions, Container, DigestState, Input};
//!
//! let listing = Input::open("examples/scale.ll")?;
//! let bytes = dxmeta::build(&listing, &BuildOptions { sign: true, ..Default::default() })?;
//! let built = Input::new("scale.dxil", bytes);
//! assert_eq!(Container::parse(&built)?.digest_state(), DigestState::Signed);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bitcode;
mod check;
mod container;
mod diagnostic;
pub mod dxil;
mod emit;
mod front;
mod ir;
mod jobs;
mod passes;
pub mod report;
pub mod root_signature;
pub mod shader;
mod text;

pub use container::PartName;
pub use container::digest::DigestState;
pub use diagnostic::*;
pub use jobs::build::*;
pub use jobs::check::*;
pub use jobs::diff::*;
pub use jobs::disassemble::*;
pub use jobs::edit::*;
pub use jobs::filter::*;
pub use jobs::input::*;
pub use jobs::rebind::*;
pub use jobs::reflect::*;
pub use jobs::root_signature::*;
pub use root_signature::RootSignature;

/// Property tests draw the same cases on every run.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::test_runner::Config { rng_seed, failure_persistence: None, ..Default::default() }
}

#[cfg(doctest)]
#[doc = include_str!("../docs/recipes.md")]
struct Recipes;
