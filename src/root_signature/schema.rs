//! A root signature as JSON holds it. Enums and flags are spelled as in HLSL.

use bitflags::Flags;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Parameter, ParameterKind, Range, RootSignature, StaticSampler, range_keyword};

/// A root signature.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RootSignatureData {
    /// `1.0`, `1.1` or `1.2`.
    pub version: String,
    /// Its root flags.
    pub flags: Vec<String>,
    /// The DWORDs that its parameters take.
    pub dwords: u64,
    /// Its parameters, by their index.
    pub parameters: Vec<ParameterData>,
    /// Its static samplers.
    pub static_samplers: Vec<StaticSamplerData>,
}

/// A root parameter.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(tag = "kind", rename_all = "snake_case")]
#[non_exhaustive]
pub enum ParameterData {
    /// A descriptor table.
    Table {
        /// The stages that see it.
        visibility: String,
        /// Its ranges.
        ranges: Vec<RangeData>,
    },
    /// Root constants.
    Constants {
        /// The stages that see it.
        visibility: String,
        /// The `b` register.
        register: u32,
        /// The register space.
        space: u32,
        /// How many 32-bit values.
        count: u32,
    },
    /// A root descriptor.
    Descriptor {
        /// The stages that see it.
        visibility: String,
        /// `CBV`, `SRV` or `UAV`.
        class: String,
        /// The register.
        register: u32,
        /// The register space.
        space: u32,
        /// When the data may change.
        flags: Vec<String>,
    },
}

/// A range of a descriptor table.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RangeData {
    /// `CBV`, `SRV`, `UAV` or `Sampler`.
    pub class: String,
    /// The first register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// How many descriptors; null when it is unbounded.
    pub count: Option<u32>,
    /// The index of its first descriptor in the table, also when it is appended; null when it has none.
    pub offset: Option<u64>,
    /// When the descriptors and their data may change.
    pub flags: Vec<String>,
}

/// A static sampler.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct StaticSamplerData {
    /// The `s` register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// The stages that see it.
    pub visibility: String,
    /// Its filter.
    pub filter: String,
    /// The modes for u, v and w.
    pub address: [String; 3],
    /// What is added to the mip level.
    pub mip_lod_bias: f32,
    /// The limit of an anisotropic filter.
    pub max_anisotropy: u32,
    /// The function of a comparison filter.
    pub comparison: String,
    /// The colour around the texture.
    pub border_color: String,
    /// The finest mip level.
    pub min_lod: f32,
    /// The coarsest mip level.
    pub max_lod: f32,
    /// Its flags.
    pub flags: Vec<String>,
}

fn names<F: Flags<Bits = u32>>(flags: F) -> Vec<String> {
    let unknown = Some(flags.bits() & !F::all().bits()).filter(|&bits| bits != 0);
    flags.iter_names().map(|(name, _)| name.into()).chain(unknown.map(|bits| format!("{bits:#x}"))).collect()
}

/// JSON has no other numbers.
fn finite(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(f32::MIN, f32::MAX) }
}

impl From<&RootSignature> for RootSignatureData {
    fn from(it: &RootSignature) -> Self {
        Self {
            version: it.version.to_string(),
            flags: names(it.flags),
            dwords: it.dwords(),
            parameters: it.parameters.iter().map(parameter).collect(),
            static_samplers: it.samplers.iter().map(sampler).collect(),
        }
    }
}

fn parameter(parameter: &Parameter) -> ParameterData {
    let visibility = parameter.visibility.to_string();
    match &parameter.kind {
        ParameterKind::Table(ranges) => {
            ParameterData::Table { visibility, ranges: Range::placed(ranges).map(range).collect() }
        }
        ParameterKind::Constants(it) => {
            ParameterData::Constants { visibility, register: it.register, space: it.space, count: it.count }
        }
        ParameterKind::Descriptor(it) => {
            let (class, flags) = (it.ty.to_string(), names(it.flags));
            ParameterData::Descriptor { visibility, class, register: it.register, space: it.space, flags }
        }
    }
}

fn range((it, offset): (&Range, Option<u64>)) -> RangeData {
    let (class, count) = (range_keyword(it.class), Some(it.count).filter(|&count| count != Range::UNBOUNDED));
    RangeData { class, register: it.register, space: it.space, count, offset, flags: names(it.flags) }
}

fn sampler(it: &StaticSampler) -> StaticSamplerData {
    StaticSamplerData {
        register: it.register,
        space: it.space,
        visibility: it.visibility.to_string(),
        filter: it.filter.to_string(),
        address: it.address.map(|mode| mode.to_string()),
        mip_lod_bias: finite(it.mip_lod_bias),
        max_anisotropy: it.max_anisotropy,
        comparison: it.comparison.to_string(),
        border_color: it.border.to_string(),
        min_lod: finite(it.min_lod),
        max_lod: finite(it.max_lod),
        flags: names(it.flags),
    }
}
