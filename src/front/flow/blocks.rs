//! The blocks of a function and the branches between them, read from its terminators alone.

use std::ops::RangeInclusive;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use super::Locals;
use crate::diagnostic::{Result, error};
use crate::ir::{BlockId, Dominance, Name, Opcode, Operand, Type};
use crate::text::{Body, GlobalId, Statement};

/// Where the keyword of each terminator stands, in text order. Nothing is parsed for this.
pub struct BlockEnds(Vec<usize>);

impl BlockEnds {
    pub fn new(body: Body) -> Self {
        let finders = ["br", "switch", "ret", "unreachable"].map(Finder::new);
        let mut ends: Vec<_> = finders.iter().flat_map(|finder| body.keywords(finder)).collect();
        ends.sort_unstable();
        Self(ends)
    }

    /// The block of the instruction that starts at `offset`.
    pub fn block_at(&self, offset: usize) -> usize {
        self.0.partition_point(|&end| end < offset)
    }

    pub fn of(&self, block: usize) -> usize {
        self.0[block]
    }
}

#[derive(Clone, Default)]
struct FlowBlock {
    /// Its place among the loops and the blocks outside loops, in an order in which no branch between
    /// those leads back. `None` if it cannot be reached.
    rank: Option<usize>,
    dominator: usize,
    /// A dominator further up, chosen so that a search up the tree takes logarithmic time.
    jump: usize,
    depth: usize,
}

pub struct Blocks {
    blocks: Vec<FlowBlock>,
    predecessors: Vec<Vec<BlockId>>,
}

impl Blocks {
    pub fn new<'a>(locals: &mut Locals<'_, 'a>, function: GlobalId, ends: &BlockEnds) -> Result<Self> {
        let successors = successors(locals, function, ends)?;
        let order = reverse_postorder(&successors);
        let mut blocks = vec![FlowBlock::default(); successors.len()];
        let (mut places, mut predecessors) = (vec![0; blocks.len()], vec![Vec::new(); blocks.len()]);
        for (place, &block) in order.iter().enumerate() {
            places[block] = place;
            successors[block].iter().for_each(|&next| predecessors[next].push(BlockId(block as u32)));
        }
        let dominance = Dominance::new(BlockId(0), &predecessors);
        let (mut rank, mut loop_end) = (0, 0);
        for (place, &block) in order.iter().enumerate() {
            rank += usize::from(place > loop_end);
            loop_end = predecessors[block].iter().map(|from| places[from.index()]).fold(loop_end, usize::max);
            let dominator = dominance.parent(BlockId(block as u32)).map_or(0, BlockId::index);
            let (first, second) = (blocks[dominator].jump, blocks[blocks[dominator].jump].jump);
            let [near, middle, far] = [dominator, first, second].map(|block| blocks[block].depth);
            let block = &mut blocks[block];
            (block.rank, block.dominator, block.depth) = (Some(rank), dominator, near + usize::from(place > 0));
            block.jump = if near - middle == middle - far { second } else { dominator };
        }
        Ok(Self { blocks, predecessors })
    }

    /// Those that can be reached.
    pub fn predecessors(&self, block: usize) -> impl Iterator<Item = usize> {
        self.predecessors[block].iter().map(|from| from.index())
    }

    pub fn rank(&self, block: usize) -> Option<usize> {
        self.blocks.get(block)?.rank
    }

    /// The first block on every path to `block` that has one of these ranks, or else `block` itself.
    pub fn first_dominator(&self, mut block: usize, ranks: RangeInclusive<usize>) -> usize {
        let fits = |block| self.rank(block).is_some_and(|rank| ranks.contains(&rank));
        while block != 0 && fits(self.blocks[block].dominator) {
            block = if fits(self.blocks[block].jump) { self.blocks[block].jump } else { self.blocks[block].dominator };
        }
        block
    }
}

fn successors<'a>(locals: &mut Locals<'_, 'a>, function: GlobalId, ends: &BlockEnds) -> Result<Vec<Vec<usize>>> {
    let body = locals.module.body(function);
    let (mut terminators, mut labels) = (Vec::new(), FxHashMap::default());
    for (block, &end) in ends.0.iter().enumerate() {
        let terminator = body.instruction_at(end)?;
        if let Some(terminator) = &terminator
            && let Some(Statement::Label(name, _)) = body.statement_after(terminator.span.end())?
        {
            labels.insert(name, block + 1);
        }
        terminators.push(terminator.map_or(Vec::new(), |it| targets(it.operation.opcode, &it.operation.operands)));
    }
    let mut block_of = |target: &Operand<'a>| {
        let found = match target.local() {
            Some(name) if let Some(&block) = labels.get(name) => Some(block),
            Some(&Name::Number(number)) => locals.numbering(function)?.block_offset(number).map(|at| ends.block_at(at)),
            _ => None,
        };
        found.ok_or_else(|| error(target.span, "this is no block that a branch can lead to"))
    };
    // One more block stands for whatever follows the last terminator.
    terminators.iter().chain([&Vec::new()]).map(|targets| targets.iter().map(&mut block_of).collect()).collect()
}

/// The labels that a terminator can branch to.
fn targets<'a>(opcode: Opcode, operands: &[Operand<'a>]) -> Vec<Operand<'a>> {
    match (opcode, operands) {
        (Opcode::Br, [condition, then, otherwise]) if let Some(truth) = condition.unsigned() => {
            vec![if truth == 0 { otherwise } else { then }.clone()]
        }
        _ => operands.iter().filter(|operand| operand.ty == Type::Label).cloned().collect(),
    }
}

fn reverse_postorder(successors: &[Vec<usize>]) -> Vec<usize> {
    let (mut order, mut seen, mut path) = (Vec::new(), vec![false; successors.len()], vec![(0, 0)]);
    seen[0] = true;
    while let Some((block, done)) = path.pop() {
        match successors[block].iter().rev().nth(done) {
            Some(&next) => {
                path.push((block, done + 1));
                path.extend((!std::mem::replace(&mut seen[next], true)).then_some((next, 0)));
            }
            None => order.push(block),
        }
    }
    order.reverse();
    order
}
