//! Where each of a shader's registers is to go. One plan serves containers and every dialect of text.

mod matches;
mod moves;
mod register;

use rustc_hash::FxHashMap;

pub use self::matches::{Matches, Unmatched};
use self::moves::Destination;
pub use self::moves::Moves;
pub use self::register::{ParseRegisterError, Register};
use super::{Binding, Resource, Shader, registers};
use crate::diagnostic::{ErrorKind, Result, ensure, error, gather};
use crate::dxil::ResourceClass;

/// The space of a library's resource that names none.
const NO_SPACE: u32 = u32::MAX;

/// [`Moves`] worked out for one shader, and found to leave its registers valid.
pub(crate) struct Plan {
    /// The shader's resources, at their new registers.
    pub resources: Vec<Resource>,
    /// The positions of the resources that move, by class and ID.
    moving: FxHashMap<(ResourceClass, u32), usize>,
}

impl Plan {
    pub fn new(shader: &Shader, moves: &Moves) -> Result<Self> {
        if let Some(unnamed) = shader.resources.first().filter(|_| moves.needs_names())
            && shader.resources.iter().all(|resource| resource.source_name().is_empty())
        {
            return Err(error(unnamed.span, "the shader has no names, so it cannot follow another by name")
                .help("rebind it before stripping its reflection, or move its resources by register")
                .kind(ErrorKind::NotFound));
        }
        let picks = moves.picks(shader)?;
        let resources = gather(shader.resources.iter().zip(picks).map(|(resource, set)| {
            let binding = match moves.destination(resource, set)? {
                Some(destination) => placed(resource, destination).map_err(|it| it.kind(ErrorKind::Binding))?,
                None => Binding { space: moves.new_space(resource.binding.space), ..resource.binding },
            };
            Ok(Resource { binding, ..resource.clone() })
        }))?;
        let key = |resource: &Resource| (resource.ty.class, resource.id);
        let changed = resources.iter().enumerate().filter(|&(at, new)| new.binding != shader.resources[at].binding);
        let moving: FxHashMap<_, _> = changed.map(|(at, new)| (key(new), at)).collect();
        for (at, resource) in resources.iter().enumerate() {
            let is_own = moving.get(&key(resource)).is_none_or(|&mover| mover == at);
            ensure!(is_own, resource.span, "two {}s have the ID {}", resource.ty.class, resource.id);
        }
        if !moving.is_empty() {
            registers::check_ranges(resources.iter())
                .map_err(|faults| faults.within("after the move").kind(ErrorKind::Binding))?;
        }
        Ok(Self { resources, moving })
    }

    pub fn is_empty(&self) -> bool {
        self.moving.is_empty()
    }

    /// The resources that move, before and after.
    pub fn moves<'p>(&'p self, shader: &'p Shader) -> impl Iterator<Item = (&'p Resource, &'p Resource)> + Clone {
        shader.resources.iter().zip(&self.resources).filter(|(old, new)| old.binding != new.binding)
    }

    /// The new registers of a resource, if it moves. It may be a twin from the debug or reflection part.
    pub fn new_binding(&self, class: ResourceClass, id: u32) -> Option<Binding> {
        self.moving.get(&(class, id)).map(|&at| self.resources[at].binding)
    }

    /// Like [`Self::new_binding`].
    pub fn move_of(&self, resource: &Resource) -> Option<Binding> {
        self.new_binding(resource.ty.class, resource.id).map(|new| Binding { count: resource.binding.count, ..new })
    }
}

fn placed(resource: &Resource, Destination { number, space }: Destination) -> Result<Binding> {
    let (old, letter) = (resource.binding, resource.ty.class.register_letter());
    if (number, space) == (old.register.into(), old.space) {
        return Ok(old);
    }
    let (label, at) = (|| resource.label_with_registers(), resource.span);
    ensure!(number >= 0, at, "{} would move to {letter}{number}, before the first register", label());
    // The highest number stands for "unassigned" as a first register, and for "unbounded" as a last.
    let count = if old.count == Binding::UNBOUNDED { 1 } else { old.count.max(1) };
    let fits = number.saturating_add(count.into()) <= u32::MAX.into();
    ensure!(fits, at, "{} would move to {letter}{number}, and run past the last register", label());
    ensure!(space != NO_SPACE, at, "{} would move past the last space", label());
    Ok(Binding { space, register: number as u32, count: old.count })
}
