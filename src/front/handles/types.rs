//! What each `target("dx.*")` type says about its resource. The operands are those of LLVM's
//! `DXILResource.h`.

use crate::diagnostic::{Result, Span, error};
use crate::dxil::{ComponentType, FeedbackType, ResourceClass, ResourceKind, ResourceType, SamplerMode};
use crate::front::cbuffer::recorded_size;
use crate::ir::{FloatKind, Layouts, Type};

pub fn resource_type<'a>(handle: &Type<'a>, layouts: &Layouts<'_, 'a>, at: Span) -> Result<ResourceType> {
    let invalid = |why: &str| error(at, format!("`{handle}` is not a resource handle: {why}"));
    let Type::Target(target) = handle else { return Err(invalid("it is not a `target(\"dx.*\")` type")) };
    let view = |writable: u32, kind, rov: u32| ResourceType {
        rasterizer_ordered: writable != 0 && rov != 0,
        ..ResourceType::new(if writable != 0 { ResourceClass::Uav } else { ResourceClass::Srv }, kind)
    };
    let dimension = |number, allowed: fn(ResourceKind) -> bool| {
        ResourceKind::from_repr(number)
            .filter(|&kind| allowed(kind))
            .ok_or_else(|| invalid(&format!("its dimension cannot be {number}")))
    };
    let typed = |ty: ResourceType, element: &Type, signed: u32| {
        let known = component_type(element, signed != 0).zip(u8::try_from(element.lanes()).ok());
        let (component, count) = known.ok_or_else(|| invalid(&format!("its element cannot be `{element}`")))?;
        Ok(ResourceType { component: Some(component), component_count: Some(count), ..ty })
    };
    match (&*target.name, target.types.as_slice(), target.numbers.as_slice()) {
        (b"dx.TypedBuffer", [element], &[writable, rov, signed]) => {
            typed(view(writable, ResourceKind::TypedBuffer, rov), element, signed)
        }
        (b"dx.Texture", [element], &[writable, rov, signed, kind]) => typed(
            view(writable, dimension(kind, |kind| kind.is_texture() && !kind.is_multisampled())?, rov),
            element,
            signed,
        ),
        (b"dx.MSTexture", [element], &[writable, sample_count, signed, kind]) => typed(
            ResourceType { sample_count, ..view(writable, dimension(kind, ResourceKind::is_multisampled)?, 0) },
            element,
            signed,
        ),
        (b"dx.RawBuffer", [Type::Int(8) | Type::Void], &[writable, rov, ..]) => {
            Ok(view(writable, ResourceKind::RawBuffer, rov))
        }
        (b"dx.RawBuffer", [element], &[writable, rov, ..]) => {
            let layout = layouts.of(element, at)?;
            let is_struct = matches!(element, Type::Struct(_) | Type::Named(_));
            Ok(ResourceType {
                stride: Some(recorded_size(layout.size, at)?),
                alignment_log2: if is_struct { layout.alignment.ilog2() as u8 } else { 0 },
                ..view(writable, ResourceKind::StructuredBuffer, rov)
            })
        }
        // `dx.Layout` states its size, and `dx.Padding` makes the struct's own size right.
        (b"dx.CBuffer", [contents], _) => Ok(ResourceType {
            size: Some(recorded_size(layouts.of(contents, at)?.size, at)?),
            ..ResourceType::new(ResourceClass::CBuffer, ResourceKind::CBuffer)
        }),
        (b"dx.FeedbackTexture", [], &[feedback, kind]) => Ok(ResourceType {
            feedback: Some(FeedbackType::from_repr(feedback).ok_or_else(|| invalid("its feedback type is unknown"))?),
            ..view(1, dimension(kind, ResourceKind::is_feedback)?, 0)
        }),
        (b"dx.Sampler", [], &[mode]) => Ok(ResourceType {
            sampler_mode: SamplerMode::from_repr(mode).ok_or_else(|| invalid("its sampler type is unknown"))?,
            ..ResourceType::new(ResourceClass::Sampler, ResourceKind::Sampler)
        }),
        (name, [], []) if name.starts_with(b"dx.") && name.ends_with(b"AccelerationStructure") => {
            Ok(view(0, ResourceKind::RTAccelerationStructure, 0))
        }
        _ => Err(invalid("no kind of resource has this name and these operands")),
    }
}

/// The component type of a scalar or a vector.
pub fn component_type(element: &Type, signed: bool) -> Option<ComponentType> {
    use ComponentType::*;
    let pick = |if_signed, if_unsigned| if signed { if_signed } else { if_unsigned };
    Some(match element.scalar() {
        Type::Int(1) => I1,
        Type::Int(16) => pick(I16, U16),
        Type::Int(32) => pick(I32, U32),
        Type::Int(64) => pick(I64, U64),
        Type::Float(FloatKind::Half) => F16,
        Type::Float(FloatKind::Float) => F32,
        Type::Float(FloatKind::Double) => F64,
        _ => return None,
    })
}
