//! Every DXIL operation through shader model 6.9, under the function through which it is called.
//!
//! The numbers and names are the ABI's (DirectXShaderCompiler, `utils/hct/hctdb.py`). A row gives the opcode
//! and its overloads, and then what is unusual about it:
//!
//! - `since N`: it needs shader model 6.N;
//! - `linked N`: in a library 6.N will do, because the linker can rewrite it;
//! - `in [..]`: the stages that may use it;
//! - `sets [..]`: the flags that any call of it sets.

use super::{Effect, OperationClass, OperationRow, Overloads, Slot, stages};
use crate::dxil::ShaderFlags;

/// Skips the fallback when a value is given.
macro_rules! first {
    ($value:expr $(, $fallback:expr)*) => {
        $value
    };
}

macro_rules! operations {
    ($($class:ident($($first:ident: $first_slot:ident $(, $operand:ident: $slot:ident)*)?)
       -> $result:ident, $effect:ident {
        $($name:ident = $opcode:literal [$($overload:ident)*] $(since $since:literal)? $(linked $linked:literal)?
          $(in [$($stage:ident)+])? $(sets [$($flag:ident)+])?;)+
    })*) => {
        /// A DXIL operation. Its number is the first argument of a call.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::FromRepr)]
        #[repr(u32)]
        #[allow(non_camel_case_types, reason = "the ABI's own names")]
        pub enum DxilOp {
            $($($name = $opcode,)+)*
        }

        impl DxilOp {
            /// Its name, as in `ThreadId`.
            pub fn name(self) -> &'static str {
                match self {
                    $($(Self::$name => stringify!($name),)+)*
                }
            }

            /// The function through which it is called.
            pub fn class(self) -> &'static OperationClass {
                match self {
                    $($(Self::$name)|+ => &OperationClass {
                        name: stringify!($class),
                        operand_names: concat!($(stringify!($first) $(, ",", stringify!($operand))*)?),
                        operands: &[$(Slot::$first_slot $(, Slot::$slot)*)?],
                        result: Slot::$result,
                        effect: Effect::$effect,
                    },)*
                }
            }

            pub(super) fn row(self) -> OperationRow {
                match self {
                    $($(Self::$name => const { OperationRow {
                        overloads: Overloads::empty()$(.union(Overloads::$overload))*,
                        minor: first!($($since,)? 0),
                        linked_minor: first!($($linked,)? $($since,)? 0),
                        stages: first!($($(stages::$stage)|+,)? stages::ALL),
                        flags: ShaderFlags::empty()$($(.union(ShaderFlags::$flag))+)?,
                    } },)+)*
                }
            }
        }
    };
}

operations! {
    tempRegLoad(index: I32) -> Overload, ReadOnly { TempRegLoad = 0 [F16 F32 I16 I32]; }
    tempRegStore(index: I32, value: Overload) -> Void, Writes { TempRegStore = 1 [F16 F32 I16 I32]; }
    minPrecXRegLoad(regIndex: F32Pointer, index: I32, component: I8) -> Overload, ReadOnly {
        MinPrecXRegLoad = 2 [F16 I16];
    }
    minPrecXRegStore(regIndex: F32Pointer, index: I32, component: I8, value: Overload) -> Void, Writes {
        MinPrecXRegStore = 3 [F16 I16];
    }
    loadInput(inputSigId: I32, rowIndex: I32, colIndex: I8, gsVertexAxis: I32) -> Overload, ReadNone {
        LoadInput = 4 [F16 F32 I16 I32];
    }
    storeOutput(outputSigId: I32, rowIndex: I32, colIndex: I8, value: Overload) -> Void, Writes {
        StoreOutput = 5 [F16 F32 I16 I32];
    }
    unary(value: Overload) -> Overload, ReadNone {
        FAbs = 6 [F16 F32 F64 VECTORS];
        Saturate = 7 [F16 F32 F64 VECTORS];
        Cos = 12 [F16 F32 VECTORS];
        Sin = 13 [F16 F32 VECTORS];
        Tan = 14 [F16 F32 VECTORS];
        Acos = 15 [F16 F32 VECTORS];
        Asin = 16 [F16 F32 VECTORS];
        Atan = 17 [F16 F32 VECTORS];
        Hcos = 18 [F16 F32 VECTORS];
        Hsin = 19 [F16 F32 VECTORS];
        Htan = 20 [F16 F32 VECTORS];
        Exp = 21 [F16 F32 VECTORS];
        Frc = 22 [F16 F32 VECTORS];
        Log = 23 [F16 F32 VECTORS];
        Sqrt = 24 [F16 F32 VECTORS];
        Rsqrt = 25 [F16 F32 VECTORS];
        Round_ne = 26 [F16 F32 VECTORS];
        Round_ni = 27 [F16 F32 VECTORS];
        Round_pi = 28 [F16 F32 VECTORS];
        Round_z = 29 [F16 F32 VECTORS];
        Bfrev = 30 [I16 I32 I64 VECTORS];
        DerivCoarseX = 83 [F16 F32 VECTORS] in [QUADS] sets [USES_DERIVATIVES];
        DerivCoarseY = 84 [F16 F32 VECTORS] in [QUADS] sets [USES_DERIVATIVES];
        DerivFineX = 85 [F16 F32 VECTORS] in [QUADS] sets [USES_DERIVATIVES];
        DerivFineY = 86 [F16 F32 VECTORS] in [QUADS] sets [USES_DERIVATIVES];
    }
    isSpecialFloat(value: Overload) -> I1PerLane, ReadNone {
        IsNaN = 8 [F16 F32 VECTORS];
        IsInf = 9 [F16 F32 VECTORS];
        IsFinite = 10 [F16 F32 VECTORS];
        IsNormal = 11 [F16 F32 VECTORS];
    }
    unaryBits(value: Overload) -> I32PerLane, ReadNone {
        Countbits = 31 [I16 I32 I64 VECTORS];
        FirstbitLo = 32 [I16 I32 I64 VECTORS];
        FirstbitHi = 33 [I16 I32 I64 VECTORS];
        FirstbitSHi = 34 [I16 I32 I64 VECTORS];
    }
    binary(a: Overload, b: Overload) -> Overload, ReadNone {
        FMax = 35 [F16 F32 F64 VECTORS];
        FMin = 36 [F16 F32 F64 VECTORS];
        IMax = 37 [I16 I32 I64 VECTORS];
        IMin = 38 [I16 I32 I64 VECTORS];
        UMax = 39 [I16 I32 I64 VECTORS];
        UMin = 40 [I16 I32 I64 VECTORS];
    }
    binaryWithTwoOuts(a: Overload, b: Overload) -> TwoI32, ReadNone {
        IMul = 41 [I32];
        UMul = 42 [I32];
        UDiv = 43 [I32];
    }
    binaryWithCarryOrBorrow(a: Overload, b: Overload) -> I32WithCarry, ReadNone {
        UAddc = 44 [I32];
        USubb = 45 [I32];
    }
    tertiary(a: Overload, b: Overload, c: Overload) -> Overload, ReadNone {
        FMad = 46 [F16 F32 F64 VECTORS];
        Fma = 47 [F64 VECTORS];
        IMad = 48 [I16 I32 I64 VECTORS];
        UMad = 49 [I16 I32 I64 VECTORS];
        Msad = 50 [I32] sets [SHADER_EXTENSIONS];
        Ibfe = 51 [I32];
        Ubfe = 52 [I32];
    }
    quaternary(width: Overload, offset: Overload, value: Overload, replacedValue: Overload) -> Overload, ReadNone {
        Bfi = 53 [I32];
    }
    dot2(ax: Overload, ay: Overload, bx: Overload, by: Overload) -> Overload, ReadNone { Dot2 = 54 [F16 F32]; }
    dot3(ax: Overload, ay: Overload, az: Overload, bx: Overload, by: Overload, bz: Overload) -> Overload, ReadNone {
        Dot3 = 55 [F16 F32];
    }
    dot4(
        ax: Overload, ay: Overload, az: Overload, aw: Overload, bx: Overload, by: Overload, bz: Overload, bw: Overload
    ) -> Overload, ReadNone {
        Dot4 = 56 [F16 F32];
    }
    createHandle(resourceClass: I8, rangeId: I32, index: I32, nonUniformIndex: I1) -> Handle, ReadOnly {
        CreateHandle = 57 [];
    }
    cbufferLoad(handle: Handle, byteOffset: I32, alignment: I32) -> Overload, ReadOnly {
        CBufferLoad = 58 [F16 F32 F64 I8 I16 I32 I64];
    }
    cbufferLoadLegacy(handle: Handle, regIndex: I32) -> CBufRet, ReadOnly {
        CBufferLoadLegacy = 59 [F16 F32 F64 I16 I32 I64];
    }
    sample(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, clamp: F32
    ) -> ResRet, ReadOnly {
        Sample = 60 [F16 F32 I16 I32] in [QUADS] sets [USES_DERIVATIVES];
    }
    sampleBias(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, bias: F32, clamp: F32
    ) -> ResRet, ReadOnly {
        SampleBias = 61 [F16 F32 I16 I32] in [QUADS] sets [USES_DERIVATIVES];
    }
    sampleLevel(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, LOD: F32
    ) -> ResRet, ReadOnly {
        SampleLevel = 62 [F16 F32 I16 I32];
    }
    sampleGrad(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> ResRet, ReadOnly {
        SampleGrad = 63 [F16 F32 I16 I32];
    }
    sampleCmp(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, clamp: F32
    ) -> ResRet, ReadOnly {
        SampleCmp = 64 [F16 F32] in [QUADS] sets [USES_DERIVATIVES];
    }
    sampleCmpLevelZero(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32
    ) -> ResRet, ReadOnly {
        SampleCmpLevelZero = 65 [F16 F32];
    }
    textureLoad(
        srv: Handle, mipLevelOrSampleCount: I32, coord0: I32, coord1: I32, coord2: I32, offset0: I32, offset1: I32,
        offset2: I32
    ) -> ResRet, ReadOnly {
        TextureLoad = 66 [F16 F32 I16 I32];
    }
    textureStore(
        srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: Overload, value1: Overload, value2: Overload,
        value3: Overload, mask: I8
    ) -> Void, Writes {
        TextureStore = 67 [F16 F32 I16 I32];
    }
    bufferLoad(srv: Handle, index: I32, wot: I32) -> ResRet, ReadOnly { BufferLoad = 68 [F16 F32 I16 I32]; }
    bufferStore(
        uav: Handle, coord0: I32, coord1: I32, value0: Overload, value1: Overload, value2: Overload, value3: Overload,
        mask: I8
    ) -> Void, Writes {
        BufferStore = 69 [F16 F32 I16 I32];
    }
    bufferUpdateCounter(uav: Handle, inc: I8) -> I32, Writes { BufferUpdateCounter = 70 []; }
    checkAccessFullyMapped(status: Overload) -> I1, ReadOnly {
        CheckAccessFullyMapped = 71 [I32] sets [TILED_RESOURCES];
    }
    getDimensions(handle: Handle, mipLevel: I32) -> Dimensions, ReadOnly { GetDimensions = 72 []; }
    textureGather(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        channel: I32
    ) -> ResRet, ReadOnly {
        TextureGather = 73 [F16 F32 I16 I32];
    }
    textureGatherCmp(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        channel: I32, compareValue: F32
    ) -> ResRet, ReadOnly {
        TextureGatherCmp = 74 [F16 F32 I16 I32];
    }
    texture2DMSGetSamplePosition(srv: Handle, index: I32) -> SamplePos, ReadOnly {
        Texture2DMSGetSamplePosition = 75 [];
    }
    renderTargetGetSamplePosition(index: I32) -> SamplePos, ReadOnly {
        RenderTargetGetSamplePosition = 76 [] in [PIXEL];
    }
    renderTargetGetSampleCount() -> I32, ReadOnly { RenderTargetGetSampleCount = 77 [] in [PIXEL]; }
    atomicBinOp(
        handle: Handle, atomicOp: I32, offset0: I32, offset1: I32, offset2: I32, newValue: Overload
    ) -> Overload, Writes {
        AtomicBinOp = 78 [I32 I64];
    }
    atomicCompareExchange(
        handle: Handle, offset0: I32, offset1: I32, offset2: I32, compareValue: Overload, newValue: Overload
    ) -> Overload, Writes {
        AtomicCompareExchange = 79 [I32 I64];
    }
    barrier(barrierMode: I32) -> Void, NoDuplicate { Barrier = 80 []; }
    calculateLOD(
        handle: Handle, sampler: Handle, coord0: Overload, coord1: Overload, coord2: Overload, clamped: I1
    ) -> F32, ReadOnly {
        CalculateLOD = 81 [F32] in [QUADS] sets [USES_DERIVATIVES];
    }
    discard(condition: I1) -> Void, Writes { Discard = 82 [] in [PIXEL]; }
    evalSnapped(
        inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, offsetX: I32, offsetY: I32
    ) -> Overload, ReadNone {
        EvalSnapped = 87 [F16 F32] in [PIXEL];
    }
    evalSampleIndex(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, sampleIndex: I32) -> Overload, ReadNone {
        EvalSampleIndex = 88 [F16 F32] in [PIXEL];
    }
    evalCentroid(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8) -> Overload, ReadNone {
        EvalCentroid = 89 [F16 F32] in [PIXEL];
    }
    sampleIndex() -> Overload, ReadNone { SampleIndex = 90 [I32] in [PIXEL]; }
    coverage() -> Overload, ReadNone { Coverage = 91 [I32] in [PIXEL]; }
    innerCoverage() -> Overload, ReadNone { InnerCoverage = 92 [I32] in [PIXEL] sets [INNER_COVERAGE]; }
    threadId(component: I32) -> Overload, ReadNone { ThreadId = 93 [I32] in [GROUPS]; }
    groupId(component: I32) -> Overload, ReadNone { GroupId = 94 [I32] in [GROUPS]; }
    threadIdInGroup(component: I32) -> Overload, ReadNone { ThreadIdInGroup = 95 [I32] in [GROUPS]; }
    flattenedThreadIdInGroup() -> Overload, ReadNone { FlattenedThreadIdInGroup = 96 [I32] in [GROUPS]; }
    emitStream(streamId: I8) -> Void, Writes { EmitStream = 97 [] in [GEOMETRY]; }
    cutStream(streamId: I8) -> Void, Writes { CutStream = 98 [] in [GEOMETRY]; }
    emitThenCutStream(streamId: I8) -> Void, Writes { EmitThenCutStream = 99 [] in [GEOMETRY]; }
    gsInstanceID() -> Overload, ReadNone { GSInstanceID = 100 [I32] in [GEOMETRY]; }
    makeDouble(lo: I32, hi: I32) -> Overload, ReadNone { MakeDouble = 101 [F64]; }
    splitDouble(value: Overload) -> SplitDouble, ReadNone { SplitDouble = 102 [F64]; }
    loadOutputControlPoint(inputSigId: I32, row: I32, col: I8, index: I32) -> Overload, ReadNone {
        LoadOutputControlPoint = 103 [F16 F32 I16 I32] in [HULL DOMAIN];
    }
    loadPatchConstant(inputSigId: I32, row: I32, col: I8) -> Overload, ReadNone {
        LoadPatchConstant = 104 [F16 F32 I16 I32] in [HULL DOMAIN];
    }
    domainLocation(component: I8) -> Overload, ReadNone { DomainLocation = 105 [F32] in [DOMAIN]; }
    storePatchConstant(outputSigID: I32, row: I32, col: I8, value: Overload) -> Void, Writes {
        StorePatchConstant = 106 [F16 F32 I16 I32] in [HULL];
    }
    outputControlPointID() -> Overload, ReadNone { OutputControlPointID = 107 [I32] in [HULL]; }
    primitiveID() -> Overload, ReadNone { PrimitiveID = 108 [I32] in [HULL DOMAIN GEOMETRY]; }
    cycleCounterLegacy() -> TwoI32, Writes { CycleCounterLegacy = 109 []; }
    waveIsFirstLane() -> I1, Writes { WaveIsFirstLane = 110 [] sets [WAVE_OPS]; }
    waveGetLaneIndex() -> I32, ReadOnly { WaveGetLaneIndex = 111 [] sets [WAVE_OPS]; }
    waveGetLaneCount() -> I32, ReadNone { WaveGetLaneCount = 112 [] sets [WAVE_OPS]; }
    waveAnyTrue(cond: I1) -> I1, Writes { WaveAnyTrue = 113 [] sets [WAVE_OPS]; }
    waveAllTrue(cond: I1) -> I1, Writes { WaveAllTrue = 114 [] sets [WAVE_OPS]; }
    waveActiveAllEqual(value: Overload) -> I1PerLane, Writes {
        WaveActiveAllEqual = 115 [F16 F32 F64 I1 I8 I16 I32 I64 VECTORS] sets [WAVE_OPS];
    }
    waveActiveBallot(cond: I1) -> FourI32, Writes { WaveActiveBallot = 116 [] sets [WAVE_OPS]; }
    waveReadLaneAt(value: Overload, lane: I32) -> Overload, Writes {
        WaveReadLaneAt = 117 [F16 F32 F64 I1 I8 I16 I32 I64 VECTORS] sets [WAVE_OPS];
    }
    waveReadLaneFirst(value: Overload) -> Overload, Writes {
        WaveReadLaneFirst = 118 [F16 F32 F64 I1 I8 I16 I32 I64 VECTORS] sets [WAVE_OPS];
    }
    waveActiveOp(value: Overload, op: I8, sop: I8) -> Overload, Writes {
        WaveActiveOp = 119 [F16 F32 F64 I1 I8 I16 I32 I64 VECTORS] sets [WAVE_OPS];
    }
    waveActiveBit(value: Overload, op: I8) -> Overload, Writes {
        WaveActiveBit = 120 [I8 I16 I32 I64 VECTORS] sets [WAVE_OPS];
    }
    wavePrefixOp(value: Overload, op: I8, sop: I8) -> Overload, Writes {
        WavePrefixOp = 121 [F16 F32 F64 I8 I16 I32 I64 VECTORS] sets [WAVE_OPS];
    }
    quadReadLaneAt(value: Overload, quadLane: I32) -> Overload, Writes {
        QuadReadLaneAt = 122 [F16 F32 F64 I1 I8 I16 I32 I64 VECTORS] in [QUADS] sets [WAVE_OPS];
    }
    quadOp(value: Overload, op: I8) -> Overload, Writes {
        QuadOp = 123 [F16 F32 F64 I8 I16 I32 I64 VECTORS] in [QUADS] sets [WAVE_OPS];
    }
    bitcastI16toF16(value: I16) -> F16, ReadNone { BitcastI16toF16 = 124 []; }
    bitcastF16toI16(value: F16) -> I16, ReadNone { BitcastF16toI16 = 125 []; }
    bitcastI32toF32(value: I32) -> F32, ReadNone { BitcastI32toF32 = 126 []; }
    bitcastF32toI32(value: F32) -> I32, ReadNone { BitcastF32toI32 = 127 []; }
    bitcastI64toF64(value: I64) -> F64, ReadNone { BitcastI64toF64 = 128 []; }
    bitcastF64toI64(value: F64) -> I64, ReadNone { BitcastF64toI64 = 129 []; }
    legacyF32ToF16(value: F32) -> I32, ReadNone { LegacyF32ToF16 = 130 []; }
    legacyF16ToF32(value: I32) -> F32, ReadNone { LegacyF16ToF32 = 131 []; }
    legacyDoubleToFloat(value: F64) -> F32, ReadNone { LegacyDoubleToFloat = 132 []; }
    legacyDoubleToSInt32(value: F64) -> I32, ReadNone { LegacyDoubleToSInt32 = 133 []; }
    legacyDoubleToUInt32(value: F64) -> I32, ReadNone { LegacyDoubleToUInt32 = 134 []; }
    waveAllOp(value: I1) -> I32, Writes { WaveAllBitCount = 135 [] sets [WAVE_OPS]; }
    wavePrefixOp(value: I1) -> I32, Writes { WavePrefixBitCount = 136 [] sets [WAVE_OPS]; }
    attributeAtVertex(inputSigId: I32, inputRowIndex: I32, inputColIndex: I8, VertexID: I8) -> Overload, ReadNone {
        AttributeAtVertex = 137 [F16 F32 I16 I32] since 1 in [PIXEL] sets [BARYCENTRICS];
    }
    viewID() -> Overload, ReadNone { ViewID = 138 [I32] since 1 in [GRAPHICS] sets [VIEW_ID]; }
    rawBufferLoad(srv: Handle, index: I32, elementOffset: I32, mask: I8, alignment: I32) -> ResRet, ReadOnly {
        RawBufferLoad = 139 [F16 F32 F64 I16 I32 I64] since 2 linked 0;
    }
    rawBufferStore(
        uav: Handle, index: I32, elementOffset: I32, value0: Overload, value1: Overload, value2: Overload,
        value3: Overload, mask: I8, alignment: I32
    ) -> Void, Writes {
        RawBufferStore = 140 [F16 F32 F64 I16 I32 I64] since 2 linked 0;
    }
    instanceID() -> Overload, ReadNone { InstanceID = 141 [I32] since 3 in [HIT]; }
    instanceIndex() -> Overload, ReadNone { InstanceIndex = 142 [I32] since 3 in [HIT]; }
    hitKind() -> Overload, ReadNone { HitKind = 143 [I32] since 3 in [HIT]; }
    rayFlags() -> Overload, ReadNone { RayFlags = 144 [I32] since 3 in [HIT MISS]; }
    dispatchRaysIndex(col: I8) -> Overload, ReadNone { DispatchRaysIndex = 145 [I32] since 3 in [RAYS]; }
    dispatchRaysDimensions(col: I8) -> Overload, ReadNone { DispatchRaysDimensions = 146 [I32] since 3 in [RAYS]; }
    worldRayOrigin(col: I8) -> Overload, ReadNone { WorldRayOrigin = 147 [F32] since 3 in [HIT MISS]; }
    worldRayDirection(col: I8) -> Overload, ReadNone { WorldRayDirection = 148 [F32] since 3 in [HIT MISS]; }
    objectRayOrigin(col: I8) -> Overload, ReadNone { ObjectRayOrigin = 149 [F32] since 3 in [HIT]; }
    objectRayDirection(col: I8) -> Overload, ReadNone { ObjectRayDirection = 150 [F32] since 3 in [HIT]; }
    objectToWorld(row: I32, col: I8) -> Overload, ReadNone { ObjectToWorld = 151 [F32] since 3 in [HIT]; }
    worldToObject(row: I32, col: I8) -> Overload, ReadNone { WorldToObject = 152 [F32] since 3 in [HIT]; }
    rayTMin() -> Overload, ReadNone { RayTMin = 153 [F32] since 3 in [HIT MISS]; }
    rayTCurrent() -> Overload, ReadOnly { RayTCurrent = 154 [F32] since 3 in [HIT MISS]; }
    ignoreHit() -> Void, NoReturn { IgnoreHit = 155 [] since 3 in [ANY_HIT]; }
    acceptHitAndEndSearch() -> Void, NoReturn { AcceptHitAndEndSearch = 156 [] since 3 in [ANY_HIT]; }
    traceRay(
        AccelerationStructure: Handle, RayFlags: I32, InstanceInclusionMask: I32, RayContributionToHitGroupIndex: I32,
        MultiplierForGeometryContributionToShaderIndex: I32, MissShaderIndex: I32, Origin_X: F32, Origin_Y: F32,
        Origin_Z: F32, TMin: F32, Direction_X: F32, Direction_Y: F32, Direction_Z: F32, TMax: F32, payload: Overload
    ) -> Void, Writes {
        TraceRay = 157 [STRUCT_POINTER] since 3 in [TRACING];
    }
    reportHit(THit: F32, HitKind: I32, Attributes: Overload) -> I1, Writes {
        ReportHit = 158 [STRUCT_POINTER] since 3 in [LIBRARY INTERSECTION];
    }
    callShader(ShaderIndex: I32, Parameter: Overload) -> Void, Writes {
        CallShader = 159 [STRUCT_POINTER] since 3 in [TRACING CALLABLE];
    }
    createHandleForLib(Resource: Overload) -> Handle, ReadOnly { CreateHandleForLib = 160 [RESOURCE] since 3 linked 0; }
    primitiveIndex() -> Overload, ReadNone { PrimitiveIndex = 161 [I32] since 3 in [HIT]; }
    dot2AddHalf(acc: Overload, ax: F16, ay: F16, bx: F16, by: F16) -> Overload, ReadNone {
        Dot2AddHalf = 162 [F32] since 4;
    }
    dot4AddPacked(acc: Overload, a: I32, b: I32) -> Overload, ReadNone {
        Dot4AddI8Packed = 163 [I32] since 4;
        Dot4AddU8Packed = 164 [I32] since 4;
    }
    waveMatch(value: Overload) -> FourI32, Writes {
        WaveMatch = 165 [F16 F32 F64 I8 I16 I32 I64 VECTORS] since 5 sets [WAVE_OPS];
    }
    waveMultiPrefixOp(
        value: Overload, mask0: I32, mask1: I32, mask2: I32, mask3: I32, op: I8, sop: I8
    ) -> Overload, Writes {
        WaveMultiPrefixOp = 166 [F16 F32 F64 I8 I16 I32 I64 VECTORS] since 5 sets [WAVE_OPS];
    }
    waveMultiPrefixBitCount(value: I1, mask0: I32, mask1: I32, mask2: I32, mask3: I32) -> I32, Writes {
        WaveMultiPrefixBitCount = 167 [] since 5 sets [WAVE_OPS];
    }
    setMeshOutputCounts(numVertices: I32, numPrimitives: I32) -> Void, Writes {
        SetMeshOutputCounts = 168 [] since 5 in [MESH];
    }
    emitIndices(PrimitiveIndex: I32, VertexIndex0: I32, VertexIndex1: I32, VertexIndex2: I32) -> Void, Writes {
        EmitIndices = 169 [] since 5 in [MESH];
    }
    getMeshPayload() -> Overload, ReadOnly { GetMeshPayload = 170 [STRUCT_POINTER] since 5 in [MESH]; }
    storeVertexOutput(
        outputSigId: I32, rowIndex: I32, colIndex: I8, value: Overload, vertexIndex: I32
    ) -> Void, Writes {
        StoreVertexOutput = 171 [F16 F32 I16 I32] since 5 in [MESH];
    }
    storePrimitiveOutput(
        outputSigId: I32, rowIndex: I32, colIndex: I8, value: Overload, primitiveIndex: I32
    ) -> Void, Writes {
        StorePrimitiveOutput = 172 [F16 F32 I16 I32] since 5 in [MESH];
    }
    dispatchMesh(
        threadGroupCountX: I32, threadGroupCountY: I32, threadGroupCountZ: I32, payload: Overload
    ) -> Void, Writes {
        DispatchMesh = 173 [STRUCT_POINTER] since 5 in [AMPLIFICATION];
    }
    writeSamplerFeedback(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, clamp: F32
    ) -> Void, Writes {
        WriteSamplerFeedback = 174 [] since 5 in [LIBRARY PIXEL] sets [SAMPLER_FEEDBACK];
    }
    writeSamplerFeedbackBias(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, bias: F32,
        clamp: F32
    ) -> Void, Writes {
        WriteSamplerFeedbackBias = 175 [] since 5 in [LIBRARY PIXEL] sets [SAMPLER_FEEDBACK];
    }
    writeSamplerFeedbackLevel(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, lod: F32
    ) -> Void, Writes {
        WriteSamplerFeedbackLevel = 176 [] since 5 sets [SAMPLER_FEEDBACK];
    }
    writeSamplerFeedbackGrad(
        feedbackTex: Handle, sampledTex: Handle, sampler: Handle, c0: F32, c1: F32, c2: F32, c3: F32, ddx0: F32,
        ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> Void, Writes {
        WriteSamplerFeedbackGrad = 177 [] since 5 sets [SAMPLER_FEEDBACK];
    }
    allocateRayQuery(constRayFlags: I32) -> I32, Writes {
        AllocateRayQuery = 178 [] since 5 sets [RAYTRACING_TIER_1_1];
    }
    rayQuery_TraceRayInline(
        rayQueryHandle: I32, accelerationStructure: Handle, rayFlags: I32, instanceInclusionMask: I32, origin_X: F32,
        origin_Y: F32, origin_Z: F32, tMin: F32, direction_X: F32, direction_Y: F32, direction_Z: F32, tMax: F32
    ) -> Void, Writes {
        RayQuery_TraceRayInline = 179 [] since 5;
    }
    rayQuery_Proceed(rayQueryHandle: I32) -> Overload, Writes { RayQuery_Proceed = 180 [I1] since 5; }
    rayQuery_Abort(rayQueryHandle: I32) -> Void, Writes { RayQuery_Abort = 181 [] since 5; }
    rayQuery_CommitNonOpaqueTriangleHit(rayQueryHandle: I32) -> Void, Writes {
        RayQuery_CommitNonOpaqueTriangleHit = 182 [] since 5;
    }
    rayQuery_CommitProceduralPrimitiveHit(rayQueryHandle: I32, t: F32) -> Void, Writes {
        RayQuery_CommitProceduralPrimitiveHit = 183 [] since 5;
    }
    rayQuery_StateScalar(rayQueryHandle: I32) -> Overload, ReadOnly {
        RayQuery_CommittedStatus = 184 [I32] since 5;
        RayQuery_CandidateType = 185 [I32] since 5;
        RayQuery_CandidateProceduralPrimitiveNonOpaque = 190 [I1] since 5;
        RayQuery_CandidateTriangleFrontFace = 191 [I1] since 5;
        RayQuery_CommittedTriangleFrontFace = 192 [I1] since 5;
        RayQuery_RayFlags = 195 [I32] since 5;
        RayQuery_RayTMin = 198 [F32] since 5;
        RayQuery_CandidateTriangleRayT = 199 [F32] since 5;
        RayQuery_CommittedRayT = 200 [F32] since 5;
        RayQuery_CandidateInstanceIndex = 201 [I32] since 5;
        RayQuery_CandidateInstanceID = 202 [I32] since 5;
        RayQuery_CandidateGeometryIndex = 203 [I32] since 5;
        RayQuery_CandidatePrimitiveIndex = 204 [I32] since 5;
        RayQuery_CommittedInstanceIndex = 207 [I32] since 5;
        RayQuery_CommittedInstanceID = 208 [I32] since 5;
        RayQuery_CommittedGeometryIndex = 209 [I32] since 5;
        RayQuery_CommittedPrimitiveIndex = 210 [I32] since 5;
        RayQuery_CandidateInstanceContributionToHitGroupIndex = 214 [I32] since 5;
        RayQuery_CommittedInstanceContributionToHitGroupIndex = 215 [I32] since 5;
    }
    rayQuery_StateMatrix(rayQueryHandle: I32, row: I32, col: I8) -> Overload, ReadOnly {
        RayQuery_CandidateObjectToWorld3x4 = 186 [F32] since 5;
        RayQuery_CandidateWorldToObject3x4 = 187 [F32] since 5;
        RayQuery_CommittedObjectToWorld3x4 = 188 [F32] since 5;
        RayQuery_CommittedWorldToObject3x4 = 189 [F32] since 5;
    }
    rayQuery_StateVector(rayQueryHandle: I32, component: I8) -> Overload, ReadOnly {
        RayQuery_CandidateTriangleBarycentrics = 193 [F32] since 5;
        RayQuery_CommittedTriangleBarycentrics = 194 [F32] since 5;
        RayQuery_WorldRayOrigin = 196 [F32] since 5;
        RayQuery_WorldRayDirection = 197 [F32] since 5;
        RayQuery_CandidateObjectRayOrigin = 205 [F32] since 5;
        RayQuery_CandidateObjectRayDirection = 206 [F32] since 5;
        RayQuery_CommittedObjectRayOrigin = 211 [F32] since 5;
        RayQuery_CommittedObjectRayDirection = 212 [F32] since 5;
    }
    geometryIndex() -> Overload, ReadNone { GeometryIndex = 213 [I32] since 5 in [HIT] sets [RAYTRACING_TIER_1_1]; }
    annotateHandle(res: Handle, props: ResourceProperties) -> Handle, ReadNone {
        AnnotateHandle = 216 [] since 6 linked 0;
    }
    createHandleFromBinding(bind: ResBind, index: I32, nonUniformIndex: I1) -> Handle, ReadNone {
        CreateHandleFromBinding = 217 [] since 6 linked 0;
    }
    createHandleFromHeap(index: I32, samplerHeap: I1, nonUniformIndex: I1) -> Handle, ReadNone {
        CreateHandleFromHeap = 218 [] since 6;
    }
    unpack4x8(unpackMode: I8, pk: I32) -> FourOfOverload, ReadNone { Unpack4x8 = 219 [I16 I32] since 6; }
    pack4x8(packMode: I8, x: Overload, y: Overload, z: Overload, w: Overload) -> I32, ReadNone {
        Pack4x8 = 220 [I16 I32] since 6;
    }
    isHelperLane() -> Overload, ReadOnly { IsHelperLane = 221 [I1] since 6; }
    quadVote(cond: I1, op: I8) -> I1PerLane, Writes { QuadVote = 222 [I1] since 7 linked 0 in [QUADS] sets [WAVE_OPS]; }
    textureGatherRaw(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32
    ) -> ResRet, ReadOnly {
        TextureGatherRaw = 223 [I16 I32 I64] since 7 sets [ADVANCED_TEXTURE_OPS];
    }
    sampleCmpLevel(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, lod: F32
    ) -> ResRet, ReadOnly {
        SampleCmpLevel = 224 [F16 F32] since 7 sets [ADVANCED_TEXTURE_OPS];
    }
    textureStoreSample(
        srv: Handle, coord0: I32, coord1: I32, coord2: I32, value0: Overload, value1: Overload, value2: Overload,
        value3: Overload, mask: I8, sampleIdx: I32
    ) -> Void, Writes {
        TextureStoreSample = 225 [F16 F32 I16 I32] since 7 sets [ADVANCED_TEXTURE_OPS WRITEABLE_MSAA_TEXTURES];
    }
    allocateNodeOutputRecords(output: NodeHandle, numRecords: I32, perThread: I1) -> NodeRecordHandle, Writes {
        AllocateNodeOutputRecords = 238 [] since 8 in [NODE];
    }
    getNodeRecordPtr(recordhandle: NodeRecordHandle, arrayIndex: I32) -> Overload, ReadNone {
        GetNodeRecordPtr = 239 [STRUCT_POINTER] since 8 in [NODE];
    }
    incrementOutputCount(output: NodeHandle, count: I32, perThread: I1) -> Void, Writes {
        IncrementOutputCount = 240 [] since 8 in [NODE];
    }
    outputComplete(output: NodeRecordHandle) -> Void, Writes { OutputComplete = 241 [] since 8 in [NODE]; }
    getInputRecordCount(input: NodeRecordHandle) -> I32, ReadOnly { GetInputRecordCount = 242 [] since 8 in [NODE]; }
    finishedCrossGroupSharing(input: NodeRecordHandle) -> I1, Writes {
        FinishedCrossGroupSharing = 243 [] since 8 in [NODE];
    }
    barrierByMemoryType(MemoryTypeFlags: I32, SemanticFlags: I32) -> Void, NoDuplicate {
        BarrierByMemoryType = 244 [] since 8 linked 0;
    }
    barrierByMemoryHandle(object: Handle, SemanticFlags: I32) -> Void, NoDuplicate {
        BarrierByMemoryHandle = 245 [] since 8;
    }
    barrierByNodeRecordHandle(object: NodeRecordHandle, SemanticFlags: I32) -> Void, NoDuplicate {
        BarrierByNodeRecordHandle = 246 [] since 8 in [NODE];
    }
    createNodeOutputHandle(MetadataIdx: I32) -> NodeHandle, ReadNone {
        CreateNodeOutputHandle = 247 [] since 8 in [NODE];
    }
    indexNodeHandle(NodeOutputHandle: NodeHandle, ArrayIndex: I32) -> NodeHandle, ReadNone {
        IndexNodeHandle = 248 [] since 8 in [NODE];
    }
    annotateNodeHandle(node: NodeHandle, props: NodeInfo) -> NodeHandle, ReadNone {
        AnnotateNodeHandle = 249 [] since 8 in [NODE];
    }
    createNodeInputRecordHandle(MetadataIdx: I32) -> NodeRecordHandle, ReadNone {
        CreateNodeInputRecordHandle = 250 [] since 8 in [NODE];
    }
    annotateNodeRecordHandle(noderecord: NodeRecordHandle, props: NodeRecordInfo) -> NodeRecordHandle, ReadNone {
        AnnotateNodeRecordHandle = 251 [] since 8 in [NODE];
    }
    nodeOutputIsValid(output: NodeHandle) -> I1, ReadOnly { NodeOutputIsValid = 252 [] since 8 in [NODE]; }
    getRemainingRecursionLevels() -> I32, ReadOnly { GetRemainingRecursionLevels = 253 [] since 8 in [NODE]; }
    sampleCmpGrad(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, ddx0: F32, ddx1: F32, ddx2: F32, ddy0: F32, ddy1: F32, ddy2: F32, clamp: F32
    ) -> ResRet, ReadOnly {
        SampleCmpGrad = 254 [F16 F32] since 8 sets [SAMPLE_CMP_GRADIENT_OR_BIAS];
    }
    sampleCmpBias(
        srv: Handle, sampler: Handle, coord0: F32, coord1: F32, coord2: F32, coord3: F32, offset0: I32, offset1: I32,
        offset2: I32, compareValue: F32, bias: F32, clamp: F32
    ) -> ResRet, ReadOnly {
        SampleCmpBias = 255 [F16 F32] since 8 in [QUADS] sets [SAMPLE_CMP_GRADIENT_OR_BIAS USES_DERIVATIVES];
    }
    startVertexLocation() -> Overload, ReadNone {
        StartVertexLocation = 256 [I32] since 8 in [VERTEX] sets [EXTENDED_COMMAND_INFO];
    }
    startInstanceLocation() -> Overload, ReadNone {
        StartInstanceLocation = 257 [I32] since 8 in [VERTEX] sets [EXTENDED_COMMAND_INFO];
    }
    allocateRayQuery2(constRayFlags: I32, constRayQueryFlags: I32) -> I32, Writes {
        AllocateRayQuery2 = 258 [] since 9 sets [RAYTRACING_TIER_1_1];
    }
    hitObject_TraceRay(
        accelerationStructure: Handle, rayFlags: I32, instanceInclusionMask: I32, rayContributionToHitGroupIndex: I32,
        multiplierForGeometryContributionToHitGroupIndex: I32, missShaderIndex: I32, Origin_X: F32, Origin_Y: F32,
        Origin_Z: F32, TMin: F32, Direction_X: F32, Direction_Y: F32, Direction_Z: F32, TMax: F32, payload: Overload
    ) -> HitObject, Writes {
        HitObject_TraceRay = 262 [STRUCT_POINTER] since 9 in [TRACING];
    }
    hitObject_FromRayQuery(rayQueryHandle: I32) -> HitObject, ReadOnly {
        HitObject_FromRayQuery = 263 [] since 9 in [TRACING];
    }
    hitObject_FromRayQueryWithAttrs(
        rayQueryHandle: I32, HitKind: I32, CommittedAttribs: Overload
    ) -> HitObject, ReadOnly {
        HitObject_FromRayQueryWithAttrs = 264 [STRUCT_POINTER] since 9 in [TRACING];
    }
    hitObject_MakeMiss(
        RayFlags: I32, MissShaderIndex: I32, Origin_X: F32, Origin_Y: F32, Origin_Z: F32, TMin: F32, Direction_X: F32,
        Direction_Y: F32, Direction_Z: F32, TMax: F32
    ) -> HitObject, ReadNone {
        HitObject_MakeMiss = 265 [] since 9 in [TRACING];
    }
    hitObject_MakeNop() -> HitObject, ReadNone { HitObject_MakeNop = 266 [] since 9 in [TRACING]; }
    hitObject_Invoke(hitObject: HitObject, payload: Overload) -> Void, Writes {
        HitObject_Invoke = 267 [STRUCT_POINTER] since 9 in [TRACING];
    }
    maybeReorderThread(hitObject: HitObject, coherenceHint: I32, numCoherenceHintBitsFromLSB: I32) -> Void, Writes {
        MaybeReorderThread = 268 [] since 9 in [LIBRARY RAY_GENERATION];
    }
    hitObject_StateScalar(hitObject: HitObject) -> Overload, ReadNone {
        HitObject_IsMiss = 269 [I1] since 9 in [TRACING];
        HitObject_IsHit = 270 [I1] since 9 in [TRACING];
        HitObject_IsNop = 271 [I1] since 9 in [TRACING];
        HitObject_RayFlags = 272 [I32] since 9 in [TRACING];
        HitObject_RayTMin = 273 [F32] since 9 in [TRACING];
        HitObject_RayTCurrent = 274 [F32] since 9 in [TRACING];
        HitObject_GeometryIndex = 281 [I32] since 9 in [TRACING];
        HitObject_InstanceIndex = 282 [I32] since 9 in [TRACING];
        HitObject_InstanceID = 283 [I32] since 9 in [TRACING];
        HitObject_PrimitiveIndex = 284 [I32] since 9 in [TRACING];
        HitObject_HitKind = 285 [I32] since 9 in [TRACING];
        HitObject_ShaderTableIndex = 286 [I32] since 9 in [TRACING];
    }
    hitObject_StateVector(hitObject: HitObject, component: I32) -> Overload, ReadNone {
        HitObject_WorldRayOrigin = 275 [F32] since 9 in [TRACING];
        HitObject_WorldRayDirection = 276 [F32] since 9 in [TRACING];
        HitObject_ObjectRayOrigin = 277 [F32] since 9 in [TRACING];
        HitObject_ObjectRayDirection = 278 [F32] since 9 in [TRACING];
    }
    hitObject_StateMatrix(hitObject: HitObject, row: I32, col: I32) -> Overload, ReadNone {
        HitObject_ObjectToWorld3x4 = 279 [F32] since 9 in [TRACING];
        HitObject_WorldToObject3x4 = 280 [F32] since 9 in [TRACING];
    }
    hitObject_SetShaderTableIndex(hitObject: HitObject, shaderTableIndex: I32) -> HitObject, ReadNone {
        HitObject_SetShaderTableIndex = 287 [] since 9 in [TRACING];
    }
    hitObject_LoadLocalRootTableConstant(hitObject: HitObject, offset: I32) -> I32, ReadOnly {
        HitObject_LoadLocalRootTableConstant = 288 [] since 9 in [TRACING];
    }
    hitObject_Attributes(hitObject: HitObject, attributes: Overload) -> Void, ArgMemOnly {
        HitObject_Attributes = 289 [STRUCT_POINTER] since 9 in [TRACING];
    }
    rawBufferVectorLoad(buf: Handle, index: I32, elementOffset: I32, alignment: I32) -> ResRet, ReadOnly {
        RawBufferVectorLoad = 303 [F16 F32 F64 I16 I32 I64 VECTORS] since 9;
    }
    rawBufferVectorStore(
        uav: Handle, index: I32, elementOffset: I32, value0: Overload, alignment: I32
    ) -> Void, Writes {
        RawBufferVectorStore = 304 [F16 F32 F64 I16 I32 I64 VECTORS] since 9;
    }
    vectorReduce(a: Overload) -> Lane, ReadNone {
        VectorReduceAnd = 309 [I1 I8 I16 I32 I64 ONLY_VECTORS] since 9;
        VectorReduceOr = 310 [I1 I8 I16 I32 I64 ONLY_VECTORS] since 9;
    }
    dot(a: Overload, b: Overload) -> Lane, ReadNone { FDot = 311 [F16 F32 ONLY_VECTORS] since 9; }
}
