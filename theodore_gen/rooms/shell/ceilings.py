"""What breaks up a ceiling: a cornice, a soffit along one wall, or beams."""

import itertools
from collections.abc import Iterator

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.randomness import pick
from theodore_gen.rooms.footprint import centred, offset, region
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box, quad

_LOWEST = 2.25
"""Of a soffit's or a beam's underside: above every door."""


def draw_ceiling_material(room: Furnisher, home: bool) -> Material:
    finishes = room.stock.finishes
    if room.chance(0.12):
        return finishes.draw(room.one_of("wood", "plaster", "plaster"))
    return finishes.draw("plaster", (0.8, 0.8, 0.78)) if home else finishes.draw("ceiling")


def add_cornice(room: Furnisher, material: Material) -> None:
    """A cove between a fillet on the wall and one on the ceiling, mitred at the corners. It counts as wall."""
    plan, size = room.plan, room.between(0.05, 0.13)
    inwards = np.array([wall.forward for wall in plan.walls])
    before = np.roll(inwards, 1, axis=0)
    mitres = (inwards + before) / (1 + (inwards * before).sum(axis=1, keepdims=True) + 1e-9)
    bands = [region(wall, (0.0, wall.length), (0.0, size), (plan.height - size, plan.height)) for wall in plan.walls]
    if np.abs(mitres).max() > 2 or min(wall.length for wall in plan.walls) < 2.2 * size:
        return
    if not all(map(room.layout.is_empty, bands)):
        return
    profile = ((-0.005, size), (0.015, size), (size, 0.015), (size, -0.005))
    rings = [
        np.column_stack([plan.corners + out * mitres, [plan.height - down] * len(mitres)]) for out, down in profile
    ]
    room.layout.add(Piece("wall", "cornice", merge(_strips(rings, material))), Placement()).outlines = ()
    for band in bands:
        room.layout.fill(band)


def _strips(rings: list[Floats], material: Material) -> Iterator[Mesh]:
    for low, high in itertools.pairwise(rings):
        for end in range(len(low)):
            yield quad([low[end], low[end - 1], high[end - 1], high[end]], material)


def add_soffit(room: Furnisher, material: Material) -> None:
    """A boxed-in duct along the top of a wall."""
    drop, depth = min(room.between(0.15, 0.45), room.plan.height - _LOWEST), room.between(0.3, 0.75)
    for wall, _ in room.wall_spots(2.0, 3) if drop > 0.12 else ():
        at = offset(wall, wall.length / 2, depth / 2, room.plan.height - drop)
        if _put(room, Piece("ceiling", "soffit", box((wall.length, depth, drop), material)), at):
            return


def add_beams(room: Furnisher, material: Material) -> None:
    """Across the largest bay."""
    bay, drop = room.bays()[0], min(room.between(0.08, 0.2), room.plan.height - _LOWEST)
    finish = pick(room.rng, (material, room.stock.finishes.draw("wood")))
    beam = Piece("ceiling", "beam", box((room.between(0.1, 0.25), bay.depth, max(drop, 0.05)), finish))
    for at in room.rows(bay, (room.between(1.7, 2.8), bay.depth), stretch=1.0) if drop > 0.05 else ():
        _put(room, beam, offset(at, z=room.plan.height - drop))


def _put(room: Furnisher, piece: Piece, at: Placement) -> bool:
    """Clear of the tops of the windows, too."""
    bulk = room.layout.bulk(piece)
    around = centred(at, bulk.width, bulk.depth, (at.position[2] - 0.1, room.plan.height))
    return room.layout.is_spare(around) and room.layout.put(piece, at) is not None
