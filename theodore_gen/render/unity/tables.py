"""A lens, textures and a scene's baked light, laid out as the player's shaders read them (`Assets/Shaders/`)."""

import math

import cv2
import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.camera.lens import Lens, pixel_rays
from theodore_gen.camera.pose import CameraPose
from theodore_gen.render.builtin.atlas import mipmaps
from theodore_gen.render.builtin.lights import ALL_ROUND, DIRECTION, INTENSITY, RADIUS_SQUARED
from theodore_gen.render.builtin.renderer import BakedScene
from theodore_gen.render.builtin.surfaces import EMISSION, GLOSS, REPEATS_PER_UV
from theodore_gen.scene.material import Texture
from theodore_gen.visibility.lens_tables import lens_tables

_FACE_SIZES = (1344, 4096)
"""The share of pixels whose id differs from the traced one depends on the faces alone, however small the image."""
_TEXELS_A_PIXEL = 2
_MATERIALS_A_ROW = 256

MOST_SHADOWS = 4
"""The movers' shadows are the four channels of one texture."""
_MOST_LIGHTS, _HEADER_VECTORS, _LIGHT_VECTORS = 5, 4, 7


def ray_table(lens: Lens) -> Floats:
    rays = np.zeros((lens.height, lens.width, 4), np.float32)
    rays[..., :3] = np.moveaxis(pixel_rays(lens), 0, -1)
    return rays


def face_size(lens: Lens) -> int:
    """Pixels along the side of a cube face. The rig narrows its cameras for a lens that sees less than 90 degrees."""
    tables = lens_tables(lens)
    reach = math.tan(min(2 * math.asin(tables.field_chord / 2), math.pi / 4))
    return int(np.clip(64 * math.ceil(_TEXELS_A_PIXEL * 2 * reach / tables.pixel_angle / 64), *_FACE_SIZES))


def pattern_bytes(texture: Texture | None) -> tuple[int, bytes]:
    """The size, and the RGBA bytes of all levels."""
    levels = [cv2.cvtColor(texels, cv2.COLOR_RGB2RGBA) for texels, _ in mipmaps(texture)]
    return len(levels[0]), b"".join(level.tobytes() for level in levels)


def repeats_per_uv(baked: BakedScene) -> Floats:
    """By material."""
    return baked.surfaces.materials[:, REPEATS_PER_UV]


def scene_tables(baked: BakedScene) -> dict[str, Floats]:
    """(height, width, 4) each, by the name of its texture."""
    return {"_Materials": _materials(baked), "_Probes": _probes(baked), "_StillShadows": _still_shadows(baked)}


def _materials(baked: BakedScene) -> Floats:
    """Three texels each: the palette's colours, with the gloss and the emission beside the first two."""
    rows = baked.surfaces.materials
    texels = np.zeros((len(rows) + -len(rows) % _MATERIALS_A_ROW, 3, 4), np.float32)
    texels[: len(rows), :, :3] = rows[:, :9].reshape(-1, 3, 3) * 255**2
    texels[: len(rows), :2, 3] = rows[:, [GLOSS, EMISSION]]
    return texels.reshape(-1, 3 * _MATERIALS_A_ROW, 4)


def _probes(baked: BakedScene) -> Floats:
    """The grid's layers below each other, and its six faces beside each other."""
    depth, rows, columns, _ = baked.probes.faces.shape
    return baked.probes.faces.reshape(depth * rows, columns, 6, 4).swapaxes(1, 2).reshape(depth * rows, -1, 4)


def _still_shadows(baked: BakedScene) -> Floats:
    """The maps below each other. A texel holds the two moments and the aperture."""
    shadows = baked.shadow_maps.still
    sizes, starts = shadows.views[:, 13:15].astype(int).T
    texels = np.zeros((max(sizes.sum(), 1), sizes.max(initial=1), 4), np.float32)
    for size, start, top in zip(sizes, starts, sizes.cumsum() - sizes, strict=True):
        own, block = slice(start, start + size * size), texels[top : top + size, :size]
        block[..., :2] = shadows.moments[own].reshape(size, size, 2)
        block[..., 2] = shadows.apertures[own].reshape(size, size)
    return texels


def shadow_count(baked: BakedScene) -> int:
    return len(baked.shadow_maps.still.views)


def frame_constants(baked: BakedScene, camera: CameraPose, salt: int) -> Floats:
    """(39, 4), as `Constants.hlsl` names them."""
    lights, views, grid = baked.direct(camera), baked.shadow_maps.still.views, baked.probes.grid
    assert len(lights) <= _MOST_LIGHTS and len(views) <= MOST_SHADOWS, "Constants.hlsl has no room for more lights"
    constants = np.zeros((_HEADER_VECTORS + _MOST_LIGHTS * _LIGHT_VECTORS, 4), np.float32)
    constants[0] = *camera.position, salt
    constants[1] = *grid.origin, grid.cell
    constants[2] = *baked.probes.faces.shape[2::-1], len(lights)

    rows = constants[_HEADER_VECTORS:].reshape(_MOST_LIGHTS, _LIGHT_VECTORS, 4)[: len(lights)]
    rows[:, 0] = lights[:, [0, 1, 2, RADIUS_SQUARED]]
    rows[:, 1, :3] = lights[:, INTENSITY:DIRECTION]
    rows[:, 2] = lights[:, [DIRECTION, DIRECTION + 1, DIRECTION + 2, ALL_ROUND]]
    focal, size, _, nearest = views[:, 12:].T
    rows[: len(views), 3:6, :3] = views[:, 3:12].reshape(-1, 3, 3)
    rows[: len(views), 6] = np.column_stack([focal, size, size.cumsum() - size, nearest])
    constants[3, :2] = size.max(initial=1), size.sum()
    return constants
