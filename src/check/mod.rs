//! Finds faults in a shader's resources and metadata. Arithmetic and control flow are not looked at.

mod entries;
mod handles;
mod parts;
mod resources;

use crate::container::cursor::Cursor;
use crate::container::digest::{self, DigestState};
use crate::container::root_signature::RootSignature;
use crate::container::{self, PartName, Parts};
use crate::diagnostic::{Diagnostics, Error, Result};
use crate::front::{self, finished};
use crate::ir::Module;
use crate::shader::Shader;
use crate::{Input, bitcode, compiled, reflect};

/// Checks a module in any dialect, or a container.
///
/// Its bindings are held against `root_signature`, or else against its own.
pub fn check(input: &Input, root_signature: Option<&compiled::RootSignature>) -> std::result::Result<(), Error> {
    let given = root_signature.map(|given| &given.0);
    input.attempt(|| match input.bytes() {
        Some(bytes) if bytes.starts_with(&container::MAGIC) => check_container(bytes, given),
        Some(bytes) => check_model(&finished::read(&bitcode::Module::read(Cursor::new(bytes, 0))?)?, given),
        None => {
            let module = Module::parse(input.source()?)?;
            check_module(&module, &front::shader(&module)?, given)
        }
    })
}

pub(crate) fn check_module(module: &Module, shader: &Shader, given: Option<&RootSignature>) -> Result<()> {
    let mut faults = Diagnostics::default();
    let own = faults.keep(front::root_signature::read(module, shader)).flatten();
    faults.keep(check_model(shader, given.or(own.as_ref())));
    faults.keep(handles::check(module, shader));
    faults.finish()
}

fn check_container(bytes: &[u8], given: Option<&RootSignature>) -> Result<()> {
    let container = Parts::read(bytes)?;
    let mut faults = Diagnostics::default();
    if digest::state(bytes) == DigestState::Wrong {
        faults.add(digest::mismatch());
    }
    let own = container.find(PartName::RTS0).and_then(|part| faults.keep(RootSignature::read_valid(part.cursor())));
    let is_lone_root_signature = matches!(container.parts.as_slice(), [only] if only.name == PartName::RTS0);
    if !is_lone_root_signature {
        let module = reflect::program_module(reflect::program_part(&container)?)?;
        let mut shader = finished::read(&module)?;
        faults.keep(parts::check(&container, &module, &shader));
        faults.keep(reflect::add_reflection(&mut shader, &container));
        faults.keep(check_model(&shader, given.or(own.as_ref())));
    }
    faults.finish()
}

/// The rules that need nothing but the model.
fn check_model(shader: &Shader, root_signature: Option<&RootSignature>) -> Result<()> {
    let mut faults = Diagnostics::default();
    resources::check(shader, &mut faults);
    shader.entry_points.iter().for_each(|entry| entries::check(entry, &mut faults));
    faults.keep(root_signature.map_or(Ok(()), |it| it.check_covers(shader.target.stage, &shader.resources)));
    faults.finish()
}
