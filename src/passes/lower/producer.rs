//! Which clang wrote a module. A few intrinsics have changed their meaning and kept their names.

use crate::ir::Program;

/// The first whose `dot4add` takes the accumulator first, not last.
pub const ACCUMULATOR_FIRST: u32 = 21;

/// The first whose `firstbithigh` intrinsics count from the top bit, as DXIL's do. Before, they
/// stand for HLSL's function, which counts from the lowest.
pub const HIGH_BIT_FROM_TOP: u32 = 22;

/// The first that writes a stage's outputs. Earlier ones drop an entry point's result.
pub const STAGE_OUTPUTS: u32 = 22;

pub fn is_before(program: &Program, first: u32) -> bool {
    version(program).is_some_and(|version| version < first)
}

/// The major version, if `!llvm.ident` names a clang.
pub fn version(program: &Program) -> Option<u32> {
    let major = |&node| {
        let text = str::from_utf8(program.metadata.as_string(program.metadata.operand(node, 0)?)?).ok()?;
        text.split_once("clang version ")?.1.split('.').next()?.parse::<u32>().ok()
    };
    program.metadata.list("llvm.ident").first().and_then(major)
}
