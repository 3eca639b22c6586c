cbuffer Settings : register(b0) {
  float factor;
  uint count;
  float2 limits;
};
RWStructuredBuffer<float> Values : register(u3);

[numthreads(64, 1, 1)]
void main(uint index : SV_DispatchThreadID) {
  if (index < count)
    Values[index] = clamp(Values[index] * factor, limits.x, limits.y);
}
