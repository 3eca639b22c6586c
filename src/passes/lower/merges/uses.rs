//! Makes a pointer or a handle anew where it is used.

use super::{Component, Merge, Merged, Merges, Provenance};
use crate::diagnostic::Result;
use crate::dxil::ShaderFlags;
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{InstructionId, Op, Opcode, Predicate, TypeId, ValueId};
use crate::passes::lower::editor::{Address, Editor};
use crate::passes::lower::resources::NON_UNIFORM;

impl Merges {
    /// The first operand from position `from` on that depends on a merge, with the merge.
    pub(super) fn merged_operand(&self, editor: &Editor, op: &Op, from: usize) -> Result<Option<(usize, &Merge)>> {
        for (position, &operand) in op.operands.iter().enumerate().skip(from) {
            let mut base = editor.base_of(operand)?;
            if let Some(id) = base
                .instruction()
                .filter(|&id| self.kind == Merged::Handles && editor.intrinsic(id) == Some(Intrinsic::ResourcePointer))
            {
                base = editor.body[id].op.arguments().first().copied().unwrap_or(base);
            }
            if let Some(merge) = self.all.get(&base) {
                return Ok(Some((position, merge)));
            }
        }
        Ok(None)
    }

    /// Emits `op` with its operands from position `from` on made anew.
    pub(super) fn dispatch(
        &self,
        editor: &mut Editor,
        op: Op,
        original: InstructionId,
        from: usize,
    ) -> Result<ValueId> {
        editor.reserve(1)?;
        let Some((position, merge)) = self.merged_operand(editor, &op, from)? else {
            return emit_use(editor, op, original);
        };
        let for_origin = |editor: &mut Editor, origin| {
            let mut op = op.clone();
            op.operands[position] = self.remake(editor, op.operands[position], merge, origin)?;
            self.dispatch(editor, op, original, position + 1)
        };
        let ty = editor.body[original].ty;
        match merge.origins[..] {
            [] => return Err(editor.unsupported("this uses a resource or a pointer that is never set")),
            [only] => return for_origin(editor, only),
            _ if editor.intrinsic(original).is_some_and(|it| it.flags().contains(ShaderFlags::USES_DERIVATIVES)) => {
                return Err(
                    editor.unsupported("this takes derivatives, so it cannot choose between resources as it runs")
                );
            }
            _ => {}
        }
        let cases: Vec<_> = merge.origins.iter().map(|&origin| (origin, editor.body.add_block(None))).collect();
        let (mut switch, mut results, after) =
            (vec![merge.parts[&Component::Provenance], cases[0].1.into()], Vec::new(), editor.body.add_block(None));
        switch.extend(cases[1..].iter().flat_map(|&(origin, block)| [editor.int(origin as u32), block.into()]));
        editor.emit(Op::new(Opcode::Switch, switch));
        for (origin, block) in cases {
            editor.enter(block);
            results.extend([for_origin(editor, origin)?, editor.current_block().into()]);
            editor.branch(after);
        }
        editor.enter(after);
        Ok(if ty == TypeId::VOID { results[0] } else { editor.emit(Op::typed(Opcode::Phi, ty, results)) })
    }

    /// What `operand` is when `merge` has this origin.
    fn remake(&self, editor: &mut Editor, operand: ValueId, merge: &Merge, origin: usize) -> Result<ValueId> {
        let mut made = match &self.origins[origin] {
            &Provenance::Variable(base) => base,
            Provenance::Call(ty, operands) => {
                let operands = operands
                    .iter()
                    .enumerate()
                    .map(|(n, operand)| operand.unwrap_or_else(|_| merge.parts[&Component::Operand(origin, n)]));
                let call = editor.emit(Op::typed(Opcode::Call, *ty, Vec::from_iter(operands)));
                if let Some(id) = call.instruction().filter(|_| self.kind == Merged::Handles) {
                    // Lanes that came different ways can have different indices.
                    editor.mark(id, NON_UNIFORM);
                }
                call
            }
        };
        let Address { base, mut offset } = editor.address(operand)?;
        offset.add(merge.offset());
        if let Some(element) = editor.made_by(base, Opcode::Call) {
            let mut element = element.clone();
            element.operands[1] = made;
            made = editor.emit(element);
        }
        let displaced = editor.displace(made, &offset);
        Ok(editor.cast(Opcode::AddrSpaceCast, displaced, editor.type_of(operand)))
    }
}

/// Emits a use whose operands no longer depend on merges. A loop over an array compares addresses in it.
fn emit_use(editor: &mut Editor, op: Op, original: InstructionId) -> Result<ValueId> {
    if let (Some(Predicate::Int(predicate)), &[left, right]) = (op.predicate, &op.operands[..]) {
        let (left, right) = (editor.address(left)?, editor.address(right)?);
        if left.base == right.base {
            let (left, right) = (editor.in_units(&left.offset, 1), editor.in_units(&right.offset, 1));
            return Ok(editor.compare(predicate, left, right));
        }
    }
    let result = editor.emit(op);
    editor.inherit(result, original);
    Ok(result)
}
