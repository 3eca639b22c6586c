//! Definitions and uses of local values, indexed for each function that is asked about.

use std::rc::Rc;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::diagnostic::{Result, Span, error};
use crate::ir::{Name, Opcode};
use crate::text::{GlobalId, Instruction, Mentions, Module, Numbering};

/// Indexes are dropped once they cover this much code, so that a walk over a whole module stays
/// small. Walks move from a function to its neighbours, so little is indexed twice.
const INDEXED_BYTES: usize = 8 << 20;

pub struct Parameters<'a> {
    pub names: Vec<Name<'a>>,
    positions: FxHashMap<Name<'a>, usize>,
}

/// What gives a local its value.
pub enum Definition<'a> {
    Instruction(Rc<Instruction<'a>>),
    Parameter(usize),
}

pub struct Locals<'m, 'a> {
    pub module: &'m Module<'a>,
    mentions: FxHashMap<GlobalId, Rc<Mentions<'m, 'a>>>,
    indexed_bytes: usize,
    largest_body: usize,
    parameters: FxHashMap<GlobalId, Rc<Parameters<'a>>>,
    returns: FxHashMap<GlobalId, Rc<[Rc<Instruction<'a>>]>>,
    numberings: FxHashMap<GlobalId, Result<Rc<Numbering>>>,
}

impl<'m, 'a> Locals<'m, 'a> {
    pub fn new(module: &'m Module<'a>) -> Self {
        Self {
            module,
            mentions: FxHashMap::default(),
            indexed_bytes: 0,
            largest_body: 0,
            parameters: FxHashMap::default(),
            returns: FxHashMap::default(),
            numberings: FxHashMap::default(),
        }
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

    pub fn numbering(&mut self, function: GlobalId) -> Result<Rc<Numbering>> {
        self.numberings.entry(function).or_insert_with(|| Numbering::new(self.module, function).map(Rc::new)).clone()
    }

    /// The instruction whose result is `name`; a parameter has none.
    pub fn definition(&mut self, function: GlobalId, name: &Name<'a>) -> Result<Option<Rc<Instruction<'a>>>> {
        match (self.mentions(function).definition(name)?, name) {
            (None, &Name::Number(number)) if !self.parameters(function)?.positions.contains_key(name) => {
                let offset = self.numbering(function)?.result_offset(number);
                offset.map_or(Ok(None), |offset| self.module.body(function).instruction_at(offset))
            }
            (found, _) => Ok(found),
        }
    }

    pub fn require(&mut self, function: GlobalId, name: &Name<'a>, used_at: Span) -> Result<Definition<'a>> {
        if let Some(instruction) = self.definition(function, name)? {
            return Ok(Definition::Instruction(instruction));
        }
        let position = self.parameters(function)?.positions.get(name).copied();
        position.map(Definition::Parameter).ok_or_else(|| error(used_at, format!("`{}` is not defined", name.local())))
    }

    /// The name or number by which other instructions use the result of this one.
    pub fn result(&mut self, function: GlobalId, instruction: &Instruction<'a>) -> Result<Option<Name<'a>>> {
        if instruction.result.is_some() || !instruction.has_result() {
            return Ok(instruction.result.clone());
        }
        Ok(self.numbering(function)?.result_at(instruction.span.start()).map(Name::Number))
    }

    /// Each instruction that has the local `name` as an operand, with the position of that operand.
    pub fn uses(&mut self, function: GlobalId, name: &Name<'a>) -> Result<Vec<(Rc<Instruction<'a>>, usize)>> {
        self.mentions(function).operands(name).collect()
    }

    pub fn returns(&mut self, function: GlobalId) -> Result<Rc<[Rc<Instruction<'a>>]>> {
        if !self.returns.contains_key(&function) {
            let mut found: Vec<_> =
                self.module.body(function).instructions_with(&Finder::new("ret")).collect::<Result<_>>()?;
            found.retain(|instruction| instruction.operation.opcode == Opcode::Ret);
            self.returns.insert(function, found.into());
        }
        Ok(self.returns[&function].clone())
    }

    pub fn parameters(&mut self, function: GlobalId) -> Result<Rc<Parameters<'a>>> {
        if !self.parameters.contains_key(&function) {
            let names = self.module.function_header(function)?.parameter_names();
            let positions = names.iter().cloned().zip(0..).collect();
            self.parameters.insert(function, Rc::new(Parameters { names, positions }));
        }
        Ok(self.parameters[&function].clone())
    }
}
