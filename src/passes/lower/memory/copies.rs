//! Expands the intrinsics that work on memory into loads, stores and `atomicrmw`.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Result, limits};
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{AtomicOrdering, InstructionId, Op, Opcode, TypeDef, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Offset, Step};
use crate::passes::lower::sweep;

/// A scalar or a vector that is moved in one go, by its offset.
type Chunk = (u32, TypeId);

/// Says whether there were any. A copy waits while nothing is known of either side.
pub fn run(editor: &mut Editor) -> Result<bool> {
    let mut has_changed = restore_handle_copies(editor)?;
    let is_meant =
        |id| matches!(editor.intrinsic(id), Some(Intrinsic::Copy | Intrinsic::Fill | Intrinsic::Interlocked(_)));
    if !editor.body.ids().any(is_meant) {
        return Ok(has_changed);
    }
    editor.rewrite(|editor, id| {
        let step = match editor.intrinsic(id) {
            Some(Intrinsic::Copy) => expand_copy(editor, id)?,
            Some(Intrinsic::Fill) => expand_fill(editor, id)?,
            Some(Intrinsic::Interlocked(keyword)) => {
                let (update, orderings) = (keyword.parse().ok(), [Some(AtomicOrdering::SeqCst), None]);
                Step::Replace(editor.emit(Op {
                    update,
                    orderings,
                    ..Op::new(Opcode::AtomicRmw, editor.arguments::<2>(id)?)
                }))
            }
            _ => Step::Keep,
        };
        has_changed |= !matches!(step, Step::Keep);
        Ok(step)
    })?;
    Ok(has_changed)
}

/// LLVM turns a short copy into a load and a store of one integer, even where handles are copied.
/// This gives those their types back, and says whether there were any.
fn restore_handle_copies(editor: &mut Editor) -> Result<bool> {
    let mut copies: FxHashMap<ValueId, (Vec<Chunk>, Vec<ValueId>)> = FxHashMap::default();
    for store in editor.body.iter().map(|it| &it.op).filter(|op| op.opcode == Opcode::Store) {
        let load = editor
            .made_by(store.operands[0], Opcode::Load)
            .filter(|load| [TypeId::I32, TypeId::I64].contains(&load.ty));
        let Some(load) = load else { continue };
        for side in [load.operands[0], store.operands[1]] {
            if held_type(editor, editor.base_of(side)?).is_some_and(|ty| editor.holds_handle(ty)) {
                let pieces = pieces(editor, &[side], editor.scalar_size(load.ty)?)?;
                if pieces.iter().any(|piece| editor.is_handle(piece.1)) {
                    copies.insert(store.operands[0], (pieces, Vec::new()));
                }
            }
        }
    }
    if copies.is_empty() {
        return Ok(false);
    }
    editor.rewrite(|editor, id| {
        let op = &editor.body[id].op;
        match (op.opcode, &op.operands[..]) {
            (Opcode::Load, &[from]) if let Some((pieces, values)) = copies.get_mut(&id.into()) => {
                *values = load_pieces(editor, from, pieces);
            }
            (Opcode::Store, &[value, to]) if let Some((pieces, values)) = copies.get(&value) => {
                store_pieces(editor, to, pieces, values);
                return Ok(Step::Remove);
            }
            _ => {}
        }
        Ok(Step::Keep)
    })?;
    sweep::run(editor).map(|()| true)
}

fn load_pieces(editor: &mut Editor, from: ValueId, pieces: &[Chunk]) -> Vec<ValueId> {
    let load = |&(offset, ty): &Chunk| {
        let source = editor.displace(from, &Offset::default().plus(offset));
        editor.load(ty, source)
    };
    pieces.iter().map(load).collect()
}

fn store_pieces(editor: &mut Editor, to: ValueId, pieces: &[Chunk], values: &[ValueId]) {
    for (&(offset, _), &value) in pieces.iter().zip(values) {
        let target = editor.displace(to, &Offset::default().plus(offset));
        editor.store(value, target);
    }
}

fn is_unknown(editor: &Editor, pointer: ValueId) -> Result<bool> {
    let base = editor.base_of(pointer)?;
    Ok([Opcode::Load, Opcode::Phi, Opcode::Select].iter().any(|&opcode| editor.made_by(base, opcode).is_some()))
}

fn length(editor: &Editor, value: ValueId) -> Option<u32> {
    editor.program.unsigned(value).map(|length| length.min(i32::MAX as u64) as u32)
}

fn expand_copy(editor: &mut Editor, id: InstructionId) -> Result<Step> {
    let [to, from, bytes, _] = editor.arguments(id)?;
    match length(editor, bytes) {
        Some(bytes) if !(is_unknown(editor, to)? && is_unknown(editor, from)?) => {
            copy(editor, to, from, bytes).map(|()| Step::Remove)
        }
        _ => Ok(Step::Keep),
    }
}

/// Copies `bytes` bytes. The two ranges may overlap.
pub fn copy(editor: &mut Editor, to: ValueId, from: ValueId, bytes: u32) -> Result<()> {
    let pieces = pieces(editor, &[to, from], bytes)?;
    let (to_base, from_base) = (editor.base_of(to)?, editor.base_of(from)?);
    let is_variable = |base| editor.made_by(base, Opcode::Alloca).is_some() || editor.program.global_of(base).is_some();
    let are_apart = to_base != from_base && is_variable(to_base) && is_variable(from_base);
    for group in pieces.chunks(if are_apart { 1 } else { usize::MAX }) {
        let values = load_pieces(editor, from, group);
        store_pieces(editor, to, group, &values);
    }
    Ok(())
}

fn expand_fill(editor: &mut Editor, id: InstructionId) -> Result<Step> {
    let [to, byte, bytes, _] = editor.arguments(id)?;
    let (Some(bytes), false) = (length(editor, bytes), is_unknown(editor, to)?) else { return Ok(Step::Keep) };
    for (offset, ty) in pieces(editor, &[to], bytes)? {
        let value = if editor.is_handle(ty) {
            editor.undefined(ty)
        } else {
            let (lane, lanes) = editor.program.types.lanes(ty);
            let lane = editor.reinterpret(&vec![byte; editor.scalar_size(lane)? as usize], lane)?;
            editor.assemble(ty, &vec![lane; lanes.unwrap_or(1) as usize])?
        };
        store_pieces(editor, to, &[(offset, ty)], &[value]);
    }
    Ok(Step::Remove)
}

/// Covers `bytes` bytes with what the first of `sides` that has a type holds there, and with words elsewhere.
fn pieces(editor: &Editor, sides: &[ValueId], bytes: u32) -> Result<Vec<Chunk>> {
    editor.reserve(bytes as usize / 4)?;
    let mut typed = Vec::new();
    for &side in sides {
        let address = editor.address(side)?;
        if let Some(ty) = held_type(editor, address.base).filter(|_| typed.is_empty()) {
            let start = i64::from(address.offset.constant).rem_euclid(editor.size_of(ty)?.max(1).into());
            collect_pieces(editor, ty, -start, bytes.into(), 0, &mut typed)?;
        }
    }
    let (mut pieces, mut covered) = (Vec::new(), 0);
    for piece in typed.into_iter().map(Some).chain([None]) {
        let start = piece.map_or(bytes, |piece| piece.0);
        while covered < start {
            let fits = |&(size, _): &(u32, _)| covered % size == 0 && covered + size <= start;
            let (size, ty) = [(4, TypeId::I32), (2, TypeId::I16)].into_iter().find(fits).unwrap_or((1, TypeId::I8));
            pieces.push((covered, ty));
            covered += size;
        }
        if let Some((offset, ty)) = piece {
            covered = offset + piece_size(editor, ty)?;
            pieces.push((offset, ty));
        }
    }
    Ok(pieces)
}

fn piece_size(editor: &Editor, ty: TypeId) -> Result<u32> {
    let (lane, lanes) = editor.program.types.lanes(ty);
    Ok(editor.scalar_size(lane)?.saturating_mul(lanes.unwrap_or(1)))
}

/// The type that a variable or an element of a resource is declared to have.
fn held_type(editor: &Editor, base: ValueId) -> Option<TypeId> {
    let Some(id) = base.instruction() else {
        return editor
            .program
            .global_of(base)
            .map(|id| &editor.program[id])
            .filter(|it| it.is_variable())
            .map(|it| it.ty);
    };
    let op = &editor.body[id].op;
    match editor.intrinsic(id) {
        Some(Intrinsic::ResourcePointer) => {
            editor.program.types[editor.type_of(*op.arguments().first()?)].parts().next()
        }
        _ => Some(op.ty).filter(|_| op.opcode == Opcode::Alloca),
    }
}

/// Adds the parts of a `ty` at `offset` that lie between 0 and `end`. Bytes and padding are left out.
fn collect_pieces(
    editor: &Editor,
    ty: TypeId,
    offset: i64,
    end: i64,
    depth: usize,
    pieces: &mut Vec<Chunk>,
) -> Result<()> {
    editor.spend(1)?;
    if depth > limits::NESTING || offset >= end || offset + i64::from(editor.size_of(ty)?) <= 0 {
        return Ok(());
    }
    match editor.program.types[ty] {
        TypeDef::Struct { ref fields, .. } => {
            for (&start, &field) in editor.program.field_offsets(ty, editor.at)?.iter().zip(&**fields) {
                collect_pieces(editor, field, offset + start as i64, end, depth + 1, pieces)?;
            }
        }
        TypeDef::Array(length, element) if element != TypeId::I8 => {
            let size = i64::from(editor.size_of(element)?.max(1));
            for index in (-offset / size).max(0)..(length as i64).min((end - offset + size - 1) / size) {
                collect_pieces(editor, element, offset + index * size, end, depth + 1, pieces)?;
            }
        }
        _ => {
            let lane = editor.program.types.lanes(ty).0;
            let is_data = editor
                .bits(lane)
                .map_or(editor.is_handle(ty) || matches!(editor.program.types[ty], TypeDef::Pointer(..)), |bits| {
                    bits > 8 && bits % 8 == 0
                });
            if is_data && offset >= 0 && offset + i64::from(piece_size(editor, ty)?) <= end {
                pieces.push((offset as u32, ty));
            }
        }
    }
    Ok(())
}
