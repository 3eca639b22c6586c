//! The two words with which `annotateHandle` describes a resource.

use std::fmt;

use strum::{Display, FromRepr};

use super::{ComponentType, FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerMode};

/// A bit field of [`ResourceProperties`]. The second word means different things for different kinds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, FromRepr, Display)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum PropertyField {
    Kind,
    Uav,
    AlignmentLog2,
    RasterizerOrdered,
    GloballyCoherent,
    Counter,
    Comparison,
    ReorderCoherent,
    ComponentType,
    ComponentCount,
    SampleCount,
    Stride,
    FeedbackType,
    Size,
}

impl PropertyField {
    fn all() -> impl Iterator<Item = Self> {
        (0..).map_while(Self::from_repr)
    }

    /// Its first bit, counting through both words, and its width.
    fn bits(self) -> (u32, u32) {
        match self {
            Self::Kind => (0, 8),
            Self::AlignmentLog2 => (8, 4),
            Self::Uav => (12, 1),
            Self::RasterizerOrdered => (13, 1),
            Self::GloballyCoherent => (14, 1),
            Self::Counter | Self::Comparison => (15, 1),
            Self::ReorderCoherent => (16, 1),
            Self::ComponentType | Self::FeedbackType => (32, 8),
            Self::ComponentCount => (40, 8),
            Self::SampleCount => (48, 8),
            Self::Stride | Self::Size => (32, 32),
        }
    }

    fn mask(self) -> u64 {
        let (first, width) = self.bits();
        ((1 << width) - 1) << first
    }

    fn applies_to(self, kind: ResourceKind) -> bool {
        let is_view = !matches!(kind, ResourceKind::CBuffer | ResourceKind::Sampler);
        match self {
            Self::Kind => true,
            Self::Uav | Self::AlignmentLog2 | Self::RasterizerOrdered | Self::Counter => is_view,
            Self::GloballyCoherent | Self::ReorderCoherent => is_view,
            Self::Comparison => kind == ResourceKind::Sampler,
            Self::ComponentType | Self::ComponentCount | Self::SampleCount => kind.is_typed(),
            Self::Stride => kind == ResourceKind::StructuredBuffer,
            Self::FeedbackType => kind.is_feedback(),
            Self::Size => matches!(kind, ResourceKind::CBuffer | ResourceKind::TBuffer),
        }
    }
}

/// A resource's type, encoded as DXIL's `%dx.types.ResourceProperties`.
///
/// It displays as DXC's one-line description:
///
/// ```
/// use dxmeta::dxil::ResourceProperties;
///
/// let properties = ResourceProperties::from_words([4108, 4]);
/// assert_eq!(properties.to_string(), "RWStructuredBuffer<stride=4>");
/// assert_eq!(properties.decode().unwrap().stride, Some(4));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct ResourceProperties(u64);

/// Why two annotations cannot describe one resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MergeConflict {
    /// The first field that differs, or `None` when only reserved bits do.
    pub field: Option<PropertyField>,
    /// The annotation nearer the handle's creation.
    pub earlier: ResourceProperties,
    /// The one that follows it.
    pub later: ResourceProperties,
}

impl ResourceProperties {
    /// Takes the words as they are, valid or not.
    pub fn from_words([first, second]: [u32; 2]) -> Self {
        Self(u64::from(second) << 32 | u64::from(first))
    }

    /// The two words.
    pub fn words(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }

    /// The number in one field.
    pub fn get(self, field: PropertyField) -> u32 {
        ((self.0 & field.mask()) >> field.bits().0) as u32
    }

    fn set(&mut self, field: PropertyField, value: u32) {
        self.0 = self.0 & !field.mask() | u64::from(value) << field.bits().0 & field.mask();
    }

    fn has(self, field: PropertyField) -> bool {
        self.get(field) != 0
    }

    /// The kind, unless the words are invalid.
    pub fn kind(self) -> Option<ResourceKind> {
        ResourceKind::from_repr(self.get(PropertyField::Kind))
    }

    /// The class, unless the words are invalid.
    pub fn class(self) -> Option<ResourceClass> {
        Some(match self.kind()? {
            ResourceKind::CBuffer => ResourceClass::CBuffer,
            ResourceKind::Sampler => ResourceClass::Sampler,
            _ if self.has(PropertyField::Uav) => ResourceClass::Uav,
            _ => ResourceClass::Srv,
        })
    }

    /// The fields that mean something for this kind.
    pub fn fields(self) -> impl Iterator<Item = PropertyField> {
        PropertyField::all().filter(move |field| self.kind().is_some_and(|kind| field.applies_to(kind)))
    }

    /// A field's value in words.
    pub fn describe(self, field: PropertyField) -> String {
        let number = self.get(field);
        let name = match field {
            PropertyField::Kind => self.kind().map(|kind| kind.to_string()),
            PropertyField::ComponentType => ComponentType::from_repr(number).map(|it| it.to_string()),
            PropertyField::FeedbackType => FeedbackType::from_repr(number).map(|it| it.to_string()),
            _ if field.bits().1 == 1 => Some(self.has(field).to_string()),
            _ => Some(number.to_string()),
        };
        name.unwrap_or_else(|| format!("invalid ({number})"))
    }

    /// The bytes that one index steps over: a structured buffer's stride, a typed resource's
    /// component, 1 for a raw buffer, and otherwise 0.
    pub fn element_stride(self) -> u32 {
        match self.decode() {
            Some(ty) if ty.kind == ResourceKind::RawBuffer => 1,
            Some(ty) => ty.stride.or(ty.component.map(|component| component.bits() / 8)).unwrap_or(0),
            None => 0,
        }
    }

    /// Encodes `ty`, unless a detail that its kind needs is unknown or does not fit its field.
    pub fn encode(ty: &ResourceType) -> Option<Self> {
        let mut properties = Self::default();
        for field in PropertyField::all().filter(|field| field.applies_to(ty.kind)) {
            let value = match field {
                PropertyField::Kind => ty.kind as u32,
                PropertyField::Uav => (ty.class == ResourceClass::Uav).into(),
                PropertyField::AlignmentLog2 => ty.alignment_log2.into(),
                PropertyField::RasterizerOrdered => ty.rasterizer_ordered.into(),
                PropertyField::GloballyCoherent => ty.globally_coherent.into(),
                PropertyField::Counter => ty.has_counter.into(),
                PropertyField::Comparison => (ty.sampler_mode == SamplerMode::Comparison).into(),
                PropertyField::ReorderCoherent => ty.reorder_coherent.into(),
                PropertyField::ComponentType => ty.component? as u32,
                PropertyField::ComponentCount => ty.component_count?.into(),
                PropertyField::SampleCount => ty.sample_count,
                PropertyField::Stride => ty.stride?,
                PropertyField::FeedbackType => ty.feedback? as u32,
                PropertyField::Size => ty.size?,
            };
            properties.set(field, value);
            if properties.get(field) != value {
                return None;
            }
        }
        Some(properties)
    }

    /// The type that the words describe, unless they name an unknown kind, component or feedback type.
    pub fn decode(self) -> Option<ResourceType> {
        let mut ty = ResourceType::new(self.class()?, self.kind()?);
        for field in self.fields() {
            let (value, set) = (self.get(field), self.has(field));
            match field {
                PropertyField::Kind | PropertyField::Uav => {}
                PropertyField::AlignmentLog2 => ty.alignment_log2 = value as u8,
                PropertyField::RasterizerOrdered => ty.rasterizer_ordered = set,
                PropertyField::GloballyCoherent => ty.globally_coherent = set,
                PropertyField::Counter => ty.has_counter = set,
                PropertyField::Comparison => ty.sampler_mode = SamplerMode::from_repr(value)?,
                PropertyField::ReorderCoherent => ty.reorder_coherent = set,
                PropertyField::ComponentType => ty.component = Some(ComponentType::from_repr(value)?),
                PropertyField::ComponentCount => ty.component_count = Some(value as u8),
                PropertyField::SampleCount => ty.sample_count = value,
                PropertyField::Stride => ty.stride = Some(value),
                PropertyField::FeedbackType => ty.feedback = Some(FeedbackType::from_repr(value)?),
                PropertyField::Size => ty.size = Some(value),
            }
        }
        Some(ty)
    }

    /// Merges this annotation with a later one on the same handle. A UAV has a counter if either
    /// says so and keeps this one's coherence; the larger cbuffer wins; all else must agree.
    pub fn merge(self, later: Self) -> Result<Self, MergeConflict> {
        let (mut first, mut second) = (self, later);
        let mut settle = |field, value| {
            first.set(field, value);
            second.set(field, value);
        };
        let larger = |field| self.get(field).max(later.get(field));
        match self.class() {
            Some(ResourceClass::Uav) => {
                settle(PropertyField::Counter, larger(PropertyField::Counter));
                settle(PropertyField::GloballyCoherent, self.get(PropertyField::GloballyCoherent));
                settle(PropertyField::ReorderCoherent, self.get(PropertyField::ReorderCoherent));
            }
            Some(ResourceClass::CBuffer) => settle(PropertyField::Size, larger(PropertyField::Size)),
            _ => {}
        }
        if first == second {
            return Ok(first);
        }
        let mut fields = [PropertyField::Kind].into_iter().chain(self.fields());
        Err(MergeConflict { field: fields.find(|&field| first.get(field) != second.get(field)), earlier: self, later })
    }

    /// Like [`Self::merge`], for DXC's output, which states an alignment in some annotations only.
    pub(crate) fn merge_across_alignments(mut self, mut later: Self) -> Result<Self, MergeConflict> {
        let alignment = self.get(PropertyField::AlignmentLog2).max(later.get(PropertyField::AlignmentLog2));
        self.set(PropertyField::AlignmentLog2, alignment);
        later.set(PropertyField::AlignmentLog2, alignment);
        self.merge(later)
    }

    /// Without the fields that annotations of one resource may differ in.
    pub(crate) fn essentials(mut self) -> Self {
        use PropertyField::*;
        let varying: &[_] = match self.class() {
            Some(ResourceClass::Uav) => &[AlignmentLog2, Counter, GloballyCoherent, ReorderCoherent],
            Some(ResourceClass::CBuffer) => &[Size],
            _ => &[AlignmentLog2],
        };
        varying.iter().for_each(|&field| self.set(field, 0));
        self
    }

    /// The IR constant that holds these words, without its type.
    pub fn to_constant(self) -> String {
        match self.words() {
            [0, 0] => "zeroinitializer".into(),
            [first, second] => format!("{{ i32 {}, i32 {} }}", first as i32, second as i32),
        }
    }
}

impl fmt::Display for ResourceProperties {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        use PropertyField as Field;
        let Some(kind) = self.kind() else { return f.write_str("<invalid resource properties>") };
        let if_uav = |field, text| if self.has(Field::Uav) && self.has(field) { text } else { "" };
        if kind.is_typed() || kind.is_raw_or_structured() {
            f.write_str(if_uav(Field::GloballyCoherent, "globallycoherent "))?;
            f.write_str(if_uav(Field::ReorderCoherent, "reordercoherent "))?;
            f.write_str(if_uav(Field::Uav, if self.has(Field::RasterizerOrdered) { "ROV" } else { "RW" }))?;
        }
        match kind {
            ResourceKind::Sampler if self.has(Field::Comparison) => f.write_str("SamplerComparisonState"),
            ResourceKind::Sampler => f.write_str("SamplerState"),
            ResourceKind::RawBuffer => f.write_str("ByteAddressBuffer"),
            ResourceKind::StructuredBuffer => {
                write!(f, "{kind}<stride={}{}>", self.get(Field::Stride), if_uav(Field::Counter, ", counter"))
            }
            _ if kind.is_feedback() => write!(f, "{kind}<{}>", self.describe(Field::FeedbackType)),
            _ if kind.is_typed() => {
                write!(f, "{kind}<")?;
                if let count @ 2.. = self.get(Field::ComponentCount) {
                    write!(f, "{count}x")?;
                }
                match ComponentType::from_repr(self.get(Field::ComponentType)) {
                    Some(component) => write!(f, "{component:?}>"),
                    None => f.write_str("<invalid CompType>>"),
                }
            }
            _ => write!(f, "{kind}"),
        }
    }
}

impl fmt::Display for MergeConflict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(field) = self.field else { return f.write_str("their reserved bits differ") };
        let (earlier, later) = (self.earlier.describe(field), self.later.describe(field));
        write!(f, "{} is {earlier} in the earlier one and {later} in the later", field.to_string().replace('_', " "))
    }
}

impl std::error::Error for MergeConflict {}
