//! A reader for each dialect. All of them produce a [`Shader`].

mod cbuffer;
pub mod code;
mod declared;
mod entries;
pub mod finished;
mod flags;
mod flow;
pub mod handles;
pub mod lists;
pub mod root_signature;
pub mod source_type;
pub mod target;

use rustc_hash::FxHashMap;

use self::declared::Declared;
pub use self::declared::Origin;
use self::flags::FlagAnalysis;
use self::flow::Flow;
use self::handles::HandleCall;
use crate::diagnostic::{Result, both, error};
use crate::dxil::records;
use crate::ir::{Layouts, Name};
use crate::shader::{Resource, Shader};
use crate::text::{GlobalId, Module};

/// A module as clang writes it, read and checked.
pub struct Translation<'a> {
    pub shader: Shader,
    /// One for each resource, unless the module is finished.
    pub origins: Vec<Origin<'a>>,
    /// One for each entry point.
    pub entry_functions: Vec<GlobalId>,
    pub calls: Vec<HandleCall>,
}

/// Whether the module has been translated already.
pub fn is_finished(module: &Module) -> Result<bool> {
    let first =
        |names: &[&'static str]| names.iter().find_map(|&name| Some((name, module.named_metadata_spans(name).next()?)));
    match (first(&[records::RESOURCES, records::ENTRY_POINTS]), first(&lists::NAMES)) {
        (Some((finished, finished_span)), Some((list, list_span))) => {
            Err(error(list_span, format!("the module has both `!{list}` and `!{finished}`"))
                .also(finished_span, "this marks it as translated already")
                .help("remove one of them"))
        }
        (finished, _) => Ok(finished.is_some()),
    }
}

pub fn translate<'a>(module: &Module<'a>) -> Result<Translation<'a>> {
    let layouts = Layouts::new(module)?;
    let mut flow = Flow::new(module, &layouts);
    let entries = target::read(module).and_then(|target| Ok((target, entries::read(module, &target)?)));
    let ((target, entries), (resources, origins, calls)) = both(entries, read_resources(module, &layouts, &mut flow))?;
    let (entry_points, entry_functions) = entries.into_iter().unzip();
    let shader = Shader::new(target, resources, entry_points);
    let mut translation = Translation { shader, origins, entry_functions, calls };
    handles::usage::mark(module, &mut flow, &mut translation)?;
    translation.shader.flags = FlagAnalysis::new(module, &mut flow, &translation)?.of_shader()?;
    Ok(translation)
}

/// The shader of a module in any dialect.
pub fn shader(module: &Module) -> Result<Shader> {
    if is_finished(module)? { finished::read(module) } else { Ok(translate(module)?.shader) }
}

/// Like [`translate`], but a finished module's records stand for what its lists said.
pub fn as_translation<'a>(module: &Module<'a>) -> Result<Translation<'a>> {
    if !is_finished(module)? {
        return translate(module);
    }
    let shader = finished::read(module)?;
    let records: FxHashMap<_, _> =
        shader.resources.iter().enumerate().map(|(index, it)| ((it.ty.class, it.binding), index)).collect();
    let (bound, mut calls) = bindings(module)?;
    calls.retain_mut(|call| {
        let resource = &bound[call.resource];
        records.get(&(resource.ty.class, resource.binding)).map(|&index| call.resource = index).is_some()
    });
    let functions = shader.entry_points.iter().map(|entry| module.find_definition(&Name::owned(entry.name.clone())));
    Ok(Translation { entry_functions: functions.flatten().collect(), origins: Vec::new(), calls, shader })
}

/// The flags of each function with a body, its callees' included, in text order.
pub fn function_flags<'a>(
    module: &Module<'a>,
    translation: &Translation<'a>,
) -> Result<Vec<(GlobalId, crate::dxil::ShaderFlags)>> {
    let layouts = Layouts::new(module)?;
    FlagAnalysis::new(module, &mut Flow::new(module, &layouts), translation)?.of_each_function()
}

/// The resources with their registers, and the calls that bind them. No target is needed for that.
pub fn bindings(module: &Module) -> Result<(Vec<Resource>, Vec<HandleCall>)> {
    let layouts = Layouts::new(module)?;
    let (resources, _, calls) = read_resources(module, &layouts, &mut Flow::new(module, &layouts))?;
    Ok((resources, calls))
}

fn read_resources<'a>(
    module: &Module<'a>,
    layouts: &Layouts<'_, 'a>,
    flow: &mut Flow<'_, 'a>,
) -> Result<(Vec<Resource>, Vec<Origin<'a>>, Vec<HandleCall>)> {
    let mut declared = Declared::default();
    let (mut calls, ()) =
        both(handles::read(module, layouts, flow, &mut declared), lists::read(module, layouts, &mut declared))?;
    declared.assign_registers()?;
    let new_indices = declared.sort();
    calls.iter_mut().for_each(|call| call.resource = new_indices[call.resource]);
    Ok((declared.resources, declared.origins, calls))
}
