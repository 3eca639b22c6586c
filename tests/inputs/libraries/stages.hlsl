// dxc -T lib_6_10: in this preview, RDAT has every stage's settings.
RWBuffer<uint> Counts[2];
struct Vertex { float4 position : SV_Position; float2 uv : TEXCOORD1; };
struct Factors { float edges[3] : SV_TessFactor; float inside : SV_InsideTessFactor; };
struct Task { uint first; };
groupshared Task Shared;

[shader("vertex")] Vertex Place(float4 position : POSITION) { Vertex v = { position, position.xy }; return v; }

[shader("pixel")] [RootSignature("DescriptorTable(UAV(u0))")]
float4 Paint(Vertex v, uint sample : SV_SampleIndex, out float depth : SV_Depth) : SV_Target {
    depth = sample;
    return v.uv.xyxy;
}

Factors Divide() { Factors f = { { 1, 2, 3 }, 4 }; return f; }

[shader("hull")] [domain("tri")] [partitioning("pow2")] [outputtopology("triangle_ccw")] [outputcontrolpoints(3)]
[patchconstantfunc("Divide")] [maxtessfactor(9)]
Vertex Control(InputPatch<Vertex, 3> patch, uint n : SV_OutputControlPointID) { return patch[n]; }

[shader("domain")] [domain("tri")] Vertex Evaluate(Factors f, OutputPatch<Vertex, 3> patch) { return patch[0]; }

[shader("geometry")] [maxvertexcount(5)] [instance(2)]
void Grow(lineadj Vertex v[4], inout LineStream<Vertex> lines) { lines.Append(v[1]); }

[shader("compute")] [numthreads(4, 2, 1)] [WaveSize(32)] void Count() { Counts[1][0] = 1; }

[shader("amplification")] [numthreads(1, 1, 1)] void Launch() { Shared.first = 1; DispatchMesh(1, 1, 1, Shared); }

[shader("mesh")] [numthreads(3, 1, 1)] [outputtopology("triangle")]
void Emit(in payload Task task, out vertices Vertex v[3], out indices uint3 faces[1]) {
    SetMeshOutputCounts(3, 1);
    v[0] = (Vertex)task.first;
    faces[0] = uint3(0, 1, 2);
}
