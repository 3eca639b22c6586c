//! The rules for the members of a cbuffer.

use rustc_hash::FxHashSet;

use crate::diagnostic::{Result, Span, ensure, error};
use crate::shader::{BaseType, Member};

/// Checks each struct once, however often it is used.
#[derive(Default)]
pub struct StructLayouts {
    seen: FxHashSet<*const Member>,
}

/// Bit fields share the bytes of the first of them.
fn with_bytes(members: &[Member]) -> impl Iterator<Item = &Member> {
    members.iter().filter(|it| it.size > 0 && it.ty.bits.is_none_or(|bits| bits.offset == 0))
}

impl StructLayouts {
    /// `size` must be within a cbuffer's limit.
    pub fn check(&mut self, members: &[Member], size: u32, at: Span) -> Result<()> {
        if !self.seen.insert(members.as_ptr()) {
            return Ok(());
        }
        for member @ Member { name, offset, .. } in with_bytes(members) {
            let end = u64::from(*offset) + u64::from(member.size);
            ensure!(end <= size.into(), at, "`{name}` ends at byte {end}, past the {size} bytes of what holds it");
            let is_aligned = member.ty.dimensions.is_empty() || offset % 16 == 0;
            ensure!(is_aligned, at, "the array `{name}` is at offset {offset}, which is not a multiple of 16");
            if let BaseType::Struct(record) = &member.ty.base {
                self.check(&record.members, record.size.min(member.size), at)?;
            }
        }
        let mut sorted: Vec<_> = with_bytes(members).collect();
        sorted.sort_by_key(|it| it.offset);
        if sorted.windows(2).all(|pair| pair[0].offset + pair[0].size <= pair[1].offset) {
            return Ok(());
        }
        // `packoffset` can put a member in the padding of a struct.
        let mut owners: Vec<Option<&Member>> = vec![None; size as usize];
        for member in sorted {
            if let Some((byte, other)) = claim(member, 0, member, &mut owners) {
                return Err(error(at, format!("`{}` overlaps `{}` at offset {byte}", member.name, other.name)));
            }
        }
        Ok(())
    }
}

/// Gives the bytes of `member` to `owner`, up to the first that is taken.
fn claim<'m>(
    member: &Member,
    base: usize,
    owner: &'m Member,
    owners: &mut [Option<&'m Member>],
) -> Option<(usize, &'m Member)> {
    let bytes = base + member.offset as usize..owners.len().min(base + (member.offset + member.size) as usize);
    let BaseType::Struct(record) = &member.ty.base else {
        return bytes.into_iter().find_map(|byte| Some((byte, owners[byte].replace(owner)?)));
    };
    let mut starts = bytes.step_by(member.array_stride.unwrap_or(member.size).max(1) as usize);
    starts.find_map(|start| with_bytes(&record.members).find_map(|it| claim(it, start, owner, owners)))
}
