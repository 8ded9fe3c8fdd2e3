"""Model files for tests, written by trimesh or by hand, with y up and the front towards +z."""

import io
import math
import zipfile

import numpy as np
import trimesh
from PIL import Image

from theodore_gen.assets.discovery import survey
from theodore_gen.assets.loading import open_library
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import Folder
from theodore_gen.scene.model import Model

SEAT_HEIGHT, TABLE_HEIGHT, BED_HEIGHT = 0.46, 0.74, 0.5


def blocks(*bounds):
    """Each as (left, bottom, back, right, top, front)."""
    return trimesh.util.concatenate([trimesh.creation.box(bounds=np.reshape(each, (2, 3))) for each in bounds])


def legs(half_width, half_depth, height):
    corners = [(x, z) for x in (-half_width, half_width - 0.04) for z in (-half_depth, half_depth - 0.04)]
    return [(x, 0, z, x + 0.04, height, z + 0.04) for x, z in corners]


def chair():
    seat, back = (-0.22, 0.42, -0.22, 0.22, SEAT_HEIGHT, 0.22), (-0.22, SEAT_HEIGHT, -0.22, 0.22, 0.9, -0.18)
    return blocks(seat, back, *legs(0.22, 0.22, 0.42))


def table():
    return blocks((-0.8, 0.7, -0.45, 0.8, TABLE_HEIGHT, 0.45), *legs(0.8, 0.45, 0.7))


def bed():
    return blocks((-0.8, 0, -1, 0.8, BED_HEIGHT, 1), (-0.8, 0, -1.05, 0.8, 1.0, -1))


def crate(side=0.8):
    return blocks((0, 0, 0, side, side, side))


def turned(mesh, degrees, axis=(0, 1, 0)):
    return mesh.copy().apply_transform(trimesh.transformations.rotation_matrix(math.radians(degrees), axis))


def save(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(content, trimesh.Trimesh | trimesh.Scene):
        content.export(path)
    else:
        path.write_bytes(content.encode() if isinstance(content, str) else content)
    return path


def picture(pixels, format="PNG"):
    data = io.BytesIO()
    Image.fromarray(np.asarray(pixels, np.uint8)).save(data, format)
    return data.getvalue()


def flat(*colour):
    return picture(np.full((16, 16, len(colour)), colour))


def quadrants():
    """Red and green above, blue and white below."""
    return picture(np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 255)]]).repeat(16, 0).repeat(16, 1))


def zipped(files):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()


def source_of(path):
    return Source(Folder(path.parent), path.name, (path.parent.name,))


def look(*paths):
    return survey(paths, workers=1)


def items(kind, *paths):
    found = look(*paths)
    assert not found.faults
    return open_library(found.asset_set()).of(kind)


def only_piece(path):
    (model,) = items(Model, path)
    return model.piece()
