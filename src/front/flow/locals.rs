//! Definitions and uses of local values, indexed for each function that is asked about.

use std::rc::Rc;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::diagnostic::limits::Budget;
use crate::diagnostic::{Result, Span, error};
use crate::ir::{Name, Opcode};
use crate::text::{GlobalId, Instruction, Mentions, Module};

/// Indexes are dropped once they cover this much code, so that a walk over a whole module stays
/// small. Walks move from a function to its neighbours, so little is indexed twice.
const INDEXED_BYTES: usize = 8 << 20;

pub struct Locals<'m, 'a> {
    pub module: &'m Module<'a>,
    mentions: FxHashMap<GlobalId, Rc<Mentions<'m, 'a>>>,
    indexed_bytes: usize,
    largest_body: usize,
    parameters: FxHashMap<GlobalId, Rc<[Name<'a>]>>,
    /// The offsets of what ends each block of a function.
    block_ends: FxHashMap<GlobalId, Vec<usize>>,
    budget: Budget,
}

impl<'m, 'a> Locals<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        Self {
            module,
            mentions: FxHashMap::default(),
            indexed_bytes: 0,
            largest_body: 0,
            parameters: FxHashMap::default(),
            block_ends: FxHashMap::default(),
            budget: Budget::for_flow(module.code().len()),
        }
    }

    /// Counts a step against the limit that keeps the time linear in the module's size.
    pub fn spend(&self, at: Span) -> Result<()> {
        self.budget.spend(1, at)
    }

    fn mentions(&mut self, function: GlobalId) -> Rc<Mentions<'m, 'a>> {
        if let Some(known) = self.mentions.get(&function) {
            return known.clone();
        }
        let body = self.module.body(function);
        self.largest_body = self.largest_body.max(body.span().range().len());
        self.indexed_bytes += body.span().range().len();
        if self.indexed_bytes > INDEXED_BYTES + 8 * self.largest_body {
            self.mentions.clear();
            self.indexed_bytes = 0;
        }
        self.mentions.entry(function).or_insert_with(|| Rc::new(Mentions::new(body))).clone()
    }

    pub fn definition(&mut self, function: GlobalId, name: &Name<'a>) -> Result<Option<Instruction<'a>>> {
        self.mentions(function).definition(name)
    }

    /// The instructions that have the local `name` as an operand.
    pub fn uses(&mut self, function: GlobalId, name: &Name<'a>) -> Result<Vec<Instruction<'a>>> {
        let has_operand =
            |instruction: &Instruction| instruction.operation.operands.iter().any(|it| it.local() == Some(name));
        self.mentions(function).uses(name).filter(|found| found.as_ref().map_or(true, has_operand)).collect()
    }

    /// The instructions that name `global`, each with its function.
    pub fn global_uses(&self, global: GlobalId) -> Result<Vec<(GlobalId, Instruction<'a>)>> {
        let mut found = Vec::new();
        for reference in self.module.uses_of(global)? {
            found.extend(self.module.instruction_of(*reference)?.map(|instruction| (reference.function, instruction)));
        }
        Ok(found)
    }

    pub fn calls_of(&self, function: GlobalId) -> Result<Vec<(GlobalId, Instruction<'a>)>> {
        let mut calls = self.global_uses(function)?;
        calls.retain(|(_, call)| call.operation.callee() == Some(&self.module.global(function).name));
        Ok(calls)
    }

    pub fn returns(&self, function: GlobalId) -> Result<Vec<Instruction<'a>>> {
        let (body, finder) = (self.module.body(function), Finder::new("ret"));
        let mut found =
            body.keywords(&finder).filter_map(|at| body.instruction_at(at).transpose()).collect::<Result<Vec<_>>>()?;
        found.retain(|instruction| instruction.operation.opcode == Opcode::Ret);
        Ok(found)
    }

    pub fn parameters(&mut self, function: GlobalId) -> Result<Rc<[Name<'a>]>> {
        if !self.parameters.contains_key(&function) {
            self.parameters.insert(function, self.module.function_header(function)?.parameter_names().into());
        }
        Ok(self.parameters[&function].clone())
    }

    /// The position of a local that no instruction defines.
    pub fn parameter_index(&mut self, function: GlobalId, name: &Name<'a>, used_at: Span) -> Result<usize> {
        let index = self.parameters(function)?.iter().position(|parameter| parameter == name);
        index.ok_or_else(|| error(used_at, format!("`{}` is not defined", name.local())))
    }

    /// An offset from which no block ends before `offset`.
    pub fn block_start(&mut self, function: GlobalId, offset: usize) -> usize {
        let body = self.module.body(function);
        let ends = self.block_ends.entry(function).or_insert_with(|| {
            let finders = ["label", "ret", "unreachable"].map(Finder::new);
            let mut ends: Vec<_> = finders.iter().flat_map(|finder| body.keywords(finder)).collect();
            ends.sort_unstable();
            ends
        });
        ends[..ends.partition_point(|&end| end < offset)].last().copied().unwrap_or(body.span().start())
    }
}
