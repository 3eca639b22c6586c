//! What must change at each call that makes a handle. Programs and listings both go by this.

use rustc_hash::FxHashMap;

use crate::diagnostic::{ErrorKind, Result, error};
use crate::dxil::ResourceClass;
use crate::front::code::{Action, Handles, Records};
use crate::ir::{Body, ConstantDef, InstructionId, Opcode, Program, TypeId, ValueId};
use crate::shader::{Binding, Plan};

/// What the name of an inserted `add` begins with. By this it is told from a compiler's, which must stay,
/// and in text it leaves the other values their numbers.
pub const INSERTED_NAME: &str = "rebound";

/// A call that makes a handle for a resource which moves.
pub struct Site {
    pub call: InstructionId,
    /// The new range of a `createHandleFromBinding`, whose operand it is after the callee and the opcode.
    pub range: Option<(ResourceClass, Binding)>,
    pub index: Option<IndexChange>,
}

impl Site {
    pub const RANGE_OPERAND: usize = 2;

    pub fn index_operand(&self) -> usize {
        if self.range.is_some() { 3 } else { 4 }
    }
}

/// How an index, which is a register, follows its range. Sums wrap, so a move down is a sum too.
#[derive(Clone, Copy)]
pub enum IndexChange {
    Constant(i32),
    /// Gives another constant to an `add` whose every use moves alike.
    Adjust {
        add: InstructionId,
        operand: usize,
        constant: i32,
    },
    /// Puts an `add` of this constant before the call.
    Insert(i32),
    /// Takes out such an `add`, which the move cancels.
    Remove {
        add: InstructionId,
    },
}

pub fn sites(program: &Program, body: &Body, records: &Records, plan: &Plan) -> Result<Vec<Site>> {
    let mut moving = Vec::new();
    for handle in Handles::read(program, body)?.all {
        let Some(index) = handle.action.register() else { continue };
        let refuse = |message: &str| error(handle.span, message).help("`dxmeta check` tells what is wrong");
        let undeclared = || refuse("no record declares what this call binds").kind(ErrorKind::Binding);
        let resource = records.find(handle.action).ok_or_else(undeclared)?;
        let Some(new) = plan.move_of(resource) else { continue };
        if program.type_of(body, index) != TypeId::I32 {
            return Err(refuse("this call's index is not an `i32`"));
        }
        let range = matches!(handle.action, Action::ByBinding { .. }).then_some((resource.ty.class, new));
        let distance = new.register.wrapping_sub(resource.binding.register) as i32;
        moving.push((Site { call: handle.instruction, range, index: None }, index, distance));
    }
    let dynamic = moving.iter().filter_map(|&(_, index, distance)| Some((index.instruction()?, distance)));
    let sums = Sums::new(program, body, dynamic);
    let change = |(site, index, distance): (Site, ValueId, i32)| {
        let index = match index.constant().map(|constant| &program.constants[constant].def) {
            _ if distance == 0 => None,
            Some(ConstantDef::Undefined) => None,
            Some(&ConstantDef::Int(register)) => Some(IndexChange::Constant((register as i32).wrapping_add(distance))),
            _ => Some(sums.change(index, distance).unwrap_or(IndexChange::Insert(distance))),
        };
        Site { index, ..site }
    };
    Ok(moving.into_iter().map(change).collect())
}

/// How the instructions that give indices are used.
struct Sums<'p> {
    program: &'p Program,
    body: &'p Body,
    /// How many uses each has in all.
    uses: FxHashMap<InstructionId, usize>,
    /// How many of them are indices that move by a distance.
    moving_uses: FxHashMap<(InstructionId, i32), usize>,
}

impl<'p> Sums<'p> {
    fn new(program: &'p Program, body: &'p Body, moving: impl Iterator<Item = (InstructionId, i32)>) -> Self {
        let mut sums = Self { program, body, uses: FxHashMap::default(), moving_uses: FxHashMap::default() };
        for (index, distance) in moving {
            sums.uses.insert(index, 0);
            *sums.moving_uses.entry((index, distance)).or_default() += 1;
        }
        if sums.uses.is_empty() {
            return sums;
        }
        // A debug intrinsic counts too: the variable that it describes must keep its value.
        for used in body.iter().flat_map(|it| &it.op.operands).filter_map(|operand| operand.instruction()) {
            sums.uses.entry(used).and_modify(|uses| *uses += 1);
        }
        sums
    }

    /// The change to the `add` that gives `index`, if there is one that can safely change.
    fn change(&self, index: ValueId, distance: i32) -> Option<IndexChange> {
        let add = index.instruction()?;
        let (instruction, uses) = (&self.body[add], self.uses[&add]);
        // With another constant, `nuw` or `nsw` could stop being true.
        let is_plain = instruction.op.opcode == Opcode::Add && instruction.op.flags.is_empty();
        if !is_plain || uses != self.moving_uses[&(add, distance)] {
            return None;
        }
        let constant_at =
            |operand: usize| Some((operand, self.program.signed(*instruction.op.operands.get(operand)?)?));
        let (operand, old) = constant_at(1).or_else(|| constant_at(0))?;
        let is_ours = instruction.name.as_ref().is_some_and(|name| name.starts_with(INSERTED_NAME.as_bytes()));
        Some(match (old as i32).wrapping_add(distance) {
            0 if is_ours && (operand, uses) == (1, 1) => IndexChange::Remove { add },
            constant => IndexChange::Adjust { add, operand, constant },
        })
    }
}
