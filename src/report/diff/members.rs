//! Changes in the layout of a buffer.

use super::pairing::{Paired, Pairing};
use super::{Changes, Or, subject};
use crate::report::snapshot::MemberData;

impl Changes<'_> {
    /// `is_buffer` tells a buffer's own members from those of a struct in it.
    pub(super) fn members(&mut self, owner: &str, old: &[MemberData], new: &[MemberData], is_buffer: bool) {
        if old == new {
            return;
        }
        let has_names = [old, new].map(|all| all.iter().all(|it| !it.name.is_empty())) == [true; 2];
        let pairs = Pairing::new(old, new)
            .by_some(|it| Some(&it.name).filter(|name| !name.is_empty()))
            .by_some(|it| has_names.then_some((it.offset, it.bit_offset, &it.ty)))
            .by_some(|it| (!has_names).then_some(it.offset))
            .by_some(|_| (!has_names).then_some(()));
        let path = |member: &MemberData| match member.name.as_str() {
            "" => subject(format!("{owner}.(the member at offset {})", member.offset)),
            name => subject(format!("{owner}.{name}")),
        };
        let pairs = pairs.pairs();
        let naming = pairs.iter().find_map(|pair| match pair {
            Paired::Both(old, new) if old.name.is_empty() != new.name.is_empty() => Some(!new.name.is_empty()),
            _ => None,
        });
        if let Some(is_named) = naming {
            self.add(false, format!("{owner} {} its members", if is_named { "now names" } else { "no longer names" }));
        }
        let within = if is_buffer { "" } else { " in its struct" };
        for pair in pairs {
            match pair {
                Paired::Both(old, new) if old == new => {}
                Paired::Both(old, new) => {
                    let named = if new.name.is_empty() { old } else { new };
                    if !old.name.is_empty() && old.name != named.name {
                        self.add(true, format!("{} was renamed to {}", path(old), new.name));
                    }
                    self.member(&path(named), old, new, within);
                }
                Paired::Added(it) => {
                    let message = format!("{} was added: {} at offset {}{within}", path(it), it.ty, it.offset);
                    self.add(it.used != Some(false), message);
                }
                Paired::Removed(it) => {
                    self.add(true, format!("{} was removed from offset {}{within}", path(it), it.offset))
                }
            }
        }
    }

    fn member(&mut self, path: &str, old: &MemberData, new: &MemberData, within: &str) {
        if old.offset != new.offset {
            self.add(true, format!("{path} moved from offset {} to {}{within}", old.offset, new.offset));
        }
        if let (Some(old), Some(new)) = (old.bit_offset, new.bit_offset)
            && old != new
        {
            self.add(true, format!("{path} moved from bit {old} to {new}"));
        }
        match (old.used, new.used) {
            (Some(false), Some(true)) => self.add(false, format!("{path} is now used")),
            (Some(true), Some(false)) => self.add(false, format!("{path} is no longer used")),
            _ => {}
        }
        let has_same_type = self.member_type(path, old, new);
        if let (Some(old), Some(new)) = (&old.members, &new.members) {
            self.members(path, old, new, false);
        }
        if has_same_type {
            self.value(path, "array stride", Or(old.array_stride, "none"), Or(new.array_stride, "none"), true);
            self.value(path, "size", old.size, new.size, true);
        }
    }

    /// Whether they have the same type, but for a struct's name and members.
    fn member_type(&mut self, path: &str, old: &MemberData, new: &MemberData) -> bool {
        let MemberData {
            name: _,
            offset: _,
            size: _,
            array_stride: _,
            used: _,
            bit_offset: _,
            members: _,
            ty,
            scalar,
            scalar_size,
            signless,
            rows,
            columns,
            orientation,
            dimensions,
            bit_width,
            struct_name,
        } = new;
        let is_integer = |it: &MemberData| it.scalar.as_ref().is_some_and(|it| it.contains("int") || it == "bool");
        let may_be_same = old.signless != *signless && is_integer(old) && is_integer(new);
        let is_renamed = old.members.is_some() && new.members.is_some() && lengths(&old.ty) == lengths(ty);
        if old.ty != *ty && !(may_be_same && shape(old) == shape(new)) {
            self.value(path, "type", &old.ty, ty, !is_renamed);
            return is_renamed;
        }
        if old.signless != *signless {
            self.add(
                false,
                format!("{path} {} whether it is signed", if *signless { "no longer tells" } else { "now tells" }),
            );
        }
        let has_changed = self.any(|changes| {
            let mut compare = |label, old: Option<String>, new: Option<String>| {
                changes.value(path, label, Or(old, "none"), Or(new, "none"), true);
            };
            let text = |number: &Option<u32>| number.map(|it| it.to_string());
            if old.ty == *ty {
                compare("scalar", old.scalar.clone(), scalar.clone());
            }
            compare("scalar size", text(&old.scalar_size), text(scalar_size));
            compare("rows", text(&old.rows), text(rows));
            compare("columns", text(&old.columns), text(columns));
            compare("orientation", old.orientation.clone(), orientation.clone());
            compare("dimensions", Some(format!("{:?}", old.dimensions)), Some(format!("{dimensions:?}")));
            compare("bit width", text(&old.bit_width), text(bit_width));
            compare("struct", old.struct_name.clone(), struct_name.clone());
        });
        !has_changed
    }
}

/// The `[2][3]` that a type ends in.
fn lengths(ty: &str) -> &str {
    let start = ty.trim_end_matches(|it: char| it.is_ascii_digit() || it == '[' || it == ']').len();
    ty[start..].trim_start_matches(|it: char| it.is_ascii_digit())
}

fn shape(it: &MemberData) -> impl PartialEq {
    (it.scalar_size, it.rows, it.columns, &it.orientation, &it.dimensions, it.bit_width)
}
