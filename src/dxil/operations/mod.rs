//! The DXIL operations: calls of `@dx.op.CLASS[.OVERLOAD]` whose first argument says which one is meant.

mod signature;
mod table;

pub use signature::{Overloads, Slot};
pub use table::DxilOp;

use super::{ShaderFlags, Stage, Version};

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

bitflags::bitflags! {
    /// Shader stages, each at the bit of its number, as RDAT stores them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub struct StageSet: u32 {
        const PIXEL = 1 << Stage::Pixel as u32;
        const VERTEX = 1 << Stage::Vertex as u32;
        const GEOMETRY = 1 << Stage::Geometry as u32;
        const HULL = 1 << Stage::Hull as u32;
        const DOMAIN = 1 << Stage::Domain as u32;
        const COMPUTE = 1 << Stage::Compute as u32;
        const LIBRARY = 1 << Stage::Library as u32;
        const RAY_GENERATION = 1 << Stage::RayGeneration as u32;
        const INTERSECTION = 1 << Stage::Intersection as u32;
        const ANY_HIT = 1 << Stage::AnyHit as u32;
        const CLOSEST_HIT = 1 << Stage::ClosestHit as u32;
        const MISS = 1 << Stage::Miss as u32;
        const CALLABLE = 1 << Stage::Callable as u32;
        const MESH = 1 << Stage::Mesh as u32;
        const AMPLIFICATION = 1 << Stage::Amplification as u32;
        const NODE = 1 << Stage::Node as u32;
    }
}

impl StageSet {
    /// Those that run in thread groups.
    pub const GROUPS: Self = Self::COMPUTE.union(Self::MESH).union(Self::AMPLIFICATION).union(Self::NODE);
    /// Those whose threads can form quads, and so take derivatives.
    const QUADS: Self = Self::GROUPS.union(Self::PIXEL).union(Self::LIBRARY);
    /// Those that belong to a view.
    const GRAPHICS: Self =
        Self::VERTEX.union(Self::HULL).union(Self::DOMAIN).union(Self::GEOMETRY).union(Self::PIXEL).union(Self::MESH);
    /// Those of a hit group.
    const HIT: Self = Self::LIBRARY.union(Self::INTERSECTION).union(Self::ANY_HIT).union(Self::CLOSEST_HIT);
    /// Those that can trace a ray.
    const TRACING: Self = Self::LIBRARY.union(Self::RAY_GENERATION).union(Self::CLOSEST_HIT).union(Self::MISS);
    /// Those of a raytracing pipeline.
    pub const RAYS: Self = Self::HIT.union(Self::TRACING).union(Self::CALLABLE);

    pub fn only(stage: Stage) -> Self {
        Self::from_bits_retain(1 << stage as u32)
    }

    pub fn has(self, stage: Stage) -> bool {
        self.contains(Self::only(stage))
    }
}

struct OperationRow {
    overloads: Overloads,
    minor: u8,
    linked_minor: u8,
    stages: StageSet,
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
        self.row().stages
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
