//! The places where clang writes registers: its lists, and its calls that bind handles.

use rustc_hash::FxHashMap;

use super::text::set_number;
use crate::diagnostic::{ErrorKind, Result, Span, error};
use crate::emit;
use crate::front::handles::HandleCall;
use crate::front::{self, Bindings, Origin, lists};
use crate::ir::{Definitions, Metadata, Opcode, Operand, Tuple};
use crate::shader::{Binding, Plan, Resource, Shader};
use crate::text::{Edits, Mentions, Module};

/// A translated module keeps its calls, so this serves it too. Their indices count from the range's start.
pub fn move_bindings(module: &Module, shader: &Shader, plan: &Plan, edits: &mut Edits) -> Result<()> {
    let mut bindings = front::bindings(module)?;
    let entries = list_entries(module)?;
    let key = |resource: &Resource| (resource.ty.class, resource.binding);
    let moves: FxHashMap<_, _> = plan.moves(shader).map(|(old, new)| (key(old), new.binding)).collect();
    let old: Vec<_> = bindings.resources.iter().map(|resource| resource.binding).collect();
    let new: Vec<_> = bindings.resources.iter().map(|it| *moves.get(&key(it)).unwrap_or(&it.binding)).collect();

    // The register and the space of each list entry.
    let mut listed = Vec::new();
    for (at, (resource, origin)) in bindings.resources.iter().zip(&bindings.origins).enumerate() {
        match (origin, entries.get(&resource.span).map(|entry| &**entry)) {
            (Origin::List { has_registers: true, .. }, Some([.., register, space])) => {
                listed.push((at, register, space))
            }
            (Origin::List { .. }, _) if old[at] != new[at] => {
                let message = format!("the entry of {} has no place for a register", resource.label());
                return Err(error(resource.span, message).kind(ErrorKind::Unsupported));
            }
            _ => {}
        }
    }
    let is_open = |register: &Metadata| register.operand().and_then(Operand::u32) == Some(Binding::UNASSIGNED);
    let in_calls = bindings.calls.iter().filter(|call| call.implicit.is_some()).map(|call| call.resource);
    let implicit: Vec<_> = listed.iter().filter(|it| is_open(it.1)).map(|it| it.0).chain(in_calls).collect();
    let must_pin = implicit.iter().any(|&at| old[at] != new[at]) || would_drift(&mut bindings, &new, &implicit);

    for &(at, register, space) in listed.iter().filter(|it| must_pin || !is_open(it.1)) {
        set_number(register, new[at].register as i32, edits);
        set_number(space, new[at].space as i32, edits);
    }
    if must_pin {
        bindings.resources.iter_mut().zip(&new).for_each(|(resource, &new)| resource.binding = new);
        emit::implicit::rewrite(module, &bindings.resources, &bindings.calls, edits)?;
    }
    bindings.calls.retain(|call| call.implicit.is_none() && old[call.resource] != new[call.resource]);
    let mut functions = bindings.calls.chunk_by(|a, b| a.function == b.function);
    functions.try_for_each(|calls| move_calls(module, calls, (&old, &new), edits))
}

/// The entries of the lists, by where they are.
fn list_entries<'a>(module: &Module<'a>) -> Result<FxHashMap<Span, Tuple<'a>>> {
    let mut entries = FxHashMap::default();
    for name in lists::NAMES {
        for entry in module.named_metadata(name)?.iter().flat_map(|list| list.iter()) {
            let entry = module.tuple(entry, "a list entry")?;
            entries.insert(entry.span, entry);
        }
    }
    Ok(entries)
}

/// Whether the resources that name no register would get other ones once the rest have moved.
fn would_drift(bindings: &mut Bindings, new: &[Binding], implicit: &[usize]) -> bool {
    bindings.resources.iter_mut().zip(new).for_each(|(resource, &new)| resource.binding = new);
    implicit.iter().for_each(|&at| bindings.resources[at].binding.register = Binding::UNASSIGNED);
    bindings.assign_registers().is_err() || implicit.iter().any(|&at| bindings.resources[at].binding != new[at])
}

/// `calls` are those of one function.
fn move_calls(
    module: &Module,
    calls: &[HandleCall],
    (old, new): (&[Binding], &[Binding]),
    edits: &mut Edits,
) -> Result<()> {
    let body = module.body(calls[0].function);
    let mut mentions = None;
    for call in calls {
        let Some(written) = body.instruction_at(call.span.start())? else { continue };
        let numbers = |binding: Binding| [binding.space, binding.register];
        let changes = numbers(old[call.resource]).into_iter().zip(numbers(new[call.resource]));
        for (operand, (_, number)) in
            written.operation.arguments().iter().zip(changes).filter(|(_, (old, new))| old != new)
        {
            let mut operand = operand.clone();
            while operand.local().is_some()
                && let Some(stored) = stored_for(mentions.get_or_insert_with(|| Mentions::new(body)), &operand)?
            {
                operand = stored;
            }
            edits.replace(operand.span, (number as i32).to_string());
        }
    }
    Ok(())
}

/// Unoptimized code passes a number through a stack slot. If `loaded` is the only use of such a slot,
/// this is what was stored there, which can then be changed in its place.
fn stored_for<'a>(mentions: &Mentions<'_, 'a>, loaded: &Operand<'a>) -> Result<Option<Operand<'a>>> {
    // The instruction that makes a local, and those that use it if it is used `count` times.
    let local = |operand: &Operand<'a>, opcode: Opcode, count: usize| -> Result<Option<_>> {
        let Some(name) = operand.local() else { return Ok(None) };
        let uses: Vec<_> = mentions.uses(name).take(count + 1).collect::<Result<_>>()?;
        let operands = uses.iter().flat_map(|it| &it.operation.operands).filter(|it| it.local() == Some(name));
        let fits = uses.len() == count && operands.count() == count;
        Ok(mentions.definition(name)?.filter(|it| fits && it.operation.opcode == opcode).zip(Some(uses)))
    };
    let Some((load, _)) = local(loaded, Opcode::Load, 1)? else { return Ok(None) };
    let slot = &load.operation.operands[0];
    let Some((_, uses)) = local(slot, Opcode::Alloca, 2)? else { return Ok(None) };
    Ok(uses.into_iter().find_map(|it| match (it.operation.opcode, &*it.operation.operands) {
        (Opcode::Store, [value, to]) if to.local() == slot.local() && value.ty == loaded.ty => Some(value.clone()),
        _ => None,
    }))
}
