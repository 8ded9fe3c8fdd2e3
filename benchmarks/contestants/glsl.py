"""The shaders of the cube faces.

On llvmpipe a uniform costs a fragment more than an interpolated value, and a filtered shadow look-up more than a fetch.
So all that is linear in the position, or belongs to a material, comes from the vertices.
"""

RANGE = 4.0
"""Eight bits hold the square root of the radiance over this."""

DEPTH_ONLY = (
    """#version 410
    uniform mat4 clipFromWorld;
    in vec3 position;
    void main() { gl_Position = vec4(position, 1) * clipFromWorld; }""",
    """#version 410
    void main() {}""",
)

# A line with a $ stands once for each lamp, with its number there.
_VERTEX = """#version 410
uniform mat4 clipFromWorld;
uniform vec3 position$, direction$; uniform mat4 mapFromWorld$;
in vec3 position, normal, second, third;
in vec4 tag, first;
out vec3 facing; out vec2 uv; flat out vec3 colours[3], idAndEmission;
out vec4 toLamp$, mapped$;
void main() {
    gl_Position = vec4(position, 1) * clipFromWorld;
    facing = normal;
    uv = tag.xy;
    colours = vec3[](first.rgb, second, third);
    idAndEmission = vec3(mod(tag.w, 256) / 255, floor(tag.w / 256) / 255, first.w);
    toLamp$ = vec4(position$ - position, dot(direction$, position - position$));
    mapped$ = vec4(position + 0.04 * normal, 1) * mapFromWorld$;
}"""

_FRAGMENT = """#version 410
uniform sampler2D pattern; uniform vec3 ambient;
uniform vec3 intensity$; uniform vec2 shape$; uniform sampler2D map$;
in vec3 facing; in vec2 uv; flat in vec3 colours[3], idAndEmission;
in vec4 toLamp$, mapped$;
layout(location = 0) out vec4 colour;
layout(location = 1) out vec4 id;
float share(vec4 toLamp, vec4 mapped, vec2 radiusSquaredAndAllRound, sampler2D map, vec3 normal) {
    float squared = dot(toLamp.xyz, toLamp.xyz), perLength = inversesqrt(squared);
    vec3 inMap = mapped.xyz * (0.5 / mapped.w) + 0.5;
    float depth = texelFetch(map, ivec2(inMap.xy * SHADOW_SIZE), 0).x;
    float lit = float(inMap.z <= depth || max(abs(mapped.x), abs(mapped.y)) >= mapped.w);
    float emitted = max(radiusSquaredAndAllRound.y + toLamp.w * perLength, 0);
    return lit * emitted * max(dot(toLamp.xyz, normal) * perLength, 0) / (squared + radiusSquaredAndAllRound.x);
}
void main() {
    vec3 weights = texture(pattern, uv).rgb, normal = normalize(facing), light = ambient + idAndEmission.z;
    light += intensity$ * share(toLamp$, mapped$, shape$, map$, normal);
    colour = vec4(sqrt(mat3(colours[0], colours[1], colours[2]) * (weights * weights) * light / RANGE), 1);
    id = vec4(idAndEmission.xy, 0, 0);
}"""


def lit_sources(lamps: int, shadow_size: int) -> tuple[str, str]:
    """The vertex and the fragment shader."""
    fragment = _FRAGMENT.replace("RANGE", str(RANGE)).replace("SHADOW_SIZE", str(shadow_size))
    return _for_each_lamp(_VERTEX, lamps), _for_each_lamp(fragment, lamps)


def _for_each_lamp(source: str, lamps: int) -> str:
    lines = source.splitlines()
    return "\n".join(line.replace("$", str(lamp)) for line in lines for lamp in range(lamps if "$" in line else 1))
