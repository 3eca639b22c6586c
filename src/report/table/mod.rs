//! What `reflect` prints for people.

mod entries;
mod members;

use std::io::{self, Write};

use super::bindings::{self, Style};
use super::{fitted, push_columns, written};
use crate::shader::{HeapResource, Shader};

/// What [`write_table`] writes.
pub fn table(shader: &Shader) -> String {
    written(|output| write_table(output, shader))
}

/// Writes DXC's "Resource Bindings" table, then the buffers' members, the root signature, the entry
/// points, a library's functions and subobjects, and the flags.
pub fn write_table(output: &mut dyn Write, shader: &Shader) -> io::Result<()> {
    let target = &shader.target;
    let mut text = format!("Target: {}, DXIL {}, validator {}\n", target.profile(), target.dxil, target.validator);
    if shader.names_stripped {
        text.push_str("Names and members have been stripped.\n");
    }
    text.push_str("\nResource Bindings:\n\n");
    bindings::table(shader.resources_in_dxc_order(), Style::Aligned, &mut text);
    output.write_all(text.as_bytes())?;
    let heap_rows = shader.heap_resources.iter().flatten().map(|&HeapResource { index, properties }| {
        [properties.to_string(), index.map_or("dynamic".into(), |index| index.to_string())]
    });
    section(output, "Descriptor Heap Resources", ["Type", "Index"], heap_rows.collect())?;
    shader.resources_in_dxc_order().try_for_each(|resource| members::write(output, resource))?;
    entries::write(output, shader)?;
    let flags: Vec<_> = shader.flags.features().descriptions().chain(shader.flags.other_descriptions()).collect();
    writeln!(output, "\nFlags:{}", if flags.is_empty() { " none" } else { "" })?;
    flags.iter().try_for_each(|flag| writeln!(output, "  {flag}"))
}

fn section<const N: usize>(
    output: &mut dyn Write,
    title: &str,
    headings: [&str; N],
    rows: Vec<[String; N]>,
) -> io::Result<()> {
    if rows.is_empty() {
        return Ok(());
    }
    let mut text = format!("\n{title}:\n\n");
    push_columns(&mut text, "", headings, fitted(headings.map(str::len), &rows), &rows);
    output.write_all(text.as_bytes())
}
