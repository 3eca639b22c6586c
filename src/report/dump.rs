//! A container's parts, decoded into one tree that is shown as text or as JSON.

use std::fmt::{Display, Write};

use serde_json::{Map, Value, json};

use super::{Format, flag_names, json_text, mask_letters, printable};
use crate::container::digest::DigestState;
use crate::container::program::{Program, ShaderHash, read_features};
use crate::container::psv::{BindRecord, BindType, ElementRecord, Field, Psv};
use crate::container::signature::{self, D3dName, Row, component_from_number};
use crate::container::{Part, PartName, Parts};
use crate::diagnostic::{Result, gather};
use crate::dxil::{Interpolation, ResourceKind, Stage, SystemValue};
use crate::root_signature::RootSignature;

const SCHEMA_VERSION: u32 = 1;

pub fn render(container: &Parts, state: DigestState, format: Format) -> Result<String> {
    let stage =
        container.find(PartName::DXIL).and_then(|part| Program::read(part.cursor()).ok()).map(|program| program.stage);
    let parts = gather(container.parts.iter().map(|part| {
        let mut fields =
            json!({ "name": part.name.to_string(), "size": part.data.len(), "purpose": part.name.purpose() });
        if let (Value::Object(fields), Value::Object(contents)) = (&mut fields, contents(part, stage)?) {
            fields.extend(contents);
        }
        Ok(fields)
    }))?;
    let [major, minor] = container.version;
    let mut fields = Map::new();
    fields.extend((format == Format::Json).then(|| ("version".into(), SCHEMA_VERSION.into())));
    fields.insert("container_version".into(), format!("{major}.{minor}").into());
    fields.insert("digest".into(), hex(&container.digest).into());
    fields.insert("digest_state".into(), state.to_string().into());
    fields.insert("parts".into(), parts.into());
    let mut text = String::new();
    match format {
        Format::Json => text = json_text(&fields.into()),
        Format::Text => push_fields(&mut text, &fields, 0, false),
    }
    Ok(text)
}

/// What a part says; `null` if it is not one that is decoded.
pub fn contents(part: &Part, stage: Option<Stage>) -> Result<Value> {
    let cursor = part.cursor();
    Ok(match part.name {
        PartName::DXIL | PartName::ILDB => {
            let Program { stage, shader_model, dxil, bitcode } = Program::read(cursor)?;
            json!({
                "stage": stage.to_string(),
                "shader_model": shader_model.to_string(),
                "dxil_version": dxil.to_string(),
                "bitcode_size": bitcode.rest().len(),
            })
        }
        PartName::SFI0 => json!({ "features": flag_names(read_features(cursor)?) }),
        PartName::HASH => {
            let hash = ShaderHash::read(cursor)?;
            json!({ "includes_source": hash.includes_source(), "md5": hex(&hash.md5) })
        }
        PartName::RTS0 => {
            let signature = RootSignature::read(cursor)?;
            json!({ "version": signature.version_name(), "elements": signature.elements() })
        }
        PartName::PSV0 => pipeline_state(&Psv::read(cursor, stage)?)?,
        name if PartName::SIGNATURES.contains(&name) => {
            json!({ "elements": signature::read(cursor)?.into_iter().map(signature_row).collect::<Value>() })
        }
        _ => Value::Null,
    })
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

/// A number's name, or else the number.
fn named<T: Display>(number: impl Into<u32>, from_number: impl Fn(u32) -> Option<T>) -> Value {
    let number = number.into();
    from_number(number).map_or(number.into(), |name| name.to_string().into())
}

fn signature_row((semantic, row): (String, &Row)) -> Value {
    json!({
        "semantic": semantic,
        "index": row.index.get(),
        "stream": row.stream.get(),
        "register": (row.register != u32::MAX).then_some(row.register.get()),
        "mask": mask_letters(row.mask),
        "exclusive_mask": mask_letters(row.exclusive_mask),
        "system_value": named(row.system_value, D3dName::from_repr),
        "component_type": named(row.component, component_from_number),
        "min_precision": row.min_precision.get(),
    })
}

fn pipeline_state(psv: &Psv) -> Result<Value> {
    let (info, mut fields) = (&psv.info, Map::new());
    fields.insert("version".into(), info.version().into());
    for field in info.fields() {
        match field {
            Field::Stage => fields.insert(field.to_string(), named(info.get(field), Stage::from_repr)),
            Field::EntryNameOffset => fields.insert("entry_name".into(), psv.entry_name()?.into()),
            _ => fields.insert(field.to_string(), info.get(field).into()),
        };
    }
    let resource = |(record, _): &(BindRecord, _)| {
        let mut fields = json!({
            "type": named(record.ty, BindType::from_repr),
            "space": record.space.get(),
            "lower_bound": record.first.get(),
            "upper_bound": record.last.get(),
        });
        if info.version() >= 2 {
            fields["kind"] = named(record.kind, ResourceKind::from_repr);
            fields["atomic64"] = (record.flags.get() & 1 != 0).into();
        }
        fields
    };
    fields.insert("resources".into(), psv.resources.iter().map(resource).collect());
    for (key, elements) in ["inputs", "outputs", "patch"].into_iter().zip(&psv.elements) {
        fields.insert(key.into(), elements.iter().map(|element| psv_element(psv, element)).collect::<Result<_>>()?);
    }
    let tables = psv.tables.iter().map(|(table, words)| (table.to_string(), Value::from(words.as_slice())));
    fields.insert("dependencies".into(), tables.collect());
    Ok(fields.into())
}

fn psv_element(psv: &Psv, element: &ElementRecord) -> Result<Value> {
    let (semantic, indices) = psv.semantic(element)?;
    Ok(json!({
        "semantic": semantic,
        "indices": indices,
        "stream": element.mask_and_stream >> 4 & 3,
        "register": (element.columns & 0x40 != 0).then_some(element.register),
        "first_column": element.columns >> 4 & 3,
        "columns": element.columns & 0xF,
        "system_value": named(element.system_value, SystemValue::from_repr),
        "component_type": named(element.component, component_from_number),
        "interpolation": named(element.interpolation, Interpolation::from_repr),
        "dynamic_mask": mask_letters(element.mask_and_stream),
    }))
}

/// A value on one line.
fn inline(value: &Value) -> String {
    match value {
        Value::String(text) if !text.is_empty() => printable(text).into(),
        Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        Value::Object(fields) => {
            fields.iter().map(|(key, value)| format!("{key}: {}", inline(value))).collect::<Vec<_>>().join(", ")
        }
        _ => value.to_string(),
    }
}

/// Leaves out what is empty. The records of a part take a line each.
fn push_fields(text: &mut String, fields: &Map<String, Value>, depth: usize, is_item: bool) {
    let indent = "  ".repeat(depth);
    for (n, (key, value)) in fields.iter().enumerate() {
        let start = if is_item && n == 0 { format!("{}- {key}:", &indent[2..]) } else { format!("{indent}{key}:") };
        match value {
            Value::Null => {}
            Value::Array(items) if items.is_empty() => {}
            Value::Object(inner) if inner.is_empty() => {}
            Value::Array(items) if !items[0].is_number() => {
                _ = writeln!(text, "{start}");
                for item in items {
                    match item {
                        Value::Object(part) if depth == 0 => push_fields(text, part, 2, true),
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
