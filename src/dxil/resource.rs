//! What a resource is: its class, its kind and the details that depend on them.

use strum::{Display, EnumString, FromRepr};

/// A resource's class. The number is also its list's position in `!dx.resources`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, FromRepr, EnumString, Display)]
#[repr(u32)]
pub enum ResourceClass {
    /// Read-only, in `t` registers.
    #[strum(serialize = "SRV")]
    Srv = 0,
    /// Writable, in `u` registers.
    #[strum(serialize = "UAV")]
    Uav = 1,
    /// Constants, in `b` registers.
    CBuffer = 2,
    /// In `s` registers.
    Sampler = 3,
}

impl ResourceClass {
    /// Every class, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Srv, Self::Uav, Self::CBuffer, Self::Sampler];

    /// The order in which DXC lists the classes, in listings and in the PSV0 part.
    pub(crate) const DXC_ORDER: [Self; 4] = [Self::CBuffer, Self::Sampler, Self::Srv, Self::Uav];

    /// The letter of its registers in HLSL.
    pub fn register_letter(self) -> char {
        ['t', 'u', 'b', 's'][self as usize]
    }
}

/// A resource's shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, EnumString, Display)]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ResourceKind {
    Texture1D = 1,
    Texture2D = 2,
    Texture2DMS = 3,
    Texture3D = 4,
    TextureCube = 5,
    Texture1DArray = 6,
    Texture2DArray = 7,
    Texture2DMSArray = 8,
    TextureCubeArray = 9,
    TypedBuffer = 10,
    RawBuffer = 11,
    StructuredBuffer = 12,
    CBuffer = 13,
    Sampler = 14,
    TBuffer = 15,
    RTAccelerationStructure = 16,
    FeedbackTexture2D = 17,
    FeedbackTexture2DArray = 18,
}

impl ResourceKind {
    /// Every kind, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..).map_while(Self::from_repr)
    }

    /// Whether it is a texture that can be sampled or loaded.
    pub fn is_texture(self) -> bool {
        (self as u32) < Self::TypedBuffer as u32
    }

    /// Whether its elements have a component type: a texture or a typed buffer.
    pub fn is_typed(self) -> bool {
        self.is_texture() || self == Self::TypedBuffer
    }

    /// Whether it has several samples for each pixel.
    pub fn is_multisampled(self) -> bool {
        matches!(self, Self::Texture2DMS | Self::Texture2DMSArray)
    }

    /// Whether it is a sampler feedback texture.
    pub fn is_feedback(self) -> bool {
        matches!(self, Self::FeedbackTexture2D | Self::FeedbackTexture2DArray)
    }

    /// Whether it is a raw or a structured buffer.
    pub fn is_raw_or_structured(self) -> bool {
        matches!(self, Self::RawBuffer | Self::StructuredBuffer)
    }

    /// Whether a resource of `class` can have this kind.
    pub fn fits(self, class: ResourceClass) -> bool {
        match self {
            Self::CBuffer => class == ResourceClass::CBuffer,
            Self::Sampler => class == ResourceClass::Sampler,
            Self::TextureCube | Self::TextureCubeArray | Self::TBuffer | Self::RTAccelerationStructure => {
                class == ResourceClass::Srv
            }
            Self::FeedbackTexture2D | Self::FeedbackTexture2DArray => class == ResourceClass::Uav,
            _ => matches!(class, ResourceClass::Srv | ResourceClass::Uav),
        }
    }
}

/// The type of one component of a typed resource or a signature element. It displays as in DXC's
/// binding table, such as `unorm_f32`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, Display)]
#[strum(serialize_all = "lowercase")]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum ComponentType {
    I1 = 1,
    I16 = 2,
    U16 = 3,
    I32 = 4,
    U32 = 5,
    I64 = 6,
    U64 = 7,
    F16 = 8,
    F32 = 9,
    F64 = 10,
    #[strum(serialize = "snorm_f16")]
    SNormF16 = 11,
    #[strum(serialize = "unorm_f16")]
    UNormF16 = 12,
    #[strum(serialize = "snorm_f32")]
    SNormF32 = 13,
    #[strum(serialize = "unorm_f32")]
    UNormF32 = 14,
    #[strum(serialize = "snorm_f64")]
    SNormF64 = 15,
    #[strum(serialize = "unorm_f64")]
    UNormF64 = 16,
    #[strum(serialize = "p32i8")]
    PackedS8x32 = 17,
    #[strum(serialize = "p32u8")]
    PackedU8x32 = 18,
}

impl ComponentType {
    /// Every component type, in the order of their numbers.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (1..).map_while(Self::from_repr)
    }

    /// Its width in bits.
    pub fn bits(self) -> u32 {
        match self {
            Self::I1 => 1,
            Self::I16 | Self::U16 | Self::F16 | Self::SNormF16 | Self::UNormF16 => 16,
            Self::I64 | Self::U64 | Self::F64 | Self::SNormF64 | Self::UNormF64 => 64,
            _ => 32,
        }
    }

    /// The name of the HLSL type that holds it, without `unorm` or `snorm`.
    pub fn hlsl_name(self) -> &'static str {
        match self {
            Self::I1 => "bool",
            Self::I16 => "int16_t",
            Self::U16 => "uint16_t",
            Self::I32 => "int32_t",
            Self::U32 => "uint32_t",
            Self::I64 => "int64_t",
            Self::U64 => "uint64_t",
            Self::F16 | Self::SNormF16 | Self::UNormF16 => "half",
            Self::F32 | Self::SNormF32 | Self::UNormF32 => "float",
            Self::F64 | Self::SNormF64 | Self::UNormF64 => "double",
            Self::PackedS8x32 => "int8_t4_packed",
            Self::PackedU8x32 => "uint8_t4_packed",
        }
    }
}

/// What a sampler feedback texture records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, FromRepr, Display)]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum FeedbackType {
    MinMip = 0,
    MipRegionUsed = 1,
}

/// What a sampler does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, FromRepr, Display)]
#[repr(u32)]
#[allow(missing_docs)]
#[non_exhaustive]
pub enum SamplerMode {
    #[default]
    Default = 0,
    Comparison = 1,
    Mono = 2,
}

/// All that DXIL says about a resource apart from its name and registers. A `None` is a detail that
/// does not apply to the kind, or that the input does not give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ResourceType {
    /// Which registers it lives in.
    pub class: ResourceClass,
    /// Its shape.
    pub kind: ResourceKind,
    /// The type of an element's components.
    pub component: Option<ComponentType>,
    /// How many components an element has.
    pub component_count: Option<u8>,
    /// The samples of a multisampled texture; 0 when they are not declared.
    pub sample_count: u32,
    /// The bytes from one element of a structured buffer to the next.
    pub stride: Option<u32>,
    /// The base-2 logarithm of a structured buffer's alignment; 0 when unknown.
    pub alignment_log2: u8,
    /// The bytes of a cbuffer or tbuffer.
    pub size: Option<u32>,
    /// What a feedback texture records.
    pub feedback: Option<FeedbackType>,
    /// What a sampler does.
    pub sampler_mode: SamplerMode,
    /// Whether writes are visible across thread groups.
    pub globally_coherent: bool,
    /// Whether writes are visible across shader execution reordering.
    pub reorder_coherent: bool,
    /// Whether a structured UAV has a hidden counter.
    pub has_counter: bool,
    /// Whether it is a rasterizer-ordered view.
    pub rasterizer_ordered: bool,
    /// Whether 64-bit atomics are used on it.
    pub atomic64: bool,
}

impl ResourceType {
    /// A type with no details.
    pub fn new(class: ResourceClass, kind: ResourceKind) -> Self {
        Self {
            class,
            kind,
            component: None,
            component_count: None,
            sample_count: 0,
            stride: None,
            alignment_log2: 0,
            size: None,
            feedback: None,
            sampler_mode: SamplerMode::Default,
            globally_coherent: false,
            reorder_coherent: false,
            has_counter: false,
            rasterizer_ordered: false,
            atomic64: false,
        }
    }

    /// The type as the GPU sees it: a 64-bit typed element is stored as pairs of `u32`.
    pub fn stored(mut self) -> Self {
        if self.kind.is_typed() && self.component.is_some_and(|component| component.bits() == 64) {
            self.component = Some(ComponentType::U32);
        }
        self
    }

    /// Whether loading from it needs typed UAV loads of more than one component.
    pub(crate) fn is_wide_typed_uav(&self) -> bool {
        self.class == ResourceClass::Uav && self.kind.is_typed() && self.component_count > Some(1)
    }
}
