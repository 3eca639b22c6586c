//! The globals that resource records point to. A handle has none, so one is made, as in LLVM 21.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Result, Span};
use crate::dxil::{ResourceClass, ResourceKind, ResourceType};
use crate::front::Origin;
use crate::front::handles::types::component_type;
use crate::ir::{Definitions, Layouts, Name, TargetType, Type};
use crate::shader::{Binding, Resource};
use crate::text::{Edits, Module};

/// Hands out names that clash neither with the module's nor with each other.
#[derive(Default)]
struct Namer<'a> {
    taken: FxHashSet<Name<'a>>,
    last_suffix: u32,
}

impl<'a> Namer<'a> {
    fn fresh(&mut self, wanted: &[u8], in_module: impl Fn(&Name<'a>) -> bool) -> Name<'a> {
        let mut name = Name::owned(wanted);
        while in_module(&name) || !self.taken.insert(name.clone()) {
            self.last_suffix += 1;
            name = Name::owned([wanted, format!(".{}", self.last_suffix).as_bytes()].concat());
        }
        name
    }
}

pub struct Symbols<'m, 'a> {
    module: &'m Module<'a>,
    layouts: Layouts<'m, 'a>,
    global_names: Namer<'a>,
    type_names: Namer<'a>,
    /// The next number for a resource without a name; `None` if the module has numbered globals itself.
    next_number: Option<u32>,
    structs_by_handle: FxHashMap<Type<'a>, Type<'a>>,
    type_lines: String,
    variable_lines: String,
}

impl<'m, 'a> Symbols<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Result<Self> {
        Ok(Self {
            module,
            layouts: Layouts::new(module)?,
            global_names: Namer::default(),
            type_names: Namer::default(),
            next_number: module.global_ids().all(|id| matches!(module.global(id).name, Name::Text(_))).then_some(0),
            structs_by_handle: FxHashMap::default(),
            type_lines: String::new(),
            variable_lines: String::new(),
        })
    }

    /// The symbol of a resource, and the type of the pointer to it.
    pub fn of(&mut self, resource: &Resource, origin: &Origin<'a>) -> Result<(Type<'a>, Name<'a>)> {
        let handle = match origin {
            Origin::List { global, pointer, .. } => return Ok((pointer.clone(), global.clone())),
            Origin::Handle { ty, .. } => ty,
        };
        let element = self.element_struct(resource, handle)?;
        let ty = match resource.binding.count {
            1 => element,
            Binding::UNBOUNDED => Type::Array(0, element.into()),
            count => Type::Array(count.into(), element.into()),
        };
        let name = match (resource.name.as_str(), &mut self.next_number) {
            ("", Some(next)) => Name::Number(std::mem::replace(next, *next + 1)),
            (name, _) => {
                // LLVM keeps names that begin with `llvm.` for itself.
                let wanted = if name.is_empty() || name.starts_with("llvm.") { "resource" } else { name };
                self.global_names.fresh(wanted.as_bytes(), |name| self.module.find_global(name).is_some())
            }
        };
        _ = write!(self.variable_lines, "{} = external constant {ty}{}", name.global(), self.module.source.newline());
        Ok((Type::PTR, name))
    }

    fn element_struct(&mut self, resource: &Resource, handle: &Type<'a>) -> Result<Type<'a>> {
        let Type::Target(target) = handle else { unreachable!("a handle has a target type") };
        if resource.ty.kind == ResourceKind::CBuffer {
            let name = if resource.name.is_empty() { "CBuffer".into() } else { format!("CBuffer.{}", resource.name) };
            return self.named_struct(
                name.as_bytes(),
                self.cbuffer_members(&target.types[0], resource.span)?,
                resource.span,
            );
        }
        if let Some(known) = self.structs_by_handle.get(handle) {
            return Ok(known.clone());
        }
        let has_element = resource.ty.kind.is_typed() || resource.ty.kind == ResourceKind::StructuredBuffer;
        let member = if has_element { target.types[0].clone() } else { Type::Int(32) };
        let ty = self.named_struct(&struct_name(&resource.ty, target), vec![member], resource.span)?;
        self.structs_by_handle.insert(handle.clone(), ty.clone());
        Ok(ty)
    }

    fn cbuffer_members(&self, contents: &Type<'a>, at: Span) -> Result<Vec<Type<'a>>> {
        let contents = contents.target("dx.Layout").and_then(|layout| layout.types.first()).unwrap_or(contents);
        Ok(match self.layouts.resolve(contents, at)? {
            Type::Struct(record) => {
                record.fields.iter().filter(|field| field.target("dx.Padding").is_none()).cloned().collect()
            }
            other => vec![other],
        })
    }

    /// A struct of these members: the module's own, if it has one by this name.
    fn named_struct(&mut self, wanted: &[u8], members: Vec<Type<'a>>, at: Span) -> Result<Type<'a>> {
        let (name, body) = (Name::owned(wanted), Type::record(members));
        if self.module.has_type(&name) && self.module.named_type(&name, at)?.as_ref() == Some(&body) {
            return Ok(Type::Named(name));
        }
        let name = self.type_names.fresh(wanted, |name| self.module.has_type(name));
        _ = write!(self.type_lines, "{} = type {body}{}", name.local(), self.module.source.newline());
        Ok(Type::Named(name))
    }

    /// Adds the types and globals that were made.
    pub fn define(self, edits: &mut Edits) {
        super::insert_types(self.module, edits, self.type_lines);
        super::insert_variables(self.module, edits, self.variable_lines);
    }
}

/// Such as `RWBuffer<float4>` or `StructuredBuffer<struct.Light>`.
fn struct_name(ty: &ResourceType, handle: &TargetType) -> Vec<u8> {
    let access = match ty.class {
        ResourceClass::Uav if ty.rasterizer_ordered => "RasterizerOrdered",
        ResourceClass::Uav => "RW",
        _ => "",
    };
    let template = match ty.kind {
        ResourceKind::RawBuffer => return format!("{access}ByteAddressBuffer").into(),
        ResourceKind::RTAccelerationStructure => return b"RaytracingAccelerationStructure".into(),
        ResourceKind::Sampler => return format!("SamplerState<{}>", ty.sampler_mode as u32).into(),
        kind if let Some(feedback) = ty.feedback => return format!("{kind}<{}>", feedback as u32).into(),
        ResourceKind::TypedBuffer => format!("{access}Buffer"),
        kind => format!("{access}{kind}"),
    };
    let element = &handle.types[0];
    let is_signed = !ty.kind.is_typed() || handle.numbers[2] != 0;
    match (component_type(element, is_signed), element) {
        (Some(component), Type::Vector(lanes, _)) => format!("{template}<{}{lanes}>", component.hlsl_name()).into(),
        (Some(component), _) => format!("{template}<{}>", component.hlsl_name()).into(),
        (None, Type::Named(Name::Text(name))) => [template.as_bytes(), b"<", name, b">"].concat(),
        (None, _) => template.into(),
    }
}
