//! Holds the handles that a listing's code makes against its records.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::dxil::{ComponentType, ResourceClass, ResourceKind, ResourceProperties};
use crate::front::finished::operations::{self, Action};
use crate::shader::{Binding, Resource, Shader};
use crate::text::Module;

pub fn check(module: &Module, shader: &Shader) -> Result<()> {
    let (operations, mut faults) = (operations::read(module)?, Diagnostics::default());
    if operations.is_empty() {
        return Ok(());
    }
    operations::merged_annotations(&operations, &mut faults);
    let records = Records::new(shader);
    let mut resources: Vec<Option<&Resource>> = Vec::with_capacity(operations.len());
    for operation in &operations {
        let resource = match operation.action {
            Action::Annotate(properties) => {
                let resource = operation.parent.and_then(|parent| resources[parent]);
                faults.keep(check_annotation(properties, resource, operation.span));
                resource
            }
            ref creation => faults.keep(records.find(creation, operation.span)).flatten(),
        };
        resources.push(resource);
    }
    faults.finish()
}

struct Records<'s> {
    by_id: FxHashMap<(ResourceClass, u32), &'s Resource>,
    by_start: FxHashMap<(ResourceClass, u32, u32), &'s Resource>,
    by_symbol: FxHashMap<&'s str, &'s Resource>,
}

impl<'s> Records<'s> {
    fn new(shader: &'s Shader) -> Self {
        let all = || shader.resources.iter();
        Self {
            by_id: all().map(|it| ((it.ty.class, it.id), it)).collect(),
            by_start: all().map(|it| ((it.ty.class, it.binding.space, it.binding.register), it)).collect(),
            by_symbol: all().filter_map(|it| Some((it.symbol.as_deref()?, it))).collect(),
        }
    }

    fn find(&self, creation: &Action, at: Span) -> Result<Option<&'s Resource>> {
        const MEND: &str =
            "a register is written in the resource's record and in each call that makes its handle; change them all";
        let (resource, index) = match *creation {
            Action::ById { class, id, index } => {
                let missing = || error(at, format!("this call asks for {class} {id}, but no record has that ID"));
                (*self.by_id.get(&(class, id)).ok_or_else(missing)?, index)
            }
            Action::ByBinding { class, binding, index } => {
                let record = self.by_start.get(&(class, binding.space, binding.register));
                let Some(resource) = record.filter(|record| record.binding.last_register() == binding.last_register())
                else {
                    let fault = error(
                        at,
                        format!("this call binds {}, but no record declares that range", binding.describe(class)),
                    );
                    return Err(record.into_iter().fold(fault.help(MEND), |fault, it| {
                        fault.also(it.span, format!("declares {}", it.registers()))
                    }));
                };
                (*resource, index)
            }
            Action::ByGlobal(Some(ref global)) => return Ok(self.by_symbol.get(global.as_str()).copied()),
            _ => return Ok(None),
        };
        let (binding, letter) = (resource.binding, resource.ty.class.register_letter());
        match index.filter(|_| binding.register != Binding::UNASSIGNED) {
            Some(index) if !(binding.register..=binding.last_register()).contains(&index) => Err(error(
                at,
                format!("this call binds {letter}{index}, which is not a register of {}", resource.label()),
            )
            .also(resource.span, format!("declares {}", resource.registers()))
            .help(MEND)),
            _ => Ok(Some(resource)),
        }
    }
}

fn check_annotation(properties: ResourceProperties, resource: Option<&Resource>, at: Span) -> Result<()> {
    let said = properties
        .decode()
        .ok_or_else(|| error(at, "this annotation names no valid kind of resource or of element"))?;
    let Some(resource) = resource else { return Ok(()) };
    let (said, declared) = (said.stored(), resource.ty.stored());
    // A tbuffer is annotated as what it was in the source, or as the buffer that it became.
    if declared.kind == ResourceKind::TBuffer {
        return Ok(());
    }
    fn differ<T: PartialEq + ToString>(
        what: &str,
        said: Option<T>,
        declared: Option<T>,
    ) -> Option<(&str, String, String)> {
        said.zip(declared)
            .filter(|(said, declared)| said != declared)
            .map(|(said, declared)| (what, said.to_string(), declared.to_string()))
    }
    // A `bool` is stored as a `u32`.
    let component =
        |component: Option<_>| component.map(|it| if it == ComponentType::I1 { ComponentType::U32 } else { it });
    let difference = differ("class", Some(said.class), Some(declared.class))
        .or_else(|| differ("kind", Some(said.kind), Some(declared.kind)))
        .or_else(|| differ("component type", component(said.component), component(declared.component)))
        .or_else(|| differ("stride", said.stride, declared.stride));
    difference.map_or(Ok(()), |(what, said, declared)| {
        Err(error(
            at,
            format!("this annotation gives {} the {what} {said}, but its record says {declared}", resource.label()),
        )
        .caption(format!("says {properties}"))
        .also(resource.span, "the record"))
    })
}
