//! A reader for each dialect. All of them produce a [`Shader`].

mod bindings;
mod cbuffer;
pub mod code;
mod entries;
pub mod finished;
mod flags;
mod flow;
pub mod handles;
pub mod lists;
mod reach;
pub mod root_signature;
pub mod source_type;
pub mod target;

use rustc_hash::FxHashMap;

pub use self::bindings::{Bindings, Origin};
use self::flags::FlagAnalysis;
pub use self::flags::FlagsByFunction;
use self::flow::Flow;
use self::handles::HandleCall;
use self::handles::counters::{self, Counters};
use self::reach::Reach;
use crate::diagnostic::{Diagnostics, Result, both, error};
use crate::dxil::records;
use crate::ir::{Layouts, Name};
use crate::shader::{EntryPoint, Shader, Target};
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
    strictly(module, |flow, objections| {
        let mut translation = read_declarations(flow, objections)?;
        counters::mark(flow, &translation.calls, &mut translation.shader.resources, objections)?;
        std::mem::take(objections).finish()?;
        handles::samplers::mark(flow, &translation.calls, &mut translation.shader.resources)?;
        let (flags, atomic_resources) = FlagAnalysis::new(flow, &translation)?.of_shader()?;
        let shader = &mut translation.shader;
        shader.flags = flags;
        if shader.target.validator_at_least(1, 6) {
            atomic_resources.into_iter().for_each(|index| shader.resources[index].ty.atomic64 = true);
        }
        Ok(translation)
    })
}

/// The shader of a module in any dialect.
pub fn shader(module: &Module) -> Result<Shader> {
    if is_finished(module)? { finished::read(module) } else { Ok(translate(module)?.shader) }
}

/// The resources with their registers, and the calls that bind them. No target is needed for that.
pub fn bindings<'a>(module: &Module<'a>) -> Result<Bindings<'a>> {
    strictly(module, read_bindings)
}

/// The shader of a module whose bindings and counters are valid. Its entry points need not suit the
/// target, and its flags are left out.
pub fn bound_shader(module: &Module) -> Result<Shader> {
    if is_finished(module)? {
        return finished::read(module);
    }
    let resources = strictly(module, |flow, objections| Ok(read_counted(flow, objections)?.0.resources));
    let ((target, entries), resources) = both(entries_to_print(module), resources)?;
    Ok(Shader::new(target, resources, entries))
}

/// The resources as they are, be they valid or not, with their counters.
pub fn bindings_to_print<'a>(module: &Module<'a>) -> Result<(Bindings<'a>, Counters)> {
    leniently(module, read_counted)
}

/// The target and the entry points as they are, be they valid or not.
pub fn entries_to_print(module: &Module) -> Result<(Target, Vec<EntryPoint>)> {
    if is_finished(module)? {
        return finished::read(module).map(|shader| (shader.target, shader.entry_points));
    }
    let target = target::read(module)?;
    let entries = entries::read(module, Reach::new(module)?.entries(), &target, &mut Diagnostics::default())?;
    Ok((target, entries.into_iter().map(|entry| entry.0).collect()))
}

/// The flags of a module, be it valid or not.
pub fn flags_to_print(module: &Module) -> Result<FlagsByFunction> {
    leniently(module, |flow, objections| {
        let translation = match is_finished(module)? {
            true => read_finished(flow, objections)?,
            false => read_declarations(flow, objections)?,
        };
        FlagAnalysis::new(flow, &translation)?.of_each_function()
    })
}

/// Runs `read`, which gets a place for the faults that do not keep it from going on. Those are let pass.
fn leniently<'a, T>(
    module: &Module<'a>,
    read: impl FnOnce(&mut Flow<'_, 'a>, &mut Diagnostics) -> Result<T>,
) -> Result<T> {
    let (layouts, reach) = both(Layouts::new(module), Reach::new(module))?;
    read(&mut Flow::new(module, &layouts, &reach), &mut Diagnostics::default())
}

/// Like [`leniently`], but fails for those faults too.
fn strictly<'a, T>(
    module: &Module<'a>,
    read: impl FnOnce(&mut Flow<'_, 'a>, &mut Diagnostics) -> Result<T>,
) -> Result<T> {
    leniently(module, |flow, objections| {
        let result = read(flow, objections);
        both(std::mem::take(objections).finish(), result).map(|((), value)| value)
    })
}

/// All of a translation that does not depend on what the code does with its resources.
fn read_declarations<'a>(flow: &mut Flow<'_, 'a>, objections: &mut Diagnostics) -> Result<Translation<'a>> {
    let module = flow.code.module;
    let entries = target::read(module)
        .and_then(|target| Ok((target, entries::read(module, flow.code.reach.entries(), &target, objections)?)));
    let ((target, entries), Bindings { resources, origins, calls }) = both(entries, read_bindings(flow, objections))?;
    let (entry_points, entry_functions) = entries.into_iter().unzip();
    Ok(Translation { shader: Shader::new(target, resources, entry_points), origins, entry_functions, calls })
}

/// A finished module's records stand for what its lists said.
fn read_finished<'a>(flow: &mut Flow<'_, 'a>, objections: &mut Diagnostics) -> Result<Translation<'a>> {
    let (module, shader) = (flow.code.module, finished::read(flow.code.module)?);
    let records: FxHashMap<_, _> =
        shader.resources.iter().enumerate().map(|(index, it)| ((it.ty.class, it.binding), index)).collect();
    let Bindings { resources: bound, mut calls, .. } = read_bindings(flow, objections)?;
    calls.retain_mut(|call| {
        let resource = &bound[call.resource];
        records.get(&(resource.ty.class, resource.binding)).map(|&index| call.resource = index).is_some()
    });
    let functions = shader.entry_points.iter().map(|entry| module.find_definition(&Name::owned(entry.name.clone())));
    Ok(Translation { entry_functions: functions.flatten().collect(), origins: Vec::new(), calls, shader })
}

fn read_counted<'a>(flow: &mut Flow<'_, 'a>, objections: &mut Diagnostics) -> Result<(Bindings<'a>, Counters)> {
    let mut bindings = read_bindings(flow, objections)?;
    let counters = counters::mark(flow, &bindings.calls, &mut bindings.resources, objections)?;
    Ok((bindings, counters))
}

fn read_bindings<'a>(flow: &mut Flow<'_, 'a>, objections: &mut Diagnostics) -> Result<Bindings<'a>> {
    let (module, layouts, mut bindings) = (flow.code.module, flow.code.layouts(), Bindings::default());
    both(handles::read(flow, &mut bindings), lists::read(module, layouts, &mut bindings))?;
    objections.keep(bindings.assign_registers());
    bindings.sort();
    Ok(bindings)
}
