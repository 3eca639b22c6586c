//! Entry points, with their settings and signatures.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EmbeddedRootSignature, NodeData};
use crate::container::contents::Mask;
use crate::dxil::{Interpolation, ShaderFlags, Stage, SystemValue};
use crate::shader::{EntryPoint, SignatureElement, StageState, unmangled_function_name};

/// A function that the pipeline calls. Each setting is absent in the stages that do not have it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct EntryData {
    /// Its name in the source.
    pub name: String,
    /// Its name in the module, where that is another.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mangled_name: Option<String>,
    /// Such as `vertex` or `closesthit`.
    pub stage: String,
    /// The size of its thread group.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub threads: Option<[u32; 3]>,
    /// The wave sizes that it asks for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub wave_size: Option<WaveSizeData>,
    /// The bytes of `groupshared` memory that it asks to be allowed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub group_shared_limit: Option<u32>,
    /// Whether a pixel shader forces the depth and stencil tests to come before it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub early_depth_stencil: Option<bool>,
    /// Whether a pixel shader runs for each sample.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample_frequency: Option<bool>,
    /// What a geometry shader takes, such as `triangle` or `line_with_adjacency`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_primitive: Option<String>,
    /// What a geometry, mesh or hull shader makes, such as `triangle_strip`, `line` or `triangle_cw`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_topology: Option<String>,
    /// The most vertices that a geometry or mesh shader makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_vertices: Option<u32>,
    /// The most primitives that a mesh shader makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_primitives: Option<u32>,
    /// The streams that a geometry shader writes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub streams: Option<Vec<u32>>,
    /// How many times a geometry shader runs for each primitive.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub instances: Option<u32>,
    /// What is tessellated: `isoline`, `tri` or `quad`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub domain: Option<String>,
    /// How the tessellator rounds its factors, such as `fractional_odd`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub partitioning: Option<String>,
    /// The control points that a hull or domain shader takes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub input_control_points: Option<u32>,
    /// The control points that a hull shader makes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub output_control_points: Option<u32>,
    /// The largest factor that a hull shader gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_tessellation_factor: Option<f32>,
    /// The name of a hull shader's patch constant function.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub patch_constant_function: Option<String>,
    /// The bytes of a mesh payload, a ray payload or a callable shader's parameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload_size: Option<u32>,
    /// The bytes of its hit attributes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attribute_size: Option<u32>,
    /// Its place in a work graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub node: Option<NodeData>,
    /// The root signature that it has as one of a library's entry points.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root_signature: Option<EmbeddedRootSignature>,
    /// What it reads from the pipeline.
    pub inputs: Vec<ElementData>,
    /// What it writes to the pipeline.
    pub outputs: Vec<ElementData>,
    /// A hull or domain shader's patch constants, or a mesh shader's per-primitive outputs.
    pub patch: Vec<ElementData>,
}

/// The operands of `[WaveSize(...)]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct WaveSizeData {
    /// The fewest lanes.
    pub min: u32,
    /// The most lanes.
    pub max: u32,
    /// The number that it prefers; null if it has none.
    pub preferred: Option<u32>,
}

/// One semantic of a signature.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ElementData {
    /// The semantic, without its index.
    pub semantic: String,
    /// The semantic index of each row.
    pub indices: Vec<u32>,
    /// What it means to the pipeline, such as `Position`; `Arbitrary` if nothing.
    pub system_value: String,
    /// Such as `f32`.
    pub component_type: String,
    /// Such as `linear`, `constant` or `undefined`.
    pub interpolation: String,
    /// The output stream of a geometry shader.
    pub stream: u8,
    /// Its first register; null if it takes none.
    pub register: Option<u32>,
    /// The components of its registers that it takes, such as `xy`.
    pub mask: String,
    /// Those of them that the code reads or writes.
    pub used: String,
}

impl EntryData {
    pub(super) fn new(entry: &EntryPoint) -> Self {
        let [inputs, outputs, patch] = entry.signatures.all().map(|all| all.iter().map(ElementData::new).collect());
        Self { inputs, outputs, patch, ..Self::without_signatures(entry) }
    }

    pub(crate) fn without_signatures(entry: &EntryPoint) -> Self {
        let of_pixels = |truth: bool| (entry.stage == Stage::Pixel).then_some(truth);
        let common = Self {
            name: entry.source_name().into(),
            mangled_name: (entry.source_name() != entry.name).then(|| entry.name.clone()),
            stage: entry.stage.to_string(),
            threads: entry.threads,
            wave_size: entry.wave_size.map(|it| WaveSizeData {
                min: it.min,
                max: it.max.max(it.min),
                preferred: (it.preferred != 0).then_some(it.preferred),
            }),
            group_shared_limit: entry.group_shared_limit,
            early_depth_stencil: of_pixels(entry.flags.contains(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL)),
            sample_frequency: of_pixels(entry.signatures.input.iter().any(is_per_sample)),
            patch_constant_function: entry
                .patch_constant_function
                .as_deref()
                .map(|it| unmangled_function_name(it).into()),
            payload_size: entry.payload_size,
            attribute_size: entry.attribute_size,
            node: entry.node.as_ref().map(NodeData::new),
            root_signature: entry.root_signature.as_deref().map(EmbeddedRootSignature::new),
            ..Self::default()
        };
        match entry.state {
            None => common,
            Some(StageState::Geometry { input_primitive, max_vertices, stream_mask, output_topology, instances }) => {
                Self {
                    input_primitive: Some(input_primitive.to_string()),
                    output_topology: Some(output_topology.to_string()),
                    max_vertices: Some(max_vertices),
                    streams: Some((0..u32::BITS).filter(|stream| stream_mask >> stream & 1 == 1).collect()),
                    instances: Some(instances),
                    ..common
                }
            }
            Some(StageState::Domain { domain, input_control_points }) => {
                Self { domain: Some(domain.to_string()), input_control_points: Some(input_control_points), ..common }
            }
            Some(StageState::Hull {
                input_control_points,
                output_control_points,
                domain,
                partitioning,
                output_primitive,
                max_tessellation_factor,
            }) => Self {
                output_topology: Some(output_primitive.to_string()),
                domain: Some(domain.to_string()),
                partitioning: Some(partitioning.to_string()),
                input_control_points: Some(input_control_points),
                output_control_points: Some(output_control_points),
                max_tessellation_factor: Some(max_tessellation_factor).filter(|it| it.is_finite()),
                ..common
            },
            Some(StageState::Mesh { max_vertices, max_primitives, output_topology, payload_size }) => Self {
                output_topology: Some(output_topology.to_string()),
                max_vertices: Some(max_vertices),
                max_primitives: Some(max_primitives),
                payload_size: Some(payload_size),
                ..common
            },
            Some(StageState::Amplification { payload_size }) => Self { payload_size: Some(payload_size), ..common },
        }
    }
}

fn is_per_sample(input: &SignatureElement) -> bool {
    input.system_value == SystemValue::SampleIndex
        || matches!(input.interpolation, Interpolation::LinearSample | Interpolation::LinearNoperspectiveSample)
}

impl ElementData {
    fn new(element: &SignatureElement) -> Self {
        Self {
            semantic: element.semantic.clone(),
            indices: element.indices.clone(),
            system_value: element.system_value.to_string(),
            component_type: element.component.to_string(),
            interpolation: element.interpolation.to_string(),
            stream: element.stream,
            register: element.position.map(|position| position.0),
            mask: Mask(element.mask()).to_string(),
            used: Mask(element.used()).to_string(),
        }
    }
}
