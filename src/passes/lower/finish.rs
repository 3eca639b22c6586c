//! Takes out what is left of clang that DXIL does not allow: undefined operands, `unreachable`, and
//! attributes, metadata and globals that only LLVM has a use for.

use smallvec::smallvec;

use rustc_hash::FxHashSet;

use super::editor::{Editor, Lowering, Step, order_blocks};
use super::prune;
use super::resources::{self, NON_UNIFORM};
use crate::diagnostic::Result;
use crate::dxil::operations::OPERATION_PREFIX;
use crate::dxil::records;
use crate::ir::{
    Attached, AttributeList, BlockId, Convention, Flags, InstructionId, Keyword, MetadataDef, MetadataId, MetadataNode,
    Op, Opcode, Program, TypeId, ValueId,
};

/// The attachments that the validator knows, other than `llvm.loop`.
const KEPT_ATTACHMENTS: [&str; 3] = ["dx.controlflow.hints", "dx.precise", NON_UNIFORM];

pub fn run(lowering: &mut Lowering) -> Result<()> {
    lowering.edit_each(|editor| {
        avoid_unreachable(editor);
        editor.rewrite(|editor, id| Ok(tidy(editor, id)))
    })?;
    let mut roots = prune::roots(lowering)?;
    let program = &mut *lowering.program;
    // All that most constructors do is bind resources.
    let constructors = prune::constructors(program);
    let is_idle =
        constructors.iter().all(|&function| program[function].body().is_some_and(|body| body.ids().count() == 1));
    let list = program.find_global(prune::CONSTRUCTORS).filter(|_| !is_idle);
    roots.retain(|root| !(is_idle && constructors.contains(root)));
    let symbols: FxHashSet<_> = resources::symbols(program).into_iter().flatten().chain(list).collect();
    program.metadata.remove_list("hlsl.cbs");
    prune::drop_unused(program, &roots, |variable| symbols.contains(&variable));
    for id in program.order.clone() {
        let is_operation = program[id].as_str().starts_with(OPERATION_PREFIX);
        let plain = program.attributes.add(AttributeList::of_function(&[Keyword::NoUnwind]));
        let global = &mut program[id];
        (global.visibility, global.comdat) = (None, None);
        if let Some(function) = global.function_mut().filter(|_| !is_operation) {
            (function.attributes, function.convention) = (plain, Convention::default());
            function.attachments.clear();
            global.unnamed_address = false;
        }
    }
    resources::load_unused(lowering)
}

/// Sends the branches to a block that cannot run elsewhere, as the validator knows no `unreachable`.
fn avoid_unreachable(editor: &mut Editor) {
    let body = &mut *editor.body;
    let is_dead_end = |&block: &BlockId| body[body[block].instructions[0]].op.opcode == Opcode::Unreachable;
    let dead_ends: FxHashSet<_> = body.order.iter().copied().filter(is_dead_end).map(ValueId::Block).collect();
    if dead_ends.is_empty() {
        return;
    }
    body.for_each_mut(|instruction| {
        let operands = &mut instruction.op.operands;
        match (instruction.op.opcode, &operands[..]) {
            (Opcode::Br, &[_, dead, other] | &[_, other, dead]) if dead_ends.contains(&dead) => {
                *operands = smallvec![other];
                instruction.attachments.retain(|attached| *attached.kind == *records::LOOP.as_bytes());
            }
            (Opcode::Switch, &[_, default, .., last]) if dead_ends.contains(&default) => {
                operands.truncate(operands.len() - 2);
                operands[1] = last;
            }
            _ => {}
        }
    });
    order_blocks(body);
}

fn tidy(editor: &mut Editor, id: InstructionId) -> Step {
    let opcode = editor.body[id].op.opcode;
    if opcode == Opcode::Unreachable {
        let (result, _) = editor.program.types.signature(editor.program[editor.function].ty).unwrap_or_default();
        editor.body[id].op =
            Op::new(Opcode::Ret, Vec::from_iter((result != TypeId::VOID).then(|| editor.zero(result))));
    }
    if !matches!(opcode, Opcode::Phi | Opcode::Call) {
        for position in 0..editor.body[id].op.operands.len() {
            let operand = editor.body[id].op.operands[position];
            let may_stay = opcode == Opcode::InsertElement && position == 0;
            if editor.is_undefined(operand) && !may_stay {
                editor.body[id].op.operands[position] = editor.zero(editor.type_of(operand));
            }
        }
    }
    let instruction = &mut editor.body[id];
    (instruction.op.attributes, instruction.op.convention) = Default::default();
    instruction.op.flags -= Flags::TAIL | Flags::MUSTTAIL | Flags::NOTAIL;
    instruction.attachments.retain_mut(|Attached { kind, node }| match &**kind {
        kind if kind == records::LOOP.as_bytes() => loop_hint(editor.program, *node).map(|hint| *node = hint).is_some(),
        kind => KEPT_ATTACHMENTS.iter().any(|kept| kept.as_bytes() == kind),
    });
    Step::Keep
}

/// A loop's node with its one hint that DXIL has, if there is one.
fn loop_hint(program: &mut Program, node: MetadataId) -> Option<MetadataId> {
    let metadata = &mut program.metadata;
    let is_known = |&hint: &MetadataId| {
        metadata
            .operand(hint, 0)
            .and_then(|name| metadata.as_string(name))
            .is_some_and(|name| records::UNROLLING.iter().any(|known| known.as_bytes() == name))
    };
    let hint = metadata.operands(node).iter().flatten().copied().find(is_known)?;
    let operands = vec![Some(MetadataId(metadata.count() as u32)), Some(hint)];
    Some(metadata.add(
        MetadataDef::Node(MetadataNode { distinct: true, operands, ..MetadataNode::default() }),
        metadata.span(node),
    ))
}
