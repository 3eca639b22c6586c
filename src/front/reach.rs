//! Which functions can run. The rest bind nothing, set no flag and raise no error.

use crate::diagnostic::{Result, gather};
use crate::ir::{Definitions, Name};
use crate::text::{GlobalId, GlobalKind, Module};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Dead,
    /// Visible outside a module that is no library, or used by what is.
    Kept,
    Runs,
}

/// Who calls a function from outside the module's code.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Root {
    /// The GPU, with every variable as it was initialized.
    Entry,
    /// Another module, or the loader. An earlier call may have changed variables.
    Export,
}

pub struct Reach {
    /// For each global.
    levels: Vec<Level>,
    /// In text order.
    entries: Vec<GlobalId>,
    is_library: bool,
}

impl Reach {
    pub fn new(module: &Module) -> Result<Self> {
        let entry = |function| Ok(module.function_attribute(function, "hlsl.shader")?.map(|_| function));
        let entries = gather(module.globals(GlobalKind::Definition).map(entry).filter_map(Result::transpose))?;
        let is_library = module.triple().is_some_and(|triple| triple.0.ends_with("library"));
        let mut reach = Self { levels: vec![Level::Dead; module.global_count()], entries, is_library };
        let constructors = ["llvm.global_ctors", "llvm.global_dtors"].map(Name::new);
        let starts = constructors.iter().filter_map(|name| module.find_global(name)).chain(reach.entries.clone());
        reach.mark(module, starts.collect(), Level::Runs)?;

        // A variable matters only for the globals that it names.
        let matters = |id| {
            module.global(id).kind == GlobalKind::Definition
                || module.named_by(id).is_ok_and(|mut named| named.next().is_some())
        };
        let is_visible =
            |&id: &GlobalId| reach.levels[id.index()] == Level::Dead && matters(id) && !module.is_private(id);
        let visible = module.global_ids().filter(is_visible).collect();
        reach.mark(module, visible, if is_library || reach.entries.is_empty() { Level::Runs } else { Level::Kept })?;
        Ok(reach)
    }

    fn mark(&mut self, module: &Module, mut pending: Vec<GlobalId>, level: Level) -> Result<()> {
        pending.iter().for_each(|id| self.levels[id.index()] = level);
        while let Some(user) = pending.pop() {
            for named in module.named_by(user)? {
                if self.levels[named.index()] == Level::Dead {
                    self.levels[named.index()] = level;
                    pending.push(named);
                }
            }
        }
        Ok(())
    }

    /// The functions that have `hlsl.shader`, in text order.
    pub fn entries(&self) -> &[GlobalId] {
        &self.entries
    }

    /// Whether a function, or a variable that names any global, stays in the module.
    /// A function that does keeps the records of its handles.
    pub fn keeps(&self, global: GlobalId) -> bool {
        self.levels[global.index()] >= Level::Kept
    }

    pub fn runs(&self, function: GlobalId) -> bool {
        self.levels[function.index()] == Level::Runs
    }

    /// `is_called` is whether the module's own code calls the function.
    pub fn root(&self, module: &Module, function: GlobalId, is_called: bool) -> Option<Root> {
        match self.entries.binary_search(&function) {
            Ok(_) => Some(Root::Entry),
            Err(_) => (!is_called || self.is_library && !module.is_private(function)).then_some(Root::Export),
        }
    }
}
