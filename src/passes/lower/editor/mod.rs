//! What the passes share: a walk over a function that keeps, drops or replaces each instruction,
//! and the means to make new ones in its place.

mod address;
mod bits;
mod blocks;
mod build;
mod lowering;
mod operations;
mod queries;
mod scalars;
mod simplify;

use rustc_hash::FxHashMap;

pub use self::address::{Address, Offset, gcd};
pub use self::blocks::{order_blocks, rename_predecessors};
pub use self::lowering::Lowering;
use self::lowering::Shared;
pub use self::scalars::Leaf;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::ir::{BlockId, Body, Flags, GlobalId, Instruction, InstructionId, Program, TypeId, ValueId};
use crate::shader::Shader;

/// The steps that making an instruction counts for.
const MAKING: usize = 8;

/// The error for input that is valid, but that DXIL cannot express or the passes cannot be sure of.
pub fn unsupported(at: Span, message: impl Into<String>) -> Diagnostics {
    error(at, message).kind(ErrorKind::Unsupported)
}

/// What becomes of an instruction that [`Editor::rewrite`] has shown.
#[derive(Clone, Copy)]
pub enum Step {
    Keep,
    Remove,
    Replace(ValueId),
}

/// Edits one function.
///
/// Making an instruction cannot fail. If its operands do not fit, an undefined value stands for it
/// and the walk ends with the error after the current instruction.
pub struct Editor<'e> {
    pub program: &'e mut Program,
    pub body: &'e mut Body,
    pub shader: &'e Shader,
    pub function: GlobalId,
    /// The place of the current instruction, which new ones take.
    pub at: Span,
    /// Its fast-math flags, which new arithmetic takes.
    pub math: Flags,
    shared: &'e mut Shared,
    /// Where new instructions go.
    block: BlockId,
    /// By an instruction's index.
    replaced: Vec<Option<ValueId>>,
    /// What goes to the start of the function when the walk ends.
    hoisted: Vec<InstructionId>,
    /// The blocks of the walk.
    pending: Vec<BlockId>,
    /// Room for the types of one instruction's operands.
    types: Vec<TypeId>,
    fault: Option<Diagnostics>,
}

impl Editor<'_> {
    /// Shows `visit` each instruction after those that it uses, phis aside. What `visit` makes goes
    /// before the instruction, and is not shown.
    pub fn rewrite(&mut self, mut visit: impl FnMut(&mut Self, InstructionId) -> Result<Step>) -> Result<()> {
        // The block in which each one that was split now ends.
        let mut ends = FxHashMap::default();
        let (mut next, mut waiting) = (0, Vec::new());
        self.pending.clone_from(&self.body.order);
        while let Some(&block) = self.pending.get(next) {
            next += 1;
            self.block = block;
            waiting.append(&mut self.body[block].instructions);
            for id in waiting.drain(..) {
                self.update_operands(id);
                (self.at, self.math) = (self.body[id].span, self.body[id].op.flags & Flags::FAST);
                match visit(self, id)? {
                    Step::Replace(value) if value != id.into() => self.replace(id, value),
                    Step::Remove => {}
                    _ => self.place(id),
                }
                self.fault.take().map_or(Ok(()), Err)?;
            }
            if self.block != block {
                ends.insert(block, self.block);
            }
        }
        let entry = self.body.order[0];
        self.body[entry].instructions.splice(..0, self.hoisted.drain(..));
        self.apply_replacements();
        if !ends.is_empty() {
            rename_predecessors(self.body, |block| ends.get(&block).copied());
            order_blocks(self.body);
        }
        Ok(())
    }

    /// Has `value` stand for an instruction from [`Self::apply_replacements`] on.
    pub fn replace(&mut self, id: InstructionId, value: ValueId) {
        if let Err(why) = self.program.expect_type(self.type_of(value), self.body[id].ty) {
            return self.fail(error(self.at, format!("this has the wrong type for what it does: {why}")));
        }
        let value = self.defined(value);
        self.replaced.resize(self.replaced.len().max(self.body.instructions.len()), None);
        self.replaced[id.index()] = Some(value);
    }

    pub fn apply_replacements(&mut self) {
        if self.replaced.is_empty() {
            return;
        }
        for id in Vec::from_iter(self.body.ids()) {
            self.update_operands(id);
        }
        self.replaced.clear();
    }

    fn update_operands(&mut self, id: InstructionId) {
        let replaced = &mut self.replaced;
        if replaced.is_empty() {
            return;
        }
        for operand in &mut self.body[id].op.operands {
            let mut first = *operand;
            while let Some(next) = operand.instruction().and_then(|it| *replaced.get(it.index())?) {
                *operand = next;
            }
            // The next user of this chain takes one step.
            while let Some(Some(link)) = first.instruction().and_then(|it| replaced.get_mut(it.index())) {
                first = std::mem::replace(link, *operand);
            }
        }
    }

    /// Zero in place of an undefined number, which DXIL lets nothing but a phi read.
    pub fn defined(&mut self, value: ValueId) -> ValueId {
        match self.is_undefined(value) && self.bits(self.type_of(value)).is_some() {
            true => self.zero(self.type_of(value)),
            false => value,
        }
    }

    /// Lists an instruction at the current place.
    pub fn place(&mut self, id: InstructionId) {
        self.body[self.block].instructions.push(id);
    }

    /// Lists an instruction at the start of the function.
    pub fn hoist(&mut self, id: InstructionId) {
        self.hoisted.push(id);
    }

    /// Gives an instruction its index, without listing it.
    pub fn add(&mut self, instruction: Instruction) -> InstructionId {
        if let Err(fault) = self.spend(MAKING + instruction.op.operands.len() / 4) {
            self.fail(fault);
        }
        self.body.add(instruction)
    }

    pub fn current_block(&self) -> BlockId {
        self.block
    }

    /// Goes on in another block. The rest of the current one follows in the last that is entered.
    pub fn enter(&mut self, block: BlockId) {
        self.block = block;
    }

    /// Adds a block to the walk.
    pub fn visit_later(&mut self, block: BlockId) {
        self.pending.push(block);
    }

    pub fn fail(&mut self, fault: Diagnostics) {
        self.fault.get_or_insert(fault);
    }

    pub fn unsupported(&self, message: impl Into<String>) -> Diagnostics {
        unsupported(self.at, message)
    }

    /// Accounts for work that the size of the input does not bound.
    pub fn spend(&self, steps: usize) -> Result<()> {
        let left = self.shared.steps_left.get().checked_sub(steps);
        self.shared.steps_left.set(left.unwrap_or(0));
        left.map(drop)
            .ok_or_else(|| error(self.at, "lowering this makes the code grow past the limit").kind(ErrorKind::Limit))
    }

    /// Fails if `count` more instructions cannot be made.
    pub fn reserve(&self, count: usize) -> Result<()> {
        let steps = count.saturating_mul(MAKING);
        if steps > self.shared.steps_left.get() { self.spend(steps) } else { Ok(()) }
    }
}
