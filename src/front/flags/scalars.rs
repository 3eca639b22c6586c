//! The flags that follow from the scalar types an instruction computes with.
//!
//! A search for each type's keyword finds the candidates, and stops once its flag is set.

use memchr::memmem::Finder;
use rustc_hash::FxHashSet;

use crate::diagnostic::Result;
use crate::dxil::{GROUP_SHARED_SPACE, ShaderFlags};
use crate::front::Translation;
use crate::front::flow::{Flow, is_memory_copy};
use crate::front::handles::usage::{atomic64_target, resources_behind};
use crate::ir::{FloatKind, Opcode, Operation, Type};
use crate::text::{GlobalId, Shape};

pub struct ScalarScan {
    /// Each keyword, the flag that must be set for it to matter, and the flags that it can lead to.
    searches: Vec<(Finder<'static>, ShaderFlags, ShaderFlags)>,
    /// Shapes of line that set no flag. Lane indices make up much of optimized code.
    harmless: FxHashSet<Shape>,
    shape: Shape,
}

impl ScalarScan {
    pub fn new() -> Self {
        use ShaderFlags as F;
        let atomics = F::ATOMIC_INT64_ON_GROUP_SHARED | F::ATOMIC_INT64_ON_TYPED_RESOURCE;
        let groups: [(&[&str], _, _); 5] = [
            (&["double"], F::empty(), F::DOUBLES),
            (&["half", "i16"], F::empty(), F::LOW_PRECISION_PRESENT),
            (&["i64"], F::empty(), F::INT64_OPS),
            (&["fdiv", "sitofp", "uitofp", "fptosi", "fptoui"], F::DOUBLES, F::DOUBLE_EXTENSIONS),
            (&["atomicrmw", "cmpxchg"], F::INT64_OPS, atomics),
        ];
        let searches = groups
            .iter()
            .flat_map(|&(words, after, wanted)| words.iter().map(move |word| (Finder::new(*word), after, wanted)));
        Self { searches: searches.collect(), harmless: FxHashSet::default(), shape: Shape::default() }
    }

    pub fn add<'a>(
        &mut self,
        function: GlobalId,
        flow: &mut Flow<'_, 'a>,
        translation: &Translation<'a>,
        flags: &mut ShaderFlags,
    ) -> Result<()> {
        let body = flow.locals.module.body(function);
        for &(ref finder, after, wanted) in &self.searches {
            if !flags.contains(after) || flags.contains(wanted) {
                continue;
            }
            for at in body.keywords(finder) {
                let line = body.shape_at(at, &mut self.shape);
                if line.is_some() && self.harmless.contains(&self.shape) {
                    continue;
                }
                let Some(instruction) = body.instruction_at(at)? else { continue };
                let operation = &instruction.operation;
                let found = operation_flags(operation) | atomic_flags(function, operation, flow, translation)?;
                // A shape does not tell which function is called.
                let is_settled = operation.opcode != Opcode::Call && atomic64_target(operation).is_none();
                if is_settled && found.is_empty() && line == Some(instruction.span) {
                    self.harmless.insert(self.shape.clone());
                }
                *flags |= found;
                if flags.contains(wanted) {
                    break;
                }
            }
        }
        Ok(())
    }
}

/// The flags for computing with a value of type `ty`.
pub fn type_flags(ty: &Type) -> ShaderFlags {
    match ty {
        Type::Float(FloatKind::Double) => ShaderFlags::DOUBLES,
        Type::Float(FloatKind::Half) | Type::Int(16) => ShaderFlags::LOW_PRECISION_PRESENT,
        Type::Int(64) => ShaderFlags::INT64_OPS,
        Type::Vector(_, element) | Type::Array(_, element) => type_flags(element),
        Type::Struct(record) => record.fields.iter().map(type_flags).collect(),
        _ => ShaderFlags::empty(),
    }
}

pub fn operation_flags(operation: &Operation) -> ShaderFlags {
    use Opcode::*;
    let callee = operation.callee().map_or("", |name| name.as_str());
    let is_bookkeeping = operation.callee().is_some_and(is_memory_copy)
        || ["llvm.lifetime.", "llvm.memset", "llvm.invariant.", "llvm.dbg."]
            .iter()
            .any(|prefix| callee.starts_with(prefix));
    let (operands, result) = (operation.operands.as_slice(), operation.call_result());
    let (operands, result) = match operation.opcode {
        Alloca | GetElementPtr => return ShaderFlags::empty(),
        Call if is_bookkeeping => return ShaderFlags::empty(),
        ExtractElement | InsertElement => (&operands[..operands.len() - 1], result),
        // Widening to an index leaves no trace; any other use of the result names `i64` itself.
        ZExt | SExt if *result == Type::Int(64) => (operands, &Type::Void),
        _ => (operands, result),
    };
    let mut flags: ShaderFlags = operands.iter().map(|operand| &operand.ty).chain([result]).map(type_flags).collect();
    let is_extension =
        matches!(operation.opcode, FDiv | UIToFP | SIToFP | FPToUI | FPToSI) || callee.starts_with("llvm.fma.");
    flags.set(ShaderFlags::DOUBLE_EXTENSIONS, is_extension && flags.contains(ShaderFlags::DOUBLES));
    flags
}

pub fn atomic_flags<'a>(
    function: GlobalId,
    operation: &Operation<'a>,
    flow: &mut Flow<'_, 'a>,
    translation: &Translation<'a>,
) -> Result<ShaderFlags> {
    let Some(target) = atomic64_target(operation) else { return Ok(ShaderFlags::empty()) };
    if matches!(target.ty, Type::Pointer { space: GROUP_SHARED_SPACE, .. }) {
        return Ok(ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED);
    }
    let resources = resources_behind(flow, translation, vec![(function, target.clone())])?;
    let is_typed = resources.into_iter().any(|index| translation.shader.resources[index].ty.kind.is_typed());
    Ok(if is_typed { ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE } else { ShaderFlags::empty() })
}
