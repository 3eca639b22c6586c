// counters: ["B"]; typed UAV loads: false
RWStructuredBuffer<uint> A : register(u0);
RWStructuredBuffer<uint> B : register(u1);
__attribute__((noinline)) RWStructuredBuffer<uint> same(RWStructuredBuffer<uint> x) { return x; }
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  same(A)[0] = same(B).IncrementCounter();
}
