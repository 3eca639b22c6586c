//! Entry points and the settings of their stages.

mod node;
mod signature;

pub use self::node::*;
pub use self::signature::*;
use super::unmangled_function_name;
use crate::diagnostic::Span;
use crate::dxil::records::EntryTag;
use crate::dxil::{
    InputPrimitive, MeshTopology, Partitioning, PrimitiveTopology, ShaderFlags, Stage, TessellatorDomain,
    TessellatorOutput,
};

/// A function that the pipeline calls.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EntryPoint {
    /// The name in its record, which for a ray-tracing shader is mangled; see [`Self::source_name`].
    pub name: String,
    /// The name of its function, where the record has one.
    pub symbol: Option<String>,
    /// Its stage.
    pub stage: Stage,
    /// The flags in its own record. Most of a library's are only in the shader's.
    pub flags: ShaderFlags,
    /// The size of its thread group.
    pub threads: Option<[u32; 3]>,
    /// The wave sizes that it asks for.
    pub wave_size: Option<WaveSize>,
    /// The bytes of `groupshared` memory that it asks to be allowed.
    pub group_shared_limit: Option<u32>,
    /// What it reads from and writes to the pipeline.
    pub signatures: Signatures,
    /// The settings that only its stage has.
    pub state: Option<StageState>,
    /// The mangled name of a hull shader's patch constant function.
    pub patch_constant_function: Option<String>,
    /// The bytes of its ray payload, or of a callable shader's parameter.
    pub payload_size: Option<u32>,
    /// The bytes of its hit attributes.
    pub attribute_size: Option<u32>,
    /// Its place in a work graph.
    pub node: Option<Node>,
    /// The root signature in its record, as the bytes of an RTS0 part. DXC leaves one there only in a library.
    pub root_signature: Option<Vec<u8>>,
    pub(crate) span: Span,
    /// Where the thread counts are written.
    pub(crate) threads_span: Span,
    /// The properties that its record states, and where.
    pub(crate) properties: Vec<(EntryTag, Span)>,
    /// The tags anywhere in its record that mean nothing.
    pub(crate) unknown_tags: Vec<(u32, Span)>,
}

impl EntryPoint {
    pub(crate) fn new(name: String, stage: Stage, span: Span) -> Self {
        Self {
            name,
            symbol: None,
            stage,
            flags: ShaderFlags::empty(),
            threads: None,
            wave_size: None,
            group_shared_limit: None,
            signatures: Signatures::default(),
            state: None,
            patch_constant_function: None,
            payload_size: None,
            attribute_size: None,
            node: None,
            root_signature: None,
            span,
            threads_span: span,
            properties: Vec::new(),
            unknown_tags: Vec::new(),
        }
    }

    /// Its name in the HLSL source.
    pub fn source_name(&self) -> &str {
        unmangled_function_name(&self.name)
    }

    /// Where its record states a property, if it does.
    pub(crate) fn span_of(&self, tag: EntryTag) -> Option<Span> {
        self.properties.iter().find(|property| property.0 == tag).map(|property| property.1)
    }
}

/// The operands of `[WaveSize(...)]`; one that is left out is 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub struct WaveSize {
    pub min: u32,
    pub max: u32,
    pub preferred: u32,
}

/// The settings of a stage.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum StageState {
    Geometry {
        input_primitive: InputPrimitive,
        max_vertices: u32,
        stream_mask: u32,
        output_topology: PrimitiveTopology,
        instances: u32,
    },
    Domain {
        domain: TessellatorDomain,
        input_control_points: u32,
    },
    Hull {
        input_control_points: u32,
        output_control_points: u32,
        domain: TessellatorDomain,
        partitioning: Partitioning,
        output_primitive: TessellatorOutput,
        max_tessellation_factor: f32,
    },
    Mesh {
        max_vertices: u32,
        max_primitives: u32,
        output_topology: MeshTopology,
        payload_size: u32,
    },
    Amplification {
        payload_size: u32,
    },
}
