//! The rules for resource records.

use crate::diagnostic::{Diagnostics, Result, ensure, error};
use crate::dxil::{ComponentType, ResourceClass, ResourceKind, ShaderFlags, Stage, Version};
use crate::shader::{Binding, Resource, Shader, registers};

const LARGEST_STRIDE: u32 = 2048;
pub const LARGEST_CBUFFER: u32 = 64 << 10;

pub fn check(shader: &Shader, faults: &mut Diagnostics) {
    for same_class in shader.resources.chunk_by(|a, b| a.ty.class == b.ty.class) {
        if let Some((position, resource)) = (0..).zip(same_class).find(|(position, resource)| resource.id != *position)
        {
            faults.add(
                error(
                    resource.span,
                    format!("{} has ID {}, but is record {position} of its list", resource.label(), resource.id),
                )
                .help("number the records of each class from 0, in order"),
            );
        }
    }
    for resource in &shader.resources {
        for rule in [registers_exist, kind_is_allowed, details_fit_kind, size_is_allowed] {
            faults.keep(rule(resource, shader).map_err(|faults| faults.within(&resource.label())));
        }
    }
    faults.keep(registers::check_ranges(shader.resources.iter().filter(|resource| resource.binding.count > 0)));
}

fn registers_exist(&Resource { binding, span, .. }: &Resource, shader: &Shader) -> Result<()> {
    ensure!(binding.count > 0, span, "its range is empty; an unbounded one has size -1");
    let is_placed = binding.register != Binding::UNASSIGNED || shader.target.stage == Stage::Library;
    ensure!(is_placed, span, "it has no register, which only a library may leave open");
    Ok(())
}

fn kind_is_allowed(&Resource { ty, span, .. }: &Resource, shader: &Shader) -> Result<()> {
    let (stage, model) = (shader.target.stage, shader.target.shader_model);
    // A library keeps its tbuffers among the cbuffers until it is linked.
    let is_unlinked_tbuffer =
        (ty.kind, ty.class, stage) == (ResourceKind::TBuffer, ResourceClass::CBuffer, Stage::Library);
    ensure!(ty.kind.fits(ty.class) || is_unlinked_tbuffer, span, "class {} cannot have kind {}", ty.class, ty.kind);
    let is_allowed = !ty.reorder_coherent || model >= Version::new(6, 9);
    ensure!(is_allowed, span, "`reordercoherent` needs shader model 6.9, not {model}");
    let has_order = matches!(stage, Stage::Pixel | Stage::Library);
    ensure!(
        !ty.rasterizer_ordered || has_order,
        span,
        "only a pixel shader can have a rasterizer-ordered view, not a {stage} shader"
    );
    Ok(())
}

fn details_fit_kind(&Resource { ty, span, .. }: &Resource, _: &Shader) -> Result<()> {
    let kind = ty.kind;
    ensure!(!kind.is_typed() || ty.component.is_some(), span, "a {kind} needs an element type (tag 0)");
    if let Some(component) = ty.component.filter(|_| !kind.is_raw_or_structured() && !kind.is_feedback()) {
        use ComponentType::*;
        let is_stored = matches!(component, I16 | U16 | I32 | U32 | I64 | U64 | F16 | F32 | F64 | SNormF32 | UNormF32);
        ensure!(is_stored, span, "a {kind} cannot have the element type {component}");
    }
    let is_ignored = kind == ResourceKind::RTAccelerationStructure;
    ensure!(kind.is_multisampled() || is_ignored || ty.sample_count == 0, span, "a {kind} cannot have a sample count");
    ensure!(kind == ResourceKind::StructuredBuffer || !ty.has_counter, span, "a {kind} cannot have a counter");
    ensure!(
        !(ty.has_counter && (ty.globally_coherent || ty.reorder_coherent)),
        span,
        "a buffer with a counter cannot be coherent"
    );
    Ok(())
}

fn size_is_allowed(&Resource { ty, span, .. }: &Resource, shader: &Shader) -> Result<()> {
    match (ty.kind, ty.stride, ty.size) {
        (ResourceKind::StructuredBuffer, Some(stride), _) => {
            let is_aligned = stride % 4 == 0 || shader.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE);
            ensure!(is_aligned, span, "its stride is {stride}, which is not a multiple of 4");
            ensure!(stride <= LARGEST_STRIDE, span, "its stride is {stride}, past the limit of {LARGEST_STRIDE}");
        }
        (ResourceKind::CBuffer, _, Some(size)) => {
            ensure!(size <= LARGEST_CBUFFER, span, "it has {size} bytes, past a cbuffer's limit of {LARGEST_CBUFFER}");
        }
        _ => {}
    }
    Ok(())
}
