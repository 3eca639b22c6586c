//! What only libraries have: functions, subobjects and the nodes of a work graph.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{EmbeddedRootSignature, is_false};
use crate::report::flag_names;
use crate::shader::{LibraryFunction, Node, NodeId, NodePort, Shader, Subobject, SubobjectValue};

/// A function that a library defines, be it a shader or not.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct FunctionData {
    /// Its name in the source. D3D12 takes this or the mangled name.
    pub name: String,
    /// Its name in the module.
    pub mangled_name: String,
    /// Such as `closesthit`; `library` for a function that is no shader.
    pub stage: String,
    /// The names of the resources that its own code uses.
    pub resources: Vec<String>,
    /// The bytes of its ray payload, or of a callable shader's parameter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payload_size: Option<u32>,
    /// The bytes of its hit attributes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attribute_size: Option<u32>,
    /// The optional hardware features that it needs.
    pub features: Vec<String>,
    /// The lowest shader model that can run it.
    pub shader_model: String,
    /// The stages in which it can run.
    pub stages: Vec<String>,
    /// The mangled names of the functions that it calls and that another library must define.
    pub dependencies: Vec<String>,
}

/// A part of a state object that is written in HLSL. It has the keys of its kind.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct SubobjectData {
    /// Its name.
    pub name: String,
    /// `state_object_config`, `global_root_signature`, `local_root_signature`, `association`, `shader_config`,
    /// `pipeline_config`, `pipeline_config1` or `hit_group`.
    pub kind: String,
    /// The flags of a state object or of a ray-tracing pipeline, such as `skip_triangles`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub flags: Option<Vec<String>>,
    /// The subobject that an association applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub subobject: Option<String>,
    /// The functions and hit groups that it applies that to; none makes it the default.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub exports: Option<Vec<String>>,
    /// The largest payload, in bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_payload_size: Option<u32>,
    /// The largest hit attributes, in bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_attribute_size: Option<u32>,
    /// How deep `TraceRay` may nest.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_recursion_depth: Option<u32>,
    /// What a hit group is for: `triangles` or `procedural_primitive`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub geometry: Option<String>,
    /// A hit group's any-hit shader.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub any_hit: Option<String>,
    /// A hit group's closest-hit shader.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub closest_hit: Option<String>,
    /// A hit group's intersection shader.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub intersection: Option<String>,
    /// A global or a local root signature.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub root_signature: Option<EmbeddedRootSignature>,
}

/// What a node shader declares, beside its thread counts and wave size.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NodeData {
    /// `broadcasting`, `coalescing` or `thread`.
    pub launch: String,
    /// Its name in the graph.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<NodeIdData>,
    /// Whether it is marked as able to take input from outside the graph.
    pub is_program_entry: bool,
    /// Its record in the table of local root arguments.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub local_root_arguments_index: Option<u32>,
    /// The node whose input it also receives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shares_input_of: Option<NodeIdData>,
    /// Its grid of thread groups, if that is fixed.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dispatch_grid: Option<[u32; 3]>,
    /// The largest grid that an input record may ask for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_dispatch_grid: Option<[u32; 3]>,
    /// How deep it may launch itself.
    pub max_recursion_depth: u32,
    /// What it receives.
    pub inputs: Vec<PortData>,
    /// Where it sends records.
    pub outputs: Vec<PortData>,
}

/// Names a node of a work graph.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct NodeIdData {
    /// The name, which the nodes of an array share.
    pub name: String,
    /// The index in that array.
    pub index: u32,
}

/// An input or an output of a node.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct PortData {
    /// Its type in HLSL, such as `DispatchNodeInputRecord` or `NodeOutputArray`.
    pub kind: String,
    /// What qualifies it, such as `globally_coherent`.
    pub flags: Vec<String>,
    /// The node that an output leads to.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub target: Option<NodeIdData>,
    /// The bytes of a record; 0 if records are empty.
    pub record_size: u32,
    /// The alignment of a record.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub record_alignment: Option<u32>,
    /// Where a record holds its `SV_DispatchGrid`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub dispatch_grid: Option<GridFieldData>,
    /// How many records a thread group may receive or send; 0 if that is not stated.
    pub max_records: u32,
    /// The index of the output whose budget of records this one shares.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub max_records_shared_with: Option<u32>,
    /// How many nodes an array of outputs leads to; 4294967295 if it is unbounded.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub array_size: Option<u32>,
    /// True if the graph may lack nodes that it leads to.
    #[serde(default, skip_serializing_if = "is_false")]
    pub allows_sparse_nodes: bool,
}

/// The `SV_DispatchGrid` member of a record.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct GridFieldData {
    /// Its offset in the record, in bytes.
    pub offset: u32,
    /// `u32` or `u16`.
    pub component_type: String,
    /// How many components it has.
    pub component_count: u32,
}

impl FunctionData {
    pub(crate) fn new(function: &LibraryFunction, shader: &Shader) -> Self {
        let resources = function.resources.iter().filter_map(|&index| shader.resources.get(index));
        Self {
            name: function.name.clone(),
            mangled_name: function.mangled_name.clone(),
            stage: function.stage.to_string(),
            resources: resources.map(|it| it.source_name().into()).collect(),
            payload_size: function.payload_size,
            attribute_size: function.attribute_size,
            features: flag_names(function.features),
            shader_model: function.shader_model.to_string(),
            stages: function.stages.iter().map(|it| it.to_string()).collect(),
            dependencies: function.dependencies.clone(),
        }
    }
}

impl SubobjectData {
    pub(crate) fn new(subobject: &Subobject) -> Self {
        let named = Self { name: subobject.name.clone(), kind: subobject.value.kind().to_string(), ..Self::default() };
        match subobject.value.clone() {
            SubobjectValue::StateObjectConfig(flags) => Self { flags: Some(flag_names(flags)), ..named },
            SubobjectValue::GlobalRootSignature(bytes) | SubobjectValue::LocalRootSignature(bytes) => {
                Self { root_signature: Some(EmbeddedRootSignature::new(&bytes)), ..named }
            }
            SubobjectValue::Association { subobject, exports } => {
                Self { subobject: Some(subobject), exports: Some(exports), ..named }
            }
            SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
                Self { max_payload_size: Some(max_payload_size), max_attribute_size: Some(max_attribute_size), ..named }
            }
            SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
                Self { max_recursion_depth: Some(max_recursion_depth), flags: flags.map(flag_names), ..named }
            }
            SubobjectValue::HitGroup { ty, any_hit, closest_hit, intersection } => {
                Self { geometry: Some(ty.to_string()), any_hit, closest_hit, intersection, ..named }
            }
        }
    }
}

impl NodeData {
    pub(super) fn new(node: &Node) -> Self {
        Self {
            launch: node.launch.to_string(),
            id: node.id.as_ref().map(NodeIdData::new),
            is_program_entry: node.is_program_entry,
            local_root_arguments_index: node.local_root_arguments_index,
            shares_input_of: node.shares_input_of.as_ref().map(NodeIdData::new),
            dispatch_grid: node.dispatch_grid,
            max_dispatch_grid: node.max_dispatch_grid,
            max_recursion_depth: node.max_recursion_depth,
            inputs: node.inputs.iter().map(PortData::new).collect(),
            outputs: node.outputs.iter().map(PortData::new).collect(),
        }
    }
}

impl NodeIdData {
    fn new(id: &NodeId) -> Self {
        Self { name: id.name.clone(), index: id.index }
    }
}

impl PortData {
    fn new(port: &NodePort) -> Self {
        Self {
            kind: port.kind.to_string(),
            flags: flag_names(port.flags),
            target: port.target.as_ref().map(NodeIdData::new),
            record_size: port.record_size,
            record_alignment: port.record_alignment,
            dispatch_grid: port.dispatch_grid.map(|it| GridFieldData {
                offset: it.offset,
                component_type: it.component.to_string(),
                component_count: it.count,
            }),
            max_records: port.max_records,
            max_records_shared_with: port.max_records_shared_with,
            array_size: (port.array_size != 0).then_some(port.array_size),
            allows_sparse_nodes: port.allows_sparse_nodes,
        }
    }
}
