//! The container parts that restate a module's metadata.

use crate::container::psv::Psv;
use crate::container::{Part, PartName, signature};
use crate::diagnostic::{Result, Span};
use crate::front::finished;
use crate::ir::Definitions;
use crate::shader::Shader;

/// The parts that restate the metadata: SFI0, the signatures and PSV0.
pub(crate) fn derived_parts(module: &dyn Definitions, shader: &Shader) -> Result<Vec<Part<'static>>> {
    let at = entry_span(shader);
    let has_patch = shader.sole_entry().is_some_and(|entry| !entry.signatures.patch.is_empty());
    let mut parts = vec![Part::new(PartName::SFI0, shader.flags.features().bits().to_le_bytes().to_vec(), at)];
    for name in PartName::SIGNATURES.into_iter().filter(|&name| name != PartName::PSG1 || has_patch) {
        parts.push(signature_part(name, shader)?);
    }
    parts.push(Part::new(PartName::PSV0, pipeline_state(module, shader)?.write(), at));
    Ok(parts)
}

fn entry_span(shader: &Shader) -> Span {
    shader.sole_entry().map_or(Span::at(0), |entry| entry.span)
}

/// `name` is one of [`PartName::SIGNATURES`].
pub(crate) fn signature_part(name: PartName, shader: &Shader) -> Result<Part<'static>> {
    let (at, lists) = (entry_span(shader), shader.sole_entry().map(|entry| entry.signatures.all()).unwrap_or_default());
    let elements = PartName::SIGNATURES.into_iter().zip(lists).find(|list| list.0 == name).map_or(&[][..], |it| it.1);
    Ok(Part::new(name, signature::write(name, elements, shader, at)?, at))
}

pub(crate) fn pipeline_state(module: &dyn Definitions, shader: &Shader) -> Result<Psv> {
    Psv::of(shader, || finished::group_shared_bytes(module))
}
