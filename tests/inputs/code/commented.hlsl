// commented.dxil is `dxc -T ps_6_6 -E main -Zi -Qembed_debug`.
Texture2D<float> Height : register(t2, space1);
cbuffer Frame : register(b0) { float2 Gain; };

[RootSignature("CBV(b0), DescriptorTable(SRV(t2, space = 1))")]
float main(nointerpolation uint2 texel : TEXEL3) : SV_Target {
  float2 scaled = Gain * Height[texel];
  return scaled.x + scaled.y;
}
