//! Writes the `!dx.*` metadata into a module, and takes out what it replaces.

use super::nodes::{NodeRef, Nodes};
use super::symbols::Symbols;
use crate::diagnostic::{Result, Span, ensure};
use crate::dxil::records::{self, EntryTag, ResourceField, ResourceTag};
use crate::dxil::{ResourceClass, ResourceType, ShaderFlags, Stage, Version};
use crate::front::{Origin, Translation, lists};
use crate::ir::{Definitions, Type};
use crate::shader::{EntryPoint, Resource, Target};
use crate::text::{Edits, GlobalId, Module};

const HINT: &str = "hlsl.controlflow.hint";
const DXIL_HINTS: &str = "dx.controlflow.hints";

pub fn write<'a>(module: &Module<'a>, translation: Translation<'a>, edits: &mut Edits) -> Result<()> {
    let mut nodes = Nodes::for_records(translation.shader.resources.len());
    let mut named = target_lists(module, &translation.shader.target, &mut nodes);
    let resources = resource_table(module, &translation, &mut nodes, edits)?;
    named.push((records::RESOURCES, Vec::from_iter(resources)));
    named.push((records::ENTRY_POINTS, entry_records(module, &translation, resources, &mut nodes)?));
    drop(translation);
    named.retain(|(_, list)| !list.is_empty());
    let hints = branch_hints(module, &mut nodes)?;

    let lists: Vec<Span> = lists::NAMES.iter().flat_map(|name| module.named_metadata_spans(name)).collect();
    let released: Vec<Span> = lists.iter().copied().chain(hints.iter().map(|hint| hint.0)).collect();
    for span in module.nodes_orphaned_by(&released)?.into_iter().chain(lists) {
        edits.remove(span);
    }

    let (first, last_span) = module.last_node().map_or((0, Span::default()), |(id, span)| (u64::from(id) + 1, span));
    ensure!(first + nodes.len() as u64 <= u32::MAX.into(), last_span, "no node numbers are left after this one");
    let roots = named.iter().flat_map(|(_, list)| list).chain(hints.iter().map(|hint| &hint.1));
    let numbered = nodes.number(roots.copied(), first as u32);

    for (span, node) in hints {
        let mut attachment = format!("!{DXIL_HINTS} ");
        numbered.push_reference(&mut attachment, node);
        edits.replace(span, attachment);
    }
    let newline = module.source.newline();
    let mut lines = String::new();
    for (name, list) in named {
        for (n, &node) in list.iter().enumerate() {
            lines.push_str(&if n == 0 { format!("!{name} = !{{") } else { ", ".into() });
            numbered.push_reference(&mut lines, node);
        }
        lines.extend(["}", newline]);
    }
    let (last_list, last_node) =
        (module.named_metadata_items().next_back().map(|item| item.1.end()), module.end_of_nodes());
    super::insert_section(module, edits, last_list, None, lines);
    super::insert_section(
        module,
        edits,
        last_node.filter(|&end| last_list.is_some_and(|list| list < end)),
        None,
        numbered.definitions(newline),
    );
    Ok(())
}

/// The lists that describe the target, less those that the module has.
fn target_lists(module: &Module, target: &Target, nodes: &mut Nodes) -> Vec<(&'static str, Vec<NodeRef>)> {
    let lists = [
        (records::VALIDATOR_VERSION, None, target.validator),
        (records::SHADER_MODEL, target.stage.profile(), target.shader_model),
        (records::DXIL_VERSION, None, target.dxil),
    ];
    let missing = lists.into_iter().filter(|list| module.named_metadata_spans(list.0).next().is_none());
    let write = |(name, profile, version): (_, Option<&str>, Version)| {
        let node = nodes.add(|node| {
            profile.map(|profile| node.string(profile));
            node.i32(version.major).i32(version.minor);
        });
        (name, Vec::from_iter(node))
    };
    missing.map(write).collect()
}

fn resource_table<'a>(
    module: &Module<'a>,
    translation: &Translation<'a>,
    nodes: &mut Nodes,
    edits: &mut Edits,
) -> Result<Option<NodeRef>> {
    let mut symbols =
        Symbols::new(module, translation.origins.iter().filter(|it| matches!(it, Origin::Handle { .. })).count());
    let mut records: [Vec<Option<NodeRef>>; 4] = Default::default();
    let mut last: Option<(ResourceType, Option<NodeRef>)> = None;
    for (resource, origin) in translation.shader.resources.iter().zip(&translation.origins) {
        let tags =
            last.filter(|last| last.0 == resource.ty).map_or_else(|| resource_tags(&resource.ty, nodes), |last| last.1);
        last = Some((resource.ty, tags));
        records[resource.ty.class as usize].push(resource_record(resource, symbols.of(resource, origin)?, tags, nodes));
    }
    symbols.define(edits);
    let lists: Vec<_> = ResourceClass::ALL
        .into_iter()
        .map(|class| nodes.add_unique(|list| records[class as usize].iter().for_each(|&record| _ = list.node(record))))
        .collect();
    Ok(lists
        .iter()
        .any(Option::is_some)
        .then(|| nodes.add(|table| lists.iter().for_each(|&list| _ = table.node(list))))
        .flatten())
}

fn resource_tags(ty: &ResourceType, nodes: &mut Nodes) -> Option<NodeRef> {
    nodes.add(|tags| {
        let numbers = [
            (ResourceTag::ComponentType, ty.component.map(|component| component as u32)),
            (ResourceTag::Stride, ty.stride),
            (ResourceTag::FeedbackType, ty.feedback.map(|feedback| feedback as u32)),
            (ResourceTag::Atomic64, ty.atomic64.then_some(1)),
        ];
        for (tag, number) in numbers {
            number.map(|number| tags.i32(tag as u32).i32(number));
        }
        if ty.class == ResourceClass::Uav && ty.reorder_coherent {
            tags.i32(ResourceTag::ReorderCoherent as u32).bool(true);
        }
    })
}

/// Its class and its ID make a record like no other.
fn resource_record(resource: &Resource, symbol: &str, tags: Option<NodeRef>, nodes: &mut Nodes) -> Option<NodeRef> {
    let ty = &resource.ty;
    nodes.add_unique(|record| {
        for field in records::resource_fields(ty.class) {
            match field {
                ResourceField::Id => record.i32(resource.id),
                ResourceField::Symbol => record.spelled(symbol),
                ResourceField::Name => record.string(&resource.name),
                ResourceField::Space => record.i32(resource.binding.space),
                ResourceField::LowerBound => record.i32(resource.binding.register),
                ResourceField::Count => record.i32(resource.binding.count),
                ResourceField::Kind => record.i32(ty.kind as u32),
                ResourceField::SampleCount => record.i32(ty.sample_count),
                ResourceField::GloballyCoherent => record.bool(ty.globally_coherent),
                ResourceField::HasCounter => record.bool(ty.has_counter),
                ResourceField::RasterizerOrdered => record.bool(ty.rasterizer_ordered),
                ResourceField::Size => record.i32(ty.size.unwrap_or(0)),
                ResourceField::SamplerMode => record.i32(ty.sampler_mode as u32),
                ResourceField::Tags => record.node(tags),
            };
        }
    })
}

fn entry_records(
    module: &Module,
    translation: &Translation,
    resources: Option<NodeRef>,
    nodes: &mut Nodes,
) -> Result<Vec<NodeRef>> {
    let shader = &translation.shader;
    let (mut records, mut unclaimed) = (Vec::new(), (resources, shader.flags));
    // The first record holds the resources and flags: in a library an extra one, without a function.
    let mut add = |function: &dyn std::fmt::Display, entry: Option<&EntryPoint>| {
        let (resources, flags) = std::mem::take(&mut unclaimed);
        let properties = entry_properties(entry, flags, &shader.target, nodes);
        let name = entry.map_or("", |entry| &entry.name);
        records.extend(
            nodes.add(|record| _ = record.value(function).string(name).node(None).node(resources).node(properties)),
        );
    };
    if shader.target.stage == Stage::Library {
        add(&"null", None);
    }
    let typed_pointers = !shader.entry_points.is_empty() && module.has_typed_pointers();
    for (entry, &function) in shader.entry_points.iter().zip(&translation.entry_functions) {
        let pointer = if typed_pointers { function_pointer(module, function)? } else { Type::PTR };
        add(&format_args!("{pointer} {}", module.global(function).name.global()), Some(entry));
    }
    Ok(records)
}

fn function_pointer<'a>(module: &Module<'a>, function: GlobalId) -> Result<Type<'a>> {
    Ok(Type::Function(module.function_header(function)?.ty.into()).pointer(0))
}

fn entry_properties(
    entry: Option<&EntryPoint>,
    flags: ShaderFlags,
    target: &Target,
    nodes: &mut Nodes,
) -> Option<NodeRef> {
    let mut numbers = |numbers: &[u32]| nodes.add(|node| numbers.iter().for_each(|&number| _ = node.i32(number)));
    let threads = entry.and_then(|entry| entry.threads).map(|threads| (EntryTag::Threads, numbers(&threads)));
    let wave_size =
        entry.and_then(|entry| entry.wave_size).map(|size| match target.shader_model >= Version::new(6, 8) {
            true => (EntryTag::WaveSizeRange, numbers(&[size.min, size.max, size.preferred])),
            false => (EntryTag::WaveSize, numbers(&[size.min])),
        });
    nodes.add(|properties| {
        if !flags.is_empty() {
            properties.i32(EntryTag::Flags as u32).value(format_args!("i64 {}", flags.bits() as i64));
        }
        if let Some(entry) = entry.filter(|entry| entry.stage != target.stage) {
            properties.i32(EntryTag::Stage as u32).i32(entry.stage as u32);
        }
        for (tag, node) in threads.into_iter().chain(wave_size) {
            properties.i32(tag as u32).node(node);
        }
    })
}

/// Each branch hint's attachment, and the node that replaces its own.
fn branch_hints(module: &Module, nodes: &mut Nodes) -> Result<Vec<(Span, NodeRef)>> {
    let mut hints = Vec::new();
    for (span, attachment) in module.attachments(HINT)? {
        let node = module.tuple(&attachment.node, "a branch hint")?;
        let [_, hint] = node.exactly("a branch hint")?;
        let hint = hint.u32("a branch hint")?;
        hints.extend(Some(span).zip(nodes.add(|node| _ = node.string(DXIL_HINTS).i32(hint))));
    }
    Ok(hints)
}
