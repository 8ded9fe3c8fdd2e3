// A face of the cube: linear radiance, and in alpha the instance's id.

#include "Lighting.hlsl"

Texture2D<float4> _MainTex;
SamplerState sampler_MainTex;
// 256 materials a row, with three texels each.
Texture2D<float4> _Materials;

struct Varyings
{
    float4 clipPosition : SV_POSITION;
    float3 position : TEXCOORD0;
    float3 normal : TEXCOORD1;
    float2 uv : TEXCOORD2;
    nointerpolation float2 materialAndId : TEXCOORD3;
};

// The meshes are given in the world, and their objects stay at its origin.
Varyings Vertex(float4 position : POSITION, float3 normal : NORMAL, float4 tag : TEXCOORD0)
{
    Varyings result;
    result.clipPosition = UnityObjectToClipPos(position.xyz);
    result.position = position.xzy;
    result.normal = normal.xzy;
    result.uv = tag.xy;
    result.materialAndId = tag.zw;
    return result;
}

// A target of halves holds each positive, normal half exactly. This is the one whose rank among them is the salted id.
float IdAsHalf(float id)
{
    uint code = uint(id + ID_SALT + 0.5) % 30720u;
    return asfloat((code + (113u << 10u)) << 13u);
}

float4 Fragment(Varyings varyings) : SV_Target
{
    uint material = uint(varyings.materialAndId.x + 0.5);
    int3 texel = int3(3u * (material % 256u), material / 256u, 0);
    float4 firstAndGloss = _Materials.Load(texel);
    float4 secondAndEmission = _Materials.Load(texel + int3(1, 0, 0));
    float3 third = _Materials.Load(texel + int3(2, 0, 0)).rgb;

    float3 weights = _MainTex.Sample(sampler_MainTex, varyings.uv).rgb;
    weights *= weights;
    float3 colour = weights.x * firstAndGloss.rgb + weights.y * secondAndEmission.rgb + weights.z * third;
    float3 normal = varyings.normal * rsqrt(dot(varyings.normal, varyings.normal) + 1e-20);
    float3 radiance = Radiance(varyings.position, normal, colour, firstAndGloss.w) + colour * secondAndEmission.w;
    return float4(clamp(radiance, 0.0, 60000.0), IdAsHalf(varyings.materialAndId.y));
}
