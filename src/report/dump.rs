//! A container's parts, decoded into one tree that is shown as text or as JSON.

use std::fmt::Write;

use serde::Serialize;
use serde_json::{Map, Value};

use super::{Format, json_text, printable};
use crate::container::contents::{Contents, Hex, as_text};
use crate::container::digest::DigestState;
use crate::container::program::ProgramPart;
use crate::container::psv::Psv;
use crate::container::{Part, PartName, Parts};
use crate::diagnostic::{Diagnostics, Error, LocatedSpan, Problem, Result};
use crate::dxil::{Stage, Version};

const SCHEMA_VERSION: u32 = 1;

#[derive(Serialize)]
struct Dump {
    version: Option<u32>,
    #[serde(serialize_with = "as_text")]
    container_version: Version,
    digest: Hex,
    #[serde(serialize_with = "as_text")]
    digest_state: DigestState,
    parts: Vec<DumpedPart>,
}

#[derive(Serialize)]
struct DumpedPart {
    #[serde(serialize_with = "as_text")]
    name: PartName,
    size: usize,
    purpose: Option<&'static str>,
    #[serde(flatten)]
    contents: Option<Contents>,
    /// Why it does not decode. The other parts are worth seeing all the same.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
}

pub fn render(container: &Parts, state: DigestState, format: Format) -> Result<String> {
    let program = container.find(PartName::DXIL).and_then(|part| ProgramPart::read(part.cursor()).ok());
    let part = |part: &Part| {
        let (contents, error) = match Contents::read(part, program.as_ref().map(|program| program.stage)) {
            Ok(contents) => (contents, None),
            Err(faults) => (None, Some(summary(faults))),
        };
        DumpedPart { name: part.name, size: part.data.len(), purpose: part.name.purpose(), contents, error }
    };
    let [major, minor] = container.version.map(u32::from);
    let dump = Dump {
        version: (format == Format::Json).then_some(SCHEMA_VERSION),
        container_version: Version::new(major, minor),
        digest: Hex(container.digest.into()),
        digest_state: state,
        parts: container.parts.iter().map(part).collect(),
    };
    let mut text = String::new();
    match (format, tree(&dump)) {
        (Format::Text, Value::Object(fields)) => push_fields(&mut text, &fields, 0, false),
        (_, tree) => text = json_text(&tree),
    }
    Ok(text)
}

/// What PSV0 says of the stage and of which outputs depend on what, as lines of `key: value`.
pub fn pipeline_facts(part: &Part, stage: Stage) -> Result<String> {
    let mut text = String::new();
    if let Value::Object(mut fields) = tree(&Psv::read(part.cursor(), Some(stage))?.contents()?) {
        fields.retain(|_, value| !value.is_array());
        push_fields(&mut text, &fields, 0, false);
    }
    Ok(text)
}

fn summary(faults: Diagnostics) -> String {
    let error = Error::new("", faults, |span| LocatedSpan::in_binary(None, span.start()));
    error.problems().iter().map(Problem::message).collect::<Vec<_>>().join("; ")
}

fn tree(contents: &impl Serialize) -> Value {
    serde_json::to_value(contents).expect("every key is a string")
}

/// A value on one line.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) if !text.is_empty() => printable(text).into(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            let field = |(key, value): (&String, &Value)| match value {
                Value::Object(_) => format!("{key}: {{{}}}", inline(value)),
                _ => format!("{key}: {}", inline(value)),
            };
            fields.iter().map(field).collect::<Vec<_>>().join(", ")
        }
        _ => value.to_string(),
    }
}

/// Leaves out what is empty. The records of a part take a line each, unless they hold much.
fn push_fields(text: &mut String, fields: &Map<String, Value>, depth: usize, is_item: bool) {
    /// The lists whose items are spread over lines.
    const SPREAD: [&str; 3] = ["parts", "functions", "subobjects"];
    /// The lists of single words.
    const JOINED: [&str; 3] = ["stages", "flags", "exports"];
    let indent = "  ".repeat(depth);
    for (n, (key, value)) in fields.iter().enumerate() {
        let start = if is_item && n == 0 { format!("{}- {key}:", &indent[2..]) } else { format!("{indent}{key}:") };
        match value {
            Value::Null => {}
            Value::Array(items) if items.is_empty() => {}
            Value::Object(inner) if inner.is_empty() => {}
            Value::Array(items) if !items[0].is_number() && !JOINED.contains(&key.as_str()) => {
                _ = writeln!(text, "{start}");
                for item in items {
                    match item {
                        Value::Object(item) if SPREAD.contains(&key.as_str()) => {
                            push_fields(text, item, depth + 2, true)
                        }
                        _ => _ = writeln!(text, "{indent}  - {}", inline(item)),
                    }
                }
            }
            Value::Object(inner) => {
                _ = writeln!(text, "{start}");
                push_fields(text, inner, depth + 1, false);
            }
            _ => _ = writeln!(text, "{start} {}", inline(value)),
        }
    }
}
