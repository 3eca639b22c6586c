//! Folds constants, and the branches that they decide.

use rustc_hash::{FxHashMap, FxHashSet};

use super::editor::{Editor, Offset, Step, order_blocks, rename_predecessors};
use crate::diagnostic::Result;
use crate::dxil::records;
use crate::ir::{BlockId, InstructionId, Op, Opcode, ValueId};

/// A loop that nothing enters is found only after a round, so folding what follows it takes another.
const ROUNDS: usize = 4;

pub fn run(editor: &mut Editor) -> Result<()> {
    for _ in 0..ROUNDS {
        let mut edges = Edges::new(editor);
        editor.rewrite(|editor, id| match editor.body[id].op.opcode {
            Opcode::GetElementPtr => shorten_address(editor, id),
            _ => Ok(edges.fold(editor, id)),
        })?;
        if !edges.has_changed {
            break;
        }
        order_blocks(editor.body);
    }
    join_blocks(editor);
    Ok(())
}

/// Makes one `getelementptr` of two that have constant indices, so that no chain of them is long.
fn shorten_address(editor: &mut Editor, id: InstructionId) -> Result<Step> {
    let outer = &editor.body[id].op;
    let Some(inner) = editor.made_by(outer.operands[0], Opcode::GetElementPtr) else { return Ok(Step::Keep) };
    let (base, mut offset) = (inner.operands[0], Offset::default());
    [inner, outer].into_iter().try_for_each(|link| editor.add_link(link, &mut offset))?;
    Ok(if offset.terms.is_empty() { Step::Replace(editor.displace(base, &offset)) } else { Step::Keep })
}

/// Which branches can still be taken.
struct Edges {
    /// By a block's index, how many lead to it.
    entering: Vec<usize>,
    dead: FxHashSet<(BlockId, BlockId)>,
    has_changed: bool,
}

fn count_entering(editor: &Editor) -> Vec<usize> {
    let mut entering = vec![0; editor.body.blocks.len()];
    entering[editor.body.order[0].index()] = 1;
    editor.body.order.iter().flat_map(|&block| editor.body.successors(block)).for_each(|to| entering[to.index()] += 1);
    entering
}

impl Edges {
    fn new(editor: &Editor) -> Self {
        Self { entering: count_entering(editor), dead: FxHashSet::default(), has_changed: false }
    }

    fn fold(&mut self, editor: &mut Editor, id: InstructionId) -> Step {
        let (block, op) = (editor.current_block(), &editor.body[id].op);
        let folded = match op.opcode {
            Opcode::Br | Opcode::Switch if self.entering[block.index()] == 0 => {
                self.take_only(None, block, op);
                None
            }
            _ if self.entering[block.index()] == 0 => None,
            Opcode::Br | Opcode::Switch => {
                if let Some(target) = sole_target(editor, op) {
                    self.take_only(Some(target), block, op);
                    editor.body[id].op = Op::new(Opcode::Br, [target.into()]);
                    editor.body[id].attachments.retain(|attached| *attached.kind == *records::LOOP.as_bytes());
                }
                None
            }
            Opcode::Phi => self.sole_value(editor, id),
            Opcode::Call | Opcode::Load | Opcode::Store | Opcode::Alloca => None,
            _ => {
                let op = std::mem::take(&mut editor.body[id].op);
                let simplified = editor.simplified(&op, editor.body[id].ty);
                editor.body[id].op = op;
                simplified
            }
        };
        folded.map_or(Step::Keep, Step::Replace)
    }

    fn take_only(&mut self, taken: Option<BlockId>, from: BlockId, branch: &Op) {
        self.has_changed = true;
        for target in branch.operands.iter().filter_map(|operand| operand.block()) {
            self.entering[target.index()] -= 1;
            if Some(target) != taken {
                self.dead.insert((from, target));
            }
        }
        taken.inspect(|taken| self.entering[taken.index()] += 1);
    }

    /// The value that a phi has whichever way control comes.
    fn sole_value(&self, editor: &Editor, phi: InstructionId) -> Option<ValueId> {
        let is_live =
            |source: ValueId| !self.dead.contains(&(source.block().unwrap_or_default(), editor.current_block()));
        let entries = editor.body[phi].op.operands.as_chunks().0.iter();
        let mut values =
            entries.filter(|&&[value, source]| value != phi.into() && is_live(source)).map(|entry| entry[0]);
        let first = values.next()?;
        // An instruction may not be defined on the paths that bring an undefined value.
        values.try_fold(first, |sole, value| match (sole, value) {
            _ if sole == value => Some(sole),
            (ValueId::Constant(_), _) if editor.is_undefined(value) => Some(sole),
            (_, ValueId::Constant(_)) if editor.is_undefined(sole) => Some(value),
            _ => None,
        })
    }
}

/// Where a conditional branch is sure to go.
fn sole_target(editor: &Editor, branch: &Op) -> Option<BlockId> {
    match (branch.opcode, &branch.operands[..]) {
        (Opcode::Br, &[_, first, second]) if first == second => first.block(),
        (Opcode::Br, &[condition, first, second]) => {
            if editor.program.signed(condition)? != 0 { first } else { second }.block()
        }
        (Opcode::Switch, &[value, default, ref cases @ ..])
            if cases.is_empty() || editor.program.signed(value).is_some() =>
        {
            cases.as_chunks().0.iter().find(|[case, _]| *case == value).map_or(default, |case| case[1]).block()
        }
        _ => None,
    }
}

/// Joins each block to the one before it, if that is the only way in and has no other way out.
fn join_blocks(editor: &mut Editor) {
    let (entering, mut joined) = (count_entering(editor), FxHashMap::default());
    for block in editor.body.order.clone() {
        while let Some(&last) = editor.body[block].instructions.last()
            && let (Opcode::Br, &[ValueId::Block(next)]) =
                (editor.body[last].op.opcode, &editor.body[last].op.operands[..])
            && entering[next.index()] == 1
        {
            editor.body[block].instructions.pop();
            for id in std::mem::take(&mut editor.body[next].instructions) {
                match editor.body[id].op.opcode {
                    Opcode::Phi => editor.replace(id, editor.body[id].op.operands[0]),
                    _ => editor.body[block].instructions.push(id),
                }
            }
            joined.insert(next, block);
        }
    }
    if !joined.is_empty() {
        editor.body.order.retain(|block| !joined.contains_key(block));
        rename_predecessors(editor.body, |block| joined.get(&block).copied());
        editor.apply_replacements();
    }
}
