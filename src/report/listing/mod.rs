//! The comments of a listing: writing them, and reading back what only they hold.

mod instructions;
mod read;

use std::fmt::Write;

pub use self::instructions::InstructionComments;
pub use self::read::{binding_rows, root_signature};
use super::{dump, printable, table};
use crate::container::debug::DebugName;
use crate::container::program::ShaderHash;
use crate::container::{PartName, Parts};
use crate::root_signature::RootSignature;
use crate::shader::Shader;

/// The comment that opens a listing. What cannot be read is left out: the code is still worth seeing.
pub fn header(shader: Option<&Shader>, parts: &Parts) -> String {
    let mut text = String::new();
    if let Some(Ok(name)) = parts.find(PartName::ILDN).map(|part| DebugName::read(part.cursor())) {
        _ = writeln!(text, "shader debug name: {}", printable(&name.file));
    }
    if let Some(Ok(hash)) = parts.find(PartName::HASH).map(|part| ShaderHash::read(part.cursor())) {
        let (digits, scope) = (u128::from_be_bytes(hash.md5), hash.includes_source().then_some(" (includes source)"));
        _ = writeln!(text, "shader hash: {digits:032x}{}", scope.unwrap_or_default());
    }
    if let Some(shader) = shader {
        text.push_str(&table(shader));
        let facts = parts.find(PartName::PSV0).map(|part| dump::pipeline_facts(part, shader.target.stage));
        if let Some(Ok(facts)) = facts {
            text.push_str("\nPipeline Runtime Information:\n");
            facts.lines().for_each(|fact| text.extend(["  ", fact, "\n"]));
        }
    }
    if !text.is_empty() {
        text.push('\n');
    }
    commented(&text, "\n")
}

/// The comment that [`root_signature`] reads.
pub fn root_signature_comment(signature: &RootSignature, newline: &str) -> String {
    let elements = signature.to_string().lines().flat_map(|element| ["  ", element, "\n"]).collect::<String>();
    commented(&format!("{} {}:\n\n{elements}", read::ROOT_SIGNATURE_TITLE, signature.version), newline)
}

fn commented(text: &str, newline: &str) -> String {
    let mut comment = String::with_capacity(text.len() + text.len() / 8);
    text.lines().for_each(|line| comment.extend([if line.is_empty() { ";" } else { "; " }, line, newline]));
    comment
}
