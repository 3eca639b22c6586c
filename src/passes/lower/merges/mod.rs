//! Removes each `phi` and `select` of pointers or of handles, which DXIL does not have.
//!
//! What is merged in their place is integers: which origin the value has, the operands in which its
//! origin varies, and a pointer's offset. Each use makes the pointer or handle anew from these. Where it can have
//! several origins, a `switch` leads to a copy of the use for each.

mod uses;

use rustc_hash::FxHashMap;

use super::editor::{Address, Editor, Offset, Step, gcd};
use super::sweep;
use crate::diagnostic::Result;
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{BlockId, InstructionId, Opcode, TypeId, ValueId};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Merged {
    Pointers,
    Handles,
}

/// Where a pointer or a handle comes from.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Provenance {
    Variable(ValueId),
    /// A call with these operands. One that can vary is given by its type.
    Call(TypeId, Vec<std::result::Result<ValueId, TypeId>>),
}

/// One of the integers, or for a pointer the handle, that stand for a merged value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Component {
    Provenance,
    /// In units of the merge's step.
    Offset,
    /// Of the origin with this number, at this position.
    Operand(usize, usize),
}

#[derive(Default)]
struct Merge {
    /// The numbers of the origins that it can have, in order.
    origins: Vec<usize>,
    /// What its offset is always a multiple of.
    step: u32,
    parts: FxHashMap<Component, ValueId>,
}

struct Merges {
    kind: Merged,
    origins: Vec<Provenance>,
    numbers: FxHashMap<Provenance, usize>,
    all: FxHashMap<ValueId, Merge>,
}

/// Says whether there were any.
pub fn run(editor: &mut Editor, kind: Merged) -> Result<bool> {
    let is_merge = |&id: &InstructionId| {
        matches!(editor.body[id].op.opcode, Opcode::Phi | Opcode::Select)
            && if kind == Merged::Pointers {
                editor.is_pointer(id.into())
            } else {
                editor.is_handle(editor.body[id].ty)
            }
    };
    let ids: Vec<_> = editor.body.ids().filter(is_merge).collect();
    if ids.is_empty() {
        return Ok(false);
    }
    let all = ids.iter().map(|&id| (id.into(), Merge::default())).collect();
    let mut merges = Merges { kind, origins: Vec::new(), numbers: FxHashMap::default(), all };
    while merges.spread(editor, &ids)? {}

    // By the block that they come from, the entries of the phis.
    let mut entries: FxHashMap<BlockId, Vec<(InstructionId, ValueId)>> = FxHashMap::default();
    for &id in ids.iter().filter(|&&id| editor.body[id].op.opcode == Opcode::Phi).collect::<Vec<_>>() {
        editor.at = editor.body[id].span;
        for &[value, source] in editor.body[id].op.operands.as_chunks().0 {
            entries.entry(source.block().unwrap_or_default()).or_default().push((id, value));
        }
        let parts = merges.parts_of(id).into_iter().map(|(part, ty)| (part, editor.new_phi(ty).into())).collect();
        merges.all.entry(id.into()).or_default().parts = parts;
    }
    let terminators =
        editor.body.order.iter().filter_map(|&block| Some((*editor.body[block].instructions.last()?, block)));
    let terminators: FxHashMap<_, _> = terminators.collect();
    editor.rewrite(|editor, id| {
        if let Some(&block) = terminators.get(&id) {
            entries
                .remove(&block)
                .into_iter()
                .flatten()
                .try_for_each(|(phi, value)| merges.add_entry(editor, phi, value, block))?;
        } else if merges.all.contains_key(&id.into()) {
            merges.replace_merge(editor, id)?;
        } else if editor.derivation(id.into()).is_none()
            && editor.intrinsic(id) != Some(Intrinsic::ResourcePointer)
            && merges.merged_operand(editor, &editor.body[id].op, 0)?.is_some()
        {
            let result = merges.dispatch(editor, editor.body[id].op.clone(), id, 0)?;
            return Ok(if editor.body[id].ty == TypeId::VOID { Step::Remove } else { Step::Replace(result) });
        }
        Ok(Step::Keep)
    })?;
    sweep::run(editor).map(|()| true)
}

impl Merges {
    fn address(&self, editor: &Editor, value: ValueId) -> Result<Address> {
        if self.kind == Merged::Pointers {
            editor.address(value)
        } else {
            Ok(Address { base: value, offset: Offset::default() })
        }
    }

    /// The number of the origin that `base` is; `None` if it is undefined.
    fn origin(&mut self, editor: &Editor, base: ValueId) -> Result<Option<usize>> {
        const BINDING_INDEX: usize = 4;
        let origin = match base.instruction().map(|id| (editor.intrinsic(id), &editor.body[id].op)) {
            None if editor.is_undefined(base) => return Ok(None),
            None => Provenance::Variable(base),
            Some((_, op)) if op.opcode == Opcode::Alloca => Provenance::Variable(base),
            Some((Some(intrinsic @ (Intrinsic::ResourcePointer | Intrinsic::Binding { .. })), op)) => {
                let is_binding = intrinsic != Intrinsic::ResourcePointer;
                let is_array =
                    op.operands.get(BINDING_INDEX - 1).is_some_and(|&count| editor.program.signed(count) != Some(1));
                let varies = |position, operand: ValueId| match is_binding {
                    true => operand.constant().is_none() || position == BINDING_INDEX && is_array,
                    false => position > 0,
                };
                let operands = op
                    .operands
                    .iter()
                    .enumerate()
                    .map(|(n, &it)| if varies(n, it) { Err(editor.type_of(it)) } else { Ok(it) });
                Provenance::Call(op.ty, operands.collect())
            }
            Some(_) => {
                let what = if self.kind == Merged::Pointers { "pointer" } else { "handle" };
                let at = editor.body[base.instruction().unwrap_or_default()].span;
                return Err(editor
                    .unsupported(format!("this chooses a {what} whose origin is not known"))
                    .also(at, "it comes from here"));
            }
        };
        Ok(Some(*self.numbers.entry(origin).or_insert_with_key(|origin| {
            self.origins.push(origin.clone());
            self.origins.len() - 1
        })))
    }

    /// Gives each merge the origins and steps of its inputs. Says whether any gained something.
    fn spread(&mut self, editor: &mut Editor, ids: &[InstructionId]) -> Result<bool> {
        let mut has_changed = false;
        for &id in ids {
            editor.at = editor.body[id].span;
            let (op, mut origins, mut step) = (&editor.body[id].op, Vec::new(), 0);
            let inputs = if op.opcode == Opcode::Phi {
                op.operands.iter().step_by(2)
            } else {
                op.operands[1..].iter().step_by(1)
            };
            for &input in inputs {
                let Address { base, offset } = self.address(editor, input)?;
                step = gcd(step, gcd(offset.step(), offset.constant.unsigned_abs()));
                match self.all.get(&base) {
                    Some(merge) => {
                        origins.extend(&merge.origins);
                        step = gcd(step, merge.step);
                    }
                    None => origins.extend(self.origin(editor, base)?),
                }
                editor.spend(1 + self.all.get(&base).map_or(0, |merge| merge.origins.len()))?;
            }
            origins.sort_unstable();
            origins.dedup();
            let merge = self.all.entry(id.into()).or_default();
            has_changed |= origins.len() != merge.origins.len() || step != merge.step;
            (merge.origins, merge.step) = (origins, step);
        }
        Ok(has_changed)
    }

    fn parts_of(&self, id: InstructionId) -> Vec<(Component, TypeId)> {
        let merge = &self.all[&id.into()];
        let mut parts = Vec::from_iter((merge.origins.len() > 1).then_some((Component::Provenance, TypeId::I32)));
        parts.extend((merge.step != 0).then_some((Component::Offset, TypeId::I32)));
        for &origin in &merge.origins {
            if let Provenance::Call(_, operands) = &self.origins[origin] {
                parts.extend(
                    operands
                        .iter()
                        .enumerate()
                        .filter_map(|(n, operand)| Some((Component::Operand(origin, n), operand.err()?))),
                );
            }
        }
        parts
    }

    /// The parts that `input` brings to the merge `id`.
    fn bring(&mut self, editor: &mut Editor, id: InstructionId, input: ValueId) -> Result<Vec<(Component, ValueId)>> {
        let Address { base, mut offset } = self.address(editor, input)?;
        let own_origin = match self.all.get(&base) {
            Some(merge) => {
                offset.add(merge.offset());
                merge.origins.first().copied()
            }
            None => self.origin(editor, base)?,
        };
        let (inner, step) = (self.all.get(&base), self.all[&id.into()].step);
        let part = |(part, ty)| {
            let value = match (part, inner) {
                (Component::Offset, _) => Some(editor.in_units(&offset, step)),
                (_, Some(inner)) if inner.parts.contains_key(&part) => Some(inner.parts[&part]),
                (Component::Provenance, _) => own_origin.map(|origin| editor.int(origin as u32)),
                (Component::Operand(origin, position), None) if own_origin == Some(origin) => {
                    base.instruction().map(|call| editor.body[call].op.operands[position])
                }
                _ => None,
            };
            (part, value.unwrap_or_else(|| editor.undefined(ty)))
        };
        Ok(self.parts_of(id).into_iter().map(part).collect())
    }

    fn add_entry(&mut self, editor: &mut Editor, phi: InstructionId, input: ValueId, source: BlockId) -> Result<()> {
        for (part, value) in self.bring(editor, phi, input)? {
            let id = self.all[&phi.into()].parts[&part].instruction().unwrap_or_default();
            // A block that branches here twice must bring the same value both times.
            let operands = &mut editor.body[id].op.operands;
            let earlier = operands.last_chunk().filter(|[_, block]| *block == source.into()).map(|[value, _]| *value);
            operands.extend([earlier.unwrap_or(value), source.into()]);
        }
        Ok(())
    }

    fn replace_merge(&mut self, editor: &mut Editor, id: InstructionId) -> Result<()> {
        if editor.body[id].op.opcode == Opcode::Phi {
            let phis =
                self.parts_of(id).into_iter().filter_map(|(part, _)| self.all[&id.into()].parts[&part].instruction());
            phis.for_each(|phi| editor.place(phi));
            return Ok(());
        }
        let [condition, chosen, other] = [0, 1, 2].map(|position| editor.body[id].op.operands[position]);
        let pairs = self.bring(editor, id, chosen)?.into_iter().zip(self.bring(editor, id, other)?);
        let parts = pairs.map(|((part, chosen), (_, other))| (part, editor.select(condition, chosen, other))).collect();
        self.all.entry(id.into()).or_default().parts = parts;
        Ok(())
    }
}

impl Merge {
    fn offset(&self) -> Offset {
        self.parts.get(&Component::Offset).map(|&index| Offset::scaled(index, self.step)).unwrap_or_default()
    }
}
