//! What `reflect` prints for people.

use std::fmt::Write;

use super::bindings::{self, Style};
use super::{fitted, mask_letters, printable, push_columns};
use crate::dxil::Stage;
use crate::shader::{EntryPoint, HeapResource, Member, Resource, Shader, SignatureElement, WaveSize};

/// DXC's "Resource Bindings" table, then the buffers' members, the entry points and the flags.
pub fn table(shader: &Shader) -> String {
    let target = &shader.target;
    let mut text = format!("Target: {}, DXIL {}, validator {}\n", target.profile(), target.dxil, target.validator);
    text.push_str("\nResource Bindings:\n\n");
    bindings::table(shader.resources_in_dxc_order(), Style::Aligned, &mut text);
    let heap_rows = shader.heap_resources.iter().flatten().map(|&HeapResource { index, properties }| {
        [properties.to_string(), index.map_or("dynamic".into(), |index| index.to_string())]
    });
    section(&mut text, "Descriptor Heap Resources", ["Type", "Index"], heap_rows.collect());
    shader.resources_in_dxc_order().for_each(|resource| buffer(&mut text, resource));
    shader.entry_points.iter().for_each(|entry| entry_point(&mut text, entry));
    let flags: Vec<_> = shader.flags.features().descriptions().chain(shader.flags.other_descriptions()).collect();
    text.push_str(if flags.is_empty() { "\nFlags: none\n" } else { "\nFlags:\n" });
    flags.iter().for_each(|flag| _ = writeln!(text, "  {flag}"));
    text
}

fn section<const N: usize>(text: &mut String, title: &str, headings: [&str; N], rows: Vec<[String; N]>) {
    if !rows.is_empty() {
        _ = write!(text, "\n{title}:\n\n");
        push_columns(text, "", headings, fitted(headings.map(str::len), &rows), &rows);
    }
}

fn buffer(text: &mut String, resource: &Resource) {
    fn add_rows(rows: &mut Vec<[String; 4]>, members: &[Member], depth: usize, base: u64) {
        for member in members {
            let (name, offset) =
                (format!("{}{}", "  ".repeat(depth), printable(&member.name)), base + u64::from(member.offset));
            rows.push([name, printable(&member.ty.to_string()).into(), offset.to_string(), member.size.to_string()]);
            add_rows(rows, member.ty.members(), depth + 1, offset);
        }
    }
    let Some(members) = &resource.members else { return };
    let mut rows = Vec::new();
    add_rows(&mut rows, members, 0, 0);
    let size = resource.ty.stride.or(resource.ty.size).map_or(String::new(), |size| format!(" ({size} bytes)"));
    section(
        text,
        &format!("Members of {}{size}", printable(&resource.source_name())),
        ["Name", "Type", "Offset", "Size"],
        rows,
    );
}

fn entry_point(text: &mut String, entry: &EntryPoint) {
    _ = write!(text, "\nEntry Point: {} ({})\n", printable(&entry.name), entry.stage);
    if let Some([x, y, z]) = entry.threads {
        _ = writeln!(text, "  Threads: {x}, {y}, {z}");
    }
    _ = match entry.wave_size {
        None => Ok(()),
        Some(WaveSize { min, max: 0, .. }) => writeln!(text, "  Wave size: {min}"),
        Some(WaveSize { min, max, preferred: 0 }) => writeln!(text, "  Wave size: {min} to {max}"),
        Some(WaveSize { min, max, preferred }) => writeln!(text, "  Wave size: {min} to {max}, preferably {preferred}"),
    };
    let patch = if entry.stage == Stage::Mesh { "Primitive" } else { "Patch Constant" };
    for (name, elements) in ["Input", "Output", patch].into_iter().zip(entry.signatures.all()) {
        let headings = ["Name", "Index", "Mask", "Register", "Stream", "SysValue", "Format", "Interpolation", "Used"];
        section(text, &format!("{name} Signature"), headings, elements.iter().flat_map(signature_rows).collect());
    }
}

fn signature_rows(element: &SignatureElement) -> impl Iterator<Item = [String; 9]> {
    let letters = |mask: u8| if mask == 0 { "-".into() } else { mask_letters(mask) };
    (0..).zip(&element.indices).map(move |(row, index)| {
        [
            printable(&element.semantic).into(),
            index.to_string(),
            letters(element.mask()),
            element.position.map_or("-".into(), |position| (position.0 + row).to_string()),
            element.stream.to_string(),
            element.system_value.to_string(),
            element.component.to_string(),
            element.interpolation.to_string(),
            letters(element.used()),
        ]
    })
}
