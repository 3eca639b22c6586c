//! What each function needs with all that it calls, and the flags of the whole module.
//!
//! These are the validator's rules, version by version (DirectXShaderCompiler, `lib/DXIL/DxilModule.cpp`).

use rustc_hash::FxHashMap;

use super::barriers::BarrierNeeds;
use super::flags::FlagRules;
use super::records::global_named;
use super::{OperationCall, opcode_number};
use crate::diagnostic::Result;
use crate::dxil::operations::{DxilOp, stages};
use crate::dxil::{ResourceClass, ShaderFlags, Stage, StateObjectFlags, Version};
use crate::ir::{GlobalId, Program, TypeId};
use crate::shader::{EntryPoint, Shader, SubobjectValue, Target};

/// The flags that options and attributes set, and that the code does not tell.
const DECLARED: ShaderFlags = ShaderFlags::DISABLE_OPTIMIZATIONS
    .union(ShaderFlags::DISABLE_MATH_REFACTORING)
    .union(ShaderFlags::FORCE_EARLY_DEPTH_STENCIL)
    .union(ShaderFlags::ALL_RESOURCES_BOUND)
    .union(ShaderFlags::LEVEL9_COMPARISON_FILTERING)
    .union(ShaderFlags::NATIVE_LOW_PRECISION_MODE)
    .union(ShaderFlags::ROVS);

/// The minor shader model that any one of some flags needs.
const MODELS_OF_FLAGS: [(u32, ShaderFlags); 6] = [
    (1, ShaderFlags::VIEW_ID.union(ShaderFlags::BARYCENTRICS)),
    (4, ShaderFlags::SHADING_RATE),
    (5, ShaderFlags::RAYTRACING_TIER_1_1.union(ShaderFlags::SAMPLER_FEEDBACK)),
    (
        6,
        ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE
            .union(ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED)
            .union(ShaderFlags::ATOMIC_INT64_ON_HEAP_RESOURCE)
            .union(ShaderFlags::RESOURCE_HEAP_INDEXING)
            .union(ShaderFlags::SAMPLER_HEAP_INDEXING),
    ),
    (7, ShaderFlags::ADVANCED_TEXTURE_OPS.union(ShaderFlags::WRITEABLE_MSAA_TEXTURES)),
    (8, ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS.union(ShaderFlags::EXTENDED_COMMAND_INFO)),
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Needs {
    pub flags: ShaderFlags,
    /// The bits of the stages that it can run in.
    pub stages: u32,
    /// The lowest shader model is 6 and this.
    pub minor: u32,
}

impl Needs {
    const NOTHING: Self = Self { flags: ShaderFlags::empty(), stages: stages::ALL, minor: 0 };

    fn and(self, other: Self) -> Self {
        Self { flags: self.flags | other.flags, stages: self.stages & other.stages, minor: self.minor.max(other.minor) }
    }
}

/// A function that has a body.
pub struct DefinedFunction<'s> {
    pub id: GlobalId,
    pub entry: Option<&'s EntryPoint>,
    pub needs: Needs,
    /// Positions among the definitions.
    pub callers: Vec<usize>,
}

/// The functions that have bodies, in order.
pub fn definitions<'s>(program: &Program, shader: &'s Shader) -> Result<Vec<DefinedFunction<'s>>> {
    let (rules, target) = (FlagRules::new(program, shader), &shader.target);
    let function_of = |entry: &'s EntryPoint| Some((global_named(program, entry.symbol.as_ref()?)?, entry));
    let entries: FxHashMap<_, _> = shader.entry_points.iter().filter_map(function_of).collect();
    let mut everywhere = Needs::NOTHING;
    everywhere.flags.set(ShaderFlags::RAYTRACING_TIER_1_1, counts_subobjects(target) && has_new_subobjects(shader));
    let define =
        |(id, _)| DefinedFunction { id, entry: entries.get(&id).copied(), needs: everywhere, callers: Vec::new() };
    let mut all: Vec<_> = program.bodies().map(define).collect();
    let positions: FxHashMap<_, _> = all.iter().map(|definition| definition.id).zip(0usize..).collect();

    for (own, (_, body)) in program.bodies().enumerate() {
        let mut needs = Needs { flags: rules.of_function(body, all[own].entry)?, ..Needs::NOTHING };
        for instruction in body.iter() {
            if let Some(call) = OperationCall::of(program, instruction) {
                needs = needs.and(of_call(call, target));
            } else if opcode_number(program, instruction).is_some() {
                // For all that is known, it needs whatever the module states.
                needs = needs.and(Needs { flags: shader.flags, minor: target.shader_model.minor, ..Needs::NOTHING });
            } else if let Some(&callee) = program.callee(&instruction.op).and_then(|callee| positions.get(&callee))
                && all[callee].callers.last() != Some(&own)
            {
                all[callee].callers.push(own);
            }
        }
        all[own].needs = all[own].needs.and(needs);
    }
    if target.validator_at_least(1, 8) {
        pass_to_callers(&mut all);
    }
    all.iter_mut().for_each(|definition| definition.needs = finished(definition.needs, definition.entry, target));
    Ok(all)
}

/// Whether subobjects set the raytracing tier of the code beside them.
fn counts_subobjects(target: &Target) -> bool {
    target.validator_at_least(1, 5) && !target.validator_at_least(1, 8)
}

fn has_new_subobjects(shader: &Shader) -> bool {
    shader.subobjects.iter().any(|subobject| match subobject.value {
        SubobjectValue::PipelineConfig { flags, .. } => flags.is_some(),
        SubobjectValue::StateObjectConfig(flags) => flags.contains(StateObjectFlags::ALLOW_STATE_OBJECT_ADDITIONS),
        _ => false,
    })
}

fn of_call(call: OperationCall, target: &Target) -> Needs {
    let (op, is_library) = (call.op, target.stage == Stage::Library);
    let model = if is_library { op.linked_shader_model() } else { op.shader_model() };
    let mut needs = Needs { stages: op.stages().bits(), minor: model.minor, ..Needs::NOTHING };
    match op {
        // These are of shader model 6.9, but the validator's own table leaves them at 6.0.
        DxilOp::VectorReduceAnd | DxilOp::VectorReduceOr | DxilOp::FDot => needs.minor = 0,
        _ if op.flags().contains(ShaderFlags::USES_DERIVATIVES) && !target.validator_at_least(1, 8) => {
            needs.stages &= !stages::GROUPS;
        }
        _ if !target.validator_at_least(1, 5) && op.flags().contains(ShaderFlags::WAVE_OPS) => {
            needs.stages = stages::ALL;
        }
        _ if !target.validator_at_least(1, 5) => {}
        DxilOp::AtomicBinOp | DxilOp::AtomicCompareExchange if call.instruction.ty == TypeId::I64 => needs.minor = 6,
        DxilOp::AnnotateHandle | DxilOp::CreateHandleFromBinding if target.validator == Version::new(1, 6) => {
            needs.minor = op.shader_model().minor;
        }
        _ => {
            let Some(barrier) = BarrierNeeds::of(call) else { return needs };
            needs.minor = if barrier.has_old_form { needs.minor } else { op.shader_model().minor };
            if barrier.reordering {
                (needs.minor, needs.stages) = (9, needs.stages & (stages::LIBRARY | stages::RAY_GENERATION));
            } else if barrier.node {
                needs.stages &= stages::LIBRARY | stages::NODE;
            } else if barrier.group {
                needs.stages &= stages::LIBRARY | stages::GROUPS;
            }
        }
    }
    needs
}

/// Needs only grow, and have few steps to grow by, so this ends soon even with recursion.
fn pass_to_callers(all: &mut [DefinedFunction]) {
    let mut pending: Vec<_> = (0..all.len()).collect();
    while let Some(callee) = pending.pop() {
        for index in 0..all[callee].callers.len() {
            let caller = all[callee].callers[index];
            let joined = all[caller].needs.and(all[callee].needs);
            if std::mem::replace(&mut all[caller].needs, joined) != joined {
                pending.push(caller);
            }
        }
    }
}

/// Adds what follows from a function's flags and from being an entry point.
fn finished(mut needs: Needs, entry: Option<&EntryPoint>, target: &Target) -> Needs {
    let is_new = target.validator_at_least(1, 8);
    needs.stages &= match entry.map(|entry| entry.stage).filter(|&stage| stage != Stage::Library) {
        Some(stage) => 1 << stage as u32,
        None if is_new => stages::ALL,
        None if target.validator_at_least(1, 5) => stages::NODE - 1,
        None => stages::MESH - 1,
    };
    let has_16_bits = needs.flags.contains(ShaderFlags::LOW_PRECISION_PRESENT | ShaderFlags::NATIVE_LOW_PRECISION_MODE);
    let known = if is_new { &MODELS_OF_FLAGS } else { &MODELS_OF_FLAGS[..1] };
    let of_flags = known.iter().filter(|row| needs.flags.intersects(row.1)).map(|row| row.0);
    needs.minor = of_flags.chain(has_16_bits.then_some(2)).fold(needs.minor, u32::max);

    let Some(entry) = entry.filter(|_| is_new) else { return needs };
    let takes_derivatives = needs.flags.contains(ShaderFlags::USES_DERIVATIVES);
    let of_stage = match entry.stage {
        Stage::Mesh | Stage::Amplification if takes_derivatives => {
            needs.flags |= ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION;
            6
        }
        Stage::Compute if takes_derivatives => 6,
        Stage::Mesh | Stage::Amplification => 5,
        Stage::Node => 8,
        stage if stage != Stage::Library && stages::RAYS >> stage as u32 & 1 == 1 => 3,
        _ => 0,
    };
    let of_waves = entry.wave_size.map_or(0, |size| if size.max == 0 { 6 } else { 8 });
    Needs { minor: needs.minor.max(of_stage).max(of_waves), ..needs }
}

/// The flags that the module must state for its validator to accept it. Those that only its options
/// and attributes tell are taken from `shader.flags`. So is the promise that resources do not alias,
/// which stays only where it can be made.
pub fn shader_flags(program: &Program, shader: &Shader) -> Result<ShaderFlags> {
    /// What Direct3D 11.0 allows.
    const FEW_UAVS: u64 = 8;
    let target = &shader.target;
    let mut flags: ShaderFlags = definitions(program, shader)?.iter().map(|it| it.needs.flags).collect();
    if flags.contains(ShaderFlags::USES_DERIVATIVES) && matches!(target.stage, Stage::Mesh | Stage::Amplification) {
        flags |= ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION;
    }
    flags -= ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP;

    let mut uavs = shader.resources_of(ResourceClass::Uav);
    let slots: u64 =
        uavs.clone().map(|uav| if target.validator_at_least(1, 6) { uav.binding.count.into() } else { 1u64 }).sum();
    let is_new_to_uavs = match target.validator_at_least(1, 8) {
        true => matches!(target.stage, Stage::Vertex | Stage::Hull | Stage::Domain | Stage::Geometry),
        false => !matches!(target.stage, Stage::Compute | Stage::Pixel),
    };
    flags.set(ShaderFlags::MAX_64_UAVS, slots > FEW_UAVS);
    flags.set(ShaderFlags::UAVS_AT_EVERY_STAGE, slots > 0 && is_new_to_uavs);
    flags.set(ShaderFlags::ROVS, uavs.any(|uav| uav.ty.rasterizer_ordered));
    let has_buffers = shader.resources.iter().any(|resource| resource.ty.kind.is_raw_or_structured());
    flags.set(ShaderFlags::RAW_AND_STRUCTURED_BUFFERS, has_buffers);

    // The subobjects that once set the tier are no longer in the module.
    let tier = if counts_subobjects(target) { ShaderFlags::RAYTRACING_TIER_1_1 } else { ShaderFlags::empty() };
    Ok(flags | (shader.flags & (DECLARED | tier | ShaderFlags::from_bits_retain(!ShaderFlags::all().bits()))))
}
