// counters: []; typed UAV loads: false
RWStructuredBuffer<uint> A : register(u0);
RWStructuredBuffer<uint> B : register(u1);
ByteAddressBuffer Bytes : register(t3);
uint uncalled() { return B.IncrementCounter(); }
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  uint size;
  Bytes.GetDimensions(size);
  B[0] = size;
}
