//! The members of cbuffers and structured buffers, from `!dx.typeAnnotations`.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::FromRepr;

use super::packing::{MemberPacking, struct_name};
use crate::diagnostic::{Result, Span, error};
use crate::dxil::{ComponentType, records};
use crate::front::cbuffer::recorded_size;
use crate::front::handles::types::component_type;
use crate::front::lists::flatten_arrays;
use crate::front::source_type;
use crate::ir::{Layouts, Metadata, Name, NamedTypeMemo, Tuple, Type};
use crate::shader::{BaseType, BitField, Member, MemberType, Orientation, Scalar, Struct};

const ROW_MAJOR: u32 = 1;

/// A tag in the annotation of a struct's field.
#[derive(Clone, Copy, FromRepr)]
#[repr(u32)]
enum FieldTag {
    Matrix = 2,
    CBufferOffset = 3,
    Name = 6,
    ComponentType = 7,
    Used = 9,
    BitFields = 11,
    BitWidth = 12,
    VectorLength = 13,
}

/// A list that begins with 0 annotates structs, and one that begins with 1 functions.
fn annotates_structs(list: &Tuple) -> Result<bool> {
    list.first().map_or(Ok(false), |tag| Ok(tag.u32("the kind of annotation")? == 0))
}

#[derive(Default)]
struct FieldAnnotation<'a> {
    name: String,
    cbuffer_offset: u32,
    component: Option<ComponentType>,
    /// Rows, columns and orientation.
    matrix: Option<[u32; 3]>,
    vector_length: Option<u32>,
    bit_fields: Option<Tuple<'a>>,
    bit_width: u32,
    used: bool,
}

/// A struct, and which of its members are marked as read.
#[derive(Clone)]
struct Annotated {
    record: Arc<Struct>,
    used: Arc<[bool]>,
    /// In a cbuffer. It can be more than the members take, after a matrix of 16-bit components.
    stated_size: u32,
}

pub struct Annotations<'l, 'a> {
    layouts: &'l Layouts<'l, 'a>,
    structs: FxHashMap<Name<'a>, Metadata<'a>>,
    /// Whether a buffer in which no member is marked is unused.
    marks_usage: bool,
    /// For each [`MemberPacking`]; `None` for a resource.
    known: [NamedTypeMemo<'a, Option<Annotated>>; 2],
    cbuffers: FxHashMap<Name<'a>, Arc<[Member]>>,
}

impl<'l, 'a> Annotations<'l, 'a> {
    pub fn new(layouts: &'l Layouts<'l, 'a>, marks_usage: bool) -> Self {
        let (structs, known, cbuffers) = Default::default();
        Self { layouts, structs, marks_usage, known, cbuffers }
    }

    /// Finds the annotation of each struct.
    pub fn index(&mut self) -> Result<()> {
        let module = self.layouts.definitions;
        for list in module.named_metadata(records::TYPE_ANNOTATIONS)?.iter().flat_map(|lists| lists.iter()) {
            let list = module.tuple(list, "a list of annotations")?;
            if !annotates_structs(&list)? {
                continue;
            }
            for [ty, annotation] in list[1..].as_chunks().0 {
                if let Some(Type::Named(name)) = ty.operand().map(|operand| &operand.ty) {
                    self.structs.insert(name.clone(), annotation.clone());
                }
            }
        }
        Ok(())
    }

    /// The members and the size of a cbuffer or a tbuffer.
    pub fn cbuffer(&mut self, contents: &Type<'a>, at: Span) -> Result<Option<(Arc<[Member]>, u32)>> {
        let Some(name) = self.annotated_name(contents) else { return Ok(None) };
        let Some(Annotated { record, used, stated_size }) = self.record(name, MemberPacking::Rows, at)? else {
            return Ok(None);
        };
        let members = self.cbuffers.entry(name.clone()).or_insert_with(|| {
            let has_marks = self.marks_usage || used.contains(&true);
            // A buffer that nothing reads is left out of a shader, so D3D takes a lone member as used.
            let usage = |marked: bool| if used.len() == 1 { Some(true) } else { has_marks.then_some(marked) };
            record
                .members
                .iter()
                .zip(&*used)
                .map(|(it, &marked)| Member { used: usage(marked), ..it.clone() })
                .collect()
        });
        Ok(Some((members.clone(), stated_size)))
    }

    /// The element that a structured buffer's class holds, as the member `$Element`.
    pub fn element(&self, class: &Type<'a>, at: Span) -> Result<Option<Member>> {
        let Type::Struct(record) = self.layouts.resolve(class, at)? else { return Ok(None) };
        let Some(stored) = record.fields.first() else { return Ok(None) };
        let annotation = self.annotated_name(class).map(|name| self.annotation(name)).transpose()?;
        let field = match annotation.as_ref().and_then(|annotation| annotation.get(1)) {
            Some(field) => self.field(field)?,
            None if self.annotated_name(stored).is_some() => FieldAnnotation::default(),
            None => return Ok(None),
        };
        self.member(stored, FieldAnnotation { name: "$Element".into(), ..field }, 0, MemberPacking::Tight, at)
    }

    fn annotated_name<'t>(&self, ty: &'t Type<'a>) -> Option<&'t Name<'a>> {
        if let Type::Named(name) = ty { self.structs.contains_key(name).then_some(name) } else { None }
    }

    /// A struct's size in a cbuffer, then the annotation of each field.
    fn annotation(&self, name: &Name<'a>) -> Result<Tuple<'a>> {
        let annotation = self.layouts.definitions.tuple(&self.structs[name], "a struct's annotation")?;
        match annotation.is_empty() {
            true => Err(annotation.wrong_length("a struct's annotation", "1 or more")),
            false => Ok(annotation),
        }
    }

    /// `None` for a resource, which takes no bytes.
    fn record(&self, name: &Name<'a>, packing: MemberPacking, at: Span) -> Result<Option<Annotated>> {
        let known = &self.known[packing as usize];
        known.get(self.layouts.definitions, name, at, |body| {
            let spelling = struct_name(name);
            if is_resource_type(&spelling) {
                return Ok(None);
            }
            // An empty struct has no annotation.
            let annotation = self.structs.contains_key(name).then(|| self.annotation(name)).transpose()?;
            let (size, fields) = annotation.as_ref().and_then(|it| it.split_first()).unzip();
            let stated_size = size.map_or(Ok(0), |size| size.u32("the struct's size"))?;
            let (members, used): (Vec<_>, Vec<_>) =
                known.nested(at, || self.members(body, fields.unwrap_or_default(), packing, at))?.into_iter().unzip();
            let size = match packing {
                MemberPacking::Rows => {
                    members.iter().map(|it| u64::from(it.offset) + u64::from(it.size)).max().unwrap_or(0)
                }
                MemberPacking::Tight => self.layouts.of(body, at)?.size,
            };
            let record = Struct::new(spelling, members, recorded_size(size, at)?);
            Ok(Some(Annotated { record, used: used.into(), stated_size }))
        })
    }

    /// Each member, and whether it is marked as read.
    fn members(
        &self,
        body: &Type<'a>,
        annotations: &[Metadata<'a>],
        packing: MemberPacking,
        at: Span,
    ) -> Result<Vec<(Member, bool)>> {
        let Type::Struct(record) = body else { return Ok(Vec::new()) };
        let mut offsets = Vec::new();
        if packing == MemberPacking::Tight {
            self.layouts.place_fields(record, at, |offset| offsets.push(offset))?;
        }
        let mut members = Vec::with_capacity(annotations.len());
        for (index, (stored, annotation)) in record.fields.iter().zip(annotations).enumerate() {
            let mut field = self.field(annotation)?;
            let offset = offsets.get(index).map_or(Ok(field.cbuffer_offset), |&offset| recorded_size(offset, at))?;
            let used = field.used;
            let Some(bit_fields) = field.bit_fields.take() else {
                members.extend(self.member(stored, field, offset, packing, at)?.map(|member| (member, used)));
                continue;
            };
            let mut bits = BitField { offset: 0, width: 0 };
            for annotation in bit_fields.iter() {
                let field = self.field(annotation)?;
                bits = BitField { offset: bits.offset.saturating_add(bits.width), width: field.bit_width };
                let Some(mut member) = self.member(stored, field, offset, packing, at)? else { continue };
                member.ty.bits = Some(bits);
                members.push((member, used));
            }
        }
        Ok(members)
    }

    fn field(&self, annotation: &Metadata<'a>) -> Result<FieldAnnotation<'a>> {
        let (module, mut field) = (self.layouts.definitions, FieldAnnotation::default());
        for (tag, value) in module.tuple(annotation, "a field's annotation")?.tagged("a field's annotation")? {
            match FieldTag::from_repr(tag) {
                Some(FieldTag::Name) => field.name = value.string("the field's name")?.into(),
                Some(FieldTag::CBufferOffset) => field.cbuffer_offset = value.u32("the field's offset")?,
                Some(FieldTag::ComponentType) => {
                    field.component = ComponentType::from_repr(value.u32("the field's type")?)
                }
                Some(FieldTag::Matrix) => field.matrix = Some(module.tuple(value, "a matrix")?.u32s("a matrix")?),
                Some(FieldTag::VectorLength) => field.vector_length = Some(value.u32("the vector's length")?),
                Some(FieldTag::BitFields) => field.bit_fields = Some(module.tuple(value, "the bit fields")?),
                Some(FieldTag::BitWidth) => field.bit_width = value.u32("the field's width")?,
                Some(FieldTag::Used) => field.used = value.bool("is-used")?,
                None => {}
            }
        }
        Ok(field)
    }

    fn member(
        &self,
        whole: &Type<'a>,
        field: FieldAnnotation,
        offset: u32,
        packing: MemberPacking,
        at: Span,
    ) -> Result<Option<Member>> {
        let (mut stored, mut dimensions) = (whole, Vec::new());
        while let Type::Array(length, inner) = stored {
            dimensions.push(recorded_size(*length, at)?);
            stored = inner;
        }
        let base = match (field.matrix, field.vector_length, stored) {
            (Some([rows, columns, orientation]), ..) => {
                let orientation =
                    if orientation == ROW_MAJOR { Orientation::RowMajor } else { Orientation::ColumnMajor };
                let vectors = match self.layouts.resolve(stored, at)? {
                    Type::Struct(record) => record.fields.first().cloned().unwrap_or_default(),
                    vector => vector,
                };
                let scalar = self.scalar(flatten_arrays(&vectors).1, field.component, at)?;
                BaseType::Matrix { scalar, rows, columns, orientation }
            }
            (None, _, Type::Named(name)) => match self.record(name, packing, at)? {
                Some(annotated) => BaseType::Struct(annotated.record),
                None => return Ok(None),
            },
            (None, _, &Type::Vector(length, _)) | (None, Some(length @ 1..), _) => {
                BaseType::Vector { scalar: self.scalar(stored, field.component, at)?, length }
            }
            _ => BaseType::Scalar(self.scalar(stored, field.component, at)?),
        };
        drop_inner_dimensions(&mut dimensions, stored, &base);
        packing.member(field.name, MemberType { base, dimensions, bits: None }, offset, at).map(Some)
    }

    fn scalar(&self, stored: &Type<'a>, stated: Option<ComponentType>, at: Span) -> Result<Scalar> {
        let stored = stored.scalar();
        let component = stated.or(component_type(stored, true));
        let component = component.ok_or_else(|| error(at, format!("a buffer cannot hold type `{stored}`")))?;
        let size =
            if component == ComponentType::I1 { 4 } else { recorded_size(self.layouts.of(stored, at)?.size, at)? };
        Ok(Scalar { component, size, signless: stated.is_none() && matches!(stored, Type::Int(2..)) })
    }
}

/// Takes off the array dimensions that belong to a vector or a matrix. A matrix is stored as a struct of
/// its own or as an array of vectors, but one of a single vector as that vector; a vector may be an array.
fn drop_inner_dimensions(dimensions: &mut Vec<u32>, innermost: &Type, base: &BaseType) {
    if matches!(innermost, Type::Named(_)) || matches!(base, BaseType::Scalar(_)) {
        return;
    }
    let (vectors, length) = base.vectors();
    let (wanted, mut found) = (u64::from(vectors) * u64::from(length), u64::from(innermost.lanes()));
    if !matches!(innermost, Type::Vector(..)) {
        found = dimensions.pop_if(|&mut last| last == length || u64::from(last) == wanted).map_or(1, u64::from);
    }
    dimensions.pop_if(|&mut last| found != wanted && u64::from(last) * found == wanted);
}

/// Whether a struct of this name is one of HLSL's resources. Its template arguments do not matter.
pub fn is_resource_type(name: &str) -> bool {
    let plain = match name.split_once('<') {
        Some((template, _)) => format!("{template}<SAMPLER_FEEDBACK_MIN_MIP>"),
        None => name.split('.').next().unwrap_or_default().into(),
    };
    name == "dx.types.Handle" || source_type::parse(&plain, Span::default()).is_ok()
}
