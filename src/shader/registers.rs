//! Overlaps between register ranges, and finding free ones.

use rustc_hash::FxHashMap;

use super::{Binding, Resource};
use crate::diagnostic::{Diagnostics, Result, error};
use crate::dxil::ResourceClass;

/// One past the last register.
const END: u64 = 1 << 32;

type Space = (ResourceClass, u32);

fn space_of(resource: &Resource) -> Space {
    (resource.ty.class, resource.binding.space)
}

fn end_of(binding: Binding) -> u64 {
    if binding.count == Binding::UNBOUNDED { END } else { u64::from(binding.register) + u64::from(binding.count) }
}

/// The resources that have registers, by space and register.
fn placed<'r>(resources: impl Iterator<Item = &'r Resource>) -> Vec<&'r Resource> {
    let mut placed: Vec<_> = resources.filter(|resource| resource.binding.register != Binding::UNASSIGNED).collect();
    placed.sort_by_key(|resource| (space_of(resource), resource.binding.register));
    placed
}

/// Fails for each range that runs past the last register or into another.
pub fn check_ranges<'r>(resources: impl Iterator<Item = &'r Resource>) -> Result<()> {
    let mut faults = Diagnostics::default();
    let mut furthest: Option<&Resource> = None;
    for resource in placed(resources) {
        if end_of(resource.binding) > END {
            let Binding { register, count, .. } = resource.binding;
            let message = format!(
                "{} needs {count} registers from {register} on, which runs past the last one",
                resource.label()
            );
            faults.add(error(resource.span, message).help("give it a lower register"));
            continue;
        }
        let before = furthest.filter(|before| space_of(before) == space_of(resource));
        if let Some(before) = before.filter(|before| end_of(before.binding) > resource.binding.register.into()) {
            faults.add(if before.span < resource.span { overlap(before, resource) } else { overlap(resource, before) });
        }
        if before.is_none_or(|before| end_of(resource.binding) > end_of(before.binding)) {
            furthest = Some(resource);
        }
    }
    faults.finish()
}

fn overlap(earlier: &Resource, later: &Resource) -> Diagnostics {
    error(later.span, format!("{} overlaps {}", later.label(), earlier.label()))
        .caption(format!("claims {}", later.registers()))
        .also(earlier.span, format!("already holds {}", earlier.registers()))
        .help("move one of them to a free register or another space")
}

/// Gives each resource that has no register the first free range of its space, in the order given.
/// The others must have passed [`check_ranges`].
pub fn assign(resources: &mut [&mut Resource]) -> Result<()> {
    if resources.iter().all(|resource| resource.binding.register != Binding::UNASSIGNED) {
        return Ok(());
    }
    let taken = placed(resources.iter().map(|resource| &**resource));
    let spaces = taken.chunk_by(|a, b| space_of(a) == space_of(b));
    let mut free: FxHashMap<Space, Gaps> = spaces.map(|taken| (space_of(taken[0]), Gaps::between(taken))).collect();
    let mut faults = Diagnostics::default();
    for resource in resources.iter_mut().filter(|resource| resource.binding.register == Binding::UNASSIGNED) {
        match free.entry(space_of(resource)).or_insert_with(|| Gaps::between(&[])).take(resource.binding.count) {
            Some(register) => resource.binding.register = register,
            None => faults.add(
                error(resource.span, format!("space {} has no room for {}", resource.binding.space, resource.label()))
                    .help("an unbounded array takes the rest of its space; give it a space of its own"),
            ),
        }
    }
    faults.finish()
}

/// The free ranges of a space, under a tree of their greatest lengths, so that finding the first
/// that fits takes logarithmic time.
struct Gaps {
    /// Where each gap starts. The last one ends at `END`, and may be empty.
    starts: Vec<u64>,
    /// Node `n` has the children `2n` and `2n + 1`; the leaves are the second half.
    longest: Vec<u64>,
}

impl Gaps {
    fn between(taken: &[&Resource]) -> Self {
        let starts: Vec<u64> = [0].into_iter().chain(taken.iter().map(|resource| end_of(resource.binding))).collect();
        let ends = taken.iter().map(|resource| resource.binding.register.into()).chain([END]);
        let mut gaps = Self { longest: vec![0; 2 * starts.len().next_power_of_two()], starts };
        for (gap, end) in ends.enumerate() {
            gaps.resize(gap, end - gaps.starts[gap]);
        }
        gaps
    }

    fn resize(&mut self, gap: usize, length: u64) {
        let mut node = self.longest.len() / 2 + gap;
        self.longest[node] = length;
        while node > 1 {
            node /= 2;
            self.longest[node] = self.longest[2 * node].max(self.longest[2 * node + 1]);
        }
    }

    fn take(&mut self, count: u32) -> Option<u32> {
        let leaves = self.longest.len() / 2;
        let (gap, length) = if count == Binding::UNBOUNDED {
            let last = self.starts.len() - 1;
            (last, self.longest[leaves + last].max(1))
        } else {
            let mut node = 1;
            while node < leaves {
                node = 2 * node + usize::from(self.longest[2 * node] < count.into());
            }
            (node - leaves, count.into())
        };
        let left = self.longest[leaves + gap].checked_sub(length)?;
        let register = u32::try_from(self.starts[gap]).ok().filter(|&register| register != Binding::UNASSIGNED)?;
        self.starts[gap] += length;
        self.resize(gap, left);
        Some(register)
    }
}
