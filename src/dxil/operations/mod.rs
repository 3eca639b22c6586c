//! The DXIL operations: calls of `@dx.op.CLASS[.OVERLOAD]` whose first argument says which one is meant.

mod signature;
pub mod stages;
mod table;

pub use signature::{Overloads, Slot};
pub use table::DxilOp;

use super::{ShaderFlags, StageSet, Version};

/// What the name of every operation's function starts with.
pub const OPERATION_PREFIX: &str = "dx.op.";

/// A function that one or more operations share. Its first parameter, the `i32` opcode, is left out here.
#[derive(Debug)]
pub struct OperationClass {
    /// What follows [`OPERATION_PREFIX`] in its name.
    pub name: &'static str,
    /// The names of the operands, with commas between them.
    pub operand_names: &'static str,
    pub operands: &'static [Slot],
    pub result: Slot,
    pub effect: Effect,
}

/// What a function does besides giving its result. Each is also `nounwind`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Effect {
    Writes,
    ReadNone,
    ReadOnly,
    ArgMemOnly,
    NoDuplicate,
    NoReturn,
}

impl Effect {
    /// The function attribute that says so.
    pub fn attribute(self) -> Option<&'static str> {
        Some(match self {
            Self::Writes => return None,
            Self::ReadNone => "readnone",
            Self::ReadOnly => "readonly",
            Self::ArgMemOnly => "argmemonly",
            Self::NoDuplicate => "noduplicate",
            Self::NoReturn => "noreturn",
        })
    }
}

struct OperationRow {
    overloads: Overloads,
    minor: u8,
    linked_minor: u8,
    stages: u32,
    flags: ShaderFlags,
}

impl DxilOp {
    /// The types for which it exists; none if its function's name has no suffix.
    pub fn overloads(self) -> Overloads {
        self.row().overloads
    }

    /// The first shader model that has it.
    pub fn shader_model(self) -> Version {
        Version::new(6, self.row().minor.into())
    }

    /// The lowest shader model into which a library that uses it can be linked.
    pub fn linked_shader_model(self) -> Version {
        Version::new(6, self.row().linked_minor.into())
    }

    pub fn stages(self) -> StageSet {
        StageSet::from_bits(self.row().stages)
    }

    /// The flags that any call of it sets, whatever its operands, under the newest validator.
    pub fn flags(self) -> ShaderFlags {
        self.row().flags
    }

    /// The name of its function. `overload` is spelled as in `f32` or `v4i32`, or is a struct's name.
    pub fn function_name(self, overload: &str) -> String {
        if self.overloads().is_empty() {
            [OPERATION_PREFIX, self.class().name].concat()
        } else {
            [OPERATION_PREFIX, self.class().name, ".", overload].concat()
        }
    }

    /// Where the operand `name` stands among a call's arguments, of which the opcode is the first.
    pub fn argument(self, name: &str) -> Option<usize> {
        self.class().operand_names.split(',').position(|operand| operand == name).map(|index| index + 1)
    }
}
