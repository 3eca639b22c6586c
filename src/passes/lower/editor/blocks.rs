//! Keeps blocks in order, and phis in step with the branches.

use crate::ir::{BlockId, Body, Opcode, ValueId};

/// Puts the blocks in reverse postorder and drops those that cannot be reached. Phis lose the
/// entries of branches that are gone.
pub fn order_blocks(body: &mut Body) {
    if body.order.len() == 1 {
        return;
    }
    let (mut seen, mut order) = (vec![false; body.blocks.len()], Vec::with_capacity(body.order.len()));
    // A block is here twice: to be entered, and then to be left.
    let mut pending = vec![(body.order[0], false)];
    while let Some((block, is_done)) = pending.pop() {
        if is_done {
            order.push(block);
        } else if !std::mem::replace(&mut seen[block.index()], true) {
            pending.push((block, true));
            pending.extend(body.successors(block).map(|next| (next, false)));
        }
    }
    order.reverse();
    body.order = order;

    let mut branches_left = vec![0u32; body.blocks.len()];
    let predecessors = body.predecessors();
    for block in &body.order {
        let sources = &predecessors[block.index()];
        for id in &body.blocks[block.index()].instructions {
            let op = &mut body.instructions[id.index()].op;
            if op.opcode != Opcode::Phi {
                break;
            }
            if op.operands.len() == 2 * sources.len() {
                continue;
            }
            sources.iter().for_each(|source| branches_left[source.index()] += 1);
            let is_taken = |[_, source]: &&[ValueId; 2]| {
                let left = &mut branches_left[source.block().unwrap_or_default().index()];
                std::mem::replace(left, left.saturating_sub(1)) > 0
            };
            op.operands = op.operands.as_chunks().0.iter().filter(is_taken).flatten().copied().collect();
        }
    }
}

/// Changes the blocks that phis name.
pub fn rename_predecessors(body: &mut Body, renamed: impl Fn(BlockId) -> Option<BlockId>) {
    body.for_each_mut(|instruction| {
        if instruction.op.opcode == Opcode::Phi {
            for operand in &mut instruction.op.operands {
                *operand = operand.block().and_then(&renamed).map_or(*operand, ValueId::Block);
            }
        }
    });
}
