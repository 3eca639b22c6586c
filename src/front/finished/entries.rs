//! The records of `!dx.entryPoints`.

use crate::diagnostic::{Result, ensure, error, gather};
use crate::dxil::records::{self, ElementTag, EntryTag};
use crate::dxil::{ComponentType, Interpolation, ShaderFlags, Stage, SystemValue};
use crate::ir::{Definitions, Metadata, Tuple};
use crate::shader::{EntryPoint, SignatureElement, Signatures, StageState, Target, WaveSize};

pub fn read<'a>(module: &dyn Definitions<'a>, target: &Target) -> Result<(Vec<EntryPoint>, ShaderFlags)> {
    let Some(list) = module.named_metadata(records::ENTRY_POINTS)? else { return Ok(Default::default()) };
    let records = gather(list.iter().map(|record| entry_record(module, record, target)))?;
    let flags = records.iter().map(|record| record.1).collect();
    let entries: Vec<_> = records.into_iter().filter_map(|record| record.0).collect();
    if let [first, second, ..] = entries.as_slice()
        && target.stage != Stage::Library
    {
        return Err(error(second.span, "only a library can have several entry points").also(first.span, "the first"));
    }
    Ok((entries, flags))
}

fn entry_record<'a>(
    module: &dyn Definitions<'a>,
    record: &Metadata<'a>,
    target: &Target,
) -> Result<(Option<EntryPoint>, ShaderFlags)> {
    let record = module.tuple(record, "an entry point")?;
    let [function, name, signatures, _resources, properties] = record.exactly("an entry point")?;
    let mut entry = EntryPoint::new(name.string("the entry point's name")?.into(), target.stage, record.span);
    entry.signatures = read_signatures(module, signatures)?;
    let mut flags = ShaderFlags::empty();
    for (tag, value) in module.list(properties, "the properties")?.tagged("the list of properties")? {
        match EntryTag::from_repr(tag) {
            Some(EntryTag::Flags) => flags = ShaderFlags::from_bits_retain(value.u64("the flags")?),
            Some(EntryTag::Stage) => entry.stage = value.choice("the stage", Stage::from_repr)?,
            Some(tag) => read_property(module, tag, &module.tuple(value, "a property")?, &mut entry)?,
            None => {}
        }
    }
    // A library's first record holds only its resources and flags. DXC's STAT part has no functions.
    let is_entry = !function.is_null() || !entry.name.is_empty();
    Ok((is_entry.then_some(entry), flags))
}

fn read_property<'a>(
    module: &dyn Definitions<'a>,
    tag: EntryTag,
    node: &Tuple<'a>,
    entry: &mut EntryPoint,
) -> Result<()> {
    let what = "the stage's state";
    let mut read_threads = |node: &Tuple| {
        entry.threads_span = node.span;
        node.u32s("the thread counts").map(|threads| entry.threads = Some(threads))
    };
    match tag {
        EntryTag::Threads => read_threads(node)?,
        EntryTag::WaveSize => {
            let [min] = node.u32s("the wave size")?;
            entry.wave_size = Some(WaveSize { min, max: 0, preferred: 0 });
        }
        EntryTag::WaveSizeRange => {
            let [min, max, preferred] = node.u32s("the wave sizes")?;
            entry.wave_size = Some(WaveSize { min, max, preferred });
        }
        EntryTag::Geometry => {
            let [input_primitive, max_vertices, stream_mask, output_topology, instances] = node.u32s(what)?;
            entry.state =
                Some(StageState::Geometry { input_primitive, max_vertices, stream_mask, output_topology, instances });
        }
        EntryTag::Domain => {
            let [domain, input_control_points] = node.u32s(what)?;
            entry.state = Some(StageState::Domain { domain, input_control_points });
        }
        EntryTag::Hull => {
            let [_function, inputs, outputs, domain, partitioning, primitive, _max_factor] = node.exactly(what)?;
            entry.state = Some(StageState::Hull {
                input_control_points: inputs.u32(what)?,
                output_control_points: outputs.u32(what)?,
                domain: domain.u32(what)?,
                partitioning: partitioning.u32(what)?,
                output_primitive: primitive.u32(what)?,
            });
        }
        EntryTag::Mesh => {
            let [threads, vertices, primitives, topology, payload] = node.exactly(what)?;
            read_threads(&module.tuple(threads, "the thread counts")?)?;
            entry.state = Some(StageState::Mesh {
                max_vertices: vertices.u32(what)?,
                max_primitives: primitives.u32(what)?,
                output_topology: topology.u32(what)?,
                payload_size: payload.u32(what)?,
            });
        }
        EntryTag::Amplification => {
            let [threads, payload] = node.exactly(what)?;
            read_threads(&module.tuple(threads, "the thread counts")?)?;
            entry.state = Some(StageState::Amplification { payload_size: payload.u32(what)? });
        }
        EntryTag::Flags | EntryTag::Stage => {}
    }
    Ok(())
}

fn read_signatures<'a>(module: &dyn Definitions<'a>, signatures: &Metadata<'a>) -> Result<Signatures> {
    if signatures.is_null() {
        return Ok(Signatures::default());
    }
    let lists = module.tuple(signatures, "the signatures")?;
    let [input, output, patch] = lists.exactly("the list of signatures")?.each_ref().map(|list| {
        let list = module.list(list, "a signature")?;
        ensure!(list.len() <= u8::MAX.into(), list.span, "a signature cannot have {} elements", list.len());
        gather(list.iter().map(|element| read_element(module, element)))
    });
    Ok(Signatures { input: input?, output: output?, patch: patch? })
}

fn read_element<'a>(module: &dyn Definitions<'a>, element: &Metadata<'a>) -> Result<SignatureElement> {
    /// A signature has 32 registers of four components.
    const ROWS: u32 = 32;
    let record = module.tuple(element, "a signature element")?;
    let [_id, semantic, component, system_value, indices, interpolation, rows, columns, row, column, tags] =
        record.exactly("a signature element")?;
    let below = |end: u32| move |number: u32| (number < end).then_some(number as u8);
    let indices = module.list(indices, "the semantic indices")?;
    let rows = rows.choice("the number of rows", below(ROWS + 1))?;
    if indices.len() != usize::from(rows) {
        return Err(indices.wrong_length("the list of semantic indices", format!("one for each of {rows} rows")));
    }
    let columns = columns.choice("the number of columns", below(5))?;
    let position = match row.u32("the first row")? {
        u32::MAX => None,
        _ => Some((
            row.choice("the first row", below(ROWS + 1 - u32::from(rows)))?.into(),
            column.choice("the first column", below(5 - u32::from(columns)))?,
        )),
    };
    let mut element = SignatureElement {
        semantic: semantic.string("the semantic")?.into(),
        indices: indices.iter().map(|index| index.u32("a semantic index")).collect::<Result<_>>()?,
        system_value: system_value.choice("the system value", SystemValue::from_repr)?,
        component: component.choice("the component type", ComponentType::from_repr)?,
        interpolation: interpolation.choice("the interpolation mode", Interpolation::from_repr)?,
        columns,
        position,
        stream: 0,
        used_mask: 0,
        dynamic_mask: 0,
    };
    for (tag, value) in module.list(tags, "the tags")?.tagged("the list of tags")? {
        match ElementTag::from_repr(tag) {
            Some(ElementTag::Stream) => element.stream = value.choice("the stream", below(4))?,
            Some(ElementTag::DynamicMask) => element.dynamic_mask = value.choice("the mask", below(16))?,
            Some(ElementTag::UsedMask) => element.used_mask = value.choice("the mask", below(16))?,
            None => {}
        }
    }
    Ok(element)
}
