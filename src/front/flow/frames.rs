//! Tells the calls of a function apart, as inlining it would.

use std::rc::Rc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Code;
use crate::diagnostic::{Diagnostics, Result, error};
use crate::front::reach::Root;
use crate::text::{GlobalId, Instruction};

/// One function, as one chain of calls reaches it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FrameId(u32);

#[derive(Clone)]
pub enum Caller<'a> {
    Root(Root),
    /// Whatever has the function's address, at any time.
    Indirect,
    Call(FrameId, Rc<Instruction<'a>>),
    /// The frame stands for all of the function's at once, which does for values that stay out of memory.
    Any,
}

struct Frame<'a> {
    function: GlobalId,
    caller: Caller<'a>,
    depth: usize,
}

pub struct Callers<'a> {
    /// Each call in code that stays, with the function that holds it.
    pub calls: Vec<(GlobalId, Rc<Instruction<'a>>)>,
    pub outside: Option<Caller<'a>>,
}

#[derive(Default)]
pub struct Frames<'a> {
    all: Vec<Frame<'a>>,
    /// By the caller's frame and the offset of the call.
    called: FxHashMap<(FrameId, usize), FrameId>,
    any: FxHashMap<GlobalId, FrameId>,
    of_function: FxHashMap<GlobalId, Rc<[FrameId]>>,
    callers: FxHashMap<GlobalId, Rc<Callers<'a>>>,
}

impl<'a> Code<'_, 'a> {
    pub(super) fn function_of(&self, frame: FrameId) -> GlobalId {
        self.frames.all[frame.0 as usize].function
    }

    pub(super) fn caller_of(&self, frame: FrameId) -> Caller<'a> {
        self.frames.all[frame.0 as usize].caller.clone()
    }

    fn add_frame(&mut self, function: GlobalId, caller: Caller<'a>, depth: usize) -> Result<FrameId> {
        self.spend_on_node(self.module.global(function).name_span)?;
        self.frames.all.push(Frame { function, caller, depth });
        Ok(FrameId(self.frames.all.len() as u32 - 1))
    }

    pub fn callers(&mut self, function: GlobalId) -> Result<Rc<Callers<'a>>> {
        if let Some(known) = self.frames.callers.get(&function) {
            return Ok(known.clone());
        }
        let (module, mut calls, mut is_taken) = (self.module, Vec::new(), false);
        for &reference in module.uses_of(function)?.iter().filter(|it| self.reach.keeps(it.function)) {
            match module.call_of(reference)? {
                Some(call) => calls.push((reference.function, call)),
                None => is_taken = true,
            }
        }
        for holder in module.holders_of(function)?.filter(|&holder| self.reach.keeps(holder)) {
            let is_for_the_linker = module.global(holder).name.bytes().starts_with(b"llvm.");
            is_taken |= !is_for_the_linker && module.behind_aliases(holder)? == holder;
        }
        let root = self.reach.root(module, function, !calls.is_empty()).map(Caller::Root);
        let callers = Rc::new(Callers { calls, outside: if is_taken { Some(Caller::Indirect) } else { root } });
        Ok(self.frames.callers.entry(function).or_insert(callers).clone())
    }

    /// A frame that stands for every call of `function`.
    pub(super) fn any_frame(&mut self, function: GlobalId) -> Result<FrameId> {
        if let Some(&known) = self.frames.any.get(&function) {
            return Ok(known);
        }
        let frame = match self.callers(function)?.calls.is_empty() {
            true => self.frames_of(function)?[0],
            false => self.add_frame(function, Caller::Any, 0)?,
        };
        Ok(*self.frames.any.entry(function).or_insert(frame))
    }

    /// The frame of `callee` that `call` opens.
    pub(super) fn called_frame(
        &mut self,
        frame: FrameId,
        call: &Rc<Instruction<'a>>,
        callee: GlobalId,
    ) -> Result<FrameId> {
        let key = (frame, call.span.start());
        if let Some(&known) = self.frames.called.get(&key) {
            return Ok(known);
        }
        let depth = self.frames.all[frame.0 as usize].depth + 1;
        if depth > self.module.global_count() {
            return Err(recursion(call));
        }
        let called = self.add_frame(callee, Caller::Call(frame, call.clone()), depth)?;
        Ok(*self.frames.called.entry(key).or_insert(called))
    }

    /// A frame for each chain of calls that reaches `function`.
    pub(super) fn frames_of(&mut self, function: GlobalId) -> Result<Rc<[FrameId]>> {
        // The functions that wait for the frames of their callers, and how many of those they have.
        let (mut chain, mut waiting) = (Vec::new(), FxHashSet::default());
        chain.extend((!self.frames.of_function.contains_key(&function)).then_some((function, 0)));
        while let Some((callee, done)) = chain.pop() {
            let callers = self.callers(callee)?;
            waiting.insert(callee);
            if let Some((caller, call)) = callers.calls.get(done) {
                chain.push((callee, done + 1));
                match self.frames.of_function.contains_key(caller) {
                    false if waiting.contains(caller) => return Err(recursion(call)),
                    false => chain.push((*caller, 0)),
                    true => {}
                }
                continue;
            }
            let mut frames =
                Vec::from_iter(callers.outside.clone().map(|it| self.add_frame(callee, it, 0)).transpose()?);
            for (caller, call) in &callers.calls {
                for &frame in self.frames.of_function[caller].clone().iter() {
                    frames.push(self.called_frame(frame, call, callee)?);
                }
            }
            self.frames.of_function.insert(callee, frames.into());
        }
        Ok(self.frames.of_function[&function].clone())
    }
}

fn recursion(call: &Instruction) -> Diagnostics {
    error(call.span, "a value cannot be followed through this recursive call").help("DXIL allows no recursion")
}
