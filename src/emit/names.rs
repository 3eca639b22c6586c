//! Names that clash neither with the module's nor with each other.

use rustc_hash::FxHashSet;

use crate::ir::Name;

pub struct Namer<'a> {
    taken: FxHashSet<Name<'a>>,
    next_suffix: u32,
}

impl<'a> Namer<'a> {
    /// As in LLVM, all names share one count of suffixes. It begins at 0 for types and at 1 for globals.
    pub fn counting_from(first_suffix: u32) -> Self {
        Self { taken: FxHashSet::default(), next_suffix: first_suffix }
    }

    pub fn reserve(&mut self, count: usize) {
        self.taken.reserve(count);
    }

    pub fn fresh(&mut self, wanted: Name<'a>, in_module: impl Fn(&Name<'a>) -> bool) -> Name<'a> {
        let mut name = wanted.clone();
        while in_module(&name) || !self.taken.insert(name.clone()) {
            name = Name::owned([wanted.bytes(), format!(".{}", self.next_suffix).as_bytes()].concat());
            self.next_suffix += 1;
        }
        name
    }
}
