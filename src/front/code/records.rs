//! Finds the record of the resource that a handle is made for.

use rustc_hash::FxHashMap;

use super::Action;
use crate::dxil::ResourceClass;
use crate::ir::{GlobalId, Program};
use crate::shader::{Binding, Resource, Shader};

/// A shader's resources, by each of the ways in which code names them. Values are positions in `all`.
pub struct Records<'s> {
    pub all: &'s [Resource],
    by_id: FxHashMap<(ResourceClass, u32), usize>,
    by_start: FxHashMap<(ResourceClass, u32, u32), usize>,
    by_global: FxHashMap<GlobalId, usize>,
}

impl<'s> Records<'s> {
    pub fn new(program: &Program, shader: &'s Shader) -> Self {
        let all = || shader.resources.iter().zip(0..);
        Self {
            all: &shader.resources,
            by_id: all().map(|(it, at)| ((it.ty.class, it.id), at)).collect(),
            by_start: all().map(|(it, at)| ((it.ty.class, it.binding.space, it.binding.register), at)).collect(),
            by_global: all().filter_map(|(it, at)| Some((global_named(program, it.symbol.as_ref()?)?, at))).collect(),
        }
    }

    /// Where among the shader's resources the one is that `creation` makes a handle for.
    pub fn position(&self, creation: Action) -> Option<usize> {
        match creation {
            Action::ById { class, id, .. } => self.by_id.get(&(class, id)).copied(),
            Action::ByBinding { class, binding, .. } => {
                self.start(class, binding).filter(|&at| self.all[at].binding.last_register() == binding.last_register())
            }
            Action::ByGlobal { global, .. } => self.of_global(global?),
            Action::FromHeap { .. } | Action::Annotate { .. } => None,
        }
    }

    pub fn find(&self, creation: Action) -> Option<&'s Resource> {
        self.position(creation).map(|at| &self.all[at])
    }

    /// The position of the resource that begins where `binding` does.
    pub fn start(&self, class: ResourceClass, binding: Binding) -> Option<usize> {
        self.by_start.get(&(class, binding.space, binding.register)).copied()
    }

    pub fn of_global(&self, global: GlobalId) -> Option<usize> {
        self.by_global.get(&global).copied()
    }
}

/// The global for which the model has `symbol`: its name, or else its index.
pub(super) fn global_named(program: &Program, symbol: &str) -> Option<GlobalId> {
    let unnamed = |id: &GlobalId| id.index() < program.global_count() && program[*id].name.is_none();
    program.find_global(symbol).or_else(|| symbol.parse().ok().map(GlobalId).filter(unnamed))
}
