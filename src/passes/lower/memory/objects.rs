//! Finds how each variable is read and written.

use rustc_hash::FxHashMap;

use crate::diagnostic::{Result, Span};
use crate::ir::{InstructionId, Opcode, ValueId};
use crate::passes::lower::editor::{Editor, Leaf};

/// A scalar that is read or written at `constant` plus its leaf's offset plus any multiple of `step`.
#[derive(Clone, Copy)]
pub struct Access {
    pub constant: i32,
    pub step: u32,
    pub leaf: Leaf,
}

/// What one base of addresses is used for.
pub struct ObjectUse {
    pub base: ValueId,
    pub accesses: Vec<Access>,
    pub has_atomics: bool,
    /// Whether it is a local that is handed whole to a function of another library.
    pub is_passed: bool,
    /// Where its address is used for anything else.
    pub escape: Option<Span>,
}

/// In the order of their first uses.
#[derive(Default)]
pub struct Objects {
    pub all: Vec<ObjectUse>,
    positions: FxHashMap<ValueId, usize>,
}

impl Objects {
    /// Adds what a function does with the bases that are `wanted`.
    pub fn survey(&mut self, editor: &mut Editor, wanted: impl Fn(&Editor, ValueId) -> bool) -> Result<()> {
        let uses_address = |&id: &InstructionId| {
            let op = &editor.body[id].op;
            let operands = if op.opcode == Opcode::Call { op.arguments() } else { &op.operands };
            !op.opcode.is_binary()
                && operands.iter().any(|&it| editor.is_pointer(it))
                && editor.derivation(id.into()).is_none()
        };
        for id in editor.body.ids().filter(uses_address).collect::<Vec<_>>() {
            editor.at = editor.body[id].span;
            let op = &editor.body[id].op;
            let accessed = editor.accessed(op);
            let operands = op.operands.iter().enumerate().skip((op.opcode == Opcode::Call).into());
            for (position, &pointer) in operands.filter(|(_, operand)| editor.is_pointer(**operand)) {
                if !wanted(editor, editor.base_of(pointer)?) {
                    continue;
                }
                let address = editor.address(pointer)?;
                let object = self.entry(address.base);
                match accessed {
                    Some((address_position, ty)) if address_position == position => {
                        let (constant, step) = (address.offset.constant, address.offset.step());
                        object.accesses.extend(editor.stored_leaves(ty)?.into_iter().map(|leaf| Access {
                            constant,
                            step,
                            leaf,
                        }));
                        object.has_atomics |= !matches!(op.opcode, Opcode::Load | Opcode::Store);
                    }
                    _ if pointer == address.base && pointer.constant().is_none() && editor.is_import(op) => {
                        object.is_passed = true
                    }
                    _ => _ = object.escape.get_or_insert(editor.at),
                }
            }
        }
        Ok(())
    }

    fn entry(&mut self, base: ValueId) -> &mut ObjectUse {
        let position = *self.positions.entry(base).or_insert_with(|| {
            self.all.push(ObjectUse { base, accesses: Vec::new(), has_atomics: false, is_passed: false, escape: None });
            self.all.len() - 1
        });
        &mut self.all[position]
    }
}
