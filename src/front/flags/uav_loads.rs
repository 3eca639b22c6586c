//! Finds the loads that need typed UAV loads of additional formats: those of several components.
//!
//! Clang reads a buffer through a pointer: the result of `getpointer`, or up to clang 19 the one that
//! the resource's global holds. The walk follows those pointers forward until one is loaded from, or
//! part of an element is stored, for which the rest has to be loaded.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Result;
use crate::dxil::intrinsics::{Intrinsic, ResourceCall};
use crate::dxil::operations::DxilOp;
use crate::dxil::{ResourceClass, ResourceType};
use crate::front::flow::{Code, Flow};
use crate::front::handles::types;
use crate::front::{Origin, Translation};
use crate::ir::{Name, Opcode, Operand, Type, Value};
use crate::text::{GlobalId, Instruction, Reference};

#[derive(Clone, PartialEq, Eq, Hash)]
enum Holder<'a> {
    Local(GlobalId, Name<'a>),
    Global(GlobalId),
    ReturnedBy(GlobalId),
}

/// Which accesses to a resource count.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Counting {
    /// Its element is not known, so only the load of a vector shows that it is wide.
    VectorLoads,
    /// Any load, and a store of fewer bits than these.
    Loads { element_bits: u32 },
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Lead {
    /// How many loads lie between the pointer and a pointer to the buffer's data.
    depth: u8,
    counting: Counting,
}

/// A resource is held in a variable, whose address is held in another. Nothing real goes deeper.
const DEEPEST: u8 = 4;

#[derive(Clone, Copy)]
enum Start {
    /// A call that loads from the handle it is given.
    Load,
    /// A call that returns a pointer into the handle it is given.
    Pointer(Counting),
    Global(Counting),
}

pub struct UavLoads<'a> {
    /// In text order.
    starts: Vec<(Reference, Start)>,
    /// From these, no load is reached.
    cleared: FxHashSet<(Holder<'a>, Lead)>,
}

/// `any_counts` is for validator 1.0, which takes every load from a UAV for a wide one.
fn counting(ty: &ResourceType, any_counts: bool) -> Option<Counting> {
    match (ty.component, ty.component_count) {
        _ if ty.class != ResourceClass::Uav => None,
        (Some(component), Some(count)) if ty.is_wide_typed_uav() => {
            Some(Counting::Loads { element_bits: component.bits() * u32::from(count) })
        }
        _ if any_counts => Some(Counting::Loads { element_bits: 0 }),
        (_, None) if ty.kind.is_typed() => Some(Counting::VectorLoads),
        _ => None,
    }
}

impl<'a> UavLoads<'a> {
    pub fn new(flow: &Flow<'_, 'a>, translation: &Translation<'a>, any_counts: bool) -> Result<Self> {
        let (module, mut starts, mut listed) = (flow.code.module, Vec::new(), FxHashSet::default());
        for (resource, origin) in translation.shader.resources.iter().zip(&translation.origins) {
            if let &Origin::List { global, .. } = origin
                && let Some(counting) = counting(&resource.ty, any_counts)
                && let uses @ [_, ..] = module.uses_of(global)?
                && listed.insert(global)
            {
                starts.extend(uses.iter().map(|&reference| (reference, Start::Global(counting))));
            }
        }

        let gives_pointer = |name: &str| match Intrinsic::named(name)? {
            _ if !any_counts && name.contains(".tdx.RawBuffer_") => None,
            Intrinsic::ResourcePointer => Some(true),
            Intrinsic::Resource(ResourceCall::Load | ResourceCall::Texture(DxilOp::TextureLoad, _)) => Some(false),
            _ => None,
        };
        // Calls whose names end with their types have one type of handle, so one speaks for all.
        let mut verdicts = FxHashMap::default();
        for (reference, gives_pointer) in
            module.references_to(gives_pointer)?.filter(|it| flow.code.reach.keeps(it.0.function))
        {
            let declared = reference.global(module);
            let verdict = match verdicts.get(&declared).filter(|_| declared.is_some()) {
                Some(&known) => known,
                None => {
                    let call = module.call_of(reference)?;
                    let handle = call.as_ref().and_then(|call| call.operation.arguments().first());
                    let ty = handle.and_then(|it| types::resource_type(&it.ty, flow.code.layouts(), it.span).ok());
                    *verdicts.entry(declared).insert_entry(ty.and_then(|ty| counting(&ty, any_counts))).get()
                }
            };
            starts.extend(verdict.map(|it| (reference, if gives_pointer { Start::Pointer(it) } else { Start::Load })));
        }
        starts.sort_by_key(|start| start.0.offset());
        Ok(Self { starts, cleared: FxHashSet::default() })
    }

    /// Whether an access that starts in `function` is such a load.
    pub fn start_in(&mut self, function: GlobalId, code: &mut Code<'_, 'a>) -> Result<bool> {
        let own = self.starts[self.starts.partition_point(|start| start.0.function < function)..].iter();
        for &(reference, start) in own.take_while(|start| start.0.function == function) {
            let Some(instruction) = code.module.instruction_of(reference)? else { continue };
            let mut walk = Walk { code, cleared: &mut self.cleared, visited: Vec::new(), pending: Vec::new() };
            let found = match (start, instruction.operand_at(reference.offset())) {
                (Start::Load, _) => true,
                (Start::Pointer(counting), _) => {
                    walk.follow_result(function, &instruction, Lead { depth: 0, counting }).and_then(|()| walk.run())?
                }
                (Start::Global(counting), Some(position)) => {
                    walk.step(Lead { depth: 1, counting }, function, &instruction, position)? || walk.run()?
                }
                (Start::Global(_), None) => false,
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
    code: &'w mut Code<'m, 'a>,
    cleared: &'w mut FxHashSet<(Holder<'a>, Lead)>,
    /// What this walk has added to `cleared`.
    visited: Vec<(Holder<'a>, Lead)>,
    pending: Vec<(Holder<'a>, Lead)>,
}

impl<'a> Walk<'_, '_, 'a> {
    fn run(&mut self) -> Result<bool> {
        while let Some((place, lead)) = self.pending.pop() {
            if lead.depth > DEEPEST || !self.cleared.insert((place.clone(), lead)) {
                continue;
            }
            self.visited.push((place.clone(), lead));
            if let Holder::ReturnedBy(function) = place {
                let callers = self.code.callers(function)?;
                callers.calls.iter().try_for_each(|(caller, call)| self.follow_result(*caller, call, lead))?;
            }
            for (function, instruction, position) in self.uses(&place)? {
                self.code.spend(16, instruction.span)?;
                if self.step(lead, function, &instruction, position)? {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// Each instruction that has `place` as an operand, with its function and the position of that operand.
    fn uses(&mut self, place: &Holder<'a>) -> Result<Vec<(GlobalId, Rc<Instruction<'a>>, usize)>> {
        let (module, mut uses) = (self.code.module, Vec::new());
        match *place {
            Holder::Local(function, ref name) => {
                uses.extend(self.code.locals.uses(function, name)?.into_iter().map(|it| (function, it.0, it.1)));
            }
            Holder::Global(global) => {
                for &reference in module.uses_of(global)?.iter().filter(|it| self.code.reach.runs(it.function)) {
                    let Some(user) = module.instruction_of(reference)? else { continue };
                    uses.extend(
                        user.operand_at(reference.offset()).map(|position| (reference.function, user, position)),
                    );
                }
            }
            Holder::ReturnedBy(_) => {}
        }
        Ok(uses)
    }

    fn follow_result(&mut self, function: GlobalId, instruction: &Instruction<'a>, lead: Lead) -> Result<()> {
        let result = self.code.locals.result(function, instruction)?;
        self.pending.extend(result.map(|name| (Holder::Local(function, name), lead)));
        Ok(())
    }

    fn follow(&mut self, function: GlobalId, operand: &Operand<'a>, lead: Lead) {
        let place = match &operand.value {
            Value::Local(name) => operand.ty.is_pointer().then(|| Holder::Local(function, name.clone())),
            _ => operand.base_global().and_then(|name| self.code.module.find_global(name)).map(Holder::Global),
        };
        self.pending.extend(place.map(|place| (place, lead)));
    }

    /// Follows a pointer through an instruction that has it at `position`. Says whether that is the load.
    fn step(&mut self, lead: Lead, function: GlobalId, instruction: &Instruction<'a>, position: usize) -> Result<bool> {
        let (operation, at_depth) = (&instruction.operation, |depth| Lead { depth, ..lead });
        match (operation.opcode, operation.operands.as_slice(), lead.depth) {
            (Opcode::Load, _, 0) => return Ok(lead.counting != Counting::VectorLoads || operation.ty.lanes() > 1),
            (Opcode::Load, _, depth) if operation.ty.is_pointer() => {
                self.follow_result(function, instruction, at_depth(depth - 1))?
            }
            (Opcode::Store, [_, pointer], depth) if position == 0 => {
                self.follow(function, pointer, at_depth(depth + 1))
            }
            (Opcode::Store, [value, _], 0) => return Ok(is_partial(&value.ty, lead.counting)),
            (Opcode::Store, [value, _], depth) => self.follow(function, value, at_depth(depth - 1)),
            (Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast | Opcode::Phi | Opcode::Select, ..) => {
                self.follow_result(function, instruction, lead)?;
            }
            (Opcode::Ret, ..) => self.pending.push((Holder::ReturnedBy(function), lead)),
            (Opcode::Call, ..) if let Some(callee) = self.code.module.called_definition(instruction)? => {
                let parameters = self.code.locals.parameters(callee)?;
                let parameter = position.checked_sub(1).and_then(|position| parameters.names.get(position));
                self.pending.extend(parameter.map(|name| (Holder::Local(callee, name.clone()), lead)));
            }
            (Opcode::Call, [_, to, ..], depth)
                if position == 2
                    && operation.callee().and_then(|it| Intrinsic::named(it.as_str())) == Some(Intrinsic::Copy) =>
            {
                match depth {
                    0 => return Ok(lead.counting != Counting::VectorLoads),
                    _ => self.follow(function, to, lead),
                }
            }
            _ => {}
        }
        Ok(false)
    }
}

fn is_partial(stored: &Type, counting: Counting) -> bool {
    let bits = stored.scalar().scalar_bits().map(|bits| bits.saturating_mul(stored.lanes()));
    matches!((bits, counting), (Some(bits), Counting::Loads { element_bits }) if bits < element_bits)
}
