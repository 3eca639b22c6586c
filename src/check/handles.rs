//! Holds the handles that a program's code makes against its records.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::dxil::operations::DxilOp;
use crate::dxil::{ComponentType, ResourceKind, ResourceProperties};
use crate::front::code::{Action, ConstantParts, Handle, Handles, OperationCall, Records};
use crate::ir::Program;
use crate::shader::{Binding, Resource, Shader};

pub fn check_program(program: &Program, shader: &Shader) -> Result<()> {
    let (records, mut faults) = (Records::new(program, shader), Diagnostics::default());
    for (_, body) in program.bodies() {
        let Some(handles) = faults.keep(Handles::read(program, body)) else { continue };
        handles.merged_annotations(&mut faults);
        for handle in &handles.all {
            let resource = records.find(handles.all[handle.root].action);
            faults.keep(match handle.action {
                Action::Annotate { properties, .. } => check_annotation(properties, resource, handle.span),
                _ => check_creation(program, &records, handle),
            });
        }
        let calls = body.iter().filter_map(|instruction| OperationCall::of(program, instruction));
        for update in calls.filter(|call| call.op == DxilOp::BufferUpdateCounter) {
            faults.keep(check_counter(update, &handles, &records));
        }
    }
    faults.finish()
}

fn check_counter(update: OperationCall, handles: &Handles, records: &Records) -> Result<()> {
    let Some(handle) = update.argument(1).and_then(|handle| handles.of(handle)) else { return Ok(()) };
    let (ty, at) = match (handle.action, records.find(handle.action)) {
        (Action::Annotate { properties, .. }, _) => (properties.decode(), handle.span),
        (_, resource) => (resource.map(|it| it.ty), resource.map_or(handle.span, |it| it.span)),
    };
    if ty.is_none_or(|ty| ty.has_counter) {
        return Ok(());
    }
    Err(error(update.instruction.span, "this updates the counter of a buffer that has none").also(at, "says so"))
}

fn check_creation(program: &Program, records: &Records, handle: &Handle) -> Result<()> {
    const MEND: &str =
        "a register is written in the resource's record and in each call that makes its handle; change them all";
    let refuse = |message: String| error(handle.span, message).kind(ErrorKind::Binding);
    let declared = |fault: Diagnostics, it: &Resource| fault.also(it.span, format!("declares {}", it.registers()));
    let (resource, index) = match (handle.action, records.find(handle.action)) {
        (Action::ById { index, .. } | Action::ByBinding { index, .. }, Some(resource)) => (resource, index),
        (Action::ById { class, id, .. }, None) => {
            return Err(refuse(format!("this call asks for {class} {id}, but no record has that ID")));
        }
        (Action::ByBinding { class, binding, .. }, None) => {
            let fault =
                refuse(format!("this call binds {}, but no record declares that range", binding.describe(class)));
            let nearest = records.start(class, binding).map(|at| &records.all[at]);
            return Err(nearest.into_iter().fold(fault.help(MEND), declared));
        }
        _ => return Ok(()),
    };
    let (binding, letter) = (resource.binding, resource.ty.class.register_letter());
    match program.unsigned(index).filter(|_| binding.register != Binding::UNASSIGNED) {
        Some(index) if !(binding.register.into()..=binding.last_register().into()).contains(&index) => {
            let message = format!("this call binds {letter}{index}, which is not a register of {}", resource.label());
            Err(declared(refuse(message), resource).help(MEND))
        }
        _ => Ok(()),
    }
}

/// Fails where an array has moved since the `original`, and a dynamic index still adds what it added there.
pub fn check_moves(program: &Program, shader: &Shader, (original, before): (&Program, &Shader)) -> Result<()> {
    let named = before.resources.iter().zip(0usize..).filter(|it| !it.0.name.is_empty());
    let by_name: FxHashMap<_, _> = named.map(|(it, at)| ((it.ty.class, it.name.as_str()), at)).collect();
    let by_id: FxHashMap<_, _> = before.resources.iter().zip(0..).map(|(it, at)| ((it.ty.class, it.id), at)).collect();
    // An edit that removes a resource changes the IDs after it, so names come first.
    let former = |it: &Resource| match it.name.is_empty() || by_name.is_empty() {
        true => by_id.get(&(it.ty.class, it.id)).copied().filter(|&at| before.resources[at].ty.kind == it.ty.kind),
        false => by_name.get(&(it.ty.class, it.name.as_str())).copied(),
    };
    let has_moved =
        |it: &Resource| former(it).filter(|&at| before.resources[at].binding.register != it.binding.register);
    if !shader.resources.iter().any(|it| it.binding.count > 1 && has_moved(it).is_some()) {
        return Ok(());
    }
    let added_before: FxHashSet<_> = dynamic_indices(original, before)?.into_iter().map(|it| (it.0, it.1)).collect();
    let mut faults = Diagnostics::default();
    for (position, added, at) in dynamic_indices(program, shader)? {
        let resource = &shader.resources[position];
        let Some(former) = has_moved(resource) else { continue };
        let (old, new) = (before.resources[former].binding.register, resource.binding.register);
        let has_followed = added_before.contains(&(former, added.wrapping_sub(new).wrapping_add(old)));
        if added_before.contains(&(former, added)) && !has_followed {
            let (label, letter) = (resource.label(), resource.ty.class.register_letter());
            faults.add(
                error(at, format!("this index still counts from {letter}{old}, but {label} has moved"))
                    .also(resource.span, format!("declares {}", resource.registers()))
                    .help("a dynamic index adds the array's first register; `dxmeta rebind` changes both")
                    .kind(ErrorKind::Binding),
            );
        }
    }
    faults.finish()
}

/// For each handle with a dynamic index: its resource's position, the constant that the index adds, and its place.
fn dynamic_indices(program: &Program, shader: &Shader) -> Result<Vec<(usize, u32, Span)>> {
    let (records, mut found) = (Records::new(program, shader), Vec::new());
    for (_, body) in program.bodies() {
        let parts = ConstantParts::new(program, body);
        for handle in Handles::read(program, body)?.all {
            let index = handle.action.register().filter(|index| index.constant().is_none());
            found.extend(records.position(handle.action).zip(index).map(|it| (it.0, parts.of(it.1), handle.span)));
        }
    }
    Ok(found)
}

fn check_annotation(properties: ResourceProperties, resource: Option<&Resource>, at: Span) -> Result<()> {
    let said = properties
        .decode()
        .ok_or_else(|| error(at, "this annotation names no valid kind of resource or of element"))?;
    let Some(resource) = resource else { return Ok(()) };
    let (said, declared) = (said.stored(), resource.ty.stored());
    // A tbuffer is annotated as what it was in the source, or as the buffer that it became.
    if declared.kind == ResourceKind::TBuffer {
        return Ok(());
    }
    fn differ<T: PartialEq + ToString>(
        what: &str,
        said: Option<T>,
        declared: Option<T>,
    ) -> Option<(&str, String, String)> {
        said.zip(declared)
            .filter(|(said, declared)| said != declared)
            .map(|(said, declared)| (what, said.to_string(), declared.to_string()))
    }
    // A `bool` is stored as a `u32`, and passing a resource to a function can add or drop `unorm` and `snorm`.
    let component = |component: Option<_>| match component? {
        ComponentType::I1 => Some(ComponentType::U32),
        ComponentType::SNormF16 | ComponentType::UNormF16 => Some(ComponentType::F16),
        ComponentType::SNormF32 | ComponentType::UNormF32 => Some(ComponentType::F32),
        other => Some(other),
    };
    let difference = differ("class", Some(said.class), Some(declared.class))
        .or_else(|| differ("kind", Some(said.kind), Some(declared.kind)))
        .or_else(|| differ("component type", component(said.component), component(declared.component)))
        .or_else(|| differ("stride", said.stride, declared.stride));
    difference.map_or(Ok(()), |(what, said, declared)| {
        Err(error(
            at,
            format!("this annotation gives {} the {what} {said}, but its record says {declared}", resource.label()),
        )
        .caption(format!("says {properties}"))
        .also(resource.span, "the record"))
    })
}
