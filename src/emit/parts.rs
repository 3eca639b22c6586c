//! The container parts that restate a module's metadata.

use crate::container::psv::Psv;
use crate::container::{Part, PartName, signature};
use crate::diagnostic::{Result, Span};
use crate::front::finished;
use crate::ir::Definitions;
use crate::shader::Shader;

/// The parts that restate the metadata: SFI0, the signatures and PSV0.
pub(crate) fn derived_parts(module: &dyn Definitions, shader: &Shader) -> Result<Vec<Part<'static>>> {
    let (at, signatures) =
        shader.sole_entry().map_or((Span::at(0), Default::default()), |it| (it.span, it.signatures.all()));
    let mut parts = vec![Part::new(PartName::SFI0, shader.flags.features().bits().to_le_bytes().to_vec(), at)];
    for (name, elements) in PartName::SIGNATURES.into_iter().zip(signatures) {
        if name != PartName::PSG1 || !elements.is_empty() {
            parts.push(Part::new(name, signature::write(name, elements, shader, at)?, at));
        }
    }
    parts.push(Part::new(PartName::PSV0, Psv::of(shader, || finished::group_shared_bytes(module))?.write(), at));
    Ok(parts)
}
