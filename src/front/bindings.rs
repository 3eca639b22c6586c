//! The resources that lists and handles declare, on their way to having registers and IDs.

use super::handles::HandleCall;
use crate::diagnostic::Result;
use crate::ir::{GlobalId, Type};
use crate::shader::{Binding, Resource, registers};

/// Where a resource came from, which decides what its record points to.
pub enum Origin<'a> {
    /// A list entry, with its global and the type of the pointer to that.
    List { global: GlobalId, pointer: Type<'a>, has_registers: bool },
    /// Calls that return handles of this type. `order` is that of an implicit binding.
    Handle { ty: Type<'a>, order: Option<u32> },
}

/// Resources, the origin of each, and the calls that make their handles.
#[derive(Default)]
pub struct Bindings<'a> {
    pub resources: Vec<Resource>,
    pub origins: Vec<Origin<'a>>,
    /// In text order.
    pub calls: Vec<HandleCall>,
}

impl<'a> Bindings<'a> {
    /// Growing step by step would leave holes in the heap.
    pub fn reserve(&mut self, count: usize) {
        self.resources.reserve(count);
        self.origins.reserve(count);
    }

    pub fn push(&mut self, resource: Resource, origin: Origin<'a>) {
        self.resources.push(resource);
        self.origins.push(origin);
    }

    pub fn assign_registers(&mut self) -> Result<()> {
        let all = self.resources.iter_mut().zip(&self.origins);
        let mut registered: Vec<_> =
            all.filter(|it| !matches!(it.1, Origin::List { has_registers: false, .. })).collect();
        registers::check_ranges(registered.iter().map(|it| &*it.0))?;
        if registered.iter().all(|it| it.0.binding.register != Binding::UNASSIGNED) {
            return Ok(());
        }
        registered.sort_by_key(|it| if let Origin::Handle { order, .. } = it.1 { *order } else { None });
        registers::assign(&mut registered.into_iter().map(|it| it.0).collect::<Vec<_>>())
    }

    /// Puts them in the order of their records, and gives them IDs.
    /// A list keeps its order; handles are sorted by register.
    pub fn sort(&mut self) {
        let mut order: Vec<usize> = (0..self.resources.len()).collect();
        order.sort_by_key(|&old| {
            let (resource, is_handle) = (&self.resources[old], matches!(self.origins[old], Origin::Handle { .. }));
            (resource.ty.class, is_handle.then_some(resource.binding))
        });
        let mut new_indices = vec![0; order.len()];
        order.iter().enumerate().for_each(|(new, &old)| new_indices[old] = new);
        self.calls.iter_mut().for_each(|call| call.resource = new_indices[call.resource]);
        let mut destinations = new_indices;
        for index in 0..order.len() {
            while let destination = destinations[index]
                && destination != index
            {
                self.resources.swap(index, destination);
                self.origins.swap(index, destination);
                destinations.swap(index, destination);
            }
        }
        for same_class in self.resources.chunk_by_mut(|a, b| a.ty.class == b.ty.class) {
            (0..).zip(same_class).for_each(|(id, resource)| resource.id = id);
        }
    }
}
