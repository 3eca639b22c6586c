//! The rules for `!dx.*` metadata that the model does not keep.

use super::resources::LARGEST_CBUFFER;
use super::{annotations, members, versions};
use crate::diagnostic::{Diagnostics, Result, ensure, error, gather};
use crate::dxil::records::{self, EntryTag, ResourceTag};
use crate::dxil::{ResourceClass, ResourceKind, Stage};
use crate::front::lists::flatten_arrays;
use crate::ir::{Definitions, Metadata, MetadataKind, Tuple, Type};
use crate::shader::{Resource, Shader};

pub fn check(module: &dyn Definitions, shader: &Shader, faults: &mut Diagnostics) {
    faults.keep(entry_points(module, shader));
    let Some(sizes) = faults.keep(annotations::check(module, shader.target.dxil)) else { return };
    let mut layouts = members::StructLayouts::default();
    for (resource, record) in shader.resources.iter().zip(faults.keep(resource_records(module)).unwrap_or_default()) {
        let result = tags(module, resource, &record).and_then(|()| match (&resource.members, holder(&record)) {
            (Some(members), Some((_, Type::Named(name)))) if resource.ty.kind == ResourceKind::CBuffer => {
                let size = sizes.get(name).copied().filter(|&size| size <= LARGEST_CBUFFER);
                size.map_or(Ok(()), |size| layouts.check(members, size, record.span))
            }
            _ => Ok(()),
        });
        faults.keep(result.map_err(|faults| faults.within(&resource.label())));
    }
}

/// In the order of the shader's resources.
pub fn resource_records<'a>(module: &dyn Definitions<'a>) -> Result<Vec<Tuple<'a>>> {
    let Some(table) = module.sole_tuple(records::RESOURCES)? else { return Ok(Vec::new()) };
    let lists = gather(table.iter().map(|list| module.list(list, "a list of resources")))?;
    gather(lists.iter().flat_map(|list| list.iter()).map(|record| module.tuple(record, "a resource record")))
}

/// How many of what type a record's symbol points at.
pub fn holder<'t, 'a>(record: &'t Tuple<'a>) -> Option<(u64, &'t Type<'a>)> {
    let Type::Pointer { pointee, .. } = &record.get(1)?.operand()?.ty else { return None };
    Some(flatten_arrays(pointee.as_deref()?))
}

/// The reader takes a UAV's tags on an SRV too.
fn tags<'a>(module: &dyn Definitions<'a>, resource: &Resource, record: &Tuple<'a>) -> Result<()> {
    let (ResourceClass::Srv, Some(list)) = (resource.ty.class, record.last()) else { return Ok(()) };
    for (tag, value) in module.list(list, "the tags")?.tagged("the list of tags")? {
        let is_known = matches!(ResourceTag::from_repr(tag), Some(ResourceTag::ComponentType | ResourceTag::Stride));
        ensure!(is_known, value.span, "an SRV has no tag {tag}");
    }
    Ok(())
}

fn entry_points(module: &dyn Definitions, shader: &Shader) -> Result<()> {
    let (stage, list) = (shader.target.stage, module.named_metadata(records::ENTRY_POINTS)?);
    let Some((first, others)) = list.as_deref().and_then(<[_]>::split_first) else {
        let at = versions::place(module, records::SHADER_MODEL);
        ensure!(stage != Stage::Library, at, "a library needs a record in `!{}`", records::ENTRY_POINTS);
        return Ok(());
    };
    if let (Some(second), false) = (others.first(), stage == Stage::Library) {
        return Err(error(second.span, "only a library has several records of entry points"));
    }
    let first = module.tuple(first, "an entry point")?;
    let [_, _, _, own, properties] = first.exactly("an entry point")?;
    if stage == Stage::Library {
        for (tag, value) in module.list(properties, "the properties")?.tagged("the list of properties")? {
            ensure!(EntryTag::from_repr(tag).is_some(), value.span, "tag {tag} means nothing here");
        }
    }
    let table = module.named_metadata(records::RESOURCES)?;
    let is_same = match table.as_deref().and_then(<[_]>::first) {
        Some(table) if !shader.resources.is_empty() => is_same_table(module, own, table)?,
        _ => module.list(own, "the resources")?.iter().all(Metadata::is_null),
    };
    if !is_same {
        return Err(error(own.span, "the entry point's resources are not those of `!dx.resources`")
            .help("drivers take them from here, so both must name one node"));
    }
    Ok(())
}

/// LLVM makes one node of equal ones, so a text may spell the table twice.
fn is_same_table<'a>(module: &dyn Definitions<'a>, first: &Metadata<'a>, second: &Metadata<'a>) -> Result<bool> {
    if matches!((&first.kind, &second.kind), (MetadataKind::Reference(a), MetadataKind::Reference(b)) if a == b) {
        return Ok(true);
    }
    let numbers = |record: &Metadata<'a>| -> Result<Vec<_>> {
        Ok(module.tuple(record, "a record")?.iter().map(|it| it.u64("").ok()).collect())
    };
    let list = |list: &Metadata<'a>| gather(module.list(list, "a list of resources")?.iter().map(numbers));
    let bindings = |table| gather(module.list(table, "the resources")?.iter().map(list));
    Ok(bindings(first)? == bindings(second)?)
}
