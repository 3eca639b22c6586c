//! The struct types of the globals that resource records point to, named and nested as in LLVM 22.

use std::fmt::Write;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::names::Namer;
use crate::diagnostic::{Result, Span};
use crate::dxil::{ComponentType, ResourceClass, ResourceKind, ResourceType};
use crate::front::handles::types::component_type;
use crate::ir::{Definitions, Name, NamedTypeMemo, TargetType, Type};
use crate::shader::Resource;
use crate::text::Module;

/// The fields that may be spelled out for cbuffers, and one more for every eight bytes of the module.
const FREE_FIELDS: usize = 4096;

/// A type without its padding, and how many fields it has when it is written out.
type Unpadded<'a> = (Type<'a>, usize);

pub struct SymbolTypes<'m, 'a> {
    module: &'m Module<'a>,
    names: Namer<'a>,
    /// By the handle's type and, for a cbuffer, its name.
    known: FxHashMap<(Type<'a>, String), Rc<str>>,
    last: Option<(Type<'a>, Rc<str>)>,
    unpadded: NamedTypeMemo<'a, Unpadded<'a>>,
    fields_left: usize,
    /// The definitions of the new types.
    pub lines: String,
}

impl<'m, 'a> SymbolTypes<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        let (known, unpadded, lines) = Default::default();
        Self {
            module,
            names: Namer::counting_from(0),
            last: None,
            known,
            unpadded,
            fields_left: FREE_FIELDS + module.code().len() / 8,
            lines,
        }
    }

    /// How the struct is spelled.
    pub fn of(&mut self, resource: &Resource, handle: &Type<'a>) -> Result<Rc<str>> {
        match &self.last {
            Some((last, spelling)) if last == handle && resource.ty.kind != ResourceKind::CBuffer => {
                Ok(spelling.clone())
            }
            _ => {
                self.look_up(resource, handle).inspect(|spelling| self.last = Some((handle.clone(), spelling.clone())))
            }
        }
    }

    fn look_up(&mut self, resource: &Resource, handle: &Type<'a>) -> Result<Rc<str>> {
        let Type::Target(target) = handle else { unreachable!("a handle has a target type") };
        let is_cbuffer = resource.ty.kind == ResourceKind::CBuffer;
        let key = (handle.clone(), if is_cbuffer { resource.name.clone() } else { String::new() });
        if let Some(known) = self.known.get(&key) {
            return Ok(known.clone());
        }
        let (name, body) = match resource.ty.kind {
            ResourceKind::CBuffer if resource.name.is_empty() => {
                ("CBuffer".into(), self.cbuffer(&target.types[0], resource.span)?)
            }
            ResourceKind::CBuffer => {
                (format!("CBuffer.{}", resource.name).into(), self.cbuffer(&target.types[0], resource.span)?)
            }
            kind => {
                let has_element = kind.is_typed() || kind == ResourceKind::StructuredBuffer;
                let member = if has_element { target.types[0].clone() } else { Type::Int(32) };
                (struct_name(&resource.ty, target), Type::record([member]))
            }
        };
        let ty = self.define(&name, &body, resource.span)?;
        Ok(self.known.entry(key).or_insert(ty.to_string().into()).clone())
    }

    /// LLVM spells out every nested struct for every cbuffer. Where that would outgrow the module, the
    /// struct holds the module's own type instead.
    fn cbuffer(&mut self, contents: &Type<'a>, at: Span) -> Result<Type<'a>> {
        let wrapped = contents.target("dx.Layout").and_then(|layout| layout.types.first());
        let (body, fields) = match wrapped {
            Some(Type::Named(name)) if let Some(Type::Struct(record)) = self.module.named_type(name, at)? => {
                (Type::record(record.fields.clone()), record.fields.len())
            }
            Some(Type::Struct(record)) => (Type::record(record.fields.clone()), 0),
            _ => self
                .without_padding(wrapped.unwrap_or(contents), at)
                .map(|(ty, fields)| (Type::record([ty]), fields))?,
        };
        let Some(left) = self.fields_left.checked_sub(fields) else {
            return Ok(Type::record([wrapped.unwrap_or(contents).clone()]));
        };
        self.fields_left = left;
        Ok(body)
    }

    fn without_padding(&self, ty: &Type<'a>, at: Span) -> Result<Unpadded<'a>> {
        self.unpadded.nested(at, || match ty {
            Type::Named(name) => self.unpadded.get(self.module, name, at, |body| self.without_padding(body, at)),
            Type::Array(length, element) => self
                .without_padding(element, at)
                .map(|(ty, count)| (Type::Array(*length, ty.into()), count.saturating_add(1))),
            Type::Struct(record) => {
                let fields = record.fields.iter().filter(|field| field.target("dx.Padding").is_none());
                let (fields, counts): (Vec<_>, Vec<_>) =
                    fields.map(|it| self.without_padding(it, at)).collect::<Result<_>>()?;
                let count = counts.into_iter().fold(1, usize::saturating_add);
                let ty = match fields.as_slice() {
                    // Clang splits the last element off a padded array, since no padding follows it.
                    [Type::Array(length, element), last] if count <= FREE_FIELDS && **element == *last => {
                        Type::Array(length.saturating_add(1), element.clone())
                    }
                    [only] => only.clone(),
                    _ => Type::record(fields),
                };
                Ok((ty, count))
            }
            _ => Ok((ty.clone(), 1)),
        })
    }

    /// A struct with this body: the module's own, if it has one by this name.
    fn define(&mut self, wanted: &[u8], body: &Type<'a>, at: Span) -> Result<Type<'a>> {
        let name = Name::owned(wanted);
        if self.module.has_type(&name) && self.module.named_type(&name, at)?.as_ref() == Some(body) {
            return Ok(Type::Named(name));
        }
        let name = self.names.fresh(name, |name| self.module.has_type(name));
        _ = write!(self.lines, "{} = type {body}{}", name.local(), self.module.source.newline());
        Ok(Type::Named(name))
    }
}

/// Such as `RWBuffer<float4>` or `StructuredBuffer<struct.Light[2]>`.
fn struct_name(ty: &ResourceType, handle: &TargetType) -> Vec<u8> {
    let access = match ty.class {
        ResourceClass::Uav if ty.rasterizer_ordered => "RasterizerOrdered",
        ResourceClass::Uav => "RW",
        _ => "",
    };
    let template = match ty.kind {
        ResourceKind::RawBuffer => return format!("{access}ByteAddressBuffer").into(),
        ResourceKind::RTAccelerationStructure => return b"RaytracingAccelerationStructure".into(),
        ResourceKind::Sampler => return format!("SamplerState<{}>", handle.numbers[0]).into(),
        kind if let Some(feedback) = ty.feedback => return format!("{kind}<{}>", feedback as u32).into(),
        ResourceKind::TypedBuffer => format!("{access}Buffer"),
        kind => format!("{access}{kind}"),
    };
    let (mut element, mut dimensions) = (&handle.types[0], String::new());
    while let Type::Array(length, inner) = element {
        _ = write!(dimensions, "[{length}]");
        element = inner;
    }
    let is_signed = !ty.kind.is_typed() || handle.numbers[2] != 0;
    // LLVM names a `uint64_t` so, and its tests expect that.
    let component =
        component_type(element, is_signed).map(|it| if it == ComponentType::U64 { ComponentType::U32 } else { it });
    let argument: Vec<u8> = match (component, element) {
        (Some(component), Type::Vector(lanes, _)) => format!("{}{lanes}", component.hlsl_name()).into(),
        (Some(component), _) => component.hlsl_name().into(),
        (None, Type::Named(name @ Name::Text(_))) => name.bytes().to_vec(),
        (None, _) => return template.into(),
    };
    [template.as_bytes(), b"<", &argument, dimensions.as_bytes(), b">"].concat()
}
