//! Writes a STAT part for a rebuilt shader.
//!
//! The original's cannot be copied: it has the bindings from before the edit, and D3D's reflection
//! would report those. The new one is the listing's metadata with the original's names and types.

use rustc_hash::FxHashMap;
use strum::IntoEnumIterator;

use crate::bitcode;
use crate::container::Part;
use crate::diagnostic::{Result, Span};
use crate::dxil::ResourceClass;
use crate::dxil::records::{self, ResourceField};
use crate::front::finished;
use crate::ir::Definitions;
use crate::jobs::load;
use crate::shader::{Resource, Shader};
use crate::text::{Excerpt, Module, Source};

/// The names and type annotations of an original container.
pub struct Described {
    module: bitcode::Module,
    shader: Shader,
}

impl Described {
    /// `None` if the module in `part` has been stripped of them.
    pub fn read(part: &Part) -> Result<Option<Self>> {
        let module = load::program_module(part)?;
        let shader = finished::read(&module)?;
        Ok(shader.resources.iter().any(|resource| !resource.name.is_empty()).then_some(Self { module, shader }))
    }

    /// Faults in what was copied have no place in the listing, so they point `at`.
    pub fn bitcode_for(&self, module: &Module, shader: &Shader, at: Span) -> Result<Vec<u8>> {
        let assemble = |text| bitcode::write(&Module::parse(&Source::new(text))?, &|_| false);
        let built = self.text_for(module, shader).and_then(assemble);
        built.map_err(|faults| faults.relocated(|_| at).within("cannot carry the original's reflection data over"))
    }

    fn text_for<'a>(&self, module: &Module<'a>, shader: &Shader) -> Result<String> {
        let mut excerpt = Excerpt::default();
        for list in self.module.named_metadata(records::TYPE_ANNOTATIONS)?.iter().flat_map(|lists| lists.iter()) {
            if finished::annotates_structs(&self.module.tuple(list, "a list of annotations")?)? {
                let list = excerpt.copy(&self.module, list)?;
                excerpt.named_metadata(records::TYPE_ANNOTATIONS, &[list]);
            }
        }
        let resources = self.resource_table(module, shader, &mut excerpt)?;
        resources.iter().for_each(|table| excerpt.named_metadata(records::RESOURCES, std::slice::from_ref(table)));
        for name in [records::DXIL_VERSION, records::VALIDATOR_VERSION, records::SHADER_MODEL, records::VIEW_ID_STATE] {
            if let Some(list) = module.named_metadata(name)? {
                let operands = list.iter().map(|node| excerpt.copy(module, node)).collect::<Result<Vec<_>>>()?;
                excerpt.named_metadata(name, &operands);
            }
        }
        for entry in module.named_metadata(records::ENTRY_POINTS)?.iter().flat_map(|list| list.iter()) {
            let entry = module.tuple(entry, "an entry point")?;
            let [function, name, signatures, _, properties] = entry.exactly("an entry point")?;
            let [function, name, signatures, properties] =
                [function, name, signatures, properties].map(|it| excerpt.copy(module, it));
            let entry = excerpt.tuple(&[
                function?,
                name?,
                signatures?,
                resources.clone().unwrap_or("null".into()),
                properties?,
            ]);
            excerpt.named_metadata(records::ENTRY_POINTS, &[entry]);
        }
        Ok(excerpt.finish(module))
    }

    fn resource_table(&self, module: &Module, shader: &Shader, excerpt: &mut Excerpt) -> Result<Option<String>> {
        let (Some(table), Some(old_table)) =
            (module.sole_tuple(records::RESOURCES)?, self.module.sole_tuple(records::RESOURCES)?)
        else {
            return Ok(None);
        };
        let mut lists = Vec::new();
        for (class, (list, old_list)) in ResourceClass::iter().zip(table.iter().zip(old_table.iter())) {
            let (list, old_list) = (module.list(list, "a list")?, self.module.list(old_list, "a list")?);
            let twins =
                twins(&Vec::from_iter(shader.resources_of(class)), &Vec::from_iter(self.shader.resources_of(class)));
            let mut records = Vec::new();
            for ((record, twin), resource) in list.iter().zip(twins).zip(shader.resources_of(class)) {
                let twin = twin.map(|index| self.module.tuple(&old_list[index], "a record")).transpose()?;
                let (record, mut operands) = (module.tuple(record, "a record")?, Vec::new());
                for (n, field) in records::resource_fields(class).enumerate() {
                    operands.push(match (field, &twin) {
                        (ResourceField::Symbol, Some(twin)) => excerpt.copy(&self.module, &twin[n])?,
                        (ResourceField::Name, Some(twin)) if resource.name.is_empty() => {
                            excerpt.copy(&self.module, &twin[n])?
                        }
                        _ => excerpt.copy(module, &record[n])?,
                    });
                }
                records.push(excerpt.tuple(&operands));
            }
            lists.push(if records.is_empty() { "null".into() } else { excerpt.tuple(&records) });
        }
        Ok(Some(excerpt.tuple(&lists)))
    }
}

/// Which of the `old` resources of a class each new one is. An edit that moves registers keeps the
/// IDs; one that adds or removes a resource shifts them, and keeps the other registers.
fn twins(new: &[&Resource], old: &[&Resource]) -> Vec<Option<usize>> {
    let by_binding: FxHashMap<_, _> = old.iter().enumerate().map(|(index, it)| (it.binding, index)).collect();
    let twin = |(index, resource): (usize, &&Resource)| {
        let index = if new.len() == old.len() { index } else { *by_binding.get(&resource.binding)? };
        ((old[index].ty.kind, old[index].ty.stride) == (resource.ty.kind, resource.ty.stride)).then_some(index)
    };
    new.iter().enumerate().map(twin).collect()
}
