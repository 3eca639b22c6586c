//! Leaves out the named metadata, module flags, attachments and loop hints that the validator refuses.

use crate::dxil::records::{KNOWN_LISTS, LLVM_ATTACHMENTS, LOOP, UNROLLING, is_debug_list};
use crate::ir::{MetadataId, Program};
use crate::passes::strip::{self, MODULE_FLAGS};

/// What linking does with a module flag. 3.7 has the behaviours up to this one.
const LAST_BEHAVIOUR: u64 = 6;

pub fn downgrade(program: &mut Program) {
    program.metadata.named.retain(|list| {
        let name = str::from_utf8(&list.name).unwrap_or_default();
        KNOWN_LISTS.contains(&name) || is_debug_list(&list.name)
    });
    strip::retain_nodes(program, MODULE_FLAGS, |program, flag| {
        program.metadata.operands(flag).len() == 3
            && matches!(program.metadata_unsigned(flag, 0), Some(1..=LAST_BEHAVIOUR))
    });
    for id in program.order.clone() {
        if let Some(function) = program[id].function_mut() {
            function.attachments.clear();
        }
    }
    program.edit_bodies(|program, _, body| {
        body.for_each_mut(|instruction| {
            instruction.attachments.retain(|attached| match str::from_utf8(&attached.kind).unwrap_or_default() {
                LOOP => keep_unrolling(program, attached.node),
                kind => kind.starts_with("dx.") || LLVM_ATTACHMENTS.contains(&kind),
            });
        });
    });
}

/// Leaves a loop's node at most one hint, and that about unrolling. Says whether the node is still of use.
fn keep_unrolling(program: &mut Program, node: MetadataId) -> bool {
    let table = &program.metadata;
    let names_itself = |node| table.operand(node, 0) == Some(node);
    let is_known = |&hint: &MetadataId| {
        let name = table.operand(hint, 0).and_then(|name| table.as_string(name));
        // Inlining can put the node of one loop in another's.
        names_itself(hint) || UNROLLING.iter().any(|known| Some(known.as_bytes()) == name)
    };
    if !names_itself(node) || table.operands(node).len() == 1 {
        return names_itself(node);
    }
    let Some(hint) = table.operands(node)[1..].iter().flatten().copied().find(is_known) else { return false };
    program.metadata.node_mut(node).map(|own| own.operands = vec![Some(node), Some(hint)]).is_some()
}
