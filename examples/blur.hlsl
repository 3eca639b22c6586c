// A separable blur that keeps edges. It spells out its types, so clang needs no hlsl.h.
typedef vector<float, 4> Colour;

RWBuffer<Colour> Source : register(u0);
RWBuffer<Colour> Blurred : register(u1);
RWBuffer<float> Depth : register(u2, space1);
RWBuffer<unsigned int> Settings : register(u5);

float falloff(float difference, float sharpness) {
  float scaled = difference * sharpness;
  return 1.0f / (1.0f + scaled * scaled);
}

[numthreads(64, 1, 1)]
void main(unsigned int index : SV_DispatchThreadID) {
  unsigned int width = Settings[0];
  unsigned int step = Settings[1] ? width : 1;
  float sharpness = Settings[2] * 0.01f;
  float centre = Depth[index];
  Colour sum = Source[index];
  float total = 1.0f;
  for (unsigned int tap = 1; tap <= 4; ++tap) {
    unsigned int before = index - tap * step;
    unsigned int after = index + tap * step;
    float near = falloff(Depth[before] - centre, sharpness) / tap;
    float far = falloff(Depth[after] - centre, sharpness) / tap;
    sum += Source[before] * near + Source[after] * far;
    total += near + far;
  }
  Blurred[index] = sum / total;
}
