// Copies one face of the cube to those pixels of the image whose rays meet it, and leaves the other pixels as they are.
// The image's rows are those of the table of rays, so no flip is needed on any graphics API.

Texture2D<float4> _MainTex;
SamplerState sampler_MainTex;
Texture2D<float4> _Rays;
// The image's width and height, the face's size, and the tangent of half its field of view.
float4 _Sizes;
// The face's axes in the frame of the lens.
float4 _FaceRight;
float4 _FaceUp;
float4 _FaceForward;

struct Varyings
{
    float4 clipPosition : SV_POSITION;
    float2 uv : TEXCOORD0;
};

Varyings Vertex(float4 position : POSITION, float2 uv : TEXCOORD0)
{
    Varyings result;
    result.clipPosition = UnityObjectToClipPos(position.xyz);
    result.uv = uv;
    return result;
}

// In the face's frame; zero outside the lens's field.
float3 RayAt(int2 pixel)
{
    float3 ray = _Rays.Load(int3(min(pixel, int2(_Sizes.xy) - 1), 0)).xyz;
    return float3(dot(ray, _FaceRight.xyz), dot(ray, _FaceUp.xyz), dot(ray, _FaceForward.xyz));
}

float2 FacePlace(float3 ray)
{
    return 0.5 + 0.5 * ray.xy / (max(ray.z, 0.1) * _Sizes.w);
}

float2 StepTo(int2 neighbour, float2 place)
{
    float3 ray = RayAt(neighbour);
    return ray.z > 0.0 ? FacePlace(ray) - place : float2(0.0, 0.0);
}

float3 ColourAt(float2 place)
{
    return _MainTex.SampleLevel(sampler_MainTex, place, 0.0).rgb;
}

float4 Fragment(Varyings varyings) : SV_Target
{
    int2 pixel = int2(varyings.uv * _Sizes.xy);
    float3 ray = RayAt(pixel);
    // Faces overlap by more than any rounding. A zero ray passes, so every face blanks what is outside the field.
    clip(ray.z * 1.0001 - max(abs(ray.x), abs(ray.y)));

    float2 place = FacePlace(ray);
    float2 across = StepTo(pixel + int2(1, 0), place) / 8.0;
    float2 down = StepTo(pixel + int2(0, 1), place) / 8.0;
    // At a seam the taps close in on the centre. Cut off on one side only, they would shift the colour.
    float2 fit = saturate(min(place, 1.0 - place) / (3.0 * (abs(across) + abs(down)) + 1e-9));
    across *= fit;
    down *= fit;
    // Colour is the mean of a rotated grid over the pixel; the id is that of the one texel under its centre.
    float3 colour = ColourAt(place + 3.0 * across + down) + ColourAt(place - 3.0 * across - down)
        + ColourAt(place - across + 3.0 * down) + ColourAt(place + across - 3.0 * down);
    float id = _MainTex.Load(int3(clamp(place * _Sizes.z, 0.0, _Sizes.z - 1.0), 0)).a;
    return ray.z > 0.0 ? float4(colour / 4.0, id) : float4(0.0, 0.0, 0.0, 0.0);
}
