//! Atomics on 64 bits, which flag both the shader and the resources that they work on.

use std::collections::BTreeSet;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::diagnostic::Result;
use crate::dxil::intrinsics::Intrinsic;
use crate::dxil::{GROUP_SHARED_SPACE, ShaderFlags};
use crate::front::Translation;
use crate::front::flow::Flow;
use crate::front::handles::{resource_made_at, resources_behind};
use crate::ir::{Opcode, Operand, Type};
use crate::text::{GlobalId, Instruction};

#[derive(Default)]
pub struct Atomics {
    pub flags: FxHashMap<GlobalId, ShaderFlags>,
    pub resources: BTreeSet<usize>,
}

/// Looks through `functions`, which are in text order.
pub fn find<'a>(flow: &mut Flow<'_, 'a>, translation: &Translation<'a>, functions: &[GlobalId]) -> Result<Atomics> {
    let (module, mut found, mut targets) = (flow.code.module, Atomics::default(), Vec::new());
    let mut note = |function, atomic: &Instruction<'a>| {
        match wide_target(atomic) {
            Some(Operand { ty: Type::Pointer { space: GROUP_SHARED_SPACE, .. }, .. }) => {
                *found.flags.entry(function).or_default() |= ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED;
            }
            Some(target) if !translation.calls.is_empty() => targets.push((function, flow.trace(function, target)?)),
            _ => {}
        }
        Ok(())
    };
    let is_atomic = |name: &str| Intrinsic::named(name).filter(|it| matches!(it, Intrinsic::Interlocked(_)));
    for (reference, _) in module.references_to(is_atomic)?.filter(|it| functions.binary_search(&it.0.function).is_ok())
    {
        module.call_of(reference)?.map_or(Ok(()), |call| note(reference.function, &call))?;
    }
    for finder in ["atomicrmw", "cmpxchg"].map(Finder::new) {
        for &function in functions {
            module.body(function).instructions_with(&finder).try_for_each(|atomic| note(function, &*atomic?))?;
        }
    }

    let values = targets.iter().map(|target| target.1);
    found.resources = resources_behind(flow, &translation.calls, values, "a 64-bit atomic works on")?;
    let is_typed = |index: usize| translation.shader.resources[index].ty.kind.is_typed();
    let flags = flow.graph.spread(|source| match resource_made_at(&translation.calls, source).is_some_and(is_typed) {
        true => ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE,
        false => ShaderFlags::empty(),
    });
    targets
        .into_iter()
        .for_each(|(function, target)| *found.flags.entry(function).or_default() |= flags[target.index()]);
    Ok(found)
}

/// The pointer or handle that an atomic works on, if it has 64 bits.
fn wide_target<'i, 'a>(atomic: &'i Instruction<'a>) -> Option<&'i Operand<'a>> {
    let operation = &atomic.operation;
    let operands = if operation.opcode == Opcode::Call { operation.arguments() } else { &operation.operands };
    operands.first().filter(|_| operands.last().is_some_and(|value| value.ty == Type::Int(64)))
}
