struct Light { float3 direction; float power; };
cbuffer Scene : register(b0) { Light sun; float secretGain; float unread; };
RWStructuredBuffer<float> SecretOut : register(u1);
static const float weights[3] = { 0.25, 0.5, 0.25 };
enum Mode { Dim = -1, Bright = 2 };

float shade(float3 normal, Mode mode) {
  float secretLocal = saturate(dot(normal, sun.direction));
  return secretLocal * sun.power * (int)mode;
}

[numthreads(8, 1, 1)]
void main(uint id : SV_DispatchThreadID) {
  float total = 0;
  [loop] for (uint i = 0; i < 3; i++)
    total += weights[i] * shade(float3(id, i, 1), Bright);
  SecretOut[id] = total * secretGain;
}
