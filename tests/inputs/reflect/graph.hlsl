// dxc -T lib_6_8
struct Work { uint item; uint2 grid : SV_DispatchGrid; };
struct Result { float4 value; };
RWByteAddressBuffer Log : register(u0);
float scale(float);

[Shader("node")] [NodeLaunch("broadcasting")] [NodeIsProgramEntry] [NodeMaxDispatchGrid(16, 4, 1)] [NumThreads(8, 1, 1)]
[NodeLocalRootArgumentsTableIndex(3)]
void Spread(DispatchNodeInputRecord<Work> input,
            [MaxRecords(8)] [NodeID("Gather", 1)] NodeOutput<Result> results,
            [MaxRecordsSharedWith(results)] [NodeArraySize(4)] [AllowSparseNodes] EmptyNodeOutputArray Signals) {
    ThreadNodeOutputRecords<Result> record = results.GetThreadNodeOutputRecords(1);
    record.Get().value = scale(input.Get().item);
    record.OutputComplete();
}

[Shader("node")] [NodeLaunch("broadcasting")] [NodeID("Gather", 1)] [NodeDispatchGrid(2, 1, 1)] [NumThreads(1, 1, 1)]
void Gather(globallycoherent RWDispatchNodeInputRecord<Result> input) { Log.Store(0, input.Get().value.x); }

[Shader("node")] [NodeLaunch("thread")] [NodeShareInputOf("Gather", 1)]
void Watch(ThreadNodeInputRecord<Result> input) { Log.Store(4, WaveActiveSum(input.Get().value.y)); }

[Shader("pixel")] [earlydepthstencil] [RootSignature("UAV(u0)")]
float4 Shade(sample float2 uv : TEXCOORD) : SV_Target { return uv.xyxy; }

StateObjectConfig Config = { STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS };
ProceduralPrimitiveHitGroup Spheres = { "SphereAny", "SphereClosest", "SphereIntersect" };
