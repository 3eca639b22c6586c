//! The members of cbuffers and structured buffers, from `!dx.typeAnnotations`.

use rustc_hash::FxHashMap;

use crate::diagnostic::limits;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::dxil::ComponentType;
use crate::dxil::records::{self, FieldTag};
use crate::front::cbuffer::{array_size, next_row, recorded_size};
use crate::ir::{Layouts, Metadata, Name, NamedTypeMemo, StructType, Tuple, Type};
use crate::shader::Member;

const ROW_MAJOR: u32 = 1;

/// A list that begins with 0 annotates structs, and one that begins with 1 functions.
pub fn annotates_structs(list: &Tuple) -> Result<bool> {
    list.first().map_or(Ok(false), |tag| Ok(tag.u32("the kind of annotation")? == 0))
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Packing {
    /// A cbuffer's, with the offsets that the annotations give.
    Rows,
    /// A structured buffer's, which follows the data layout.
    Tight,
}

#[derive(Default)]
struct Field<'a> {
    name: String,
    cbuffer_offset: u32,
    component: Option<ComponentType>,
    /// Rows, columns and orientation.
    matrix: Option<[u32; 3]>,
    bit_fields: Option<Tuple<'a>>,
    bit_width: u32,
}

pub struct Annotations<'l, 'a> {
    layouts: &'l Layouts<'l, 'a>,
    structs: FxHashMap<Name<'a>, Metadata<'a>>,
    members_left: usize,
}

impl<'l, 'a> Annotations<'l, 'a> {
    pub fn read(layouts: &'l Layouts<'l, 'a>) -> Result<Self> {
        let (module, mut structs) = (layouts.definitions, FxHashMap::default());
        for list in module.named_metadata(records::TYPE_ANNOTATIONS)?.iter().flat_map(|lists| lists.iter()) {
            let list = module.tuple(list, "a list of annotations")?;
            if !annotates_structs(&list)? {
                continue;
            }
            for [ty, annotation] in list[1..].as_chunks().0 {
                if let Some(Type::Named(name)) = ty.operand().map(|operand| &operand.ty) {
                    structs.insert(name.clone(), annotation.clone());
                }
            }
        }
        Ok(Self { layouts, structs, members_left: limits::MEMBERS })
    }

    /// A struct's fields, its size in a cbuffer and the annotation of each field.
    fn annotated(&self, ty: &Type<'a>, at: Span) -> Result<Option<(StructType<'a>, u32, Tuple<'a>)>> {
        let Type::Named(name) = ty else { return Ok(None) };
        let Some(annotation) = self.structs.get(name) else { return Ok(None) };
        let Type::Struct(record) = self.layouts.resolve(ty, at)? else { return Ok(None) };
        let annotation = self.layouts.definitions.tuple(annotation, "a struct's annotation")?;
        let size = annotation.first().ok_or_else(|| annotation.wrong_length("a struct's annotation", "1 or more"))?;
        Ok(Some((record, size.u32("the struct's size")?, annotation)))
    }

    pub fn cbuffer_size(&self, contents: &Type<'a>, at: Span) -> Result<Option<u32>> {
        Ok(self.annotated(contents, at)?.map(|annotated| annotated.1))
    }

    pub fn cbuffer_members(&mut self, contents: &Type<'a>, at: Span) -> Result<Option<Vec<Member>>> {
        self.members(contents, Packing::Rows, &NamedTypeMemo::default(), at)
    }

    /// The members of the element that a structured buffer's class holds. One that is no struct is
    /// its own only member.
    pub fn element_members(&mut self, class: &Type<'a>, at: Span) -> Result<Option<Vec<Member>>> {
        let depth = NamedTypeMemo::default();
        if let Type::Struct(record) = self.layouts.resolve(class, at)?
            && let Some(element) = record.fields.first()
            && let Some(members) = self.members(element, Packing::Tight, &depth, at)?
        {
            return Ok(Some(members));
        }
        let element = self.members(class, Packing::Tight, &depth, at)?.and_then(|members| members.into_iter().next());
        Ok(element.map(|element| vec![Member { name: "$Element".into(), ..element }]))
    }

    fn members(
        &mut self,
        ty: &Type<'a>,
        packing: Packing,
        depth: &NamedTypeMemo<'a, ()>,
        at: Span,
    ) -> Result<Option<Vec<Member>>> {
        let Some((record, _, annotation)) = self.annotated(ty, at)? else { return Ok(None) };
        let mut offsets = Vec::with_capacity(record.fields.len());
        self.layouts.place_fields(&record, at, |offset| offsets.push(offset))?;
        let mut members = Vec::with_capacity(record.fields.len());
        for ((ty, field), offset) in record.fields.iter().zip(&annotation[1..]).zip(offsets) {
            let field = self.field(field)?;
            let offset = if packing == Packing::Rows { field.cbuffer_offset } else { recorded_size(offset, at)? };
            let Some(bit_fields) = &field.bit_fields else {
                members.push(depth.nested(at, || self.member(ty, field, offset, packing, depth, at))?);
                continue;
            };
            for bit_field in bit_fields.iter() {
                members.push(self.member(ty, self.field(bit_field)?, offset, packing, depth, at)?);
            }
        }
        Ok(Some(members))
    }

    fn field(&self, annotation: &Metadata<'a>) -> Result<Field<'a>> {
        let (module, mut field) = (self.layouts.definitions, Field::default());
        for (tag, value) in module.tuple(annotation, "a field's annotation")?.tagged("a field's annotation")? {
            match FieldTag::from_repr(tag) {
                Some(FieldTag::Name) => field.name = value.string("the field's name")?.into(),
                Some(FieldTag::CBufferOffset) => field.cbuffer_offset = value.u32("the field's offset")?,
                Some(FieldTag::ComponentType) => {
                    field.component = ComponentType::from_repr(value.u32("the field's type")?)
                }
                Some(FieldTag::Matrix) => field.matrix = Some(module.tuple(value, "a matrix")?.u32s("a matrix")?),
                Some(FieldTag::BitFields) => field.bit_fields = Some(module.tuple(value, "the bit fields")?),
                Some(FieldTag::BitWidth) => field.bit_width = value.u32("the field's width")?,
                None => {}
            }
        }
        Ok(field)
    }

    fn member(
        &mut self,
        whole: &Type<'a>,
        field: Field,
        offset: u32,
        packing: Packing,
        depth: &NamedTypeMemo<'a, ()>,
        at: Span,
    ) -> Result<Member> {
        ensure!(self.members_left > 0, at, "the buffers have more members than the limit of {}", limits::MEMBERS);
        self.members_left -= 1;
        let (mut element, mut dimensions) = (whole, Vec::new());
        while let Type::Array(length, inner) = element {
            dimensions.push(*length);
            element = inner;
        }
        let members = self.members(element, packing, depth, at)?.unwrap_or_default();
        let (mut spelling, element_size) = match (field.matrix, element) {
            (Some(shape), _) => {
                // A matrix is a struct of its own, or else the innermost array, of vectors.
                dimensions.truncate(dimensions.len().saturating_sub(usize::from(!matches!(element, Type::Named(_)))));
                self.matrix(element, field.component, shape, packing, at)?
            }
            (None, Type::Named(name)) => {
                let in_rows = self.cbuffer_size(element, at)?.filter(|_| packing == Packing::Rows);
                (struct_name(name), in_rows.map_or(self.layouts.of(element, at)?.size, u64::from))
            }
            (None, _) => {
                let (name, size) = self.scalar(element.scalar(), field.component, at)?;
                let lanes = if let Type::Vector(lanes, _) = element { lanes.to_string() } else { String::new() };
                (name + &lanes, size * u64::from(element.lanes()))
            }
        };
        let length = dimensions.iter().fold(1, |length: u64, &dimension| length.saturating_mul(dimension));
        let (size, stride) = match packing {
            Packing::Rows => (array_size(length, element_size), next_row(element_size)),
            Packing::Tight => (length.saturating_mul(element_size), element_size),
        };
        spelling.extend(dimensions.iter().map(|length| format!("[{length}]")));
        spelling.extend((field.bit_width > 0).then(|| format!(" : {}", field.bit_width)));
        let array_stride = (!dimensions.is_empty()).then(|| recorded_size(stride, at)).transpose()?;
        Ok(Member { name: field.name, ty: spelling, offset, size: recorded_size(size, at)?, array_stride, members })
    }

    fn matrix(
        &self,
        stored: &Type<'a>,
        component: Option<ComponentType>,
        [rows, columns, orientation]: [u32; 3],
        packing: Packing,
        at: Span,
    ) -> Result<(String, u64)> {
        let vectors = match self.layouts.resolve(stored, at)? {
            Type::Struct(record) => record.fields.first().cloned().unwrap_or_default(),
            vector => vector,
        };
        let (name, size) = self.scalar(crate::front::lists::flatten_arrays(&vectors).1.scalar(), component, at)?;
        let (prefix, count, lanes) =
            if orientation == ROW_MAJOR { ("row", rows, columns) } else { ("column", columns, rows) };
        let (count, vector) = (u64::from(count), size.saturating_mul(lanes.into()));
        let size = if packing == Packing::Rows { array_size(count, vector) } else { count.saturating_mul(vector) };
        Ok((format!("{prefix}_major {name}{rows}x{columns}"), size))
    }

    /// The HLSL name and the size of a component. Minimum precision takes 32 bits in memory.
    fn scalar(&self, stored: &Type<'a>, component: Option<ComponentType>, at: Span) -> Result<(String, u64)> {
        use ComponentType::*;
        let component = component.or(crate::front::handles::types::component_type(stored, true));
        let component = component.ok_or_else(|| error(at, format!("a buffer cannot hold type `{stored}`")))?;
        let size = if component == I1 { 4 } else { self.layouts.of(stored, at)?.size };
        let name = match (component.hlsl_name(), size) {
            ("int32_t", _) => "int",
            ("uint32_t", _) => "uint",
            ("half", 4) => "min16float",
            ("int16_t", 4) => "min16int",
            ("uint16_t", 4) => "min16uint",
            (name, _) => name,
        };
        let prefix = match component {
            SNormF16 | SNormF32 | SNormF64 => "snorm ",
            UNormF16 | UNormF32 | UNormF64 => "unorm ",
            _ => "",
        };
        Ok((format!("{prefix}{name}"), size))
    }
}

/// `Light`, from `%struct.Light` or `%hostlayout.struct.Light`.
fn struct_name(name: &Name) -> String {
    let text = String::from_utf8_lossy(name.bytes());
    let prefixes = ["dx.alignment.legacy.", "hostlayout.", "struct.", "class."];
    prefixes.iter().fold(&*text, |name, prefix| name.strip_prefix(prefix).unwrap_or(name)).into()
}
