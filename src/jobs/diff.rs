//! Reads either side of a comparison.

use super::input::Input;
use super::reflect::reflect;
use crate::diagnostic::Error;
use crate::report::Change;
use crate::report::snapshot::{ShaderData, Snapshot};

impl Snapshot {
    /// Reads a snapshot's JSON, of version 1 or 2, or else takes a snapshot of a shader in any form.
    pub fn read(input: &Input) -> Result<Self, Error> {
        // No module begins with a brace.
        match input.source().ok().filter(|source| source.code().trim_start().starts_with('{')) {
            Some(source) => input.attempt(|| Self::from_json(&source.to_text())),
            None => Ok(Self::new([ShaderData::new(input.name(), &reflect(input)?)])),
        }
    }
}

/// What differs between two shaders, two snapshots or one of each. [`Snapshot::diff`] takes many shaders.
///
/// ```
/// use dxmeta::Input;
///
/// let text = std::fs::read_to_string("examples/scale.ll")?;
/// let moved = text.replace("!\"Values\", i32 0, i32 3,", "!\"Values\", i32 0, i32 5,");
/// let changes = dxmeta::diff(&Input::new("old.ll", text), &Input::new("new.ll", moved))?;
/// assert_eq!(changes[0].to_string(), "new.ll: breaking: Values moved from u3 to u5");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn diff(old: &Input, new: &Input) -> Result<Vec<Change>, Error> {
    Ok(Snapshot::read(old)?.diff(&Snapshot::read(new)?))
}
