//! Computes in 32 or 64 bits what is in integers that DXIL lacks, such as `i8` and `i33`.
//!
//! So too with `i16` unless 16-bit types are native, as a driver may then keep more bits than the
//! optimizer counted on. The extra bits hold anything, and are set only where they matter.

use rustc_hash::FxHashMap;

use super::editor::{Editor, Step};
use crate::diagnostic::Result;
use crate::ir::{Flags, InstructionId, IntPredicate, Op, Opcode, Predicate, TypeId, ValueId, ValueList};

/// What the extra bits of a value must be.
#[derive(Clone, Copy)]
enum Extension {
    Any,
    Zero,
    Sign,
}

/// For each value of a narrow type, one that has the same low bits.
#[derive(Default)]
struct Wide(FxHashMap<ValueId, ValueId>);

pub fn run(editor: &mut Editor) -> Result<()> {
    let parameters = (0..editor.body.parameters.len() as u32).map(ValueId::Parameter);
    let mut parameters: Vec<_> = parameters.filter(|&it| is_narrow(editor, editor.type_of(it))).collect();
    let (mut wide, mut phis) = (Wide::default(), Vec::new());
    editor.rewrite(|editor, id| {
        parameters.drain(..).for_each(|parameter| wide.receive(editor, parameter));
        let (op, ty) = (&editor.body[id].op, editor.body[id].ty);
        // The `i8` constants that an operation takes stay.
        let counts = |operand: ValueId| {
            (op.opcode != Opcode::Call || operand.constant().is_none()) && is_narrow(editor, editor.type_of(operand))
        };
        if !is_narrow(editor, ty) && !op.operands.iter().any(|&operand| counts(operand)) {
            return Ok(Step::Keep);
        }
        if op.opcode == Opcode::Phi {
            let phi = editor.new_phi(editor.legal_type(ty));
            editor.place(phi);
            wide.0.insert(id.into(), phi.into());
            phis.push((id, phi));
            return Ok(Step::Remove);
        }
        Ok(wide.visit(editor, id))
    })?;
    for (old, new) in phis {
        for &[value, source] in editor.body[old].op.operands.clone().as_chunks().0 {
            let value = wide.of(editor, value, Extension::Any);
            editor.body[new].op.operands.extend([value, source]);
        }
    }
    Ok(())
}

fn is_narrow(editor: &Editor, ty: TypeId) -> bool {
    editor.legal_type(ty) != ty
}

impl Wide {
    /// Extends a value that keeps its narrow type.
    fn receive(&mut self, editor: &mut Editor, value: ValueId) {
        let extended = editor.cast(Opcode::ZExt, value, editor.legal_type(editor.type_of(value)));
        self.0.insert(value, extended);
    }

    fn of(&self, editor: &mut Editor, value: ValueId, extension: Extension) -> ValueId {
        let (narrow, legal) = (editor.type_of(value), editor.legal_type(editor.type_of(value)));
        let Some((bits, legal_bits)) = editor.bits(narrow).zip(editor.bits(legal)).filter(|_| narrow != legal) else {
            return value;
        };
        let wide = self.0.get(&value).copied().unwrap_or_else(|| editor.cast(Opcode::SExt, value, legal));
        match extension {
            Extension::Any => wide,
            Extension::Zero => editor.with_int(Opcode::And, wide, i64::MAX >> (63 - bits)),
            Extension::Sign => {
                let high = editor.with_int(Opcode::Shl, wide, legal_bits - bits);
                editor.with_int(Opcode::AShr, high, legal_bits - bits)
            }
        }
    }

    fn visit(&mut self, editor: &mut Editor, id: InstructionId) -> Step {
        use Extension::{Any, Sign, Zero};
        use IntPredicate::{Sge, Sgt, Sle, Slt};
        use Opcode::*;
        let (op, ty) = (editor.body[id].op.clone(), editor.body[id].ty);
        let (first, rest) = match op.opcode {
            Add | Sub | Mul | And | Or | Xor | Select | Trunc | Freeze | FPToSI | FPToUI => (Any, Any),
            Shl => (Any, Zero),
            AShr => (Sign, Zero),
            ICmp if matches!(op.predicate, Some(Predicate::Int(Sgt | Sge | Slt | Sle))) => (Sign, Sign),
            SDiv | SRem | SExt | SIToFP | GetElementPtr => (Sign, Sign),
            UDiv | URem | LShr | ZExt | UIToFP | ICmp | Switch => (Zero, Zero),
            _ => return self.keep_narrow(editor, id),
        };
        let extensions = [first].into_iter().chain(std::iter::repeat(rest));
        let operands: ValueList =
            op.operands.iter().zip(extensions).map(|(&operand, how)| self.of(editor, operand, how)).collect();
        let made = match op.opcode {
            Switch => {
                editor.body[id].op.operands = operands;
                return Step::Keep;
            }
            Trunc | ZExt | SExt => {
                editor.resize(if op.opcode == SExt { SExt } else { ZExt }, operands[0], editor.legal_type(ty))
            }
            _ => {
                let flags = op.flags & (Flags::FAST | Flags::INBOUNDS);
                editor.emit(Op { flags, ..op.with(editor.legal_type(op.ty), operands, op.attributes) })
            }
        };
        if !is_narrow(editor, ty) {
            return Step::Replace(made);
        }
        self.0.insert(id.into(), made);
        Step::Remove
    }

    /// For what needs the narrow type itself, such as a call.
    fn keep_narrow(&mut self, editor: &mut Editor, id: InstructionId) -> Step {
        for position in 0..editor.body[id].op.operands.len() {
            let operand = editor.body[id].op.operands[position];
            if let Some(&wide) = self.0.get(&operand) {
                editor.body[id].op.operands[position] = editor.cast(Opcode::Trunc, wide, editor.type_of(operand));
            }
        }
        editor.place(id);
        if is_narrow(editor, editor.body[id].ty) {
            self.receive(editor, id.into());
        }
        Step::Remove
    }
}
