//! Finds the program in a container, and what describes it.

use rustc_hash::FxHashMap;

use crate::bitcode;
use crate::container::program::Program;
use crate::container::{Part, PartName, Parts};
use crate::diagnostic::{Result, error};
use crate::front::finished;
use crate::shader::Shader;

/// The DXIL part.
pub(crate) fn program_part<'p, 'a>(parts: &'p Parts<'a>) -> Result<&'p Part<'a>> {
    match parts.find(PartName::SHEX).or(parts.find(PartName::SHDR)) {
        Some(old) if parts.find(PartName::DXIL).is_none() => {
            Err(error(old.span, "this shader is for Shader Model 5 or earlier, so it has no DXIL")
                .help("compile it for Shader Model 6; `dxmeta dump` and `dxmeta parts` work on it as it is"))
        }
        _ => parts.require(PartName::DXIL),
    }
}

pub(crate) fn program_module(part: &Part) -> Result<bitcode::Module> {
    bitcode::Module::read(Program::read(part.cursor())?.bitcode)
}

/// Takes the names and members that DXC moved to STAT. The bindings stay the program's own.
pub(crate) fn add_reflection(shader: &mut Shader, parts: &Parts) -> Result<()> {
    let Some(part) = parts.find(PartName::STAT) else { return Ok(()) };
    let reflection = finished::read(&program_module(part)?)?;
    let mut described: FxHashMap<_, _> =
        reflection.resources.into_iter().map(|it| ((it.ty.class, it.id), it)).collect();
    for resource in &mut shader.resources {
        let Some(twin) = described.remove(&(resource.ty.class, resource.id)) else { continue };
        if resource.name.is_empty() {
            resource.name = twin.name;
        }
        resource.members = resource.members.take().or(twin.members);
        resource.ty.size = resource.ty.size.or(twin.ty.size);
    }
    shader.names_stripped &= reflection.names_stripped;
    Ok(())
}
