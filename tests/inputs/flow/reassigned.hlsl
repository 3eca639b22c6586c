// counters: ["B"]; typed UAV loads: false
RWStructuredBuffer<uint> A : register(u0);
RWStructuredBuffer<uint> B : register(u1);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  RWStructuredBuffer<uint> x = A;
  x[0] = 1;
  x = B;
  if (i) x[1] = x.IncrementCounter();
}
