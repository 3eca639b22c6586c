//! Follows a read back to the writes that can reach it, along the branches and through calls.

use std::collections::hash_map::Entry;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::blocks::{BlockEnds, Blocks};
use super::frames::{Caller, FrameId};
use super::graph::{Beginning, NodeId};
use super::pieces::{Piece, zero};
use super::pointers::{OUTSIDE, Object, ObjectAddress, Pointer, UNSURE, Write, Written};
use super::{Flow, Place};
use crate::diagnostic::limits::FOLLOWED_ELEMENTS;
use crate::diagnostic::{Result, Span};
use crate::front::reach::Root;
use crate::ir::Operand;
use crate::text::GlobalId;

/// Writes up to this size are found by their offsets; each larger one is held against every read.
const NARROW: u64 = 64;

/// Some bytes of an object, by its index in `Memory::cells`.
pub type CellId = usize;

/// When a cell is looked at, in one frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Moment {
    /// After the event with this index.
    After(usize),
    /// At the start of this block.
    Entering(usize),
}

/// What can change a cell.
enum Event<'a> {
    Write(Rc<Write<'a>>),
    /// A call, whose frame has events of its own.
    Call(FrameId),
}

struct Cell<'a> {
    object: Object,
    piece: Piece,
    /// For each frame, with their offsets, in text order.
    events: FxHashMap<FrameId, Vec<(usize, Event<'a>)>>,
    /// The frames that write it and that no instruction calls.
    roots: Vec<FrameId>,
}

/// The writes to one object.
#[derive(Default)]
struct Writes<'a> {
    /// Sorted by offset.
    narrow: Vec<(i64, Rc<Write<'a>>)>,
    broad: Vec<Rc<Write<'a>>>,
}

#[derive(Default)]
pub struct Memory<'a> {
    cells: Vec<Rc<Cell<'a>>>,
    cell_ids: FxHashMap<(Object, Piece), CellId>,
    writes: FxHashMap<Object, Writes<'a>>,
    block_ends: FxHashMap<GlobalId, Rc<BlockEnds>>,
    blocks: FxHashMap<GlobalId, Result<Rc<Blocks>>>,
    /// The ranks of the blocks in which a cell has events, sorted.
    ranks: FxHashMap<(CellId, FrameId), Vec<usize>>,
}

impl<'a> Flow<'_, 'a> {
    /// Says that `user` is `piece` of what `pointer` points to when the instruction at `read_at` runs.
    pub(super) fn follow_read(
        &mut self,
        user: NodeId,
        frame: FrameId,
        pointer: &Operand<'a>,
        piece: Piece,
        read_at: Span,
    ) -> Result<()> {
        for ObjectAddress { object, offsets } in self.code.addresses(frame, pointer)? {
            let node = &self.code.links.pointers.nodes[object];
            let last = node.size.map_or(i64::MAX, |size| (i128::from(size) - i128::from(piece.end())) as i64);
            let starts = offsets.within(-(piece.start.min(1 << 62) as i64)..=last);
            let count = starts.clone().take(FOLLOWED_ELEMENTS + 1).count();
            if object == OUTSIDE {
                self.end(user, Beginning::Dynamic(read_at))?;
            } else if object == UNSURE || node.has_escaped || !(1..=FOLLOWED_ELEMENTS).contains(&count) {
                self.end(user, Beginning::Unsure(read_at))?;
            } else {
                for start in starts {
                    let piece = Piece { start: piece.start.saturating_add_signed(start), ..piece };
                    let cell = self.cell(object, piece, read_at)?;
                    match self.changes_at_any_time(cell)? {
                        true => self.connect(user, Place::Ever(cell), read_at)?,
                        false => self.follow_back(user, cell, frame, read_at.start(), read_at)?,
                    }
                }
            }
        }
        Ok(())
    }

    fn global_of(&self, object: Object) -> Option<GlobalId> {
        if let Pointer::Global(global) = self.code.links.pointers.nodes[object].pointer { Some(global) } else { None }
    }

    fn is_on_stack_of(&self, object: Object, frame: FrameId) -> bool {
        matches!(self.code.links.pointers.nodes[object].pointer, Pointer::Local(owner, _) if owner == frame)
    }

    /// Whether other threads, or calls through pointers, can write it.
    fn changes_at_any_time(&mut self, cell: CellId) -> Result<bool> {
        let cell = self.memory.cells[cell].clone();
        let Some(global) = self.global_of(cell.object) else { return Ok(false) };
        let is_indirect = |&root: &FrameId| matches!(self.code.caller_of(root), Caller::Indirect);
        Ok(cell.roots.first().is_some_and(is_indirect) || self.code.variable(global)?.address_space() != 0)
    }

    /// The offsets at which `write` can begin and touch `piece` of `object`.
    fn starts(&self, write: &Write, object: Object, piece: Piece) -> impl Iterator<Item = i64> + use<> {
        let offsets = self.code.links.pointers.offsets_into(write.pointer, object).expect("it writes to the object");
        let [start, end] = [piece.start, piece.end()].map(|offset| offset.min(1 << 62) as i64);
        offsets.within(match write.size {
            Some(size) => (start + 1).saturating_sub_unsigned(size)..=end - 1,
            None => i64::MIN..=i64::MAX,
        })
    }

    fn writes_to(&mut self, object: Object, piece: Piece) -> Vec<Rc<Write<'a>>> {
        let pointers = &self.code.links.pointers;
        let writes = self.memory.writes.entry(object).or_insert_with(|| {
            let mut writes = Writes::default();
            for write in pointers.nodes[object].writes.iter().cloned() {
                match pointers.offsets_into(write.pointer, object).and_then(|offsets| offsets.exact()) {
                    Some(start) if write.size.is_some_and(|size| size <= NARROW) => writes.narrow.push((start, write)),
                    _ => writes.broad.push(write),
                }
            }
            writes.narrow.sort_by_key(|write| write.0);
            writes
        });
        let before = |offset: i128| writes.narrow.partition_point(|write| i128::from(write.0) < offset);
        let near = &writes.narrow[before(i128::from(piece.start) - i128::from(NARROW))..before(piece.end().into())];
        near.iter().map(|write| &write.1).chain(&writes.broad).cloned().collect()
    }

    fn cell(&mut self, object: Object, piece: Piece, read_at: Span) -> Result<CellId> {
        if let Some(&known) = self.memory.cell_ids.get(&(object, piece)) {
            return Ok(known);
        }
        let mut cell = Cell { object, piece, events: FxHashMap::default(), roots: Vec::new() };
        for write in self.writes_to(object, piece) {
            self.code.spend(1, read_at)?;
            let is_event = self.starts(&write, object, piece).next().is_some();
            let mut next = is_event.then(|| (write.frame, write.span.start(), Event::Write(write)));
            while let Some((frame, at, event)) = next.take() {
                self.code.spend_on_node(read_at)?;
                let events = cell.events.entry(frame).or_default();
                events.push((at, event));
                match self.code.caller_of(frame) {
                    _ if events.len() > 1 || self.is_on_stack_of(object, frame) => {}
                    Caller::Call(caller, call) => next = Some((caller, call.span.start(), Event::Call(frame))),
                    _ => cell.roots.push(frame),
                }
            }
        }
        cell.events.values_mut().for_each(|events| events.sort_by_key(|event| event.0));
        cell.roots.sort_by_key(|&root| !matches!(self.code.caller_of(root), Caller::Indirect));
        self.memory.cells.push(Rc::new(cell));
        Ok(*self.memory.cell_ids.entry((object, piece)).or_insert(self.memory.cells.len() - 1))
    }

    fn block_ends(&mut self, frame: FrameId) -> Rc<BlockEnds> {
        let (module, function) = (self.code.module, self.code.function_of(frame));
        self.memory.block_ends.entry(function).or_insert_with(|| Rc::new(BlockEnds::new(module.body(function)))).clone()
    }

    /// Says that `user` can be what `cell` holds before the instruction that starts at `offset`.
    fn follow_back(&mut self, user: NodeId, cell: CellId, frame: FrameId, offset: usize, at: Span) -> Result<()> {
        let known = self.memory.cells[cell].clone();
        let Some(events) = known.events.get(&frame) else {
            return self.connect(user, Place::Cell(cell, frame, Moment::Entering(0)), at);
        };
        let (ends, earlier) = (self.block_ends(frame), events.partition_point(|event| event.0 < offset));
        let block = ends.block_at(offset);
        let moment = match earlier.checked_sub(1).map(|last| (last, ends.block_at(events[last].0))) {
            // The first block runs once, before all others.
            Some((last, its_block)) if its_block == block || its_block == 0 && earlier == events.len() => {
                Moment::After(last)
            }
            _ => Moment::Entering(block),
        };
        self.connect(user, Place::Cell(cell, frame, moment), at)
    }

    pub(super) fn expand_cell(
        &mut self,
        value: NodeId,
        (cell, frame, moment): (CellId, FrameId, Moment),
        at: Span,
    ) -> Result<()> {
        let known = self.memory.cells[cell].clone();
        match moment {
            Moment::After(index) => match &known.events[&frame][index] {
                (offset, Event::Write(write)) => match self.follow_write(value, &known, write)? {
                    true => Ok(()),
                    false => self.follow_back(value, cell, frame, *offset, at),
                },
                (_, Event::Call(called)) => self.follow_exits(value, cell, *called, at),
            },
            Moment::Entering(0) => match self.code.caller_of(frame) {
                _ if self.is_on_stack_of(known.object, frame) => Ok(()),
                Caller::Call(caller, call) => self.follow_back(value, cell, caller, call.span.start(), at),
                Caller::Indirect => self.connect(value, Place::Ever(cell), at),
                _ => self.connect(value, Place::AtStart(cell), at),
            },
            Moment::Entering(block) => self.follow_branches(value, cell, frame, block, at),
        }
    }

    fn follow_exits(&mut self, value: NodeId, cell: CellId, frame: FrameId, at: Span) -> Result<()> {
        let exits = self.code.locals.returns(self.code.function_of(frame))?;
        exits.iter().try_for_each(|exit| self.follow_back(value, cell, frame, exit.span.start(), at))
    }

    fn follow_branches(&mut self, value: NodeId, cell: CellId, frame: FrameId, block: usize, at: Span) -> Result<()> {
        let (ends, function) = (self.block_ends(frame), self.code.function_of(frame));
        let read_blocks = || Blocks::new(&mut self.code.locals, function, &ends).map(Rc::new);
        let blocks = self.memory.blocks.entry(function).or_insert_with(read_blocks).clone()?;
        let Some(rank) = blocks.rank(block) else { return Ok(()) };
        let ranks = match self.memory.ranks.entry((cell, frame)) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(slot) => {
                let events = self.memory.cells[cell].events[&frame].iter();
                let ranks = slot.insert(events.filter_map(|event| blocks.rank(ends.block_at(event.0))).collect());
                ranks.sort_unstable();
                ranks
            }
        };
        // Leap over all that lies between the last event and here.
        let untouched = ranks[..ranks.partition_point(|&it| it <= rank)].last().map_or(0, |last| last + 1)..=rank;
        match blocks.first_dominator(block, untouched) {
            first if first != block => self.connect(value, Place::Cell(cell, frame, Moment::Entering(first)), at),
            _ => blocks.predecessors(block).try_for_each(|it| self.follow_back(value, cell, frame, ends.of(it), at)),
        }
    }

    /// Follows what `write` puts into `cell`. Says whether that surely replaces what was there.
    fn follow_write(&mut self, value: NodeId, cell: &Cell<'a>, write: &Write<'a>) -> Result<bool> {
        let pointers = &self.code.links.pointers;
        let is_exact = pointers.offsets_into(write.pointer, cell.object).is_some_and(|it| it.exact().is_some());
        let is_only = is_exact && pointers.addresses_of(write.pointer).len() == 1;
        let is_unsure = pointers.offsets_into(write.pointer, UNSURE).is_some();
        for start in self.starts(write, cell.object, cell.piece) {
            self.code.spend(1, write.span)?;
            let inner = cell.piece.start.checked_add_signed(-start).map(|start| Piece { start, ..cell.piece });
            let inner = inner.zip(write.size).and_then(|(inner, size)| inner.inside(Piece { start: 0, size }));
            match (&write.what, inner.filter(|_| !is_unsure)) {
                (Written::Value(stored), Some(piece)) => self.follow(value, write.frame, stored, piece)?,
                (Written::CopyOf(from), Some(piece)) => {
                    self.follow_read(value, write.frame, from, piece, write.span)?
                }
                (Written::Zeros, Some(piece)) => self.end(value, Beginning::Constant(zero(piece.size, write.span)))?,
                (Written::Unknown, _) => return self.end(value, Beginning::Dynamic(write.span)).map(|()| false),
                (_, None) => return self.end(value, Beginning::Unsure(write.span)).map(|()| false),
            }
        }
        Ok(is_only)
    }

    /// A variable begins with its initializer, or with what an earlier call from outside has left.
    pub(super) fn expand_start(&mut self, value: NodeId, cell: CellId, at: Span) -> Result<()> {
        let known = self.memory.cells[cell].clone();
        let Some(global) = self.global_of(known.object) else { return Ok(()) };
        match &self.code.variable(global)?.initializer {
            Some(initializer) => self.follow_constant(value, initializer, known.piece)?,
            None => self.end(value, Beginning::Dynamic(self.code.module.global(global).name_span))?,
        }
        for &root in &known.roots {
            if matches!(self.code.caller_of(root), Caller::Root(Root::Export))
                && self.code.reach.runs(self.code.function_of(root))
            {
                self.follow_exits(value, cell, root, at)?;
            }
        }
        Ok(())
    }

    pub(super) fn expand_ever(&mut self, value: NodeId, cell: CellId, at: Span) -> Result<()> {
        let known = self.memory.cells[cell].clone();
        for (_, event) in known.events.values().flatten() {
            if let Event::Write(write) = event {
                self.follow_write(value, &known, write)?;
            }
        }
        self.connect(value, Place::AtStart(cell), at)
    }
}
