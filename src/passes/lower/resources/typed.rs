//! Reads and writes typed buffers and the texels of textures, which DXIL does an element at a time.

use super::{BoundHandle, Loaded, ResourcePlace};
use crate::diagnostic::{Result, error};
use crate::dxil::ResourceKind;
use crate::dxil::operations::DxilOp;
use crate::ir::{IntPredicate, Opcode, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Leaf};

/// What an element is to DXIL, where 64 bits are two words.
pub struct Components {
    pub ty: TypeId,
    pub count: u32,
    size: u32,
}

impl Components {
    pub fn of(editor: &Editor, handle: BoundHandle) -> Result<Self> {
        let (lane, lanes) = editor.program.types.lanes(handle.element);
        let components = match (editor.bits(lane), lanes.unwrap_or(1)) {
            (Some(64), lanes @ ..=2) => Self { ty: TypeId::I32, count: 2 * lanes, size: 4 },
            (Some(bits @ (16 | 32)), count @ ..=4) => Self { ty: lane, count, size: bits / 8 },
            _ => Self { ty: lane, count: 0, size: 0 },
        };
        let unfit = || {
            editor.unsupported(format!("DXIL cannot read or write an element of {} like this", handle.resource.label()))
        };
        Some(components).filter(|it| it.count > 0 && handle.resource.ty.kind.is_typed()).ok_or_else(unfit)
    }

    /// The numbers of the components that `leaf` covers, as `i32`s.
    fn covered(&self, editor: &mut Editor, place: &ResourcePlace, leaf: Leaf) -> Result<Vec<ValueId>> {
        let offset = place.offset.plus(leaf.offset);
        if ![leaf.size, offset.constant as u32, offset.step()].iter().all(|bytes| bytes.is_multiple_of(self.size)) {
            return Err(
                editor.unsupported(format!("this covers part of a component of {}", place.handle.resource.label()))
            );
        }
        let first = editor.in_units(&offset, self.size);
        Ok((0..leaf.size / self.size).map(|next| editor.with_int(Opcode::Add, first, next)).collect())
    }
}

fn texel(place: &ResourcePlace) -> [Option<ValueId>; 3] {
    [0, 1, 2].map(|axis| place.coordinates.get(axis).copied())
}

/// The operation's result, and its components.
fn load_element(
    editor: &mut Editor,
    place: &ResourcePlace,
    components: &Components,
) -> Result<(ValueId, Vec<ValueId>)> {
    let (handle, kind) = (Some(place.handle.value), place.handle.resource.ty.kind);
    let result = if kind == ResourceKind::TypedBuffer {
        editor.call_with_gaps(DxilOp::BufferLoad, components.ty, [handle, Some(place.coordinates[0]), None])?
    } else {
        let level = (kind.is_multisampled() || !place.handle.is_writable()).then(|| editor.int(0));
        editor.call_with_gaps(
            DxilOp::TextureLoad,
            components.ty,
            [handle, level].into_iter().chain(texel(place)).chain([None; 3]),
        )?
    };
    Ok((result, (0..components.count).map(|component| editor.field(result, component)).collect()))
}

pub fn load(editor: &mut Editor, place: &ResourcePlace, leaves: &[Leaf]) -> Result<Loaded> {
    let components = Components::of(editor, place.handle)?;
    let (result, values) = load_element(editor, place, &components)?;
    let scalar = |&leaf: &Leaf| {
        let parts: Vec<_> =
            components.covered(editor, place, leaf)?.into_iter().map(|number| editor.pick(number, &values)).collect();
        editor.reinterpret(&parts, leaf.ty)
    };
    Ok(Loaded { scalars: leaves.iter().map(scalar).collect::<Result<_>>()?, results: vec![result] })
}

/// A store to part of an element reads the rest and writes it back.
pub fn store(editor: &mut Editor, place: &ResourcePlace, leaves: &[Leaf], scalars: &[ValueId]) -> Result<()> {
    let (components, mut changes) = (Components::of(editor, place.handle)?, Vec::new());
    for (&leaf, &scalar) in leaves.iter().zip(scalars) {
        let numbers = components.covered(editor, place, leaf)?;
        let parts = editor.reshape(&[scalar], &vec![components.ty; numbers.len()])?;
        changes.extend(numbers.into_iter().zip(parts));
    }
    let is_set = |component| changes.iter().any(|change| editor.program.unsigned(change.0) == Some(component));
    let mut values = match (0..components.count.into()).all(is_set) {
        true => vec![editor.undefined(components.ty); components.count as usize],
        false => load_element(editor, place, &components)?.1,
    };
    for (number, part) in changes {
        for (component, value) in (0..).zip(&mut values) {
            let is_it = editor.compare_with(IntPredicate::Eq, number, component);
            *value = editor.select(is_it, part, *value);
        }
    }
    // All four must be written, whatever the element has.
    let lanes = [0, 1, 2, 3].map(|lane| Some(*values.get(lane).unwrap_or(&values[0])));
    let (operation, axes) = match place.handle.resource.ty.kind {
        ResourceKind::TypedBuffer => (DxilOp::BufferStore, 2),
        _ => (DxilOp::TextureStore, 3),
    };
    let mask = editor.program.int(TypeId::I8, 0b1111).into();
    let operands = [Some(place.handle.value)]
        .into_iter()
        .chain(texel(place).into_iter().take(axes))
        .chain(lanes)
        .chain([Some(mask)]);
    editor.call_with_gaps(operation, components.ty, operands).map(drop)
}

pub fn atomic_coordinates(editor: &Editor, place: &ResourcePlace, ty: TypeId) -> Result<Vec<Option<ValueId>>> {
    match place.handle.element == ty && place.offset.constant == 0 && place.offset.terms.is_empty() {
        true => Ok(texel(place).into()),
        false => Err(error(
            editor.at,
            format!("an atomic on {} needs its elements to be {}", place.handle.resource.label(), editor.spell(ty)),
        )),
    }
}
