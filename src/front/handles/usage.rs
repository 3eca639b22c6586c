//! What only the code tells about a resource: that it has a counter, or 64-bit atomics.

use memchr::memmem::Finder;
use rustc_hash::{FxHashMap, FxHashSet};

use super::is_intrinsic;
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};
use crate::dxil::{ResourceClass, ResourceKind};
use crate::front::Translation;
use crate::front::flow::{Flow, Source};
use crate::ir::{Name, Opcode, Operand, Operation, Type, Value};
use crate::text::{GlobalId, GlobalKind, Instruction, Module};

type Use<'a> = (GlobalId, Operand<'a>);

pub fn mark<'a>(module: &Module<'a>, flow: &mut Flow<'_, 'a>, translation: &mut Translation<'a>) -> Result<()> {
    if translation.calls.is_empty() {
        return Ok(());
    }
    mark_counters(module, flow, translation)?;
    if translation.shader.target.validator_at_least(1, 6) {
        for resource in resources_behind(flow, translation, atomic64_targets(module)?)? {
            translation.shader.resources[resource].ty.atomic64 = true;
        }
    }
    Ok(())
}

/// The resources that any of these handles, or pointers into resources, can stand for.
pub fn resources_behind<'a>(
    flow: &mut Flow<'_, 'a>,
    translation: &Translation<'a>,
    mut values: Vec<Use<'a>>,
) -> Result<FxHashSet<usize>> {
    let (mut resources, mut seen) = (FxHashSet::default(), FxHashSet::default());
    while !values.is_empty() {
        for source in flow.sources(std::mem::take(&mut values))? {
            let Source::Call(function, call) = source else { continue };
            match translation.calls.binary_search_by_key(&call.span, |call| call.span) {
                Ok(index) => _ = resources.insert(translation.calls[index].resource),
                // `getpointer`, `casthandle` and the like stand for the handle that they are given.
                Err(_) if seen.insert(call.span) => {
                    let handles =
                        call.operation.arguments().iter().filter(|argument| matches!(argument.ty, Type::Target(_)));
                    values.extend(handles.map(|handle| (function, handle.clone())));
                }
                Err(_) => {}
            }
        }
    }
    Ok(resources)
}

fn mark_counters<'a>(module: &Module<'a>, flow: &mut Flow<'_, 'a>, translation: &mut Translation<'a>) -> Result<()> {
    // The updates that count up, and those that count down.
    let mut updates: [Vec<(Use, Span)>; 2] = Default::default();
    for (reference, ()) in
        module.references_to(|name| is_intrinsic(name, "llvm.dx.resource.updatecounter").then_some(()))?
    {
        let Some(Instruction { operation, span, .. }) = module.call_of(reference)? else { continue };
        let [handle, step] = operation.arguments() else {
            return Err(error(span, "`updatecounter` takes a handle and a step"));
        };
        let signed = |constant: &Operand| if let Value::Int(step) = constant.value { Some(step) } else { None };
        let step = flow
            .constant(reference.function, step, signed)?
            .map_err(|_| error(step.span, "the step of a counter must be one constant"))?;
        if step != 0 {
            updates[usize::from(step < 0)].push(((reference.function, handle.clone()), span));
        }
    }
    let mut behind = |updates: &[(Use<'a>, Span)]| {
        resources_behind(flow, translation, updates.iter().map(|it| it.0.clone()).collect())
    };
    let (up, down) = (behind(&updates[0])?, behind(&updates[1])?);

    let mut faults = Diagnostics::default();
    let mut both_ways: Vec<_> = up.intersection(&down).copied().collect();
    both_ways.sort_unstable();
    let mut culprits: FxHashMap<usize, [Span; 2]> = FxHashMap::default();
    for &resource in both_ways.iter().take(crate::diagnostic::limits::SHOWN_ERRORS) {
        for (direction, mut suspects) in updates.iter().map(Vec::as_slice).enumerate() {
            while suspects.len() > 1 {
                let (first, rest) = suspects.split_at(suspects.len() / 2);
                suspects = if behind(first)?.contains(&resource) { first } else { rest };
            }
            culprits.entry(resource).or_default()[direction] = suspects[0].1;
        }
    }
    for (resource, [up, down]) in culprits {
        faults.add(
            error(
                down,
                format!("the counter of {} counts both up and down", translation.shader.resources[resource].label()),
            )
            .caption("down")
            .also(up, "up")
            .help("a shader may only increment or only decrement a counter"),
        );
    }
    faults.finish()?;

    for &index in up.union(&down) {
        let resource = &mut translation.shader.resources[index];
        let can_count = (resource.ty.class, resource.ty.kind) == (ResourceClass::Uav, ResourceKind::StructuredBuffer);
        ensure!(
            can_count,
            resource.span,
            "{} has its counter updated, but only a writable structured buffer has one",
            resource.label()
        );
        resource.ty.has_counter = true;
    }
    Ok(())
}

/// The pointer or handle that `operation` works on, if it is an atomic on 64 bits.
pub fn atomic64_target<'o, 'a>(operation: &'o Operation<'a>) -> Option<&'o Operand<'a>> {
    let operands = match operation.opcode {
        Opcode::AtomicRmw | Opcode::CmpXchg => &operation.operands,
        _ if operation.callee().map(Name::as_str).is_some_and(is_atomic_intrinsic) => operation.arguments(),
        _ => return None,
    };
    operands.first().filter(|_| operands.last().is_some_and(|value| value.ty == Type::Int(64)))
}

pub fn is_atomic_intrinsic(name: &str) -> bool {
    name.starts_with("llvm.dx.interlocked.") || name.starts_with("llvm.dx.resource.atomic")
}

fn atomic64_targets<'a>(module: &Module<'a>) -> Result<Vec<Use<'a>>> {
    let mut targets = Vec::new();
    let mut note = |function, instruction: Option<Instruction<'a>>| {
        targets.extend(instruction.and_then(|it| Some((function, atomic64_target(&it.operation)?.clone()))));
    };
    for (reference, ()) in module.references_to(|name| is_atomic_intrinsic(name).then_some(()))? {
        note(reference.function, module.call_of(reference)?);
    }
    let finders = ["atomicrmw", "cmpxchg"].map(Finder::new);
    for function in module.globals(GlobalKind::Definition) {
        let body = module.body(function);
        for at in finders.iter().flat_map(|finder| body.keywords(finder)) {
            note(function, body.instruction_at(at)?);
        }
    }
    Ok(targets)
}
