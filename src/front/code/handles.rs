//! The operations that make and annotate handles.

use rustc_hash::FxHashMap;

use super::OperationCall;
use crate::diagnostic::{Diagnostics, Result, Span, error};
use crate::dxil::operations::DxilOp;
use crate::dxil::{ResourceClass, ResourceProperties};
use crate::ir::{Body, ConstantDef, GlobalId, InstructionId, Opcode, Program, ValueId};
use crate::shader::{Binding, HeapResource};

/// The `index` of a bound resource is its register: the range's lower bound is part of it.
#[derive(Clone, Copy)]
pub enum Action {
    ById {
        class: ResourceClass,
        id: u32,
        index: ValueId,
    },
    ByBinding {
        class: ResourceClass,
        binding: Binding,
        index: ValueId,
    },
    /// A library's, from the resource that is loaded from a global or, if `is_element`, from an array in one.
    ByGlobal {
        global: Option<GlobalId>,
        is_element: bool,
    },
    FromHeap {
        index: ValueId,
    },
    Annotate {
        handle: ValueId,
        properties: ResourceProperties,
    },
}

impl Action {
    /// What a call does to handles, if it is such a call and its operands are in order.
    pub fn of(program: &Program, body: &Body, call: OperationCall) -> Option<Self> {
        action(program, body, call).ok()?
    }

    /// The operand that holds the register, for a handle that is made from one.
    pub fn register(self) -> Option<ValueId> {
        if let Self::ById { index, .. } | Self::ByBinding { index, .. } = self { Some(index) } else { None }
    }
}

#[derive(Clone, Copy)]
pub struct Handle {
    pub instruction: InstructionId,
    pub span: Span,
    pub action: Action,
    /// For an annotation, the operation that gave its handle, unless that is a phi or the like.
    pub parent: Option<usize>,
    /// The operation at the start of its chain.
    pub root: usize,
}

/// The handle operations of one function.
#[derive(Default)]
pub struct Handles {
    /// Each after its parent.
    pub all: Vec<Handle>,
    positions: FxHashMap<InstructionId, usize>,
}

impl Handles {
    pub fn read(program: &Program, body: &Body) -> Result<Self> {
        let (mut found, mut faults) = (Vec::new(), Diagnostics::default());
        for id in body.ids() {
            let Some(call) = OperationCall::of(program, &body[id]) else { continue };
            found.extend(faults.keep(action(program, body, call)).flatten().map(|action| (id, action)));
        }
        faults.finish()?;

        // A block can stand before the one that defines its handle, so an annotation may have to wait.
        let (mut handles, mut waiting) = (Self::default(), FxHashMap::from_iter(found.iter().copied()));
        let mut chain = Vec::new();
        for (id, _) in found {
            let mut next = Some(id);
            while let Some((id, action)) = next.and_then(|id| waiting.remove_entry(&id)) {
                chain.push((id, action));
                next = annotated(action).and_then(ValueId::instruction);
            }
            if chain.iter().any(|link| Some(link.0) == next) {
                return Err(error(body[id].span, "this annotation's handle depends on itself"));
            }
            while let Some((instruction, action)) = chain.pop() {
                let (own, parent) = (handles.all.len(), annotated(action).and_then(|it| handles.position(it)));
                let root = parent.map_or(own, |parent| handles.all[parent].root);
                handles.all.push(Handle { instruction, span: body[instruction].span, action, parent, root });
                handles.positions.insert(instruction, own);
            }
        }
        Ok(handles)
    }

    fn position(&self, value: ValueId) -> Option<usize> {
        self.positions.get(&value.instruction()?).copied()
    }

    /// The operation whose result `value` is.
    pub fn of(&self, value: ValueId) -> Option<&Handle> {
        self.position(value).map(|position| &self.all[position])
    }

    /// What each operation's handle is known to be: its annotation merged with those before it.
    pub fn merged_annotations(&self, faults: &mut Diagnostics) -> Vec<Option<ResourceProperties>> {
        let mut merged: Vec<Option<ResourceProperties>> = Vec::with_capacity(self.all.len());
        for handle in &self.all {
            let earlier = handle.parent.and_then(|parent| Some((parent, merged[parent]?)));
            merged.push(match (handle.action, earlier) {
                (Action::Annotate { properties: later, .. }, Some((parent, earlier))) => {
                    let conflict = |conflict| {
                        error(handle.span, format!("this annotation cannot merge with the earlier one: {conflict}"))
                            .caption(format!("says {later}"))
                            .also(self.all[parent].span, format!("says {earlier}"))
                    };
                    faults.keep(earlier.merge_across_alignments(later).map_err(conflict)).or(Some(earlier))
                }
                (Action::Annotate { properties, .. }, None) => Some(properties),
                _ => None,
            });
        }
        merged
    }
}

fn annotated(action: Action) -> Option<ValueId> {
    if let Action::Annotate { handle, .. } = action { Some(handle) } else { None }
}

fn action(program: &Program, body: &Body, call: OperationCall) -> Result<Option<Action>> {
    use DxilOp::{AnnotateHandle, CreateHandle, CreateHandleForLib, CreateHandleFromBinding, CreateHandleFromHeap};
    let (at, arguments) = (call.instruction.span, call.instruction.op.arguments());
    let not_constant = |what: &str| error(at, format!("{what} must be a constant"));
    let class = |number: Option<u32>| {
        number.and_then(ResourceClass::from_repr).ok_or_else(|| error(at, "the class must be a constant from 0 to 3"))
    };
    Ok(Some(match (call.op, arguments) {
        (CreateHandle, &[_, _, _, index, _]) => Action::ById {
            class: class(call.number("resourceClass"))?,
            id: call.number("rangeId").ok_or_else(|| not_constant("the range ID"))?,
            index,
        },
        (CreateHandleFromBinding, &[_, _, index, _]) => {
            let [first, last, space, number] = call.numbers("bind").ok_or_else(|| not_constant("the binding"))?;
            Action::ByBinding { class: class(Some(number))?, binding: Binding::between(space, first, last), index }
        }
        (CreateHandleForLib, &[_, resource]) => loaded_global(program, body, resource),
        (CreateHandleFromHeap, &[_, index, _, _]) => Action::FromHeap { index },
        (AnnotateHandle, &[_, handle, _]) => {
            let words = call.numbers("props").ok_or_else(|| not_constant("the resource properties"))?;
            Action::Annotate { handle, properties: ResourceProperties::from_words(words) }
        }
        (CreateHandle | CreateHandleFromBinding | CreateHandleForLib | CreateHandleFromHeap | AnnotateHandle, _) => {
            return Err(error(at, format!("this operation cannot take {} arguments", arguments.len())));
        }
        _ => return Ok(None),
    }))
}

fn loaded_global(program: &Program, body: &Body, resource: ValueId) -> Action {
    let source = |value: ValueId, opcode: Opcode| {
        let op = &body[value.instruction()?].op;
        op.operands.first().copied().filter(|_| op.opcode == opcode)
    };
    let pointer = source(resource, Opcode::Load);
    let mut base = pointer.map(|it| source(it, Opcode::GetElementPtr).unwrap_or(it)).and_then(ValueId::constant);
    while let Some(expression @ ConstantDef::Expression(_)) = base.map(|base| &program.constants[base].def) {
        base = expression.parts().next();
    }
    Action::ByGlobal { global: base.and_then(|it| program.global_of(it)), is_element: base.map(Into::into) != pointer }
}

/// The types of resource that the code takes from descriptor heaps, sorted.
pub fn heap_resources(program: &Program) -> Result<Vec<HeapResource>> {
    let (mut found, mut faults) = (Vec::new(), Diagnostics::default());
    for (_, body) in program.bodies() {
        let handles = Handles::read(program, body)?;
        // One heap handle can be given several types, each on a chain of its own.
        let mut types: FxHashMap<_, ResourceProperties> = FxHashMap::default();
        for (handle, properties) in handles.all.iter().zip(handles.merged_annotations(&mut faults)) {
            if let (Action::FromHeap { index }, Some(properties)) = (handles.all[handle.root].action, properties) {
                let index = program.unsigned(index).map(|index| index as u32);
                let known = types.entry((index, handle.root, properties.essentials())).or_insert(properties);
                *known = known.merge_across_alignments(properties).unwrap_or(*known);
            }
        }
        found.extend(types.into_iter().map(|((index, ..), properties)| HeapResource { index, properties }));
    }
    found.sort_by_key(|it| (it.properties.class(), it.index, it.properties.words()));
    found.dedup();
    faults.finish().map(|()| found)
}
