//! The `llvm.*` and `llvm.dx.*` intrinsics of clang's output for HLSL, and what each becomes in DXIL.
//!
//! Names and operands are those of LLVM's `Intrinsics.td` and `IntrinsicsDirectX.td`, versions 20 to 23.

use super::ShaderFlags;
use super::operations::DxilOp;

/// What an intrinsic means, in terms of how it is lowered.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Intrinsic {
    /// An operation for each lane, on the call's arguments and then these constants.
    Operation(DxilOp, &'static [u32]),
    /// Arithmetic on each lane, for which DXIL has no one operation.
    Lanewise(Formula),
    /// Arithmetic that combines the lanes of vectors.
    Across(VectorFormula),
    /// Makes the handle of a bound resource; an implicit one has an order in place of a register.
    Binding { implicit: bool },
    /// Marks the index into an array of resources as differing between lanes.
    NonUniformIndex,
    /// The address of an element of a resource, or without an index that of its start.
    ResourcePointer,
    /// Reads or writes through a handle.
    Resource(ResourceCall),
    /// An atomic operation through a pointer, by its `atomicrmw` keyword.
    Interlocked(&'static str),
    /// `memcpy` and `memmove`.
    Copy,
    /// `memset`.
    Fill,
    /// Gives its first argument back.
    Identity,
    /// Only informs an optimizer or a debugger.
    Hint,
    /// Reads a stage's input or writes its output.
    Signature,
}

/// What a call does with the handle that is its first argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceCall {
    /// Gives an element of a buffer, and whether it was fully mapped.
    Load,
    Store,
    /// Gives the members of one row of a cbuffer.
    Row,
    UpdateCounter,
    /// Gives the fields of `getDimensions` at these positions, for a mip level if one is passed.
    Dimensions(&'static [u32]),
    /// A read of a texture. The names are those of the operation's operands that the arguments after
    /// the handle fill: a vector named `coord` fills `coord0`, `coord1` and so on.
    Texture(DxilOp, &'static [&'static str]),
    /// `calculateLOD`.
    LevelOfDetail {
        clamped: bool,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signedness {
    Signed,
    Unsigned,
}

/// The arithmetic of [`Intrinsic::Lanewise`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Formula {
    Abs,
    Atan2,
    ByteSwap,
    /// The maximum with the second argument, then the minimum with the third.
    Clamp {
        max: DxilOp,
        min: DxilOp,
    },
    CopySign,
    CountLeadingZeros,
    CountOnes,
    CountTrailingZeros,
    Degrees,
    Exp,
    Exp10,
    /// `is.fpclass`.
    FloatClass,
    FunnelLeft,
    FunnelRight,
    FusedMultiplyAdd,
    IsInfinite,
    IsNan,
    LoadExponent,
    Lerp,
    Log,
    Log10,
    /// This minimum or maximum, but NaN if either argument is.
    PropagatingNan(DxilOp),
    Power,
    IntegerPower,
    Radians,
    /// Rounds halves away from zero.
    Round,
    Sign,
    Step,
    /// -1, 0 or 1.
    ThreeWay(Signedness),
    SaturatingAdd(Signedness),
    SaturatingSub(Signedness),
    /// These give the result, and whether it overflowed.
    CheckedAdd(Signedness),
    CheckedSub(Signedness),
    CheckedMul(Signedness),
}

/// The arithmetic of [`Intrinsic::Across`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VectorFormula {
    All,
    Any,
    Cross,
    /// With the multiply-and-add that suits its elements.
    Dot(DxilOp),
    Normalize,
    MatrixMultiply,
    MatrixTranspose,
    /// Folds the lanes with the instruction of this keyword, after a starting value if one is passed.
    ReduceByInstruction(&'static str),
    ReduceByOperation(DxilOp),
}

// The operands that say which wave or quad operation is meant (`DxilConstants.h`).
const SUM: u32 = 0;
const PRODUCT: u32 = 1;
const MIN: u32 = 2;
const MAX: u32 = 3;
const SIGNED: u32 = 0;
const UNSIGNED: u32 = 1;
const AND: u32 = 0;
const OR: u32 = 1;
const XOR: u32 = 2;
const ACROSS_X: u32 = 0;
const ACROSS_Y: u32 = 1;
const ACROSS_DIAGONAL: u32 = 2;

// The bits of a barrier's mode.
const SYNC_GROUP: u32 = 1;
const FENCE_DEVICE: u32 = 2;
const FENCE_GROUP_SHARED: u32 = 8;

impl Intrinsic {
    /// The intrinsic that a function of this name is, with or without the types that LLVM appends.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.strip_prefix("llvm.")?;
        let (name, row): (_, fn(&str) -> Option<Self>) = match name.strip_prefix("dx.") {
            Some(name) => (name, directx_row),
            None => (name, generic_row),
        };
        // A mangled type has a digit or an underscore, or starts a target type. No stem has more than five words.
        let is_type = |word: &str| word == "tdx" || !word.bytes().all(|byte| byte.is_ascii_lowercase());
        let dots = name.match_indices('.').take(5).map(|(dot, _)| dot);
        let mut stems =
            dots.filter(|dot| name[dot + 1..].split('.').next().is_some_and(is_type)).map(|dot| &name[..dot]);
        row(name).or_else(|| stems.find_map(row))
    }

    /// The operation that it becomes whatever its types, if there is one.
    pub fn operation(self) -> Option<DxilOp> {
        match self {
            Self::Operation(operation, _) | Self::Resource(ResourceCall::Texture(operation, _)) => Some(operation),
            Self::Resource(ResourceCall::LevelOfDetail { .. }) => Some(DxilOp::CalculateLOD),
            _ => None,
        }
    }

    /// The flags that any call of it sets. Others follow from its types and operands.
    pub fn flags(self) -> ShaderFlags {
        self.operation().map(DxilOp::flags).unwrap_or_default()
    }
}

/// What follows `llvm.`.
fn generic_row(stem: &str) -> Option<Intrinsic> {
    use DxilOp as Op;
    use Formula::*;
    use Intrinsic::{Across, Lanewise};
    use Signedness::{Signed, Unsigned};
    use VectorFormula::*;
    let op = |operation| Intrinsic::Operation(operation, &[]);
    Some(match stem {
        "abs" => Lanewise(Abs),
        "acos" => op(Op::Acos),
        "asin" => op(Op::Asin),
        "atan" => op(Op::Atan),
        "atan2" => Lanewise(Atan2),
        "bitreverse" => op(Op::Bfrev),
        "bswap" => Lanewise(ByteSwap),
        "ceil" => op(Op::Round_pi),
        "copysign" => Lanewise(CopySign),
        "cos" => op(Op::Cos),
        "cosh" => op(Op::Hcos),
        "ctlz" => Lanewise(CountLeadingZeros),
        "ctpop" => Lanewise(CountOnes),
        "cttz" => Lanewise(CountTrailingZeros),
        "exp" => Lanewise(Exp),
        "exp10" => Lanewise(Exp10),
        "exp2" => op(Op::Exp),
        "fabs" => op(Op::FAbs),
        "floor" => op(Op::Round_ni),
        "fma" => Lanewise(FusedMultiplyAdd),
        "fmuladd" => op(Op::FMad),
        "fshl" => Lanewise(FunnelLeft),
        "fshr" => Lanewise(FunnelRight),
        "is.fpclass" => Lanewise(FloatClass),
        "ldexp" => Lanewise(LoadExponent),
        "log" => Lanewise(Log),
        "log10" => Lanewise(Log10),
        "log2" => op(Op::Log),
        "maximum" => Lanewise(PropagatingNan(Op::FMax)),
        "maxnum" | "maximumnum" => op(Op::FMax),
        "minimum" => Lanewise(PropagatingNan(Op::FMin)),
        "minnum" | "minimumnum" => op(Op::FMin),
        "pow" => Lanewise(Power),
        "powi" => Lanewise(IntegerPower),
        "round" => Lanewise(Round),
        "roundeven" | "rint" | "nearbyint" => op(Op::Round_ne),
        "sin" => op(Op::Sin),
        "sinh" => op(Op::Hsin),
        "sqrt" => op(Op::Sqrt),
        "tan" => op(Op::Tan),
        "tanh" => op(Op::Htan),
        "trunc" => op(Op::Round_z),

        "smax" => op(Op::IMax),
        "smin" => op(Op::IMin),
        "umax" => op(Op::UMax),
        "umin" => op(Op::UMin),
        "scmp" => Lanewise(ThreeWay(Signed)),
        "ucmp" => Lanewise(ThreeWay(Unsigned)),
        "sadd.sat" => Lanewise(SaturatingAdd(Signed)),
        "uadd.sat" => Lanewise(SaturatingAdd(Unsigned)),
        "ssub.sat" => Lanewise(SaturatingSub(Signed)),
        "usub.sat" => Lanewise(SaturatingSub(Unsigned)),
        "sadd.with.overflow" => Lanewise(CheckedAdd(Signed)),
        "uadd.with.overflow" => Lanewise(CheckedAdd(Unsigned)),
        "ssub.with.overflow" => Lanewise(CheckedSub(Signed)),
        "usub.with.overflow" => Lanewise(CheckedSub(Unsigned)),
        "smul.with.overflow" => Lanewise(CheckedMul(Signed)),
        "umul.with.overflow" => Lanewise(CheckedMul(Unsigned)),

        "matrix.multiply" => Across(MatrixMultiply),
        "matrix.transpose" => Across(MatrixTranspose),
        "vector.reduce.add" => Across(ReduceByInstruction("add")),
        "vector.reduce.and" => Across(ReduceByInstruction("and")),
        "vector.reduce.fadd" => Across(ReduceByInstruction("fadd")),
        "vector.reduce.fmul" => Across(ReduceByInstruction("fmul")),
        "vector.reduce.mul" => Across(ReduceByInstruction("mul")),
        "vector.reduce.or" => Across(ReduceByInstruction("or")),
        "vector.reduce.xor" => Across(ReduceByInstruction("xor")),
        "vector.reduce.fmax" => Across(ReduceByOperation(Op::FMax)),
        "vector.reduce.fmin" => Across(ReduceByOperation(Op::FMin)),
        "vector.reduce.smax" => Across(ReduceByOperation(Op::IMax)),
        "vector.reduce.smin" => Across(ReduceByOperation(Op::IMin)),
        "vector.reduce.umax" => Across(ReduceByOperation(Op::UMax)),
        "vector.reduce.umin" => Across(ReduceByOperation(Op::UMin)),

        "memcpy" | "memcpy.inline" | "memmove" => Intrinsic::Copy,
        "memset" | "memset.inline" => Intrinsic::Fill,
        "arithmetic.fence" | "canonicalize" | "expect" | "expect.with.probability" | "ssa.copy" => Intrinsic::Identity,
        "assume" | "dbg.assign" | "dbg.declare" | "dbg.label" | "dbg.value" | "donothing" | "fake.use" => {
            Intrinsic::Hint
        }
        "experimental.noalias.scope.decl" | "invariant.end" | "invariant.start" | "sideeffect" => Intrinsic::Hint,
        "lifetime.end" | "lifetime.start" => Intrinsic::Hint,
        _ => return None,
    })
}

/// What follows `llvm.dx.`.
fn directx_row(stem: &str) -> Option<Intrinsic> {
    use DxilOp as Op;
    use Formula::*;
    use Intrinsic::{Across, Lanewise, Operation, Resource};
    use ResourceCall::{Dimensions, LevelOfDetail};
    use VectorFormula::*;
    let op = |operation| Operation(operation, &[]);
    let texture = |operation, operands| Resource(ResourceCall::Texture(operation, operands));
    Some(match stem {
        "flattened.thread.id.in.group" => op(Op::FlattenedThreadIdInGroup),
        "group.id" => op(Op::GroupId),
        "thread.id" => op(Op::ThreadId),
        "thread.id.in.group" => op(Op::ThreadIdInGroup),
        "load.input" | "store.output" => Intrinsic::Signature,
        "discard" => op(Op::Discard),

        "all" => Across(All),
        "any" => Across(Any),
        "asdouble" => op(Op::MakeDouble),
        "cross" => Across(Cross),
        "ddx.coarse" => op(Op::DerivCoarseX),
        "ddx.fine" => op(Op::DerivFineX),
        "ddy.coarse" => op(Op::DerivCoarseY),
        "ddy.fine" => op(Op::DerivFineY),
        "degrees" => Lanewise(Degrees),
        "dot2" => op(Op::Dot2),
        "dot2add" => op(Op::Dot2AddHalf),
        "dot3" => op(Op::Dot3),
        "dot4" => op(Op::Dot4),
        "dot4add.i8packed" => op(Op::Dot4AddI8Packed),
        "dot4add.u8packed" => op(Op::Dot4AddU8Packed),
        "fdot" => Across(Dot(Op::FMad)),
        "firstbitlow" => op(Op::FirstbitLo),
        "firstbitshigh" => op(Op::FirstbitSHi),
        "firstbituhigh" => op(Op::FirstbitHi),
        "frac" => op(Op::Frc),
        "imad" => op(Op::IMad),
        "imul" => op(Op::IMul),
        "isinf" => Lanewise(IsInfinite),
        "isnan" => Lanewise(IsNan),
        "legacyf16tof32" => op(Op::LegacyF16ToF32),
        "legacyf32tof16" => op(Op::LegacyF32ToF16),
        "lerp" => Lanewise(Lerp),
        "nclamp" => Lanewise(Clamp { max: Op::FMax, min: Op::FMin }),
        "normalize" => Across(Normalize),
        "radians" => Lanewise(Radians),
        "rsqrt" => op(Op::Rsqrt),
        "saturate" => op(Op::Saturate),
        "sclamp" => Lanewise(Clamp { max: Op::IMax, min: Op::IMin }),
        "sdot" => Across(Dot(Op::IMad)),
        "sign" => Lanewise(Sign),
        "splitdouble" => op(Op::SplitDouble),
        "step" => Lanewise(Step),
        "uclamp" => Lanewise(Clamp { max: Op::UMax, min: Op::UMin }),
        "udot" => Across(Dot(Op::UMad)),
        "umad" => op(Op::UMad),
        "umul" => op(Op::UMul),

        "all.memory.barrier" => Operation(Op::Barrier, &[FENCE_DEVICE | FENCE_GROUP_SHARED]),
        "all.memory.barrier.with.group.sync" => {
            Operation(Op::Barrier, &[FENCE_DEVICE | FENCE_GROUP_SHARED | SYNC_GROUP])
        }
        "device.memory.barrier" => Operation(Op::Barrier, &[FENCE_DEVICE]),
        "device.memory.barrier.with.group.sync" => Operation(Op::Barrier, &[FENCE_DEVICE | SYNC_GROUP]),
        "group.memory.barrier" => Operation(Op::Barrier, &[FENCE_GROUP_SHARED]),
        "group.memory.barrier.with.group.sync" => Operation(Op::Barrier, &[FENCE_GROUP_SHARED | SYNC_GROUP]),
        "interlocked.add" => Intrinsic::Interlocked("add"),
        "interlocked.and" => Intrinsic::Interlocked("and"),
        "interlocked.or" => Intrinsic::Interlocked("or"),
        "interlocked.xor" => Intrinsic::Interlocked("xor"),

        "quad.read.across.diagonal" => Operation(Op::QuadOp, &[ACROSS_DIAGONAL]),
        "quad.read.across.x" => Operation(Op::QuadOp, &[ACROSS_X]),
        "quad.read.across.y" => Operation(Op::QuadOp, &[ACROSS_Y]),
        "wave.active.countbits" => op(Op::WaveAllBitCount),
        "wave.all" => op(Op::WaveAllTrue),
        "wave.all.equal" => op(Op::WaveActiveAllEqual),
        "wave.any" => op(Op::WaveAnyTrue),
        "wave.ballot" => op(Op::WaveActiveBallot),
        "wave.get.lane.count" => op(Op::WaveGetLaneCount),
        "wave.getlaneindex" => op(Op::WaveGetLaneIndex),
        "wave.is.first.lane" => op(Op::WaveIsFirstLane),
        "wave.prefix.bit.count" => op(Op::WavePrefixBitCount),
        "wave.prefix.product" => Operation(Op::WavePrefixOp, &[PRODUCT, SIGNED]),
        "wave.prefix.sum" => Operation(Op::WavePrefixOp, &[SUM, SIGNED]),
        "wave.prefix.uproduct" => Operation(Op::WavePrefixOp, &[PRODUCT, UNSIGNED]),
        "wave.prefix.usum" => Operation(Op::WavePrefixOp, &[SUM, UNSIGNED]),
        "wave.product" => Operation(Op::WaveActiveOp, &[PRODUCT, SIGNED]),
        "wave.readlane" => op(Op::WaveReadLaneAt),
        "wave.reduce.and" => Operation(Op::WaveActiveBit, &[AND]),
        "wave.reduce.max" => Operation(Op::WaveActiveOp, &[MAX, SIGNED]),
        "wave.reduce.min" => Operation(Op::WaveActiveOp, &[MIN, SIGNED]),
        "wave.reduce.or" => Operation(Op::WaveActiveBit, &[OR]),
        "wave.reduce.sum" => Operation(Op::WaveActiveOp, &[SUM, SIGNED]),
        "wave.reduce.umax" => Operation(Op::WaveActiveOp, &[MAX, UNSIGNED]),
        "wave.reduce.umin" => Operation(Op::WaveActiveOp, &[MIN, UNSIGNED]),
        "wave.reduce.usum" => Operation(Op::WaveActiveOp, &[SUM, UNSIGNED]),
        "wave.reduce.xor" => Operation(Op::WaveActiveBit, &[XOR]),
        "wave.uproduct" => Operation(Op::WaveActiveOp, &[PRODUCT, UNSIGNED]),

        "resource.handlefrombinding" => Intrinsic::Binding { implicit: false },
        "resource.handlefromimplicitbinding" => Intrinsic::Binding { implicit: true },
        "resource.nonuniformindex" => Intrinsic::NonUniformIndex,
        "resource.getbasepointer" | "resource.getpointer" => Intrinsic::ResourcePointer,
        "resource.load.rawbuffer" | "resource.load.typedbuffer" => Resource(ResourceCall::Load),
        "resource.store.rawbuffer" | "resource.store.typedbuffer" => Resource(ResourceCall::Store),
        "resource.load.cbufferrow" => Resource(ResourceCall::Row),
        "resource.updatecounter" => Resource(ResourceCall::UpdateCounter),
        "resource.getdimensions.levels.xy" => Resource(Dimensions(&[0, 1, 3])),
        "resource.getdimensions.x" => Resource(Dimensions(&[0])),
        "resource.getdimensions.xy" => Resource(Dimensions(&[0, 1])),
        "resource.calculate.lod" => Resource(LevelOfDetail { clamped: true }),
        "resource.calculate.lod.unclamped" => Resource(LevelOfDetail { clamped: false }),
        "resource.gather" => texture(Op::TextureGather, &["sampler", "coord", "channel", "offset"]),
        "resource.gather.cmp" => {
            texture(Op::TextureGatherCmp, &["sampler", "coord", "compareValue", "channel", "offset"])
        }
        "resource.load.level" | "resource.load.ms" => {
            texture(Op::TextureLoad, &["coord", "mipLevelOrSampleCount", "offset"])
        }
        "resource.sample" => texture(Op::Sample, &["sampler", "coord", "offset"]),
        "resource.sample.clamp" => texture(Op::Sample, &["sampler", "coord", "offset", "clamp"]),
        "resource.samplebias" => texture(Op::SampleBias, &["sampler", "coord", "bias", "offset"]),
        "resource.samplebias.clamp" => texture(Op::SampleBias, &["sampler", "coord", "bias", "offset", "clamp"]),
        "resource.samplecmp" => texture(Op::SampleCmp, &["sampler", "coord", "compareValue", "offset"]),
        "resource.samplecmp.clamp" => texture(Op::SampleCmp, &["sampler", "coord", "compareValue", "offset", "clamp"]),
        "resource.samplecmplevelzero" => {
            texture(Op::SampleCmpLevelZero, &["sampler", "coord", "compareValue", "offset"])
        }
        "resource.samplegrad" => texture(Op::SampleGrad, &["sampler", "coord", "ddx", "ddy", "offset"]),
        "resource.samplegrad.clamp" => texture(Op::SampleGrad, &["sampler", "coord", "ddx", "ddy", "offset", "clamp"]),
        "resource.samplelevel" => texture(Op::SampleLevel, &["sampler", "coord", "LOD", "offset"]),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_read_up_to_its_types() {
        let operation = |name| Intrinsic::named(name).and_then(Intrinsic::operation);
        assert_eq!(operation("llvm.dx.wave.all"), Some(DxilOp::WaveAllTrue));
        assert_eq!(operation("llvm.dx.wave.all.equal.v4f32"), Some(DxilOp::WaveActiveAllEqual));
        assert_eq!(operation("llvm.dx.dot4add.i8packed"), Some(DxilOp::Dot4AddI8Packed));
        assert_eq!(operation("llvm.dx.resource.sample.clamp.v4f32.tdx.Texture_v4f32_0_0_0_2t"), Some(DxilOp::Sample));
        assert_eq!(Intrinsic::named("llvm.dx.wave.all.different"), None);
        assert_eq!(Intrinsic::named("sin"), None);
    }
}
