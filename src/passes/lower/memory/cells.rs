//! Cuts a variable into scalars, by how it is accessed.
//!
//! The variable is a table. A row is as long as the step by which indices can move an address, and is
//! cut wherever an access starts or ends. So each access covers whole cells, and only its row varies.

use super::objects::Access;
use crate::diagnostic::Result;
use crate::ir::{InstructionId, Opcode, ValueId};
use crate::passes::lower::editor::{Editor, Leaf, Offset, Step, gcd};

pub struct CellTable {
    /// The bytes of the whole variable, and of a row.
    size: u32,
    pub pitch: u32,
    /// The cells of a row that any access covers, in order.
    pub cells: Vec<Leaf>,
}

/// Where the cells of a table are kept.
pub trait Storage {
    fn table(&self) -> &CellTable;
    fn load(&self, editor: &mut Editor, row: ValueId, cell: usize) -> ValueId;
    fn store(&self, editor: &mut Editor, row: ValueId, cell: usize, value: ValueId);
}

impl CellTable {
    pub fn new(editor: &mut Editor, size: u32, accesses: &[Access]) -> Result<Self> {
        let step = accesses.iter().map(|access| access.step).fold(0, gcd);
        let mut table = Self { size, pitch: if step == 0 { size.max(1) } else { step }, cells: Vec::new() };
        // Each access as ranges within one row, with its type if that is all of it.
        let mut ranges = Vec::with_capacity(accesses.len());
        for &Access { constant, step, leaf } in accesses {
            let start = i64::from(constant) + i64::from(leaf.offset);
            let (mut column, mut left) = (start.rem_euclid(table.pitch.into()) as u32, leaf.size);
            while left > 0 && (step != 0 || table.holds(start, leaf.size)) {
                let length = left.min(table.pitch - column);
                ranges.push((column, column + length, Some(leaf.ty).filter(|_| length == leaf.size)));
                (column, left) = (0, left - length);
            }
        }
        ranges.sort_unstable();
        ranges.dedup();
        let mut cuts: Vec<_> = ranges.iter().flat_map(|range| [range.0, range.1]).collect();
        cuts.sort_unstable();
        cuts.dedup();
        let (mut rest, mut covered) = (&ranges[..], 0);
        for &[start, end] in cuts.array_windows() {
            let starting;
            (starting, rest) = rest.split_at(rest.partition_point(|range| range.0 == start));
            covered = starting.iter().map(|range| range.1).fold(covered, u32::max);
            if start < covered {
                // Where accesses disagree, any one's type will do: the others cast their bits.
                let exact = starting.iter().filter(|range| range.1 == end).filter_map(|range| range.2);
                let ty = exact.max_by_key(|&ty| editor.bits(ty).unwrap_or(u32::MAX));
                let ty = ty.unwrap_or_else(|| editor.int_type(8 * (end - start).min(8)));
                table.cells.push(Leaf { offset: start, size: end - start, ty });
            }
        }
        Ok(table)
    }

    /// An array of words, whatever the accesses are.
    pub fn of_words(editor: &mut Editor, size: u32, word: u32) -> Self {
        Self { size, pitch: word, cells: vec![Leaf { offset: 0, size: word, ty: editor.int_type(8 * word) }] }
    }

    pub fn rows(&self) -> u32 {
        self.size.div_ceil(self.pitch)
    }

    fn holds(&self, start: i64, size: u32) -> bool {
        start >= 0 && start + i64::from(size) <= self.size.into()
    }

    /// The row and cell of each part of a leaf. `first_row` is that of `offset`. A constant address outside
    /// the variable has none: the access is undefined, so it cannot be one that runs.
    pub fn locate(
        &self,
        editor: &mut Editor,
        offset: &Offset,
        first_row: ValueId,
        leaf: Leaf,
    ) -> Result<Vec<(ValueId, usize)>> {
        if offset.terms.is_empty() && !self.holds(i64::from(offset.constant) + i64::from(leaf.offset), leaf.size) {
            return Ok(Vec::new());
        }
        let mut position = i64::from(offset.constant).rem_euclid(self.pitch.into()) as u32 + leaf.offset;
        let (mut places, end) = (Vec::new(), position + leaf.size);
        while position < end {
            let cell = self.cells.binary_search_by_key(&(position % self.pitch), |cell| cell.offset).ok();
            let cell = cell
                .filter(|&cell| position + self.cells[cell].size <= end && offset.step().is_multiple_of(self.pitch));
            let cell =
                cell.ok_or_else(|| editor.unsupported("this reads or writes less than a word of a parameter"))?;
            places.push((editor.with_int(Opcode::Add, first_row, position / self.pitch), cell));
            position += self.cells[cell].size;
        }
        Ok(places)
    }
}

/// Does what a load or a store at `offset` does, cell by cell.
pub fn transfer(editor: &mut Editor, id: InstructionId, storage: &impl Storage, offset: &Offset) -> Result<Step> {
    let (op, table) = (&editor.body[id].op, storage.table());
    let (stored, ty) = match op.opcode {
        Opcode::Store => (Some(op.operands[0]), editor.type_of(op.operands[0])),
        _ => (None, op.ty),
    };
    let (leaves, first_row) = (editor.stored_leaves(ty)?, editor.in_units(offset, table.pitch));
    let mut scalars = stored.map_or(Ok(Vec::new()), |value| editor.scalars(value))?;
    for (position, leaf) in leaves.into_iter().enumerate() {
        let places = table.locate(editor, offset, first_row, leaf)?;
        if stored.is_some() {
            let types: Vec<_> = places.iter().map(|place| table.cells[place.1].ty).collect();
            for (part, (row, cell)) in editor.reshape(&scalars[position..=position], &types)?.into_iter().zip(places) {
                storage.store(editor, row, cell, part);
            }
        } else if places.is_empty() {
            scalars.push(editor.undefined(leaf.ty));
        } else {
            let parts: Vec<_> = places.into_iter().map(|(row, cell)| storage.load(editor, row, cell)).collect();
            scalars.push(editor.reinterpret(&parts, leaf.ty)?);
        }
    }
    Ok(if stored.is_some() { Step::Remove } else { Step::Replace(editor.assemble(ty, &scalars)?) })
}
