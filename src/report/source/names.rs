//! Identifiers that are valid, are not reserved and do not clash.

use rustc_hash::{FxHashMap, FxHashSet};

/// An identifier is repeated for each field, so a very long name is cut.
pub const LONGEST: usize = 120;

/// The identifiers of one namespace.
pub struct Namespace<'r> {
    is_reserved: &'r dyn Fn(&str) -> bool,
    taken: FxHashSet<String>,
    /// For each name that was wanted again, the last number that was tried after it.
    numbers: FxHashMap<String, usize>,
}

impl<'r> Namespace<'r> {
    pub fn new(is_reserved: &'r dyn Fn(&str) -> bool) -> Self {
        Self { is_reserved, taken: FxHashSet::default(), numbers: FxHashMap::default() }
    }

    /// An identifier for each name. One that can stay as it is goes before any that had to change into it.
    pub fn name_all(&mut self, wanted: impl IntoIterator<Item = impl AsRef<str>>) -> Vec<String> {
        let mut as_it_is = |name: &str| {
            let valid = identifier(name);
            let is_free = valid == name && !(self.is_reserved)(name) && self.taken.insert(name.into());
            (valid, is_free)
        };
        let tried: Vec<_> = wanted.into_iter().map(|name| as_it_is(name.as_ref())).collect();
        tried.into_iter().map(|(name, is_free)| if is_free { name } else { self.variant(name) }).collect()
    }

    fn variant(&mut self, name: String) -> String {
        let mut candidate = if (self.is_reserved)(&name) { format!("{name}_") } else { name.clone() };
        while (self.is_reserved)(&candidate) || !self.taken.insert(candidate.clone()) {
            let number = self.numbers.entry(name.clone()).and_modify(|number| *number += 1).or_insert(2);
            candidate = format!("{}_{number}", name.trim_end_matches('_'));
        }
        candidate
    }
}

/// ASCII letters, digits and single underscores, as C and C++ leave them to programs.
pub fn identifier(name: &str) -> String {
    let is_valid = |it: char| it.is_ascii_alphanumeric() || it == '_';
    let mut valid = String::new();
    for character in name.trim_matches(|it| !is_valid(it)).chars().take(LONGEST) {
        if character.is_ascii_alphanumeric() || !valid.ends_with('_') {
            valid.push(if is_valid(character) { character } else { '_' });
        }
    }
    match valid.as_bytes() {
        [] | [b'_'] => "unnamed".into(),
        [b'0'..=b'9', ..] => format!("n{valid}"),
        [b'_', b'A'..=b'Z', ..] => valid[1..].into(),
        _ => valid,
    }
}

/// `VIEW_PROJ` for `viewProj`, and `HDR_COLOR` for `HDRColor`.
pub fn upper_snake_case(name: &str) -> String {
    let (name, mut words) = (identifier(name), String::new());
    let bytes = name.trim_matches('_').as_bytes();
    for (index, &byte) in bytes.iter().enumerate() {
        let (before, after) = (bytes[..index].last().unwrap_or(&b'_'), bytes.get(index + 1).unwrap_or(&b'_'));
        let follows_word = before.is_ascii_lowercase() || *before != b'_' && after.is_ascii_lowercase();
        words.extend((byte.is_ascii_uppercase() && follows_word).then_some('_'));
        words.push(byte.to_ascii_uppercase().into());
    }
    words
}
