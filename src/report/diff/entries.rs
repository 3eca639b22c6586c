//! Changes in entry points, and in the functions and subobjects of a library.

use rustc_hash::FxHashMap;

use super::pairing::{Paired, Pairing};
use super::{Changes, Or, subject};
use crate::report::snapshot::{ElementData, EntryData, FunctionData, NodeData, PortData, ShaderData, SubobjectData};

impl Changes<'_> {
    pub(super) fn entry_points(&mut self, old: &ShaderData, new: &ShaderData) {
        let is_library = new.stage == "library";
        let pairs = Pairing::new(&old.entry_points, &new.entry_points)
            .by(|it| (&it.name, &it.mangled_name))
            .by(|it| &it.name)
            .by_some(|_| (!is_library).then_some(()));
        for pair in pairs.pairs() {
            match pair {
                Paired::Both(before, after) if before == after => {}
                Paired::Both(before, after) => {
                    // Only a library's entry points are asked for by name.
                    self.value("", "the entry point's name", &before.name, &after.name, false);
                    let name = subject(after.name.clone());
                    if old.stage == new.stage {
                        self.value(&name, "stage", &before.stage, &after.stage, true);
                    }
                    self.entry_point(&name, before, after);
                }
                Paired::Added(it) => self.add(false, format!("the {} shader {} was added", it.stage, it.name)),
                Paired::Removed(it) => self.add(true, format!("the {} shader {} was removed", it.stage, it.name)),
            }
        }
    }

    fn entry_point(&mut self, name: &str, old: &EntryData, new: &EntryData) {
        self.mangled_name(
            name,
            old.mangled_name.as_ref().unwrap_or(&old.name),
            new.mangled_name.as_ref().unwrap_or(&new.name),
            old.name == new.name,
        );
        self.facts(name, old, new);
        self.root_signatures(name, &old.root_signature, &new.root_signature);
        match (&old.node, &new.node) {
            (Some(old), Some(new)) => self.node(name, old, new),
            (old, new) => self.value(
                name,
                "node",
                Or(old.as_ref().map(|it| &it.launch), "none"),
                Or(new.as_ref().map(|it| &it.launch), "none"),
                true,
            ),
        }
        let patch = if new.stage == "mesh" { "primitive output" } else { "patch constant" };
        self.signature(name, "input", SignatureSide::of_inputs(&new.stage), &old.inputs, &new.inputs);
        self.signature(name, "output", SignatureSide::Written, &old.outputs, &new.outputs);
        self.signature(
            name,
            patch,
            if new.stage == "domain" { SignatureSide::Linked } else { SignatureSide::Written },
            &old.patch,
            &new.patch,
        );
    }

    /// It spells the parameters' types, which another library that calls the function depends on.
    fn mangled_name(&mut self, name: &str, old: &str, new: &str, has_same_name: bool) {
        if has_same_name {
            self.value(name, "mangled name", old.trim_start_matches('\x01'), new.trim_start_matches('\x01'), true);
        }
    }

    fn signature(&mut self, entry: &str, what: &str, role: SignatureSide, old: &[ElementData], new: &[ElementData]) {
        // Semantics ignore case.
        let semantic = |it: &ElementData| it.semantic.to_ascii_uppercase();
        let pairs = Pairing::new(old, new)
            .by(|it| (semantic(it), it.indices.first(), it.stream))
            .by(|it| (semantic(it), it.indices.first()));
        let label =
            |it: &ElementData| subject(format!("{entry}: {what} {}{}", it.semantic, Or(it.indices.first(), "")));
        for pair in pairs.pairs() {
            match pair {
                Paired::Both(old, new) => {
                    self.value(&label(new), "spelling", &old.semantic, &new.semantic, false);
                    if old.register != new.register {
                        let [from, to] = [old, new].map(|it| Or(it.register, "none"));
                        self.add(
                            role != SignatureSide::Fetched,
                            format!("{} moved from register {from} to {to}", label(new)),
                        );
                    }
                    self.facts(&label(new), old, new);
                }
                Paired::Added(it) => {
                    let is_generated =
                        it.register.is_none() || role == SignatureSide::Fetched && it.system_value != "Arbitrary";
                    let is_attachment =
                        matches!(&*it.system_value, "Target" | "StencilRef") || it.system_value.starts_with("Depth");
                    let breaking = if role == SignatureSide::Written { is_attachment } else { !is_generated };
                    self.add(breaking, format!("{} was added", label(it)));
                }
                Paired::Removed(it) => self.add(role == SignatureSide::Written, format!("{} was removed", label(it))),
            }
        }
    }

    fn node(&mut self, name: &str, old: &NodeData, new: &NodeData) {
        self.facts(name, old, new);
        for (what, old, new) in [("input", &old.inputs, &new.inputs), ("output", &old.outputs, &new.outputs)] {
            let label = |port: &PortData| match &port.target {
                Some(target) => subject(format!("{name}: {what} to {target}")),
                None => format!("{name}: {what}"),
            };
            for pair in Pairing::new(old, new).by(|it| &it.target).or_last_two().pairs() {
                match pair {
                    Paired::Both(old, new) => self.facts(&label(new), old, new),
                    Paired::Added(it) => self.add(true, format!("{} was added", label(it))),
                    Paired::Removed(it) => self.add(true, format!("{} was removed", label(it))),
                }
            }
        }
    }

    pub(super) fn functions(&mut self, old: &ShaderData, new: &ShaderData) {
        let [old_entries, new_entries] = [old, new].map(|shader| {
            let entries = shader.entry_points.iter().map(|it| (it.mangled_name.as_ref().unwrap_or(&it.name), it));
            entries.collect::<FxHashMap<_, _>>()
        });
        for pair in
            Pairing::new(&old.functions, &new.functions).by(|it| (&it.name, &it.mangled_name)).by(|it| &it.name).pairs()
        {
            // What a function shares with its entry point has been said of that.
            match pair {
                Paired::Both(old, new) => {
                    let entries = old_entries.get(&old.mangled_name).zip(new_entries.get(&new.mangled_name));
                    self.function(old, new, entries.map(|(old, new)| (*old, *new)));
                }
                Paired::Added(it)
                    if new_entries.contains_key(&it.mangled_name) && !old_entries.contains_key(&it.mangled_name) => {}
                Paired::Removed(it)
                    if old_entries.contains_key(&it.mangled_name) && !new_entries.contains_key(&it.mangled_name) => {}
                Paired::Added(it) => self.add(false, format!("the function {} was added", it.name)),
                Paired::Removed(it) => self.add(true, format!("the function {} was removed", it.name)),
            }
        }
    }

    fn function(&mut self, old: &FunctionData, new: &FunctionData, entries: Option<(&EntryData, &EntryData)>) {
        let (name, mut old) = (subject(new.name.clone()), old.clone());
        if let Some((before, after)) = entries {
            old.mangled_name.clone_from(&new.mangled_name);
            if before.stage != after.stage {
                (old.stage, old.stages) = (new.stage.clone(), new.stages.clone());
            }
            old.payload_size =
                if before.payload_size == after.payload_size { old.payload_size } else { new.payload_size };
            old.attribute_size =
                if before.attribute_size == after.attribute_size { old.attribute_size } else { new.attribute_size };
        }
        self.mangled_name(&name, &old.mangled_name, &new.mangled_name, true);
        self.value(&name, "stage", &old.stage, &new.stage, true);
        self.facts(&name, &old, new);
    }

    pub(super) fn subobjects(&mut self, old: &[SubobjectData], new: &[SubobjectData]) {
        let label = |it: &SubobjectData| subject(format!("{} {}", it.kind.replace('_', " "), it.name));
        for pair in Pairing::new(old, new).by(|it| &it.name).pairs() {
            match pair {
                Paired::Both(old, new) => {
                    self.value(&new.name, "kind of subobject", &old.kind, &new.kind, true);
                    self.facts(&label(new), old, new);
                    self.root_signatures(&subject(new.name.clone()), &old.root_signature, &new.root_signature);
                }
                // Any other can become the default for functions that were there before.
                Paired::Added(it) => self.add(it.kind != "hit_group", format!("{} was added", label(it))),
                Paired::Removed(it) => self.add(true, format!("{} was removed", label(it))),
            }
        }
    }
}

/// How a signature meets the rest of the pipeline.
#[derive(Clone, Copy, PartialEq, Eq)]
enum SignatureSide {
    /// A vertex shader's inputs, which an input layout finds by semantic.
    Fetched,
    /// Read from the registers that the stage before writes.
    Linked,
    Written,
}

impl SignatureSide {
    fn of_inputs(stage: &str) -> Self {
        if stage == "vertex" { Self::Fetched } else { Self::Linked }
    }
}
