//! Typed indices, and the table that gives equal things one index.

use std::hash::Hash;

use rustc_hash::FxHashMap;

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl From<$name> for usize {
            fn from(id: $name) -> Self {
                id.index()
            }
        }

        impl $name {
            pub fn index(self) -> usize {
                self.0 as usize
            }
        }
    )*};
}

ids! {
    /// The default is `void`.
    TypeId;
    ConstantId;
    /// A variable, a function or an alias. In text, and in the program made from it, that is its position.
    GlobalId;
    /// The default is the empty list.
    AttributesId;
    MetadataId;
    /// Within its function.
    InstructionId;
    /// Within its function.
    BlockId;
}

/// A typical shader has fewer types or constants than this, so their tables never grow.
pub(super) const TYPICAL: usize = 56;

#[derive(Clone)]
pub(super) struct Interner<T> {
    pub items: Vec<T>,
    ids: FxHashMap<T, u32>,
}

impl<T> Default for Interner<T> {
    fn default() -> Self {
        Self {
            items: Vec::with_capacity(TYPICAL),
            ids: FxHashMap::with_capacity_and_hasher(TYPICAL, Default::default()),
        }
    }
}

impl<T: Clone + Eq + Hash> Interner<T> {
    pub fn add(&mut self, item: T) -> u32 {
        *self.ids.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() as u32 - 1
        })
    }

    pub fn find(&self, item: &T) -> Option<u32> {
        self.ids.get(item).copied()
    }
}
