//! Follows a value back to where it came from: through phi, select, calls and memory.
//!
//! Only the instructions on the way are parsed, so the cost follows the question, not the module.

mod locals;
mod pointers;

use std::ops::Range;

use rustc_hash::FxHashSet;

pub use self::locals::Locals;
pub use self::pointers::is_memory_copy;
use self::pointers::{Address, Object, Pointers, Write, Written};
use crate::diagnostic::{Result, Span};
use crate::ir::{Layouts, Name, Opcode, Operand, Value};
use crate::text::{GlobalId, Instruction, Module};

/// Where a value can come from.
pub enum Source<'a> {
    Constant(Operand<'a>),
    /// A call to a function without a body, in this function.
    Call(GlobalId, Instruction<'a>),
    /// Arithmetic, a parameter of a function that nothing calls, or memory that the module does not write.
    Unknown(Span),
}

enum Step<'a> {
    Value(GlobalId, Operand<'a>),
    /// What `size` bytes hold when the instruction at `read_at` reads them.
    Read {
        function: GlobalId,
        pointer: Operand<'a>,
        skip: i64,
        size: Option<u64>,
        read_at: Span,
    },
}

#[derive(PartialEq, Eq, Hash)]
enum Visited<'a> {
    Local(GlobalId, Name<'a>),
    Results(GlobalId),
    Bytes(Object, Option<Range<i64>>),
    Copy(Span, i64, Option<u64>),
}

#[derive(Default)]
struct Search<'a> {
    pending: Vec<Step<'a>>,
    visited: FxHashSet<Visited<'a>>,
    sources: Vec<Source<'a>>,
}

impl<'a> Search<'a> {
    fn follow<'o>(&mut self, function: GlobalId, operands: impl IntoIterator<Item = &'o Operand<'a>>)
    where
        'a: 'o,
    {
        self.pending.extend(operands.into_iter().map(|operand| Step::Value(function, operand.clone())));
    }
}

pub struct Flow<'m, 'a> {
    pub locals: Locals<'m, 'a>,
    pub layouts: &'m Layouts<'m, 'a>,
    pointers: Pointers<'a>,
}

impl<'m, 'a> Flow<'m, 'a> {
    pub fn new(module: &'m Module<'a>, layouts: &'m Layouts<'m, 'a>) -> Self {
        Self { locals: Locals::new(module), layouts, pointers: Pointers::default() }
    }

    /// Everything that any of `values`, each in its function, can be.
    pub fn sources(&mut self, values: impl IntoIterator<Item = (GlobalId, Operand<'a>)>) -> Result<Vec<Source<'a>>> {
        let pending = values.into_iter().map(|(function, operand)| Step::Value(function, operand)).collect();
        let mut search = Search { pending, ..Search::default() };
        while let Some(step) = search.pending.pop() {
            match step {
                Step::Value(function, operand) => self.follow_value(&mut search, function, operand)?,
                Step::Read { function, pointer, skip, size, read_at } => {
                    let addresses = self.pointers.addresses(&mut self.locals, self.layouts, function, &pointer)?;
                    if addresses.is_empty() {
                        search.sources.push(Source::Unknown(read_at));
                    }
                    for &Address { object, offset } in &addresses {
                        let start = offset.and_then(|offset| offset.checked_add(skip));
                        let bytes =
                            start.zip(size).and_then(|(start, size)| Some(start..start.checked_add_unsigned(size)?));
                        self.follow_bytes(
                            &mut search,
                            object,
                            bytes,
                            (addresses.len() == 1).then_some(function),
                            read_at,
                        )?;
                    }
                }
            }
        }
        Ok(search.sources)
    }

    /// The one thing that `read` makes of all the constants that `operand` can be. Otherwise, the
    /// place that keeps it from being constant.
    pub fn constant<T: PartialEq>(
        &mut self,
        function: GlobalId,
        operand: &Operand<'a>,
        read: impl Fn(&Operand<'a>) -> Option<T>,
    ) -> Result<std::result::Result<T, Span>> {
        if operand.local().is_none() {
            return Ok(read(operand).ok_or(operand.span));
        }
        let mut found = Err(operand.span);
        for source in self.sources([(function, operand.clone())])? {
            match source {
                Source::Constant(constant) => match read(&constant) {
                    Some(value) if found.as_ref().ok().is_none_or(|found| *found == value) => found = Ok(value),
                    _ => return Ok(Err(constant.span)),
                },
                Source::Call(_, Instruction { span, .. }) | Source::Unknown(span) => return Ok(Err(span)),
            }
        }
        Ok(found)
    }

    fn follow_value(&mut self, search: &mut Search<'a>, function: GlobalId, operand: Operand<'a>) -> Result<()> {
        self.locals.spend(operand.span)?;
        let name = match &operand.value {
            Value::Undefined => return Ok(()),
            Value::Local(name) => name,
            _ => {
                search.sources.push(Source::Constant(operand));
                return Ok(());
            }
        };
        if !search.visited.insert(Visited::Local(function, name.clone())) {
            return Ok(());
        }
        let Some(instruction) = self.locals.definition(function, name)? else {
            let index = self.locals.parameter_index(function, name, operand.span)?;
            let calls = self.locals.calls_of(function)?;
            if calls.is_empty() {
                search.sources.push(Source::Unknown(self.locals.module.global(function).name_span));
            }
            for (caller, call) in calls {
                search.follow(caller, call.operation.arguments().get(index));
            }
            return Ok(());
        };
        let (operation, span) = (&instruction.operation, instruction.span);
        match operation.opcode {
            Opcode::Load => {
                let size = self.layouts.of(&operation.ty, span).ok().map(|layout| layout.size);
                search.pending.push(Step::Read {
                    function,
                    pointer: operation.operands[0].clone(),
                    skip: 0,
                    size,
                    read_at: span,
                });
            }
            Opcode::Phi => search.follow(function, operation.operands.iter().step_by(2)),
            Opcode::Select => search.follow(function, operation.arguments()),
            Opcode::InsertValue | Opcode::ExtractValue | Opcode::Freeze => search.follow(function, &operation.operands),
            Opcode::GetElementPtr | Opcode::BitCast | Opcode::AddrSpaceCast if operand.ty.is_pointer() => {
                search.follow(function, operation.operands.first());
            }
            Opcode::Call => match operation.callee().and_then(|name| self.locals.module.find_definition(name)) {
                Some(callee) if search.visited.insert(Visited::Results(callee)) => {
                    for exit in self.locals.returns(callee)? {
                        search.follow(callee, &exit.operation.operands);
                    }
                }
                Some(_) => {}
                None => search.sources.push(Source::Call(function, instruction)),
            },
            _ => search.sources.push(Source::Unknown(span)),
        }
        Ok(())
    }

    /// Follows what is written to `bytes` of `object`; to any of it if they are unknown. `reader` is
    /// the function of a read that can be of nothing else.
    fn follow_bytes(
        &mut self,
        search: &mut Search<'a>,
        object: Object,
        bytes: Option<Range<i64>>,
        reader: Option<GlobalId>,
        read_at: Span,
    ) -> Result<()> {
        let writes = self.pointers.writes(object);
        let overlaps = |write: &Write| match (&bytes, self.pointers.bytes_written(write, object)) {
            (Some(read), Some(written)) => read.start < written.end && written.start < read.end,
            _ => true,
        };
        let follow = |search: &mut Search<'a>, write: &Write<'a>| match &write.what {
            Written::Value(value) => search.follow(write.function, [value]),
            Written::Unknown => search.sources.push(Source::Unknown(write.span)),
            Written::CopyOf(pointer) => {
                let (skip, size) = match (&bytes, self.pointers.bytes_written(write, object)) {
                    (Some(read), Some(written)) => {
                        (read.start.saturating_sub(written.start), Some(read.end.abs_diff(read.start)))
                    }
                    _ => (0, None),
                };
                if search.visited.insert(Visited::Copy(write.span, skip, size)) {
                    search.pending.push(Step::Read {
                        function: write.function,
                        pointer: pointer.clone(),
                        skip,
                        size,
                        read_at: write.span,
                    });
                }
            }
        };

        // A write earlier in the same block hides all others, if no callee can write in between.
        if let (Some(reader), Some(read), [first, .., last]) = (reader, &bytes, writes)
            && [first, last].iter().all(|write| write.function == reader)
        {
            let block_start = self.locals.block_start(reader, read_at.start());
            let earlier = &writes[..writes.partition_point(|write| write.span < read_at)];
            for write in earlier.iter().rev().take_while(|write| write.span.start() >= block_start) {
                self.locals.spend(read_at)?;
                if overlaps(write) {
                    let written =
                        self.pointers.bytes_written(write, object).filter(|_| self.pointers.has_one_target(write));
                    if written.is_some_and(|written| written.start <= read.start && read.end <= written.end) {
                        follow(search, write);
                        return Ok(());
                    }
                    break;
                }
            }
        }

        if search.visited.insert(Visited::Bytes(object, bytes.clone())) {
            for write in writes.iter() {
                self.locals.spend(read_at)?;
                if overlaps(write) {
                    follow(search, write);
                }
            }
            if let Some(global) = self.pointers.global_of(object) {
                let module = self.locals.module;
                let initializer = module.variable(global).ok().and_then(|variable| variable.initializer);
                search.pending.extend(initializer.clone().map(|value| Step::Value(global, value)));
                search
                    .sources
                    .extend(initializer.is_none().then_some(Source::Unknown(module.global(global).name_span)));
            }
        }
        Ok(())
    }
}
