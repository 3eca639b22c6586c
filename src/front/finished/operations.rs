//! The DXIL operations that make and annotate handles, read from a listing's code.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::dxil::{ResourceClass, ResourceProperties};
use crate::front::flow::Locals;
use crate::front::handles::is_intrinsic;
use crate::ir::{Name, Opcode, Operand};
use crate::shader::{Binding, HeapResource};
use crate::text::{GlobalId, Instruction, Module};

const HEAP: &str = "dx.op.createHandleFromHeap";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Callee {
    ById,
    ByBinding,
    ByGlobal,
    FromHeap,
    Annotate,
}

const CALLEES: [(&str, Callee); 5] = [
    ("dx.op.createHandle", Callee::ById),
    ("dx.op.createHandleFromBinding", Callee::ByBinding),
    ("dx.op.createHandleForLib", Callee::ByGlobal),
    (HEAP, Callee::FromHeap),
    ("dx.op.annotateHandle", Callee::Annotate),
];

/// An `index` is absent when it is not constant.
pub enum Action<'a> {
    ById { class: ResourceClass, id: u32, index: Option<u32> },
    ByBinding { class: ResourceClass, binding: Binding, index: Option<u32> },
    ByGlobal(Option<Name<'a>>),
    FromHeap { index: Option<u32> },
    Annotate(ResourceProperties),
}

pub struct HandleOperation<'a> {
    pub span: Span,
    pub action: Action<'a>,
    /// For an annotation, the operation that gave its handle, unless that is a phi or the like.
    pub parent: Option<usize>,
}

/// The operations, each after its parent.
pub fn read<'a>(module: &Module<'a>) -> Result<Vec<HandleOperation<'a>>> {
    let classify = |name: &str| CALLEES.iter().find(|row| is_intrinsic(name, row.0)).map(|row| row.1);
    let (mut locals, mut faults) = (Locals::new(module), Diagnostics::default());
    let (mut operations, mut results, mut waiting) = (Vec::new(), FxHashMap::default(), Vec::new());
    for (reference, callee) in module.references_to(classify)? {
        let Some(call) = faults.keep(module.call_of(reference)).flatten() else { continue };
        let function = reference.function;
        let Some(action) = faults.keep(action(callee, function, &call, &mut locals)) else { continue };
        let handle = call.operation.arguments().get(1).and_then(Operand::local).filter(|_| callee == Callee::Annotate);
        let handle = handle.map(|name| (function, name.clone()));
        let operation = HandleOperation { span: call.span, action, parent: None };
        waiting.push((operation, handle, call.result.map(|name| (function, name))));
    }
    faults.finish()?;

    // A block can stand before the one that defines its handle, so a child may have to wait.
    let defined: FxHashSet<_> = waiting.iter().filter_map(|operation| operation.2.clone()).collect();
    let mut children: FxHashMap<_, Vec<_>> = FxHashMap::default();
    waiting.reverse();
    while let Some((mut operation, handle, result)) = waiting.pop() {
        operation.parent = handle.as_ref().and_then(|handle| results.get(handle).copied());
        if let Some(parent) = handle.clone().filter(|handle| operation.parent.is_none() && defined.contains(handle)) {
            children.entry(parent).or_default().push((operation, handle, result));
            continue;
        }
        if let Some(result) = result {
            waiting.extend(children.remove(&result).into_iter().flatten());
            results.insert(result, operations.len());
        }
        operations.push(operation);
    }
    match children.values().flatten().map(|child| child.0.span).min() {
        Some(span) => Err(error(span, "this annotation's handle depends on itself")),
        None => Ok(operations),
    }
}

fn action<'a>(
    callee: Callee,
    function: GlobalId,
    call: &Instruction<'a>,
    locals: &mut Locals<'_, 'a>,
) -> Result<Action<'a>> {
    let not_constant = |operand: &Operand, what: &str| error(operand.span, format!("{what} must be a constant"));
    let class = |number: Option<u32>, operand: &Operand| {
        number
            .and_then(ResourceClass::from_repr)
            .ok_or_else(|| error(operand.span, "the class must be a constant from 0 to 3"))
    };
    Ok(match (callee, call.operation.arguments()) {
        (Callee::ById, [_, number, id, index, _]) => Action::ById {
            class: class(number.u32(), number)?,
            id: id.u32().ok_or_else(|| not_constant(id, "the range ID"))?,
            index: index.u32(),
        },
        (Callee::ByBinding, [_, range, index, _]) => {
            let [first, last, space, number] = range.u32s().ok_or_else(|| not_constant(range, "the binding"))?;
            let binding = Binding::between(space, first, last);
            Action::ByBinding { class: class(Some(number), range)?, binding, index: index.u32() }
        }
        (Callee::ByGlobal, [_, resource]) => Action::ByGlobal(loaded_global(function, resource, locals)?),
        (Callee::FromHeap, [_, index, _, _]) => Action::FromHeap { index: index.u32() },
        (Callee::Annotate, [_, _, properties]) => {
            let words = properties.u32s().ok_or_else(|| not_constant(properties, "the resource properties"))?;
            Action::Annotate(ResourceProperties::from_words(words))
        }
        (_, arguments) => {
            return Err(error(call.span, format!("this operation cannot take {} arguments", arguments.len())));
        }
    })
}

/// The global that a library loads `resource` from, directly or as an array.
fn loaded_global<'a>(
    function: GlobalId,
    resource: &Operand<'a>,
    locals: &mut Locals<'_, 'a>,
) -> Result<Option<Name<'a>>> {
    let mut operand = resource.clone();
    for opcode in [Opcode::Load, Opcode::GetElementPtr] {
        let Some(name) = operand.local() else { break };
        let Some(step) = locals.definition(function, name)?.filter(|it| it.operation.opcode == opcode) else { break };
        operand = step.operation.operands[0].clone();
    }
    Ok(operand.base_global().cloned())
}

/// What each operation's handle is known to be: its annotation merged with those before it.
pub fn merged_annotations(operations: &[HandleOperation], faults: &mut Diagnostics) -> Vec<Option<ResourceProperties>> {
    let mut merged: Vec<Option<ResourceProperties>> = Vec::with_capacity(operations.len());
    for operation in operations {
        let earlier = operation.parent.and_then(|parent| Some((parent, merged[parent]?)));
        merged.push(match (&operation.action, earlier) {
            (&Action::Annotate(later), Some((parent, earlier))) => {
                let conflict = |conflict| {
                    error(operation.span, format!("this annotation cannot merge with the earlier one: {conflict}"))
                        .caption(format!("says {later}"))
                        .also(operations[parent].span, format!("says {earlier}"))
                };
                faults.keep(earlier.merge_across_alignments(later).map_err(conflict)).or(Some(earlier))
            }
            (&Action::Annotate(first), None) => Some(first),
            _ => None,
        });
    }
    merged
}

/// The operation at the start of each one's chain.
pub fn roots(operations: &[HandleOperation]) -> Vec<usize> {
    let mut roots = Vec::with_capacity(operations.len());
    for operation in operations {
        roots.push(operation.parent.map_or(roots.len(), |parent| roots[parent]));
    }
    roots
}

/// The types of resource that the code takes from descriptor heaps, sorted.
pub fn heap_resources(module: &Module) -> Result<Vec<HeapResource>> {
    if module.find_global(&Name::new(HEAP)).is_none() {
        return Ok(Vec::new());
    }
    let (operations, mut faults) = (read(module)?, Diagnostics::default());
    let annotations = merged_annotations(&operations, &mut faults);
    faults.finish()?;
    // One heap handle can be given several types, each on a chain of its own.
    let mut types: FxHashMap<_, ResourceProperties> = FxHashMap::default();
    for (root, properties) in roots(&operations).into_iter().zip(annotations) {
        if let (&Action::FromHeap { index }, Some(properties)) = (&operations[root].action, properties) {
            let known = types.entry((index, root, properties.essentials())).or_insert(properties);
            *known = known.merge_across_alignments(properties).unwrap_or(*known);
        }
    }
    let mut found: Vec<_> =
        types.into_iter().map(|((index, ..), properties)| HeapResource { index, properties }).collect();
    found.sort_by_key(|it| (it.properties.class(), it.index, it.properties.words()));
    found.dedup();
    Ok(found)
}
