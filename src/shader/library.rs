//! What a library offers to a state object: functions and subobjects.

use super::EntryPoint;
use crate::diagnostic::Span;
use crate::dxil::{
    FeatureFlags, HitGroupType, RayPipelineFlags, Stage, StageSet, StateObjectFlags, SubobjectKind, Version,
};

/// A function that a library defines, be it a shader or not.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LibraryFunction {
    /// Its name in the source, without scopes. D3D12 takes this or the mangled name.
    pub name: String,
    /// Its name in the module, which an entry point has as its `symbol`.
    pub mangled_name: String,
    /// [`Stage::Library`] for a function that is no shader.
    pub stage: Stage,
    /// The resources that its own code uses, as indices into the shader's `resources`.
    pub resources: Vec<usize>,
    /// The mangled names of the functions that it calls and that another library must define.
    pub dependencies: Vec<String>,
    /// The bytes of its ray payload, or of a callable shader's parameter.
    pub payload_size: Option<u32>,
    /// The bytes of its hit attributes.
    pub attribute_size: Option<u32>,
    /// The hardware features that it needs.
    pub features: FeatureFlags,
    /// The stages in which it can run.
    pub stages: StageSet,
    /// The lowest shader model that can run it.
    pub shader_model: Version,
    /// The `groupshared` memory of it and of what it calls. RDAT has this only for some stages.
    pub(crate) group_shared_bytes: u32,
    pub(crate) span: Span,
}

impl LibraryFunction {
    /// A function that uses and needs nothing. `entry` is its entry point, if it is a shader.
    pub(crate) fn new(mangled_name: String, entry: Option<&EntryPoint>, span: Span) -> Self {
        Self {
            name: unmangled_function_name(&mangled_name).into(),
            mangled_name,
            stage: entry.map_or(Stage::Library, |entry| entry.stage),
            resources: Vec::new(),
            dependencies: Vec::new(),
            payload_size: entry.and_then(|entry| entry.payload_size),
            attribute_size: entry.and_then(|entry| entry.attribute_size),
            features: FeatureFlags::empty(),
            stages: StageSet::default(),
            shader_model: Version::new(6, 0),
            group_shared_bytes: 0,
            span,
        }
    }
}

/// The name by which D3D12 knows a function: `Miss` for `\x01?Miss@@YAXUPayload@@@Z`.
pub fn unmangled_function_name(symbol: &str) -> &str {
    symbol.strip_prefix("\x01?").map_or(symbol, |rest| rest.split_once('@').map_or(rest, |split| split.0))
}

/// A part of a state object that is written in HLSL.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Subobject {
    /// Its name.
    pub name: String,
    /// What it says.
    pub value: SubobjectValue,
    pub(crate) span: Span,
}

/// What a subobject says. A name in it may be one that another library defines.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum SubobjectValue {
    /// A `StateObjectConfig`.
    StateObjectConfig(StateObjectFlags),
    /// A `GlobalRootSignature`, as the bytes of an RTS0 part.
    GlobalRootSignature(Vec<u8>),
    /// A `LocalRootSignature`, as the bytes of an RTS0 part.
    LocalRootSignature(Vec<u8>),
    /// A `SubobjectToExportsAssociation`.
    Association {
        /// The subobject that it applies.
        subobject: String,
        /// The functions and hit groups that it applies it to; none makes it the default.
        exports: Vec<String>,
    },
    /// A `RaytracingShaderConfig`.
    ShaderConfig {
        /// The largest payload, in bytes.
        max_payload_size: u32,
        /// The largest hit attributes, in bytes.
        max_attribute_size: u32,
    },
    /// A `RaytracingPipelineConfig` or a `RaytracingPipelineConfig1`.
    PipelineConfig {
        /// How deep `TraceRay` may nest.
        max_recursion_depth: u32,
        /// Only a `RaytracingPipelineConfig1` has them.
        flags: Option<RayPipelineFlags>,
    },
    /// A `TriangleHitGroup` or a `ProceduralPrimitiveHitGroup`.
    HitGroup {
        /// Which of the two it is.
        ty: HitGroupType,
        /// Its any-hit shader.
        any_hit: Option<String>,
        /// Its closest-hit shader.
        closest_hit: Option<String>,
        /// Its intersection shader.
        intersection: Option<String>,
    },
}

impl SubobjectValue {
    /// Which kind of subobject it is.
    pub fn kind(&self) -> SubobjectKind {
        match self {
            Self::StateObjectConfig(_) => SubobjectKind::StateObjectConfig,
            Self::GlobalRootSignature(_) => SubobjectKind::GlobalRootSignature,
            Self::LocalRootSignature(_) => SubobjectKind::LocalRootSignature,
            Self::Association { .. } => SubobjectKind::Association,
            Self::ShaderConfig { .. } => SubobjectKind::ShaderConfig,
            Self::PipelineConfig { flags: None, .. } => SubobjectKind::PipelineConfig,
            Self::PipelineConfig { .. } => SubobjectKind::PipelineConfig1,
            Self::HitGroup { .. } => SubobjectKind::HitGroup,
        }
    }
}
