//! Calls of DXIL operations.

use crate::diagnostic::Span;
use crate::dxil::operations::{DxilOp, OPERATION_PREFIX};
use crate::ir::{Global, Instruction, Program, TypeDef, ValueId};

pub(super) fn is_operation(function: &Global) -> bool {
    function.name.as_deref().is_some_and(|name| name.starts_with(OPERATION_PREFIX.as_bytes()))
}

/// The constant opcode that a call of a `dx.op.` function gives, known or not.
pub fn opcode_number(program: &Program, instruction: &Instruction) -> Option<u32> {
    program.callee(&instruction.op).filter(|&callee| is_operation(&program[callee]))?;
    program.unsigned(*instruction.op.arguments().first()?)?.try_into().ok()
}

/// The first call of an operation that the table does not have, and its opcode. What such a program
/// needs cannot all be worked out.
pub fn unknown_operation(program: &Program) -> Option<(u32, Span)> {
    let calls = program.bodies().flat_map(|(_, body)| body.iter());
    calls.filter_map(|it| Some((opcode_number(program, it)?, it.span))).find(|it| DxilOp::from_repr(it.0).is_none())
}

/// A call of an operation that the table has.
#[derive(Clone, Copy)]
pub struct OperationCall<'p> {
    pub op: DxilOp,
    pub instruction: &'p Instruction,
    program: &'p Program,
}

impl<'p> OperationCall<'p> {
    pub fn of(program: &'p Program, instruction: &'p Instruction) -> Option<Self> {
        Some(Self { op: DxilOp::from_repr(opcode_number(program, instruction)?)?, instruction, program })
    }

    /// The operand of this name, unless the operation has none or the call is too short.
    pub fn operand(self, name: &str) -> Option<ValueId> {
        self.argument(self.op.argument(name)?)
    }

    /// By its position, where the opcode is at 0.
    pub fn argument(self, position: usize) -> Option<ValueId> {
        self.instruction.op.arguments().get(position).copied()
    }

    /// The operand of this name, if it is a constant integer.
    pub fn number(self, name: &str) -> Option<u32> {
        self.program.unsigned(self.operand(name)?)?.try_into().ok()
    }

    /// The members of the operand of this name, if it is a constant struct of `N` integers.
    pub fn numbers<const N: usize>(self, name: &str) -> Option<[u32; N]> {
        let constant = &self.program.constants[self.operand(name)?.constant()?];
        let fields = || self.program.types[constant.ty].parts().map(|field| &self.program.types[field]);
        fields().all(|field| matches!(field, TypeDef::Int(_))).then_some(()).filter(|()| fields().count() == N)?;
        let (mut numbers, mut members) = ([0; N], constant.def.parts());
        if !constant.def.is_zero() {
            for number in &mut numbers {
                *number = self.program.unsigned(members.next()?)?.try_into().ok()?;
            }
        }
        Some(numbers)
    }
}
