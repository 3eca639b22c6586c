//! Buffers as structs in which every byte belongs to a field, so that no compiler adds padding of its own.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::comment;
use crate::dxil::{ComponentType, ResourceKind};
use crate::shader::{BaseType, BitField, Member, Resource, Scalar};

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct SourceRecord {
    pub name: String,
    pub size: u32,
    pub alignment: u32,
    /// Whether that is less than its fields have. A struct in a cbuffer can end anywhere.
    pub is_packed: bool,
    pub fields: Vec<DeclaredField>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct DeclaredField {
    pub name: String,
    pub offset: u32,
    pub unit: Unit,
    /// Outermost first.
    pub dimensions: Vec<u32>,
    pub role: FieldRole,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum FieldRole {
    /// With its HLSL type.
    Member(String),
    /// The scalar that holds these.
    BitFields(Vec<(String, BitField)>),
    Padding,
}

/// A number, with its bytes, or a record by its index.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unit {
    Unsigned(u32),
    Signed(u32),
    Float(u32),
    Record(usize),
}

impl Unit {
    /// Neither language has a portable half, so that is its bits.
    fn of(scalar: Scalar) -> Option<Self> {
        use ComponentType::*;
        Some(match (scalar.component, scalar.size) {
            (_, size) if !matches!(size, 1 | 2 | 4 | 8) => return None,
            (I16 | I32 | I64, size) => Self::Signed(size),
            (I1 | U16 | U32 | U64 | PackedS8x32 | PackedU8x32, size) | (_, size @ ..4) => Self::Unsigned(size),
            (_, size) => Self::Float(size),
        })
    }
}

#[derive(Default)]
pub struct SourceRecords {
    all: Vec<SourceRecord>,
    indices: FxHashMap<SourceRecord, usize>,
    /// The record for each list of members and size.
    known: FxHashMap<(*const [Member], u32), usize>,
}

impl SourceRecords {
    pub fn finish(self) -> Vec<SourceRecord> {
        self.all
    }

    pub fn add_buffer(&mut self, name: &str, resource: &Resource) {
        let Some(members) = &resource.members else { return };
        match (resource.ty.kind, &resource.element_name) {
            (ResourceKind::StructuredBuffer, Some(element)) => self.record(element, members, resource.ty.stride),
            (ResourceKind::StructuredBuffer, None) => {
                self.record(&format!("{name}Element"), members, resource.ty.stride)
            }
            _ => self.record(name, members, resource.ty.size.and_then(|size| size.checked_next_multiple_of(16))),
        };
    }

    /// `None` for one of no bytes, which C cannot declare.
    fn record(&mut self, name: &str, members: &Arc<[Member]>, size: Option<u32>) -> Option<usize> {
        let end = members.iter().filter_map(|it| it.offset.checked_add(it.size)).max();
        let size = size.max(end).filter(|&size| size > 0)?;
        if let Some(&known) = self.known.get(&(Arc::as_ptr(members), size)) {
            return Some(known);
        }
        // `packoffset` can put members in any order.
        let mut sorted: Vec<_> = members.iter().filter(|it| it.size > 0).collect();
        sorted.sort_by_key(|it| it.offset);
        let places: Vec<_> = sorted.chunk_by(|a, b| a.offset == b.offset).collect();
        let mut fields = Vec::new();
        for (index, place) in places.iter().enumerate() {
            let room = places.get(index + 1).map_or(size, |next| next[0].offset).saturating_sub(place[0].offset);
            fields.extend(self.fields(place, room).unwrap_or_default());
        }
        let index = self.intern(name.into(), size, fields);
        self.known.insert((Arc::as_ptr(members), size), index);
        Some(index)
    }

    /// The fields for the members at one offset, which has `room` bytes before the next.
    fn fields(&mut self, place: &[&Member], room: u32) -> Option<Vec<DeclaredField>> {
        let Member { name, ty, offset, .. } = place[0];
        let (vectors, length) = ty.base.vectors();
        let unit = match &ty.base {
            BaseType::Struct(record) => Unit::Record(self.record(&record.name, &record.members, Some(record.size))?),
            numeric => Unit::of(numeric.scalar()?)?,
        };
        let (name, role) = match ty.bits {
            Some(_) => {
                let bit_fields = place.iter().filter_map(|it| Some((it.name.clone(), it.ty.bits?)));
                (format!("bits_{offset}"), FieldRole::BitFields(bit_fields.collect()))
            }
            None if name.is_empty() => (format!("member_{offset}"), FieldRole::Member(comment(&ty.to_string()))),
            None => (name.clone(), FieldRole::Member(comment(&ty.to_string()))),
        };

        // A matrix is an array of vectors, and the items of an array are scalars, vectors or structs.
        let is_matrix = matches!(ty.base, BaseType::Matrix { .. });
        let outer: Vec<_> = ty.dimensions.iter().copied().chain(is_matrix.then_some(vectors)).collect();
        let lanes = Vec::from_iter((is_matrix || matches!(ty.base, BaseType::Vector { .. })).then_some(length));
        let item = DeclaredField { name, offset: *offset, unit, dimensions: lanes, role };
        let (count, item_size) = (product(&outer)?, self.size_of(&item)?);
        let stride = if count > 1 { place[0].size.checked_sub(item_size)? / (count - 1) } else { item_size };
        if stride == item_size {
            return Some(vec![DeclaredField { dimensions: [outer, item.dimensions.clone()].concat(), ..item }]);
        }
        let item_type = match (&ty.base, ty.base.scalar()) {
            (BaseType::Matrix { .. }, Some(scalar)) => BaseType::Vector { scalar, length }.to_string(),
            (base, _) => base.to_string(),
        };
        let value = DeclaredField {
            name: "value".into(),
            offset: 0,
            role: FieldRole::Member(comment(&item_type)),
            ..item.clone()
        };
        let unit = Unit::Record(self.intern(format!("Padded_{item_type}"), stride, vec![value]));
        if count.checked_mul(stride).is_some_and(|size| size <= room) {
            return Some(vec![DeclaredField { unit, dimensions: outer, ..item }]);
        }
        // The next member is where the last item's padding would be.
        let last = DeclaredField {
            name: format!("{}_last", item.name),
            offset: offset.checked_add((count - 1) * stride)?,
            ..item.clone()
        };
        Some(vec![DeclaredField { unit, dimensions: vec![count - 1], ..item }, last])
    }

    /// Pads the fields to `size`. One that overlaps another is left out.
    fn intern(&mut self, name: String, size: u32, members: Vec<DeclaredField>) -> usize {
        let (mut fields, mut end) = (Vec::new(), 0);
        let padding = |offset, end: u32| {
            let (name, dimensions) = (format!("_pad{offset}"), vec![end - offset]);
            (end > offset).then_some(DeclaredField {
                name,
                offset,
                unit: Unit::Unsigned(1),
                dimensions,
                role: FieldRole::Padding,
            })
        };
        for field in members {
            let after = self.size_of(&field).and_then(|bytes| bytes.checked_add(field.offset));
            let Some(after) = after.filter(|&after| field.offset >= end && after <= size) else { continue };
            fields.extend(padding(end, field.offset).into_iter().chain([field]));
            end = after;
        }
        fields.extend(padding(end, size));
        let alignment_of = |field: &DeclaredField| self.layout(field.unit).1;
        let natural = fields.iter().map(alignment_of).max().unwrap_or(1);
        let fits = |&limit: &u32| {
            size.is_multiple_of(limit) && fields.iter().all(|it| it.offset.is_multiple_of(alignment_of(it).min(limit)))
        };
        let alignment =
            [natural, natural / 2, natural / 4].into_iter().take_while(|&it| it > 1).find(fits).unwrap_or(1);
        let record = SourceRecord { name, size, alignment, is_packed: alignment < natural, fields };
        *self.indices.entry(record).or_insert_with_key(|record| {
            self.all.push(record.clone());
            self.all.len() - 1
        })
    }

    /// The size and the alignment.
    fn layout(&self, unit: Unit) -> (u32, u32) {
        match unit {
            Unit::Unsigned(size) | Unit::Signed(size) | Unit::Float(size) => (size, size),
            Unit::Record(index) => (self.all[index].size, self.all[index].alignment),
        }
    }

    fn size_of(&self, field: &DeclaredField) -> Option<u32> {
        product(&field.dimensions)?.checked_mul(self.layout(field.unit).0)
    }
}

/// `None` if it is 0 or too large.
fn product(lengths: &[u32]) -> Option<u32> {
    lengths.iter().try_fold(1, |product: u32, &length| product.checked_mul(length)).filter(|&product| product > 0)
}

impl DeclaredField {
    /// What a comment says about it.
    pub fn description(&self) -> Option<String> {
        match &self.role {
            FieldRole::Member(ty) => Some(ty.clone()),
            FieldRole::BitFields(all) => Some(
                all.iter()
                    .map(|(name, bits)| format!("{} : {}", comment(name), bits.width))
                    .collect::<Vec<_>>()
                    .join(", "),
            ),
            FieldRole::Padding => None,
        }
    }
}
