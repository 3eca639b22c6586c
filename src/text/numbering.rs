//! The numbers of the results and blocks to which the text gives no name.

use super::{GlobalId, Module, Statement};
use crate::diagnostic::{Result, Span};
use crate::ir::Name;

/// Each list pairs a number with the offset of an instruction, and is in text order.
#[derive(Default)]
pub struct Numbering {
    results: Vec<(u32, usize)>,
    /// By their first instructions.
    blocks: Vec<(u32, usize)>,
}

impl Numbering {
    /// Reads the whole function. As in LLVM, what has no name takes the number after the last one.
    pub fn new(module: &Module, function: GlobalId) -> Result<Self> {
        let after = |name: &Name| if let Name::Number(number) = name { Some(number.saturating_add(1)) } else { None };
        let mut next = module.function_header(function)?.parameter_names().iter().rev().find_map(after).unwrap_or(0);
        let (body, mut numbering) = (module.body(function), Self::default());
        // Where the last block ended, if no other has begun since.
        let mut block_end = Some(body.span().start());
        for statement in body.statements() {
            match statement? {
                Statement::Label(name, _) => (next, block_end) = (after(&name).unwrap_or(next), None),
                Statement::Instruction(instruction) => {
                    let at = instruction.span.start();
                    if let Some(end) = block_end {
                        let stated = module.source.label_in(Span::new(end, at));
                        next = stated.as_ref().and_then(after).unwrap_or(next.saturating_add(1));
                        numbering.blocks.push((next - 1, at));
                    }
                    match &instruction.result {
                        Some(name) => next = after(name).unwrap_or(next),
                        None if instruction.has_result() => {
                            numbering.results.push((next, at));
                            next = next.saturating_add(1);
                        }
                        None => {}
                    }
                    block_end = instruction.operation.opcode.is_terminator().then_some(instruction.span.end());
                }
                Statement::Other(_) => {}
            }
        }
        Ok(numbering)
    }

    /// Where the instruction whose result takes `number` starts.
    pub fn result_offset(&self, number: u32) -> Option<usize> {
        offset_of(&self.results, number)
    }

    /// The number of the result of the instruction that starts at `offset`.
    pub fn result_at(&self, offset: usize) -> Option<u32> {
        Some(self.results[self.results.binary_search_by_key(&offset, |it| it.1).ok()?].0)
    }

    /// Where the first instruction of the block that takes `number` starts.
    pub fn block_offset(&self, number: u32) -> Option<usize> {
        offset_of(&self.blocks, number)
    }
}

fn offset_of(numbered: &[(u32, usize)], number: u32) -> Option<usize> {
    Some(numbered[numbered.binary_search_by_key(&number, |it| it.0).ok()?].1)
}
