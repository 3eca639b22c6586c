//! The table of types. Each is numbered after those that it is made of.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::bitcode::codes::{block, ty as code};
use crate::bitcode::stream::Writer;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Definitions, FloatKind, FunctionType, Name, NamedTypeMemo, StructType, Type};
use crate::text::Module;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TypeId(u32);

impl From<TypeId> for u64 {
    fn from(id: TypeId) -> Self {
        id.0.into()
    }
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub enum Shape<'a> {
    Void,
    Int(u32),
    Float(FloatKind),
    Pointer(TypeId, u32),
    Vector(u32, TypeId),
    Array(u64, TypeId),
    Struct { name: Option<Name<'a>>, fields: Rc<[TypeId]>, packed: bool },
    Opaque(Name<'a>),
    Function { result: TypeId, parameters: Rc<[TypeId]>, variadic: bool },
}

pub struct Types<'m, 'a> {
    module: &'m Module<'a>,
    shapes: Vec<Shape<'a>>,
    /// Whether each is or holds an opaque struct, or is `void` or a function.
    sizeless: Vec<bool>,
    ids: FxHashMap<Shape<'a>, TypeId>,
    named: Rc<NamedTypeMemo<'a, TypeId>>,
}

impl<'m, 'a> Types<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        Self { module, shapes: Vec::new(), sizeless: Vec::new(), ids: FxHashMap::default(), named: Rc::default() }
    }

    pub fn len(&self) -> usize {
        self.shapes.len()
    }

    pub fn shape(&self, id: TypeId) -> &Shape<'a> {
        &self.shapes[id.0 as usize]
    }

    pub fn add(&mut self, shape: Shape<'a>) -> TypeId {
        *self.ids.entry(shape).or_insert_with_key(|shape| {
            let is_sizeless = |id: &TypeId| self.sizeless[id.0 as usize];
            self.sizeless.push(match shape {
                Shape::Void | Shape::Opaque(_) | Shape::Function { .. } => true,
                Shape::Array(_, element) => is_sizeless(element),
                Shape::Struct { fields, .. } => fields.iter().any(is_sizeless),
                _ => false,
            });
            self.shapes.push(shape.clone());
            TypeId(self.shapes.len() as u32 - 1)
        })
    }

    /// An opaque pointer becomes a pointer to `i8`.
    pub fn lower(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        let shape = match ty {
            Type::Void => Shape::Void,
            &Type::Int(bits @ ..=64) => Shape::Int(bits),
            &Type::Float(kind) => Shape::Float(kind),
            Type::Named(name) if let Some(known) = self.named.known(name) => return Ok(known),
            _ => return self.named.clone().nested(at, || self.lower_compound(ty, at)),
        };
        Ok(self.add(shape))
    }

    fn lower_compound(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        let shape = match ty {
            Type::Pointer { pointee, space } => {
                let pointee = self.lower(pointee.as_deref().unwrap_or(&Type::Int(8)), at)?;
                ensure!(*self.shape(pointee) != Shape::Void, at, "there is no pointer to `void`; use `i8*`");
                Shape::Pointer(pointee, *space)
            }
            Type::Vector(lanes, element) => {
                ensure!(*lanes > 0 && element.scalar_bits().is_some(), at, "DXIL has no vector `{ty}`");
                Shape::Vector(*lanes, self.lower(element, at)?)
            }
            Type::Array(length, element) => Shape::Array(*length, self.lower_member(element, at)?),
            Type::Struct(record) => self.lower_struct(None, record, at)?,
            Type::Named(name) if self.module.named_type(name, at)?.is_none() => Shape::Opaque(name.clone()),
            Type::Named(name) => {
                return self.named.clone().get(self.module, name, at, |body| match body {
                    Type::Struct(record) => {
                        self.lower_struct(Some(name.clone()), record, at).map(|shape| self.add(shape))
                    }
                    alias => self.lower(alias, at),
                });
            }
            Type::Function(function) => {
                let parameters =
                    function.parameters.iter().map(|ty| self.lower_member(ty, at)).collect::<Result<_>>()?;
                let result = if function.result == Type::Void {
                    self.add(Shape::Void)
                } else {
                    self.lower_member(&function.result, at)?
                };
                Shape::Function { result, parameters, variadic: function.variadic }
            }
            Type::Target(_) => return Err(super::unlowered(at, format!("type `{ty}` is still here"))),
            _ => return Err(error(at, format!("DXIL has no values of type `{ty}`"))),
        };
        Ok(self.add(shape))
    }

    /// A type that a value can have.
    pub fn lower_member(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        let id = self.lower(ty, at)?;
        ensure!(!matches!(self.shape(id), Shape::Void | Shape::Function { .. }), at, "no value can have type `{ty}`");
        Ok(id)
    }

    /// A type that memory can hold.
    pub fn lower_sized(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        let id = self.lower(ty, at)?;
        ensure!(!self.sizeless[id.0 as usize], at, "type `{ty}` has no size");
        Ok(id)
    }

    fn lower_struct(&mut self, name: Option<Name<'a>>, record: &StructType<'a>, at: Span) -> Result<Shape<'a>> {
        let fields =
            record.fields.iter().map(|field| self.lower_member(&without_layouts(field), at)).collect::<Result<_>>()?;
        Ok(Shape::Struct { name, fields, packed: record.packed })
    }

    /// A vector's element and length, or else the type itself.
    pub fn lanes(&self, id: TypeId) -> (&Shape<'a>, Option<u32>) {
        match *self.shape(id) {
            Shape::Vector(lanes, element) => (self.shape(element), Some(lanes)),
            _ => (self.shape(id), None),
        }
    }

    /// The number of members of a struct, an array or a vector.
    pub fn member_count(&self, id: TypeId) -> Option<u64> {
        match self.shape(id) {
            Shape::Struct { fields, .. } => Some(fields.len() as u64),
            &Shape::Array(length, _) => Some(length),
            &Shape::Vector(lanes, _) => Some(lanes.into()),
            _ => None,
        }
    }

    /// The type of a member. Only a struct needs the index.
    pub fn member(&self, id: TypeId, index: Option<u64>) -> Option<TypeId> {
        match self.shape(id) {
            Shape::Struct { fields, .. } => fields.get(usize::try_from(index?).ok()?).copied(),
            &Shape::Array(_, element) | &Shape::Vector(_, element) => Some(element),
            _ => None,
        }
    }

    /// The type as text has it, for messages.
    pub fn spell(&self, id: TypeId) -> Type<'a> {
        match self.shape(id) {
            Shape::Void => Type::Void,
            &Shape::Int(bits) => Type::Int(bits),
            &Shape::Float(kind) => Type::Float(kind),
            &Shape::Pointer(pointee, space) => self.spell(pointee).pointer(space),
            &Shape::Vector(lanes, element) => Type::Vector(lanes, self.spell(element).into()),
            &Shape::Array(length, element) => Type::Array(length, self.spell(element).into()),
            Shape::Struct { name: Some(name), .. } | Shape::Opaque(name) => Type::Named(name.clone()),
            Shape::Struct { fields, packed, .. } => {
                Type::Struct(StructType { fields: fields.iter().map(|&it| self.spell(it)).collect(), packed: *packed })
            }
            Shape::Function { result, parameters, variadic } => Type::Function(Rc::new(FunctionType {
                result: self.spell(*result),
                parameters: parameters.iter().map(|&it| self.spell(it)).collect(),
                variadic: *variadic,
            })),
        }
    }

    pub fn expect(&self, found: TypeId, wanted: TypeId, at: Span) -> Result<()> {
        ensure!(found == wanted, at, "this has type `{}`, but `{}` is expected", self.spell(found), self.spell(wanted));
        Ok(())
    }

    pub fn write(&self, writer: &mut Writer) {
        let listing =
            |first: &[u64], ids: &[TypeId]| first.iter().copied().chain(ids.iter().map(|&id| id.into())).collect();
        writer.block(block::TYPES, |writer| {
            writer.record(code::COUNT, &[self.shapes.len() as u64]);
            for shape in &self.shapes {
                if let Shape::Struct { name: Some(Name::Text(name)), .. } | Shape::Opaque(Name::Text(name)) = shape {
                    writer.text_record(code::NAME, &[], name);
                }
                let (code, operands) = match shape {
                    Shape::Void => (code::VOID, vec![]),
                    &Shape::Int(bits) => (code::INTEGER, vec![bits.into()]),
                    &Shape::Float(kind) => ([code::HALF, code::FLOAT, code::DOUBLE][kind as usize], vec![]),
                    &Shape::Pointer(pointee, space) => (code::POINTER, vec![pointee.into(), space.into()]),
                    &Shape::Vector(lanes, element) => (code::VECTOR, vec![lanes.into(), element.into()]),
                    &Shape::Array(length, element) => (code::ARRAY, vec![length, element.into()]),
                    Shape::Struct { name: None, fields, packed } => {
                        (code::STRUCT, listing(&[(*packed).into()], fields))
                    }
                    Shape::Struct { fields, packed, .. } => (code::NAMED_STRUCT, listing(&[(*packed).into()], fields)),
                    Shape::Opaque(_) => (code::OPAQUE, vec![0]),
                    Shape::Function { result, parameters, variadic } => {
                        (code::FUNCTION, listing(&[(*variadic).into(), (*result).into()], parameters))
                    }
                };
                writer.record(code, &operands);
            }
        });
    }
}

/// LLVM's DXIL back end leaves `dx.Layout` and `dx.Padding` in the types of resources' symbols.
fn without_layouts<'a>(field: &Type<'a>) -> Type<'a> {
    match (field, field.target("dx.Layout"), field.target("dx.Padding")) {
        (Type::Array(length, element), ..) => Type::Array(*length, without_layouts(element).into()),
        (_, Some(layout), _) => layout.types.first().cloned().unwrap_or_default(),
        (.., Some(padding)) => Type::Array(padding.numbers.first().map_or(0, |&size| size.into()), Type::Int(8).into()),
        _ => field.clone(),
    }
}
