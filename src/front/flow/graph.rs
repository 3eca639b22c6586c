//! Values, and for each the values and sources that it can come from.

use super::pieces::are_equal;
use crate::diagnostic::Span;
use crate::ir::Operand;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct NodeId(u32);

impl NodeId {
    pub fn index(self) -> usize {
        self.0 as usize
    }
}

/// Where a value begins.
pub enum Beginning<'a> {
    Constant(Operand<'a>),
    /// A call to a function without a body.
    Call(Span),
    /// Arithmetic, or what comes from outside the module.
    Dynamic(Span),
    /// A place past which the value cannot be followed.
    Unsure(Span),
}

impl Beginning<'_> {
    pub fn span(&self) -> Span {
        match self {
            Self::Constant(Operand { span, .. }) | Self::Call(span) | Self::Dynamic(span) | Self::Unsure(span) => *span,
        }
    }
}

/// What all the sources of a value have in common. Each holds an index into `Graph::sources`.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Verdict {
    Undefined,
    Constant(u32),
    /// With a source that keeps it from being one constant.
    Varies(u32),
}

/// Ends a list of edges.
const NONE: u32 = u32::MAX;

struct GraphNode {
    last_input: u32,
    last_user: u32,
    source: u32,
    verdict: Verdict,
    /// The last search that came by.
    seen_by: u32,
}

struct Edge {
    input: NodeId,
    user: NodeId,
    previous_input: u32,
    previous_user: u32,
}

#[derive(Default)]
pub struct Graph<'a> {
    nodes: Vec<GraphNode>,
    edges: Vec<Edge>,
    sources: Vec<Beginning<'a>>,
    searches: u32,
}

impl<'a> Graph<'a> {
    pub fn add_value(&mut self) -> NodeId {
        self.nodes.push(GraphNode {
            last_input: NONE,
            last_user: NONE,
            source: NONE,
            verdict: Verdict::Undefined,
            seen_by: 0,
        });
        NodeId(self.nodes.len() as u32 - 1)
    }

    pub fn add_source(&mut self, user: NodeId, source: Beginning<'a>) {
        let (value, index) = (self.add_value(), self.sources.len() as u32);
        let verdict = if matches!(source, Beginning::Constant(_)) { Verdict::Constant } else { Verdict::Varies };
        (self.nodes[value.index()].source, self.nodes[value.index()].verdict) = (index, verdict(index));
        self.sources.push(source);
        self.add_input(user, value);
    }

    /// A verdict changes at most twice, so all edges together take linear time.
    pub fn add_input(&mut self, user: NodeId, input: NodeId) {
        let edge = self.edges.len() as u32;
        let previous_input = std::mem::replace(&mut self.nodes[user.index()].last_input, edge);
        let previous_user = std::mem::replace(&mut self.nodes[input.index()].last_user, edge);
        self.edges.push(Edge { input, user, previous_input, previous_user });
        let (mut next, mut pending) = (Some((user, input)), Vec::new());
        while let Some((user, input)) = next {
            let verdict = self.merge(self.nodes[user.index()].verdict, self.nodes[input.index()].verdict);
            if std::mem::replace(&mut self.nodes[user.index()].verdict, verdict) != verdict {
                pending.extend(self.users(user).map(|further| (further, user)));
            }
            next = pending.pop();
        }
    }

    fn merge(&self, known: Verdict, new: Verdict) -> Verdict {
        match (known, new) {
            (Verdict::Varies(_), _) | (_, Verdict::Undefined) => known,
            (Verdict::Constant(a), Verdict::Constant(b)) => match [a, b].map(|index| &self.sources[index as usize]) {
                [Beginning::Constant(first), Beginning::Constant(second)] if a == b || are_equal(first, second) => {
                    known
                }
                _ => Verdict::Varies(b),
            },
            _ => new,
        }
    }

    fn users(&self, value: NodeId) -> impl Iterator<Item = NodeId> {
        let last = self.edges.get(self.nodes[value.index()].last_user as usize);
        std::iter::successors(last, |edge| self.edges.get(edge.previous_user as usize)).map(|edge| edge.user)
    }

    /// The one constant that `value` is. Otherwise a place that keeps it from being one, unless it is undefined.
    pub fn constant(&self, value: NodeId) -> Result<&Operand<'a>, Option<Span>> {
        match self.nodes[value.index()].verdict {
            Verdict::Constant(index) if let Beginning::Constant(constant) = &self.sources[index as usize] => {
                Ok(constant)
            }
            Verdict::Constant(index) | Verdict::Varies(index) => Err(Some(self.sources[index as usize].span())),
            Verdict::Undefined => Err(None),
        }
    }

    /// Everything that any of `values` can come from.
    pub fn sources(&mut self, values: impl IntoIterator<Item = NodeId>) -> Vec<&Beginning<'a>> {
        self.searches += 1;
        let (mut pending, mut found) = (Vec::from_iter(values), Vec::new());
        while let Some(value) = pending.pop() {
            let node = &mut self.nodes[value.index()];
            if std::mem::replace(&mut node.seen_by, self.searches) != self.searches {
                found.extend(self.sources.get(node.source as usize));
                let last = self.edges.get(node.last_input as usize);
                let inputs = std::iter::successors(last, |edge| self.edges.get(edge.previous_input as usize));
                pending.extend(inputs.map(|edge| edge.input));
            }
        }
        found
    }

    /// For each value, by its index, the union of the flags that `of_source` gives its sources.
    pub fn spread<F: bitflags::Flags + Copy>(&self, of_source: impl Fn(&Beginning<'a>) -> F) -> Vec<F> {
        let own = |node: &GraphNode| self.sources.get(node.source as usize).map_or(F::empty(), &of_source);
        let mut flags: Vec<F> = self.nodes.iter().map(own).collect();
        let mut pending: Vec<_> = (0..).map(NodeId).zip(&flags).filter(|it| !it.1.is_empty()).map(|it| it.0).collect();
        while let Some(value) = pending.pop() {
            let gained = flags[value.index()];
            for user in self.users(value) {
                if !flags[user.index()].contains(gained) {
                    flags[user.index()].insert(gained);
                    pending.push(user);
                }
            }
        }
        flags
    }
}
