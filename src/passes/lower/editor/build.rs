//! Makes constants and instructions, unless a value that is already there will do.

use smallvec::smallvec;

use super::Editor;
use crate::diagnostic::error;
use crate::dxil::operations::DxilOp;
use crate::ir::{
    Attached, BlockId, ConstantDef, Flags, FloatPredicate, Instruction, InstructionId, IntPredicate, Op, Opcode,
    Predicate, TypeDef, TypeId, ValueId,
};

/// How many instructions are looked through for one that need not be made again.
const RECENT: usize = 8;

impl Editor<'_> {
    pub fn emit(&mut self, mut op: Op) -> ValueId {
        if op.opcode.takes_floats() || op.opcode == Opcode::FCmp {
            op.flags |= self.math;
        }
        self.types.clear();
        self.types.extend(op.operands.iter().map(|&operand| self.program.type_of(self.body, operand)));
        let ty = match self.program.result_type(&op, &self.types) {
            Ok(ty) => ty,
            Err(why) => {
                self.fail(error(self.at, format!("the types here do not fit what is done with them: {why}")));
                return self.undefined(TypeId::I32);
            }
        };
        match self.simplified(&op, ty).or_else(|| self.recent(&op)) {
            Some(value) => self.defined(value),
            None => {
                let id = self.add(Instruction::new(op, ty, self.at));
                self.place(id);
                id.into()
            }
        }
    }

    /// An instruction just before that gives what `op` would. The lanes of a vector often need the same address.
    fn recent(&self, op: &Op) -> Option<ValueId> {
        let is_pure = match op.opcode {
            Opcode::Call => self
                .program
                .callee(op)
                .is_some_and(|callee| self.is_function_of(callee, DxilOp::SplitDouble, TypeId::DOUBLE)),
            opcode => opcode.is_binary() && !opcode.takes_floats() || opcode.is_cast() || opcode == Opcode::ICmp,
        };
        let mut latest = self.body[self.block].instructions.iter().rev().take(if is_pure { RECENT } else { 0 });
        latest.find(|&&id| self.body[id].op == *op).map(|&id| id.into())
    }

    /// An `i32`.
    pub fn int(&mut self, number: impl Into<i64>) -> ValueId {
        let number = number.into();
        match usize::try_from(number).ok().and_then(|number| self.shared.small_ints.get_mut(number)) {
            Some(known) => *known.get_or_insert_with(|| self.program.int(TypeId::I32, number)),
            None => self.program.int(TypeId::I32, number),
        }
        .into()
    }

    /// An integer of the type of `model`.
    pub fn int_like(&mut self, model: ValueId, number: impl Into<i64>) -> ValueId {
        self.program.int(self.type_of(model), number).into()
    }

    /// The nearest float to a finite `number`, of the type of `model`.
    pub fn float_like(&mut self, model: ValueId, number: f64) -> ValueId {
        let ty = self.type_of(model);
        match self.program.types[ty] {
            TypeDef::Float(kind) if let Ok(bits) = kind.read(&format!("{number:.17e}")) => {
                self.program.constant(ty, ConstantDef::Float(bits)).into()
            }
            _ => self.zero(ty),
        }
    }

    pub fn zero(&mut self, ty: TypeId) -> ValueId {
        self.program.zero(ty).into()
    }

    pub fn undefined(&mut self, ty: TypeId) -> ValueId {
        self.program.undefined(ty).into()
    }

    pub fn int_type(&mut self, bits: u32) -> TypeId {
        self.program.types.add(TypeDef::Int(bits.clamp(1, 64)))
    }

    pub fn binary(&mut self, opcode: Opcode, left: ValueId, right: ValueId) -> ValueId {
        self.emit(Op::new(opcode, [left, right]))
    }

    /// A binary operation on an integer and a constant.
    pub fn with_int(&mut self, opcode: Opcode, left: ValueId, right: impl Into<i64>) -> ValueId {
        let right = self.int_like(left, right);
        self.binary(opcode, left, right)
    }

    /// A binary operation on a float and a constant.
    pub fn with_float(&mut self, opcode: Opcode, left: ValueId, right: f64) -> ValueId {
        let right = self.float_like(left, right);
        self.binary(opcode, left, right)
    }

    pub fn compare(&mut self, predicate: IntPredicate, left: ValueId, right: ValueId) -> ValueId {
        self.emit(Op::comparison(Predicate::Int(predicate), left, right))
    }

    pub fn compare_with(&mut self, predicate: IntPredicate, left: ValueId, right: impl Into<i64>) -> ValueId {
        let right = self.int_like(left, right);
        self.compare(predicate, left, right)
    }

    pub fn compare_floats(&mut self, predicate: FloatPredicate, left: ValueId, right: ValueId) -> ValueId {
        self.emit(Op::comparison(Predicate::Float(predicate), left, right))
    }

    pub fn select(&mut self, condition: ValueId, chosen: ValueId, other: ValueId) -> ValueId {
        self.emit(Op::new(Opcode::Select, [condition, chosen, other]))
    }

    /// The one of `choices`, which cannot be empty, at `index`. Past the end it is the first.
    pub fn pick(&mut self, index: ValueId, choices: &[ValueId]) -> ValueId {
        if let Some(index) = self.program.unsigned(index) {
            return *choices.get(index as usize).unwrap_or(&choices[0]);
        }
        (1..).zip(&choices[1..]).fold(choices[0], |picked, (position, &choice)| {
            let is_it = self.compare_with(IntPredicate::Eq, index, position);
            self.select(is_it, choice, picked)
        })
    }

    pub fn cast(&mut self, opcode: Opcode, value: ValueId, ty: TypeId) -> ValueId {
        if self.type_of(value) == ty { value } else { self.emit(Op::typed(opcode, ty, [value])) }
    }

    /// Cuts an integer to `ty`, or extends it by `extension`.
    pub fn resize(&mut self, extension: Opcode, value: ValueId, ty: TypeId) -> ValueId {
        let narrows = self.bits(ty) < self.bits(self.type_of(value));
        self.cast(if narrows { Opcode::Trunc } else { extension }, value, ty)
    }

    /// A field of a struct.
    pub fn field(&mut self, whole: ValueId, index: u32) -> ValueId {
        self.emit(Op { indices: smallvec![index], ..Op::new(Opcode::ExtractValue, [whole]) })
    }

    /// A variable, at the start of the function.
    pub fn alloca(&mut self, ty: TypeId) -> ValueId {
        let op = Op::typed(Opcode::Alloca, ty, [self.int(1)]);
        let pointer = self.program.types.add(self.program.pointer_to(ty, 0));
        let id = self.add(Instruction::new(op, pointer, self.at));
        self.hoist(id);
        id.into()
    }

    pub fn load(&mut self, ty: TypeId, pointer: ValueId) -> ValueId {
        self.emit(Op { alignment: self.scalar_alignment(ty), ..Op::typed(Opcode::Load, ty, [pointer]) })
    }

    pub fn store(&mut self, value: ValueId, pointer: ValueId) {
        let alignment = self.scalar_alignment(self.type_of(value));
        self.emit(Op { alignment, ..Op::new(Opcode::Store, [value, pointer]) });
    }

    fn scalar_alignment(&self, ty: TypeId) -> Option<u32> {
        self.bits(self.program.types.lanes(ty).0).map(|bits| bits.div_ceil(8).next_power_of_two())
    }

    /// The address of an element of the array of type `array` at `base`.
    pub fn element(&mut self, array: TypeId, base: ValueId, index: ValueId) -> ValueId {
        let first = self.int(0);
        self.emit(Op { flags: Flags::INBOUNDS, ..Op::typed(Opcode::GetElementPtr, array, [base, first, index]) })
    }

    /// A phi without entries, which no block lists yet.
    pub fn new_phi(&mut self, ty: TypeId) -> InstructionId {
        self.add(Instruction::new(Op::typed(Opcode::Phi, ty, []), ty, self.at))
    }

    pub fn branch(&mut self, target: BlockId) {
        self.emit(Op::new(Opcode::Br, [target.into()]));
    }

    /// Attaches one of DXIL's marks, which are all `!{i32 1}`.
    pub fn mark(&mut self, id: InstructionId, kind: &str) {
        let one = self.program.metadata_int(TypeId::I32, 1);
        let node = self.program.metadata.tuple([Some(one)], self.at);
        self.body[id].attachments.push(Attached { kind: kind.as_bytes().into(), node });
    }

    pub fn is_marked(&self, id: InstructionId, kind: &str) -> bool {
        self.body[id].attachments.iter().any(|attached| *attached.kind == *kind.as_bytes())
    }

    /// Gives the instruction that makes `value`, if this is new, the attachments and name of `original`.
    pub fn inherit(&mut self, value: ValueId, original: InstructionId) {
        if let Some(id) = value.instruction().filter(|id| id.index() + 1 == self.body.instructions.len()) {
            self.body[id].attachments = self.body[original].attachments.clone();
            self.body[id].name = self.body[original].name.clone();
        }
    }
}
