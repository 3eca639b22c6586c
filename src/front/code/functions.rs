//! A library's functions, as RDAT describes them.

use super::Records;
use super::calls::is_operation;
use super::needs::{DefinedFunction, definitions};
use crate::diagnostic::Result;
use crate::diagnostic::limits::Budget;
use crate::dxil::{GROUP_SHARED_SPACE, StageSet, Version};
use crate::front::cbuffer::recorded_size;
use crate::ir::{Body, Definitions, Global, GlobalId, Layouts, Linkage, Program};
use crate::shader::{LibraryFunction, Shader};

/// Each function that has a body, in order.
pub fn functions(program: &Program, shader: &Shader) -> Result<Vec<LibraryFunction>> {
    let (all, records) = (definitions(program, shader)?, Records::new(program, shader));
    let mut places = vec![0; program.global_count()];
    program.order.iter().enumerate().for_each(|(place, id)| places[id.index()] = place);
    let name = |id: GlobalId| String::from_utf8_lossy(program[id].name.as_deref().unwrap_or_default()).into_owned();

    let mut walk = CallWalk::new(program);
    let mut users_of_memory = vec![Vec::new(); program.global_count()];
    let mut functions = Vec::with_capacity(all.len());
    for (own, (definition, (id, body))) in all.iter().zip(program.bodies()).enumerate() {
        let mut used = walk.globals_in(own, id, body)?;
        used.sort_unstable_by_key(|global| places[global.index()]);
        let mut function = LibraryFunction::new(name(id), definition.entry, program[id].span);
        function.resources = used.iter().filter_map(|&global| records.of_global(global)).collect();
        function.resources.sort_unstable();
        function.dependencies = used.iter().copied().filter(|&it| is_import(&program[it])).map(name).collect();
        function.features = definition.needs.flags.features();
        function.stages = StageSet::from_bits(definition.needs.stages);
        function.shader_model = Version::new(6, definition.needs.minor);
        functions.push(function);
        let shared = used.iter().filter(|&&it| program[it].space == GROUP_SHARED_SPACE && program[it].is_variable());
        shared.for_each(|variable| users_of_memory[variable.index()].push(own));
    }
    add_group_shared_bytes(program, &all, users_of_memory, &walk.budget, &mut functions)?;
    Ok(functions)
}

/// Whether it is a function that another library must define.
fn is_import(global: &Global) -> bool {
    let is_declaration = global.function().is_some_and(|function| function.body.is_none());
    is_declaration
        && global.linkage == Linkage::External
        && !is_operation(global)
        && !global.as_str().starts_with("llvm.")
}

struct CallWalk<'p> {
    program: &'p Program,
    /// By a constant's index, the last function in which it was met.
    met_in: Vec<Option<usize>>,
    budget: Budget,
}

impl<'p> CallWalk<'p> {
    fn new(program: &'p Program) -> Self {
        /// What each instruction and constant allows for, as bytes of text do.
        const WEIGHT: usize = 32;
        let code = program.bodies().flat_map(|(_, body)| body.iter()).map(|it| 1 + it.op.operands.len());
        let size = code.sum::<usize>() + program.constants.count();
        Self { program, met_in: vec![None; program.constants.count()], budget: Budget::for_flow(size * WEIGHT) }
    }

    /// The globals that a function's code names, each once.
    fn globals_in(&mut self, function: usize, id: GlobalId, body: &Body) -> Result<Vec<GlobalId>> {
        let mut pending: Vec<_> = body.iter().flat_map(|it| &it.op.operands).filter_map(|it| it.constant()).collect();
        let mut found = Vec::new();
        while let Some(constant) = pending.pop() {
            self.budget.spend(1, self.program[id].span)?;
            if self.met_in[constant.index()].replace(function) != Some(function) {
                found.extend(self.program.global_of(constant));
                pending.extend(self.program.constants[constant].def.parts());
            }
        }
        Ok(found)
    }
}

/// Counts each variable once for each function that uses it, by itself or through what it calls.
fn add_group_shared_bytes(
    program: &Program,
    all: &[DefinedFunction],
    users: Vec<Vec<usize>>,
    budget: &Budget,
    functions: &mut [LibraryFunction],
) -> Result<()> {
    let layouts = Layouts::with(program, program.data_layout()?.with_vectors_as_arrays());
    let mut counted = vec![None; all.len()];
    for (id, mut pending) in (0..).map(GlobalId).zip(users).filter(|(_, users)| !users.is_empty()) {
        let at = program[id].span;
        let size = layouts.of(program.types.tree(program[id].ty), at)?.size;
        while let Some(user) = pending.pop() {
            budget.spend(1, at)?;
            if counted[user].replace(id) != Some(id) {
                let total = &mut functions[user].group_shared_bytes;
                *total = recorded_size(size.saturating_add((*total).into()), at)?;
                pending.extend(&all[user].callers);
            }
        }
    }
    Ok(())
}
