//! Resources and their members.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_false;
use crate::dxil::{ResourceClass, ResourceKind, ResourceProperties, ResourceType};
use crate::shader::{BaseType, Binding, HeapResource, Member, Resource};

/// A resource that is bound to registers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ResourceData {
    /// Its name in the source; empty if the input has none.
    pub name: String,
    /// `SRV`, `UAV`, `CBuffer` or `Sampler`.
    pub class: String,
    /// Its number within its class.
    pub id: u32,
    /// Its register space.
    pub space: u32,
    /// Its first register; null where a library leaves that open.
    pub register: Option<u32>,
    /// How many registers; null for an unbounded array.
    pub count: Option<u32>,
    /// What it is.
    #[serde(flatten)]
    pub ty: ResourceTypeData,
    /// The name of the struct that is a structured buffer's element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub element_type: Option<String>,
    /// The members of a cbuffer or of a structured buffer's element, where the input describes them.
    /// An element that is no struct is the one member `$Element`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<Arc<[MemberData]>>,
}

/// A resource that the code takes from a descriptor heap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct HeapResourceData {
    /// `SRV`, `UAV`, `CBuffer` or `Sampler`, unless its annotation is invalid.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub class: Option<String>,
    /// Its index in the heap; null unless that is constant.
    pub index: Option<u32>,
    /// What it is.
    #[serde(flatten)]
    pub ty: ResourceTypeData,
}

/// What a resource is. A key is absent where it does not apply or the input does not tell.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ResourceTypeData {
    /// DXIL's name for its shape, such as `Texture2D`, `TypedBuffer`, `RawBuffer` or `StructuredBuffer`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub kind: Option<String>,
    /// The type of an element's components, such as `u32` or `unorm_f32`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component_type: Option<String>,
    /// How many components an element has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub component_count: Option<u8>,
    /// The samples of a multisampled texture; 0 where they are not declared.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sample_count: Option<u32>,
    /// The bytes of a structured buffer's element.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stride: Option<u32>,
    /// The bytes of a cbuffer or a tbuffer, up to the end of its last member.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub size: Option<u32>,
    /// That size rounded up to 16 bytes, as D3D's reflection gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rounded_size: Option<u64>,
    /// What a feedback texture records: `MinMip` or `MipRegionUsed`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub feedback: Option<String>,
    /// What a sampler does: `Default`, `Comparison` or `Mono`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sampler: Option<String>,
    /// Whether a UAV has a hidden counter.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub counter: Option<bool>,
    /// Whether a UAV's writes are visible across thread groups.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub globally_coherent: Option<bool>,
    /// Whether a UAV's writes are visible across shader execution reordering.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reorder_coherent: Option<bool>,
    /// Whether a UAV is rasterizer-ordered.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rasterizer_ordered: Option<bool>,
    /// Whether 64-bit atomics are used on a UAV.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub atomic64: Option<bool>,
    /// The two words of its `annotateHandle`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub properties: Option<[u32; 2]>,
}

/// A member of a buffer, or of a struct inside one.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MemberData {
    /// Its name. Clang's output has none for the members of a struct.
    pub name: String,
    /// Its type as in HLSL, such as `row_major float3x4`, `Light[2]` or the bit field `uint : 3`.
    #[serde(rename = "type")]
    pub ty: String,
    /// Its offset in bytes from the start of the struct or buffer that holds it.
    pub offset: u32,
    /// The bytes from its start to the end of its last component.
    pub size: u32,
    /// For an array, the bytes from one element to the next.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub array_stride: Option<u32>,
    /// Whether the code reads it, for a member of a cbuffer or tbuffer itself.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub used: Option<bool>,
    /// The HLSL type of its components, such as `float`, `uint16_t` or `bool`. A struct has none.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scalar: Option<String>,
    /// The bytes that a component takes, which are four for a `bool` and for minimum precision.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scalar_size: Option<u32>,
    /// True where `scalar` may as well be unsigned or a `bool`. Clang's output does not tell these apart.
    #[serde(default, skip_serializing_if = "is_false")]
    pub signless: bool,
    /// The rows of a matrix; 1 for a scalar or a vector.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rows: Option<u32>,
    /// The columns of a matrix, or the length of a vector; 1 for a scalar.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub columns: Option<u32>,
    /// For a matrix, `row_major` or `column_major`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub orientation: Option<String>,
    /// The lengths of an array, outermost first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub dimensions: Vec<u32>,
    /// The first bit of a bit field in its scalar, counting from the least significant.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_offset: Option<u32>,
    /// How many bits a bit field has.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bit_width: Option<u32>,
    /// The name of a struct.
    #[serde(rename = "struct", skip_serializing_if = "Option::is_none")]
    pub struct_name: Option<String>,
    /// The members of a struct, or of each struct in an array.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub members: Option<Arc<[MemberData]>>,
}

/// Describes each list of members once, so that what the model shares stays shared.
#[derive(Default)]
pub(super) struct MemberLists(FxHashMap<*const [Member], Arc<[MemberData]>>);

impl MemberLists {
    fn describe(&mut self, members: &[Member]) -> Arc<[MemberData]> {
        if let Some(known) = self.0.get(&std::ptr::from_ref(members)) {
            return known.clone();
        }
        let described: Arc<[_]> = members.iter().map(|member| self.member(member)).collect();
        self.0.insert(members, described.clone());
        described
    }

    fn member(&mut self, member: &Member) -> MemberData {
        let (ty, scalar) = (&member.ty, member.ty.base.scalar());
        let (shape, orientation, record) = match &ty.base {
            BaseType::Scalar(_) => (Some((1, 1)), None, None),
            &BaseType::Vector { length, .. } => (Some((1, length)), None, None),
            &BaseType::Matrix { rows, columns, orientation, .. } => (Some((rows, columns)), Some(orientation), None),
            BaseType::Struct(record) => (None, None, Some(record)),
        };
        MemberData {
            name: member.name.clone(),
            ty: ty.to_string(),
            offset: member.offset,
            size: member.size,
            array_stride: member.array_stride,
            used: member.used,
            scalar: scalar.map(|it| it.to_string()),
            scalar_size: scalar.map(|it| it.size),
            signless: scalar.is_some_and(|it| it.signless),
            rows: shape.map(|it| it.0),
            columns: shape.map(|it| it.1),
            orientation: orientation.map(|it| it.to_string()),
            dimensions: ty.dimensions.clone(),
            bit_offset: ty.bits.map(|it| it.offset),
            bit_width: ty.bits.map(|it| it.width),
            struct_name: record.map(|it| it.name.to_string()),
            members: record.map(|it| self.describe(&it.members)),
        }
    }
}

impl ResourceData {
    pub(super) fn new(resource: &Resource, lists: &mut MemberLists) -> Self {
        let Binding { space, register, count } = resource.binding;
        Self {
            name: resource.source_name().into(),
            class: resource.ty.class.to_string(),
            id: resource.id,
            space,
            register: (register != Binding::UNASSIGNED).then_some(register),
            count: (count != Binding::UNBOUNDED).then_some(count),
            ty: ResourceTypeData::new(&resource.ty, resource.properties()),
            element_type: resource.element_name.as_deref().map(String::from),
            members: resource.members.as_deref().map(|members| lists.describe(members)),
        }
    }

    /// Its class, unless that is misspelled.
    pub fn resource_class(&self) -> Option<ResourceClass> {
        self.class.parse().ok()
    }
}

impl HeapResourceData {
    pub(super) fn new(&HeapResource { index, properties }: &HeapResource) -> Self {
        let ty = properties.decode().map(|ty| ResourceTypeData::new(&ty, Some(properties)));
        Self { class: properties.class().map(|it| it.to_string()), index, ty: ty.unwrap_or_default() }
    }
}

impl ResourceTypeData {
    fn new(ty: &ResourceType, properties: Option<ResourceProperties>) -> Self {
        let of_uav = |truth: bool| (ty.class == ResourceClass::Uav).then_some(truth);
        Self {
            kind: Some(ty.kind.to_string()),
            component_type: ty.component.map(|it| it.to_string()),
            component_count: ty.component_count,
            sample_count: ty.kind.is_multisampled().then_some(ty.sample_count),
            stride: ty.stride,
            size: ty.size,
            rounded_size: ty.size.map(|size| u64::from(size).next_multiple_of(16)),
            feedback: ty.feedback.map(|it| it.to_string()),
            sampler: (ty.kind == ResourceKind::Sampler).then(|| ty.sampler_mode.to_string()),
            counter: of_uav(ty.has_counter),
            globally_coherent: of_uav(ty.globally_coherent),
            reorder_coherent: of_uav(ty.reorder_coherent),
            rasterizer_ordered: of_uav(ty.rasterizer_ordered),
            atomic64: of_uav(ty.atomic64),
            properties: properties.map(ResourceProperties::words),
        }
    }
}
