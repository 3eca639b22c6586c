//! The rules of SSA form: phis agree with the branches, and a value is defined on every path to its uses.

use super::locals::{LocalId, Locals, Role};
use crate::diagnostic::{Diagnostics, Result, Span, error};

const NONE: usize = usize::MAX;

/// Where a value is needed.
#[derive(Clone, Copy)]
pub enum Needed {
    In(u32),
    /// By a phi, at the end of the block with this label.
    After(LocalId),
}

#[derive(Default)]
pub struct ControlFlow {
    /// The block of each branch, and its target.
    pub branches: Vec<(u32, LocalId, Span)>,
    /// The block of each phi, and the blocks that it lists.
    pub phis: Vec<(u32, Vec<LocalId>, Span)>,
    /// The uses of values that are not defined earlier in the same block.
    pub uses: Vec<(LocalId, Needed, Span)>,
}

impl ControlFlow {
    /// All locals must be defined as what they are used for.
    pub fn check(&self, locals: &Locals, block_count: usize) -> Result<()> {
        let number = |label: LocalId| if let Role::Block(number) = locals[label].role { number as usize } else { 0 };
        let (mut faults, mut predecessors) = (Diagnostics::default(), vec![Vec::new(); block_count]);
        for &(from, to, at) in &self.branches {
            predecessors[number(to)].push(from as usize);
            if number(to) == 0 {
                faults.add(error(at, "nothing can branch to a function's first block"));
            }
        }
        for (block, labels, at) in &self.phis {
            let mut listed: Vec<_> = labels.iter().map(|&label| number(label)).collect();
            listed.sort_unstable();
            if listed != predecessors[*block as usize] {
                faults.add(error(*at, "this phi does not list each branch to its block once"));
            }
        }
        let dominance = Dominance::new(&predecessors);
        for &(id, needed, at) in &self.uses {
            let Role::Value { block: defined, .. } = locals[id].role else { continue };
            let (block, comes_first) = match needed {
                Needed::In(block) => (block as usize, block != defined),
                Needed::After(label) => (number(label), true),
            };
            if dominance.is_reachable(block) && !(comes_first && dominance.dominates(defined as usize, block)) {
                let message = format!("`{}` is not defined on every path to this use", locals[id].name.local());
                faults.add(error(at, message).also(locals[id].span, "defined here"));
            }
        }
        faults.finish()
    }
}

/// The tree of dominators. Each block's descendants have the positions right after its own.
struct Dominance {
    /// Each block's position, and the size of its subtree; 0 if it cannot be reached.
    subtrees: Vec<(usize, usize)>,
}

impl Dominance {
    fn is_reachable(&self, block: usize) -> bool {
        self.subtrees[block].1 > 0
    }

    fn dominates(&self, above: usize, below: usize) -> bool {
        let (start, size) = self.subtrees[above];
        (start..start + size).contains(&self.subtrees[below].0)
    }

    fn new(predecessors: &[Vec<usize>]) -> Self {
        let (blocks, parents, visit_numbers) = depth_first(predecessors);
        let edges_into = |node: usize| {
            predecessors[blocks[node]].iter().map(|&from| visit_numbers[from]).filter(|&from| from != NONE)
        };
        let dominators = immediate_dominators(&parents, edges_into);
        let mut sizes = vec![1; blocks.len()];
        (1..blocks.len()).rev().for_each(|node| sizes[dominators[node]] += sizes[node]);
        let (mut subtrees, mut next_free) = (vec![(0, 0); predecessors.len()], vec![1; blocks.len()]);
        subtrees[0] = (0, sizes[0]);
        for node in 1..blocks.len() {
            let start = next_free[dominators[node]];
            next_free[dominators[node]] += sizes[node];
            next_free[node] = start + 1;
            subtrees[blocks[node]] = (start, sizes[node]);
        }
        Self { subtrees }
    }
}

/// The reachable blocks in depth-first order, the parent of each by that order, and each block's place in it.
fn depth_first(predecessors: &[Vec<usize>]) -> (Vec<usize>, Vec<usize>, Vec<usize>) {
    let mut successors = vec![Vec::new(); predecessors.len()];
    for (to, sources) in predecessors.iter().enumerate() {
        sources.iter().for_each(|&from| successors[from].push(to));
    }
    let (mut blocks, mut parents, mut numbers) = (Vec::new(), Vec::new(), vec![NONE; predecessors.len()]);
    let mut pending = vec![(0, 0)];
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

    use super::Dominance;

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
            edges.iter().for_each(|&(from, to)| predecessors[to].push(from));
            let (dominance, reachable) = (Dominance::new(&predecessors), reached_without(9));
            for (below, is_reachable) in reachable.into_iter().enumerate() {
                prop_assert_eq!(dominance.is_reachable(below), is_reachable);
                for above in (0..9).filter(|_| is_reachable) {
                    prop_assert_eq!(dominance.dominates(above, below), !reached_without(above)[below]);
                }
            }
        }
    }
}
