"""The project's HLSL as OpenGL programs, by way of glslang and SPIRV-Cross."""

import functools
import re
import subprocess
import tempfile
from pathlib import Path

import moderngl
import numpy as np

ASSETS = Path(__file__).parents[3] / "unity_project" / "Assets"
TOOLS = ("glslangValidator", "spirv-cross")

# All that the shaders take from UnityCG.cginc.
_UNITY_CG = """
float4x4 ClipFromWorld;
float4 UnityObjectToClipPos(float3 position) { return mul(ClipFromWorld, float4(position, 1.0)); }
"""


def _run(command, source=None):
    result = subprocess.run(command, input=source, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@functools.cache
def glsl(name, stage):
    """The entry point that `Resources/NAME.shader` names for the `vertex` or `fragment` stage."""
    shader = (ASSETS / "Resources" / f"{name}.shader").read_text()
    entry = re.search(rf"#pragma {stage} (\w+)", shader)[1]
    include = ASSETS / "Resources" / re.search(r'#include "(.+\.hlsl)"', shader)[1]
    with tempfile.TemporaryDirectory() as folder:
        spirv = Path(folder) / "shader.spv"
        flags = ["--stdin", "-D", "-V", "-S", stage[:4], "-e", entry, "--auto-map-bindings", "--auto-map-locations"]
        _run([TOOLS[0], *flags, f"-I{include.parent}", "-o", spirv], _UNITY_CG + include.read_text())
        code = _run(
            [TOOLS[1], spirv, "--version", "410", "--no-420pack-extension", "--glsl-emit-ubo-as-plain-uniforms"]
        )
    # Both stages must call their uniforms by one name.
    if block := re.search(r"uniform _Global (\w+);", code):
        code = re.sub(rf"\b{block[1]}\b", "Globals", code)
    return code


def new_context():
    return moderngl.create_context(standalone=True, backend="egl", require=410)


class Material:
    """A program whose uniforms and textures go by their names in the HLSL."""

    def __init__(self, context, vertex, fragment):
        self.program = context.program(vertex_shader=vertex, fragment_shader=fragment)
        self._units = {}
        for uniform in self.program:
            if sampler := re.fullmatch(r"(?:SPIRV_Cross_Combined)?(_[A-Z][A-Za-z]+?)(?:SPIRV_|sampler_|$)\w*", uniform):
                self.program[uniform].value = self._units.setdefault(sampler[1], len(self._units))

    @classmethod
    def load(cls, context, name):
        return cls(context, glsl(name, "vertex"), glsl(name, "fragment"))

    def set(self, **values):
        for name, value in values.items():
            if isinstance(value, moderngl.Texture):
                value.use(self._units[name])
            else:
                self.program[f"Globals.{name}"].write(np.ascontiguousarray(value, np.float32))
