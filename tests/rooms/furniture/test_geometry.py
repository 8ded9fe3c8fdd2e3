"""Every build is a sound object: it stands, hangs together, and shows only front faces."""

import numpy as np
import pytest
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

from tests.rooms.furniture.probing import Caster, for_every_build, samples
from theodore_gen.rooms.furniture.catalogue import FURNITURE

TOUCHING = 0.005


def face_normals(mesh):
    first, second, third = mesh.positions[mesh.triangles].transpose(1, 0, 2)
    normals = np.cross(second - first, third - first)
    return normals / (np.linalg.norm(normals, axis=1, keepdims=True) + 1e-20)


def views(piece, mount, count=4000):
    """Rays towards a piece from wherever a camera can be."""
    rng = np.random.default_rng(0)
    directions = rng.normal(size=(count, 3))
    directions[:, 2] = np.abs(directions[:, 2]) * (1 if mount == "ceiling" else -1)
    if mount == "wall":
        directions[:, 1] = -np.abs(directions[:, 1])
    directions /= np.linalg.norm(directions, axis=1, keepdims=True)
    return rng.uniform(*piece.bounds, (count, 3)) - 4 * directions, directions


@for_every_build()
def test_it_rests_on_its_mount_with_the_origin_in_the_middle(kind, builder):
    mount = FURNITURE[kind].mount
    for piece in samples(kind, builder):
        low, high = piece.bounds
        assert np.isfinite(piece.mesh.vertices).all()
        assert low[0] + high[0] == pytest.approx(0, abs=1e-5)
        assert (low[1] if mount == "wall" else low[1] + high[1]) == pytest.approx(0, abs=0.002)
        assert (high[2] if mount == "ceiling" else low[2]) == pytest.approx(0, abs=0.002)


@for_every_build()
def test_no_part_floats(kind, builder):
    for piece in samples(kind, builder):
        corners = piece.mesh.positions[piece.mesh.triangles]
        low, high = corners.min(axis=1).T, corners.max(axis=1).T + TOUCHING
        overlap = np.logical_and.reduce([low[axis, :, None] <= high[axis] for axis in range(3)])
        count, group = connected_components(coo_array(overlap & overlap.T), directed=False)
        assert count == 1, f"a loose part at {corners[group == np.bincount(group).argmin()].mean(axis=(0, 1))}"


@for_every_build()
def test_no_back_face_shows(kind, builder):
    for piece in samples(kind, builder):
        mesh = piece.mesh
        normals = face_normals(mesh)
        # Lifting each face a little puts the front of a two-sided sheet before its back.
        corners = (mesh.positions[mesh.triangles] + 2e-5 * normals[:, None]).reshape(-1, 3)
        origins, directions = views(piece, FURNITURE[kind].mount)
        _, hit = Caster(corners, np.arange(len(corners)).reshape(-1, 3)).cast(origins, directions)
        facing_away = (normals[hit] * directions).sum(axis=1)[hit >= 0] > 0
        assert facing_away.mean() < 0.015


@for_every_build()
def test_no_two_materials_share_a_visible_plane(kind, builder):
    """Where they do, it depends on a hair's breadth which of them a ray meets."""
    for piece in samples(kind, builder):
        mesh = piece.mesh
        normals, rays = face_normals(mesh), views(piece, FURNITURE[kind].mount)
        lift = 4e-4 * (mesh.material_ids / len(mesh.materials))[:, None, None] * normals[:, None]
        triangles = np.arange(3 * len(normals)).reshape(-1, 3)
        (near, first), (far, second) = (
            Caster((mesh.positions[mesh.triangles] + shift).reshape(-1, 3), triangles).cast(*rays)
            for shift in (lift, 4e-4 * normals[:, None] - lift)
        )
        parallel = (normals[first] * normals[second]).sum(axis=1) > 0.999
        contested = (
            np.isclose(near, far, atol=0.002) & parallel & (mesh.material_ids[first] != mesh.material_ids[second])
        )
        contested &= (first >= 0) & (second >= 0)
        where = rays[0][contested] + near[contested, None] * rays[1][contested]
        assert contested.sum() <= 0.002 * (first >= 0).sum() + 1, where[:4]


@for_every_build()
def test_shading_normals_follow_the_faces(kind, builder):
    for piece in samples(kind, builder):
        mesh = piece.mesh
        shading = mesh.vertices[:, 3:6]
        np.testing.assert_allclose(np.linalg.norm(shading, axis=1), 1, atol=1e-3)
        agreement = (shading[mesh.triangles].mean(axis=1) * face_normals(mesh)).sum(axis=1)
        assert (agreement < -0.3).mean() < 0.02
