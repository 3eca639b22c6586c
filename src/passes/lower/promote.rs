//! Turns the variables that are only loaded and stored whole into values and phis.
//!
//! Phis can stand at the iterated dominance frontier of a variable's stores (Cytron and others, 1991).
//! One is made only when a load reaches it, so a variable costs what its accesses do, however large
//! the function is.

use super::editor::Editor;
use crate::diagnostic::Result;
use crate::ir::{BlockId, Body, Dominance, InstructionId, Opcode, TypeId, ValueId};

struct Promotable {
    ty: TypeId,
    /// Each block that stores to it, with the last value.
    stores: Vec<(BlockId, ValueId)>,
    /// The loads that no store comes before in their block.
    loads: Vec<(BlockId, InstructionId)>,
}

/// Says whether there were any.
pub fn run(editor: &mut Editor) -> Result<bool> {
    let (numbers, mut variables) = find_variables(editor);
    if variables.is_empty() {
        return Ok(false);
    }
    let number = |value: ValueId| numbers[value.instruction()?.index()].map(|number| number as usize);
    for block in editor.body.order.clone() {
        let mut instructions = std::mem::take(&mut editor.body[block].instructions);
        instructions.retain(|&id| {
            match (editor.body[id].op.opcode, &editor.body[id].op.operands[..]) {
                (Opcode::Store, &[value, pointer]) if let Some(number) = number(pointer) => {
                    variables[number].stores.pop_if(|last| last.0 == block);
                    variables[number].stores.push((block, value));
                }
                (Opcode::Load, &[pointer]) if let Some(number) = number(pointer) => {
                    match variables[number].stores.last() {
                        Some(&(stored_in, value)) if stored_in == block => editor.replace(id, value),
                        _ => variables[number].loads.push((block, id)),
                    }
                }
                _ => return number(id.into()).is_none(),
            }
            false
        });
        editor.body[block].instructions = instructions;
    }
    variables.retain(|variable| !variable.loads.is_empty());
    if !variables.is_empty() {
        let mut flow = BlockGraph::new(editor)?;
        variables.iter().try_for_each(|variable| flow.connect(editor, variable))?;
        for (block, phis) in editor.body.blocks.iter_mut().zip(flow.phis) {
            block.instructions.splice(..0, phis);
        }
    }
    editor.apply_replacements();
    Ok(true)
}

/// The variables that can be promoted, and by an instruction's index which of them it allocates.
fn find_variables(editor: &Editor) -> (Vec<Option<u32>>, Vec<Promotable>) {
    let body = &*editor.body;
    let mut candidates: Vec<_> = body.ids().filter(|&id| body[id].op.opcode == Opcode::Alloca).collect();
    if candidates.is_empty() {
        return Default::default();
    }
    let mut escapes = vec![false; body.instructions.len()];
    for op in body.iter().map(|instruction| &instruction.op) {
        let access = editor.accessed(op).filter(|_| matches!(op.opcode, Opcode::Load | Opcode::Store));
        for (position, id) in
            op.operands.iter().enumerate().filter_map(|(n, operand)| Some((n, operand.instruction()?)))
        {
            escapes[id.index()] |= access.is_none_or(|access| access != (position, body[id].op.ty));
        }
    }
    candidates.retain(|id| !escapes[id.index()]);
    let mut numbers = vec![None; body.instructions.len()];
    candidates.iter().zip(0..).for_each(|(id, number)| numbers[id.index()] = Some(number));
    let variable = |&id: &InstructionId| Promotable { ty: body[id].op.ty, stores: Vec::new(), loads: Vec::new() };
    (numbers, candidates.iter().map(variable).collect())
}

/// What one variable has in one block.
#[derive(Clone, Copy, Default)]
struct Mark {
    stored: Option<ValueId>,
    is_join: bool,
    phi: Option<InstructionId>,
}

/// The lists are by a block's index.
struct BlockGraph {
    predecessors: Vec<Vec<BlockId>>,
    dominance: Dominance,
    /// The positions, in the preorder of the dominator tree, of a block and of the first that it does not dominate.
    extents: Vec<(usize, usize)>,
    frontiers: Vec<Vec<BlockId>>,
    phis: Vec<Vec<InstructionId>>,
    /// For the current variable.
    marks: Vec<Mark>,
    /// For the current variable: from each of these positions on, the nearest marked dominator.
    nearest: Vec<(usize, Option<BlockId>)>,
    /// For the current variable: the joins whose phis have no entries yet.
    unfilled: Vec<(BlockId, InstructionId)>,
}

fn extents(body: &Body, dominance: &Dominance) -> Vec<(usize, usize)> {
    let mut extents = vec![(0, 0); body.blocks.len()];
    for (position, block) in dominance.preorder().into_iter().enumerate().rev() {
        let end = extents[block.index()].1.max(position + 1);
        extents[block.index()] = (position, end);
        if let Some(parent) = dominance.parent(block) {
            extents[parent.index()].1 = extents[parent.index()].1.max(end);
        }
    }
    extents
}

impl BlockGraph {
    fn new(editor: &Editor) -> Result<Self> {
        let (body, count) = (&*editor.body, editor.body.blocks.len());
        let predecessors = body.predecessors();
        let dominance = Dominance::new(body.order[0], &predecessors);
        let mut frontiers = vec![Vec::new(); count];
        for &join in &body.order {
            for &source in &predecessors[join.index()] {
                let mut above = Some(source);
                while let Some(block) =
                    above.filter(|it| above != dominance.parent(join) && frontiers[it.index()].last() != Some(&join))
                {
                    editor.spend(1)?;
                    frontiers[block.index()].push(join);
                    above = dominance.parent(block);
                }
            }
        }
        let (extents, phis, marks) = (extents(body, &dominance), vec![Vec::new(); count], vec![Mark::default(); count]);
        Ok(Self { predecessors, dominance, extents, frontiers, phis, marks, nearest: Vec::new(), unfilled: Vec::new() })
    }

    /// Replaces the loads of a variable with the values that reach them.
    fn connect(&mut self, editor: &mut Editor, variable: &Promotable) -> Result<()> {
        let marked = self.mark(editor, variable)?;
        for &(block, load) in &variable.loads {
            editor.at = editor.body[load].span;
            let value = match self.marks[block.index()].is_join {
                true => self.phi(editor, variable.ty, block),
                false => self.at_end(editor, variable.ty, self.dominance.parent(block)),
            };
            editor.replace(load, value);
        }
        while let Some((join, phi)) = self.unfilled.pop() {
            editor.spend(self.predecessors[join.index()].len())?;
            for source in self.predecessors[join.index()].clone() {
                let value = self.at_end(editor, variable.ty, Some(source));
                editor.body[phi].op.operands.extend([value, source.into()]);
            }
        }
        marked.iter().for_each(|block| self.marks[block.index()] = Mark::default());
        Ok(())
    }

    /// Marks the blocks that store to a variable, and those where its values meet.
    fn mark(&mut self, editor: &Editor, variable: &Promotable) -> Result<Vec<BlockId>> {
        variable.stores.iter().for_each(|&(block, value)| self.marks[block.index()].stored = Some(value));
        let (mut marked, mut next): (Vec<_>, _) = (variable.stores.iter().map(|store| store.0).collect(), 0);
        while let Some(frontier) = marked.get(next).map(|block| &self.frontiers[block.index()]) {
            editor.spend(frontier.len())?;
            next += 1;
            for &join in frontier {
                let mark = &mut self.marks[join.index()];
                if !std::mem::replace(&mut mark.is_join, true) && mark.stored.is_none() {
                    marked.push(join);
                }
            }
        }
        marked.sort_unstable_by_key(|block| self.extents[block.index()].0);
        self.nearest.clear();
        let mut open: Vec<BlockId> = Vec::new();
        for block in marked.iter().copied().map(Some).chain([None]) {
            let start = block.map_or(usize::MAX, |block| self.extents[block.index()].0);
            while let Some(closed) = open.pop_if(|above| self.extents[above.index()].1 <= start) {
                self.nearest.push((self.extents[closed.index()].1, open.last().copied()));
            }
            self.nearest.push((start, block));
            open.extend(block);
        }
        Ok(marked)
    }

    fn at_end(&mut self, editor: &mut Editor, ty: TypeId, block: Option<BlockId>) -> ValueId {
        let nearest = block.and_then(|block| {
            let before = self.nearest.partition_point(|change| change.0 <= self.extents[block.index()].0);
            self.nearest[..before].last()?.1
        });
        match nearest {
            Some(block) => self.marks[block.index()].stored.unwrap_or_else(|| self.phi(editor, ty, block)),
            None => editor.undefined(ty),
        }
    }

    fn phi(&mut self, editor: &mut Editor, ty: TypeId, join: BlockId) -> ValueId {
        let made = self.marks[join.index()].phi.get_or_insert_with(|| {
            let phi = editor.new_phi(ty);
            self.phis[join.index()].push(phi);
            self.unfilled.push((join, phi));
            phi
        });
        (*made).into()
    }
}
