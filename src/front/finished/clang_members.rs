//! The members of cbuffers in clang's output, before translation or after it.
//!
//! `!hlsl.cbs` lists each cbuffer's global and then a global for each member, which names it. The
//! layout is in the cbuffer's type: clang 21 states offsets in a `dx.Layout`, and later versions fill
//! the gaps with `dx.Padding`. Nothing names a struct's members, or tells `int` from `uint` and `bool`.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::packing::{MemberPacking, struct_name};
use crate::diagnostic::{Result, Span, error};
use crate::dxil::{ComponentType, ResourceClass};
use crate::front::cbuffer::recorded_size;
use crate::front::handles::types::component_type;
use crate::ir::{Definitions, NamedTypeMemo, Operand, TargetType, Type};
use crate::shader::{BaseType, Member, MemberType, Resource, Scalar, Struct, mangling};
use crate::text::Module;

const CBUFFERS: &str = "hlsl.cbs";

/// Gives members to each cbuffer that has none, and that one entry describes.
pub fn add(module: &Module, resources: &mut [Resource]) -> Result<()> {
    let Some(entries) = module.named_metadata(CBUFFERS)? else { return Ok(()) };
    let (reader, mut described) =
        (ClangMemberReader { module, structs: NamedTypeMemo::default() }, FxHashMap::default());
    for entry in entries.iter() {
        let entry = module.tuple(entry, "a cbuffer's entry")?;
        let Some((buffer, globals)) = entry.split_first() else { continue };
        let Some(name) = buffer.operand().and_then(Operand::base_global) else { continue };
        let handle = module.variable_type(name, buffer.span)?;
        let Some([contents]) = handle.target("dx.CBuffer").map(|handle| handle.types.as_slice()) else { continue };
        // A layout that is not understood costs the members, and not the bindings.
        let Ok(record) = reader.record(contents, buffer.span) else { continue };
        if record.members.len() != globals.len() {
            continue;
        }
        let mut members = record.members.to_vec();
        for (member, global) in members.iter_mut().zip(globals) {
            // The optimizer leaves `null` for a member that it found unused.
            member.used = Some(false);
            let Some(name) = global.operand().and_then(Operand::base_global) else { continue };
            member.name = mangling::source_name(name.as_str()).into();
            member.used = Some(!module.uses_of(module.require_global(name, global.span)?)?.is_empty());
        }
        let key = (mangling::source_name(name.as_str()).into_owned(), Some(record.size));
        described.entry(key).and_modify(|ambiguous| *ambiguous = None).or_insert(Some(Arc::from(members)));
    }
    for resource in resources.iter_mut().filter(|it| it.ty.class == ResourceClass::CBuffer && it.members.is_none()) {
        resource.members = described.get(&(resource.source_name().into(), resource.ty.size)).cloned().flatten();
    }
    Ok(())
}

struct ClangMemberReader<'m, 'a> {
    module: &'m Module<'a>,
    structs: NamedTypeMemo<'a, Arc<Struct>>,
}

impl<'a> ClangMemberReader<'_, 'a> {
    fn record(&self, ty: &Type<'a>, at: Span) -> Result<Arc<Struct>> {
        let unknown = || error(at, "this is not the layout of a struct");
        let (name, stated) = match (ty, ty.target("dx.Layout")) {
            (Type::Named(name), _) => (name, None),
            (_, Some(TargetType { types, numbers, .. })) => match types.as_slice() {
                [Type::Named(name)] => (name, numbers.split_first()),
                _ => return Err(unknown()),
            },
            _ => return Err(unknown()),
        };
        self.structs.get(self.module, name, at, |body| {
            let Type::Struct(record) = body else { return Err(unknown()) };
            let (mut members, mut end) = (Vec::new(), 0);
            for field in record.fields.iter() {
                if let Some(padding) = padding(field) {
                    end = recorded_size(u64::from(end) + u64::from(padding), at)?;
                    continue;
                }
                let offset =
                    stated.map_or(Some(&end), |(_, offsets)| offsets.get(members.len())).ok_or_else(unknown)?;
                let member = self.structs.nested(at, || self.member(field, *offset, at))?;
                end = recorded_size(u64::from(member.offset) + u64::from(member.size), at)?;
                members.push(member);
            }
            Ok(Struct::new(struct_name(name), members, stated.map_or(end, |(size, _)| *size)))
        })
    }

    fn member(&self, whole: &Type<'a>, offset: u32, at: Span) -> Result<Member> {
        let (mut stored, mut dimensions) = (whole, Vec::new());
        while let Some((length, element)) = array(stored) {
            dimensions.push(recorded_size(length, at)?);
            stored = element;
        }
        let scalar = component_type(stored, true).map(|component| Scalar {
            component,
            size: if component == ComponentType::I1 { 4 } else { component.bits() / 8 },
            signless: matches!(stored.scalar(), Type::Int(2..)),
        });
        let base = match (scalar, stored) {
            (Some(scalar), &Type::Vector(length, _)) => BaseType::Vector { scalar, length },
            (Some(scalar), _) => BaseType::Scalar(scalar),
            (None, _) => BaseType::Struct(self.record(stored, at)?),
        };
        MemberPacking::Rows.member(String::new(), MemberType { base, dimensions, bits: None }, offset, at)
    }
}

fn padding(ty: &Type) -> Option<u32> {
    ty.target("dx.Padding")?.numbers.first().copied()
}

/// An array's length and element. Where elements need padding, the last stands apart without it.
fn array<'t, 'a>(ty: &'t Type<'a>) -> Option<(u64, &'t Type<'a>)> {
    match ty {
        Type::Array(length, element) => Some((*length, element)),
        Type::Struct(record) => match &*record.fields {
            [Type::Array(padded, _), last] => Some((padded.saturating_add(1), last)),
            _ => None,
        },
        _ => None,
    }
}
