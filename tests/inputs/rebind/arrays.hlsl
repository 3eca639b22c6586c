// Each NAME.dxil here is `dxc -E main OPTIONS`, and NAME.moved.dxil the same with -DMOVED:
//   by-id       -T cs_6_0
//   by-binding  -T cs_6_6
//   debug       -T cs_6_6 -Zi -Qembed_debug -Zss
//   stripped    -T cs_6_0 -Qstrip_reflect
//   library     -T lib_6_6
#ifdef MOVED
#define AT(before, after) after
#else
#define AT(before, after) before
#endif

cbuffer Frame : AT(register(b0), register(b2, space1)) { uint Pick; uint Other; };
StructuredBuffer<uint> Layers[4] : AT(register(t1), register(t8));
StructuredBuffer<uint> Grid[2][2] : AT(register(t0, space1), register(t3, space1));
StructuredBuffer<uint> Rest[] : AT(register(t5, space2), register(t0, space3));
RWStructuredBuffer<uint> Out : AT(register(u0), register(u1));
RWStructuredBuffer<uint> Sums : AT(register(u1), register(u0));

[shader("compute")]
[numthreads(2, 1, 1)]
void main(uint lane : SV_GroupIndex) {
  uint next = Pick + 1;
  Out[lane] = Layers[Pick][lane] + Layers[next][lane] + Layers[3][lane] + next;
  uint sum = Grid[Other][NonUniformResourceIndex(lane)][0];
  for (uint layer = 0; layer <= Other; ++layer)
    sum += Rest[layer][lane];
  Sums[lane] = sum;
}
