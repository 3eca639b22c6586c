//! Finds loads from typed UAVs whose elements have several components.
//!
//! Clang reads a buffer through a pointer: the result of `getpointer`, or up to clang 19 the one that
//! the resource's global holds. The walk follows those pointers forward until one is loaded from.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Result;
use crate::dxil::ResourceClass;
use crate::front::flow::{Locals, is_memory_copy};
use crate::front::handles::{is_intrinsic, types};
use crate::front::{Origin, Translation};
use crate::ir::{Layouts, Name, Opcode, Operand, Value};
use crate::text::{GlobalId, Instruction, Module, Reference};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Place<'a> {
    Local(GlobalId, Name<'a>),
    Global(GlobalId),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lead {
    /// How many loads lie between the pointer and a pointer to the buffer's data.
    depth: u8,
    /// Where the element type is not known, only the load of a vector shows that it is wide.
    known_wide: bool,
}

/// A resource is held in a variable, whose address is held in another. Nothing real goes deeper.
const DEEPEST: u8 = 4;

#[derive(Clone, Copy)]
enum Start {
    /// A call that loads from the handle it is given.
    Load,
    /// A call that returns a pointer into the handle it is given.
    Pointer,
    Global(GlobalId, Lead),
}

pub struct WideLoads<'a> {
    /// In text order.
    starts: Vec<(Reference, Start)>,
    /// From these, no load is reached.
    cleared: FxHashSet<(Place<'a>, Lead)>,
}

impl<'a> WideLoads<'a> {
    pub fn new(module: &Module<'a>, layouts: &Layouts<'_, 'a>, translation: &Translation<'a>) -> Result<Self> {
        let mut listed = FxHashMap::default();
        for (resource, origin) in translation.shader.resources.iter().zip(&translation.origins) {
            if let Origin::List { global, .. } = origin
                && (resource.ty.class, resource.ty.kind.is_typed()) == (ResourceClass::Uav, true)
                && resource.ty.component_count != Some(1)
                && let Some(id) =
                    module.find_global(global).filter(|&id| module.uses_of(id).is_ok_and(|uses| !uses.is_empty()))
            {
                listed.insert(id, Lead { depth: 1, known_wide: resource.ty.is_wide_typed_uav() });
            }
        }
        let mut starts = Vec::new();
        for (&global, &lead) in &listed {
            starts.extend(module.uses_of(global)?.iter().map(|&reference| (reference, Start::Global(global, lead))));
        }

        let classify = |name: &str| match name.strip_prefix("llvm.dx.resource.")? {
            rest if is_intrinsic(rest, "getpointer") => Some(Start::Pointer),
            rest => ["load.typedbuffer", "load.level", "load.ms"]
                .iter()
                .any(|load| is_intrinsic(rest, load))
                .then_some(Start::Load),
        };
        // A declared intrinsic has one handle type, so one call speaks for all.
        let mut verdicts = FxHashMap::default();
        for (reference, start) in module.references_to(classify)? {
            let declared = reference.global(module);
            let is_wide = match verdicts.get(&declared).filter(|_| declared.is_some()) {
                Some(&known) => known,
                None => {
                    let call = module.call_of(reference)?;
                    let handle = call.as_ref().and_then(|call| call.operation.arguments().first());
                    let ty = handle.and_then(|handle| types::resource_type(&handle.ty, layouts, handle.span).ok());
                    *verdicts.entry(declared).insert_entry(ty.is_some_and(|ty| ty.is_wide_typed_uav())).get()
                }
            };
            starts.extend(is_wide.then_some((reference, start)));
        }
        starts.sort_by_key(|start| start.0.offset());
        Ok(Self { starts, cleared: FxHashSet::default() })
    }

    /// Whether an access that starts in `function` is such a load.
    pub fn start_in(&mut self, function: GlobalId, locals: &mut Locals<'_, 'a>) -> Result<bool> {
        let own = self.starts[self.starts.partition_point(|start| start.0.function < function)..].iter();
        for &(reference, start) in own.take_while(|start| start.0.function == function) {
            let Some(instruction) = locals.module.instruction_of(reference)? else { continue };
            let mut walk = Walk { locals, cleared: &mut self.cleared, visited: Vec::new(), pending: Vec::new() };
            let found = match start {
                Start::Load => true,
                Start::Pointer => {
                    walk.pending.extend(
                        instruction
                            .result
                            .map(|name| (Place::Local(function, name), Lead { depth: 0, known_wide: true })),
                    );
                    walk.run()?
                }
                Start::Global(global, lead) => {
                    walk.step(&Place::Global(global), lead, function, &instruction)? || walk.run()?
                }
            };
            if found {
                for reached in walk.visited {
                    self.cleared.remove(&reached);
                }
                return Ok(true);
            }
        }
        Ok(false)
    }
}

struct Walk<'w, 'm, 'a> {
    locals: &'w mut Locals<'m, 'a>,
    cleared: &'w mut FxHashSet<(Place<'a>, Lead)>,
    /// What this walk has added to `cleared`.
    visited: Vec<(Place<'a>, Lead)>,
    pending: Vec<(Place<'a>, Lead)>,
}

impl<'a> Walk<'_, '_, 'a> {
    fn run(&mut self) -> Result<bool> {
        while let Some((place, lead)) = self.pending.pop() {
            if lead.depth > DEEPEST || !self.cleared.insert((place.clone(), lead)) {
                continue;
            }
            self.visited.push((place.clone(), lead));
            let uses = match &place {
                Place::Local(function, name) => {
                    self.locals.uses(*function, name)?.into_iter().map(|it| (*function, it)).collect()
                }
                Place::Global(global) => self.locals.global_uses(*global)?,
            };
            for (function, instruction) in uses {
                self.locals.spend(instruction.span)?;
                if self.step(&place, lead, function, &instruction)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    fn place(&self, function: GlobalId, operand: &Operand<'a>) -> Option<Place<'a>> {
        match &operand.value {
            Value::Local(name) => operand.ty.is_pointer().then(|| Place::Local(function, name.clone())),
            _ => self.locals.module.find_global(operand.base_global()?).map(Place::Global),
        }
    }

    /// Follows `place` through one instruction that uses it. Says whether that is the load.
    fn step(
        &mut self,
        place: &Place<'a>,
        lead: Lead,
        function: GlobalId,
        instruction: &Instruction<'a>,
    ) -> Result<bool> {
        let operation = &instruction.operation;
        let result = || instruction.result.clone().map(|name| Place::Local(function, name));
        let at_depth =
            |place: Option<Place<'a>>, depth: Option<u8>| place.zip(depth.map(|depth| Lead { depth, ..lead }));
        let is_place = |walk: &Self, operand| walk.place(function, operand).as_ref() == Some(place);
        let shallower = lead.depth.checked_sub(1);
        match (operation.opcode, operation.operands.as_slice()) {
            (Opcode::Load, _) if lead.depth == 0 => return Ok(lead.known_wide || operation.ty.lanes() > 1),
            (Opcode::Load, _) if operation.ty.is_pointer() => self.pending.extend(at_depth(result(), shallower)),
            (Opcode::Store, [value, pointer]) if is_place(self, value) => {
                self.pending.extend(at_depth(self.place(function, pointer), Some(lead.depth + 1)))
            }
            (Opcode::Store, [value, _]) => self.pending.extend(at_depth(self.place(function, value), shallower)),
            (Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Phi | Opcode::Select, _) => {
                self.pending.extend(at_depth(result(), Some(lead.depth)));
            }
            (Opcode::Ret, _) => {
                let calls = self.locals.calls_of(function)?.into_iter();
                self.pending
                    .extend(calls.filter_map(|(caller, call)| Some((Place::Local(caller, call.result?), lead))));
            }
            (Opcode::Call, [_, to, from, ..])
                if operation.callee().is_some_and(is_memory_copy) && is_place(self, from) =>
            {
                self.pending.extend(at_depth(self.place(function, to), Some(lead.depth)));
                return Ok(lead.depth == 0 && lead.known_wide);
            }
            (Opcode::Call, [_, arguments @ ..])
                if let Some(callee) = operation.callee().and_then(|it| self.locals.module.find_definition(it)) =>
            {
                for (argument, name) in arguments.iter().zip(self.locals.parameters(callee)?.iter()) {
                    if is_place(self, argument) {
                        self.pending.push((Place::Local(callee, name.clone()), lead));
                    }
                }
            }
            _ => {}
        }
        Ok(false)
    }
}
