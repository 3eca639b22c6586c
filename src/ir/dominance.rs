//! Which blocks lie on every path to which others.

use super::BlockId;

const NONE: usize = usize::MAX;

/// The tree of dominators. Each block's descendants have the positions right after its own.
pub struct Dominance {
    /// By a block's index.
    parents: Vec<Option<BlockId>>,
    /// Each block's position, and the size of its subtree; 0 if it cannot be reached.
    subtrees: Vec<(usize, usize)>,
}

impl Dominance {
    pub fn is_reachable(&self, block: BlockId) -> bool {
        self.subtrees[block.index()].1 > 0
    }

    /// Whether every path to `below`, which must be reachable, passes `above`. A block dominates itself.
    pub fn dominates(&self, above: BlockId, below: BlockId) -> bool {
        let (start, size) = self.subtrees[above.index()];
        (start..start + size).contains(&self.subtrees[below.index()].0)
    }

    /// A block's immediate dominator.
    pub fn parent(&self, block: BlockId) -> Option<BlockId> {
        self.parents[block.index()]
    }

    /// The reachable blocks, each before those that it dominates, which follow it directly.
    pub fn preorder(&self) -> Vec<BlockId> {
        let blocks = (0..self.subtrees.len() as u32).map(BlockId);
        let mut blocks: Vec<_> = blocks.filter(|&block| self.is_reachable(block)).collect();
        blocks.sort_unstable_by_key(|block| self.subtrees[block.index()].0);
        blocks
    }

    pub fn new(entry: BlockId, predecessors: &[Vec<BlockId>]) -> Self {
        let (blocks, parents, visit_numbers) = depth_first(entry, predecessors);
        let edges_into = |node: usize| {
            predecessors[blocks[node]].iter().map(|from| visit_numbers[from.index()]).filter(|&from| from != NONE)
        };
        let dominators = immediate_dominators(&parents, edges_into);
        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|node| sizes[dominators[node]] += sizes[node]);
        let (mut subtrees, mut next_free) = (vec![(0, 0); predecessors.len()], vec![1; blocks.len()]);
        let mut parents = vec![None; predecessors.len()];
        subtrees[entry.index()] = (0, sizes[0]);
        for node in 1..blocks.len() {
            let start = next_free[dominators[node]];
            next_free[dominators[node]] += sizes[node];
            next_free[node] = start + 1;
            subtrees[blocks[node]] = (start, sizes[node]);
            parents[blocks[node]] = Some(BlockId(blocks[dominators[node]] as u32));
        }
        Self { parents, subtrees }
    }
}

/// The reachable blocks in depth-first order, the parent of each by that order, and each block's place in it.
fn depth_first(entry: BlockId, predecessors: &[Vec<BlockId>]) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let mut successors = vec![Vec::new(); predecessors.len()];
    for (to, sources) in predecessors.iter().enumerate() {
        sources.iter().for_each(|from| successors[from.index()].push(to));
    }
    let (mut blocks, mut parents, mut numbers) = (Vec::new(), Vec::new(), vec![NONE; predecessors.len()]);
    let mut pending = vec![(entry.index(), 0)];
    while let Some((block, parent)) = pending.pop() {
        if numbers[block] == NONE {
            numbers[block] = blocks.len();
            pending.extend(successors[block].iter().map(|&next| (next, blocks.len())));
            blocks.push(block);
            parents.push(parent);
        }
    }
    (blocks, parents, numbers)
}

/// Lengauer and Tarjan's algorithm with path compression, over nodes in depth-first order. The
/// usual iterative one is quadratic on a long row of early returns.
fn immediate_dominators<I: Iterator<Item = usize>>(parents: &[usize], edges_into: impl Fn(usize) -> I) -> Vec<usize> {
    let count = parents.len();
    let (mut semi, mut best): (Vec<_>, Vec<_>) = ((0..count).collect(), (0..count).collect());
    let (mut ancestors, mut dominators, mut buckets) = (vec![NONE; count], vec![0; count], vec![Vec::new(); count]);
    let mut path = Vec::new();
    // The node with the least semidominator on the linked path above `node`.
    let mut least = |node: usize, ancestors: &mut [usize], semi: &[usize]| {
        let mut top = node;
        while ancestors[top] != NONE && ancestors[ancestors[top]] != NONE {
            path.push(top);
            top = ancestors[top];
        }
        while let Some(step) = path.pop() {
            let above = ancestors[step];
            best[step] = std::cmp::min_by_key(best[step], best[above], |&it| semi[it]);
            ancestors[step] = ancestors[above];
        }
        best[node]
    };
    for node in (1..count).rev() {
        for from in edges_into(node) {
            semi[node] = semi[node].min(semi[least(from, &mut ancestors, &semi)]);
        }
        buckets[semi[node]].push(node);
        ancestors[node] = parents[node];
        for waiting in std::mem::take(&mut buckets[parents[node]]) {
            let lowest = least(waiting, &mut ancestors, &semi);
            dominators[waiting] = if semi[lowest] < semi[waiting] { lowest } else { parents[node] };
        }
    }
    for node in 1..count {
        if dominators[node] != semi[node] {
            dominators[node] = dominators[dominators[node]];
        }
    }
    dominators
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::{BlockId, Dominance};

    proptest! {
        #![proptest_config(crate::seeded())]

        /// A block dominates those that cannot be reached without it.
        #[test]
        fn dominance_agrees_with_its_definition(edges in prop::collection::vec((0..9usize, 1..9usize), 0..20)) {
            let reached_without = |removed: usize| {
                let mut reached = vec![removed != 0; 1];
                reached.resize(9, false);
                for (from, to) in std::iter::repeat_n(&edges, 9).flatten() {
                    reached[*to] |= reached[*from] && *to != removed;
                }
                reached
            };
            let mut predecessors = vec![Vec::new(); 9];
            edges.iter().for_each(|&(from, to)| predecessors[to].push(BlockId(from as u32)));
            let (dominance, reachable) = (Dominance::new(BlockId(0), &predecessors), reached_without(9));
            for (below, is_reachable) in reachable.into_iter().enumerate() {
                prop_assert_eq!(dominance.is_reachable(BlockId(below as u32)), is_reachable);
                for above in (0..9).filter(|_| is_reachable) {
                    prop_assert_eq!(dominance.dominates(BlockId(above as u32), BlockId(below as u32)), !reached_without(above)[below]);
                }
            }
        }
    }
}
