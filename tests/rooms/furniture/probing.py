"""Sample pieces of every build, and an independent ray caster to measure them with."""

import functools

import numpy as np
import pytest
from embreex import mesh_construction, rtcore_scene

from theodore_gen.materials.finishes import Finishes
from theodore_gen.rooms.furniture.catalogue import FURNITURE, assemble
from theodore_gen.rooms.furniture.kit import Kit

SEEDS = range(3)
DOWN = (0, 0, -1)
BUILDS = [(kind, builder) for kind, entry in FURNITURE.items() for builder in entry.builders]


def build(kind, builder, seed, width=None, depth=None):
    rng = np.random.default_rng([seed, *builder.__name__.encode()])
    return assemble(kind, builder, Kit(rng, Finishes(rng), width, depth))


@functools.cache
def samples(kind, builder):
    return [build(kind, builder, seed) for seed in SEEDS]


def for_every_build(*kinds):
    """Runs a test once for each build of the given kinds, or of all."""
    chosen = [(kind, builder) for kind, builder in BUILDS if not kinds or kind in kinds]
    return pytest.mark.parametrize(("kind", "builder"), chosen, ids=[builder.__name__ for _, builder in chosen])


class Caster:
    def __init__(self, positions, triangles):
        self._scene = rtcore_scene.EmbreeScene()
        mesh_construction.TriangleMesh(
            self._scene, np.ascontiguousarray(positions, np.float32), np.ascontiguousarray(triangles, np.int32)
        )

    def cast(self, origins, directions):
        """Each ray's distance and triangle; infinity and -1 where it meets nothing."""
        origins, directions = np.broadcast_arrays(np.reshape(origins, (-1, 3)), directions)
        hits = self._scene.run(*(np.ascontiguousarray(rows, np.float32) for rows in (origins, directions)), output=1)
        return np.where(hits["primID"] >= 0, hits["tfar"], np.inf), hits["primID"]


@functools.lru_cache(maxsize=8)
def caster_of(piece):
    return Caster(piece.mesh.positions, piece.mesh.triangles)


def reach(piece, anchor, xs, ys, zs, direction):
    """The free distance along `direction` from each point of a grid. All is in the anchor's frame."""
    cosine, sine = np.cos(anchor.yaw), np.sin(anchor.yaw)
    turn = np.array([(cosine, sine, 0), (-sine, cosine, 0), (0, 0, 1)])
    grid = np.stack(np.meshgrid(xs, ys, zs, indexing="ij"), axis=-1).reshape(-1, 3)
    return caster_of(piece).cast(grid @ turn + anchor.position, np.array(direction) @ turn)[0]


def levels(piece, anchor, xs, ys, above=0.3):
    """The height, relative to the anchor, of what lies under each point of a grid."""
    return above - reach(piece, anchor, xs, ys, [above], DOWN)


def spread(length, count=7):
    return np.linspace(-length / 2, length / 2, count)
