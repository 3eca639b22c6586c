//! Reads the shader in any input: a module in text, a container or bitcode.

use rustc_hash::FxHashMap;

use crate::container::program::Program;
use crate::container::{self, Part, PartName, Parts};
use crate::diagnostic::{Error, Result, error};
use crate::front::finished::{self, operations};
use crate::shader::Shader;
use crate::{Input, bitcode, front, ir};

/// The bindings, entry points and flags of a module in any dialect, or of a container.
pub fn reflect(input: &Input) -> std::result::Result<Shader, Error> {
    input.attempt(|| match input.bytes() {
        Some(bytes) if bytes.starts_with(&container::MAGIC) => {
            let parts = Parts::read(bytes)?;
            let mut shader = finished::read(&program_module(program_part(&parts)?)?)?;
            add_reflection(&mut shader, &parts)?;
            Ok(shader)
        }
        Some(bytes) => finished::read(&bitcode::Module::read(container::cursor::Cursor::new(bytes, 0))?),
        None => {
            let module = ir::Module::parse(input.source()?)?;
            let shader = front::shader(&module)?;
            Ok(Shader { heap_resources: Some(operations::heap_resources(&module)?), ..shader })
        }
    })
}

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
