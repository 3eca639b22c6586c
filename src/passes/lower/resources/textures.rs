//! Samples, gathers and loads from textures, and asks for the sizes of resources.

use super::BoundHandle;
use super::typed::Components;
use crate::diagnostic::{Result, ensure};
use crate::dxil::operations::{DxilOp, Slot};
use crate::dxil::{ResourceKind, SamplerMode};
use crate::ir::{Opcode, TypeId, ValueId};
use crate::passes::lower::editor::Editor;

pub fn dimensions(
    editor: &mut Editor,
    handle: BoundHandle,
    level: Option<ValueId>,
    fields: &[u32],
) -> Result<Vec<ValueId>> {
    let kind = handle.resource.ty.kind;
    let has_sizes =
        kind.is_texture() || fields == [0] && (kind.is_raw_or_structured() || kind == ResourceKind::TypedBuffer);
    ensure!(has_sizes, editor.at, "{} does not have these dimensions", handle.resource.label());
    let level = (kind.is_texture() && !kind.is_multisampled()).then(|| level.unwrap_or_else(|| editor.int(0)));
    let sizes = editor.call_with_gaps(DxilOp::GetDimensions, TypeId::VOID, [Some(handle.value), level])?;
    Ok(fields.iter().map(|&field| editor.field(sizes, field)).collect())
}

pub fn level_of_detail(
    editor: &mut Editor,
    texture: BoundHandle,
    sampler: BoundHandle,
    coordinates: ValueId,
    clamped: bool,
) -> Result<ValueId> {
    let coordinates = editor.scalars(coordinates)?;
    let axes = [0, 1, 2].map(|axis| coordinates.get(axis).copied().filter(|_| axis < texture.dimensions()));
    let clamped = editor.program.int(TypeId::I1, clamped).into();
    let operands = [Some(texture.value), Some(sampler.value)].into_iter().chain(axes).chain([Some(clamped)]);
    editor.call_with_gaps(DxilOp::CalculateLOD, TypeId::FLOAT, operands)
}

/// The scalars of a `result`. `names` says which operands the `arguments` after the texture fill.
pub fn read(
    editor: &mut Editor,
    operation: DxilOp,
    (texture, sampler): (BoundHandle, Option<BoundHandle>),
    (names, arguments): (&[&str], &[ValueId]),
    result: TypeId,
) -> Result<Vec<ValueId>> {
    let (resource, slots) = (texture.resource, operation.class().operands);
    let is_cube = matches!(resource.ty.kind, ResourceKind::TextureCube | ResourceKind::TextureCubeArray);
    let lacks_offset = is_cube && arguments.len() < names.len();
    let names: Vec<_> = names.iter().copied().filter(|&name| !(lacks_offset && name == "offset")).collect();
    ensure!(
        names.len() == arguments.len() && resource.ty.kind.is_texture(),
        editor.at,
        "this call does not fit {}",
        resource.label()
    );
    if let Some(sampler) = sampler.map(|sampler| sampler.resource) {
        let fits = (sampler.ty.sampler_mode == SamplerMode::Comparison) == names.contains(&"compareValue");
        ensure!(
            fits && sampler.ty.kind == ResourceKind::Sampler,
            editor.at,
            "{} is not the kind of sampler that this takes",
            sampler.label()
        );
    }
    let mut operands = vec![None; slots.len()];
    (operands[0], operands[1]) = (Some(texture.value), sampler.map(|sampler| sampler.value));
    for (name, &argument) in names.into_iter().zip(arguments).skip(sampler.is_some().into()) {
        let scalars = editor.scalars(argument)?;
        if name == "coord" {
            texture.expect_coordinates(editor, scalars.len())?;
        }
        // A cube has no offsets, and a UAV neither those nor mip levels.
        let is_level = name == "mipLevelOrSampleCount" && !resource.ty.kind.is_multisampled();
        if name == "offset" && (is_cube || texture.is_writable()) || is_level && texture.is_writable() {
            let is_zero = scalars.iter().all(|&scalar| editor.program.signed(scalar) == Some(0));
            ensure!(is_zero, editor.at, "{} cannot be read with an offset or at a mip level", resource.label());
            continue;
        }
        for (axis, scalar) in scalars.into_iter().enumerate() {
            let Some(position) = operation.argument(name).or_else(|| operation.argument(&format!("{name}{axis}")))
            else {
                return Err(editor.unsupported(format!("`{}` has no operand `{name}{axis}`", operation.name())));
            };
            let widens = slots[position - 1] == Slot::F32 && editor.type_of(scalar) == TypeId::HALF;
            operands[position - 1] =
                Some(if widens { editor.cast(Opcode::FPExt, scalar, TypeId::FLOAT) } else { scalar });
        }
    }
    // A comparison gives floats, and a gather four texels, whatever the element is.
    let (leaves, components) = (editor.leaves(result)?, Components::of(editor, texture)?);
    let overload = leaves.first().filter(|leaf| leaf.size < 8).map_or(components.ty, |leaf| leaf.ty);
    let call = editor.call_with_gaps(operation, overload, operands)?;
    let values: Vec<_> = (0..4).map(|component| editor.field(call, component)).collect();
    editor.reshape(&values, &Vec::from_iter(leaves.iter().map(|leaf| leaf.ty)))
}
