//! Moves a shader's registers, as if it had been compiled again.

mod binary;
mod clang;
mod listing;
mod root_metadata;
mod root_signatures;
mod text;

use super::input::Input;
use crate::diagnostic::{Diagnostics, Error, ErrorKind, Result, Span, error};
use crate::report::Snapshot;
use crate::root_signature::RootSignature;
use crate::shader::{Matches, Moves, Plan, Register, Shader, Unmatched};

/// What [`rebind`] is to do.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RebindOptions {
    /// Where the registers go.
    pub moves: Moves,
    /// What becomes of the shader's own root signature.
    pub root_signature: RootSignatureChange,
}

/// What [`rebind`] does with an embedded root signature.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub enum RootSignatureChange {
    /// It stays, and must cover the resources where they go.
    #[default]
    Keep,
    /// This one takes its place, or is added. It must cover the shader.
    Replace(RootSignature),
    /// It is removed.
    Drop,
}

/// Moves the registers of a container, of DXIL bitcode or of a module in any dialect, and gives the
/// file in the form that it had. A signed container stays signed, and text changes only where it must.
///
/// ```
/// use dxmeta::{Input, RebindOptions};
///
/// let mut options = RebindOptions::default();
/// options.moves.set("Values", "u4,space1".parse()?);
/// let moved = dxmeta::rebind(&Input::open("examples/scale.ll")?, &options)?;
///
/// let shader = dxmeta::reflect(&Input::new("moved.ll", moved))?;
/// assert!(shader.resources.iter().any(|it| (it.binding.register, it.binding.space) == (4, 1)));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn rebind(input: &Input, options: &RebindOptions) -> std::result::Result<Vec<u8>, Error> {
    Job { options, is_alone: true }.run(input).map(|rebound| rebound.0)
}

/// Like [`rebind`], for a shader that need not have all the resources which the moves name. Give the
/// [`Matches`] of all the shaders to [`Moves::unmatched`] to find those that none has.
pub fn rebind_one_of_many(input: &Input, options: &RebindOptions) -> std::result::Result<(Vec<u8>, Matches), Error> {
    Job { options, is_alone: false }.run(input)
}

impl Snapshot {
    /// Each resource that has a name and a register, as [`Moves::like`] takes them.
    pub fn registers(&self) -> impl Iterator<Item = (&str, Register)> {
        let named = self.shaders.iter().flat_map(|shader| &shader.resources).filter(|it| !it.name.is_empty());
        named.filter_map(|it| {
            Some((it.name.as_str(), Register { class: it.resource_class()?, number: it.register?, space: it.space }))
        })
    }
}

#[derive(Clone, Copy)]
struct Job<'o> {
    options: &'o RebindOptions,
    /// Whether the shader must have every resource that is named.
    is_alone: bool,
}

impl Job<'_> {
    fn run(self, input: &Input) -> std::result::Result<(Vec<u8>, Matches), Error> {
        if let RootSignatureChange::Replace(signature) = &self.options.root_signature {
            // A program may have changed it since it was read.
            signature.to_part()?;
        }
        input.attempt(|| match input.bytes() {
            Some(bytes) => binary::rebind(bytes, self),
            None => text::rebind(input.source()?, self),
        })
    }

    fn plan(self, shader: &Shader) -> Result<(Plan, Matches)> {
        let (moves, mut faults) = (&self.options.moves, Diagnostics::default());
        let matches = moves.matches(shader);
        // A misspelled name is the likely cause of any overlap, so it is told first.
        let missing = if self.is_alone { moves.unmatched([&matches].into_iter()) } else { Vec::new() };
        for Unmatched { message, help } in missing {
            faults.add(help.into_iter().fold(error(Span::at(0), message), Diagnostics::help).kind(ErrorKind::NotFound));
        }
        faults.finish()?;
        Ok((Plan::new(shader, moves)?, matches))
    }
}
