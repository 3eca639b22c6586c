//! A [`Shader`](crate::shader::Shader) as a table for people or as JSON for programs.

pub(crate) mod bindings;
pub(crate) mod dump;
mod json;
pub(crate) mod listing;
mod table;

use std::fmt::Write;

pub use self::json::{json_document, json_entry};
pub use self::table::table;
use crate::diagnostic::acts_on_terminal;
pub use crate::diagnostic::printable;

/// How a container is dumped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Indented lines of `key: value`.
    Text,
    /// The same tree in JSON.
    Json,
}

/// Indented JSON that is also safe to print: JSON itself escapes only the controls below a space.
fn json_text(value: &serde_json::Value) -> String {
    let text = format!("{value:#}\n");
    if text.bytes().all(|byte| byte < 0x7F) {
        return text;
    }
    text.chars().fold(String::with_capacity(text.len()), |mut safe, character| {
        match character > '~' && acts_on_terminal(character) {
            true => _ = write!(safe, "\\u{:04x}", u32::from(character)),
            false => safe.push(character),
        }
        safe
    })
}

/// Such as `wave_ops`, for each flag that is set; `bit_40` for one without a name.
fn flag_names<F: bitflags::Flags<Bits = u64>>(flags: F) -> Vec<String> {
    let name = |bit: u32| {
        F::FLAGS.iter().find(|flag| flag.value().bits() == 1u64 << bit).map(|flag| flag.name().to_lowercase())
    };
    (0..u64::BITS)
        .filter(|bit| flags.bits() >> bit & 1 == 1)
        .map(|bit| name(bit).unwrap_or(format!("bit_{bit}")))
        .collect()
}

/// Such as `xy`.
fn mask_letters(mask: u8) -> String {
    "xyzw".chars().enumerate().filter(|(bit, _)| mask >> bit & 1 == 1).map(|(_, letter)| letter).collect()
}

/// Adds a heading, a rule and the rows. The first column is aligned left and the others right.
fn push_columns<const N: usize>(
    text: &mut String,
    prefix: &str,
    headings: [&str; N],
    widths: [usize; N],
    rows: &[[String; N]],
) {
    let spaces = " ".repeat(widths.into_iter().max().unwrap_or(0));
    let mut line = |cells: [&str; N]| {
        // `fmt` pads a character at a time, which is a tenth of the time for many resources.
        let padding = |column: usize| &spaces[..widths[column].saturating_sub(cells[column].chars().count())];
        text.extend([prefix, cells[0], padding(0)]);
        (1..N).for_each(|column| text.extend([" ", padding(column), cells[column]]));
        text.push('\n');
    };
    line(headings);
    line(widths.map(|width| "-".repeat(width)).each_ref().map(String::as_str));
    rows.iter().for_each(|row| line(row.each_ref().map(String::as_str)));
}

/// Widens each column to its cells. One very long name does not widen every row.
fn fitted<const N: usize>(widths: [usize; N], rows: &[[String; N]]) -> [usize; N] {
    const WIDEST: usize = 120;
    std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count().min(WIDEST)).fold(widths[column], usize::max)
    })
}
