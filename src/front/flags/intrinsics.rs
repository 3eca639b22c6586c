//! The flags that follow from the intrinsics a function calls.

use rustc_hash::FxHashMap;

use super::scalars::TypeFlags;
use crate::diagnostic::Result;
use crate::dxil::intrinsics::{Formula, Intrinsic, ResourceCall};
use crate::dxil::{ShaderFlags, Stage};
use crate::front::flow::Flow;
use crate::front::handles::resource_made_at;
use crate::front::{Origin, Translation};
use crate::ir::{Opcode, Operand, Value};
use crate::shader::Target;
use crate::text::{GlobalId, Instruction};

/// For the functions that stay in the module.
pub fn flags_by_function<'a>(
    flow: &mut Flow<'_, 'a>,
    types: &TypeFlags<'_, 'a>,
    translation: &Translation<'a>,
) -> Result<FxHashMap<GlobalId, ShaderFlags>> {
    let (module, reach, target) = (flow.code.module, flow.code.reach, &translation.shader.target);
    let (mut by_function, mut copied) = (FxHashMap::<GlobalId, ShaderFlags>::default(), Vec::new());
    let of_elements = element_flags(types, translation)?;
    let copies_matter = of_elements.iter().any(|flags| !flags.is_empty());
    let classify = |name: &str| {
        let intrinsic = Intrinsic::named(name)?;
        let depends_on_operands = match intrinsic {
            Intrinsic::Resource(ResourceCall::Load | ResourceCall::Texture(..)) => true,
            Intrinsic::Lanewise(Formula::FusedMultiplyAdd) => true,
            _ => intrinsic == Intrinsic::Copy && copies_matter,
        };
        let always = in_stage(intrinsic.flags(), target.stage);
        (depends_on_operands || !always.is_empty()).then_some((always, depends_on_operands.then_some(intrinsic)))
    };
    for (reference, (mut flags, intrinsic)) in module.references_to(classify)?.filter(|it| reach.keeps(it.0.function)) {
        let function = reference.function;
        if let Some(intrinsic) = intrinsic
            && let Some(call) = module.call_of(reference)?
        {
            match intrinsic {
                Intrinsic::Resource(ResourceCall::Load) => flags |= status_flags(function, &call, flow)?,
                Intrinsic::Resource(ResourceCall::Texture(_, operands)) => {
                    flags |= texture_flags(function, &call, operands, flow, target)?;
                }
                Intrinsic::Copy => {
                    for pointer in call.operation.arguments().iter().take(2) {
                        copied.push((function, flow.trace(function, pointer)?));
                    }
                }
                _ => flags |= types.of_operation(&call.operation, call.span)?,
            }
        }
        *by_function.entry(function).or_default() |= flags;
    }
    if !copied.is_empty() {
        let of_element = |index| of_elements.get(index).copied();
        let flags =
            flow.graph.spread(|it| resource_made_at(&translation.calls, it).and_then(of_element).unwrap_or_default());
        copied
            .into_iter()
            .for_each(|(function, pointer)| *by_function.entry(function).or_default() |= flags[pointer.index()]);
    }
    Ok(by_function)
}

/// An operation's flags as an entry point's record has them.
fn in_stage(flags: ShaderFlags, stage: Stage) -> ShaderFlags {
    let is_optional =
        matches!(stage, Stage::Mesh | Stage::Amplification) && flags.contains(ShaderFlags::USES_DERIVATIVES);
    let mut flags = flags - ShaderFlags::USES_DERIVATIVES - ShaderFlags::REQUIRES_GROUP;
    flags.set(ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, is_optional);
    flags
}

/// Asking whether a load was fully mapped needs tiled resources.
fn status_flags<'a>(function: GlobalId, load: &Instruction<'a>, flow: &mut Flow<'_, 'a>) -> Result<ShaderFlags> {
    let Some(result) = flow.code.locals.result(function, load)? else { return Ok(ShaderFlags::empty()) };
    let takes_status =
        |user: &Instruction| user.operation.opcode == Opcode::ExtractValue && user.operation.indices[..] == [1];
    let is_asked = flow.code.locals.uses(function, &result)?.iter().any(|(user, _)| takes_status(user));
    Ok(if is_asked { ShaderFlags::TILED_RESOURCES } else { ShaderFlags::empty() })
}

/// `operands` names the arguments that follow the handle.
fn texture_flags<'a>(
    function: GlobalId,
    read: &Instruction<'a>,
    operands: &[&str],
    flow: &mut Flow<'_, 'a>,
    target: &Target,
) -> Result<ShaderFlags> {
    let argument = |name| read.operation.arguments().get(1 + operands.iter().position(|&it| it == name)?);
    let mut flags = ShaderFlags::empty();
    // A gather has always taken computed offsets.
    if let Some(offsets) = argument("offset").filter(|_| argument("channel").is_none()) {
        flags.set(ShaderFlags::ADVANCED_TEXTURE_OPS, flow.constant(function, offsets, |_| Some(()))?.is_err());
    }
    if let Some(clamp) = argument("clamp").filter(|_| target.validator_at_least(1, 8)) {
        let is_off = |constant: &Operand| {
            matches!(constant.value, Value::Float(0) | Value::Zero | Value::Undefined).then_some(())
        };
        flags.set(ShaderFlags::TILED_RESOURCES, flow.constant(function, clamp, is_off)?.is_err());
    }
    Ok(flags)
}

/// For each resource, the flags of copying a whole element, which legalizing does member by member.
fn element_flags<'a>(types: &TypeFlags<'_, 'a>, translation: &Translation<'a>) -> Result<Vec<ShaderFlags>> {
    let resources = translation.origins.iter().zip(&translation.shader.resources);
    resources
        .map(|(origin, resource)| match origin {
            Origin::Handle { ty, .. } if let Some(buffer) = ty.target("dx.RawBuffer") => {
                types.of(&buffer.types[0], resource.span)
            }
            _ => Ok(ShaderFlags::empty()),
        })
        .collect()
}
