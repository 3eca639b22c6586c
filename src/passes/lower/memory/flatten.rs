//! Gives the variables that stay in memory the form that DXIL has for them: a scalar, or an array of
//! scalars with one index. A variable that holds several types becomes an array for each.

use rustc_hash::{FxHashMap, FxHashSet};

use super::cells::{CellTable, Storage, transfer};
use super::constants;
use super::objects::{ObjectUse, Objects};
use crate::diagnostic::Result;
use crate::dxil::GROUP_SHARED_SPACE;
use crate::ir::{
    AttributeDef, ConstantDef, ConstantId, Global, GlobalDef, InstructionId, Keyword, Linkage, Opcode, TypeDef, TypeId,
    ValueId,
};
use crate::passes::lower::editor::{Editor, Lowering, Offset, Step, unsupported};
use crate::passes::lower::{resources, sweep};

/// What a parameter is taken to point at when clang does not say, as for an `inout` array.
const UNSTATED_BYTES: u32 = 1 << 20;

/// The cells of one type, row after row.
struct Array {
    element: TypeId,
    cells: Vec<usize>,
    /// `element` itself if there is only one.
    ty: TypeId,
    base: ValueId,
}

struct Flat {
    table: CellTable,
    arrays: Vec<Array>,
    /// For each cell, its array and its position among that array's cells.
    places: Vec<(usize, u32)>,
}

pub fn run(lowering: &mut Lowering) -> Result<()> {
    let (mut objects, mut globals) = (Objects::default(), FxHashMap::default());
    // A library loads its resources from their symbols.
    let symbols: FxHashSet<_> = resources::symbols(lowering.program).into_iter().flatten().collect();
    let is_data = |editor: &Editor, base| editor.program.global_of(base).is_some_and(|id| !symbols.contains(&id));
    lowering.edit_each(|editor| objects.survey(editor, is_data))?;
    lowering.edit_each(|editor| {
        for object in std::mem::take(&mut objects.all) {
            globals.insert(object.base, flatten_global(editor, &object)?);
        }
        flatten_function(editor, &globals)
    })
}

fn flatten_function(editor: &mut Editor, globals: &FxHashMap<ValueId, Flat>) -> Result<()> {
    let (mut objects, mut locals) = (Objects::default(), FxHashMap::default());
    objects.survey(editor, |editor, base| {
        matches!(base, ValueId::Parameter(_)) || editor.made_by(base, Opcode::Alloca).is_some()
    })?;
    for object in &objects.all {
        locals.insert(object.base, flatten_local(editor, object)?);
    }
    if locals.is_empty() && globals.is_empty() {
        return Ok(());
    }
    editor.rewrite(|editor, id| {
        let op = &editor.body[id].op;
        let Some((position, _)) = editor.accessed(op) else {
            if op.opcode == Opcode::Call {
                let arguments = editor.body[id].op.operands.iter_mut();
                arguments.for_each(|argument| {
                    *argument = locals.get(argument).map_or(*argument, |passed: &Flat| passed.arrays[0].base)
                });
            }
            return Ok(Step::Keep);
        };
        let (opcode, address) = (op.opcode, editor.address(op.operands[position])?);
        match locals.get(&address.base).or(globals.get(&address.base)) {
            Some(flat) if matches!(opcode, Opcode::Load | Opcode::Store) => transfer(editor, id, flat, &address.offset),
            Some(flat) => flat.redirect_atomic(editor, id, &address.offset),
            None => Ok(Step::Keep),
        }
    })?;
    sweep::run(editor)
}

/// Cuts up a variable of type `ty`.
fn table(editor: &mut Editor, object: &ObjectUse, ty: TypeId) -> Result<CellTable> {
    if let Some(access) = object.accesses.iter().find(|access| editor.bits(access.leaf.ty).is_none()) {
        return Err(editor.unsupported(format!("DXIL cannot keep {} in this variable", editor.spell(access.leaf.ty))));
    }
    CellTable::new(editor, editor.size_of(ty)?.max(1), &object.accesses)
}

fn refuse_escape(editor: &Editor, object: &ObjectUse) -> Result<()> {
    let Some(at) = object.escape else { return Ok(()) };
    let message = match editor.program.global_of(object.base) {
        Some(id) => format!("DXIL cannot use the address of `@{}` as a value", editor.program[id].as_str()),
        None => "DXIL cannot use the address of a variable as a value".into(),
    };
    Err(unsupported(at, message))
}

fn flatten_local(editor: &mut Editor, object: &ObjectUse) -> Result<Flat> {
    refuse_escape(editor, object)?;
    let id = match object.base {
        ValueId::Parameter(position) => {
            editor.at = editor.program[editor.function].span;
            return shared_between_functions(editor, pointee_size(editor, position as usize)?, |_, _| object.base);
        }
        base => base.instruction().unwrap_or_default(),
    };
    editor.at = editor.body[id].span;
    if editor.program.unsigned(editor.body[id].op.operands[0]) != Some(1) {
        return Err(editor.unsupported("this allocates several elements; inline the function first"));
    }
    let allocate = |editor: &mut Editor, ty| {
        let variable = editor.alloca(ty);
        editor.inherit(variable, id);
        variable
    };
    if object.is_passed {
        return shared_between_functions(editor, editor.size_of(editor.body[id].op.ty)?, allocate);
    }
    let table = table(editor, object, editor.body[id].op.ty)?;
    Flat::new(editor, table, |editor, _, array| Ok(allocate(editor, array.ty)))
}

/// What one library hands to another by pointer is an array of words, since neither knows how the other uses it.
fn shared_between_functions(
    editor: &mut Editor,
    size: u32,
    base: impl Fn(&mut Editor, TypeId) -> ValueId,
) -> Result<Flat> {
    // Clang gives a vector of three the size of three in one place and of four in another.
    let table =
        CellTable::of_words(editor, size.max(1).next_multiple_of(16), if editor.has_native_16_bits() { 2 } else { 4 });
    Flat::new(editor, table, |editor, table, array| {
        array.ty = editor.program.types.add(TypeDef::Array(table.rows().into(), array.element));
        Ok(base(editor, array.ty))
    })
}

fn pointee_size(editor: &Editor, parameter: usize) -> Result<u32> {
    let attributes = editor.program[editor.function].function().map(|it| it.attributes).unwrap_or_default();
    let size =
        editor.program.attributes[attributes].of_value(parameter + 1).iter().find_map(|attribute| match *attribute {
            AttributeDef::Number(Keyword::Dereferenceable, bytes) => Some(Ok(bytes.min(i32::MAX as u64) as u32)),
            AttributeDef::Typed(_, ty) => Some(editor.size_of(ty)),
            _ => None,
        });
    size.unwrap_or(Ok(UNSTATED_BYTES))
}

fn flatten_global(editor: &mut Editor, object: &ObjectUse) -> Result<Flat> {
    refuse_escape(editor, object)?;
    let id = editor.program.global_of(object.base).unwrap_or_default();
    let original = editor.program[id].clone();
    editor.at = original.span;
    let (is_constant, value) = match original.def {
        GlobalDef::Variable { .. } if original.space == GROUP_SHARED_SPACE => (false, None),
        GlobalDef::Variable { is_constant, initializer: Some(value), .. } if original.space == 0 => {
            (is_constant, Some(value))
        }
        _ if original.space == resources::CBUFFER_SPACE => {
            let message = format!("`!hlsl.cbs` does not say which cbuffer `@{}` is read from", original.as_str());
            return Err(editor.unsupported(message).help("compile with clang 21 or later"));
        }
        _ => {
            return Err(editor.unsupported(format!(
                "`@{}` is neither static, `groupshared` nor part of a cbuffer",
                original.as_str()
            )));
        }
    };
    let table = table(editor, object, original.ty)?;
    editor.program.rename(id, None);
    Flat::new(editor, table, |editor, table, array| {
        let initializer = value.map(|value| initializer(editor, value, table, array)).transpose()?;
        let def = GlobalDef::Variable { is_constant, initializer, externally_initialized: false };
        let part = Global {
            space: original.space,
            linkage: if value.is_some() { Linkage::Internal } else { Linkage::External },
            alignment: Some(editor.scalar_size(array.element)?),
            ..Global::new(original.name.clone(), array.ty, def, original.span)
        };
        let part = editor.program.add_global(part);
        Ok(editor.program.address_of(part).into())
    })
}

fn initializer(editor: &mut Editor, whole: ConstantId, table: &CellTable, array: &Array) -> Result<ConstantId> {
    if matches!(editor.program.constants[whole].def, ConstantDef::Zero | ConstantDef::Undefined) {
        return Ok(editor.program.zero(array.ty));
    }
    let mut members = Vec::new();
    for row in 0..table.rows() {
        for cell in array.cells.iter().map(|&cell| table.cells[cell]) {
            let read = constants::read(editor, whole, i64::from(row * table.pitch) + i64::from(cell.offset), cell.ty)?;
            let member = read.and_then(|read| editor.cast(Opcode::ZExt, read.into(), array.element).constant());
            members.push(member.ok_or_else(|| editor.unsupported("DXIL cannot keep an address in this variable"))?);
        }
    }
    Ok(if array.ty == array.element { members[0] } else { editor.program.aggregate(array.ty, &members) })
}

impl Flat {
    /// `make` gives the base of each array.
    fn new(
        editor: &mut Editor,
        table: CellTable,
        mut make: impl FnMut(&mut Editor, &CellTable, &mut Array) -> Result<ValueId>,
    ) -> Result<Self> {
        let (mut arrays, mut places): (Vec<Array>, _) = (Vec::new(), Vec::new());
        for (position, cell) in table.cells.iter().enumerate() {
            let element = if cell.ty == TypeId::I1 { TypeId::I32 } else { editor.legal_type(cell.ty) };
            let array = arrays.iter().position(|array| array.element == element).unwrap_or_else(|| {
                arrays.push(Array { element, cells: Vec::new(), ty: element, base: ValueId::Parameter(0) });
                arrays.len() - 1
            });
            places.push((array, arrays[array].cells.len() as u32));
            arrays[array].cells.push(position);
        }
        for array in &mut arrays {
            let length = u64::from(table.rows()) * array.cells.len() as u64;
            if length > 1 {
                array.ty = editor.program.types.add(TypeDef::Array(length, array.element));
            }
            array.base = make(editor, &table, array)?;
        }
        Ok(Self { table, arrays, places })
    }

    /// The address of a cell, and the type that is there.
    fn pointer(&self, editor: &mut Editor, row: ValueId, cell: usize) -> (ValueId, TypeId) {
        let (array, position) = self.places[cell];
        let Array { element, ref cells, ty, base } = self.arrays[array];
        if ty == element {
            return (base, element);
        }
        let first = editor.with_int(Opcode::Mul, row, cells.len() as u32);
        let index = editor.with_int(Opcode::Add, first, position);
        (editor.element(ty, base, index), element)
    }

    fn redirect_atomic(&self, editor: &mut Editor, id: InstructionId, offset: &Offset) -> Result<Step> {
        let ty = editor.type_of(editor.body[id].op.operands[1]);
        let (leaf, row) = (editor.leaves(ty)?[0], editor.in_units(offset, self.table.pitch));
        let pointer = match self.table.locate(editor, offset, row, leaf)?[..] {
            [(row, cell)] => Some(self.pointer(editor, row, cell)).filter(|pointer| pointer.1 == ty),
            _ => None,
        };
        let mixed =
            || editor.unsupported("this atomic is out of bounds, or on memory that is also used as another type");
        editor.body[id].op.operands[0] = pointer.ok_or_else(mixed)?.0;
        Ok(Step::Keep)
    }
}

impl Storage for Flat {
    fn table(&self) -> &CellTable {
        &self.table
    }

    fn load(&self, editor: &mut Editor, row: ValueId, cell: usize) -> ValueId {
        let (pointer, element) = self.pointer(editor, row, cell);
        let value = editor.load(element, pointer);
        editor.cast(Opcode::Trunc, value, self.table.cells[cell].ty)
    }

    fn store(&self, editor: &mut Editor, row: ValueId, cell: usize, value: ValueId) {
        let (pointer, element) = self.pointer(editor, row, cell);
        let value = editor.cast(Opcode::ZExt, value, element);
        editor.store(value, pointer);
    }
}
