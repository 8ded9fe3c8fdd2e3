// The light on a surface: probes and shadow maps that Python baked for the scene, and the movers' shadows of this frame.

#include "Constants.hlsl"

Texture2D<float4> _Probes;
SamplerState sampler_Probes;
Texture2D<float4> _StillShadows;
SamplerState sampler_StillShadows;
Texture2D<float4> _MoverShadows;
SamplerState sampler_MoverShadows;

float3 ProbeFace(float3 cell, float face)
{
    float layer = floor(cell.z);
    float2 texel = cell.xy + float2(face, layer) * PROBE_COUNTS.xy + 0.5;
    float2 size = PROBE_COUNTS.xy * float2(6.0, PROBE_COUNTS.z);
    float3 below = _Probes.SampleLevel(sampler_Probes, texel / size, 0.0).rgb;
    float3 above = _Probes.SampleLevel(sampler_Probes, (texel + float2(0.0, PROBE_COUNTS.y)) / size, 0.0).rgb;
    return lerp(below, above, cell.z - layer);
}

float3 SoftLight(float3 position, float3 normal)
{
    // Half a cell out, no probe behind the surface has any weight.
    float3 cell = clamp((position - PROBE_ORIGIN) / PROBE_CELL + 0.55 * normal, 0.0, PROBE_COUNTS - 1.001);
    float3 weights = normal * normal;
    return weights.x * ProbeFace(cell, normal.x < 0.0 ? 1.0 : 0.0)
        + weights.y * ProbeFace(cell, normal.y < 0.0 ? 3.0 : 2.0)
        + weights.z * ProbeFace(cell, normal.z < 0.0 ? 5.0 : 4.0);
}

float PastStillThings(Lamp lamp, float3 place)
{
    float2 texel = (0.5 + 0.5 * place.xy) * lamp.mapSize + float2(0.0, lamp.mapTop);
    float3 moments = _StillShadows.SampleLevel(sampler_StillShadows, texel / SHADOW_TABLE_SIZE, 0.0).xyz;
    float variance = max(moments.y - moments.x * moments.x, 6e-4);
    float behind = max(place.z - moments.x - 0.02, 0.0);
    return saturate(variance / (variance + behind * behind) * 1.25 - 0.25) * moments.z;
}

// Taps on a spiral as wide as the blur of the baked maps. Each fades in over some depth, so that a body's own side is lit.
float PastMovers(Lamp lamp, int index, float3 place)
{
    float blocked = 0.0;
    for (int tap = 0; tap < 12; tap++)
    {
        float2 spiral = sqrt((tap + 0.5) / 12.0) * float2(cos(2.4 * tap), sin(2.4 * tap));
        float2 uv = 0.5 + 0.5 * place.xy + spiral * 2.2 / lamp.mapSize;
        float closeness = dot(_MoverShadows.SampleLevel(sampler_MoverShadows, uv, 0.0), ShadowChannel(index));
        blocked += saturate((place.z - (1.0 / max(closeness, 1e-4) - 1.0) - 0.08) * 6.0);
    }
    return 1.0 - blocked / 12.0;
}

float LitShare(Lamp lamp, int index, float3 position)
{
    float share = 1.0;
    if (lamp.mapSize > 0.0)
    {
        float3 place = ShadowPlace(lamp, position);
        // Beyond its map a lamp is unhindered, but the sun, which has a `nearest`, does not get in.
        share = lamp.nearest > 0.0 ? 0.0 : 1.0;
        if (length(place.xy) < 1.0 - 10.0 / lamp.mapSize)
            share = PastStillThings(lamp, place) * PastMovers(lamp, index, place);
    }
    return share;
}

// The GGX lobe, over the irradiance.
float Highlight(float3 towards, float3 toEye, float3 normal, float roughness)
{
    float3 halfway = towards + toEye;
    float aligned = dot(halfway, normal) * dot(halfway, normal) / (dot(halfway, halfway) + 1e-6);
    float spread = aligned * (roughness * roughness - 1.0) + 1.0;
    return roughness * roughness / (spread * spread) * (0.045 / 4.0);
}

float3 Radiance(float3 position, float3 normal, float3 colour, float gloss)
{
    float3 toEye = normalize(EYE - position);
    float headOn = saturate(dot(toEye, normal));
    float grazing = (1.0 - headOn) * (1.0 - headOn);
    float3 irradiance = SoftLight(position, normal);
    float3 shine = irradiance * (0.015 + 0.25 * grazing * grazing);
    for (int index = 0; index < LAMP_COUNT; index++)
    {
        Lamp lamp = LampAt(index);
        float3 offset = lamp.position - position;
        float3 towards = normalize(offset);
        float share = max(lamp.allRound - dot(lamp.direction, towards), 0.0) / (dot(offset, offset) + lamp.radiusSquared);
        float3 incident = lamp.intensity * share * saturate(dot(towards, normal));
        incident *= LitShare(lamp, index, position + 0.03 * normal);
        irradiance += incident;
        shine += incident * Highlight(towards, toEye, normal, 0.6 - 0.45 * gloss) / max(headOn, 0.3);
    }
    return colour * irradiance + saturate(3.0 * gloss) * shine;
}
