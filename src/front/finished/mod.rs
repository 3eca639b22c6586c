//! Finished `!dx.*` metadata, in text or in bitcode: DXC's, `llc`'s and our own.

pub mod clang_members;
mod entries;
mod members;
mod packing;
mod resources;

pub use self::members::is_resource_type;
use super::cbuffer::recorded_size;
use super::target;
use crate::diagnostic::{Diagnostics, Result, Span, both, error};
use crate::dxil::{DXIL_TRIPLE, GROUP_SHARED_SPACE, Version, records};
use crate::ir::{Definitions, Layouts, Operand, Value};
use crate::shader::{Shader, Target};

pub fn is_from_dxc(module: &dyn Definitions) -> bool {
    module.triple().is_some_and(|(triple, _)| triple == DXIL_TRIPLE)
}

pub fn read<'a>(module: &dyn Definitions<'a>) -> Result<Shader> {
    let mut passed_over = Diagnostics::default();
    let shader = read_leniently(module, &mut passed_over);
    Ok(both(shader, passed_over.finish())?.0)
}

/// Goes on past faults that cost only details, such as members, and adds them to `passed_over`.
pub fn read_leniently<'a>(module: &dyn Definitions<'a>, passed_over: &mut Diagnostics) -> Result<Shader> {
    let target = read_target(module)?;
    let (resources, (entry_points, flags)) =
        both(resources::read(module, &target, passed_over), entries::read(module, &target))?;
    let names_stripped = is_from_dxc(module) && !resources.is_empty() && resources.iter().all(|it| it.name.is_empty());
    let view_id_state = passed_over.keep(view_id_state(module)).flatten();
    let subobjects = passed_over.keep(entries::subobjects(module)).unwrap_or_default();
    Ok(Shader { flags, names_stripped, view_id_state, subobjects, ..Shader::new(target, resources, entry_points) })
}

/// The first name in `!llvm.ident`. Nothing depends on it, so a malformed one is none.
pub fn compiler(module: &dyn Definitions) -> Option<String> {
    let names = module.named_metadata("llvm.ident").ok()??;
    Some(module.tuple(names.first()?, "").ok()?.first()?.string("").ok()?.into())
}

fn layouts<'m, 'a>(module: &'m dyn Definitions<'a>) -> Result<Layouts<'m, 'a>> {
    let rules = module.data_layout()?;
    Ok(Layouts::with(module, if is_from_dxc(module) { rules.with_vectors_as_arrays() } else { rules }))
}

/// As the validator counts them.
pub fn group_shared_bytes(module: &dyn Definitions) -> Result<u32> {
    let (layouts, mut total) = (Layouts::with(module, module.data_layout()?.with_vectors_as_arrays()), 0);
    for (ty, at) in module.variables_in(GROUP_SHARED_SPACE)? {
        total = recorded_size(layouts.of(&ty, at)?.size.saturating_add(total.into()), at)?;
    }
    Ok(total)
}

fn read_target(module: &dyn Definitions) -> Result<Target> {
    let dxil = target::version(module, records::DXIL_VERSION)?.map(|found| found.0);
    let validator = target::version(module, records::VALIDATOR_VERSION)?.map_or(Version::new(1, 0), |found| found.0);
    let stated = match (target::shader_model(module)?, module.triple()) {
        (Some((stage, shader_model, _)), _) => {
            Target { stage, shader_model, dxil: Version::new(1, shader_model.minor), validator }
        }
        (None, Some((triple, span))) if triple != DXIL_TRIPLE => target::parse_triple(&triple, span)?,
        (None, triple) => {
            let at = triple.map_or(Span::at(0), |triple| triple.1);
            return Err(error(at, format!("the module has no `!{}`", records::SHADER_MODEL)));
        }
    };
    Ok(Target { dxil: dxil.unwrap_or(stated.dxil), validator, ..stated })
}

fn view_id_state(module: &dyn Definitions) -> Result<Option<(Vec<u32>, Span)>> {
    let Some(node) = module.sole_tuple(records::VIEW_ID_STATE)? else { return Ok(None) };
    let what = format!("`!{}`", records::VIEW_ID_STATE);
    let [array] = node.exactly(&what)?;
    let words = match array.operand().map(|operand| &operand.value) {
        // Every count is zero, so the tables are empty.
        Some(Value::Zero) => Some(Vec::new()),
        Some(Value::Aggregate(words)) => words.iter().map(Operand::u32).collect(),
        _ => None,
    };
    Ok(Some((words.ok_or_else(|| array.unexpected(&what, "an array of `i32`"))?, array.span)))
}
