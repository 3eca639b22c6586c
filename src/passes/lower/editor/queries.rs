//! What the passes ask about values and types.

use super::Editor;
use crate::diagnostic::{Result, error};
use crate::dxil::ShaderFlags;
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{ConstantDef, InstructionId, Op, Opcode, TypeDef, TypeId, ValueId};

impl Editor<'_> {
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
