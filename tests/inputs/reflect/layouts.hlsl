// dxc -T cs_6_9 -enable-16bit-types
struct Tail { double wide; float narrow; };
struct Flags { uint kind : 3; uint slot : 13; int bias : 16; uint next : 7; };
struct Empty {};
struct Light { float3 position; float2 cone[2]; };
namespace other { struct Light { half3 colour; }; }

cbuffer Frame : register(b1, space2) {
    Tail tail;
    float after_tail;
    row_major float3x2 rows;
    float3x3 basis;
    float after_basis;
    Light lights[2][2];
    other::Light tint;
    Empty nothing;
    bool4 toggles;
    double3 far_away[2];
    uint16_t small_number;
    unorm float level;
};
cbuffer Placed : register(b2) { float last : packoffset(c2.y); int2 first : packoffset(c0.z); };
cbuffer Keywords : register(b3) { float type; float type_; float self; float fn; float restrict; float NULL_; float _pad28; };
struct Constants { uint id; };
ConstantBuffer<Constants> Many[4] : register(b4);
tbuffer Table : register(t5) { float4 row; float unread; };

StructuredBuffer<Light> Lights : register(t0);
StructuredBuffer<Flags> Packed : register(t1);
StructuredBuffer<float3x2> Matrices : register(t2);
StructuredBuffer<other::Light> lights_ : register(t3);
Texture2DMS<int2, 4> Samples : register(t4);
Texture2D Textures[] : register(t0, space1);
FeedbackTexture2D<SAMPLER_FEEDBACK_MIN_MIP> Feedback : register(u1);
SamplerState Linear : register(s0);
RWStructuredBuffer<vector<float, 6> > Out : register(u0);

[numthreads(8, 4, 1)]
[WaveSize(16, 64, 32)]
void main(uint i : SV_GroupIndex) {
    Texture2D<float3> fixed = ResourceDescriptorHeap[7];
    Feedback.WriteSamplerFeedbackLevel(Textures[i], Linear, 0, 0);
    Out[i] = after_tail + lights[1][i].cone[1].x + last + type + Many[i].id + row.x + Lights[i].cone[1].y + Packed[i].slot
        + Matrices[i]._22 + lights_[i].colour.z + Samples.Load(0, 1).x + fixed[uint2(i, 0)].x;
}
