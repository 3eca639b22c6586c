//! The enums and flags of what only libraries hold: work graph nodes and subobjects.

use strum::{Display, FromRepr};

/// How a work graph launches a node.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum NodeLaunch {
    #[default]
    Undefined = 0,
    Broadcasting = 1,
    Coalescing = 2,
    Thread = 3,
    /// Only previews have it.
    Mesh = 4,
}

/// The HLSL type of a node's input or output. It displays as HLSL spells it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, FromRepr, Display)]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum NodePortKind {
    #[default]
    Undefined = 0,
    NodeOutput = 0x06,
    EmptyNodeInput = 0x09,
    EmptyNodeOutput = 0x0A,
    NodeOutputArray = 0x16,
    EmptyNodeOutputArray = 0x1A,
    ThreadNodeInputRecord = 0x21,
    RWThreadNodeInputRecord = 0x25,
    ThreadNodeOutputRecords = 0x26,
    GroupNodeInputRecords = 0x41,
    RWGroupNodeInputRecords = 0x45,
    GroupNodeOutputRecords = 0x46,
    DispatchNodeInputRecord = 0x61,
    RWDispatchNodeInputRecord = 0x65,
}

impl NodePortKind {
    /// The bits that it takes of the word that it shares with [`NodePortFlags`].
    pub(crate) const MASK: u32 = 0x7F;

    /// Whether a node receives records through it.
    pub fn is_input(self) -> bool {
        self as u32 & 1 != 0
    }
}

/// What kind of geometry a hit group is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum HitGroupType {
    Triangles = 0,
    ProceduralPrimitive = 1,
}

/// The kinds of subobject that a library can hold, numbered as `D3D12_STATE_SUBOBJECT_TYPE`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SubobjectKind {
    StateObjectConfig = 0,
    GlobalRootSignature = 1,
    LocalRootSignature = 2,
    Association = 8,
    ShaderConfig = 9,
    PipelineConfig = 10,
    HitGroup = 11,
    PipelineConfig1 = 12,
}

bitflags::bitflags! {
    /// What qualifies a node's input or output.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct NodePortFlags: u32 {
        /// Its record is marked `[NodeTrackRWInputSharing]`.
        const TRACK_RW_INPUT_SHARING = 0x100;
        /// It is `globallycoherent`.
        const GLOBALLY_COHERENT = 0x200;
    }

    /// `D3D12_STATE_OBJECT_FLAGS`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct StateObjectFlags: u32 {
        /// A collection may need what another defines.
        const ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITIONS = 1;
        /// Another collection may need what this one defines.
        const ALLOW_EXTERNAL_DEPENDENCIES_ON_LOCAL_DEFINITIONS = 2;
        /// `AddToStateObject` may be used.
        const ALLOW_STATE_OBJECT_ADDITIONS = 4;
    }

    /// `D3D12_RAYTRACING_PIPELINE_FLAGS`.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub struct RayPipelineFlags: u32 {
        /// Every ray skips triangles.
        const SKIP_TRIANGLES = 0x100;
        /// Every ray skips procedural primitives.
        const SKIP_PROCEDURAL_PRIMITIVES = 0x200;
        /// Opacity micromaps may be used.
        const ALLOW_OPACITY_MICROMAPS = 0x400;
    }
}
