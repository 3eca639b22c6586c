//! Reads the shader in any input: a module in text, a container, a PDB, reflection data or bitcode.

use super::input::Input;
use super::load::{self, Binary};
use crate::container::PartName;
use crate::container::rdat::RuntimeData;
use crate::diagnostic::{Diagnostics, Error, ErrorKind, Result, error, limits};
use crate::front::finished::{self, clang_members, operations};
use crate::ir::Definitions;
use crate::shader::{Extent, Shader};
use crate::{bitcode, front, text};

/// All that a module in any dialect, or a shader in any binary form, tells about itself.
///
/// It objects only to what it cannot read; finding faults is the job of [`check`](crate::check()).
pub fn reflect(input: &Input) -> std::result::Result<Shader, Error> {
    input.attempt(|| {
        let shader = match input.bytes() {
            Some(bytes) => of_binary(&Binary::open(bytes)?)?,
            None => of_text(&text::Module::parse(input.source()?)?)?,
        };
        check_extent(&shader)?;
        Ok(shader)
    })
}

fn of_text(module: &text::Module) -> Result<Shader> {
    let mut shader = if front::is_finished(module)? { of_finished(module)? } else { front::shader(module)? };
    if clang_members::add(module, &mut shader.resources).is_err() {
        shader.unreadable.push("the list of cbuffers".into());
    }
    shader.heap_resources = Some(operations::heap_resources(module)?);
    add_metadata(&mut shader, module);
    Ok(shader)
}

fn of_binary(binary: &Binary) -> Result<Shader> {
    let module = bitcode::Module::read(binary.program()?)?;
    let mut shader = of_finished(&module)?;
    add_metadata(&mut shader, &module);
    let is_read = binary.best_part().is_some_and(|part| part.name == PartName::STAT);
    if !is_read && load::add_reflection(&mut shader, &binary.parts).is_err() {
        shader.unreadable.push("some of part STAT".into());
    }
    if let Some(part) = binary.parts.find(PartName::RTS0) {
        shader.root_signature = Some(part.data.to_vec());
    }
    match binary.parts.find(PartName::RDAT).map(|part| RuntimeData::read(part.cursor())) {
        Some(Ok(data)) => {
            (shader.functions, shader.subobjects) = (data.library_functions(&shader.resources), data.subobjects)
        }
        Some(Err(_)) => shader.unreadable.push("part RDAT".into()),
        None => {}
    }
    Ok(shader)
}

fn of_finished(module: &dyn Definitions) -> Result<Shader> {
    let mut passed_over = Diagnostics::default();
    let mut shader = finished::read_leniently(module, &mut passed_over)?;
    shader.unreadable.extend(passed_over.finish().err().map(|_| "some metadata".into()));
    Ok(shader)
}

/// Adds what other jobs have no use for, or read for themselves.
fn add_metadata(shader: &mut Shader, module: &dyn Definitions) {
    shader.compiler = finished::compiler(module);
    match front::root_signature::read(module, shader) {
        Ok(found) => shader.root_signature = found.map(|signature| signature.write()),
        Err(_) => shader.unreadable.push("the root signature".into()),
    }
}

/// Every report writes a struct or a name out at each use, so this bounds them all.
fn check_extent(shader: &Shader) -> Result<()> {
    let mut total = Extent::default();
    for resource in &shader.resources {
        total = total.plus(Extent::of(resource.members.as_deref().unwrap_or_default()));
        total.bytes = total.bytes.saturating_add(resource.element_name.as_deref().map_or(0, str::len));
        let message = if total.members > limits::MEMBERS {
            format!("the buffers have more members than the limit of {}", limits::MEMBERS)
        } else if total.bytes > limits::MEMBER_TEXT_BYTES {
            format!("the buffers' members, written out, are past the limit of {} MiB", limits::MEMBER_TEXT_BYTES >> 20)
        } else {
            continue;
        };
        return Err(error(resource.span, message).kind(ErrorKind::Limit));
    }
    let lengths: Vec<_> = shader.resources.iter().map(|it| it.source_name().len() + 1).collect();
    for function in &shader.functions {
        total.bytes += function.resources.iter().map(|&index| lengths[index]).sum::<usize>();
        if total.bytes > limits::MEMBER_TEXT_BYTES {
            let limit = limits::MEMBER_TEXT_BYTES >> 20;
            let message = format!("the functions' resources, written out, are past the limit of {limit} MiB");
            return Err(error(function.span, message).kind(ErrorKind::Limit));
        }
    }
    Ok(())
}
