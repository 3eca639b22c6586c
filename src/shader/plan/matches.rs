//! Which of the resources that moves ask for are there. In a batch, each needs to be in only one file.

use std::collections::BTreeSet;

use super::{Moves, Register};
use crate::diagnostic::suggest;
use crate::shader::{Binding, Shader};

/// What one shader has of the resources that [`Moves::set`] asks for.
#[derive(Clone, Debug)]
pub struct Matches {
    /// The positions of the `set`s that it has a resource for.
    found: BTreeSet<usize>,
    /// What it has instead, unless it has all: each name, with its first register and its count.
    resources: Vec<(String, Register, u32)>,
}

/// A resource that was asked for and that no shader has.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unmatched {
    /// Says what is missing.
    pub message: String,
    /// Says what may have been meant.
    pub help: Option<String>,
}

impl Moves {
    pub(crate) fn matches(&self, shader: &Shader) -> Matches {
        let found: BTreeSet<_> = shader.resources.iter().flat_map(|resource| self.sets_of(resource)).collect();
        let resources = shader.resources.iter().filter(|_| found.len() < self.sets.len());
        let resources = resources.map(|it| (it.source_name().into(), Register::of(it), it.binding.count)).collect();
        Matches { found, resources }
    }

    /// The [`set`](Self::set)s that found nothing in any of the shaders.
    pub fn unmatched<'m>(&self, shaders: impl Iterator<Item = &'m Matches> + Clone) -> Vec<Unmatched> {
        let found: BTreeSet<_> = shaders.clone().flat_map(|shader| &shader.found).collect();
        if found.len() == self.sets.len() {
            return Vec::new();
        }
        let resources = shaders.flat_map(|shader| &shader.resources);
        let names: BTreeSet<_> = resources.clone().map(|it| it.0.as_str()).collect();
        let describe = |from: &str| match from.parse::<Register>() {
            Ok(wanted) => {
                let placed =
                    resources.clone().filter(|it| it.1.class == wanted.class && it.1.number != Binding::UNASSIGNED);
                let distance = |&&(_, first, count): &&(String, Register, u32)| {
                    let holds = wanted.number.checked_sub(first.number).is_some_and(|offset| offset < count);
                    (!holds, first.space != wanted.space, first.number.abs_diff(wanted.number))
                };
                let help = placed.min_by_key(distance).map(|(name, first, _)| match name.is_empty() {
                    true => format!("the nearest begins at {first}"),
                    false => format!("the nearest is `{name}`, which begins at {first}"),
                });
                Unmatched { message: format!("no resource begins at {wanted}"), help }
            }
            Err(_) => {
                let stripped = "resources without names can be moved by their registers, as in `t3,space1`";
                let help = suggest(from, &names).or_else(|| names.contains("").then(|| stripped.into()));
                Unmatched { message: format!("no resource is named `{from}`"), help }
            }
        };
        self.sets.iter().enumerate().filter(|(at, _)| !found.contains(at)).map(|(_, set)| describe(&set.0)).collect()
    }
}
