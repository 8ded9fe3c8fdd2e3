import math
from collections import Counter

import numpy as np
import pytest

from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import NORMAL, merge
from theodore_gen.scene.shapes import box, cushion, cylinder, ellipsoid, prism, rounded_box

GREY, RED = plain((0.5, 0.5, 0.5)), plain((0.5, 0, 0))
SOLIDS = {
    "box": (box((1, 2, 3), GREY), 6, 1e-5),
    "rounded box": (rounded_box((1, 2, 3), 0.02, GREY), 6, 1e-2),
    "cushion": (cushion((1, 2, 3), GREY), 4.5, 0.3),
    "cylinder": (cylinder(1, 2, GREY, sides=12), 6, 1e-5),
    "ellipsoid": (ellipsoid((1, 2, 3), GREY, sides=40), math.pi, 2e-2),
    "concave prism": (prism([(0, 0), (2, 0), (2, 1), (1, 1), (1, 2), (0, 2)], 2, GREY), 6, 1e-5),
}


def volume(mesh):
    return np.linalg.det(mesh.positions[mesh.triangles].astype(float)).sum() / 6


@pytest.mark.parametrize("name", SOLIDS)
def test_a_solid_is_closed_and_has_its_volume(name):
    mesh, expected, tolerance = SOLIDS[name]
    points = np.unique(mesh.positions.round(5) + 0.0, axis=0, return_inverse=True)[1][mesh.triangles]
    edges = Counter(zip(points.ravel().tolist(), np.roll(points, 1, axis=1).ravel().tolist(), strict=True))
    assert all(edges[end, start] == count for (start, end), count in list(edges.items()))
    assert volume(mesh) == pytest.approx(expected, rel=tolerance)


@pytest.mark.parametrize("name", SOLIDS)
@pytest.mark.parametrize("seed", range(3))
def test_moves_keep_faces_and_normals_looking_out(name, seed):
    rng, mesh = np.random.default_rng(seed), SOLIDS[name][0]
    factors = rng.uniform(0.5, 2, 3) * rng.choice((-1, 1), 3)
    moved = mesh.scaled(*factors).pitched(rng.normal()).rolled(rng.normal()).turned(rng.normal()).mirrored().moved(1, 2)
    assert volume(moved) == pytest.approx(volume(mesh) * abs(factors.prod()), rel=1e-4)
    a, b, c = moved.positions[moved.triangles].swapaxes(0, 1)
    assert ((np.cross(b - a, c - a) * moved.vertices[moved.triangles, NORMAL].sum(axis=1)).sum(axis=1) > 0).all()


def test_merging_keeps_each_triangle_with_its_material():
    parts = [box((1, 1, 1), GREY), cylinder(1, 1, RED), box((2, 2, 2), GREY)]
    whole = merge([merge(parts[:2]), parts[2]])
    assert whole.materials == (GREY, RED)
    assert whole.material_ids.tolist() == [0] * 12 + [1] * 40 + [0] * 12
    assert (whole.vertices[whole.triangles] == np.concatenate([p.vertices[p.triangles] for p in parts])).all()
