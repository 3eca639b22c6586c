//! The resource lists of clang 16 to 20: `!hlsl.srvs`, `!hlsl.uavs` and `!hlsl.cbufs`.

use rustc_hash::FxHashMap;

use super::cbuffer::{Packing, recorded_size};
use super::source_type::{self, Element, Numeric, SourceType};
use super::{Bindings, Origin};
use crate::diagnostic::{Diagnostics, Result, Span, both, ensure, error};
use crate::dxil::{ComponentType, ResourceClass, ResourceKind, ResourceType};
use crate::ir::{Definitions, Layouts, Metadata, MetadataKind, Name, Operand, Type, Value};
use crate::shader::{Binding, Resource, mangling};
use crate::text::Module;

/// In the order of their classes.
pub const NAMES: [&str; 3] = ["hlsl.srvs", "hlsl.uavs", "hlsl.cbufs"];

/// What an entry says about the resource's type, in each shape that clang has written.
#[derive(Clone, Copy)]
enum EntryShape<'t, 'a> {
    /// `{global, "source type", id}`
    Unregistered { source: &'t Metadata<'a> },
    /// `{global, "source type", kind, register, space}`
    Spelled { source: &'t Metadata<'a>, kind: &'t Metadata<'a> },
    /// `{global, kind, element type, is-ROV, register, space}`
    Numbered { kind: &'t Metadata<'a>, element: &'t Metadata<'a>, rov: &'t Metadata<'a> },
}

/// A resource's global.
struct ResourceGlobal<'t, 'a> {
    name: &'t Name<'a>,
    /// Its type, without array dimensions.
    ty: &'t Type<'a>,
    span: Span,
}

struct ListReader<'m, 'a> {
    module: &'m Module<'a>,
    layouts: &'m Layouts<'m, 'a>,
    packing: Packing<'m, 'a>,
    source_types: FxHashMap<String, SourceType>,
}

pub(super) fn read<'a>(module: &Module<'a>, layouts: &Layouts<'_, 'a>, bindings: &mut Bindings<'a>) -> Result<()> {
    let mut reader = ListReader { module, layouts, packing: Packing::new(layouts), source_types: FxHashMap::default() };
    let mut faults = Diagnostics::default();
    for (name, class) in NAMES.into_iter().zip([ResourceClass::Srv, ResourceClass::Uav, ResourceClass::CBuffer]) {
        let Some(list) = faults.keep(module.named_metadata(name)).flatten() else { continue };
        bindings.reserve(list.len());
        for (resource, origin) in list.iter().filter_map(|entry| faults.keep(reader.entry(class, entry)).flatten()) {
            bindings.push(resource, origin);
        }
    }
    faults.finish()
}

impl<'a> ListReader<'_, 'a> {
    fn entry(&mut self, class: ResourceClass, entry: &Metadata<'a>) -> Result<Option<(Resource, Origin<'a>)>> {
        let entry = self.module.tuple(entry, "a list entry")?;
        let (symbol, shape, registers) = match &*entry {
            [symbol, source, id] => id.u32("the ID").map(|_| (symbol, EntryShape::Unregistered { source }, None))?,
            [symbol, source, kind, register, space] => {
                (symbol, EntryShape::Spelled { source, kind }, Some((register, space)))
            }
            [symbol, kind, element, rov, register, space] => {
                (symbol, EntryShape::Numbered { kind, element, rov }, Some((register, space)))
            }
            _ => return Err(entry.wrong_length("a list entry", "3, 5 or 6")),
        };
        let (name, pointer) = match &symbol.kind {
            // The optimizer removed an unused resource.
            MetadataKind::Null => return Ok(None),
            MetadataKind::Value(Operand { value: Value::Global(name), ty, .. }) if ty.is_pointer() => {
                (name, ty.clone())
            }
            _ => return Err(symbol.unexpected("the first operand of a list entry", "a global variable")),
        };
        let used_at = symbol.operand().map_or(symbol.span, |it| it.span);
        let id = self.module.require_global(name, used_at)?;
        let whole_type = self.module.type_of_variable(id, used_at)?;
        let (count, element_type) = flatten_arrays(&whole_type);
        let ty = self.resource_type(class, shape, &ResourceGlobal { name, ty: element_type, span: symbol.span });
        let binding = binding(registers, count, symbol.span);
        let (ty, binding) = both(ty, binding).map_err(|faults| faults.within(&format!("`{}`", name.global())))?;
        let origin = Origin::List { global: id, pointer, has_registers: registers.is_some() };
        Ok(Some((Resource::new(ty, binding, entry.span).with_symbol(Some(name)), origin)))
    }

    fn resource_type(
        &mut self,
        class: ResourceClass,
        shape: EntryShape<'_, 'a>,
        global: &ResourceGlobal<'_, 'a>,
    ) -> Result<ResourceType> {
        let stated = match shape {
            EntryShape::Unregistered { .. } => None,
            EntryShape::Spelled { kind, .. } | EntryShape::Numbered { kind, .. } => {
                Some((kind.choice("the kind", ResourceKind::from_repr)?, kind.span))
            }
        };
        let cannot_hold =
            |kind, at| error(at, format!("`!{}` cannot hold a resource of kind {kind}", NAMES[class as usize]));
        let mut ty = match (class, stated, shape) {
            (ResourceClass::CBuffer, None | Some((ResourceKind::CBuffer, _)), _) => {
                ResourceType::new(class, ResourceKind::CBuffer)
            }
            (ResourceClass::CBuffer, Some((kind, at)), _) => return Err(cannot_hold(kind, at)),
            (_, Some((ResourceKind::TBuffer, _)), _) => ResourceType::new(class, ResourceKind::TBuffer),
            (_, Some((kind, _)), EntryShape::Numbered { element, rov, .. }) => {
                self.numbered(ResourceType::new(class, kind), element, rov, global)?
            }
            (_, _, EntryShape::Unregistered { source } | EntryShape::Spelled { source, .. }) => {
                self.spelled(source, stated, global)?
            }
            (_, None, EntryShape::Numbered { .. }) => unreachable!("this shape states a kind"),
        };
        ty.class = class;
        match ty.kind {
            ResourceKind::CBuffer | ResourceKind::Sampler if !ty.kind.fits(class) => {
                return Err(cannot_hold(ty.kind, stated.map_or(global.span, |it| it.1)));
            }
            ResourceKind::CBuffer => {
                ty.size = Some(recorded_size(self.packing.size(global.ty, global.span)?, global.span)?)
            }
            _ => {}
        }
        Ok(ty)
    }

    fn numbered(
        &self,
        mut ty: ResourceType,
        element: &Metadata,
        rov: &Metadata,
        global: &ResourceGlobal<'_, 'a>,
    ) -> Result<ResourceType> {
        // 0 says that the element is neither a scalar nor a vector.
        let component = element.choice("the element type", |number| {
            ComponentType::from_repr(number).map(Some).or((number == 0).then_some(None))
        })?;
        ty.rasterizer_ordered = rov.bool("is-ROV")?;
        match (ty.kind, component) {
            (ResourceKind::StructuredBuffer, _) => self.resolve(&mut ty, None, global, element.span)?,
            (kind, None) if kind.is_typed() => self.resolve(&mut ty, None, global, element.span)?,
            (kind, Some(_)) if kind.is_typed() => {
                ty.component = component;
                ty.component_count = mangling::component_count(global.name.as_str());
            }
            (kind, _) => ensure!(
                !kind.is_feedback(),
                element.span,
                "this shape of entry does not give the feedback type of a {kind}"
            ),
        }
        Ok(ty)
    }

    fn spelled(
        &mut self,
        source: &Metadata,
        stated: Option<(ResourceKind, Span)>,
        global: &ResourceGlobal<'_, 'a>,
    ) -> Result<ResourceType> {
        let text = source.string("the source type")?;
        if !self.source_types.contains_key(text) {
            self.source_types.insert(text.into(), source_type::parse(text, source.span)?);
        }
        let SourceType { mut ty, ref element, normalization } = self.source_types[text];
        if let Some((kind, at)) = stated {
            ensure!(
                kind == ty.kind,
                at,
                "the kind is {kind} ({}), but `{text}` is a {} ({})",
                kind as u32,
                ty.kind,
                ty.kind as u32
            );
        }
        match element {
            // LLVM's first test has tag 0 here, and that test must pass unchanged.
            Some(Element::Numeric(numeric)) if stated.is_none() && ty.kind.is_raw_or_structured() => {
                ty.component = Some(numeric.component)
            }
            Some(Element::Numeric(numeric)) => numeric.describe(&mut ty),
            Some(Element::Named(name)) if ty.kind.is_typed() || ty.kind == ResourceKind::StructuredBuffer => {
                self.resolve(&mut ty, Some(name), global, source.span)?;
                if let (Some(component), Some(normalization)) = (&mut ty.component, normalization) {
                    *component = normalization.apply(*component, source.span)?;
                }
            }
            _ => {}
        }
        Ok(ty)
    }

    /// Finds an element that the entry only names, or leaves out, in the global's mangled name or
    /// among the module's types.
    fn resolve(
        &self,
        ty: &mut ResourceType,
        name: Option<&str>,
        global: &ResourceGlobal<'_, 'a>,
        at: Span,
    ) -> Result<()> {
        let mangled_name = match mangling::element(global.name.as_str()) {
            Some(mangling::MangledElement::Numeric(component, count)) => {
                Numeric::new(component, count).describe(ty);
                return Ok(());
            }
            Some(mangling::MangledElement::Struct(name)) => Some(name),
            None => None,
        };
        let described = name.map_or("the element type".into(), |name| format!("element type `{name}`"));
        if ty.kind.is_typed() {
            return Err(error(at, format!("cannot tell the components of {described}"))
                .help("spell it as a scalar or a vector, such as `float4`"));
        }
        let spellings = mangled_name
            .as_deref()
            .into_iter()
            .chain(name)
            .flat_map(|name| ["struct.", "class.", ""].map(|prefix| Name::owned(format!("{prefix}{name}"))));
        let element = match self.handle_element(global)? {
            Some(element) => Some(element),
            None => spellings.into_iter().find(|spelling| self.module.has_type(spelling)).map(Type::Named),
        };
        let element = element.ok_or_else(|| {
            error(at, format!("cannot tell the stride: the module does not define {described}")).help(format!(
                "define it as `%struct.{} = type {{ ... }}` and name it in a source type",
                name.unwrap_or("Name")
            ))
        })?;
        ty.stride = Some(recorded_size(self.layouts.of(&element, at)?.size, at)?);
        Ok(())
    }

    /// The element of the `dx.RawBuffer` handle that the global's struct begins with, if it does.
    fn handle_element(&self, global: &ResourceGlobal<'_, 'a>) -> Result<Option<Type<'a>>> {
        let Type::Struct(record) = self.layouts.resolve(global.ty, global.span)? else { return Ok(None) };
        Ok(record.fields.first().and_then(|handle| handle.target("dx.RawBuffer")?.types.first().cloned()))
    }
}

/// The product of the array dimensions of `ty`, which saturates, and what the arrays hold.
pub fn flatten_arrays<'t, 'a>(mut ty: &'t Type<'a>) -> (u64, &'t Type<'a>) {
    let mut count = 1u64;
    while let Type::Array(length, element) = ty {
        (count, ty) = (count.saturating_mul(*length), element);
    }
    (count, ty)
}

fn binding(registers: Option<(&Metadata, &Metadata)>, count: u64, at: Span) -> Result<Binding> {
    ensure!(count < Binding::UNBOUNDED.into(), at, "the array has more elements than a space has registers");
    let (register, space) =
        registers.map_or(Ok((0, 0)), |(register, space)| both(register.u32("the register"), space.u32("the space")))?;
    Ok(Binding { space, register, count: if count == 0 { Binding::UNBOUNDED } else { count as u32 } })
}
