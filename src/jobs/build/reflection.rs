//! Makes the program of a STAT part: the shader's metadata with names, members and usage, and no code.
//!
//! An original's cannot be copied after an edit: D3D's reflection would report the old bindings.

use rustc_hash::FxHashMap;

use super::original::Original;
use crate::diagnostic::{ErrorKind, Result, Span, error, gather};
use crate::dxil::ResourceClass;
use crate::dxil::records::{self as names, ElementTag, ResourceField};
use crate::front::code;
use crate::ir::{Importer, MetadataId, Program, Type, TypeDef, TypeId};
use crate::passes::records::{self, ENTRY_SIGNATURES, position};
use crate::passes::strip::annotates_structs;
use crate::shader::{Resource, Shader};

/// Where a signature element has its tags.
const ELEMENT_TAGS: usize = 10;
/// The tags of a field's annotation.
const CBUFFER_OFFSET: u32 = 3;
const USED: u32 = 9;

pub fn describe(program: &mut Program, shader: &Shader, original: Option<&Original>, at: Span) -> Result<Program> {
    let mut described = program.without_code();
    if let Some((old, old_shader)) = original.and_then(|original| original.described.as_ref()) {
        carry_names(&mut described, shader, (old, old_shader), at)?;
    }
    mark_members(&mut described, &code::cbuffer_reads(program, shader)?);
    // Only from 1.5 on do signatures say what is used, so STAT states 0.0, which means the latest.
    if !shader.target.validator_at_least(1, 5) {
        let mut marked = shader.clone();
        code::mark_signature_usage(program, &mut marked);
        mark_signatures(&mut described, &marked);
    }
    let zero = Some(described.metadata_int(TypeId::I32, 0));
    let latest = described.metadata.tuple([zero; 2], at);
    described.metadata.set_list(names::VALIDATOR_VERSION, vec![latest]);
    Ok(described)
}

/// What a record's symbol points at, without any arrays around it.
fn holder(program: &Program, record: MetadataId) -> Option<TypeId> {
    let symbol = program.metadata.as_constant(program.metadata.operand(record, position(ResourceField::Symbol))?)?;
    let inner = |&ty: &TypeId| match program.types[ty] {
        TypeDef::Pointer(inner, _) => inner,
        TypeDef::Array(_, inner) => Some(inner),
        _ => None,
    };
    std::iter::successors(Some(program.constants[symbol].ty), inner).last()
}

/// A resource with its record, and the type that its symbol holds.
#[derive(Clone, Copy)]
struct Known<'p> {
    resource: &'p Resource,
    record: MetadataId,
    holder: Option<&'p Type<'static>>,
}

impl<'p> Known<'p> {
    fn all(program: &'p Program, shader: &'p Shader, class: ResourceClass) -> Vec<Self> {
        let known = |(resource, record)| Self {
            resource,
            record,
            holder: holder(program, record).map(|ty| program.types.tree(ty)),
        };
        shader
            .resources
            .iter()
            .zip(records::resource_records(program))
            .map(known)
            .filter(|it| it.resource.ty.class == class)
            .collect()
    }

    /// All that an edit of its registers leaves as it was.
    fn likeness(self) -> impl Eq + std::hash::Hash {
        let ty = self.resource.ty;
        (self.holder, ty.kind, ty.stride, ty.component, ty.size.filter(|_| ty.class == ResourceClass::CBuffer))
    }
}

/// The old resource that each new one is, if it is one.
fn twins<'p>(new: &[Known<'p>], old: &[Known<'p>]) -> Result<Vec<Option<Known<'p>>>> {
    let named: FxHashMap<_, _> = old.iter().map(|it| (&it.resource.name, *it)).collect();
    let fits = |new: &Known<'p>, old: &Known<'p>| {
        new.likeness() == old.likeness()
            && named.get(&new.resource.name).is_none_or(|it| new.resource.name.is_empty() || it.record == old.record)
    };
    // An edit that only moves registers keeps the IDs, and so does one that only adds to the end.
    let is_in_place = |(now, before): (&Known<'p>, &Known<'p>)| {
        fits(now, before) && (new.len() == old.len() || now.resource.binding == before.resource.binding)
    };
    if new.len() >= old.len() && new.iter().zip(old).all(is_in_place) {
        return Ok((0..new.len()).map(|index| old.get(index).copied()).collect());
    }
    let claimed: rustc_hash::FxHashSet<_> = new.iter().map(|it| &it.resource.name).collect();
    let mut alike: FxHashMap<_, (usize, Vec<Known>)> = FxHashMap::default();
    new.iter().filter(|it| it.resource.name.is_empty()).for_each(|it| alike.entry(it.likeness()).or_default().0 += 1);
    old.iter()
        .filter(|it| !claimed.contains(&it.resource.name))
        .for_each(|it| alike.entry(it.likeness()).or_default().1.push(*it));
    gather(new.iter().map(|it| match alike.get(&it.likeness()).map(|group| (group.0, group.1.as_slice())) {
        _ if !it.resource.name.is_empty() => Ok(named.get(&it.resource.name).copied().filter(|old| fits(it, old))),
        None | Some((_, [])) => Ok(None),
        Some((1, &[only])) => Ok(Some(only)),
        Some((_, fitting)) => {
            let names = Vec::from_iter(fitting.iter().take(3).map(|it| it.resource.label())).join(" or ");
            Err(error(
                it.resource.span,
                format!("cannot tell whether {} is the original's {names}", it.resource.label()),
            )
            .help("write its name in its record")
            .kind(ErrorKind::Mismatch))
        }
    }))
}

fn carry_names(
    described: &mut Program,
    shader: &Shader,
    (old, old_shader): (&Program, &Shader),
    at: Span,
) -> Result<()> {
    let (name_at, mut nameless) = (position(ResourceField::Name), Vec::new());
    for class in ResourceClass::ALL {
        let new = Known::all(described, shader, class);
        let pairs = new
            .iter()
            .zip(twins(&new, &Known::all(old, old_shader, class))?)
            .filter(|it| it.0.resource.name.is_empty());
        nameless.extend(pairs.filter_map(|(new, twin)| Some((new.record, twin?.resource.name.clone()))));
    }
    for (record, name) in nameless {
        let name = described.metadata.string(name);
        records::set_operand(described, record, name_at, Some(name));
    }
    let mut annotations = described.metadata.list(names::TYPE_ANNOTATIONS).to_vec();
    if !annotations.iter().any(|&list| annotates_structs(described, list)) {
        let of_structs = Vec::from_iter(
            old.metadata.list(names::TYPE_ANNOTATIONS).iter().copied().filter(|&it| annotates_structs(old, it)),
        );
        annotations.splice(0..0, Importer::new(old, described, at).metadata(&of_structs, described));
    }
    if !annotations.is_empty() {
        described.metadata.set_list(names::TYPE_ANNOTATIONS, annotations);
    }
    Ok(())
}

/// Marks the members that the code reads, given the index of a resource and an offset for each read.
fn mark_members(program: &mut Program, reads: &[(usize, u32)]) {
    let (table, all) = (&program.metadata, records::resource_records(program));
    let lists = table.list(names::TYPE_ANNOTATIONS).iter().filter(|&&list| annotates_structs(program, list));
    let pairs = lists.flat_map(|&list| table.operands(list)[1..].as_chunks().0);
    let annotated =
        |&[ty, node]: &[Option<MetadataId>; 2]| Some((program.constants[table.as_constant(ty?)?].ty, node?));
    let annotations: FxHashMap<_, _> = pairs.filter_map(annotated).collect();
    // Many cbuffers can have one struct.
    let in_struct =
        |&(resource, offset): &(usize, u32)| Some((*annotations.get(&holder(program, all[resource])?)?, offset));
    let mut reads = Vec::from_iter(reads.iter().filter_map(in_struct));
    reads.sort_unstable();
    for reads in reads.chunk_by(|a, b| a.0 == b.0) {
        let (node, mut offsets) = (reads[0].0, Vec::new());
        for (index, field) in program.metadata.operands(node).iter().enumerate() {
            offsets.extend(
                field
                    .and_then(|field| records::tag_value(program, field, CBUFFER_OFFSET))
                    .map(|offset| (offset, index)),
            );
        }
        offsets.sort_unstable();
        for &(_, read) in reads {
            let Some(&(_, index)) = offsets[..offsets.partition_point(|it| it.0 <= read.into())].last() else {
                continue;
            };
            let field = program.metadata.operand(node, index);
            if field.and_then(|field| records::tag_value(program, field, USED)) != Some(1) {
                let truth = program.metadata_int(TypeId::I1, 1);
                let marked = records::with_tag(program, field, USED, Some(truth));
                records::set_operand(program, node, index, marked);
            }
        }
    }
}

/// Inputs and outputs can share their nodes, so each list is made anew.
fn mark_signatures(program: &mut Program, shader: &Shader) {
    let by_name: FxHashMap<_, _> = shader.entry_points.iter().map(|entry| (entry.name.as_bytes(), entry)).collect();
    for record in program.metadata.list(names::ENTRY_POINTS).to_vec() {
        let entry = program.metadata.operand(record, 1).and_then(|name| by_name.get(program.metadata.as_string(name)?));
        let Some((entry, mut lists)) = entry.zip(program.metadata.operand(record, ENTRY_SIGNATURES)) else { continue };
        for (index, elements) in entry.signatures.all().into_iter().enumerate() {
            let Some(list) = program.metadata.operand(lists, index) else { continue };
            let mut nodes = program.metadata.operands(list).to_vec();
            for (node, element) in nodes.iter_mut().flatten().zip(elements).filter(|it| it.1.used_mask != 0) {
                let mask = program.metadata_int(TypeId::I32, element.used_mask);
                let tags = program.metadata.operand(*node, ELEMENT_TAGS);
                let tags = records::with_tag(program, tags, ElementTag::UsedMask as u32, Some(mask));
                *node = program.metadata.with_operand(*node, ELEMENT_TAGS, tags);
            }
            let list = program.metadata.tuple(nodes, entry.span);
            lists = program.metadata.with_operand(lists, index, Some(list));
        }
        records::set_operand(program, record, ENTRY_SIGNATURES, Some(lists));
    }
}
