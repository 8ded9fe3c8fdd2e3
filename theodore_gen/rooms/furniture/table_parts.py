"""Table tops, the bases that carry them, and the places that a base leaves free for knees."""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import Kit
from theodore_gen.rooms.furniture.members import around, beam, block, corners, middles, pipe, radially, rod
from theodore_gen.rooms.furniture.seat_parts import trumpet_base
from theodore_gen.scene.anchors import Desk, Surface
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.shapes import cylinder, lathe, prism

PLACE_WIDTH = 0.58
NARROWEST_PLACE = 0.46
RING_PITCH = 0.68
KNEE_DEPTH = 0.25
"""Every place is free this far in from the table's edge, above feet and rails that lie on the floor."""
_CORNER_LOSS = 1 - math.sqrt(0.5)


@dataclass(frozen=True)
class Top:
    width: float
    depth: float
    height: float
    thickness: float
    corner: Point2 = (0.0, 0.0)
    """The half axes of the corners' curve: half of the width and depth make an ellipse."""

    @property
    def under(self) -> float:
        return self.height - self.thickness

    @property
    def reach(self) -> Point2:
        """Half the size of the rectangle that fits inside."""
        return self.width / 2 - _CORNER_LOSS * self.corner[0], self.depth / 2 - _CORNER_LOSS * self.corner[1]

    @property
    def is_ellipse(self) -> bool:
        return self.corner == (self.width / 2, self.depth / 2)

    def edge(self, x: float) -> float:
        """The y of the front edge at x."""
        past = abs(x) - self.width / 2 + self.corner[0]
        if past <= 0:
            return self.depth / 2
        return self.depth / 2 - self.corner[1] * (1 - math.sqrt(1 - (past / self.corner[0]) ** 2))

    def slab(self, material: Material) -> Mesh:
        base = (0, 0, self.under)
        if self.is_ellipse:
            return cylinder(self.width / 2, self.thickness, material, base, 24).scaled(y=self.depth / self.width)
        if not self.corner[0]:
            return block(self.width, self.depth, (self.under, self.height), material)
        angles = np.linspace(0, math.pi / 2, 6 if self.corner[0] > 0.15 else 3)
        arc = (np.stack([np.cos(angles), np.sin(angles)], axis=1) - 1) * self.corner + (self.width / 2, self.depth / 2)
        half = np.concatenate([arc, arc[::-1] * (-1, 1)])
        return prism(np.concatenate([half, -half]), self.thickness, material, base)

    def surface(self) -> Surface:
        return Surface((0, 0, self.height), width=2 * self.reach[0] - 0.03, depth=2 * self.reach[1] - 0.03)


def ellipse(width: float, depth: float, height: float, thickness: float) -> Top:
    return Top(width, depth, height, thickness, (width / 2, depth / 2))


class Legroom(NamedTuple):
    """What a base leaves free: along the front and the back, at the two ends, and in height."""

    along: float
    at_ends: float
    clearance: float


def mark_places(kit: Kit, top: Top, room: Legroom) -> None:
    along = min(room.along, 2 * top.reach[0])
    count = max(1, int(along / PLACE_WIDTH))
    if along >= NARROWEST_PLACE:
        for x in middles(along, count):
            for side, yaw in ((1, math.pi), (-1, 0.0)):
                edge = top.edge(x)
                kit.mark(
                    Desk((x, side * edge, top.height), yaw, width=along / count, depth=edge, clearance=room.clearance)
                )
    if room.at_ends >= NARROWEST_PLACE:
        width, depth = min(room.at_ends, 0.7), min(top.width / 2, 0.45)
        for side in (1, -1):
            position = side * top.width / 2, 0.0, top.height
            kit.mark(Desk(position, side * math.pi / 2, width=width, depth=depth, clearance=room.clearance))


def mark_ring_of_places(kit: Kit, top: Top, clearance: float) -> None:
    """Evenly round a circular top on a single foot, if knees fit under it."""
    radius = top.width / 2
    count = max(2, int(math.pi * top.width / RING_PITCH)) if radius >= KNEE_DEPTH + 0.04 else 0
    for index in range(count):
        with kit.at(yaw=2 * math.pi * index / count):
            kit.mark(Desk((0, -radius, top.height), width=PLACE_WIDTH, depth=radius, clearance=clearance))


def _corner_legs(
    kit: Kit, top: Top, leg: Mesh, girth: float, apron: float, material: Material, inset: float
) -> Legroom:
    x, y = (reach - inset - girth / 2 for reach in top.reach)
    kit.add(*(leg.moved(*corner) for corner in corners(x, y)))
    if apron:
        kit.add(block(2 * x + girth / 2, 2 * y + girth / 2, (top.under - apron, top.under), material))
    return Legroom(2 * x - girth, 2 * y - girth, top.under - apron)


def square_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    girth = kit.between(0.04, 0.08) * min(1, top.depth / 0.8)
    leg = block(girth, girth, (0, top.under), material)
    return _corner_legs(kit, top, leg, girth, kit.between(0.03, 0.06), material, kit.pick(0.004, 0.03))


def turned_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    radius = kit.between(0.032, 0.042) * min(1, top.depth / 0.8)
    swell = (0.5, 0), (0.75, 0.1), (0.55, 0.16), (1, 0.62), (0.6, 0.74), (1, 0.8), (1, 1)
    leg = lathe([(girth * radius, level * top.under) for girth, level in swell], material, sides=6)
    return _corner_legs(kit, top, leg, 2 * radius, 0.06, material, 0.025)


def tube_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    radius = kit.between(0.016, 0.028)
    leg = rod((0, 0, 0), (0, 0, top.under), radius, material, sides=6)
    return _corner_legs(kit, top, leg, 2 * radius, kit.pick(0, 0.035), material, kit.between(0.01, 0.05))


def slanted_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    """Tapered dowels, or hairpins of wire."""
    (x, y), inset = top.reach, min(0.09, 0.25 * top.reach[1] + 0.02)
    hairpin = kit.chance(0.3)
    for sign in (1, -1):
        hip, toe = (x - inset, sign * (y - inset), top.under + 0.003), (x - 0.02, sign * (y - 0.02), 0.0)
        if hairpin:
            kit.pair(
                *(
                    rod((hip[0] + dx, hip[1] + dy, hip[2]), toe, 0.008, material)
                    for dx, dy in ((0.05, 0), (0, sign * 0.05))
                )
            )
        else:
            kit.pair(rod(hip, toe, 0.26 * inset, material, 0.6, sides=6))
    return Legroom(2 * (x - 1.3 * inset), 2 * (y - 1.3 * inset), top.under)


def _end_frames(kit: Kit, top: Top, frame: list[Mesh], girth: float, inset: float) -> Legroom:
    """Puts a frame that was built at x = 0 under either end."""
    x = top.reach[0] - inset - girth / 2
    kit.pair(*(part.moved(x) for part in frame))
    return Legroom(2 * x - girth, 0.0, top.under)


def loop_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    girth, y = kit.between(0.03, 0.07), top.reach[1] - 0.04
    frame = [block(girth, around(side * y, 0.03), (0, top.under), material) for side in (1, -1)]
    return _end_frames(kit, top, [*frame, block(girth, 2 * y - 0.03, (0, 0.025), material)], girth, 0.03)


def panel_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    girth = kit.between(0.025, 0.05)
    return _end_frames(kit, top, [block(girth, 2 * top.reach[1] - 0.03, (0, top.under), material)], girth, 0.01)


def tee_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    """A post on a long foot, as under office desks."""
    y, post = top.reach[1] - 0.03, kit.pick(0.0, -0.4 * top.reach[1])
    frame = [block(0.06, 2 * y, (0, 0.03), material), block(0.05, around(post, 0.08), (0.03, top.under), material)]
    return _end_frames(kit, top, frame, 0.06, min(0.07, 0.07 * top.width))


def trestles(kit: Kit, top: Top, material: Material) -> Legroom:
    """Legs that cross, or that lean together."""
    y, crossed = top.reach[1] - 0.06, kit.chance(0.5)
    frame = [
        beam((0, side * y, 0), (0, side * y * (-0.9 if crossed else 0.3), top.under - 0.025), 0.05, 0.06, material)
        for side in (1, -1)
    ]
    return _end_frames(kit, top, [*frame, block(0.06, 2 * y, (top.under - 0.05, top.under), material)], 0.06, 0.08)


def pedestal(kit: Kit, top: Top, material: Material) -> Legroom:
    """One foot under the middle, or two under a long top."""
    radius, stem = min(0.3, 0.38 * min(top.width, top.depth)), kit.between(0.025, 0.045) * max(top.depth, 0.6)
    spread = top.width / 2 - max(0.5, 0.22 * top.width)
    starred = kit.chance(0.45)
    for x in (-spread, spread) if top.width > 1.5 * top.depth and spread > radius else (0.0,):
        with kit.at(x):
            if starred:
                toe = beam((0, 0, 0.07), (0, 1.15 * radius, 0.012), 0.05, 0.04, material)
                kit.add(
                    radially(toe, 4, math.pi / 4), rod((0, 0, 0.04), (0, 0, top.under), 1.2 * stem, material, sides=8)
                )
            else:
                trumpet_base(kit, radius, top.under, material, stem)
    fits_along, fits_ends = (size / 2 - 1.2 * stem >= KNEE_DEPTH for size in (top.depth, top.width))
    return Legroom(2 * top.reach[0] * fits_along, 2 * top.reach[1] * fits_ends, top.under)


def folding_legs(kit: Kit, top: Top, material: Material) -> Legroom:
    """Two wishbones of tube."""
    y, waist = top.reach[1] - 0.07, 0.55 * top.under
    frame = [
        pipe(
            [(0, side * y, 0), (0, side * y, 0.6 * waist), (0, side * 0.12, waist), (0, side * 0.12, top.under)],
            0.013,
            material,
        )
        for side in (1, -1)
    ]
    return _end_frames(kit, top, [*frame, rod((0, -0.12, waist), (0, 0.12, waist), 0.012, material)], 0.04, 0.1)
