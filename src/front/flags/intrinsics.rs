//! The flags that follow from the intrinsics a function calls.

use rustc_hash::FxHashMap;

use super::scalars::{atomic_flags, operation_flags, type_flags};
use crate::diagnostic::{Result, Span};
use crate::dxil::{ShaderFlags, Stage};
use crate::front::flow::Flow;
use crate::front::handles::usage::{is_atomic_intrinsic, resources_behind};
use crate::front::{Origin, Translation};
use crate::ir::{Layouts, NamedTypeMemo, Opcode, Operand, Type, Value};
use crate::text::{GlobalId, Instruction, Module};

#[derive(Clone, Copy, PartialEq, Eq)]
enum Intrinsic {
    /// Its name alone tells.
    Always(ShaderFlags),
    FusedMultiplyAdd,
    Atomic,
    /// Returns a value and a status.
    BufferLoad,
    /// A sample or a load that takes offsets. `clamped` is whether it ends with a clamp.
    TextureRead {
        always: ShaderFlags,
        clamped: bool,
    },
    MemoryCopy,
}

fn classify(name: &str, stage: Stage) -> Option<Intrinsic> {
    use ShaderFlags as F;
    let derivatives = if matches!(stage, Stage::Mesh | Stage::Amplification) {
        F::DERIVATIVES_IN_MESH_AND_AMPLIFICATION
    } else {
        F::empty()
    };
    let mut words = name.strip_prefix("llvm.")?.split('.');
    let words: [&str; 4] = std::array::from_fn(|_| words.next().unwrap_or_default());
    Some(match words {
        ["fma", ..] if name.ends_with("f64") => Intrinsic::FusedMultiplyAdd,
        ["memcpy" | "memmove", ..] => Intrinsic::MemoryCopy,
        ["dx", "wave" | "quad", ..] => Intrinsic::Always(F::WAVE_OPS),
        ["dx", "ddx" | "ddy", ..] | ["dx", "resource", "calculate", _] => Intrinsic::Always(derivatives),
        ["dx", "resource", "load", "typedbuffer" | "rawbuffer"] => Intrinsic::BufferLoad,
        ["dx", "resource", "load", "level" | "ms"] => Intrinsic::TextureRead { always: F::empty(), clamped: false },
        ["dx", "resource", sample, next] if sample.starts_with("sample") => {
            let always = match sample {
                "sample" | "samplebias" | "samplecmp" => derivatives,
                "samplecmpbias" => derivatives | F::SAMPLE_CMP_GRADIENT_OR_BIAS,
                "samplecmpgrad" => F::SAMPLE_CMP_GRADIENT_OR_BIAS,
                "samplecmplevel" => F::ADVANCED_TEXTURE_OPS,
                _ => F::empty(),
            };
            Intrinsic::TextureRead { always, clamped: next == "clamp" }
        }
        _ if is_atomic_intrinsic(name) => Intrinsic::Atomic,
        _ => return None,
    })
}

pub fn flags_by_function<'a>(
    module: &Module<'a>,
    flow: &mut Flow<'_, 'a>,
    translation: &Translation<'a>,
) -> Result<FxHashMap<GlobalId, ShaderFlags>> {
    let mut by_function: FxHashMap<GlobalId, ShaderFlags> = FxHashMap::default();
    let copied = element_flags(flow.layouts, translation)?;
    let copies_matter = copied.iter().any(|flags| !flags.is_empty());
    let classify = |name: &str| {
        classify(name, translation.shader.target.stage).filter(|&it| it != Intrinsic::MemoryCopy || copies_matter)
    };
    for (reference, intrinsic) in module.references_to(classify)? {
        let function = reference.function;
        let found = match (intrinsic, || module.call_of(reference)) {
            (Intrinsic::Always(flags), _) => flags,
            (_, call) => match call()? {
                None => continue,
                Some(call) => match intrinsic {
                    Intrinsic::Atomic => atomic_flags(function, &call.operation, flow, translation)?,
                    Intrinsic::BufferLoad => status_flags(function, &call, flow)?,
                    Intrinsic::TextureRead { always, clamped } => {
                        always | texture_flags(function, &call, clamped, flow, translation)?
                    }
                    Intrinsic::MemoryCopy => {
                        let pointers =
                            call.operation.arguments().iter().take(2).map(|pointer| (function, pointer.clone()));
                        resources_behind(flow, translation, pointers.collect())?
                            .into_iter()
                            .filter_map(|index| copied.get(index).copied())
                            .collect()
                    }
                    _ => operation_flags(&call.operation),
                },
            },
        };
        *by_function.entry(function).or_default() |= found;
    }
    Ok(by_function)
}

/// Asking whether a load was fully mapped needs tiled resources.
fn status_flags<'a>(function: GlobalId, load: &Instruction<'a>, flow: &mut Flow<'_, 'a>) -> Result<ShaderFlags> {
    let Some(result) = &load.result else { return Ok(ShaderFlags::empty()) };
    let takes_status =
        |user: &Instruction| user.operation.opcode == Opcode::ExtractValue && user.operation.indices == [1];
    Ok(if flow.locals.uses(function, result)?.iter().any(takes_status) {
        ShaderFlags::TILED_RESOURCES
    } else {
        ShaderFlags::empty()
    })
}

fn texture_flags<'a>(
    function: GlobalId,
    read: &Instruction<'a>,
    clamped: bool,
    flow: &mut Flow<'_, 'a>,
    translation: &Translation,
) -> Result<ShaderFlags> {
    let (mut flags, arguments) = (ShaderFlags::empty(), read.operation.arguments());
    if let Some(offsets) = arguments.iter().rfind(|argument| *argument.ty.scalar() == Type::Int(32)) {
        flags.set(
            ShaderFlags::ADVANCED_TEXTURE_OPS,
            flow.constant(function, offsets, |constant| Some(constant.span))?.is_err(),
        );
    }
    if let Some(clamp) = arguments.last().filter(|_| clamped && translation.shader.target.validator_at_least(1, 8)) {
        let is_off = |constant: &Operand| {
            matches!(constant.value, Value::Float(0) | Value::Zero | Value::Undefined).then_some(())
        };
        flags.set(ShaderFlags::TILED_RESOURCES, flow.constant(function, clamp, is_off)?.is_err());
    }
    Ok(flags)
}

/// For each resource, the flags of copying a whole element, which legalizing does member by member.
fn element_flags<'a>(layouts: &Layouts<'_, 'a>, translation: &Translation<'a>) -> Result<Vec<ShaderFlags>> {
    fn deep<'a>(
        ty: &Type<'a>,
        layouts: &Layouts<'_, 'a>,
        named: &NamedTypeMemo<'a, ShaderFlags>,
        at: Span,
    ) -> Result<ShaderFlags> {
        named.nested(at, || match ty {
            Type::Named(name) => named.get(layouts.definitions, name, at, |body| deep(body, layouts, named, at)),
            Type::Struct(record) => record.fields.iter().map(|field| deep(field, layouts, named, at)).collect(),
            Type::Array(_, element) => deep(element, layouts, named, at),
            _ => Ok(type_flags(ty)),
        })
    }
    let named = NamedTypeMemo::default();
    let resources = translation.origins.iter().zip(&translation.shader.resources);
    resources
        .map(|(origin, resource)| match origin {
            Origin::Handle { ty, .. } if let Some(buffer) = ty.target("dx.RawBuffer") => {
                deep(&buffer.types[0], layouts, &named, resource.span)
            }
            _ => Ok(ShaderFlags::empty()),
        })
        .collect()
}
