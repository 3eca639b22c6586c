//! Takes debug info or names out of a program. Each pass says whether there was anything to take.

use super::{records, remove_calls};
use crate::dxil::records::{ResourceField, TYPE_ANNOTATIONS, is_debug_list};
use crate::dxil::{ShaderFlags, Stage};
use crate::ir::{Linkage, MetadataId, Program};
use crate::shader::Shader;

pub const MODULE_FLAGS: &str = "llvm.module.flags";
const DEBUG_FLAGS: [&[u8]; 3] = [b"Dwarf Version", b"Debug Info Version", b"CodeView"];

/// Whether a debug part would tell more than the program that runs.
pub fn has_debug_info(program: &Program) -> bool {
    program.metadata.named.iter().any(|list| is_debug_list(&list.name))
        || program.bodies().any(|(_, body)| body.iter().any(|instruction| instruction.location.is_some()))
}

pub fn debug_info(program: &mut Program) -> bool {
    let mut changed = has_debug_info(program) | remove_calls(program, |name| name.starts_with("llvm.dbg."));
    program.metadata.named.retain(|list| !is_debug_list(&list.name));
    changed |= retain_nodes(program, MODULE_FLAGS, |program, flag| {
        let key = program.metadata.operand(flag, 1).and_then(|key| program.metadata.as_string(key));
        key.is_none_or(|key| !DEBUG_FLAGS.contains(&key))
    });
    program.edit_bodies(|program, _, body| {
        body.for_each_mut(|instruction| {
            instruction.location = None;
            let is_debug = |it: &mut crate::ir::Attached| {
                it.kind.starts_with(b"dx.dbg.") || program.metadata.is_debug_info(it.node)
            };
            changed |= instruction.attachments.extract_if(.., is_debug).count() > 0;
        });
    });
    // A loop's node can have source locations among its operands.
    let mut roots = Vec::new();
    program.for_each_metadata_root(|root| roots.push(root));
    for id in program.metadata.post_order(roots) {
        let (table, operands) = (&program.metadata, program.metadata.operands(id));
        let is_kept = |operand: &Option<MetadataId>| operand.is_none_or(|operand| !table.is_debug_info(operand));
        if !table.is_debug_info(id) && !operands.iter().all(is_kept) {
            let kept = operands.iter().copied().filter(is_kept).collect();
            if let Some(node) = program.metadata.node_mut(id) {
                node.operands = kept;
            }
            changed = true;
        }
    }
    changed
}

/// Leaves what DXC's `-Qstrip_reflect` leaves. A library keeps the names that linking needs.
pub fn reflection(program: &mut Program, shader: &Shader) -> bool {
    let (is_library, mut changed) = (shader.target.stage == Stage::Library, false);
    program.edit_bodies(|_, _, body| {
        body.for_each_mut(|instruction| changed |= instruction.name.take().is_some());
        body.blocks.iter_mut().for_each(|block| changed |= block.name.take().is_some());
    });
    // Validators before 1.5 read the annotations of functions, and so does linking at minimum precision.
    let keeps_functions = !shader.target.validator_at_least(1, 5)
        || is_library && !shader.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE);
    changed |=
        retain_nodes(program, TYPE_ANNOTATIONS, |program, list| keeps_functions && !annotates_structs(program, list));
    if !is_library {
        let nameless = Some(program.metadata.string(""));
        for record in records::resource_records(program) {
            changed |= records::set_operand(program, record, records::position(ResourceField::Name), nameless);
        }
        changed |= records::detach_symbols(program);
        let (used, count) = (program.used_globals(), program.order.len());
        program.retain_globals(|id, global| {
            !global.is_variable() || used[id.index()] || global.linkage == Linkage::Appending
        });
        changed |= program.order.len() != count;
    }
    changed
}

/// A list of annotations begins with 0 if they are of structs, and with 1 if they are of functions.
pub fn annotates_structs(program: &Program, list: MetadataId) -> bool {
    program.metadata_unsigned(list, 0) == Some(0)
}

/// Keeps the nodes of `!name` that `keep` accepts, and the list itself if any are left.
pub(super) fn retain_nodes(program: &mut Program, name: &str, keep: impl Fn(&Program, MetadataId) -> bool) -> bool {
    let old = program.metadata.list(name);
    let kept: Vec<_> = old.iter().copied().filter(|&node| keep(program, node)).collect();
    let changed = kept.len() != old.len();
    match kept.is_empty() {
        true if changed => program.metadata.remove_list(name),
        false => program.metadata.set_list(name, kept),
        true => {}
    }
    changed
}
