//! Rebinds a module in text, by edits that leave the rest of it as it is.

use rustc_hash::FxHashMap;

use super::{Job, RootSignatureChange, clang, listing, root_metadata, root_signatures};
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::dxil::records::{self, EntryTag};
use crate::front::{self, finished};
use crate::ir::{Definitions, Metadata};
use crate::passes::rebind::record_operands;
use crate::report::listing::{binding_rows, root_signature, root_signature_comment};
use crate::shader::{Matches, Plan, Shader};
use crate::text::{Edits, Module, Source};

pub fn rebind(source: &Source, job: Job) -> Result<(Vec<u8>, Matches)> {
    let (module, change) = (Module::parse(source)?, &job.options.root_signature);
    let (mut shader, is_finished) = (front::bound_shader(&module)?, front::is_finished(&module)?);
    if shader.names_stripped {
        add_names(source, &mut shader);
    }
    let (plan, matches) = job.plan(&shader)?;
    let in_comment = root_signature(source)?;
    let comment_span = in_comment.as_ref().map(|signature| signature.span);
    root_signatures::check(&module, &shader, in_comment, &plan, change)?;

    let mut edits = Edits::default();
    if !plan.is_empty() {
        clang::move_bindings(&module, &shader, &plan, &mut edits)?;
    }
    if !plan.is_empty() && is_finished {
        move_records(&module, &shader, &plan, &mut edits)?;
        listing::move_handles(&module, &shader, &plan, &mut edits)?;
        for row in binding_rows(source) {
            let Some(new) = plan.new_binding(row.class, row.id) else { continue };
            edits.replace(row.span, row.with_register(new.register, new.space));
        }
    }
    root_signatures::refuse_subobjects_in(&module, &shader, change)?;
    if root_signatures::displaces_own(&shader, change) {
        change_root_signature(&module, &shader, comment_span, change, &mut edits)?;
    }
    Ok((edits.finish(source).apply(source).into_bytes(), matches))
}

/// DXC takes the names out of the records, and prints them in the table above the code.
fn add_names(source: &Source, shader: &mut Shader) {
    let names: FxHashMap<_, _> = binding_rows(source).map(|row| ((row.class, row.id), row.name())).collect();
    for resource in &mut shader.resources {
        resource.name = names.get(&(resource.ty.class, resource.id)).copied().unwrap_or_default().into();
    }
}

/// Gives an integer in metadata another value, unless it has it.
pub fn set_number(operand: &Metadata, number: i32, edits: &mut Edits) {
    if let Some(old) = operand.operand().filter(|old| old.u32() != Some(number as u32)) {
        edits.replace(old.span, number.to_string());
    }
}

fn move_records(module: &Module, shader: &Shader, plan: &Plan, edits: &mut Edits) -> Result<()> {
    let Some(table) = module.sole_tuple(records::RESOURCES)? else { return Ok(()) };
    // The shader has a resource for each record, in this order.
    let mut resources = shader.resources.iter();
    for list in table.iter() {
        for (record, resource) in module.list(list, "a list of resources")?.iter().zip(&mut resources) {
            let Some(new) = plan.move_of(resource) else { continue };
            let record = module.tuple(record, "a resource record")?;
            record_operands(new).into_iter().for_each(|(at, number)| set_number(&record[at], number, edits));
        }
    }
    Ok(())
}

/// A listing has its root signature in a comment, if anywhere, and clang's output has it in metadata.
fn change_root_signature(
    module: &Module,
    shader: &Shader,
    comment: Option<Span>,
    change: &RootSignatureChange,
    edits: &mut Edits,
) -> Result<()> {
    if let Some(at) = shader.entry_points.iter().find_map(|entry| entry.span_of(EntryTag::RootSignature)) {
        return Err(error(at, "this root signature cannot be changed in text")
            .help("build a container first, and rebind that")
            .kind(ErrorKind::Unsupported));
    }
    let new = if let RootSignatureChange::Replace(new) = change { Some(new) } else { None };
    let in_comment = new.filter(|_| finished::is_from_dxc(module));
    match (comment, in_comment.map(|new| root_signature_comment(new, module.source.newline()))) {
        (Some(old), Some(new)) => edits.replace(old, new.trim_end().into()),
        (Some(old), None) => edits.remove(old),
        (None, Some(new)) => edits.insert(0, [&new, ";", module.source.newline()].concat()),
        (None, None) => {}
    }
    root_metadata::set(module, shader.sole_entry().zip(new.filter(|_| in_comment.is_none())), edits)
}
