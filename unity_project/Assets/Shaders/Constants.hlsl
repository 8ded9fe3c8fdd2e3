// A frame's camera and lights, as frame_constants in theodore_gen/render/unity/tables.py lays them out.
// Like all the tables they are in the scene's frame, whose y and z are Unity's z and y.

float4 _Constants[39];

#define EYE _Constants[0].xyz
#define ID_SALT _Constants[0].w
#define PROBE_ORIGIN _Constants[1].xyz
#define PROBE_CELL _Constants[1].w
#define PROBE_COUNTS _Constants[2].xyz
#define LAMP_COUNT int(_Constants[2].w)
#define SHADOW_TABLE_SIZE _Constants[3].xy

struct Lamp
{
    float3 position;
    float radiusSquared;
    float3 intensity;
    float3 direction;
    float allRound;
    // Its shadow maps are stereographic images along these axes. A size of 0 means that it has none.
    float3 mapRight;
    float3 mapDown;
    float3 mapForward;
    float mapFocal;
    float mapSize;
    float mapTop;
    float nearest;
};

Lamp LampAt(int index)
{
    int first = 4 + 7 * index;
    Lamp lamp;
    lamp.position = _Constants[first].xyz;
    lamp.radiusSquared = _Constants[first].w;
    lamp.intensity = _Constants[first + 1].xyz;
    lamp.direction = _Constants[first + 2].xyz;
    lamp.allRound = _Constants[first + 2].w;
    lamp.mapRight = _Constants[first + 3].xyz;
    lamp.mapDown = _Constants[first + 4].xyz;
    lamp.mapForward = _Constants[first + 5].xyz;
    lamp.mapFocal = _Constants[first + 6].x;
    lamp.mapSize = _Constants[first + 6].y;
    lamp.mapTop = _Constants[first + 6].z;
    lamp.nearest = _Constants[first + 6].w;
    return lamp;
}

// xy: where a point lies in the lamp's maps, from -1 to 1. z: its distance, less the lamp's `nearest`.
float3 ShadowPlace(Lamp lamp, float3 position)
{
    float3 offset = position - lamp.position;
    float span = length(offset);
    float stretch = 2.0 * lamp.mapFocal / lamp.mapSize / (span + dot(offset, lamp.mapForward) + 1e-5);
    return float3(dot(offset, lamp.mapRight) * stretch, dot(offset, lamp.mapDown) * stretch, span - lamp.nearest);
}

// The channel of _MoverShadows that belongs to a lamp.
float4 ShadowChannel(int index)
{
    return float4(index == 0 ? 1.0 : 0.0, index == 1 ? 1.0 : 0.0, index == 2 ? 1.0 : 0.0, index == 3 ? 1.0 : 0.0);
}
