//! The container parts that restate a module's metadata.

use std::borrow::Cow;

use rustc_hash::FxHashMap;

use crate::container::psv::Psv;
use crate::container::rdat::RuntimeData;
use crate::container::{Part, PartName, Parts, signature};
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::dxil::{Stage, records};
use crate::front::{code, finished};
use crate::ir::{Definitions, Program};
use crate::shader::{LibraryFunction, Shader};

/// The parts that follow from the module: SFI0, then the signatures and PSV0, or a library's RDAT.
///
/// The container that the module came from gives what no module says: subobjects, unknown tables,
/// VERS, and the order of signature rows that tie.
pub(crate) fn derive(program: &Program, shader: &Shader, original: Option<&Parts>) -> Result<Vec<Part<'static>>> {
    let (at, old) = (entry_span(shader), |name| original?.find(name));
    let mut parts = vec![Part::new(PartName::SFI0, shader.flags.features().bits().to_le_bytes().to_vec(), at)];
    if shader.target.stage == Stage::Library {
        let version = old(PartName::VERS).filter(|_| shader.target.validator_at_least(1, 8));
        parts.extend(version.map(|part| Part::new(part.name, part.data.to_vec(), at)));
        parts.push(Part::new(PartName::RDAT, runtime_data_bytes(program, shader, old(PartName::RDAT))?, at));
        return Ok(parts);
    }
    for name in signature::names(shader) {
        let mut part = signature_part(name, shader)?;
        // The validator that took the original wants its order.
        if let Some(old) = old(name).filter(|old| signature::differ_only_in_ties(old, &part)) {
            part.data = old.data.to_vec().into();
        }
        parts.push(part);
    }
    parts.push(Part::new(PartName::PSV0, pipeline_state(program, shader)?.write(), at));
    Ok(parts)
}

fn runtime_data_bytes(program: &Program, shader: &Shader, original: Option<&Part>) -> Result<Vec<u8>> {
    let Some(part) = original else { return runtime_data(program, shader, None)?.write(&declared(program), None) };
    let old = RuntimeData::read(part.cursor())?;
    let new = runtime_data(program, shader, Some(&old))?;
    if old.says_more() && old.differences(&new).is_empty() {
        return Ok(part.data.to_vec());
    }
    old.refuse_unknown_fields(entry_span(shader))?;
    new.write(&declared(program), Some(part.cursor()))
}

/// It has the subobjects of `old` unless the module lists its own.
pub(crate) fn runtime_data(program: &Program, shader: &Shader, old: Option<&RuntimeData>) -> Result<RuntimeData> {
    let has_own = !shader.subobjects.is_empty() || program.named_metadata(records::SUBOBJECTS)?.is_some();
    // What a function needs depends on the subobjects too.
    let shader = match old.filter(|old| !has_own && !old.subobjects.is_empty()) {
        Some(old) => Cow::Owned(Shader { subobjects: old.subobjects.clone(), ..shader.clone() }),
        None => Cow::Borrowed(shader),
    };
    let mut functions = code::functions(program, &shader)?;
    if let Some((number, at)) = code::unknown_operation(program) {
        let unknown = || error(at, format!("operation {number} is not known, so neither is what RDAT must say of it"));
        let stated = old.map_or(Vec::new(), |old| old.library_functions(&shader.resources));
        // A function that reaches such an operation is taken to need the module's own shader model.
        let unsure = functions.iter_mut().filter(|function| function.shader_model >= shader.target.shader_model);
        take_stated_needs(unsure, &stated).ok_or_else(|| unknown().kind(ErrorKind::Unsupported))?;
    }
    RuntimeData::of(&shader, &functions)
}

/// `None` if a function is not among the `stated`.
fn take_stated_needs<'f>(
    functions: impl Iterator<Item = &'f mut LibraryFunction>,
    stated: &[LibraryFunction],
) -> Option<()> {
    let stated: FxHashMap<_, _> = stated.iter().map(|function| (&function.mangled_name, function)).collect();
    for function in functions {
        let &&LibraryFunction { features, stages, shader_model, .. } = stated.get(&function.mangled_name)?;
        (function.features, function.stages, function.shader_model) = (features, stages, shader_model);
    }
    Some(())
}

/// The names of the functions that other libraries may define, in order.
pub(crate) fn declared(program: &Program) -> Vec<&str> {
    let functions = program.globals().filter(|(_, global)| global.function().is_some() && global.body().is_none());
    functions.map(|(_, global)| global.as_str()).collect()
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
