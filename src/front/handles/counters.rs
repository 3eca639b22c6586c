//! Which buffers have a counter. Only the code tells: a counter is there if it is updated.

use std::collections::BTreeSet;

use super::{HandleCall, resources_behind};
use crate::diagnostic::{Diagnostics, Result, Span, error, limits};
use crate::dxil::intrinsics::{Intrinsic, ResourceCall};
use crate::dxil::{ResourceClass, ResourceKind};
use crate::front::flow::{Flow, NodeId};
use crate::ir::{Operand, Value};
use crate::shader::Resource;

/// The indices of the resources whose counters go each way.
#[derive(Default)]
pub struct Counters {
    pub up: BTreeSet<usize>,
    pub down: BTreeSet<usize>,
}

/// The handle of a call to `updatecounter`, and the call.
type Update = (NodeId, Span);

/// Marks the resources. What a shader may not do with a counter goes to `objections`.
pub fn mark(
    flow: &mut Flow,
    calls: &[HandleCall],
    resources: &mut [Resource],
    objections: &mut Diagnostics,
) -> Result<Counters> {
    if calls.is_empty() {
        return Ok(Counters::default());
    }
    let [ups, downs] = updates(flow)?;
    let counters = Counters { up: behind(flow, calls, &ups)?, down: behind(flow, calls, &downs)? };
    for &index in counters.up.intersection(&counters.down).take(limits::SHOWN_ERRORS) {
        let [up, down] = [&ups, &downs].map(|updates| culprit(flow, calls, updates, index));
        objections.add(
            error(down?, format!("the counter of {} counts both up and down", resources[index].label()))
                .caption("down")
                .also(up?, "up")
                .help("a shader may only increment or only decrement a counter"),
        );
    }
    for &index in counters.up.union(&counters.down) {
        let resource = &mut resources[index];
        resource.ty.has_counter =
            (resource.ty.class, resource.ty.kind) == (ResourceClass::Uav, ResourceKind::StructuredBuffer);
        if !resource.ty.has_counter {
            let message = "has its counter updated, but only a writable structured buffer has one";
            objections.add(error(resource.span, format!("{} {message}", resource.label())));
        }
    }
    Ok(counters)
}

/// Those that count up, and those that count down.
fn updates(flow: &mut Flow) -> Result<[Vec<Update>; 2]> {
    let (module, reach, mut updates) = (flow.code.module, flow.code.reach, [Vec::new(), Vec::new()]);
    let is_update =
        |name: &str| Intrinsic::named(name).filter(|&it| it == Intrinsic::Resource(ResourceCall::UpdateCounter));
    for (reference, _) in module.references_to(is_update)?.filter(|it| reach.runs(it.0.function)) {
        let Some(call) = module.call_of(reference)? else { continue };
        let [handle, step] = call.operation.arguments() else {
            return Err(error(call.span, "`updatecounter` takes a handle and a step"));
        };
        let signed = |constant: &Operand| match constant.value {
            Value::Int(step) => Some(step),
            _ => constant.unsigned().map(|_| 0),
        };
        let step = flow
            .constant(reference.function, step, signed)?
            .map_err(|_| error(step.span, "the step of a counter must be one constant"))?;
        if step != 0 {
            updates[usize::from(step < 0)].push((flow.trace(reference.function, handle)?, call.span));
        }
    }
    Ok(updates)
}

fn behind(flow: &mut Flow, calls: &[HandleCall], updates: &[Update]) -> Result<BTreeSet<usize>> {
    resources_behind(flow, calls, updates.iter().map(|update| update.0), "has its counter updated")
}

/// One of `updates` that can be of the resource. Halving keeps the time near that of one search.
fn culprit(flow: &mut Flow, calls: &[HandleCall], mut updates: &[Update], resource: usize) -> Result<Span> {
    while updates.len() > 1 {
        let (first, rest) = updates.split_at(updates.len() / 2);
        updates = if behind(flow, calls, first)?.contains(&resource) { first } else { rest };
    }
    Ok(updates[0].1)
}
