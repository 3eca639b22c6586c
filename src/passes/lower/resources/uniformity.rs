//! Finds the bindings whose index can differ between the lanes of a wave.

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::Result;
use crate::dxil::intrinsics::Intrinsic;
use crate::ir::{InstructionId, Opcode, ValueId};
use crate::passes::lower::editor::Editor;

/// The attachment that says so, on a binding here and on the address of a library's resource in DXIL.
pub const NON_UNIFORM: &str = "dx.nonuniform";

/// The values that are marked, and all that are computed from them.
pub fn find(editor: &Editor) -> Result<FxHashSet<ValueId>> {
    let is_marked = |&id: &InstructionId| {
        editor.intrinsic(id) == Some(Intrinsic::NonUniformIndex) || editor.is_marked(id, NON_UNIFORM)
    };
    let mut pending: Vec<_> = editor.body.ids().filter(is_marked).map(ValueId::from).collect();
    let mut found = FxHashSet::default();
    if pending.is_empty() {
        return Ok(found);
    }
    // A variable stands for all that is stored in it.
    let mut users: FxHashMap<ValueId, Vec<ValueId>> = FxHashMap::default();
    for id in editor.body.ids() {
        let op = &editor.body[id].op;
        let user = if op.opcode == Opcode::Store { editor.base_of(op.operands[1])? } else { id.into() };
        let variable = (op.opcode == Opcode::Load).then(|| editor.base_of(op.operands[0])).transpose()?;
        op.operands
            .iter()
            .filter(|it| it.instruction().is_some())
            .chain(&variable)
            .for_each(|&used| users.entry(used).or_default().push(user));
    }
    while let Some(value) = pending.pop() {
        found.insert(value);
        pending.extend(users.remove(&value).into_iter().flatten());
    }
    Ok(found)
}
