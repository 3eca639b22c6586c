//! The records of `!dx.resources`.

use super::members::Annotations;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::records::{self, ResourceField, ResourceTag};
use crate::dxil::{ComponentType, FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerMode, Version};
use crate::front::lists::flatten_arrays;
use crate::ir::{Definitions, Layouts, Metadata, Operand, Type};
use crate::shader::{BaseType, Binding, Resource, Target, mangling};

pub fn read<'a>(module: &dyn Definitions<'a>, target: &Target, passed_over: &mut Diagnostics) -> Result<Vec<Resource>> {
    let Some(table) = module.sole_tuple(records::RESOURCES)? else { return Ok(Vec::new()) };
    let layouts = super::layouts(module)?;
    // Only STAT, which states no validator, is sure to have the marks. Elsewhere they need shader model 6.5.
    let mut annotations = Annotations::new(&layouts, target.validator == Version::default());
    passed_over.keep(annotations.index());
    let mut reader = RecordReader { annotations, layouts: &layouts, passed_over, describes_contents: true };
    let (mut resources, mut faults) = (Vec::new(), Diagnostics::default());
    for (class, list) in ResourceClass::ALL.into_iter().zip(table.exactly::<4>("the table of resources")?) {
        let Some(list) = faults.keep(module.list(list, "a list of resources")) else { continue };
        resources.reserve(list.len());
        resources.extend(list.iter().filter_map(|record| faults.keep(reader.record(class, record))));
    }
    faults.finish().map(|()| resources)
}

struct RecordReader<'l, 'a> {
    layouts: &'l Layouts<'l, 'a>,
    annotations: Annotations<'l, 'a>,
    passed_over: &'l mut Diagnostics,
    /// Types that could not be read are not remembered, so after one the others are not tried.
    describes_contents: bool,
}

impl<'a> RecordReader<'_, 'a> {
    fn record(&mut self, class: ResourceClass, record: &Metadata<'a>) -> Result<Resource> {
        let (module, fields) = (self.layouts.definitions, records::resource_fields(class));
        let record = module.tuple(record, "a resource record")?;
        if record.len() != fields.clone().count() {
            return Err(record.wrong_length(&format!("this {class} record"), fields.count()));
        }
        let kind = if class == ResourceClass::Sampler { ResourceKind::Sampler } else { ResourceKind::CBuffer };
        let binding = Binding { space: 0, register: 0, count: 0 };
        let (mut resource, mut symbol) = (Resource::new(ResourceType::new(class, kind), binding, record.span), None);
        for (field, operand) in fields.zip(record.iter()) {
            let Resource { ty, binding, .. } = &mut resource;
            match field {
                ResourceField::Id => resource.id = operand.u32("the ID")?,
                // An optimizer that removes the global leaves `null`.
                ResourceField::Symbol if operand.is_null() => {}
                ResourceField::Symbol => {
                    let pointer = operand.operand().filter(|symbol| symbol.ty.is_pointer());
                    symbol = Some(pointer.ok_or_else(|| operand.unexpected("the symbol", "a pointer"))?);
                }
                ResourceField::Name => resource.name = operand.string("the name")?.into(),
                ResourceField::Space => binding.space = operand.u32("the space")?,
                ResourceField::LowerBound => binding.register = operand.u32("the register")?,
                ResourceField::Count => binding.count = operand.u32("the range size")?,
                ResourceField::Kind => ty.kind = operand.choice("the kind", ResourceKind::from_repr)?,
                ResourceField::SampleCount => ty.sample_count = operand.u32("the sample count")?,
                ResourceField::GloballyCoherent => ty.globally_coherent = operand.bool("globally-coherent")?,
                ResourceField::HasCounter => ty.has_counter = operand.bool("has-counter")?,
                ResourceField::RasterizerOrdered => ty.rasterizer_ordered = operand.bool("is-ROV")?,
                ResourceField::Size => ty.size = Some(operand.u32("the size")?),
                ResourceField::SamplerMode => {
                    ty.sampler_mode = operand.choice("the sampler type", SamplerMode::from_repr)?;
                }
                ResourceField::Tags => {
                    for (tag, value) in module.list(operand, "the tags")?.tagged("the list of tags")? {
                        self.passed_over.keep(read_tag(tag, value, ty));
                    }
                }
            }
        }
        let Some(symbol) = symbol else { return Ok(resource) };
        let mut resource = resource.with_symbol(symbol.base_global());
        if self.describes_contents {
            let described = self.describe_contents(&mut resource, symbol);
            self.describes_contents = self.passed_over.keep(described).is_some();
        }
        Ok(resource)
    }

    /// Adds what only the type of the symbol tells.
    fn describe_contents(&mut self, resource: &mut Resource, symbol: &Operand<'a>) -> Result<()> {
        let whole = match (&symbol.ty, symbol.base_global()) {
            (Type::Pointer { pointee: Some(pointee), .. }, _) => Type::clone(pointee),
            (_, Some(global)) => self.layouts.definitions.variable_type(global, symbol.span)?,
            _ => return Ok(()),
        };
        let (holder, at, ty) = (flatten_arrays(&whole).1, symbol.span, &mut resource.ty);
        match ty.kind {
            ResourceKind::CBuffer | ResourceKind::TBuffer => {
                let (members, size) = self.annotations.cbuffer(holder, at)?.unzip();
                (resource.members, ty.size) = (members, ty.size.or(size));
            }
            ResourceKind::StructuredBuffer => {
                let is_struct = |element: &Type| matches!(element, Type::Named(_) | Type::Struct(_));
                if let Some(element) = self.first_field(holder, at)?.filter(|it| is_struct(it) || holds_matrix(holder))
                {
                    ty.alignment_log2 = self.layouts.of(&element, at).map_or(0, |it| it.alignment.ilog2() as u8);
                }
                let Some(element) = self.annotations.element(holder, at)? else { return Ok(()) };
                (resource.members, resource.element_name) = match &element.ty.base {
                    BaseType::Struct(record) if element.array_stride.is_none() => {
                        (Some(record.members.clone()), Some(record.name.clone()))
                    }
                    _ => (Some([element].into()), None),
                };
            }
            kind if kind.is_typed() => {
                let element = self.first_field(holder, at)?.filter(|it| it.scalar().scalar_bits().is_some());
                ty.component_count = match element {
                    Some(element) => element.lanes().try_into().ok(),
                    None => resource.symbol.as_deref().and_then(mangling::component_count),
                };
            }
            _ => {}
        }
        Ok(())
    }

    fn first_field(&self, holder: &Type<'a>, at: Span) -> Result<Option<Type<'a>>> {
        let Type::Struct(record) = self.layouts.resolve(holder, at)? else { return Ok(None) };
        Ok(record.fields.first().cloned())
    }
}

/// A matrix has the alignment of a struct, which it is in DXC's front end. Once it is lowered to
/// vectors, only the name of the buffer's class tells it from an array.
fn holds_matrix(class: &Type) -> bool {
    let Type::Named(name) = class else { return false };
    name.as_str().split_once('<').is_some_and(|(_, element)| element.starts_with("matrix<") && !element.contains('['))
}

fn read_tag(tag: u32, value: &Metadata, ty: &mut ResourceType) -> Result<()> {
    if ty.class == ResourceClass::CBuffer {
        // Its only tag marks a tbuffer in a library.
        ensure!(tag == 0, value.span, "a cbuffer has no tag {tag}");
        ty.kind = if value.bool("is-tbuffer")? { ResourceKind::TBuffer } else { ty.kind };
        return Ok(());
    }
    match ResourceTag::from_repr(tag) {
        Some(ResourceTag::ComponentType) => {
            // DXC writes 0 for a tbuffer or an acceleration structure.
            let known = |number| ComponentType::from_repr(number).map(Some).or((number == 0).then_some(None));
            ty.component = value.choice("the element type", known)?;
        }
        Some(ResourceTag::Stride) => ty.stride = Some(value.u32("the stride")?),
        Some(ResourceTag::FeedbackType) => {
            ty.feedback = Some(value.choice("the feedback type", FeedbackType::from_repr)?)
        }
        Some(ResourceTag::Atomic64) => ty.atomic64 = value.bool("uses-64-bit-atomics")?,
        Some(ResourceTag::ReorderCoherent) => ty.reorder_coherent = value.bool("reorder-coherent")?,
        None => return Err(error(value.span, format!("a resource has no tag {tag}"))),
    }
    Ok(())
}
