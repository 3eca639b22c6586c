//! Reads and writes structured and byte address buffers, up to four scalars of one type at a time.

use super::{Loaded, ResourcePlace};
use crate::diagnostic::Result;
use crate::dxil::operations::DxilOp;
use crate::dxil::{ResourceKind, Version};
use crate::ir::{Opcode, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Leaf};

/// From this shader model on, the raw operations move 64-bit scalars.
const WIDE_SCALARS: Version = Version::new(6, 3);

/// The two that DXIL's operations take for `bytes` past a place.
pub fn coordinates(editor: &mut Editor, place: &ResourcePlace, bytes: u32) -> [Option<ValueId>; 2] {
    let offset = editor.in_units(&place.offset.plus(bytes), 1);
    match place.handle.resource.ty.kind {
        ResourceKind::RawBuffer => [Some(editor.binary(Opcode::Add, place.coordinates[0], offset)), None],
        _ => [Some(place.coordinates[0]), Some(offset)],
    }
}

/// The scalars in which `leaves` are moved.
fn units(editor: &Editor, place: &ResourcePlace, leaves: &[Leaf]) -> Result<Vec<Leaf>> {
    let (target, mut units) = (editor.shader.target, Vec::with_capacity(leaves.len()));
    for &leaf in leaves {
        let starts = [
            place.handle.resource.ty.stride.unwrap_or(0),
            place.offset.step(),
            place.offset.plus(leaf.offset).constant as u32,
        ];
        let is_aligned = |size| starts.iter().all(|start| start.is_multiple_of(size));
        match editor.bits(leaf.ty) {
            Some(64) if target.shader_model >= WIDE_SCALARS && is_aligned(8) => units.push(leaf),
            Some(64) => units.extend([0, 4].map(|half| Leaf { offset: leaf.offset + half, size: 4, ty: TypeId::I32 })),
            Some(32) => units.push(leaf),
            Some(16) if editor.has_native_16_bits() => units.push(leaf),
            Some(16) => return Err(editor.unsupported("moving 16 bits of a buffer needs native 16-bit types")),
            _ => {
                return Err(
                    editor.unsupported(format!("DXIL cannot move {} to or from a buffer", editor.spell(leaf.ty)))
                );
            }
        }
    }
    Ok(units)
}

/// The units that one operation moves.
fn groups(units: &[Leaf]) -> impl Iterator<Item = &[Leaf]> {
    units.chunk_by(|a, b| a.ty == b.ty && a.offset + a.size == b.offset).flat_map(|run| run.chunks(4))
}

fn types(leaves: &[Leaf]) -> Vec<TypeId> {
    leaves.iter().map(|leaf| leaf.ty).collect()
}

fn mask_and_alignment(editor: &mut Editor, group: &[Leaf]) -> [Option<ValueId>; 2] {
    [Some(editor.program.int(TypeId::I8, (1 << group.len()) - 1).into()), Some(editor.int(group[0].size))]
}

fn has_raw_operations(editor: &Editor) -> bool {
    editor.shader.target.shader_model >= DxilOp::RawBufferLoad.shader_model()
}

pub fn load(editor: &mut Editor, place: &ResourcePlace, leaves: &[Leaf]) -> Result<Loaded> {
    let (mut values, mut results) = (Vec::new(), Vec::new());
    for group in groups(&units(editor, place, leaves)?) {
        let operands = [Some(place.handle.value)].into_iter().chain(coordinates(editor, place, group[0].offset));
        let result = if has_raw_operations(editor) {
            let operands = operands.chain(mask_and_alignment(editor, group));
            editor.call_with_gaps(DxilOp::RawBufferLoad, group[0].ty, operands)?
        } else {
            editor.call_with_gaps(DxilOp::BufferLoad, group[0].ty, operands)?
        };
        values.extend((0..group.len() as u32).map(|lane| editor.field(result, lane)));
        results.push(result);
    }
    Ok(Loaded { scalars: editor.reshape(&values, &types(leaves))?, results })
}

pub fn store(editor: &mut Editor, place: &ResourcePlace, leaves: &[Leaf], scalars: &[ValueId]) -> Result<()> {
    let units = units(editor, place, leaves)?;
    let mut values = editor.reshape(scalars, &types(&units))?.into_iter();
    for group in groups(&units) {
        let lanes = [0, 1, 2, 3].map(|lane| (lane < group.len()).then(|| values.next()).flatten());
        let operands =
            [Some(place.handle.value)].into_iter().chain(coordinates(editor, place, group[0].offset)).chain(lanes);
        let [mask, alignment] = mask_and_alignment(editor, group);
        match has_raw_operations(editor) {
            true => editor.call_with_gaps(DxilOp::RawBufferStore, group[0].ty, operands.chain([mask, alignment]))?,
            false => editor.call_with_gaps(DxilOp::BufferStore, group[0].ty, operands.chain([mask]))?,
        };
    }
    Ok(())
}
