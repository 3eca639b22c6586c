//! Reads a cbuffer, which DXIL does a row of 16 bytes at a time.

use rustc_hash::FxHashMap;

use super::BoundHandle;
use super::blocks::ROW;
use crate::diagnostic::{Result, error};
use crate::dxil::ResourceKind;
use crate::dxil::operations::DxilOp;
use crate::ir::{BlockId, Opcode, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Leaf, Offset};

/// The rows that are loaded, so that a block loads each once.
#[derive(Default)]
pub struct Rows {
    loaded: FxHashMap<(BlockId, ValueId, ValueId, TypeId), ValueId>,
}

impl Rows {
    fn row(&mut self, editor: &mut Editor, handle: BoundHandle, index: ValueId, ty: TypeId) -> Result<ValueId> {
        let (key, resource) = ((editor.current_block(), handle.value, index, ty), handle.resource);
        if let Some(&known) = self.loaded.get(&key) {
            return Ok(known);
        }
        let is_past_end = |index: u64| resource.ty.size.is_some_and(|size| index >= size.div_ceil(ROW).into());
        if resource.ty.kind != ResourceKind::CBuffer || editor.program.unsigned(index).is_some_and(is_past_end) {
            return Err(error(editor.at, format!("this reads a row that {} does not have", resource.label())));
        }
        if editor.bits(ty) == Some(16) && !editor.has_native_16_bits() {
            return Err(editor.unsupported("reading 16 bits of a cbuffer needs native 16-bit types"));
        }
        let row = editor.call(DxilOp::CBufferLoadLegacy, ty, &[handle.value, index])?;
        self.loaded.insert(key, row);
        Ok(row)
    }

    /// The scalars of a row, as those of the struct `ty`.
    pub fn load_whole(
        &mut self,
        editor: &mut Editor,
        handle: BoundHandle,
        index: ValueId,
        ty: TypeId,
    ) -> Result<Vec<ValueId>> {
        let row = self.row(editor, handle, index, editor.program.types.member(ty, Some(0)).unwrap_or(ty))?;
        editor.scalars(row)
    }

    /// A scalar like `leaf` at `offset`.
    pub fn load(&mut self, editor: &mut Editor, handle: BoundHandle, offset: &Offset, leaf: Leaf) -> Result<ValueId> {
        // The optimizer reads two words as one `i64`, and part of a word as a narrower integer.
        let column = offset.constant.rem_euclid(ROW as i32) as u32;
        let is_aligned = column.is_multiple_of(leaf.size.max(1)) && offset.step().is_multiple_of(leaf.size.max(1));
        let is_lane = editor.has_overload(DxilOp::CBufferLoadLegacy, leaf.ty) && editor.legal_type(leaf.ty) == leaf.ty;
        let word = Leaf { offset: 0, size: 4, ty: TypeId::I32 };
        if leaf.size == 8 && !is_aligned {
            let halves = [self.load(editor, handle, offset, word)?, self.load(editor, handle, &offset.plus(4), word)?];
            return editor.reinterpret(&halves, leaf.ty);
        } else if !is_lane && column % 4 + leaf.size <= 4 && offset.step().is_multiple_of(4) && leaf.ty != word.ty {
            let whole = self.load(editor, handle, &offset.plus((column % 4).wrapping_neg()), word)?;
            let shifted = editor.with_int(Opcode::LShr, whole, column % 4 * 8);
            return editor.reinterpret(&[shifted], leaf.ty);
        } else if !is_lane || offset.terms.is_empty() && !is_aligned {
            return Err(
                editor.unsupported(format!("DXIL cannot read {} from this place in a cbuffer", editor.spell(leaf.ty)))
            );
        }
        if offset.step().is_multiple_of(ROW) {
            let index = editor.in_units(offset, ROW);
            let row = self.row(editor, handle, index, leaf.ty)?;
            return Ok(editor.field(row, column / leaf.size));
        }
        let bytes = editor.in_units(offset, 1);
        let (index, column) =
            (editor.with_int(Opcode::LShr, bytes, ROW.ilog2()), editor.with_int(Opcode::And, bytes, ROW - 1));
        let (row, lane) =
            (self.row(editor, handle, index, leaf.ty)?, editor.with_int(Opcode::LShr, column, leaf.size.ilog2()));
        let lanes = editor.scalars(row)?;
        Ok(editor.pick(lane, &lanes))
    }
}
