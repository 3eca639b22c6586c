//! Source code for the host: a shader's registers as constants, and its buffers as structs.

mod c;
mod names;
mod plan;
mod records;
mod rust;

use std::io::{self, Write};
use std::path::Path;

use self::plan::SourcePlan;
use crate::shader::Shader;

/// A language that [`write_source`] writes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Language {
    /// A module for each shader. It needs Rust 1.77, and neither `std` nor any crate.
    Rust,
    /// A header for C11 and C++11, with a prefix for each shader.
    C,
}

/// Writes the registers of each shader as constants, and its cbuffers and structured elements as
/// structs whose every offset is asserted at compile time. Each shader is named after its file.
pub fn write_source(
    output: &mut dyn Write,
    language: Language,
    shaders: &[(impl AsRef<str>, Shader)],
) -> io::Result<()> {
    let stem = |file: &str| Path::new(file).file_stem().map_or("".into(), |stem| stem.to_string_lossy().into_owned());
    let plans: Vec<_> = shaders.iter().map(|(file, shader)| SourcePlan::new(stem(file.as_ref()), shader)).collect();
    match language {
        Language::Rust => rust::write(output, &plans),
        Language::C => c::write(output, &plans),
    }
}

const NOTICE: &str = "Written by `dxmeta reflect`. Change the shaders, not this file.";

/// Text from a shader that can neither end a comment nor mean anything in one.
fn comment(text: &str) -> String {
    let is_plain = |it: char| it.is_ascii_alphanumeric() || " _<>,:.$[]-".contains(it);
    text.chars().take(names::LONGEST).map(|it| if is_plain(it) { it } else { '_' }).collect()
}
