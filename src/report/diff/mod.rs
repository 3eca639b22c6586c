//! What changed between two snapshots, in a user's words.

mod entries;
mod members;
mod pairing;
mod resources;
mod root_signature;

use std::fmt::{self, Display};
use std::io::{self, Write};

use rustc_hash::FxHashSet;
use serde::Serialize;

use self::pairing::{Paired, Pairing};
use super::facts::{Breaks, Fact, FactValue, Facts};
use super::snapshot::{ShaderData, Snapshot};
use super::{json, printable};
use crate::shader::unmangled_function_name;

/// One difference between two snapshots. It displays as the line that the command prints.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Change {
    /// The shader's file: the new one, unless it was removed.
    pub file: String,
    /// Whether host code that was right for the old shader may be wrong for the new one.
    pub breaking: bool,
    /// Such as `Camera.jitter moved from offset 64 to 80`.
    pub message: String,
}

impl Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let impact = if self.breaking { "breaking" } else { "compatible" };
        write!(f, "{}: {impact}: {}", printable(&self.file), printable(&self.message))
    }
}

impl Change {
    /// Writes `{"version": 1, "changes": [...]}`.
    pub fn write_json(changes: &[Self], output: impl Write) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<'c> {
            version: u32,
            changes: &'c [Change],
        }
        json::write(output, &Document { version: 1, changes }, 1)
    }
}

impl Snapshot {
    /// What differs in `new`. Where one of two shaders is from version 1, only what that holds counts.
    ///
    /// Shaders are paired by their paths, or else by file names that no other has. If each side has
    /// only one, those two are compared whatever their names.
    pub fn diff(&self, new: &Self) -> Vec<Change> {
        self.compare(new, true)
    }

    /// Like [`Self::diff`] where `new` has only some of the shaders, so that a missing one is no change.
    pub fn diff_partial(&self, new: &Self) -> Vec<Change> {
        self.compare(new, false)
    }

    fn compare(&self, new: &Self, is_whole: bool) -> Vec<Change> {
        let mut shared_names = FxHashSet::default();
        for side in [self, new] {
            let mut seen = FxHashSet::default();
            shared_names.extend(side.shaders.iter().map(|it| path(it).last()).filter(|&name| !seen.insert(name)));
        }
        let pairs = Pairing::new(&self.shaders, &new.shaders)
            .by(|it| path(it).collect::<Vec<_>>())
            .by_some(|it| path(it).last().filter(|&name| !shared_names.contains(&Some(name))))
            .by_some(|_| (self.shaders.len() == 1 && new.shaders.len() == 1).then_some(()));
        let mut all = Vec::new();
        for pair in pairs.pairs() {
            let (Paired::Both(_, shader) | Paired::Added(shader) | Paired::Removed(shader)) = pair;
            let mut changes = Changes { file: &shader.file, all: &mut all, is_version_1: false };
            match pair {
                Paired::Added(_) => changes.add(false, "the shader was added".into()),
                Paired::Removed(_) if is_whole => changes.add(true, "the shader was removed".into()),
                Paired::Removed(_) => {}
                Paired::Both(old, new) if old.is_version_1 || new.is_version_1 => {
                    changes.is_version_1 = true;
                    changes.shader(&old.as_in_version_1(), &new.as_in_version_1());
                }
                Paired::Both(old, new) => changes.shader(old, new),
            }
        }
        all
    }
}

/// The parts of a path, the same on every system.
fn path(shader: &ShaderData) -> impl Iterator<Item = &str> {
    shader.file.split(['/', '\\']).filter(|part| !matches!(*part, "" | "."))
}

/// The changes in one shader.
struct Changes<'c> {
    file: &'c str,
    all: &'c mut Vec<Change>,
    is_version_1: bool,
}

impl Changes<'_> {
    fn shader(&mut self, old: &ShaderData, new: &ShaderData) {
        if old == new {
            return;
        }
        if !self.any(|changes| changes.facts("", old, new)) {
            self.value("", "profile", &old.profile, &new.profile, true);
        }
        // The flags repeat most features.
        let [old_features, new_features] = [old, new].map(|it| it.features.iter().collect::<FxHashSet<_>>());
        let is_news = |flag: &&String| old_features.contains(flag) == new_features.contains(flag);
        let [old_flags, new_flags] = [old, new].map(|it| it.flags.iter().filter(is_news).cloned().collect::<Vec<_>>());
        self.fact("", "flags", &FactValue::Set(&old_flags), &FactValue::Set(&new_flags), Breaks::Never);
        self.resources(old, new);
        self.root_signatures("", &old.root_signature, &new.root_signature);
        self.entry_points(old, new);
        self.functions(old, new);
        self.subobjects(&old.subobjects, &new.subobjects);
    }

    fn add(&mut self, breaking: bool, message: String) {
        self.all.push(Change { file: self.file.into(), breaking, message });
    }

    /// Whether `compare` finds a change. What follows from other values is compared only where they are the same.
    fn any(&mut self, compare: impl FnOnce(&mut Self)) -> bool {
        let before = self.all.len();
        compare(self);
        self.all.len() > before
    }

    fn value<T: PartialEq + Display>(&mut self, subject: &str, label: &str, old: T, new: T, breaking: bool) {
        if old != new {
            self.add(breaking, format!("{}{label} changed from {old} to {new}", heading(subject)));
        }
    }

    fn facts<T: Facts + PartialEq>(&mut self, subject: &str, old: &T, new: &T) {
        self.facts_except(subject, old, new, |_, _| false);
    }

    fn facts_except<T: Facts + PartialEq>(
        &mut self,
        subject: &str,
        old: &T,
        new: &T,
        skip: impl Fn(&Fact, &Fact) -> bool,
    ) {
        if old == new {
            return;
        }
        for (old, new) in old.facts().iter().zip(&new.facts()).filter(|(old, new)| !skip(old, new)) {
            self.fact(subject, old.label, &old.value, &new.value, old.breaks);
        }
    }

    fn fact(&mut self, subject: &str, label: &str, old: &FactValue, new: &FactValue, breaks: Breaks) {
        let breaking = |is_rise: bool| match breaks {
            Breaks::Always | Breaks::Never => breaks == Breaks::Always,
            Breaks::OnRise => is_rise,
            Breaks::OnFall => !is_rise,
        };
        let is_rise = match (old, new) {
            (FactValue::Set(old), FactValue::Set(new)) => {
                for (verb, names, others) in [("gained", new, old), ("lost", old, new)] {
                    let others: FxHashSet<_> = others.iter().collect();
                    for name in names.iter().filter(|name| !others.contains(name)) {
                        let message = format!("{}{label} {verb} {}", heading(subject), unmangled_function_name(name));
                        self.add(breaking(verb == "gained"), message);
                    }
                }
                return;
            }
            (FactValue::Number(old), FactValue::Number(new)) => new > old,
            (FactValue::Truth(old), FactValue::Truth(new)) => new > old,
            (FactValue::Version(old), FactValue::Version(new)) => new > old,
            _ => !matches!(new, FactValue::Absent | FactValue::Truth(false)),
        };
        self.value(subject, label, old, new, breaking(is_rise));
    }
}

fn heading(subject: &str) -> impl Display {
    fmt::from_fn(move |f| if subject.is_empty() { Ok(()) } else { write!(f, "{subject}: ") })
}

/// A name that many messages may repeat, cut to its end if it is very long.
fn subject(name: String) -> String {
    const LONGEST: usize = 200;
    match name.len().checked_sub(LONGEST) {
        Some(excess @ 1..) => format!("...{}", &name[name.ceil_char_boundary(excess)..]),
        _ => name,
    }
}

/// A value that may be missing, for a message.
#[derive(PartialEq)]
struct Or<T>(Option<T>, &'static str);

impl<T: Display> Display for Or<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Some(value) => value.fmt(f),
            None => f.write_str(self.1),
        }
    }
}
