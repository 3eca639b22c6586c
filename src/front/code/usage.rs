//! Which parts of its buffers and signatures the code uses. Validators up to 1.4 record neither.

use rustc_hash::{FxHashMap, FxHashSet};

use super::records::global_named;
use super::{Handles, OperationCall, Records};
use crate::diagnostic::Result;
use crate::dxil::operations::DxilOp;
use crate::dxil::{ResourceKind, ShaderFlags};
use crate::ir::{Body, GlobalId, InstructionId, Opcode, Program, ValueId};
use crate::shader::Shader;

const ROW_BYTES: u32 = 16;

/// Each offset at which the code reads a cbuffer or a tbuffer, after that buffer's position among
/// the resources. They are sorted. A dynamic offset counts as its constant part, which lies in the
/// array that is indexed.
pub fn cbuffer_reads(program: &Program, shader: &Shader) -> Result<Vec<(usize, u32)>> {
    let (records, mut reads) = (Records::new(program, shader), Vec::new());
    let least_bits = if shader.flags.contains(ShaderFlags::NATIVE_LOW_PRECISION_MODE) { 16 } else { 32 };
    for (_, body) in program.bodies() {
        let (handles, parts) = (Handles::read(program, body)?, ConstantParts::new(program, body));
        let load = |id: InstructionId| {
            let call = OperationCall::of(program, &body[id])?;
            let buffer = records.position(handles.all[handles.of(call.argument(1)?)?.root].action)?;
            let is_buffer = matches!(records.all[buffer].ty.kind, ResourceKind::CBuffer | ResourceKind::TBuffer);
            is_buffer.then_some((call.op, buffer, parts.of(call.argument(2)?)))
        };
        let (mut pending, mut seen) = (Vec::new(), FxHashSet::default());
        for id in body.ids() {
            let instruction = &body[id];
            if let (Opcode::ExtractValue, &[row], &[lane]) =
                (instruction.op.opcode, &*instruction.op.operands, &*instruction.op.indices)
            {
                let bytes = program.types.bits(instruction.ty).unwrap_or(0).max(least_bits) / 8;
                pending.extend(Some((row, lane.saturating_mul(bytes))).filter(|read| read.1 < ROW_BYTES));
            } else if let Some((DxilOp::CBufferLoad, buffer, offset)) = load(id) {
                reads.push((buffer, offset));
            }
        }
        while let Some((row, within)) = pending.pop() {
            let Some(id) = row.instruction() else { continue };
            if let Some((DxilOp::CBufferLoadLegacy | DxilOp::BufferLoad, buffer, row)) = load(id) {
                reads.push((buffer, row.wrapping_mul(ROW_BYTES) + within));
            } else if matches!(body[id].op.opcode, Opcode::Phi | Opcode::Select) && seen.insert((id, within)) {
                pending.extend(body[id].op.operands.iter().map(|&choice| (choice, within)));
            }
        }
    }
    reads.sort_unstable();
    reads.dedup();
    Ok(reads)
}

/// What values come to when all that is not constant in a sum is taken for 0.
pub struct ConstantParts<'p> {
    program: &'p Program,
    of_sums: FxHashMap<InstructionId, u32>,
}

impl<'p> ConstantParts<'p> {
    pub fn new(program: &'p Program, body: &Body) -> Self {
        let mut parts = Self { program, of_sums: FxHashMap::default() };
        for id in body.ids() {
            let part = match (body[id].op.opcode, &*body[id].op.operands) {
                (Opcode::Add, &[left, right]) => parts.of(left).wrapping_add(parts.of(right)),
                (Opcode::Sub, &[left, right]) if right.constant().is_some() => {
                    parts.of(left).wrapping_sub(parts.of(right))
                }
                (Opcode::Or, &[left, right]) => parts.of(left) | parts.of(right),
                _ => continue,
            };
            parts.of_sums.insert(id, part);
        }
        parts
    }

    pub fn of(&self, value: ValueId) -> u32 {
        let of_sum = value.instruction().and_then(|id| self.of_sums.get(&id)).copied();
        of_sum.or(self.program.unsigned(value).map(|number| number as u32)).unwrap_or(0)
    }
}

/// Sets the `used_mask` of each signature element to the components that the code reads or writes.
pub fn mark_signature_usage(program: &Program, shader: &mut Shader) {
    let mut used: FxHashMap<ElementUse, u8> = FxHashMap::default();
    for (function, body) in program.bodies() {
        for call in body.iter().filter_map(|instruction| OperationCall::of(program, instruction)) {
            let number = |position| program.unsigned(call.argument(position)?);
            let Some((signature, element)) = signature_of(call.op).zip(number(1)) else { continue };
            let mask = number(3).filter(|&column| column < 4).map_or(0xF, |column| 1 << column);
            *used.entry((function, signature, element)).or_default() |= mask;
        }
    }
    for entry in &mut shader.entry_points {
        let symbols = [&entry.symbol, &entry.patch_constant_function];
        let functions = symbols.map(|symbol| global_named(program, symbol.as_ref()?));
        let signatures = [&mut entry.signatures.input, &mut entry.signatures.output, &mut entry.signatures.patch];
        for (signature, elements) in signatures.into_iter().enumerate() {
            for element in elements {
                let masks = functions.iter().flatten().filter_map(|&it| used.get(&(it, signature, element.id.into())));
                element.used_mask = masks.fold(0, |all, mask| all | mask) & ((1 << element.columns.min(4)) - 1);
            }
        }
    }
}

/// A function, a signature as [`signature_of`] numbers it, and an element's ID.
type ElementUse = (GlobalId, usize, u64);

/// 0 for the inputs, 1 for the outputs and 2 for the patch constants or primitives. All these
/// operations begin with an element, a row and a column.
pub fn signature_of(op: DxilOp) -> Option<usize> {
    use DxilOp::*;
    Some(match op {
        LoadInput | EvalSnapped | EvalSampleIndex | EvalCentroid | AttributeAtVertex => 0,
        StoreOutput | StoreVertexOutput => 1,
        LoadPatchConstant | StorePatchConstant | StorePrimitiveOutput => 2,
        _ => return None,
    })
}
