//! Changes in what a shader binds.

use super::pairing::{Paired, Pairing};
use super::{Changes, Or, subject};
use crate::report::facts::FactValue;
use crate::report::snapshot::{HeapResourceData, ResourceData, ResourceTypeData, ShaderData};

impl Changes<'_> {
    pub(super) fn resources(&mut self, old: &ShaderData, new: &ShaderData) {
        match (old.names_stripped, new.names_stripped) {
            (false, true) => self.add(true, "the names and members were stripped".into()),
            (true, false) => self.add(false, "the names and members are no longer stripped".into()),
            _ => {}
        }
        let name = |it: &ResourceData| (!it.name.is_empty()).then(|| it.name.clone());
        let has_names = [old, new].map(|it| it.resources.iter().any(|it| !it.name.is_empty())) == [true; 2];
        let pairs = Pairing::new(&old.resources, &new.resources)
            .by_some(|it| Some((name(it)?, &it.class)))
            .by_some(name)
            .by_some(|it| Some((&it.class, it.space, it.register?, &it.ty.kind)))
            .by_some(|it| (!has_names).then_some((&it.class, it.space, it.register)))
            .by_some(|it| (!has_names).then_some((&it.class, &it.ty.kind, it.id)))
            .pairs();
        let is_comparable = old.names_stripped == new.names_stripped;
        let has_changed = self.any(|changes| {
            for pair in &pairs {
                match *pair {
                    Paired::Both(old, new) if old == new => {}
                    Paired::Both(old, new) => changes.resource(old, new, is_comparable),
                    Paired::Added(it) => changes.add(true, format!("{} was added{}", label(it), at(it, "at"))),
                    // Binding what a shader does not use does no harm.
                    Paired::Removed(it) => changes.add(false, format!("{} was removed{}", label(it), at(it, "from"))),
                }
            }
        });
        for pair in pairs.iter().filter(|_| !has_changed) {
            if let Paired::Both(old, new) = pair {
                self.value(&label(new), "ID", old.id, new.id, false);
            }
        }
        if let (Some(old), Some(new)) = (&old.heap_resources, &new.heap_resources) {
            self.heap_resources(old, new);
        }
    }

    /// `is_comparable` is false where names and members are missing on one side, which has been said.
    fn resource(&mut self, old: &ResourceData, new: &ResourceData, is_comparable: bool) {
        let ResourceData { name, class, id: _, space: _, register: _, count, ty, element_type, members } = new;
        let label = label(if name.is_empty() { old } else { new });
        if old.name != *name && is_comparable {
            let [old, new] = [&old.name, name].map(|it| Or(Some(it).filter(|it| !it.is_empty()), "nothing"));
            self.add(true, format!("{old} was renamed to {new}"));
        }
        self.value(&label, "class", &old.class, class, true);
        if (old.space, old.register) != (new.space, new.register) {
            self.add(true, format!("{label} moved from {} to {}", place(old), place(new)));
        }
        let grows = count.unwrap_or(u32::MAX) > old.count.unwrap_or(u32::MAX);
        self.value(&label, "count", Or(old.count, "unbounded"), Or(*count, "unbounded"), grows);
        self.resource_type(&label, &old.ty, ty);
        if let (Some(old), Some(new)) = (&old.element_type, element_type) {
            self.value(&label, "element type", old, new, false);
        }
        match (&old.members, members) {
            (Some(old), Some(new)) => self.members(&label, old, new, true),
            // Version 1 has none from clang's output.
            _ if !is_comparable || self.is_version_1 || old.ty.kind != ty.kind => {}
            (Some(_), None) => self.add(false, format!("{label} no longer describes its members")),
            (None, Some(_)) => self.add(false, format!("{label} now describes its members")),
            (None, None) => {}
        }
    }

    fn resource_type(&mut self, label: &str, old: &ResourceTypeData, new: &ResourceTypeData) {
        let has_changed = self.any(|changes| {
            // A detail is missing where it does not apply, which the kind or class tells, or is not known.
            changes.facts_except(label, old, new, |old, new| [old, new].iter().any(|it| it.value == FactValue::Absent));
            if let (Some(old), Some(new)) = (old.size, new.size) {
                changes.value(label, "size", old, new, new.div_ceil(16) > old.div_ceil(16));
            }
        });
        if has_changed {
            return;
        }
        if let (Some(old), Some(new)) = (old.rounded_size, new.rounded_size) {
            self.value(label, "rounded size", old, new, new > old);
        }
        if let (Some(old), Some(new)) = (old.properties, new.properties) {
            self.value(label, "resource properties", format!("{old:?}"), format!("{new:?}"), false);
        }
    }

    fn heap_resources(&mut self, old: &[HeapResourceData], new: &[HeapResourceData]) {
        let name = |it: &HeapResourceData| {
            format!("the heap's {} {}", Or(it.ty.kind.as_ref(), "unknown"), Or(it.class.as_ref(), "resource"))
        };
        let index = |it: &HeapResourceData| it.index.map_or("a dynamic index".into(), |index| format!("index {index}"));
        let pairs = Pairing::new(old, new)
            .by(|it| (&it.class, it.index, &it.ty))
            .by(|it| (&it.class, &it.ty))
            .by(|it| (&it.class, it.index, &it.ty.kind));
        for pair in pairs.pairs() {
            match pair {
                Paired::Both(old, new) if old.index != new.index => {
                    self.add(true, format!("{} moved from {} to {}", name(new), index(old), index(new)));
                }
                Paired::Both(old, new) => {
                    self.resource_type(&format!("{} at {}", name(new), index(new)), &old.ty, &new.ty)
                }
                Paired::Added(it) => self.add(true, format!("{} was added at {}", name(it), index(it))),
                Paired::Removed(it) => self.add(false, format!("{} was removed from {}", name(it), index(it))),
            }
        }
    }
}

fn label(resource: &ResourceData) -> String {
    match resource.name.as_str() {
        "" => format!("the {} at {}", resource.class, place(resource)),
        name => subject(name.into()),
    }
}

/// Where a resource is, unless its label says so.
fn at(resource: &ResourceData, preposition: &str) -> String {
    if resource.name.is_empty() { String::new() } else { format!(" {preposition} {}", place(resource)) }
}

/// Such as `t1` or `t1, space2`.
fn place(resource: &ResourceData) -> String {
    let letter = resource.resource_class().map_or('?', |class| class.register_letter());
    let register = resource.register.map_or("no register".into(), |register| format!("{letter}{register}"));
    if matches!(resource.space, 0 | u32::MAX) { register } else { format!("{register}, space{}", resource.space) }
}
