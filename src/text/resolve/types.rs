//! Types.

use super::Resolver;
use crate::diagnostic::{Result, Span, ensure, error};
use crate::ir::{Definitions, FloatKind, Name, StructType, Type, TypeDef, TypeId};

impl<'a> Resolver<'_, 'a> {
    #[inline]
    pub(super) fn ty(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        Ok(match ty {
            Type::Void => TypeId::VOID,
            Type::Label => TypeId::LABEL,
            Type::Metadata => TypeId::METADATA,
            Type::Int(1) => TypeId::I1,
            Type::Int(32) => TypeId::I32,
            Type::Float(FloatKind::Float) => TypeId::FLOAT,
            Type::Named(name) if let Some(known) = self.named_types.known(name) => known,
            _ => return self.named_types.clone().nested(at, || self.compound_type(ty, at)),
        })
    }

    /// A type that a value can have.
    pub(super) fn value_type(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        let id = self.ty(ty, at)?;
        let is_value = id > TypeId::METADATA && self.program.types.signature(id).is_none();
        ensure!(is_value, at, "no value can have type `{ty}`");
        Ok(id)
    }

    fn compound_type(&mut self, ty: &Type<'a>, at: Span) -> Result<TypeId> {
        let def = match ty {
            &Type::Int(bits) => TypeDef::Int(bits),
            &Type::Float(kind) => TypeDef::Float(kind),
            Type::Pointer { pointee: Some(pointee), space } if !self.program.opaque_pointers => {
                TypeDef::Pointer(Some(self.ty(pointee, at)?), *space)
            }
            &Type::Pointer { space, .. } => TypeDef::Pointer(None, space),
            Type::Vector(lanes, element) => TypeDef::Vector(*lanes, self.ty(element, at)?),
            Type::Array(length, element) => TypeDef::Array(*length, self.ty(element, at)?),
            Type::Struct(record) => self.struct_type(None, record, at)?,
            Type::Named(name) if self.module.named_type(name, at)?.is_none() => TypeDef::Opaque(name.to_static()),
            Type::Named(name) => {
                return self.named_types.clone().get(self.module, name, at, |body| match body {
                    Type::Struct(record) => {
                        self.struct_type(Some(name.to_static()), record, at).and_then(|def| self.add_type(def, at))
                    }
                    alias => self.ty(alias, at),
                });
            }
            Type::Function(function) => TypeDef::Function {
                parameters: self.types(&function.parameters, at)?,
                result: self.ty(&function.result, at)?,
                variadic: function.variadic,
            },
            Type::Target(target) => TypeDef::Target {
                name: String::from_utf8_lossy(&target.name).into(),
                types: self.types(&target.types, at)?,
                numbers: target.numbers.as_slice().into(),
            },
            _ => return Err(error(at, format!("DXIL has no type `{ty}`"))),
        };
        self.add_type(def, at)
    }

    fn add_type(&mut self, def: TypeDef, at: Span) -> Result<TypeId> {
        self.program.types.check(&def).map_err(|why| error(at, why))?;
        Ok(self.program.types.add(def))
    }

    fn types(&mut self, types: &[Type<'a>], at: Span) -> Result<std::rc::Rc<[TypeId]>> {
        types.iter().map(|ty| self.ty(ty, at)).collect()
    }

    fn struct_type(&mut self, name: Option<Name<'static>>, record: &StructType<'a>, at: Span) -> Result<TypeDef> {
        Ok(TypeDef::Struct { name, fields: self.types(&record.fields, at)?, packed: record.packed })
    }
}
