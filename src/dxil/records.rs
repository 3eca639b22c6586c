//! The layout of the `!dx.*` metadata records, shared by their reader and their writer.

use strum::FromRepr;

use super::ResourceClass;

pub const RESOURCES: &str = "dx.resources";
pub const ENTRY_POINTS: &str = "dx.entryPoints";
pub const SHADER_MODEL: &str = "dx.shaderModel";
pub const DXIL_VERSION: &str = "dx.version";
pub const VALIDATOR_VERSION: &str = "dx.valver";
pub const VIEW_ID_STATE: &str = "dx.viewIdState";
pub const TYPE_ANNOTATIONS: &str = "dx.typeAnnotations";
pub const SUBOBJECTS: &str = "dx.subobjects";
pub const ROOT_SIGNATURES: &str = "dx.rootsignatures";

/// The named metadata that the validator knows.
#[rustfmt::skip]
pub const KNOWN_LISTS: [&str; 11] = [
    "dx.version", "dx.valver", "dx.shaderModel", "dx.entryPoints", "dx.resources", "dx.typeAnnotations",
    "dx.viewIdState", "dx.dxrPayloadAnnotations", "dx.targetTypes", "llvm.ident", "llvm.module.flags",
];

/// The attachments of LLVM's own that it knows, besides a loop's.
pub const LLVM_ATTACHMENTS: [&str; 4] = ["tbaa", "range", "noalias", "alias.scope"];
pub const LOOP: &str = "llvm.loop";
pub const UNROLL_COUNT: &str = "llvm.loop.unroll.count";
/// The hints on a loop that DXIL has.
pub const UNROLLING: [&str; 3] = ["llvm.loop.unroll.full", "llvm.loop.unroll.disable", UNROLL_COUNT];

/// One operand of a resource record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceField {
    Id,
    Symbol,
    Name,
    Space,
    LowerBound,
    Count,
    Kind,
    SampleCount,
    GloballyCoherent,
    HasCounter,
    RasterizerOrdered,
    Size,
    SamplerMode,
    Tags,
}

/// The operands of a resource record of `class`, in order.
pub fn resource_fields(class: ResourceClass) -> impl Iterator<Item = ResourceField> + Clone {
    use ResourceField::*;
    let own: &[_] = match class {
        ResourceClass::Srv => &[Kind, SampleCount],
        ResourceClass::Uav => &[Kind, GloballyCoherent, HasCounter, RasterizerOrdered],
        ResourceClass::CBuffer => &[Size],
        ResourceClass::Sampler => &[SamplerMode],
    };
    [Id, Symbol, Name, Space, LowerBound, Count].iter().chain(own).chain(&[Tags]).copied()
}

/// A tag in the last operand of an SRV's or a UAV's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u32)]
pub enum ResourceTag {
    ComponentType = 0,
    Stride = 1,
    FeedbackType = 2,
    Atomic64 = 3,
    ReorderCoherent = 4,
}

/// A tag in an entry point's properties.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u32)]
pub enum EntryTag {
    Flags = 0,
    Geometry = 1,
    Domain = 2,
    Hull = 3,
    Threads = 4,
    AutoBindingSpace = 5,
    PayloadSize = 6,
    AttributeSize = 7,
    Stage = 8,
    Mesh = 9,
    Amplification = 10,
    WaveSize = 11,
    RootSignature = 12,
    NodeLaunch = 13,
    NodeIsProgramEntry = 14,
    NodeId = 15,
    NodeLocalRootArguments = 16,
    NodeSharesInputOf = 17,
    NodeDispatchGrid = 18,
    NodeMaxRecursionDepth = 19,
    NodeInputs = 20,
    NodeOutputs = 21,
    NodeMaxDispatchGrid = 22,
    WaveSizeRange = 23,
    GroupSharedLimit = 24,
}

/// A tag in an input or an output of a node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u32)]
pub enum NodePortTag {
    Target = 0,
    KindAndFlags = 1,
    Record = 2,
    MaxRecords = 3,
    MaxRecordsSharedWith = 4,
    ArraySize = 5,
    AllowsSparseNodes = 6,
}

/// A tag in the description of a node's record.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u32)]
pub enum NodeRecordTag {
    Size = 0,
    DispatchGrid = 1,
    Alignment = 2,
}

/// A tag in the last operand of a signature element.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr)]
#[repr(u32)]
pub enum ElementTag {
    Stream = 0,
    /// Only DXC's own passes use it.
    Symbol = 1,
    DynamicMask = 2,
    UsedMask = 3,
}

/// Whether only a debug part has the named metadata of this name. Such lists hold the user's sources too.
pub fn is_debug_list(name: &[u8]) -> bool {
    ["llvm.dbg.", "dx.source.", "dx.binding.table"].iter().any(|prefix| name.starts_with(prefix.as_bytes()))
}
