//! D3D12's enums and flags for root signatures. Each displays and parses as HLSL spells it.

use std::fmt;

use strum::{Display, EnumString, FromRepr};

use crate::dxil::{ResourceClass, Stage};

/// An enum that the RTS0 part holds as a number.
pub(crate) trait Numbered: Copy + fmt::Display {
    /// What messages call it.
    const WHAT: &str;

    fn from_number(number: u32) -> Option<Self>;

    fn all() -> impl Iterator<Item = Self> {
        (0..0x200).filter_map(Self::from_number)
    }
}

macro_rules! numbered {
    ($($ty:ty: $what:literal),*) => {$(
        impl Numbered for $ty {
            const WHAT: &str = $what;

            fn from_number(number: u32) -> Option<Self> {
                Self::from_repr(number)
            }
        }
    )*};
}

numbered!(RootVersion: "root signature version", Visibility: "visibility", AddressMode: "address mode");
numbered!(Comparison: "comparison function", BorderColor: "border colour", ResourceClass: "range type");

/// The version of a root signature's format. It displays as `1.1`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, FromRepr, EnumString, Display)]
#[repr(u32)]
#[non_exhaustive]
pub enum RootVersion {
    /// All descriptors and data are volatile.
    #[strum(serialize = "1.0")]
    V1_0 = 1,
    /// Adds the flags of ranges and root descriptors.
    #[default]
    #[strum(serialize = "1.1")]
    V1_1 = 2,
    /// Adds the flags of static samplers.
    #[strum(serialize = "1.2")]
    V1_2 = 3,
}

/// The stages that see a parameter or a static sampler.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, FromRepr, Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "SHADER_VISIBILITY_")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Visibility {
    #[default]
    All = 0,
    Vertex = 1,
    Hull = 2,
    Domain = 3,
    Geometry = 4,
    Pixel = 5,
    Amplification = 6,
    Mesh = 7,
}

impl Visibility {
    /// The narrowest visibility that a stage sees. Only the graphics stages have one of their own.
    pub fn of(stage: Stage) -> Self {
        match stage {
            Stage::Vertex => Self::Vertex,
            Stage::Hull => Self::Hull,
            Stage::Domain => Self::Domain,
            Stage::Geometry => Self::Geometry,
            Stage::Pixel => Self::Pixel,
            Stage::Amplification => Self::Amplification,
            Stage::Mesh => Self::Mesh,
            _ => Self::All,
        }
    }

    /// The flag that keeps its stage from every parameter.
    pub fn denial(self) -> RootFlags {
        match self {
            Self::All => RootFlags::empty(),
            Self::Vertex => RootFlags::DENY_VERTEX_SHADER_ROOT_ACCESS,
            Self::Hull => RootFlags::DENY_HULL_SHADER_ROOT_ACCESS,
            Self::Domain => RootFlags::DENY_DOMAIN_SHADER_ROOT_ACCESS,
            Self::Geometry => RootFlags::DENY_GEOMETRY_SHADER_ROOT_ACCESS,
            Self::Pixel => RootFlags::DENY_PIXEL_SHADER_ROOT_ACCESS,
            Self::Amplification => RootFlags::DENY_AMPLIFICATION_SHADER_ROOT_ACCESS,
            Self::Mesh => RootFlags::DENY_MESH_SHADER_ROOT_ACCESS,
        }
    }

    /// Whether some stage sees both.
    pub fn meets(self, other: Self) -> bool {
        self == other || self == Self::All || other == Self::All
    }
}

/// What a root descriptor points at.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, EnumString, Display)]
#[strum(serialize_all = "UPPERCASE")]
#[repr(u32)]
pub enum DescriptorType {
    /// A cbuffer.
    Cbv = 2,
    /// A raw or structured buffer to read, or an acceleration structure.
    Srv = 3,
    /// A raw or structured buffer to write.
    Uav = 4,
}

impl DescriptorType {
    /// The class of its register.
    pub fn class(self) -> ResourceClass {
        match self {
            Self::Cbv => ResourceClass::CBuffer,
            Self::Srv => ResourceClass::Srv,
            Self::Uav => ResourceClass::Uav,
        }
    }

    /// The type for a class. A sampler has none.
    pub fn of(class: ResourceClass) -> Option<Self> {
        [Self::Cbv, Self::Srv, Self::Uav].into_iter().find(|it| it.class() == class)
    }
}

/// The keyword of a range of this class.
pub(crate) fn range_keyword(class: ResourceClass) -> String {
    DescriptorType::of(class).map_or_else(|| class.to_string(), |it| it.to_string())
}

bitflags::bitflags! {
    /// Settings of the whole root signature.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct RootFlags: u32 {
        /// The pipeline has an input layout.
        const ALLOW_INPUT_ASSEMBLER_INPUT_LAYOUT = 0x1;
        /// Vertex shaders bind nothing.
        const DENY_VERTEX_SHADER_ROOT_ACCESS = 0x2;
        /// Hull shaders bind nothing.
        const DENY_HULL_SHADER_ROOT_ACCESS = 0x4;
        /// Domain shaders bind nothing.
        const DENY_DOMAIN_SHADER_ROOT_ACCESS = 0x8;
        /// Geometry shaders bind nothing.
        const DENY_GEOMETRY_SHADER_ROOT_ACCESS = 0x10;
        /// Pixel shaders bind nothing.
        const DENY_PIXEL_SHADER_ROOT_ACCESS = 0x20;
        /// The pipeline has stream output.
        const ALLOW_STREAM_OUTPUT = 0x40;
        /// The arguments come from a shader record.
        const LOCAL_ROOT_SIGNATURE = 0x80;
        /// Amplification shaders bind nothing.
        const DENY_AMPLIFICATION_SHADER_ROOT_ACCESS = 0x100;
        /// Mesh shaders bind nothing.
        const DENY_MESH_SHADER_ROOT_ACCESS = 0x200;
        /// Shaders may index `ResourceDescriptorHeap`.
        const CBV_SRV_UAV_HEAP_DIRECTLY_INDEXED = 0x400;
        /// Shaders may index `SamplerDescriptorHeap`.
        const SAMPLER_HEAP_DIRECTLY_INDEXED = 0x800;
        /// D3D12 sets this for itself. DXC has no name for it.
        const ALLOW_LOW_TIER_RESERVED_HW_CB_LIMIT = 0x8000_0000;
    }

    /// When descriptors and their data may change. A root descriptor can have only those about data.
    /// Version 1.0 has none.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct DescriptorFlags: u32 {
        /// The descriptors may change until the command list runs.
        const DESCRIPTORS_VOLATILE = 0x1;
        /// The data may change until the command list runs.
        const DATA_VOLATILE = 0x2;
        /// The data stays as it is while it is bound in a running command list.
        const DATA_STATIC_WHILE_SET_AT_EXECUTE = 0x4;
        /// The data stays as it is once it is bound.
        const DATA_STATIC = 0x8;
        /// The descriptors are static, but the driver may not make them root descriptors.
        const DESCRIPTORS_STATIC_KEEPING_BUFFER_BOUNDS_CHECKS = 0x10000;
    }

    /// Settings of a static sampler, from version 1.2.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
    pub struct SamplerFlags: u32 {
        /// The border colour is made of integers.
        const UINT_BORDER_COLOR = 0x1;
        /// Coordinates count texels.
        const NON_NORMALIZED_COORDINATES = 0x2;
    }
}

/// `A | B`, or `0`.
pub(crate) fn flags_text<F: bitflags::Flags<Bits = u32>>(flags: F) -> String {
    let mut text = String::new();
    _ = bitflags::parser::to_writer(&flags, &mut text);
    if text.is_empty() { "0".into() } else { text }
}

/// A sampler's filter. It displays as `FILTER_COMPARISON_MIN_MAG_MIP_LINEAR`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Filter {
    /// What is made of the texels.
    pub reduction: Reduction,
    /// Which texels are taken.
    pub sampling: Sampling,
}

impl Filter {
    /// The value of `D3D12_FILTER`.
    pub fn number(self) -> u32 {
        (self.reduction as u32) << 7 | self.sampling as u32
    }
}

impl Numbered for Filter {
    const WHAT: &str = "filter";

    fn from_number(number: u32) -> Option<Self> {
        Some(Self { reduction: Reduction::from_repr(number >> 7)?, sampling: Sampling::from_repr(number & 0x7F)? })
    }
}

impl fmt::Display for Filter {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.reduction {
            Reduction::Standard => write!(f, "FILTER_{}", self.sampling),
            reduction => write!(f, "FILTER_{reduction}_{}", self.sampling),
        }
    }
}

/// How a filter makes one value of its texels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FromRepr, Display)]
#[strum(serialize_all = "UPPERCASE")]
#[repr(u32)]
#[allow(missing_docs)]
pub enum Reduction {
    #[default]
    Standard = 0,
    Comparison = 1,
    Minimum = 2,
    Maximum = 3,
}

/// How a filter minifies, magnifies and goes between mip levels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FromRepr, Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Sampling {
    MinMagMipPoint = 0x00,
    MinMagPointMipLinear = 0x01,
    MinPointMagLinearMipPoint = 0x04,
    MinPointMagMipLinear = 0x05,
    MinLinearMagMipPoint = 0x10,
    MinLinearMagPointMipLinear = 0x11,
    MinMagLinearMipPoint = 0x14,
    MinMagMipLinear = 0x15,
    MinMagAnisotropicMipPoint = 0x54,
    #[default]
    Anisotropic = 0x55,
}

/// What a sampler does with a coordinate outside the texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FromRepr, Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "TEXTURE_ADDRESS_")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum AddressMode {
    #[default]
    Wrap = 1,
    Mirror = 2,
    Clamp = 3,
    Border = 4,
    MirrorOnce = 5,
}

/// How a comparison filter compares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FromRepr, Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "COMPARISON_")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Comparison {
    None = 0,
    Never = 1,
    Less = 2,
    Equal = 3,
    #[default]
    LessEqual = 4,
    Greater = 5,
    NotEqual = 6,
    GreaterEqual = 7,
    Always = 8,
}

/// The colour around a texture, for [`AddressMode::Border`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FromRepr, Display)]
#[strum(serialize_all = "SCREAMING_SNAKE_CASE", prefix = "STATIC_BORDER_COLOR_")]
#[repr(u32)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum BorderColor {
    TransparentBlack = 0,
    OpaqueBlack = 1,
    #[default]
    OpaqueWhite = 2,
    OpaqueBlackUint = 3,
    OpaqueWhiteUint = 4,
}
