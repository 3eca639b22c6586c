// counters: []; typed UAV loads: true
RWBuffer<float4> W : register(u0);
[numthreads(1, 1, 1)] void main(uint i : SV_GroupIndex) {
  W[i].y = 1;
}
