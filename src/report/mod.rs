//! A [`Shader`](crate::shader::Shader) as tables for people, as a [`Snapshot`] for programs, and as source code.

pub(crate) mod bindings;
mod diff;
pub(crate) mod dump;
mod facts;
mod json;
pub(crate) mod listing;
pub(crate) mod snapshot;
mod source;
mod table;

use std::io::{self, Write};

pub use self::diff::Change;
pub use self::snapshot::*;
pub use self::source::{Language, write_source};
pub use self::table::{table, write_table};
use crate::container::contents::FlagList;
pub use crate::diagnostic::printable;

/// How a container is dumped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Indented lines of `key: value`.
    Text,
    /// The same tree in JSON.
    Json,
}

/// The text that `write` writes.
fn written(write: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("writing to memory does not fail");
    String::from_utf8(bytes).expect("reports are text")
}

/// JSON with a line for each value, and safe to print.
pub(crate) fn json_text(value: &impl serde::Serialize) -> String {
    written(|output| json::write(output, value, usize::MAX))
}

/// Such as `wave_ops`, for each flag that is set.
fn flag_names<F: bitflags::Flags<Bits: Into<u64>>>(flags: F) -> Vec<String> {
    FlagList(flags).names().collect()
}

/// The widest column. One very long name does not widen every row.
const WIDEST: usize = 120;

/// Adds a heading, a rule and the rows. The first column is aligned left and the others right.
fn push_columns<const N: usize>(
    text: &mut String,
    prefix: &str,
    headings: [&str; N],
    widths: [usize; N],
    rows: &[[String; N]],
) {
    push_row(text, prefix, widths, headings);
    push_row(text, prefix, widths, widths.map(|width| "-".repeat(width)).each_ref().map(String::as_str));
    rows.iter().for_each(|row| push_row(text, prefix, widths, row.each_ref().map(String::as_str)));
}

fn push_row<const N: usize>(text: &mut String, prefix: &str, widths: [usize; N], cells: [&str; N]) {
    const SPACES: &str = match str::from_utf8(&[b' '; WIDEST]) {
        Ok(spaces) => spaces,
        Err(_) => unreachable!(),
    };
    // `fmt` pads a character at a time, which is a tenth of the time for many resources.
    let padding = |column: usize| &SPACES[..widths[column].saturating_sub(cells[column].chars().count())];
    text.extend([prefix, cells[0], padding(0)]);
    (1..N).for_each(|column| text.extend([" ", padding(column), cells[column]]));
    text.push('\n');
}

/// Widens each column to its cells.
fn fitted<const N: usize>(widths: [usize; N], rows: &[[String; N]]) -> [usize; N] {
    std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].chars().count().min(WIDEST)).fold(widths[column], usize::max)
    })
}
