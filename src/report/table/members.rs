//! The members of a buffer. There may be a great many, so the rows are walked twice and never held.

use std::io::{self, Write};

use crate::report::{fitted, printable, push_columns, push_row};
use crate::shader::{Member, Resource};

const HEADINGS: [&str; 5] = ["Name", "Type", "Offset", "Size", "Used"];

pub fn write(output: &mut dyn Write, resource: &Resource) -> io::Result<()> {
    let Some(members) = resource.members.as_deref().filter(|members| !members.is_empty()) else { return Ok(()) };
    let size = resource.ty.stride.or(resource.ty.size).map_or(String::new(), |size| format!(" ({size} bytes)"));
    write!(output, "\nMembers of {}{size}:\n\n", printable(&resource.source_name()))?;
    if members.iter().any(|it| it.used.is_some()) { rows::<5>(output, members) } else { rows::<4>(output, members) }
}

/// Writes the first `N` columns.
fn rows<const N: usize>(output: &mut dyn Write, members: &[Member]) -> io::Result<()> {
    let headings: [_; N] = std::array::from_fn(|column| HEADINGS[column]);
    let (mut widths, mut is_signless, mut line) = (headings.map(str::len), false, String::new());
    walk(members, 0, 0, &mut |member, cells| {
        is_signless |= member.ty.base.scalar().is_some_and(|scalar| scalar.signless);
        widths = fitted(widths, &[cells]);
        Ok(())
    })?;
    push_columns(&mut line, "", headings, widths, &[]);
    walk(members, 0, 0, &mut |_, cells: [String; N]| {
        push_row(&mut line, "", widths, cells.each_ref().map(String::as_str));
        line.truncate(line.trim_end().len());
        writeln!(output, "{line}").map(|()| line.clear())
    })?;
    if is_signless { writeln!(output, "\nThe input does not tell int from uint or bool.") } else { Ok(()) }
}

fn walk<const N: usize>(
    members: &[Member],
    depth: usize,
    base: u64,
    visit: &mut impl FnMut(&Member, [String; N]) -> io::Result<()>,
) -> io::Result<()> {
    members.iter().try_for_each(|member| {
        let offset = base + u64::from(member.offset);
        let cell = |column| match column {
            0 => "  ".repeat(depth) + &if member.name.is_empty() { "-".into() } else { printable(&member.name) },
            1 => printable(&member.ty.to_string()).into(),
            2 => offset.to_string(),
            3 => member.size.to_string(),
            _ => member.used.map_or("", |used| if used { "yes" } else { "no" }).into(),
        };
        visit(member, std::array::from_fn(cell))?;
        walk(member.ty.members(), depth + 1, offset, visit)
    })
}
