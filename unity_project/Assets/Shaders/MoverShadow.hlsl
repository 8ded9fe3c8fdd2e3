// Draws what moves as one lamp sees it. A texel keeps the largest 1 / (1 + distance), so 0 stands for nothing.
// Only the corners are bent through the lamp's lens, which is close enough for triangles as small as people's.

#include "Constants.hlsl"

float _ShadowLight;

struct Varyings
{
    float4 clipPosition : SV_POSITION;
    float2 distanceAndCosine : TEXCOORD0;
};

Varyings Vertex(float4 position : POSITION)
{
    Lamp lamp = LampAt(int(_ShadowLight));
    float3 place = ShadowPlace(lamp, position.xzy);
    Varyings result;
#if UNITY_UV_STARTS_AT_TOP
    // On Direct3D, Metal and Vulkan, v = 0 is at the top of clip space.
    result.clipPosition = float4(place.x, -place.y, 0.5, 1.0);
#else
    result.clipPosition = float4(place.x, place.y, 0.5, 1.0);
#endif
    result.distanceAndCosine = float2(place.z, dot(normalize(position.xzy - lamp.position), lamp.mapForward));
    return result;
}

float4 Fragment(Varyings varyings) : SV_Target
{
    // A triangle straight behind the lamp would spread over the whole map.
    clip(varyings.distanceAndCosine.y + 0.5);
    return ShadowChannel(int(_ShadowLight)) / (1.0 + max(varyings.distanceAndCosine.x, 0.0));
}
