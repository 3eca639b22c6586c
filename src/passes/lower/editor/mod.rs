//! What the passes share: a walk over a function that keeps, drops or replaces each instruction,
//! and the means to make new ones in its place.

mod address;
mod bits;
mod blocks;
mod build;
mod operations;
mod scalars;
mod simplify;

use std::cell::Cell;

use rustc_hash::FxHashMap;

pub use self::address::{Address, Offset, gcd};
pub use self::blocks::{order_blocks, rename_predecessors};
pub use self::scalars::Leaf;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, Span, error};
use crate::dxil::intrinsics::Intrinsic;
use crate::dxil::operations::DxilOp;
use crate::dxil::{ShaderFlags, records};
use crate::ir::{
    BlockId, Body, ConstantDef, Flags, GlobalId, Instruction, InstructionId, Op, Opcode, Program, TypeDef, TypeId,
    ValueId,
};
use crate::shader::Shader;

/// The steps that lowering may take, whatever the size of the input. Making an instruction takes [`MAKING`].
const BASE_STEPS: usize = 1 << 23;
const STEPS_PER_INSTRUCTION: usize = 256;
const MAKING: usize = 8;

/// The error for input that is valid, but that DXIL cannot express or the passes cannot be sure of.
pub fn unsupported(at: Span, message: impl Into<String>) -> Diagnostics {
    error(at, message).kind(ErrorKind::Unsupported)
}

/// A program on its way to DXIL. Its blocks are all reachable, and each comes after its dominators.
pub struct Lowering<'l> {
    pub program: &'l mut Program,
    pub shader: &'l Shader,
    shared: Shared,
}

/// What outlasts one function's editor.
struct Shared {
    steps_left: Cell<usize>,
    /// By a global's index.
    intrinsics: Vec<Option<Intrinsic>>,
    /// By a type's index.
    holds_handle: Vec<bool>,
    /// The function that is declared for each operation and overload.
    operations: FxHashMap<(DxilOp, TypeId), GlobalId>,
}

impl<'l> Lowering<'l> {
    /// `program` must be valid.
    pub fn new(program: &'l mut Program, shader: &'l Shader) -> Self {
        program.edit_bodies(|_, _, body| order_blocks(body));
        let instructions: usize = program.bodies().map(|(_, body)| body.instructions.len()).sum();
        let steps = BASE_STEPS + STEPS_PER_INSTRUCTION * (instructions + program.constants.count());
        let mut intrinsics = vec![None; program.global_count()];
        for (id, global) in program.globals().filter(|(_, global)| global.function().is_some()) {
            intrinsics[id.index()] = Intrinsic::named(global.as_str()).filter(|_| global.body().is_none());
        }
        let mut holds_handle: Vec<bool> = Vec::with_capacity(program.types.count());
        for ty in (0..program.types.count() as u32).map(TypeId) {
            holds_handle.push(match &program.types[ty] {
                TypeDef::Target { name, .. } => !matches!(&**name, "dx.Padding" | "dx.Layout"),
                def => def.parts().any(|part| holds_handle[part.index()]),
            });
        }
        let shared = Shared { steps_left: steps.into(), intrinsics, holds_handle, operations: FxHashMap::default() };
        Self { program, shader, shared }
    }

    /// Runs `pass` on a function, which must have a body.
    pub fn edit<T>(&mut self, function: GlobalId, pass: impl FnOnce(&mut Editor) -> Result<T>) -> Result<T> {
        let (shader, shared) = (self.shader, &mut self.shared);
        let edited = self.program.edit_body(function, |program, body| {
            let (block, at) = (body.order[0], program[function].span);
            let (replaced, hoisted, pending, types, fault, math) = Default::default();
            #[rustfmt::skip]
            let mut editor = Editor {
                program, body, shader, function, at, math, shared, block, replaced, hoisted, pending, types, fault,
            };
            let result = pass(&mut editor)?;
            editor.fault.take().map_or(Ok(result), Err)
        });
        edited.expect("the function has a body")
    }

    /// Runs `pass` on each function.
    pub fn edit_each(&mut self, mut pass: impl FnMut(&mut Editor) -> Result<()>) -> Result<()> {
        self.functions().into_iter().try_for_each(|function| self.edit(function, &mut pass))
    }

    /// Whether a type is a handle or has one in it.
    pub fn holds_handle(&self, ty: TypeId) -> bool {
        self.shared.holds_handle.get(ty.index()) == Some(&true)
    }

    /// The functions that have bodies.
    pub fn functions(&self) -> Vec<GlobalId> {
        self.program.bodies().map(|(id, _)| id).collect()
    }

    pub fn entry_functions(&self) -> Vec<GlobalId> {
        let metadata = &self.program.metadata;
        let function = |&entry| self.program.global_of(metadata.as_constant(metadata.operand(entry, 0)?)?);
        metadata.list(records::ENTRY_POINTS).iter().filter_map(function).collect()
    }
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

    pub fn type_of(&self, value: ValueId) -> TypeId {
        self.program.type_of(self.body, value)
    }

    /// The width of an integer or a float.
    pub fn bits(&self, ty: TypeId) -> Option<u32> {
        self.program.types.bits(ty)
    }

    pub fn is_float(&self, ty: TypeId) -> bool {
        matches!(self.program.types[ty], TypeDef::Float(_))
    }

    pub fn is_pointer(&self, value: ValueId) -> bool {
        matches!(self.program.types[self.type_of(value)], TypeDef::Pointer(..))
    }

    pub fn is_handle(&self, ty: TypeId) -> bool {
        matches!(self.program.types[ty], TypeDef::Target { .. }) && self.holds_handle(ty)
    }

    /// Whether a type is a handle or has one in it.
    pub fn holds_handle(&self, ty: TypeId) -> bool {
        self.shared.holds_handle.get(ty.index()) == Some(&true)
    }

    pub fn is_undefined(&self, value: ValueId) -> bool {
        value.constant().is_some_and(|it| self.program.constants[it].def == ConstantDef::Undefined)
    }

    /// The operation that gives `value`, if it is an instruction with this opcode.
    pub fn made_by(&self, value: ValueId, opcode: Opcode) -> Option<&Op> {
        Some(&self.body[value.instruction()?].op).filter(|op| op.opcode == opcode)
    }

    /// The intrinsic that an instruction calls.
    pub fn intrinsic(&self, id: InstructionId) -> Option<Intrinsic> {
        *self.shared.intrinsics.get(self.program.callee(&self.body[id].op)?.index())?
    }

    /// Whether `op` calls a function that is left for a linker to find.
    pub fn is_import(&self, op: &Op) -> bool {
        let callee = self.program.callee(op).map(|callee| &self.program[callee]);
        callee.is_some_and(|callee| {
            callee.body().is_none() && !["llvm.", "dx."].iter().any(|own| callee.as_str().starts_with(own))
        })
    }

    /// The arguments of a call that must have `N`.
    pub fn arguments<const N: usize>(&self, id: InstructionId) -> Result<[ValueId; N]> {
        let arguments = self.body[id].op.arguments();
        arguments
            .try_into()
            .map_err(|_| error(self.at, format!("this call has {} arguments, not {N}", arguments.len())))
    }

    /// Whether 16-bit types have exactly 16 bits. Otherwise a driver may give them more.
    pub fn has_native_16_bits(&self) -> bool {
        self.shader.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE)
    }

    /// `ty`, or the integer that holds it if it is one that DXIL lacks.
    pub fn legal_type(&self, ty: TypeId) -> TypeId {
        match self.program.types[ty] {
            TypeDef::Int(16) if self.has_native_16_bits() => ty,
            TypeDef::Int(2..=31) => TypeId::I32,
            TypeDef::Int(33..=63) => TypeId::I64,
            _ => ty,
        }
    }

    /// How a message names a type.
    pub fn spell(&self, ty: TypeId) -> String {
        format!("`{}`", self.program.types.tree(ty))
    }
}
