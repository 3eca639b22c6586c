// rooted.dxil is `dxc -T cs_6_0 -E main`, and rooted-library.dxil is `dxc -T lib_6_3 -DLIBRARY`.
cbuffer Frame : register(b0) { uint Pick; };
RWBuffer<uint> Out : register(u0);

#define ROOT "CBV(b0), DescriptorTable(UAV(u0, numDescriptors = 4))"

[RootSignature(ROOT)]
[shader("compute")]
[numthreads(1, 1, 1)]
void main() { Out[0] = Pick; }

#ifdef LIBRARY
RWBuffer<uint> Hits : register(u0, space1);
GlobalRootSignature Global = { "DescriptorTable(UAV(u0, space = 1, numDescriptors = 2))" };
SubobjectToExportsAssociation Association = { "Global", "Trace" };
RaytracingPipelineConfig Pipeline = { 1 };

[shader("raygeneration")]
void Trace() { Hits[0] = 1; }
#endif
