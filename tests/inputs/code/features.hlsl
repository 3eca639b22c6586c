// features-V.dxil is `dxc -T ps_6_M -E main -validator-version V -Qstrip_reflect`, where V is 1.M.
// Each validator sees other flags in it.
#define MODEL __SHADER_TARGET_MINOR

Texture2D<float4> Color : register(t0);
SamplerState Linear : register(s0);
RWBuffer<float> Narrow[9] : register(u1);
cbuffer Frame : register(b0) { float Clamp; double Scale; };
#if MODEL >= 5
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Feedback : register(u10);
#endif
#if MODEL >= 6
RWBuffer<uint64_t> Wide : register(u11);
#endif

float4 main(float2 place : PLACE
#if MODEL >= 1
  , float3 weights : SV_Barycentrics
#endif
) : SV_Target {
  float4 color = Color.Sample(Linear, place, 0, Clamp) + Narrow[2][0] + (float)(place.x / Scale);
#if MODEL >= 1
  color.xyz *= weights;
#endif
#if MODEL >= 5
  Feedback.WriteSamplerFeedback(Color, Linear, place);
#endif
#if MODEL >= 6
  InterlockedAdd(Wide[0], 1);
  RWTexture2D<float2> heap = ResourceDescriptorHeap[3];
  color.xy += heap[uint2(0, 0)];
#endif
#if MODEL >= 7
  color += Color.Load(0, int2(place));
#endif
  return WaveActiveSum(color);
}
