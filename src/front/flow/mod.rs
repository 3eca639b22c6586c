//! Follows a value back to where it came from: through phi, select, aggregates, calls and memory.
//!
//! Only the instructions on the way are parsed, so the cost follows the question, not the module. What
//! one question finds is kept in a graph, and the next does not walk it again.

mod blocks;
mod frames;
mod graph;
mod links;
mod locals;
mod memory;
mod offsets;
mod pieces;
mod pointers;
mod values;

use std::collections::hash_map::Entry;

use rustc_hash::FxHashMap;

use self::frames::{FrameId, Frames};
use self::graph::Graph;
pub use self::graph::{Beginning, NodeId};
use self::links::Links;
pub use self::locals::Locals;
use self::memory::{CellId, Memory, Moment};
use self::pieces::{Piece, Pieces};
use super::reach::Reach;
use crate::diagnostic::limits::Budget;
use crate::diagnostic::{Result, Span};
use crate::ir::{Layouts, Name, Operand};
use crate::text::{GlobalId, Module};

/// The steps that making a node counts for, since a node takes memory as well as time.
const STEPS_PER_NODE: usize = 32;
/// A module counts as at least this large, so that a small one can call its functions from many places.
const LEAST_BYTES: usize = 1 << 20;

/// What has been read of a module's code.
pub struct Code<'m, 'a> {
    pub module: &'m Module<'a>,
    pub reach: &'m Reach,
    pub locals: Locals<'m, 'a>,
    pieces: Pieces<'m, 'a>,
    frames: Frames<'a>,
    links: Links<'a>,
    budget: Budget,
}

impl<'m, 'a> Code<'m, 'a> {
    pub fn layouts(&self) -> &'m Layouts<'m, 'a> {
        self.pieces.layouts
    }

    /// Counts steps against the limit that keeps the time linear in the module's size.
    pub fn spend(&self, steps: usize, at: Span) -> Result<()> {
        self.budget.spend(steps, at)
    }

    fn spend_on_node(&self, at: Span) -> Result<()> {
        self.spend(STEPS_PER_NODE, at)
    }
}

/// What a value of the graph is the value of.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Place<'a> {
    Local(FrameId, Name<'a>, Piece),
    Cell(CellId, FrameId, Moment),
    /// Part of a global variable, when the module's code is called from outside.
    AtStart(CellId),
    /// The same, at any time.
    Ever(CellId),
}

pub struct Flow<'m, 'a> {
    pub code: Code<'m, 'a>,
    pub graph: Graph<'a>,
    values: FxHashMap<Place<'a>, NodeId>,
    /// The values whose inputs are yet to be found, each with a use of it.
    pending: Vec<(NodeId, Place<'a>, Span)>,
    memory: Memory<'a>,
}

impl<'m, 'a> Flow<'m, 'a> {
    pub fn new(module: &'m Module<'a>, layouts: &'m Layouts<'m, 'a>, reach: &'m Reach) -> Self {
        let code = Code {
            module,
            reach,
            locals: Locals::new(module),
            pieces: Pieces::new(layouts),
            frames: Frames::default(),
            links: Links::new(),
            budget: Budget::for_flow(module.code().len().max(LEAST_BYTES)),
        };
        let (graph, values, pending, memory) = Default::default();
        Self { code, graph, values, pending, memory }
    }

    /// Adds `operand` to the graph, with all that it can come from. `function` must be one that stays.
    pub fn trace(&mut self, function: GlobalId, operand: &Operand<'a>) -> Result<NodeId> {
        let (frame, traced) = (self.code.any_frame(function)?, self.graph.add_value());
        let mut outcome = self.follow_whole(traced, frame, operand);
        while let Some((value, place, at)) = self.pending.pop() {
            outcome = outcome.and_then(|()| match place {
                Place::Local(frame, name, piece) => self.expand_local(value, (frame, name, piece), at),
                Place::Cell(cell, frame, moment) => self.expand_cell(value, (cell, frame, moment), at),
                Place::AtStart(cell) => self.expand_start(value, cell, at),
                Place::Ever(cell) => self.expand_ever(value, cell, at),
            });
            if outcome.is_err() {
                self.graph.add_source(value, Beginning::Unsure(at));
            }
        }
        outcome.map(|()| traced)
    }

    /// What `read` makes of the one constant that `operand` is. Otherwise, the place that keeps it
    /// from being one.
    pub fn constant<T>(
        &mut self,
        function: GlobalId,
        operand: &Operand<'a>,
        read: impl Fn(&Operand<'a>) -> Option<T>,
    ) -> Result<std::result::Result<T, Span>> {
        let constant = match operand.local() {
            Some(_) => self.trace(function, operand).map(|value| self.graph.constant(value))?,
            None => Ok(operand),
        };
        Ok(constant.map_err(|cause| cause.unwrap_or(operand.span)).and_then(|it| read(it).ok_or(it.span)))
    }

    /// Says that `user` can be the value of `place`, which is used `at`.
    fn connect(&mut self, user: NodeId, place: Place<'a>, at: Span) -> Result<()> {
        self.code.spend(4, at)?;
        let input = match self.values.entry(place) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(slot) => {
                self.code.spend_on_node(at)?;
                let value = self.graph.add_value();
                self.pending.push((value, slot.key().clone(), at));
                *slot.insert(value)
            }
        };
        self.graph.add_input(user, input);
        Ok(())
    }

    /// Says that `user` can begin at `source`.
    fn end(&mut self, user: NodeId, source: Beginning<'a>) -> Result<()> {
        self.code.spend_on_node(source.span())?;
        self.graph.add_source(user, source);
        Ok(())
    }
}
