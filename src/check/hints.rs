//! The rules for the hints on branches and loops.

use crate::diagnostic::{Diagnostics, Result, ensure, error};
pub use crate::dxil::records::LOOP;
use crate::dxil::records::{UNROLL_COUNT, UNROLLING};
use crate::ir::{Attached, Definitions, Instruction, Metadata, MetadataKind, Opcode, Program, Tuple};

pub const CONTROL_FLOW: &str = "dx.controlflow.hints";

const BRANCH: u32 = 1;
const FLATTEN: u32 = 2;
const FORCE_CASE: u32 = 5;

pub fn attached_tuple(program: &Program, attached: &Attached, instruction: &Instruction) -> Result<Tuple<'static>> {
    let reference = Metadata { span: instruction.span, kind: MetadataKind::Reference(attached.node.0) };
    program.tuple(&reference, "an attachment")
}

pub fn check(program: &Program, faults: &mut Diagnostics) {
    for instruction in program.bodies().flat_map(|(_, body)| body.iter()) {
        for attached in &instruction.attachments {
            let node = || attached_tuple(program, attached, instruction);
            faults.keep(match str::from_utf8(&attached.kind) {
                Ok(LOOP) => node().and_then(|node| loop_hints(program, &node)).map(drop),
                Ok(CONTROL_FLOW) => node().and_then(|node| control_flow(&node, instruction)),
                _ => Ok(()),
            });
        }
    }
}

/// Fails if a loop's hints about unrolling are malformed or contradict each other. Gives how many it has.
pub fn loop_hints<'a>(module: &dyn Definitions<'a>, node: &Tuple<'a>) -> Result<usize> {
    let mut first: Option<(Tuple, Option<u64>)> = None;
    for hint in node.iter().skip(1).filter_map(|it| module.tuple(it, "a hint").ok()) {
        let Some(name) = hint.first().and_then(|it| it.string("").ok()).filter(|it| UNROLLING.contains(it)) else {
            continue;
        };
        let count = match name {
            UNROLL_COUNT => Some(hint.exactly::<2>(&format!("`{name}`"))?[1].u64("the count")?),
            _ => hint.exactly::<1>(&format!("`{name}`")).map(|_| None)?,
        };
        match &first {
            Some((other, other_count)) if (other[0].string("")?, *other_count) != (name, count) => {
                return Err(error(hint.span, "a loop has hints about unrolling that contradict each other")
                    .also(other.span, "the other"));
            }
            _ => first = Some((hint, count)),
        }
    }
    Ok(first.iter().count())
}

fn control_flow(node: &Tuple, instruction: &Instruction) -> Result<()> {
    let (at, opcode) = (instruction.span, instruction.op.opcode);
    ensure!(opcode.is_terminator(), at, "only a branch can have `!{CONTROL_FLOW}`");
    let known = |hint| [BRANCH, FLATTEN, FORCE_CASE].contains(&hint).then_some(hint);
    let hints = node.iter().skip(2).map(|it| it.choice("a hint on a branch", known)).collect::<Result<Vec<_>>>()?;
    ensure!(
        !(hints.contains(&BRANCH) && hints.contains(&FLATTEN)),
        at,
        "a branch cannot be both `branch` and `flatten`"
    );
    ensure!(!hints.contains(&FORCE_CASE) || opcode == Opcode::Switch, at, "only a `switch` can be `forcecase`");
    Ok(())
}
