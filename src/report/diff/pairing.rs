//! Finds which item of a new list is which of an old one.

use std::hash::Hash;

use rustc_hash::FxHashMap;

pub enum Paired<'d, T> {
    Both(&'d T, &'d T),
    Removed(&'d T),
    Added(&'d T),
}

pub struct Pairing<'d, T> {
    old: &'d [T],
    new: &'d [T],
    /// For each old item, the index of the new one.
    partners: Vec<Option<usize>>,
    /// For each new item, whether it is a partner.
    is_taken: Vec<bool>,
}

impl<'d, T> Pairing<'d, T> {
    pub fn new(old: &'d [T], new: &'d [T]) -> Self {
        Self { old, new, partners: vec![None; old.len()], is_taken: vec![false; new.len()] }
    }

    /// Pairs the items that are left and have equal keys. Those that share a key pair up in order.
    pub fn by<K: Eq + Hash>(self, key: impl Fn(&'d T) -> K) -> Self {
        self.by_some(|item| Some(key(item)))
    }

    /// Like [`Self::by`], leaving the items without a key.
    pub fn by_some<K: Eq + Hash>(mut self, key: impl Fn(&'d T) -> Option<K>) -> Self {
        let mut waiting: FxHashMap<K, Vec<usize>> = FxHashMap::default();
        for index in (0..self.new.len()).rev().filter(|&index| !self.is_taken[index]) {
            key(&self.new[index]).into_iter().for_each(|key| waiting.entry(key).or_default().push(index));
        }
        for (item, partner) in self.old.iter().zip(&mut self.partners).filter(|it| it.1.is_none()) {
            *partner = key(item).and_then(|key| waiting.get_mut(&key)?.pop());
            partner.inspect(|&index| self.is_taken[index] = true);
        }
        self
    }

    /// Pairs the last two, if one is left on each side.
    pub fn or_last_two(self) -> Self {
        let left =
            (self.partners.iter().filter(|it| it.is_none()).count(), self.is_taken.iter().filter(|it| !**it).count());
        if left == (1, 1) { self.by(|_| ()) } else { self }
    }

    /// The old items in their order, then the added ones.
    pub fn pairs(self) -> Vec<Paired<'d, T>> {
        let pair = |(old, partner): (_, Option<usize>)| {
            partner.map_or(Paired::Removed(old), |it| Paired::Both(old, &self.new[it]))
        };
        let added = self.new.iter().zip(&self.is_taken).filter(|it| !it.1).map(|it| Paired::Added(it.0));
        self.old.iter().zip(self.partners.iter().copied()).map(pair).chain(added).collect()
    }
}
