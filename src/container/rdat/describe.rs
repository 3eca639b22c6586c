//! Works out a library's RDAT.

use rustc_hash::FxHashMap;

use super::RuntimeData;
use super::field::NullIfEmpty;
use super::functions::*;
use super::nodes::NodeRecord;
use super::stages::*;
use crate::container::contents::{Coded, FlagList, Hex};
use crate::diagnostic::{Result, ensure, error};
use crate::dxil::{FeatureFlags, PrimitiveTopology, ResourceClass, Stage, Version};
use crate::shader::{Binding, EntryPoint, LibraryFunction, Resource, Shader, StageState, Subobject, Target};

/// The latest validator that has been released.
const LAST_RELEASE: Version = Version::new(1, 9);
/// The shader model that is in preview.
const PREVIEW: Version = Version::new(6, 10);

impl RuntimeData {
    /// `functions` are those that the module defines, in its order.
    pub fn of(shader: &Shader, functions: &[LibraryFunction]) -> Result<Self> {
        let Shader { target, subobjects, .. } = shader;
        if let Some(first) = subobjects.first() {
            let stated = target.validator;
            ensure!(target.validator_at_least(1, 4), first.span, "subobjects need validator 1.4, not {stated}");
        }
        let mut names = FxHashMap::default();
        for Subobject { name, span, .. } in subobjects {
            ensure!(!name.is_empty(), *span, "a subobject needs a name");
            if let Some(first) = names.insert(name, *span) {
                return Err(error(*span, format!("there is a second subobject `{name}`")).also(first, "the first"));
            }
        }
        let mut order: Vec<_> = (0..shader.resources.len()).collect();
        order.sort_by_key(|&n| ResourceClass::DXC_ORDER.iter().position(|&it| it == shader.resources[n].ty.class));
        let mut rows = vec![0; order.len()];
        order.iter().zip(0..).for_each(|(&n, row)| rows[n] = row);
        let entries: FxHashMap<_, _> =
            shader.entry_points.iter().filter_map(|entry| Some((entry.symbol.as_deref()?, entry))).collect();
        let function = |function: &LibraryFunction| {
            function_record(function, entries.get(function.mangled_name.as_str()).copied(), &rows, target)
        };
        Ok(Self {
            resources: order.iter().map(|&n| resource_record(&shader.resources[n])).collect(),
            functions: functions.iter().map(function).collect(),
            subobjects: subobjects.clone(),
            unknown_tables: Vec::new(),
            has_unknown_fields: false,
            function_spans: functions.iter().map(|function| function.span).collect(),
        })
    }
}

/// Unlike [`Binding::last_register`] it wraps, as DXC's does for a range that is yet to be placed.
pub fn upper_bound(binding: Binding) -> u32 {
    match binding.count {
        Binding::UNBOUNDED => u32::MAX,
        count => binding.register.wrapping_add(count).wrapping_sub(1),
    }
}

fn resource_record(Resource { id, name, binding, ty, .. }: &Resource) -> ResourceRecord {
    let flags = [
        (ResourceFlags::GLOBALLY_COHERENT, ty.globally_coherent),
        (ResourceFlags::HAS_COUNTER, ty.has_counter),
        (ResourceFlags::RASTERIZER_ORDERED, ty.rasterizer_ordered),
        (ResourceFlags::ATOMIC64, ty.atomic64),
        (ResourceFlags::REORDER_COHERENT, ty.reorder_coherent),
    ];
    let flags = flags.into_iter().filter(|flag| flag.1 && ty.class == ResourceClass::Uav).map(|flag| flag.0);
    ResourceRecord {
        class: Coded::new(ty.class as u32),
        kind: Coded::new(ty.kind as u32),
        id: *id,
        space: binding.space,
        lower_bound: binding.register,
        upper_bound: upper_bound(*binding),
        name: name.clone(),
        flags: FlagList(flags.collect()),
    }
}

/// `rows` has the row of each of the shader's resources.
fn function_record(
    function: &LibraryFunction,
    entry: Option<&EntryPoint>,
    rows: &[u32],
    target: &Target,
) -> FunctionRecord {
    let mut resources: Vec<_> = function.resources.iter().map(|&n| rows[n]).collect();
    resources.sort_unstable();
    let stage = function.stage;
    FunctionRecord {
        name: function.name.clone(),
        mangled_name: function.mangled_name.clone(),
        stage: Coded::new(stage as u32),
        resources: NullIfEmpty(resources),
        dependencies: NullIfEmpty(function.dependencies.clone()),
        payload_size: function.payload_size.filter(|_| stage.has_payload()).unwrap_or(0),
        attribute_size: function.attribute_size.filter(|_| stage.has_attributes()).unwrap_or(0),
        features: FlagList(function.features),
        stages: StageList(function.stages),
        lowest_target: LowestTarget {
            stage: Coded::new(stage as u32),
            shader_model: ShaderModel(function.shader_model),
        },
        shader: target.validator_at_least(1, 8).then(|| shader_record(function, entry, target)),
    }
}

fn shader_record(function: &LibraryFunction, entry: Option<&EntryPoint>, target: &Target) -> ShaderRecord {
    let has_stage_tables =
        target.validator == Version::default() || target.validator > LAST_RELEASE && target.shader_model == PREVIEW;
    let (mut flags, mut settings) = (FunctionFlags::empty(), None);
    match entry {
        Some(entry) if entry.stage == Stage::Node => {
            let node = entry.node.clone().unwrap_or_default();
            flags.set(FunctionFlags::PROGRAM_ENTRY, node.is_program_entry);
            settings = Some(StageRecord::Node(NodeRecord::of(&node, entry.threads, function.group_shared_bytes)));
        }
        Some(entry @ EntryPoint { stage, signatures, .. }) if has_stage_tables => {
            let is_pixel = *stage == Stage::Pixel;
            let feeds_rasterizer = matches!(stage, Stage::Vertex | Stage::Geometry | Stage::Domain | Stage::Mesh);
            flags.set(FunctionFlags::USES_VIEW_ID, function.features.contains(FeatureFlags::VIEW_ID));
            flags.set(FunctionFlags::OUTPUT_POSITION_PRESENT, feeds_rasterizer && signatures.writes_position());
            flags.set(FunctionFlags::DEPTH_OUTPUT, is_pixel && signatures.writes_depth());
            flags.set(FunctionFlags::SAMPLE_FREQUENCY, is_pixel && signatures.reads_per_sample());
            settings = stage_record(entry, function.group_shared_bytes);
        }
        _ => {}
    }
    let (min, max) = entry.and_then(|entry| entry.wave_size).map_or((0, 0), |size| (size.min, size.max.max(size.min)));
    ShaderRecord { min_wave_lanes: min as u8, max_wave_lanes: max as u8, flags: FlagList(flags), settings }
}

fn stage_record(entry: &EntryPoint, group_shared_bytes: u32) -> Option<StageRecord> {
    let [inputs, outputs, patch] = entry.signatures.all().map(|list| list.iter().map(SemanticRecord::of).collect());
    let threads = entry.threads.unwrap_or_default().into();
    let [view_id_to_output, view_id_to_patch, input_to_output, input_to_patch, patch_to_output]: [Hex; 5] =
        Default::default();
    Some(match (entry.stage, entry.state) {
        (Stage::Vertex, _) => StageRecord::Vertex(VertexRecord { inputs, outputs, view_id_to_output }),
        (Stage::Pixel, _) => StageRecord::Pixel(PixelRecord { inputs, outputs }),
        (Stage::Compute, _) => StageRecord::Compute(ComputeRecord { threads, group_shared_bytes }),
        (
            Stage::Hull,
            Some(StageState::Hull { input_control_points, output_control_points, domain, output_primitive, .. }),
        ) => StageRecord::Hull(HullRecord {
            inputs,
            outputs,
            patch,
            view_id_to_output,
            view_id_to_patch,
            input_to_output,
            input_to_patch,
            input_control_points: input_control_points as u8,
            output_control_points: output_control_points as u8,
            domain: Coded::new(domain as u8),
            output_primitive: Coded::new(output_primitive as u8),
        }),
        (Stage::Domain, Some(StageState::Domain { domain, input_control_points })) => {
            StageRecord::Domain(DomainRecord {
                inputs,
                outputs,
                patch,
                view_id_to_output,
                input_to_output,
                patch_to_output,
                input_control_points: input_control_points as u8,
                domain: Coded::new(domain as u8),
            })
        }
        (
            Stage::Geometry,
            Some(StageState::Geometry { input_primitive, max_vertices, stream_mask, output_topology, .. }),
        ) => {
            // It is the topology of stream 0.
            let topology = if stream_mask & 1 == 1 { output_topology } else { PrimitiveTopology::Undefined };
            StageRecord::Geometry(GeometryRecord {
                inputs,
                outputs,
                view_id_to_output,
                input_to_output,
                input_primitive: Coded::new(input_primitive.number() as u8),
                output_topology: Coded::new(topology as u8),
                max_vertices: max_vertices as u8,
                stream_mask: entry.signatures.output.iter().fold(0, |mask, element| mask | 1 << element.stream),
            })
        }
        (Stage::Mesh, Some(StageState::Mesh { max_vertices, max_primitives, output_topology, payload_size })) => {
            StageRecord::Mesh(MeshRecord {
                outputs,
                patch,
                view_id_to_output,
                view_id_to_patch,
                threads,
                group_shared_bytes,
                group_shared_bytes_dependent_on_view_id: 0,
                payload_size,
                max_vertices: max_vertices as u16,
                max_primitives: max_primitives as u16,
                output_topology: Coded::new(output_topology as u8),
            })
        }
        (Stage::Amplification, Some(StageState::Amplification { payload_size })) => {
            StageRecord::Amplification(AmplificationRecord { threads, group_shared_bytes, payload_size })
        }
        _ => return None,
    })
}
