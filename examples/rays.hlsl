// dxc -T lib_6_3 -validator-version 1.4 (rays-1.4.dxil), and -T lib_6_5 -validator-version 1.8 (rays.dxil)
RaytracingAccelerationStructure Scene : register(t0);
RWTexture2D<float4> Image : register(u0);
Texture2D<float4> Albedo[] : register(t0, space1);
SamplerState Linear : register(s0);
cbuffer Material : register(b0, space1) { uint albedo; float3 tint; };

struct Payload { float4 colour; };
struct Sphere { float3 normal; };

// Another library defines these.
float3 Sky(float3 direction);
float3 Encode(float3 colour);

[shader("raygeneration")] void Camera() {
    RayDesc ray = { float3(DispatchRaysIndex()), 0, float3(0, 0, 1), 100 };
    Payload payload = { 0.xxxx };
    TraceRay(Scene, 0, 0xFF, 0, 1, 0, ray, payload);
    Image[DispatchRaysIndex().xy] = float4(Encode(payload.colour.rgb), 1);
}

[shader("miss")] void Background(inout Payload payload) { payload.colour.rgb = Encode(Sky(WorldRayDirection())); }

[shader("intersection")] void Ball() { Sphere hit = { ObjectRayOrigin() }; ReportHit(1, 0, hit); }

[shader("closesthit")] void Shade(inout Payload payload, Sphere hit) {
    payload.colour = Albedo[albedo].SampleLevel(Linear, hit.normal.xy, 0) * float4(tint, 1);
}

[shader("callable")] void Fade(inout Payload payload) { payload.colour *= 0.5; }

export float Halve(double value) { return (float)(value * 0.5); }

StateObjectConfig Config = { STATE_OBJECT_FLAGS_ALLOW_LOCAL_DEPENDENCIES_ON_EXTERNAL_DEFINITONS };
GlobalRootSignature Global = {
    "SRV(t0), DescriptorTable(UAV(u0), SRV(t0, space = 1, numDescriptors = unbounded)), DescriptorTable(Sampler(s0))"
};
LocalRootSignature Local = { "RootConstants(num32BitConstants = 4, b0, space = 1)" };
ProceduralPrimitiveHitGroup Balls = { "", "Shade", "Ball" };
SubobjectToExportsAssociation Materials = { "Local", "Balls" };
RaytracingShaderConfig Sizes = { 16, 12 };
#if __SHADER_TARGET_MINOR >= 5
RaytracingPipelineConfig1 Pipeline = { 1, RAYTRACING_PIPELINE_FLAG_SKIP_TRIANGLES };
#else
RaytracingPipelineConfig Pipeline = { 1 };
#endif
