//! The root signatures that a shader carries: they must go on covering it, unless they are replaced or dropped.

use rustc_hash::FxHashSet;

use super::RootSignatureChange;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, ensure, error};
use crate::dxil::Stage;
use crate::dxil::records::{self, EntryTag};
use crate::front;
use crate::ir::{Definitions, Program};
use crate::passes::records::{set_operand, with_tag};
use crate::root_signature::{Coverage, RootSignature};
use crate::shader::{Plan, Shader, Subobject, SubobjectValue};

/// `beside` is the one that is kept outside the module: in a part, or in a listing's comment.
pub fn check(
    module: &dyn Definitions,
    shader: &Shader,
    beside: Option<RootSignature>,
    plan: &Plan,
    change: &RootSignatureChange,
) -> Result<()> {
    match (change, shader.sole_entry()) {
        (RootSignatureChange::Drop, _) => Ok(()),
        (RootSignatureChange::Keep, _) if plan.is_empty() => Ok(()),
        (RootSignatureChange::Keep, Some(entry)) => {
            let moved = || plan.moves(shader).map(|(_, new)| new);
            let mut own = beside.into_iter().chain(front::root_signature::read(module, shader)?);
            own.try_for_each(|own| {
                Coverage::of(&own, entry.stage)
                    .check(moved())
                    .map_err(|faults| outgrown(faults, own.span, "the embedded root signature"))
            })
        }
        (RootSignatureChange::Replace(new), Some(entry)) => {
            ensure!(!new.is_local(), entry.span, "a {} shader cannot have a local root signature", entry.stage);
            new.check_covers(entry.stage, &plan.resources).and(new.check_heaps(shader.flags.features(), entry.span))
        }
        (RootSignatureChange::Keep, None) => check_library(module, shader, plan, None),
        (RootSignatureChange::Replace(new), None) => check_library(module, shader, plan, Some(new)),
    }
}

fn outgrown(mut faults: Diagnostics, at: Span, which: &str) -> Diagnostics {
    let fault = error(at, format!("{which} no longer covers the shader"));
    faults.add(fault.help("replace it or drop it").kind(ErrorKind::Mismatch));
    faults
}

/// Which functions a library's root signatures come to serve is settled when it is linked, so each
/// must go on covering all that it covered.
fn check_library(module: &dyn Definitions, shader: &Shader, plan: &Plan, new: Option<&RootSignature>) -> Result<()> {
    let replaced = new.map(|new| replaced_subobject(shader, new)).transpose()?;
    let mut all = Vec::new();
    for (entry, signature) in front::root_signature::of_entries(module, shader)? {
        all.push((entry.source_name().to_owned(), entry.stage, signature, None));
    }
    for (entry, bytes) in shader.entry_points.iter().filter_map(|it| Some((it, it.root_signature.as_ref()?))) {
        all.push((entry.source_name().to_owned(), entry.stage, RootSignature::read_embedded(bytes, entry.span)?, None));
    }
    for (position, subobject) in shader.subobjects.iter().enumerate() {
        let Some(bytes) = root_signature_of(subobject) else { continue };
        let signature = RootSignature::read_embedded(bytes, subobject.span)?;
        all.push((subobject.name.clone(), Stage::Library, signature, new.filter(|_| replaced == Some(position))));
    }
    let mut faults = Diagnostics::default();
    for (name, stage, old, new) in &all {
        let before = Coverage::of(old, *stage);
        let pairs = shader.resources.iter().zip(&plan.resources);
        let changed = pairs.filter(|(old, moved)| (new.is_some() || old.binding != moved.binding) && before.holds(old));
        let result = Coverage::of(new.unwrap_or(old), *stage).check(changed.map(|(_, moved)| moved));
        faults.keep(result.map_err(|faults| match new {
            Some(_) => faults,
            None => outgrown(faults, old.span, &format!("the root signature of `{name}`")),
        }));
    }
    faults.finish()
}

fn root_signature_of(subobject: &Subobject) -> Option<&[u8]> {
    match &subobject.value {
        SubobjectValue::GlobalRootSignature(bytes) | SubobjectValue::LocalRootSignature(bytes) => Some(bytes),
        _ => None,
    }
}

fn as_subobject(signature: &RootSignature) -> SubobjectValue {
    match signature.is_local() {
        true => SubobjectValue::LocalRootSignature(signature.write()),
        false => SubobjectValue::GlobalRootSignature(signature.write()),
    }
}

/// The position of a library's only root signature that is, like `new`, global or local.
fn replaced_subobject(shader: &Shader, new: &RootSignature) -> Result<usize> {
    let (kind, scope) = (as_subobject(new).kind(), if new.is_local() { "local" } else { "global" });
    let mut fitting = shader.subobjects.iter().enumerate().filter(|(_, subobject)| subobject.value.kind() == kind);
    match (fitting.next(), fitting.next()) {
        (Some((position, _)), None) => Ok(position),
        (Some((_, first)), Some((_, second))) => {
            let message = format!("cannot tell whether to replace `{}` or `{}`", first.name, second.name);
            Err(error(second.span, message).also(first.span, "the other").kind(ErrorKind::Ambiguous))
        }
        (None, _) => {
            let message = format!("the library has no {scope} root signature subobject to replace");
            Err(error(Span::at(0), message).kind(ErrorKind::NotFound))
        }
    }
}

/// A library's subobjects after the change, unless they stay. An association goes with its root signature.
pub fn changed_subobjects(shader: &Shader, change: &RootSignatureChange) -> Option<Vec<Subobject>> {
    let signatures = shader.subobjects.iter().filter(|subobject| root_signature_of(subobject).is_some());
    let names: FxHashSet<_> = signatures.map(|subobject| &subobject.name).collect();
    let mut subobjects = Some(&shader.subobjects).filter(|_| !names.is_empty())?.clone();
    match change {
        RootSignatureChange::Keep => return None,
        RootSignatureChange::Replace(new) => {
            subobjects[replaced_subobject(shader, new).ok()?].value = as_subobject(new)
        }
        RootSignatureChange::Drop => subobjects.retain(|it| match &it.value {
            SubobjectValue::Association { subobject, .. } => !names.contains(subobject),
            _ => root_signature_of(it).is_none(),
        }),
    }
    Some(subobjects)
}

/// Whether the change takes away the root signatures of the module's entry points.
pub fn displaces_own(shader: &Shader, change: &RootSignatureChange) -> bool {
    match change {
        RootSignatureChange::Keep => false,
        RootSignatureChange::Replace(_) => shader.sole_entry().is_some(),
        RootSignatureChange::Drop => true,
    }
}

/// Refuses to change subobjects that are still metadata. DXC moves them to RDAT when it makes a container.
pub fn refuse_subobjects_in(module: &dyn Definitions, shader: &Shader, change: &RootSignatureChange) -> Result<()> {
    match module.named_metadata(records::SUBOBJECTS)? {
        Some(list) if changed_subobjects(shader, change).is_some() => {
            Err(error(list.span, "these subobjects cannot be changed while they are metadata")
                .help("build a container first, and rebind that")
                .kind(ErrorKind::Unsupported))
        }
        _ => Ok(()),
    }
}

/// Takes the root signatures that the change displaces out of the metadata, and says whether there were any.
pub fn change_in_program(program: &mut Program, shader: &Shader, change: &RootSignatureChange) -> Result<bool> {
    refuse_subobjects_in(program, shader, change)?;
    if !displaces_own(shader, change) {
        return Ok(false);
    }
    let mut has_changed = !program.metadata.list(records::ROOT_SIGNATURES).is_empty();
    program.metadata.remove_list(records::ROOT_SIGNATURES);
    if shader.entry_points.iter().any(|entry| entry.root_signature.is_some()) {
        for entry in program.metadata.list(records::ENTRY_POINTS).to_vec() {
            // An entry point's record ends with its properties.
            let last = program.metadata.operands(entry).len().saturating_sub(1);
            let old = program.metadata.operand(entry, last);
            let new = with_tag(program, old, EntryTag::RootSignature as u32, None);
            has_changed |= set_operand(program, entry, last, new);
        }
    }
    Ok(has_changed)
}
