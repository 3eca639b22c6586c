//! Replaces each vector and aggregate value with its scalars.
//!
//! They stay only where something outside needs them whole: the result of a DXIL operation or a
//! `cmpxchg`, and what a library's functions take and return.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use super::editor::{Editor, Step};
use crate::diagnostic::Result;
use crate::ir::{InstructionId, IntPredicate, Op, Opcode, TypeId, ValueId};

#[derive(Default)]
struct Scalars {
    all: Vec<ValueId>,
    /// By an instruction's index, where in `all` its scalars are, if it is gone.
    ranges: Vec<Option<Range<u32>>>,
    /// The scalars of the values that stay whole but that a phi takes apart.
    extracted: FxHashMap<ValueId, Vec<ValueId>>,
}

pub fn run(editor: &mut Editor) -> Result<()> {
    let is_split_phi =
        |&id: &InstructionId| editor.body[id].op.opcode == Opcode::Phi && editor.is_composite(editor.body[id].ty);
    let phis: Vec<_> = editor.body.ids().filter(is_split_phi).collect();
    let merged: FxHashSet<_> = phis.iter().flat_map(|&phi| editor.body[phi].op.operands.iter().copied()).collect();
    let mut parameters =
        (0..editor.body.parameters.len() as u32).map(ValueId::Parameter).filter(|it| merged.contains(it));
    let mut scalars = Scalars { ranges: vec![None; editor.body.instructions.len()], ..Scalars::default() };
    editor.rewrite(|editor, id| {
        for parameter in parameters.by_ref() {
            scalars.extracted.insert(parameter, editor.scalars(parameter)?);
        }
        let step = scalars.visit(editor, id)?;
        if matches!(step, Step::Keep) && !merged.is_empty() && merged.contains(&id.into()) {
            editor.place(id);
            scalars.extracted.insert(id.into(), editor.scalars(id.into())?);
            return Ok(Step::Remove);
        }
        Ok(step)
    })?;
    for phi in phis {
        editor.at = editor.body[phi].span;
        let made = scalars.of(editor, phi.into())?;
        for &[value, source] in editor.body[phi].op.operands.clone().as_chunks().0 {
            for (new, scalar) in made.iter().filter_map(|new| new.instruction()).zip(scalars.of(editor, value)?) {
                editor.body[new].op.operands.extend([scalar, source]);
            }
        }
    }
    Ok(())
}

impl Scalars {
    fn range(&self, value: ValueId) -> Option<Range<usize>> {
        let range = self.ranges.get(value.instruction()?.index())?.as_ref()?;
        Some(range.start as usize..range.end as usize)
    }

    fn of(&self, editor: &mut Editor, value: ValueId) -> Result<Vec<ValueId>> {
        match self.range(value).map(|range| &self.all[range]).or_else(|| self.extracted.get(&value).map(Vec::as_slice))
        {
            Some(known) => editor.spend(known.len()).map(|()| known.into()),
            None if editor.is_undefined(value)
                && let (lane, Some(count)) = editor.program.types.lanes(editor.type_of(value)) =>
            {
                editor.spend(count as usize).map(|()| vec![editor.zero(lane); count as usize])
            }
            None => editor.scalars(value),
        }
    }

    fn visit(&mut self, editor: &mut Editor, id: InstructionId) -> Result<Step> {
        let (op, ty) = (&editor.body[id].op, editor.body[id].ty);
        let gives_composite = editor.is_composite(ty);
        if !gives_composite && !op.operands.iter().any(|&operand| editor.is_composite(editor.type_of(operand))) {
            return Ok(Step::Keep);
        }
        let made = match op.opcode {
            Opcode::Call | Opcode::Ret | Opcode::Load | Opcode::Store | Opcode::CmpXchg => {
                for position in 0..op.operands.len() {
                    let operand = editor.body[id].op.operands[position];
                    if let Some(range) = self.range(operand) {
                        editor.body[id].op.operands[position] =
                            editor.assemble(editor.type_of(operand), &self.all[range])?;
                    }
                }
                return Ok(Step::Keep);
            }
            Opcode::ExtractValue
                if !gives_composite && op.operands[0].constant().is_none() && self.range(op.operands[0]).is_none() =>
            {
                return Ok(Step::Keep);
            }
            Opcode::ExtractElement
                if let Some((range, lane)) =
                    self.range(op.operands[0]).zip(editor.program.unsigned(op.operands[1])) =>
            {
                vec![self.all[range].get(lane as usize).copied().unwrap_or_else(|| editor.zero(ty))]
            }
            Opcode::InsertElement if let Some(lane) = editor.program.unsigned(op.operands[2]) => {
                let [vector, value] = [op.operands[0], op.operands[1]];
                let mut lanes = self.of(editor, vector)?;
                lanes.get_mut(lane as usize).into_iter().for_each(|lane| *lane = editor.defined(value));
                lanes
            }
            _ => {
                let op = std::mem::take(&mut editor.body[id].op);
                let made = self.compute(editor, &op, ty);
                editor.body[id].op = op;
                made?
            }
        };
        if !gives_composite {
            return Ok(Step::Replace(made[0]));
        }
        self.ranges[id.index()] = Some(self.all.len() as u32..(self.all.len() + made.len()) as u32);
        self.all.extend(made);
        Ok(Step::Remove)
    }

    /// The scalars of what `op` gives, which has type `ty`.
    fn compute(&self, editor: &mut Editor, op: &Op, ty: TypeId) -> Result<Vec<ValueId>> {
        if op.opcode == Opcode::Phi {
            let phis: Vec<_> = editor.leaves(ty)?.iter().map(|leaf| editor.new_phi(leaf.ty)).collect();
            return Ok(phis.into_iter().inspect(|&phi| editor.place(phi)).map(ValueId::from).collect());
        }
        let mut inputs = op.operands.iter().map(|&operand| self.of(editor, operand)).collect::<Result<Vec<_>>>()?;
        Ok(match (op.opcode, &mut inputs[..]) {
            (Opcode::Freeze, [all]) => std::mem::take(all),
            (Opcode::ExtractElement, [lanes, index]) => {
                let index = editor.resize(Opcode::ZExt, index[0], TypeId::I32);
                vec![editor.pick(index, lanes)]
            }
            (Opcode::InsertElement, [lanes, value, index]) => {
                let index = editor.resize(Opcode::ZExt, index[0], TypeId::I32);
                let lane = |(position, &old): (u32, _)| {
                    let is_it = editor.compare_with(IntPredicate::Eq, index, position);
                    editor.select(is_it, value[0], old)
                };
                (0..).zip(&*lanes).map(lane).collect()
            }
            (Opcode::ShuffleVector, [first, second, mask]) => {
                first.append(second);
                mask.iter().map(|&lane| first[editor.program.unsigned(lane).unwrap_or(0) as usize]).collect()
            }
            (Opcode::ExtractValue, [all]) => all[member_range(editor, op)?].into(),
            (Opcode::InsertValue, [all, member]) => {
                all[member_range(editor, op)?].copy_from_slice(member);
                std::mem::take(all)
            }
            (Opcode::BitCast, [all]) => {
                let types: Vec<_> = editor.leaves(ty)?.iter().map(|leaf| leaf.ty).collect();
                editor.reshape(all, &types)?
            }
            (_, inputs) => {
                let (count, lane_type) = (inputs.last().map_or(0, Vec::len), editor.program.types.lanes(op.ty).0);
                // The condition of a `select` may be one for all lanes.
                let operands = |lane: usize| inputs.iter().map(|input| input[lane.min(input.len() - 1)]).collect();
                (0..count).map(|lane| editor.emit(op.with(lane_type, operands(lane), op.attributes))).collect()
            }
        })
    }
}

/// Where the scalars of the member that `extractvalue` or `insertvalue` names are among those of the whole.
fn member_range(editor: &Editor, op: &Op) -> Result<Range<usize>> {
    let (mut ty, mut start) = (editor.type_of(op.operands[0]), 0);
    let member = |ty, index: u32| editor.program.types.member(ty, Some(index.into())).unwrap_or_default();
    for &index in &op.indices {
        for earlier in 0..index {
            editor.spend(1)?;
            start += editor.leaves(member(ty, earlier))?.len();
        }
        ty = member(ty, index);
    }
    Ok(start..start + editor.leaves(ty)?.len())
}
