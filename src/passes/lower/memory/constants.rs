//! Reads scalars out of a constant as out of memory.

use crate::diagnostic::Result;
use crate::ir::{ConstantDef, ConstantId, TypeDef, TypeId};
use crate::passes::lower::editor::Editor;

/// The integer or float of type `ty` that starts `offset` bytes into `whole`, unless an address is
/// there. Padding, and what lies outside, is zero.
pub fn read(editor: &mut Editor, whole: ConstantId, offset: i64, ty: TypeId) -> Result<Option<ConstantId>> {
    let Some(size) = editor.bits(ty).map(|bits| bits.div_ceil(8)) else { return Ok(None) };
    let (mut pattern, mut done) = (0, 0);
    while done < size {
        let Some((bytes, count)) = bytes_at(editor, whole, offset + i64::from(done))? else { return Ok(None) };
        let count = count.min(size - done);
        pattern |= (bytes & u64::MAX >> (64 - 8 * count)) << (8 * done);
        done += count;
    }
    let def = if editor.is_float(ty) { ConstantDef::Float(pattern) } else { ConstantDef::Int(pattern as i64) };
    Ok(Some(editor.program.constant(ty, def)))
}

/// The bytes from `offset` to the end of the scalar that is there, and how many they are.
fn bytes_at(editor: &Editor, mut part: ConstantId, offset: i64) -> Result<Option<(u64, u32)>> {
    const GAP: Option<(u64, u32)> = Some((0, 1));
    let Ok(mut offset) = u32::try_from(offset) else { return Ok(GAP) };
    loop {
        editor.spend(1)?;
        let constant = &editor.program.constants[part];
        let pattern = match constant.def {
            ConstantDef::Zero | ConstantDef::Undefined => return Ok(GAP),
            ConstantDef::Global(_) | ConstantDef::Expression(_) => return Ok(None),
            ConstantDef::Int(_) => editor.program.unsigned(part).unwrap_or(0),
            ConstantDef::Float(pattern) => pattern,
            ConstantDef::Aggregate(ref members) => {
                let (index, start) = match editor.program.types[constant.ty] {
                    TypeDef::Vector(_, element) if editor.bits(element).is_some_and(|bits| bits % 8 != 0) => {
                        return Ok(None);
                    }
                    TypeDef::Array(_, element) | TypeDef::Vector(_, element) => {
                        let size = editor.size_of(element)?.max(1);
                        ((offset / size) as usize, offset - offset % size)
                    }
                    _ => {
                        let starts = editor.program.field_offsets(constant.ty, editor.at)?;
                        let index = starts.partition_point(|&start| start <= offset.into()) - 1;
                        (index, starts[index] as u32)
                    }
                };
                let Some(&member) = members.get(index) else { return Ok(GAP) };
                (part, offset) = (member, offset - start);
                continue;
            }
        };
        let size = editor.scalar_size(constant.ty)?;
        return Ok(if offset < size { Some((pattern >> (8 * offset), size - offset)) } else { GAP });
    }
}
