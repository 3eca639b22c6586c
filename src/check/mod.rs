//! Finds faults in a shader's resources and metadata. Arithmetic and control flow are not looked at.

mod entries;
mod handles;
pub mod parts;
mod resources;

use crate::diagnostic::{Diagnostics, Result};
use crate::front;
use crate::ir::Definitions;
use crate::root_signature::RootSignature;
use crate::shader::Shader;
use crate::text::Module;

pub(crate) fn check_module(module: &Module, shader: &Shader, given: Option<&RootSignature>) -> Result<()> {
    let mut faults = Diagnostics::default();
    let own = faults.keep(front::root_signature::read(module, shader)).flatten();
    faults.keep(check_model(shader, given.or(own.as_ref())));
    faults.keep(handles::check(module, shader));
    faults.finish()
}

/// The module's own root signatures are valid, and cover their entry points.
pub(crate) fn check_root_signatures(module: &dyn Definitions, shader: &Shader) -> Result<()> {
    let own = front::root_signature::read(module, shader)?;
    own.map_or(Ok(()), |it| it.check_covers(shader.target.stage, &shader.resources))
}

/// The rules that need nothing but the model.
pub(crate) fn check_model(shader: &Shader, root_signature: Option<&RootSignature>) -> Result<()> {
    let mut faults = Diagnostics::default();
    resources::check(shader, &mut faults);
    shader.entry_points.iter().for_each(|entry| entries::check(entry, &mut faults));
    faults.keep(root_signature.map_or(Ok(()), |it| it.check_covers(shader.target.stage, &shader.resources)));
    faults.finish()
}
