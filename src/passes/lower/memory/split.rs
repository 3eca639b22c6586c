//! Splits a function's variables into one for each scalar, where no index varies.
//!
//! Handles and pointers cannot stay in memory, so an array of them is split however it is indexed,
//! and `select`s do the indexing.

use rustc_hash::FxHashMap;

use super::cells::{CellTable, Storage, transfer};
use super::constants;
use super::objects::{ObjectUse, Objects};
use crate::diagnostic::Result;
use crate::ir::{ConstantId, GlobalDef, InstructionId, IntPredicate, Opcode, ValueId};
use crate::passes::lower::editor::{Address, Editor, Step};
use crate::passes::lower::sweep;

/// A variable for each cell, row after row.
struct Scattered {
    table: CellTable,
    variables: Vec<ValueId>,
}

/// Says whether there were any.
pub fn run(editor: &mut Editor) -> Result<bool> {
    let mut objects = Objects::default();
    objects.survey(editor, |editor, base| {
        editor.made_by(base, Opcode::Alloca).is_some() || constant_at(editor, base).is_some()
    })?;
    let (mut scattered, mut has_changed) = (FxHashMap::default(), false);
    for object in
        objects.all.iter().filter(|object| object.escape.is_none() && !object.has_atomics && !object.is_passed)
    {
        scattered.extend(scatter(editor, object)?.map(|parts| (object.base, parts)));
    }
    let reads_constant =
        |object: &ObjectUse| object.base.constant().is_some() && object.accesses.iter().any(|it| it.step == 0);
    if scattered.is_empty() && !objects.all.iter().any(reads_constant) {
        return Ok(false);
    }
    editor.rewrite(|editor, id| {
        let op = &editor.body[id].op;
        let step = match editor.accessed(op) {
            Some((position, _)) => {
                let address = editor.address(op.operands[position])?;
                match scattered.get(&address.base) {
                    Some(parts) => transfer(editor, id, parts, &address.offset)?,
                    None => load_constant(editor, id, &address)?,
                }
            }
            None => Step::Keep,
        };
        has_changed |= !matches!(step, Step::Keep);
        Ok(step)
    })?;
    sweep::run(editor).map(|()| has_changed)
}

fn scatter(editor: &mut Editor, object: &ObjectUse) -> Result<Option<Scattered>> {
    let Some(id) = object.base.instruction() else { return Ok(None) };
    let is_indexed = object.accesses.iter().any(|access| access.step != 0);
    let is_single = editor.program.unsigned(editor.body[id].op.operands[0]) == Some(1);
    if !is_single || is_indexed && object.accesses.iter().all(|access| editor.bits(access.leaf.ty).is_some()) {
        return Ok(None);
    }
    editor.at = editor.body[id].span;
    let table = CellTable::new(editor, editor.size_of(editor.body[id].op.ty)?.max(1), &object.accesses)?;
    let count = table.rows() as usize * table.cells.len();
    editor.reserve(count)?;
    let variables = table.cells.iter().cycle().take(count).map(|cell| editor.alloca(cell.ty)).collect();
    Ok(Some(Scattered { table, variables }))
}

impl Scattered {
    fn column(&self, cell: usize) -> impl Iterator<Item = ValueId> {
        self.variables[cell..].iter().copied().step_by(self.table.cells.len())
    }
}

impl Storage for Scattered {
    fn table(&self) -> &CellTable {
        &self.table
    }

    fn load(&self, editor: &mut Editor, row: ValueId, cell: usize) -> ValueId {
        let ty = self.table.cells[cell].ty;
        if let Some(variable) = editor.program.unsigned(row).and_then(|row| self.column(cell).nth(row as usize)) {
            return editor.load(ty, variable);
        }
        let values: Vec<_> = self.column(cell).map(|variable| editor.load(ty, variable)).collect();
        editor.pick(row, &values)
    }

    fn store(&self, editor: &mut Editor, row: ValueId, cell: usize, value: ValueId) {
        if let Some(variable) = editor.program.unsigned(row).and_then(|row| self.column(cell).nth(row as usize)) {
            return editor.store(value, variable);
        }
        for (position, variable) in (0..).zip(self.column(cell)) {
            let (is_it, old) = (
                editor.compare_with(IntPredicate::Eq, row, position),
                editor.load(self.table.cells[cell].ty, variable),
            );
            let new = editor.select(is_it, value, old);
            editor.store(new, variable);
        }
    }
}

fn constant_at(editor: &Editor, base: ValueId) -> Option<ConstantId> {
    match editor.program[editor.program.global_of(base)?].def {
        GlobalDef::Variable { is_constant: true, initializer, .. } => initializer,
        _ => None,
    }
}

fn load_constant(editor: &mut Editor, id: InstructionId, address: &Address) -> Result<Step> {
    let is_fixed_load = editor.body[id].op.opcode == Opcode::Load && address.offset.terms.is_empty();
    let Some(whole) = constant_at(editor, address.base).filter(|_| is_fixed_load) else { return Ok(Step::Keep) };
    let (ty, mut scalars) = (editor.body[id].ty, Vec::new());
    for leaf in editor.stored_leaves(ty)? {
        match constants::read(editor, whole, i64::from(address.offset.constant) + i64::from(leaf.offset), leaf.ty)? {
            Some(scalar) => scalars.push(scalar.into()),
            None => return Ok(Step::Keep),
        }
    }
    editor.assemble(ty, &scalars).map(Step::Replace)
}
