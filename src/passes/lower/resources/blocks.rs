//! Finds the members of `cbuffer` blocks, which clang makes variables of their own.
//!
//! `!hlsl.cbs` lists, for each block, the variable that holds its handle and then its members. From clang 22
//! on, the block's type has padding that puts everything where it is in the buffer. Clang 21 wraps
//! it in `dx.Layout`, which lists the true offsets, while the code computes addresses as if all were packed.

use std::collections::BTreeSet;

use rustc_hash::FxHashMap;

use crate::diagnostic::{Result, ensure, error, limits};
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{GlobalId, IntPredicate, MetadataId, Op, Opcode, Program, TypeDef, TypeId, ValueId};
use crate::passes::lower::editor::{Editor, Lowering, Offset};

/// The address space of what is in a cbuffer.
pub const CBUFFER_SPACE: u32 = 2;

pub const ROW: u32 = 16;

pub struct BlockMember {
    /// The address of its block's variable.
    pub block: ValueId,
    start: u32,
    /// Its type, if addresses in it are computed as in clang 21.
    packed: Option<TypeId>,
}

/// Both maps are by the address of a variable.
#[derive(Default)]
pub struct ConstantBlocks {
    members: FxHashMap<ValueId, BlockMember>,
    /// The call that binds each block, if there is one.
    bindings: FxHashMap<ValueId, Option<Op>>,
}

/// The variable of each block, and its node.
pub fn cbuffer_blocks(program: &Program) -> impl Iterator<Item = (GlobalId, MetadataId)> {
    let variable = |node| program.global_of(program.metadata.as_constant(program.metadata.operand(node, 0)?)?);
    program.metadata.list("hlsl.cbs").iter().filter_map(move |&node| Some((variable(node)?, node)))
}

/// The struct inside a `dx.Layout`, its size, and the offset of each field.
fn layout(program: &Program, ty: TypeId) -> Option<(TypeId, u32, &[u32])> {
    let TypeDef::Target { name, types, numbers } = &program.types[ty] else { return None };
    let (size, offsets) = numbers.split_first().filter(|_| **name == *"dx.Layout")?;
    Some((*types.first()?, *size, offsets))
}

impl ConstantBlocks {
    pub fn new(lowering: &mut Lowering) -> Result<Self> {
        let (program, mut blocks) = (&mut *lowering.program, Self::default());
        for (variable, node) in Vec::from_iter(cbuffer_blocks(program)) {
            let (block, at) = (program.address_of(variable).into(), program.metadata.span(node));
            let contents = program.types[program[variable].ty].parts().next().unwrap_or_default();
            let places: Vec<_> = match layout(program, contents) {
                Some((record, _, offsets)) => {
                    offsets.iter().copied().zip(program.types[record].parts().map(Some)).collect()
                }
                None => {
                    let is_member = |(_, ty): &(_, TypeId)| program.types.tree(*ty).target("dx.Padding").is_none();
                    let offsets = program.field_offsets(contents, at)?;
                    offsets
                        .iter()
                        .zip(program.types[contents].parts())
                        .filter(is_member)
                        .map(|(&start, _)| (start as u32, None))
                        .collect()
                }
            };
            let members = &program.metadata.operands(node)[1..];
            ensure!(
                members.len() <= places.len(),
                at,
                "this lists {} members of a cbuffer that has {}",
                members.len(),
                places.len()
            );
            for (member, (start, packed)) in members.iter().zip(places) {
                let address = member.and_then(|member| program.metadata.as_constant(member));
                blocks.members.extend(address.map(|address| (address.into(), BlockMember { block, start, packed })));
            }
            blocks.bindings.insert(block, None);
        }
        if !blocks.bindings.is_empty() {
            lowering.edit_each(|editor| blocks.find_bindings(editor))?;
        }
        Ok(blocks)
    }

    fn find_bindings(&mut self, editor: &Editor) -> Result<()> {
        for store in editor.body.iter().filter(|instruction| instruction.op.opcode == Opcode::Store) {
            let Some(known) = self.bindings.get_mut(&store.op.operands[1]) else { continue };
            let call = store.op.operands[0]
                .instruction()
                .filter(|&id| matches!(editor.intrinsic(id), Some(Intrinsic::Binding { .. })));
            let call = call
                .map(|id| &editor.body[id].op)
                .filter(|call| call.operands.iter().all(|it| it.constant().is_some()));
            let is_steady =
                call.is_some_and(|call| known.get_or_insert_with(|| call.clone()).operands == call.operands);
            ensure!(is_steady, store.span, "a `cbuffer` block must be given one constant binding");
        }
        Ok(())
    }

    pub fn is_block(&self, address: ValueId) -> bool {
        self.bindings.contains_key(&address)
    }

    pub fn member(&self, address: ValueId) -> Option<&BlockMember> {
        self.members.get(&address)
    }

    /// The blocks that a function reads, with the calls that bind them.
    pub fn used_by(&self, editor: &Editor) -> Result<Vec<(ValueId, Op)>> {
        let mut used = BTreeSet::new();
        for load in
            editor.body.iter().take_while(|_| !self.bindings.is_empty()).filter(|it| it.op.opcode == Opcode::Load)
        {
            let base = editor.base_of(load.op.operands[0])?;
            used.extend(self.member(base).map(|member| member.block).or(self.is_block(base).then_some(base)));
        }
        Ok(used.into_iter().filter_map(|block| Some((block, self.bindings[&block].clone()?))).collect())
    }
}

impl BlockMember {
    /// Where what the code finds at `offset` in this member is in the buffer.
    pub fn offset_in_block(&self, editor: &mut Editor, offset: Offset) -> Result<Offset> {
        let offset = match self.packed {
            Some(ty) => unpack(editor, ty, offset, 0)?,
            None => offset,
        };
        Ok(offset.plus(self.start))
    }
}

/// The size of a type to clang 21's code, and in the buffer.
fn sizes(editor: &Editor, ty: TypeId, depth: usize) -> Result<(u32, u32)> {
    editor.spend(1)?;
    ensure!(depth <= limits::NESTING, editor.at, "types nest more than {} deep", limits::NESTING);
    let sizes = if let Some((record, size, _)) = layout(editor.program, ty) {
        let add = |sum: u32, field| sizes(editor, field, depth + 1).map(|sizes| sum.saturating_add(sizes.0));
        (editor.program.types[record].parts().try_fold(0, add)?, size)
    } else if let TypeDef::Array(length, element) = editor.program.types[ty] {
        let ((packed, size), length) = (sizes(editor, element, depth + 1)?, u32::try_from(length).unwrap_or(u32::MAX));
        (
            packed.saturating_mul(length),
            size.next_multiple_of(ROW).saturating_mul(length.saturating_sub(1)).saturating_add(size),
        )
    } else {
        let (lane, lanes) = editor.program.types.lanes(ty);
        (editor.size_of(ty)?, editor.scalar_size(lane)?.saturating_mul(lanes.unwrap_or(1)))
    };
    ensure!(sizes.0.max(sizes.1) < 1 << 30, editor.at, "type {} is too large for a cbuffer", editor.spell(ty));
    Ok(sizes)
}

/// Turns an offset in a packed `ty` into one in the buffer.
fn unpack(editor: &mut Editor, ty: TypeId, offset: Offset, depth: usize) -> Result<Offset> {
    ensure!(depth <= limits::NESTING, editor.at, "types nest more than {} deep", limits::NESTING);
    if let TypeDef::Array(_, element) = editor.program.types[ty] {
        let (packed, size) = sizes(editor, element, depth)?;
        let (packed, stride) = (packed.max(1), size.next_multiple_of(ROW).max(ROW));
        let (index, within) = match offset.step() % packed {
            0 => (
                editor.in_units(&offset, packed),
                Offset::default().plus(offset.constant.rem_euclid(packed as i32) as u32),
            ),
            _ => {
                let bytes = editor.in_units(&offset, 1);
                let (index, within) =
                    (editor.with_int(Opcode::UDiv, bytes, packed), editor.with_int(Opcode::URem, bytes, packed));
                (index, editor.offset_of(within))
            }
        };
        let mut unpacked = unpack(editor, element, within, depth + 1)?;
        match editor.program.signed(index) {
            Some(index) => unpacked = unpacked.plus((index as u32).wrapping_mul(stride)),
            None => unpacked.add(Offset::scaled(index, stride)),
        }
        return Ok(unpacked);
    }
    let Some((record, _, starts)) = layout(editor.program, ty) else { return Ok(offset) };
    let (mut fields, mut packed_start) = (Vec::new(), 0u32);
    for (field, &start) in editor.program.types[record].parts().zip(starts) {
        fields.push((field, packed_start, start));
        packed_start = packed_start.saturating_add(sizes(editor, field, depth)?.0);
    }
    let in_field = |editor: &mut Editor, (field, packed_start, start): (TypeId, u32, u32)| {
        unpack(editor, field, offset.plus(packed_start.wrapping_neg()), depth + 1).map(|within| within.plus(start))
    };
    if offset.terms.is_empty() {
        let field = fields.into_iter().rfind(|field| i64::from(field.1) <= offset.constant.into());
        return in_field(editor, field.ok_or_else(|| error(editor.at, "this reads outside a member of a cbuffer"))?);
    }
    // Which field it is in is known only as the code runs.
    let (bytes, mut chosen) = (editor.in_units(&offset, 1), editor.int(0));
    for field in fields {
        let (is_reached, candidate) =
            (editor.compare_with(IntPredicate::Uge, bytes, field.1), in_field(editor, field)?);
        let candidate = editor.in_units(&candidate, 1);
        chosen = editor.select(is_reached, candidate, chosen);
    }
    Ok(editor.offset_of(chosen))
}
