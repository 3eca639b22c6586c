//! The rules that make a program valid: types, the ends of blocks, phis, and definitions before uses.

use std::ops::Deref;

use super::{
    BlockId, Body, Dominance, Global, GlobalDef, InstructionId, Linkage, Name, Opcode, Program, TypeId, ValueId,
};
use crate::diagnostic::{Diagnostics, Result, Span, ensure, error};

/// A program that has passed [`verify`].
#[derive(Clone, Copy)]
pub struct Verified<'p>(&'p Program);

impl Deref for Verified<'_> {
    type Target = Program;

    fn deref(&self) -> &Program {
        self.0
    }
}

pub fn verify(program: &Program) -> Result<Verified<'_>> {
    let mut is_listed = vec![false; program.global_count()];
    program.order.iter().for_each(|id| is_listed[id.index()] = true);
    let gone = program.constants_naming(|global| !is_listed[global.index()]);
    let mut faults = Diagnostics::default();
    for (_, global) in program.globals() {
        faults.keep(check_global(program, global, &gone));
        if let Some(body) = global.body() {
            faults.keep(check_blocks(body, global.span).and_then(|()| check_body(program, global, body, &gone)));
        }
    }
    faults.finish().map(|()| Verified(program))
}

const GONE: &str = "this uses a global that is not part of the program";

fn check_global(program: &Program, global: &Global, gone: &[bool]) -> Result<()> {
    ensure!(global.value().is_none_or(|value| !gone[value.index()]), global.span, "{GONE}");
    match global.def {
        GlobalDef::Variable { initializer: Some(value), .. } => {
            program.expect_type(program.constants[value].ty, global.ty).map_err(|why| error(global.span, why))
        }
        GlobalDef::Variable { .. } if !matches!(global.linkage, Linkage::External | Linkage::ExternWeak) => {
            Err(error(global.span, "this variable has no initializer").help("give it one, or declare it `external`"))
        }
        _ => Ok(()),
    }
}

/// Each block has phis, then other instructions, then one terminator.
fn check_blocks(body: &Body, mut last: Span) -> Result<()> {
    let unterminated = |at| {
        error(at, "the block ends here without a terminator").help("end it with `ret`, `br`, `switch` or `unreachable`")
    };
    for &block in &body.order {
        let mut previous = Opcode::Phi;
        for instruction in body[block].instructions.iter().map(|&id| &body[id]) {
            let opcode = instruction.op.opcode;
            last = instruction.span;
            ensure!(!previous.is_terminator(), last, "this follows the terminator of its block");
            ensure!(
                opcode != Opcode::Phi || previous == Opcode::Phi,
                last,
                "a phi must come before the other instructions of its block"
            );
            previous = opcode;
        }
        if !previous.is_terminator() {
            return Err(unterminated(last));
        }
    }
    if body.order.is_empty() { Err(unterminated(last)) } else { Ok(()) }
}

fn check_body(program: &Program, global: &Global, body: &Body, gone: &[bool]) -> Result<()> {
    let (predecessors, mut faults) = (body.predecessors(), Diagnostics::default());
    let flow = ControlFlow::new(body, &predecessors);
    let (result, parameters) = program.types.signature(global.ty).unwrap_or_default();
    ensure!(
        body.parameters.iter().map(|it| &it.0).eq(parameters),
        global.span,
        "the parameters differ from the function's type"
    );
    let mut types = Vec::new();
    for &block in &body.order {
        for &id in &body[block].instructions {
            let (op, at) = (&body[id].op, body[id].span);
            types.clear();
            types.extend(op.operands.iter().map(|&operand| program.type_of(body, operand)));
            let mut typed = program.check_result(op, &types, body[id].ty);
            if op.opcode == Opcode::Ret {
                typed = typed.and(program.expect_type(types.first().copied().unwrap_or_default(), result));
            }
            if faults.keep(typed.map_err(|why| error(at, why))).is_none() {
                continue;
            }
            if op.operands.iter().any(|operand| operand.constant().is_some_and(|it| gone[it.index()])) {
                faults.add(error(at, GONE));
            }
            if op.opcode == Opcode::Phi {
                faults.keep(check_phi(&op.operands, &predecessors[block.index()], at));
            }
            // A debug intrinsic may describe a value that is defined later.
            let taken = program.callee(op).and_then(|callee| program.types.signature(program[callee].ty));
            let describes = taken.is_some_and(|taken| taken.1.first() == Some(&TypeId::METADATA));
            faults.keep(flow.check_operands(id, describes));
        }
    }
    faults.finish()
}

fn check_phi(operands: &[ValueId], predecessors: &[BlockId], at: Span) -> Result<()> {
    let mut listed: Vec<_> = operands.as_chunks().0.iter().map(|&[value, block]| (block, value)).collect();
    let mut sources: Vec<_> = predecessors.iter().map(|&block| ValueId::Block(block)).collect();
    listed.sort_unstable();
    sources.sort_unstable();
    ensure!(listed.iter().map(|it| &it.0).eq(&sources), at, "this phi does not list each branch to its block once");
    let agrees = listed.array_windows().all(|[first, second]| first.0 != second.0 || first == second);
    ensure!(agrees, at, "this phi has two values for one block");
    Ok(())
}

struct ControlFlow<'b> {
    body: &'b Body,
    dominance: Dominance,
    /// The block of each instruction that is listed, and its position there.
    places: Vec<Option<(BlockId, u32)>>,
}

impl<'b> ControlFlow<'b> {
    fn new(body: &'b Body, predecessors: &[Vec<BlockId>]) -> Self {
        let mut places = vec![None; body.instructions.len()];
        for &block in &body.order {
            (0..)
                .zip(&body[block].instructions)
                .for_each(|(position, id)| places[id.index()] = Some((block, position)));
        }
        Self { body, dominance: Dominance::new(body.order[0], predecessors), places }
    }

    fn check_operands(&self, user: InstructionId, may_come_later: bool) -> Result<()> {
        let (body, op, at) = (self.body, &self.body[user].op, self.body[user].span);
        for (n, &operand) in op.operands.iter().enumerate() {
            if let Some(target) = operand.block().filter(|_| op.opcode.is_terminator()) {
                ensure!(target != body.order[0], at, "nothing can branch to a function's first block");
                let first = body[target].instructions.first().and_then(|first| self.places[first.index()]);
                ensure!(first.is_some_and(|it| it.0 == target), at, "this branches to a block that is gone");
            }
            let Some(value) = operand.instruction() else { continue };
            let (defined, position) =
                self.places[value.index()].ok_or_else(|| error(at, "this uses a value that is gone"))?;
            // A phi needs its value at the end of the block that follows it.
            let (block, needed) = match op.opcode {
                Opcode::Phi => (op.operands[n + 1].block().unwrap_or_default(), u32::MAX),
                _ => self.places[user.index()].unwrap_or_default(),
            };
            let comes_first =
                if defined == block { position < needed } else { self.dominance.dominates(defined, block) };
            if !comes_first && !may_come_later && self.dominance.is_reachable(block) {
                let name = body[value].name.as_deref().map(|name| format!("`{}`", Name::owned(name).local()));
                let message =
                    format!("{} is not defined on every path to this use", name.as_deref().unwrap_or("a value"));
                return Err(error(at, message).also(body[value].span, "defined here"));
            }
        }
        Ok(())
    }
}
