//! The rules for what only the record of a translated entry point states: its properties and its stage's settings.

use super::signatures::scalars;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::records::EntryTag;
use crate::dxil::{
    NodeLaunch, NodePortKind, Partitioning, PrimitiveTopology, Stage, SystemValue, TessellatorDomain,
    TessellatorOutput, Version,
};
use crate::shader::{EntryPoint, SignatureElement, StageState, Target};

const CONTROL_POINTS: u32 = 32;
const PAYLOAD_BYTES: u32 = 16 << 10;

pub fn check(entry: &EntryPoint, target: &Target, faults: &mut Diagnostics) {
    for result in [properties(entry, target), settings(entry), node(entry)] {
        faults.keep(result.map_err(|faults| super::in_entry(faults, entry)));
    }
}

/// The property that holds a stage's settings.
fn settings_tag(stage: Stage) -> Option<EntryTag> {
    Some(match stage {
        Stage::Geometry => EntryTag::Geometry,
        Stage::Hull => EntryTag::Hull,
        Stage::Domain => EntryTag::Domain,
        Stage::Mesh => EntryTag::Mesh,
        Stage::Amplification => EntryTag::Amplification,
        _ => return None,
    })
}

fn properties(entry: &EntryPoint, target: &Target) -> Result<()> {
    use EntryTag::*;
    let (model, stage) = (target.shader_model, entry.stage);
    if let Some(&(tag, at)) = entry.unknown_tags.first() {
        return Err(error(at, format!("tag {tag} means nothing here")));
    }
    for &(tag, at) in &entry.properties {
        let is_settings = matches!(tag, Geometry | Hull | Domain | Mesh | Amplification);
        ensure!(!is_settings || Some(tag) == settings_tag(stage), at, "these are not the settings of a {stage} shader");
        match tag {
            WaveSize => ensure!(model.minor < 8, at, "from shader model 6.8 on a wave size is a range (tag 23)"),
            WaveSizeRange => ensure!(model.minor >= 8, at, "a range of wave sizes needs shader model 6.8, not {model}"),
            GroupSharedLimit => {
                ensure!(
                    model >= Version::new(6, 10),
                    at,
                    "a limit on shared memory needs shader model 6.10, not {model}"
                );
            }
            _ => {}
        }
    }
    let mut wave_sizes = entry.properties.iter().filter(|it| matches!(it.0, WaveSize | WaveSizeRange));
    if let (Some(first), Some(second)) = (wave_sizes.next(), wave_sizes.next()) {
        return Err(error(second.1, "it has two wave sizes").also(first.1, "the first"));
    }
    let is_own = target.stage == stage || target.stage == crate::dxil::Stage::Library;
    ensure!(is_own, entry.span, "it is a {stage} shader, but the module is a {} shader", target.stage);
    Ok(())
}

fn within(what: &str, value: u32, range: std::ops::RangeInclusive<u32>, at: Span) -> Result<()> {
    ensure!(range.contains(&value), at, "it has {value} {what}, not {} to {}", range.start(), range.end());
    Ok(())
}

fn settings(entry: &EntryPoint) -> Result<()> {
    let Some(tag) = settings_tag(entry.stage) else { return Ok(()) };
    let missing = || error(entry.span, format!("a {} shader needs its settings (tag {})", entry.stage, tag as u32));
    let (state, at) = (entry.state.ok_or_else(missing)?, entry.span_of(tag).unwrap_or(entry.span));
    let signatures = &entry.signatures;
    match state {
        StageState::Geometry { max_vertices, stream_mask, output_topology: topology, instances, .. } => {
            use PrimitiveTopology::*;
            within("output vertices", max_vertices, 0..=1024, at)?;
            within("instances", instances, 1..=32, at)?;
            ensure!(stream_mask & 0xF != 0, at, "it has no output stream");
            ensure!(matches!(topology, PointList | LineStrip | TriangleStrip), at, "its output cannot be {topology}");
            let has_streams = signatures.output.iter().any(|it| it.stream != 0);
            ensure!(!has_streams || topology == PointList, at, "several streams must be lists of points");
            within("output components in all vertices", max_vertices * scalars(&signatures.output), 0..=1024, at)
        }
        StageState::Domain { domain, input_control_points } => {
            within("input control points", input_control_points, 0..=CONTROL_POINTS, at)?;
            tessellation_factors(entry, domain, at)
        }
        StageState::Hull {
            input_control_points: inputs,
            output_control_points: outputs,
            domain,
            partitioning,
            output_primitive: primitive,
            max_tessellation_factor: factor,
        } => {
            within("input control points", inputs, u32::from(!signatures.input.is_empty())..=CONTROL_POINTS, at)?;
            within("output control points", outputs, 1..=CONTROL_POINTS, at)?;
            ensure!(partitioning != Partitioning::Undefined, at, "it has no partitioning");
            ensure!(primitive != TessellatorOutput::Undefined, at, "it has no output primitive");
            ensure!((1.0..=64.0).contains(&factor), at, "its largest tessellation factor is {factor}, not 1 to 64");
            tessellation_factors(entry, domain, at)?;
            let makes_lines = primitive == TessellatorOutput::Line;
            let fits = primitive == TessellatorOutput::Point || makes_lines == (domain == TessellatorDomain::Isoline);
            ensure!(fits, at, "the domain {domain} cannot have the output primitive {primitive}");
            Ok(())
        }
        StageState::Mesh { max_vertices, max_primitives, payload_size, .. } => {
            within("output vertices", max_vertices, 0..=256, at)?;
            within("output primitives", max_primitives, 0..=256, at)?;
            within("bytes of payload", payload_size, 0..=PAYLOAD_BYTES, at)?;
            within("rows of output", rows(&signatures.output) + rows(&signatures.patch), 0..=32, at)?;
            let bytes = |elements, count: u32| 4 * scalars(elements) * count.next_multiple_of(32);
            let output = bytes(&signatures.output, max_vertices) + bytes(&signatures.patch, max_primitives);
            within("bytes of output", output, 0..=32 << 10, at)?;
            within("bytes of output and payload", output + payload_size, 0..=47 << 10, at)
        }
        StageState::Amplification { payload_size } => within("bytes of payload", payload_size, 0..=PAYLOAD_BYTES, at),
    }
}

fn rows(elements: &[SignatureElement]) -> u32 {
    elements.iter().filter_map(|it| Some(it.position?.0 + it.indices.len() as u32)).max().unwrap_or(0)
}

fn tessellation_factors(entry: &EntryPoint, domain: TessellatorDomain, at: Span) -> Result<()> {
    let (edges, inside) = match domain {
        TessellatorDomain::Isoline => (2, 0),
        TessellatorDomain::Tri => (3, 1),
        TessellatorDomain::Quad => (4, 2),
        TessellatorDomain::Undefined => return Err(error(at, "it has no tessellator domain")),
    };
    for (value, count) in [(SystemValue::TessFactor, edges), (SystemValue::InsideTessFactor, inside)] {
        match entry.signatures.patch.iter().find(|it| it.system_value == value) {
            Some(it) => {
                let fits = it.indices.len() == count && it.columns <= 1;
                ensure!(fits, it.span, "in the domain {domain}, `SV_{value}` is {count} rows of one component");
            }
            None => ensure!(entry.stage != Stage::Hull || count == 0, at, "the domain {domain} needs `SV_{value}`"),
        }
    }
    Ok(())
}

fn node(entry: &EntryPoint) -> Result<()> {
    use NodePortKind::*;
    let Some(node) = &entry.node else { return Ok(()) };
    let at = entry.span_of(EntryTag::NodeInputs).unwrap_or(entry.span);
    let is_launched = node.launch != NodeLaunch::Undefined;
    ensure!(entry.stage != Stage::Compute || !is_launched, entry.span, "a compute shader cannot be a node too");
    ensure!(node.inputs.len() <= 1, at, "a node has at most one input, not {}", node.inputs.len());
    for input in &node.inputs {
        let launch = match input.kind {
            DispatchNodeInputRecord | RWDispatchNodeInputRecord => NodeLaunch::Broadcasting,
            GroupNodeInputRecords | RWGroupNodeInputRecords => NodeLaunch::Coalescing,
            ThreadNodeInputRecord | RWThreadNodeInputRecord => NodeLaunch::Thread,
            EmptyNodeInput => node.launch,
            _ => NodeLaunch::Undefined,
        };
        ensure!(launch == node.launch, at, "a node with {} launch cannot take {}", node.launch, input.kind);
    }
    Ok(())
}
