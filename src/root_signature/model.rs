//! What a root signature holds. Each `new` fills in the defaults of HLSL's syntax.

use super::values::*;
use crate::diagnostic::Span;
use crate::dxil::ResourceClass;

/// A root signature. Two are equal when their bytes are.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct RootSignature {
    /// The version of its format.
    pub version: RootVersion,
    /// Its settings.
    pub flags: RootFlags,
    /// Its parameters. Host code refers to one by its index.
    pub parameters: Vec<Parameter>,
    /// Its static samplers.
    pub samplers: Vec<StaticSampler>,
    pub(crate) span: Span,
}

impl RootSignature {
    /// The most DWORDs that the parameters of a global root signature may take.
    pub const MAX_DWORDS: u64 = 64;

    /// One that binds nothing.
    pub fn new(version: RootVersion) -> Self {
        Self { version, ..Self::default() }
    }

    /// The DWORDs that its parameters take.
    pub fn dwords(&self) -> u64 {
        self.parameters.iter().map(|it| u64::from(it.dwords())).sum()
    }

    /// The same in another version. Version 1.0 takes all as volatile, which is safe for any data.
    pub fn with_version(&self, version: RootVersion) -> Self {
        let mut changed = Self { version, ..self.clone() };
        if (self.version == RootVersion::V1_0) == (version == RootVersion::V1_0) {
            return changed;
        }
        let stated = |implied| if version == RootVersion::V1_0 { DescriptorFlags::empty() } else { implied };
        for parameter in &mut changed.parameters {
            match &mut parameter.kind {
                ParameterKind::Table(ranges) => {
                    ranges.iter_mut().for_each(|it| it.flags = stated(DescriptorFlags::of_version_1_0(it.class)));
                }
                ParameterKind::Descriptor(it) => it.flags = stated(DescriptorFlags::DATA_VOLATILE),
                ParameterKind::Constants(_) => {}
            }
        }
        changed
    }

    /// Whether its arguments come from a shader record rather than a command list.
    pub fn is_local(&self) -> bool {
        self.flags.contains(RootFlags::LOCAL_ROOT_SIGNATURE)
    }
}

impl PartialEq for RootSignature {
    fn eq(&self, other: &Self) -> bool {
        self.write() == other.write()
    }
}

impl Eq for RootSignature {}

/// A root parameter.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Parameter {
    /// What it binds.
    pub kind: ParameterKind,
    /// The stages that see it.
    pub visibility: Visibility,
    pub(crate) span: Span,
}

impl Parameter {
    /// A parameter.
    pub fn new(kind: ParameterKind, visibility: Visibility) -> Self {
        Self { kind, visibility, span: Span::default() }
    }

    /// The DWORDs that it takes.
    pub fn dwords(&self) -> u32 {
        match self.kind {
            ParameterKind::Table(_) => 1,
            ParameterKind::Descriptor(_) => 2,
            ParameterKind::Constants(constants) => constants.count,
        }
    }
}

/// What a root parameter binds.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum ParameterKind {
    /// Ranges of descriptors in a heap.
    Table(Vec<Range>),
    /// A cbuffer whose values stand in the root signature.
    Constants(Constants),
    /// One buffer, by its address.
    Descriptor(Descriptor),
}

/// Root constants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Constants {
    /// The `b` register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// How many 32-bit values.
    pub count: u32,
}

/// A root descriptor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Descriptor {
    /// What it points at.
    pub ty: DescriptorType,
    /// The register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// When the data may change.
    pub flags: DescriptorFlags,
}

impl Descriptor {
    /// One without flags.
    pub fn new(ty: DescriptorType, register: u32, space: u32) -> Self {
        Self { ty, register, space, flags: DescriptorFlags::empty() }
    }
}

/// Neighbouring registers that neighbouring descriptors of a table serve.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Range {
    /// The class of the registers.
    pub class: ResourceClass,
    /// The first register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// How many descriptors, or [`Self::UNBOUNDED`].
    pub count: u32,
    /// The index of its first descriptor in the table, or [`Self::APPEND`].
    pub offset: u32,
    /// When the descriptors and their data may change.
    pub flags: DescriptorFlags,
    pub(crate) span: Span,
}

impl Range {
    /// The count of a range that runs to the end of its space.
    pub const UNBOUNDED: u32 = u32::MAX;
    /// The offset of a range that follows the one before it.
    pub const APPEND: u32 = u32::MAX;

    /// One descriptor, appended.
    pub fn new(class: ResourceClass, register: u32, space: u32) -> Self {
        let flags = DescriptorFlags::empty();
        Self { class, register, space, count: 1, offset: Self::APPEND, flags, span: Span::default() }
    }

    /// Each range of a table with the index of its first descriptor. One that is appended to an
    /// unbounded range has none.
    pub fn placed(table: &[Self]) -> impl Iterator<Item = (&Self, Option<u64>)> {
        table.iter().scan(Some(0), |next, range| {
            let start = if range.offset == Self::APPEND { *next } else { Some(range.offset.into()) };
            *next = start.filter(|_| range.count != Self::UNBOUNDED).map(|start| start + u64::from(range.count));
            Some((range, start))
        })
    }
}

/// A sampler whose state stands in the root signature.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct StaticSampler {
    /// The `s` register.
    pub register: u32,
    /// The register space.
    pub space: u32,
    /// The stages that see it.
    pub visibility: Visibility,
    /// Its filter.
    pub filter: Filter,
    /// The modes for u, v and w.
    pub address: [AddressMode; 3],
    /// What is added to the mip level.
    pub mip_lod_bias: f32,
    /// The limit of an anisotropic filter.
    pub max_anisotropy: u32,
    /// The function of a comparison filter.
    pub comparison: Comparison,
    /// The colour around the texture.
    pub border: BorderColor,
    /// The finest mip level.
    pub min_lod: f32,
    /// The coarsest mip level.
    pub max_lod: f32,
    /// Its flags.
    pub flags: SamplerFlags,
    pub(crate) span: Span,
}

impl StaticSampler {
    /// The first version that can hold it.
    pub(crate) fn first_version(&self) -> RootVersion {
        let is_new = !self.flags.is_empty() || self.filter.sampling == Sampling::MinMagAnisotropicMipPoint;
        if is_new { RootVersion::V1_2 } else { RootVersion::V1_0 }
    }

    /// An anisotropic sampler that wraps.
    pub fn new(register: u32, space: u32) -> Self {
        Self {
            register,
            space,
            visibility: Visibility::All,
            filter: Filter::default(),
            address: Default::default(),
            mip_lod_bias: 0.0,
            max_anisotropy: 16,
            comparison: Comparison::default(),
            border: BorderColor::default(),
            min_lod: 0.0,
            max_lod: f32::MAX,
            flags: SamplerFlags::empty(),
            span: Span::default(),
        }
    }
}
