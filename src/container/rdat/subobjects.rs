//! The records of subobjects, from validator 1.4 on.

use serde::{Serialize, Serializer};

use super::field::{Record, RecordField};
use super::tables::{TableKind, TableReader, TableWriter};
use crate::container::contents::{FlagList, Hex, RootSignatureText, as_text};
use crate::diagnostic::cursor::Cursor;
use crate::diagnostic::{Result, error};
use crate::dxil::{HitGroupType, RayPipelineFlags, StateObjectFlags, SubobjectKind};
use crate::root_signature::RootSignature;
use crate::shader::{Subobject, SubobjectValue};

/// The bytes that the fields of every kind share.
const VALUE_SIZE: usize = 16;

/// `None` is a subobject of a kind that is not known.
impl Record for Option<Subobject> {
    const TABLE: TableKind = TableKind::Subobjects;

    fn read_fields(row: &mut Cursor, from: &TableReader) -> Result<Self> {
        let (span, kind, name) = (row.span(), u32::read(row, from)?, String::read(row, from)?);
        let row = &mut row.split(1, VALUE_SIZE, "a subobject")?;
        let shader = |row: &mut Cursor| String::read(row, from).map(|name| Some(name).filter(|name| !name.is_empty()));
        let Some(kind) = SubobjectKind::from_repr(kind) else {
            from.met_unknown_fields.set(true);
            return Ok(None);
        };
        let value = match kind {
            SubobjectKind::StateObjectConfig => SubobjectValue::StateObjectConfig(FlagList::read(row, from)?.0),
            SubobjectKind::GlobalRootSignature => SubobjectValue::GlobalRootSignature(Hex::read(row, from)?.0),
            SubobjectKind::LocalRootSignature => SubobjectValue::LocalRootSignature(Hex::read(row, from)?.0),
            SubobjectKind::Association => {
                SubobjectValue::Association { subobject: String::read(row, from)?, exports: Vec::read(row, from)? }
            }
            SubobjectKind::ShaderConfig => SubobjectValue::ShaderConfig {
                max_payload_size: u32::read(row, from)?,
                max_attribute_size: u32::read(row, from)?,
            },
            SubobjectKind::PipelineConfig | SubobjectKind::PipelineConfig1 => SubobjectValue::PipelineConfig {
                max_recursion_depth: u32::read(row, from)?,
                flags: (kind == SubobjectKind::PipelineConfig1).then_some(FlagList::read(row, from)?.0),
            },
            SubobjectKind::HitGroup => {
                let (at, ty) = (row.span(), u32::read(row, from)?);
                SubobjectValue::HitGroup {
                    ty: HitGroupType::from_repr(ty)
                        .ok_or_else(|| error(at, format!("unknown type of hit group {ty}")))?,
                    any_hit: shader(row)?,
                    closest_hit: shader(row)?,
                    intersection: shader(row)?,
                }
            }
        };
        Ok(Some(Subobject { name, value, span }))
    }

    fn write_fields(&self, row: &mut Vec<u8>, to: &mut TableWriter) {
        let Some(Subobject { name, value, .. }) = self else { return };
        (value.kind() as u32).write(row, to);
        name.write(row, to);
        let end = row.len() + VALUE_SIZE;
        match value {
            SubobjectValue::StateObjectConfig(flags) => flags.bits().write(row, to),
            SubobjectValue::GlobalRootSignature(bytes) | SubobjectValue::LocalRootSignature(bytes) => {
                Hex(bytes.clone()).write(row, to);
            }
            SubobjectValue::Association { subobject, exports } => {
                subobject.write(row, to);
                exports.write(row, to);
            }
            SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
                max_payload_size.write(row, to);
                max_attribute_size.write(row, to);
            }
            SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
                max_recursion_depth.write(row, to);
                flags.unwrap_or_default().bits().write(row, to);
            }
            SubobjectValue::HitGroup { ty, any_hit, closest_hit, intersection } => {
                (*ty as u32).write(row, to);
                for shader in [any_hit, closest_hit, intersection] {
                    shader.clone().unwrap_or_default().write(row, to);
                }
            }
        }
        row.resize(end, 0);
    }
}

#[derive(Serialize)]
struct Shown<'s> {
    name: &'s str,
    #[serde(serialize_with = "as_text")]
    kind: SubobjectKind,
    #[serde(flatten)]
    fields: ShownFields<'s>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum ShownFields<'s> {
    StateObjectConfig {
        flags: FlagList<StateObjectFlags>,
    },
    RootSignature(RootSignatureText),
    DamagedRootSignature {
        bytes: Hex,
    },
    Association {
        subobject: &'s str,
        exports: &'s [String],
    },
    ShaderConfig {
        max_payload_size: u32,
        max_attribute_size: u32,
    },
    PipelineConfig {
        max_recursion_depth: u32,
        flags: Option<FlagList<RayPipelineFlags>>,
    },
    HitGroup {
        #[serde(rename = "type", serialize_with = "as_text")]
        ty: HitGroupType,
        any_hit: &'s Option<String>,
        closest_hit: &'s Option<String>,
        intersection: &'s Option<String>,
    },
}

pub fn serialize<S: Serializer>(subobjects: &[Subobject], to: S) -> std::result::Result<S::Ok, S::Error> {
    to.collect_seq(subobjects.iter().map(|Subobject { name, value, .. }| {
        let fields = match *value {
            SubobjectValue::StateObjectConfig(flags) => ShownFields::StateObjectConfig { flags: FlagList(flags) },
            SubobjectValue::GlobalRootSignature(ref bytes) | SubobjectValue::LocalRootSignature(ref bytes) => {
                match RootSignature::read(Cursor::new(bytes, 0)) {
                    Ok(signature) => ShownFields::RootSignature(RootSignatureText::of(&signature)),
                    Err(_) => ShownFields::DamagedRootSignature { bytes: Hex(bytes.clone()) },
                }
            }
            SubobjectValue::Association { ref subobject, ref exports } => {
                ShownFields::Association { subobject, exports }
            }
            SubobjectValue::ShaderConfig { max_payload_size, max_attribute_size } => {
                ShownFields::ShaderConfig { max_payload_size, max_attribute_size }
            }
            SubobjectValue::PipelineConfig { max_recursion_depth, flags } => {
                ShownFields::PipelineConfig { max_recursion_depth, flags: flags.map(FlagList) }
            }
            SubobjectValue::HitGroup { ty, ref any_hit, ref closest_hit, ref intersection } => {
                ShownFields::HitGroup { ty, any_hit, closest_hit, intersection }
            }
        };
        Shown { name, kind: value.kind(), fields }
    }))
}
