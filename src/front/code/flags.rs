//! The flags of one function's own code and signatures.
//!
//! A validator refuses flags other than those that it works out itself, so its oversights are kept,
//! each up to the version that mended it (DirectXShaderCompiler, `lib/DXIL/DxilShaderFlags.cpp`).

use rustc_hash::FxHashMap;

use super::barriers::BarrierNeeds;
use super::calls::is_operation;
use super::{Action, Handle, Handles, OperationCall, Records};
use crate::diagnostic::Result;
use crate::dxil::operations::DxilOp;
use crate::dxil::{GROUP_SHARED_SPACE, ResourceClass, ResourceType, ShaderFlags, Stage, SystemValue, Version};
use crate::ir::{Body, ConstantDef, Instruction, InstructionId, Opcode, Program, TypeDef, TypeId, ValueId};
use crate::shader::{EntryPoint, Shader, SignatureElement, Target};

pub struct FlagRules<'p> {
    program: &'p Program,
    shader: &'p Shader,
    records: Records<'p>,
    /// By a type's index, what a value of it sets. The validator does not look into vectors.
    of_type: Vec<ShaderFlags>,
    /// What the UAVs' records set in every function, before validator 1.8 looked at their use.
    of_records: ShaderFlags,
}

/// What is known while one function is gone through.
struct Scan<'p> {
    body: &'p Body,
    handles: Handles,
    /// For a phi or a select of handles, the one that stands for it.
    choices: FxHashMap<InstructionId, ValueId>,
}

impl<'p> FlagRules<'p> {
    pub fn new(program: &'p Program, shader: &'p Shader) -> Self {
        let of_type = (0..program.types.count() as u32).map(TypeId).map(|ty| match (ty, &program.types[ty]) {
            (TypeId::DOUBLE, _) => ShaderFlags::DOUBLES,
            (TypeId::I64, _) => ShaderFlags::INT64_OPS,
            (TypeId::HALF | TypeId::I16, _) => ShaderFlags::LOW_PRECISION_PRESENT,
            (_, TypeDef::Pointer(_, GROUP_SHARED_SPACE)) => ShaderFlags::REQUIRES_GROUP,
            _ => ShaderFlags::empty(),
        });
        let counted = shader.resources.iter().filter(|_| !shader.target.validator_at_least(1, 8));
        let of_records = counted.map(|resource| of_use(&resource.ty)).collect();
        Self { program, shader, records: Records::new(program, shader), of_type: of_type.collect(), of_records }
    }

    /// `entry` is the function's entry point, if it is a shader.
    pub fn of_function(&self, body: &Body, entry: Option<&EntryPoint>) -> Result<ShaderFlags> {
        let mut scan = Scan { body, handles: Handles::read(self.program, body)?, choices: FxHashMap::default() };
        let (mut flags, target) = (self.of_records, &self.shader.target);
        for instruction in body.iter() {
            let is_operation =
                || self.program.callee(&instruction.op).is_some_and(|it| is_operation(&self.program[it]));
            if instruction.op.opcode == Opcode::Call && !is_operation() {
                continue;
            }
            let typed = self.of_types(body, instruction);
            flags |= typed;
            let Some(call) = OperationCall::of(self.program, instruction) else { continue };
            // Each sample that can be clamped overwrites this flag.
            if is_clamped_sample(call.op) {
                flags -= ShaderFlags::SAMPLE_CMP_GRADIENT_OR_BIAS;
            }
            flags |= call.op.flags() | self.of_operands(call, typed, &mut scan);
        }
        if target.validator_at_least(1, 8) {
            flags.extend(scan.handles.all.iter().filter_map(|handle| self.type_of(handle)).map(|ty| of_use(&ty)));
        }
        flags |= entry.map_or(ShaderFlags::empty(), |entry| of_signatures(entry, target));
        let is_mesh = |stage| matches!(stage, Stage::Mesh | Stage::Amplification);
        if flags.contains(ShaderFlags::USES_DERIVATIVES) && entry.is_some_and(|entry| is_mesh(entry.stage)) {
            let is_seen = target.validator_at_least(1, 8) || is_mesh(target.stage);
            flags.set(ShaderFlags::DERIVATIVES_IN_MESH_AND_AMPLIFICATION, is_seen);
        }
        Ok((flags - self.never_set()) | (self.shader.flags & ShaderFlags::NATIVE_LOW_PRECISION_MODE))
    }

    /// The flags that this shader's versions and options rule out.
    fn never_set(&self) -> ShaderFlags {
        let target = &self.shader.target;
        let introduced = [
            (6, ShaderFlags::BARYCENTRICS),
            (8, ShaderFlags::USES_DERIVATIVES | ShaderFlags::REQUIRES_GROUP),
            (9, ShaderFlags::SAMPLER_FEEDBACK),
        ];
        let mut flags: ShaderFlags =
            introduced.into_iter().filter(|row| !target.validator_at_least(1, row.0)).map(|row| row.1).collect();
        // It is a promise of the author's, which only DXIL 1.7 can carry.
        let is_promised = self.shader.flags.contains(ShaderFlags::RESOURCES_MAY_NOT_ALIAS);
        flags.set(ShaderFlags::RESOURCES_MAY_NOT_ALIAS, !is_promised || target.dxil < Version::new(1, 7));
        flags
    }

    fn of_types(&self, body: &Body, instruction: &Instruction) -> ShaderFlags {
        use Opcode::*;
        let (op, own) = (&instruction.op, self.of_type[instruction.ty.index()]);
        if matches!(op.opcode, ExtractElement | InsertElement) {
            return ShaderFlags::empty();
        }
        let of_value = |&value: &ValueId| self.of_type[self.program.type_of(body, value).index()];
        let flags = op.operands.iter().map(of_value).fold(own, ShaderFlags::union);
        match op.opcode {
            FDiv | UIToFP | SIToFP | FPToUI | FPToSI if flags.contains(ShaderFlags::DOUBLES) => {
                flags | ShaderFlags::DOUBLE_EXTENSIONS
            }
            CmpXchg | AtomicRmw if flags.contains(ShaderFlags::INT64_OPS) => {
                flags | ShaderFlags::ATOMIC_INT64_ON_GROUP_SHARED
            }
            _ => flags,
        }
    }

    /// What a call sets beyond its operation's own flags. `typed` is what its types set.
    fn of_operands(&self, call: OperationCall, typed: ShaderFlags, scan: &mut Scan) -> ShaderFlags {
        use DxilOp::*;
        let (mut flags, target) = (ShaderFlags::empty(), &self.shader.target);
        if matches!(call.op, TextureLoad | SampleLevel | SampleCmpLevelZero) || is_clamped_sample(call.op) {
            let first = call.op.argument("offset0").unwrap_or_default();
            let varies = (first..first + 3).filter_map(|at| call.argument(at)).any(|it| it.constant().is_none());
            flags.set(ShaderFlags::ADVANCED_TEXTURE_OPS, varies);
        }
        match call.op {
            _ if is_clamped_sample(call.op) && target.validator_at_least(1, 8) => {
                let clamp = call.instruction.op.arguments().last();
                flags.set(ShaderFlags::TILED_RESOURCES, clamp.is_some_and(|&clamp| self.has_effect(clamp)));
            }
            Fma => flags.set(ShaderFlags::DOUBLE_EXTENSIONS, typed.contains(ShaderFlags::DOUBLES)),
            TextureLoad | BufferLoad => {
                let ty = scan.handle_of(call).and_then(|handle| self.type_of(&handle));
                // Validator 1.0 takes any load from a UAV for a wide one.
                let is_old = !target.validator_at_least(1, 1);
                let is_wide = ty.is_some_and(|ty| ty.is_wide_typed_uav() || is_old && ty.class == ResourceClass::Uav);
                flags.set(ShaderFlags::TYPED_UAV_LOAD_ADDITIONAL_FORMATS, is_wide);
            }
            AtomicBinOp | AtomicCompareExchange if typed.contains(ShaderFlags::INT64_OPS) => {
                let handle = scan.handle_of(call);
                let is_typed = handle.and_then(|it| self.type_of(&it)).is_some_and(|ty| ty.kind.is_typed());
                flags.set(ShaderFlags::ATOMIC_INT64_ON_TYPED_RESOURCE, is_typed);
                // What the validator cannot trace to a record, it takes to be from a heap.
                let creation = handle.and_then(|it| it.parent).map(|parent| scan.handles.all[parent].action);
                let traced = creation
                    .filter(|it| matches!(it, Action::ByBinding { .. } | Action::ByGlobal { is_element: false, .. }));
                let is_bound = traced.and_then(|it| self.records.find(it)).is_some();
                flags.set(ShaderFlags::ATOMIC_INT64_ON_HEAP_RESOURCE, !is_bound);
            }
            CreateHandleFromHeap if call.number("samplerHeap") == Some(1) => flags = ShaderFlags::SAMPLER_HEAP_INDEXING,
            CreateHandleFromHeap => flags = ShaderFlags::RESOURCE_HEAP_INDEXING,
            _ => flags.set(ShaderFlags::REQUIRES_GROUP, BarrierNeeds::of(call).is_some_and(|it| it.group)),
        }
        flags
    }

    fn has_effect(&self, clamp: ValueId) -> bool {
        const SIGN: u64 = 1 << 31;
        let constant = clamp.constant().map(|constant| &self.program.constants[constant].def);
        !matches!(constant, Some(ConstantDef::Undefined | ConstantDef::Float(0 | SIGN)))
    }

    /// What the validator takes a handle for.
    fn type_of(&self, handle: &Handle) -> Option<ResourceType> {
        match handle.action {
            Action::Annotate { properties, .. } => properties.decode(),
            creation @ (Action::ById { .. } | Action::ByGlobal { is_element: false, .. }) => {
                self.records.find(creation).map(|resource| resource.ty)
            }
            _ => None,
        }
    }
}

impl Scan<'_> {
    /// The operation that gave a call's first operand. A phi or a select stands for its first choice.
    fn handle_of(&mut self, call: OperationCall) -> Option<Handle> {
        let (mut value, mut passed) = (call.argument(1)?, Vec::new());
        while let Some(id) = value.instruction() {
            let first = match self.body[id].op.opcode {
                Opcode::Phi => self.body[id].op.operands.first(),
                Opcode::Select => self.body[id].op.operands.get(1),
                _ => None,
            };
            let Some(&first) = first else { break };
            // One that is met again on this walk stands for itself, which ends a cycle.
            if let Some(&known) = self.choices.get(&id) {
                value = known;
                break;
            }
            self.choices.insert(id, value);
            passed.push(id);
            value = first;
        }
        self.choices.extend(passed.into_iter().map(|id| (id, value)));
        self.handles.of(value).copied()
    }
}

fn is_clamped_sample(op: DxilOp) -> bool {
    use DxilOp::*;
    matches!(op, Sample | SampleBias | SampleGrad | SampleCmp | SampleCmpBias | SampleCmpGrad)
}

/// What any use of a resource sets.
fn of_use(ty: &ResourceType) -> ShaderFlags {
    match ty.class {
        ResourceClass::Uav if ty.kind.is_multisampled() => {
            ShaderFlags::RESOURCES_MAY_NOT_ALIAS | ShaderFlags::WRITEABLE_MSAA_TEXTURES
        }
        ResourceClass::Uav => ShaderFlags::RESOURCES_MAY_NOT_ALIAS,
        _ => ShaderFlags::empty(),
    }
}

fn of_signatures(entry: &EntryPoint, target: &Target) -> ShaderFlags {
    use SystemValue::*;
    let is_tessellation = matches!(entry.stage, Stage::Hull | Stage::Domain);
    let of_element = |element: &SignatureElement, is_input: bool| match element.system_value {
        ViewportArrayIndex | RenderTargetArrayIndex => {
            let is_special = match is_input {
                true => entry.stage == Stage::Geometry || is_tessellation && target.validator_at_least(1, 4),
                false => entry.stage == Stage::Vertex || is_tessellation,
            };
            is_special.then_some(ShaderFlags::VIEWPORT_AND_RT_ARRAY_INDEX)
        }
        ShadingRate => Some(ShaderFlags::SHADING_RATE),
        Barycentrics if is_input => Some(ShaderFlags::BARYCENTRICS),
        StencilRef if !is_input && entry.stage == Stage::Pixel => Some(ShaderFlags::STENCIL_REF),
        InnerCoverage if !is_input && entry.stage == Stage::Pixel => Some(ShaderFlags::INNER_COVERAGE),
        _ => None,
    };
    let inputs = entry.signatures.input.iter().filter_map(|element| of_element(element, true));
    inputs.chain(entry.signatures.output.iter().filter_map(|element| of_element(element, false))).collect()
}
