//! `print<dxil-resources>`: each resource, and the calls that bind it.

use std::fmt::{self, Write};

use crate::diagnostic::{Result, printable};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::front::handles::types;
use crate::front::{self, Origin};
use crate::ir::Layouts;
use crate::shader::{Binding, Resource};
use crate::text::Module;

pub fn resources(module: &Module, text: &mut String) -> Result<()> {
    let ((mut bindings, counters), layouts) = (front::bindings_to_print(module)?, Layouts::new(module)?);
    if bindings.calls.is_empty() && front::is_finished(module)? {
        bindings.resources = front::finished::read(module)?.resources;
    }
    for (index, resource) in bindings.resources.iter().enumerate() {
        let direction = match (counters.up.contains(&index), counters.down.contains(&index)) {
            (true, true) => "Invalid",
            (true, false) => "Increment",
            (false, true) => "Decrement",
            (false, false) => "Unknown",
        };
        let declared = match bindings.origins.get(index) {
            Some(Origin::Handle { ty, .. }) => types::resource_type(ty, &layouts, resource.span)?,
            _ => resource.ty,
        };
        _ = writeln!(text, "Resource {index}:");
        _ = write_binding(resource, direction, text).and_then(|()| write_type(&declared, text));
        text.push('\n');
    }
    for call in &bindings.calls {
        let words: Vec<_> =
            module.code()[call.span.range()].lines().map(str::trim).filter(|it| !it.is_empty()).collect();
        _ = writeln!(text, "Call bound to {}:  {}", call.resource, printable(&words.join(" ")));
    }
    Ok(())
}

fn write_binding(resource: &Resource, direction: &str, text: &mut String) -> fmt::Result {
    if !resource.name.is_empty() {
        writeln!(text, "  Name: {}", printable(&resource.name))?;
    }
    let Binding { space, register, count } = resource.binding;
    write!(text, "  Binding:\n    Record ID: {}\n    Space: {space}\n", resource.id)?;
    write!(text, "    Lower Bound: {register}\n    Size: {count}\n")?;
    write!(text, "  Globally Coherent: {}\n  Counter Direction: {direction}\n", u8::from(resource.ty.globally_coherent))
}

fn write_type(ty: &ResourceType, text: &mut String) -> fmt::Result {
    writeln!(text, "  Class: {}", super::root_signatures::class_name(ty.class))?;
    match ty.kind {
        ResourceKind::TypedBuffer => writeln!(text, "  Kind: Buffer")?,
        kind => writeln!(text, "  Kind: {kind}")?,
    }
    match ty.class {
        ResourceClass::CBuffer => return writeln!(text, "  CBuffer size: {}", ty.size.unwrap_or(0)),
        ResourceClass::Sampler => return writeln!(text, "  Sampler Type: {}", ty.sampler_mode),
        ResourceClass::Uav => writeln!(text, "  IsROV: {}", u8::from(ty.rasterizer_ordered))?,
        ResourceClass::Srv => {}
    }
    if ty.kind.is_multisampled() {
        writeln!(text, "  Sample Count: {}", ty.sample_count)?;
    }
    if let Some(stride) = ty.stride {
        write!(text, "  Buffer Stride: {stride}\n  Alignment: {}\n", ty.alignment_log2)?;
    }
    if let Some((component, stored)) = ty.component.zip(ty.stored().component).filter(|_| ty.kind.is_typed()) {
        let note = if stored == component { String::new() } else { format!(" (stored as {stored})") };
        writeln!(text, "  Element Type: {component}{note}")?;
        ty.component_count.map_or(Ok(()), |count| writeln!(text, "  Element Count: {count}"))?;
    }
    ty.feedback.map_or(Ok(()), |feedback| writeln!(text, "  Feedback Type: {feedback}"))
}
