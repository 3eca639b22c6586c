//! Finds faults in a shader's resources and metadata. Arithmetic and control flow are not looked at.

mod annotations;
mod bindings;
mod entries;
mod functions;
pub mod handles;
pub mod hints;
pub mod leftovers;
mod members;
mod needs;
pub mod parts;
pub mod pipeline;
mod records;
mod resources;
mod signatures;
mod stages;
pub mod state_object;
mod uses;
mod versions;

pub(crate) use self::bindings::{check_library, check_root_signatures};
pub(crate) use self::needs::check_needs;
pub(crate) use self::uses::check_flags;
use crate::diagnostic::{Diagnostics, Result, Span, error, gather};
use crate::dxil::Stage;
use crate::dxil::records::SHADER_MODEL;
use crate::front;
use crate::ir::{Definitions, Layouts, Program, TypeId};
use crate::root_signature::RootSignature;
use crate::shader::{EntryPoint, Shader};

/// The rules for a module in any dialect. `given` takes the place of the shader's own root signature.
pub(crate) fn check_model(module: &dyn Definitions, shader: &Shader, given: Option<&RootSignature>) -> Result<()> {
    let mut faults = Diagnostics::default();
    versions::check(module, &shader.target, &mut faults);
    if shader.entry_points.is_empty() && shader.target.stage != Stage::Library {
        let at = versions::place(module, SHADER_MODEL);
        faults.add(error(at, format!("a {} shader needs an entry point", shader.target.stage)));
    }
    resources::check(shader, &mut faults);
    shader.entry_points.iter().for_each(|entry| entries::check(entry, &shader.target, &mut faults));
    faults.keep(bindings::check(module, shader, given));
    faults.finish()
}

/// The rules for the `!dx.*` records of a translated module. `shader` must have nothing from a STAT part.
pub(crate) fn check_records(module: &dyn Definitions, shader: &Shader) -> Result<()> {
    let mut faults = Diagnostics::default();
    records::check(module, shader, &mut faults);
    for entry in &shader.entry_points {
        stages::check(entry, &shader.target, &mut faults);
        signatures::check(entry, shader, &mut faults);
    }
    faults.finish()
}

/// The rules that hold the records of a translated module against its code.
pub(crate) fn check_code(program: &Program, shader: &Shader) -> Result<()> {
    let mut faults = Diagnostics::default();
    let sizes = Sizes::new(program)?;
    functions::check(program, &sizes, shader, &mut faults);
    hints::check(program, &mut faults);
    uses::check(program, &sizes, shader, &mut faults);
    faults.keep(handles::check_program(program, shader));
    faults.finish()
}

/// All the rules for a translated module that building must hold it to.
pub(crate) fn check_program(program: &Program, shader: &Shader, given: Option<&RootSignature>) -> Result<()> {
    gather([check_model(program, shader, given), check_records(program, shader), check_code(program, shader)])?;
    check_needs(&front::code::functions(program, shader)?, shader)
}

/// The sizes of types as the validator has them.
struct Sizes<'p>(&'p Program, Layouts<'p, 'static>);

impl<'p> Sizes<'p> {
    fn new(program: &'p Program) -> Result<Self> {
        Ok(Self(program, Layouts::with(program, program.data_layout()?.with_vectors_as_arrays())))
    }

    fn of(&self, ty: TypeId, at: Span) -> Result<u64> {
        Ok(self.1.of(self.0.types.tree(ty), at)?.size)
    }
}

fn in_entry(faults: Diagnostics, entry: &EntryPoint) -> Diagnostics {
    faults.within(&format!("`{}`", entry.source_name()))
}
