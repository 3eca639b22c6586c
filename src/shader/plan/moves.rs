//! Where registers are asked to go, in terms that fit any shader.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Register;
use crate::diagnostic::{Diagnostics, ErrorKind, Result, error};
use crate::dxil::ResourceClass;
use crate::shader::{Binding, Resource, Shader};

/// Moves of registers. All happen at once, so two resources can swap.
///
/// A resource goes where [`set`](Self::set) puts it, or else where [`like`](Self::like) does. The
/// rest follow [`shift`](Self::shift) and [`space`](Self::space).
#[derive(Clone, Debug, Default)]
pub struct Moves {
    pub(super) sets: Vec<(String, Register)>,
    /// Positions in `sets`.
    by_name: FxHashMap<String, Vec<usize>>,
    by_register: FxHashMap<Register, Vec<usize>>,
    /// The different registers that each name has in the model.
    model: Option<FxHashMap<String, Vec<Register>>>,
    shifts: [i64; 4],
    spaces: BTreeMap<u32, u32>,
}

/// A first register and its space, before it is known that they exist.
pub(super) struct Destination {
    pub number: i64,
    pub space: u32,
}

impl Moves {
    /// Moves one resource. `from` is its name, or its first register as [`Register`] parses it.
    pub fn set(&mut self, from: impl Into<String>, to: Register) -> &mut Self {
        let from = from.into();
        if let Ok(register) = from.parse() {
            self.by_register.entry(register).or_default().push(self.sets.len());
        }
        self.by_name.entry(from.clone()).or_default().push(self.sets.len());
        self.sets.push((from, to));
        self
    }

    /// Gives each resource the register that its name has among `model`. A name that is not there
    /// is no error; one that has two registers is, once a shader uses it.
    pub fn like<N: Into<String>>(&mut self, model: impl IntoIterator<Item = (N, Register)>) -> &mut Self {
        let known = self.model.get_or_insert_default();
        for (name, register) in model {
            let registers = known.entry(name.into()).or_default();
            // Two of a class are enough to tell that they disagree.
            if !registers.contains(&register) && registers.iter().filter(|it| it.class == register.class).count() < 2 {
                registers.push(register);
            }
        }
        self
    }

    /// Adds `amount` to the registers of a class, in every space. It replaces an earlier amount.
    pub fn shift(&mut self, class: ResourceClass, amount: i64) -> &mut Self {
        self.shifts[class as usize] = amount;
        self
    }

    /// Moves all of space `old` to space `new`. It replaces an earlier move of `old`.
    pub fn space(&mut self, old: u32, new: u32) -> &mut Self {
        self.spaces.insert(old, new);
        self
    }

    /// The positions of the `set`s that mean a resource.
    pub(super) fn sets_of(&self, resource: &Resource) -> impl Iterator<Item = usize> {
        let name = resource.source_name();
        let by_name = self.by_name.get(&*name).filter(|_| !name.is_empty());
        let is_placed = resource.binding.register != Binding::UNASSIGNED;
        let by_register = self.by_register.get(&Register::of(resource)).filter(|_| is_placed);
        by_name.into_iter().chain(by_register).flatten().copied()
    }

    /// For each resource, the `set` that picks it.
    pub(super) fn picks(&self, shader: &Shader) -> Result<Vec<Option<usize>>> {
        let mut picked: Vec<Option<&Resource>> = vec![None; self.sets.len()];
        let (mut picks, mut faults) = (Vec::with_capacity(shader.resources.len()), Diagnostics::default());
        for resource in &shader.resources {
            let mut pick: Option<usize> = None;
            for set in self.sets_of(resource) {
                let (from, to) = &self.sets[set];
                if let Some(other) = picked[set].replace(resource).filter(|&other| !std::ptr::eq(other, resource)) {
                    faults.add(ambiguous(from, other, resource));
                }
                if let Some(first) = pick.replace(set).map(|first| self.sets[first].1).filter(|first| first != to) {
                    faults.add(error(resource.span, format!("{} is moved to both {first} and {to}", resource.label())));
                }
            }
            picks.push(pick);
        }
        faults.finish().map(|()| picks).map_err(|faults| faults.kind(ErrorKind::Ambiguous))
    }

    pub(super) fn needs_names(&self) -> bool {
        self.model.is_some()
    }

    /// Where a resource goes, unless it has no register and gets none.
    pub(super) fn destination(&self, resource: &Resource, set: Option<usize>) -> Result<Option<Destination>> {
        let given = set.map_or_else(|| self.in_model(resource), |set| Ok(Some(self.sets[set].1)))?;
        let (class, Binding { register, .. }) = (resource.ty.class, resource.binding);
        match given {
            Some(to) if to.class != class => {
                let message = format!("{} cannot move to {to}, which is of another class", resource.label());
                let help = format!("{class}s live in `{}` registers", class.register_letter());
                Err(error(resource.span, message).help(help).kind(ErrorKind::Binding))
            }
            Some(to) => Ok(Some(Destination { number: to.number.into(), space: to.space })),
            None if register == Binding::UNASSIGNED => Ok(None),
            None => {
                let number = self.shifts[class as usize].saturating_add(register.into());
                Ok(Some(Destination { number, space: self.new_space(resource.binding.space) }))
            }
        }
    }

    pub(super) fn new_space(&self, old: u32) -> u32 {
        self.spaces.get(&old).copied().unwrap_or(old)
    }

    fn in_model(&self, resource: &Resource) -> Result<Option<Register>> {
        let name = resource.source_name();
        let known = self.model.as_ref().and_then(|model| model.get(&*name)).filter(|_| !name.is_empty());
        let Some(registers) = known else { return Ok(None) };
        let mut of_class = registers.iter().filter(|register| register.class == resource.ty.class);
        match (of_class.next(), of_class.next()) {
            (Some(first), Some(second)) => {
                let message = format!("{} is at both {first} and {second} in the shaders to follow", resource.label());
                Err(error(resource.span, message)
                    .help("set its register by name, or follow only one of them")
                    .kind(ErrorKind::Ambiguous))
            }
            (only, _) => Ok(only.or(registers.first()).copied()),
        }
    }
}

fn ambiguous(from: &str, first: &Resource, second: &Resource) -> Diagnostics {
    let (one, other) = (first.label_with_registers(), second.label_with_registers());
    error(second.span, format!("`{from}` can mean {one} or {other}"))
        .also(first.span, "the other")
        .help("give its register with the space, as in `t3,space0`")
}
