//! Which samplers compare. Clang 23 gives every sampler the same type, so only the code tells.

use super::{HandleCall, resources_behind};
use crate::diagnostic::Result;
use crate::dxil::intrinsics::{Intrinsic, ResourceCall};
use crate::dxil::{ResourceClass, SamplerMode};
use crate::front::flow::Flow;
use crate::shader::Resource;

pub fn mark(flow: &mut Flow, calls: &[HandleCall], resources: &mut [Resource]) -> Result<()> {
    // They are sorted by class, and samplers come last.
    if resources.last().is_none_or(|last| last.ty.class != ResourceClass::Sampler) {
        return Ok(());
    }
    let (module, reach, mut samplers) = (flow.code.module, flow.code.reach, Vec::new());
    let compares = |name: &str| match Intrinsic::named(name)? {
        Intrinsic::Resource(ResourceCall::Texture(_, operands)) => operands.contains(&"compareValue").then_some(()),
        _ => None,
    };
    for (reference, ()) in module.references_to(compares)?.filter(|it| reach.runs(it.0.function)) {
        if let Some(sampler) = module.call_of(reference)?.as_ref().and_then(|call| call.operation.arguments().get(1)) {
            samplers.push(flow.trace(reference.function, sampler)?);
        }
    }
    for index in resources_behind(flow, calls, samplers, "is the sampler of a comparison")? {
        let ty = &mut resources[index].ty;
        if (ty.class, ty.sampler_mode) == (ResourceClass::Sampler, SamplerMode::Default) {
            ty.sampler_mode = SamplerMode::Comparison;
        }
    }
    Ok(())
}
