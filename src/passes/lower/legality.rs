//! Refuses what the other passes have had to leave, and DXIL does not have.

use rustc_hash::FxHashMap;

use super::editor::{Editor, Lowering, unsupported};
use super::producer;
use crate::diagnostic::Result;
use crate::dxil::intrinsics::Intrinsic;
use crate::dxil::operations::{DxilOp, OPERATION_PREFIX};
use crate::dxil::{GROUP_SHARED_SPACE, ShaderFlags, Stage, Version};
use crate::ir::{
    AtomicUpdate, BlockId, ConstantDef, Dominance, Flags, InstructionId, Opcode, Program, TypeDef, TypeId, ValueId,
};

/// From this shader model on, a texel offset can be any value.
const FREE_OFFSETS: Version = Version::new(6, 7);

/// From this one on, compute shaders can take derivatives.
const COMPUTE_DERIVATIVES: Version = Version::new(6, 6);

pub const ATOMICS_OF_64_BITS: Version = Version::new(6, 6);

/// Refuses the kinds of module that cannot be lowered at all.
pub fn check_input(program: &Program) -> Result<()> {
    // Each buffer's constructor calls this, and the code indexes what it gives as an array.
    let Some(stand_in) = program.find_global("llvm.dx.create.handle") else { return Ok(()) };
    let message = "this is the list dialect of clang 16 to 20, whose code does not say which resource it uses";
    Err(unsupported(program[stand_in].span, message).help("compile with clang 21 or later"))
}

/// Refuses the calls that are still there in plain code, and that no pass will lower.
pub fn check_calls(editor: &mut Editor) -> Result<()> {
    for (id, call) in editor.body.ids().map(|id| (id, &editor.body[id])) {
        let Some(name) = editor.program.callee(&call.op).map(|callee| editor.program[callee].as_str()) else {
            continue;
        };
        let message = match editor.intrinsic(id) {
            Some(Intrinsic::Copy | Intrinsic::Fill) => {
                "the length of this copy, or the memory that it works on, is not known".into()
            }
            Some(_) => continue,
            None if name.starts_with(OPERATION_PREFIX) => continue,
            None if !editor.is_import(&call.op) => format!("`@{name}` has no lowering to DXIL"),
            None if editor.shader.target.stage == Stage::Library => continue,
            None => format!("`@{name}` has no body, and only a library can leave a function to be linked"),
        };
        return Err(unsupported(call.span, message));
    }
    Ok(())
}

/// Refuses the shaders that have inputs or outputs.
pub fn check_entries(lowering: &mut Lowering) -> Result<()> {
    const NO_SEMANTICS: &str = "clang's IR does not give the semantics of a stage's inputs and outputs";
    let needs_signature = |at| unsupported(at, format!("this shader needs a signature, and {NO_SEMANTICS}"));
    let entries = lowering.entry_functions();
    lowering.edit_each(|editor| {
        let has_parameters = editor.program.types[editor.program[editor.function].ty].parts().ne([TypeId::VOID]);
        match editor.body.ids().find(|&id| editor.intrinsic(id) == Some(Intrinsic::Signature)) {
            Some(id) => Err(needs_signature(editor.body[id].span)),
            None if has_parameters && entries.contains(&editor.function) => Err(needs_signature(editor.at)),
            None => Ok(()),
        }
    })?;
    let drops_outputs = producer::is_before(lowering.program, producer::STAGE_OUTPUTS);
    let graphics = lowering.shader.entry_points.iter().find(|entry| drops_outputs && entry.stage != Stage::Compute);
    graphics.map_or(Ok(()), |entry| {
        Err(unsupported(entry.span, format!("`{}` may need a signature, and {NO_SEMANTICS}", entry.name)))
    })
}

pub fn run(lowering: &mut Lowering) -> Result<()> {
    let entries: FxHashMap<_, _> = lowering.entry_functions().into_iter().zip(&lowering.shader.entry_points).collect();
    lowering.edit_each(|editor| {
        let stage = entries.get(&editor.function).map_or(editor.shader.target.stage, |entry| entry.stage);
        check_signature(editor, editor.program[editor.function].ty)?;
        // The last that is left names the cause best: a use, rather than the handle or address that it keeps alive.
        for id in editor.body.ids().collect::<Vec<_>>().into_iter().rev() {
            editor.at = editor.body[id].span;
            if editor.body[id].op.opcode == Opcode::Call {
                check_call(editor, id, stage)?
            } else {
                check_instruction(editor, id)?
            }
        }
        check_loops(editor)
    })
}

/// A library's functions can take and give numbers and vectors, and take pointers.
fn check_signature(editor: &Editor, function: TypeId) -> Result<()> {
    let types = &editor.program.types;
    let is_plain = |ty: TypeId| ty == TypeId::VOID || editor.bits(types.lanes(ty).0).is_some() && ty != TypeId::I8;
    let misfit = types[function]
        .parts()
        .enumerate()
        .find(|&(position, ty)| !(is_plain(ty) || position > 0 && matches!(types[ty], TypeDef::Pointer(_, 0))));
    misfit.map_or(Ok(()), |(_, ty)| {
        Err(editor.unsupported(format!("a function of a library cannot take or give {}", editor.spell(ty))))
    })
}

fn check_instruction(editor: &Editor, id: InstructionId) -> Result<()> {
    use Opcode::*;
    let (op, ty, target) = (&editor.body[id].op, editor.body[id].ty, editor.shader.target);
    let lacks = |what: &str| Err(editor.unsupported(format!("DXIL has no {what}")));
    let is_expression = |operand: &ValueId| {
        operand.constant().is_some_and(|it| matches!(editor.program.constants[it].def, ConstantDef::Expression(_)))
    };
    // A library loads an element of an array of resources from a constant address.
    if op.operands.iter().any(is_expression) && !(op.opcode == Load && editor.is_composite(ty)) {
        return lacks("constant that is computed from an address");
    }
    match op.opcode {
        Fence => lacks("`fence`; a barrier orders memory"),
        PtrToInt | IntToPtr | AddrSpaceCast | InsertValue => lacks(&format!("`{}`", op.opcode)),
        ICmp | Phi | Select if editor.is_pointer(op.operands[usize::from(op.opcode == Select)]) => {
            lacks(&format!("`{}` of pointers", op.opcode))
        }
        Load | Store | AtomicRmw | CmpXchg => {
            let (position, accessed) = editor.accessed(op).unwrap_or_default();
            let pointer = op.operands[position];
            let is_shared = editor.program.types[editor.type_of(pointer)] == TypeDef::Pointer(None, GROUP_SHARED_SPACE);
            match op.opcode {
                _ if editor
                    .base_of(pointer)?
                    .constant()
                    .is_some_and(|base| editor.program.global_of(base).is_none()) =>
                {
                    Err(editor.unsupported("this goes through a pointer that is null or was never set"))
                }
                _ if editor.is_handle(accessed) => lacks("handles in memory"),
                Load | Store if op.flags.contains(Flags::ATOMIC) => lacks("atomic loads or stores"),
                Load | Store => Ok(()),
                _ if !is_shared => lacks("atomics but on `groupshared` memory and UAVs"),
                _ if op.update == Some(AtomicUpdate::Nand) => lacks("atomic `nand`"),
                _ if accessed == TypeId::I32
                    || accessed == TypeId::I64 && target.shader_model >= ATOMICS_OF_64_BITS =>
                {
                    Ok(())
                }
                _ => lacks(&format!("atomics on {} in {}", editor.spell(accessed), target.profile())),
            }
        }
        GetElementPtr => match (
            editor.program.types[op.ty].clone(),
            op.operands.get(2).and_then(|&index| editor.program.unsigned(index)),
        ) {
            (TypeDef::Array(length @ 1.., _), Some(index)) if index >= length => {
                Err(editor.unsupported("this index is out of bounds"))
            }
            _ => Ok(()),
        },
        BitCast if !editor.has_native_16_bits() && editor.bits(ty) == Some(16) => {
            lacks("way to the bits of a `half` unless 16-bit types are native")
        }
        _ if ![TypeId::I16, editor.legal_type(ty)].contains(&ty) => lacks(&editor.spell(ty)),
        _ => Ok(()),
    }
}

fn check_call(editor: &Editor, id: InstructionId, stage: Stage) -> Result<()> {
    let op = &editor.body[id].op;
    let callee = &editor.program[editor.program.callee(op).unwrap_or_default()];
    let name = callee.as_str();
    let operation =
        op.arguments().first().and_then(|&opcode| DxilOp::from_repr(editor.program.unsigned(opcode)?.try_into().ok()?));
    match (editor.intrinsic(id), operation) {
        (_, Some(operation)) if name.starts_with(OPERATION_PREFIX) => check_availability(editor, operation, stage)
            .and_then(|()| check_operands(editor, operation, op.arguments())),
        (Some(_), _) => Err(editor
            .unsupported("this handle or pointer is used for something other than reading or writing its resource")),
        _ => check_signature(editor, callee.ty),
    }
}

fn check_availability(editor: &Editor, operation: DxilOp, stage: Stage) -> Result<()> {
    let (target, name) = (editor.shader.target, operation.name());
    let is_derivative = stage == Stage::Compute && operation.flags().contains(ShaderFlags::USES_DERIVATIVES);
    let needed = operation.shader_model().max(if is_derivative { COMPUTE_DERIVATIVES } else { Version::default() });
    let message = match stage {
        _ if needed > target.shader_model => {
            format!("`{name}` needs shader model {needed} here, and the target is {}", target.profile())
        }
        _ if operation.stages().contains(stage) => return Ok(()),
        Stage::Library => format!("`{name}` cannot be used in an exported function"),
        _ => format!("`{name}` cannot be used in a {stage} shader"),
    };
    Err(editor.unsupported(message))
}

/// Checks the operands that must be constants within a range.
fn check_operands(editor: &Editor, operation: DxilOp, arguments: &[ValueId]) -> Result<()> {
    use DxilOp::*;
    let has_fixed_offsets = editor.shader.target.shader_model < FREE_OFFSETS;
    let (names, range): (&[_], _) = match operation {
        ThreadId | GroupId | ThreadIdInGroup => (&["component"], 0..=2),
        BufferUpdateCounter => (&["inc"], -1..=1),
        TextureGather | TextureGatherCmp => (&["channel"], 0..=3),
        Sample | SampleBias | SampleLevel | SampleGrad | SampleCmp | SampleCmpLevelZero | TextureLoad
            if has_fixed_offsets =>
        {
            (&["offset0", "offset1", "offset2"], -8..=7)
        }
        _ => return Ok(()),
    };
    let is_wrong = |name: &&&str| {
        let value = operation.argument(name).and_then(|position| arguments.get(position).copied());
        value.is_some_and(|value| {
            !editor.is_undefined(value) && !editor.program.signed(value).is_some_and(|it| range.contains(&it))
        })
    };
    names.iter().find(is_wrong).map_or(Ok(()), |name| {
        let (operation, first, last) = (operation.name(), range.start(), range.end());
        Err(editor.unsupported(format!("`{name}` of `{operation}` must be a constant from {first} to {last}")))
    })
}

/// Each loop must have one way in, and every block a way to a `ret`.
fn check_loops(editor: &Editor) -> Result<()> {
    let body = &*editor.body;
    let mut positions = vec![0; body.blocks.len()];
    body.order.iter().enumerate().for_each(|(position, block)| positions[block.index()] = position);
    let edges = body.order.iter().flat_map(|&from| body.successors(from).map(move |to| (from, to)));
    let backward: Vec<_> = edges.filter(|(from, to)| positions[to.index()] <= positions[from.index()]).collect();
    if backward.is_empty() {
        return Ok(());
    }
    let mut predecessors = body.predecessors();
    let dominance = Dominance::new(body.order[0], &predecessors);
    let end_of = |block: BlockId| body[block].instructions.last().map_or(editor.at, |&last| body[last].span);
    if let Some(&(from, _)) = backward.iter().find(|&&(from, to)| !dominance.dominates(to, from)) {
        return Err(unsupported(end_of(from), "this loop can be entered in several places, which DXIL does not allow"));
    }
    let mut can_end = vec![false; body.blocks.len()];
    let mut pending: Vec<_> =
        body.order.iter().copied().filter(|&block| body.successors(block).next().is_none()).collect();
    while let Some(block) = pending.pop() {
        can_end[block.index()] = true;
        pending.append(&mut predecessors[block.index()]);
    }
    let endless = backward.iter().find(|(from, _)| !can_end[from.index()]);
    endless.map_or(Ok(()), |&(from, _)| {
        Err(unsupported(end_of(from), "this loop has no way out, which DXIL does not allow"))
    })
}
