//! The records of `!dx.subobjects`, which a container holds in RDAT instead.

use super::{serialized_root_signature, unless};
use crate::diagnostic::{Result, gather};
use crate::dxil::{HitGroupType, RayPipelineFlags, StateObjectFlags, SubobjectKind, records};
use crate::ir::{Definitions, Metadata};
use crate::shader::{Subobject, SubobjectValue};

pub fn subobjects<'a>(module: &dyn Definitions<'a>) -> Result<Vec<Subobject>> {
    let Some(list) = module.named_metadata(records::SUBOBJECTS)? else { return Ok(Vec::new()) };
    gather(list.iter().map(|record| subobject(module, record)))
}

fn subobject<'a>(module: &dyn Definitions<'a>, record: &Metadata<'a>) -> Result<Subobject> {
    let record = module.tuple(record, "a subobject")?;
    let [name, kind, fields @ ..] = &record[..] else { return Err(record.wrong_length("a subobject", "3 or more")) };
    let kind = kind.choice("the subobject's kind", SubobjectKind::from_repr)?;
    let text = |name: &Metadata| name.string("a name").map(String::from);
    let shader = |name| text(name).map(|name| unless(String::new(), name));
    let value = match (kind, fields) {
        (SubobjectKind::StateObjectConfig, [flags]) => {
            SubobjectValue::StateObjectConfig(StateObjectFlags::from_bits_retain(flags.u32("the flags")?))
        }
        (SubobjectKind::GlobalRootSignature, [bytes, _text]) => {
            SubobjectValue::GlobalRootSignature(serialized_root_signature(module, bytes)?)
        }
        (SubobjectKind::LocalRootSignature, [bytes, _text]) => {
            SubobjectValue::LocalRootSignature(serialized_root_signature(module, bytes)?)
        }
        (SubobjectKind::Association, [subobject, exports]) => SubobjectValue::Association {
            subobject: text(subobject)?,
            exports: module.list(exports, "the exports")?.iter().map(text).collect::<Result<_>>()?,
        },
        (SubobjectKind::ShaderConfig, [payload, attributes]) => SubobjectValue::ShaderConfig {
            max_payload_size: payload.u32("the payload's size")?,
            max_attribute_size: attributes.u32("the attributes' size")?,
        },
        (SubobjectKind::PipelineConfig, [depth]) => {
            SubobjectValue::PipelineConfig { max_recursion_depth: depth.u32("the recursion depth")?, flags: None }
        }
        (SubobjectKind::PipelineConfig1, [depth, flags]) => SubobjectValue::PipelineConfig {
            max_recursion_depth: depth.u32("the recursion depth")?,
            flags: Some(RayPipelineFlags::from_bits_retain(flags.u32("the flags")?)),
        },
        (SubobjectKind::HitGroup, [ty, intersection, any_hit, closest_hit]) => SubobjectValue::HitGroup {
            ty: ty.choice("the hit group's type", HitGroupType::from_repr)?,
            any_hit: shader(any_hit)?,
            closest_hit: shader(closest_hit)?,
            intersection: shader(intersection)?,
        },
        _ => return Err(record.wrong_length("the subobject", format!("those of its kind, {kind}"))),
    };
    Ok(Subobject { name: text(name)?, value, span: record.span })
}
