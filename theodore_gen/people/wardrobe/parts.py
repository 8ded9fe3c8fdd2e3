"""Skinned pieces of a figure, and the vocabulary for those that stand clear of the body."""

import dataclasses
import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.materials.colours import shaded
from theodore_gen.people.skeleton import JOINT
from theodore_gen.randomness import Rng
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import NORMAL, Mesh, make_mesh, merge, unit_rows
from theodore_gen.scene.shapes import grid_triangles


class Part(NamedTuple):
    mesh: Mesh
    bones: Ints
    """(n, 4), as in `Figure`."""
    weights: Floats

    def two_sided(self) -> "Part":
        return join([self, self._replace(mesh=self.mesh.inside_out())])


def ruffled(mesh: Mesh, rng: Rng, amount: Floats | float) -> Mesh:
    """With its normals tilted at random, which shades as locks of hair or as crumpled cloth."""
    vertices = mesh.vertices.copy()
    vertices[:, NORMAL] = unit_rows(vertices[:, NORMAL] + amount * rng.uniform(-1, 1, (len(vertices), 3)))
    return mesh.with_vertices(vertices)


def in_shadow(material: Material) -> Material:
    """For the inside of a hem, a collar or a hood: hollows too small for the renderer's shadows."""
    first, second, third = (shaded(colour, 0.45) for colour in material.palette)
    greys = material.infrared_greys and shaded(material.infrared_greys, 0.45)
    return dataclasses.replace(
        material, palette=(first, second, third), infrared_lift=0.6 * material.infrared_lift, infrared_greys=greys
    )


def repainted(mesh: Mesh, material: Material, chosen: Bools) -> Mesh:
    """A mesh of one material, with another on the `chosen` (m,) triangles."""
    return Mesh(mesh.vertices, mesh.triangles, chosen.astype(np.int32), (mesh.materials[0], material))


def join(parts: Sequence[Part]) -> Part:
    meshes, bones, weights = zip(*parts, strict=True)
    return Part(merge(meshes), np.concatenate(bones), np.concatenate(weights))


def strongest(weights: Floats) -> tuple[Ints, Floats]:
    """The bones and weights of a `Part` from (n, 22) weights."""
    bones = np.argsort(-weights, axis=1, kind="stable")[:, :4]
    kept = weights[np.arange(len(weights))[:, None], bones]
    return bones.astype(np.uint8), (kept / kept.sum(axis=1, keepdims=True)).astype(np.float32)


def rigid(mesh: Mesh, joint: str) -> Part:
    weights = np.zeros((len(mesh.vertices), 4), np.float32)
    weights[:, 0] = 1
    return Part(mesh, np.full(weights.shape, JOINT[joint], np.uint8), weights)


def bound(mesh: Mesh, **shares: Floats | float) -> Part:
    """A mesh that follows the named joints, each by one share or by a share for each vertex."""
    weights = np.zeros((len(mesh.vertices), len(JOINT)), np.float32)
    for joint, share in shares.items():
        weights[:, JOINT[joint]] = np.ravel(share)
    return Part(mesh, *strongest(weights))


def cross(a: Floats, b: Floats) -> Floats:
    return np.einsum("...j,...k,ijk->...i", a, b, _PERMUTATIONS)


_PERMUTATIONS = np.cross(np.eye(3)[:, None], np.eye(3)).astype(np.float32)


@functools.cache
def _neighbours(count: int, closed: bool) -> tuple[Ints, Ints]:
    before, after = np.arange(count) - 1, np.arange(count) + 1
    before[0], after[-1] = (count - 2, 1) if closed else (0, count - 1)
    return before, after


def loft(points: Floats, material: Material, closed: bool = False) -> Mesh:
    """A smooth surface through (rows, columns, 3) points, facing out if rows go down and columns clockwise from above.

    With `closed`, the last column repeats the first. The texture's v follows the columns, as hair and ribs do.
    """
    rows, columns, _ = points.shape
    if closed:
        points = np.concatenate([points[:, :-1], points[:, :1]], axis=1)
    (left, right), (up, down) = _neighbours(columns, closed), _neighbours(rows, False)
    across, along = points[:, right] - points[:, left], points[down] - points[up]
    # A row that shrinks to a point takes its neighbours' direction.
    across += 0.01 * (across[up] + across[down])
    normals = unit_rows(cross(across, along) + np.array((0, 0, 1e-12)))
    widths, drops = points[:, 1:] - points[:, :-1], points[1:] - points[:-1]
    widths, drops = np.sqrt(np.einsum("rcx,rcx->rc", widths, widths)), np.sqrt(np.einsum("rcx,rcx->rc", drops, drops))
    uvs = np.zeros((rows, columns, 2))
    uvs[:, 1:, 0], uvs[1:, :, 1] = widths.mean(axis=0).cumsum(), drops.cumsum(axis=0)
    has_area = np.stack([widths[:-1], widths[1:]], axis=-1).ravel() > 1e-6
    triangles = grid_triangles(rows, columns)[has_area]
    return make_mesh(points.reshape(-1, 3), normals.reshape(-1, 3), uvs.reshape(-1, 2), triangles, material)
