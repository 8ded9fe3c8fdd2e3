"""The body, cushions and arms that sofas and stuffed armchairs have in common."""

import math
from dataclasses import dataclass, replace

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import Kit
from theodore_gen.rooms.furniture.members import Span, block, divide, ends, puff, rod, upright_puff
from theodore_gen.rooms.furniture.seat_parts import Sitting
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import lathe

CUSHION = 0.14
"""The thickness of a seat cushion."""


@dataclass(frozen=True)
class Suite:
    """A stuffed seat's cross-section and covers. `seat.width` is the room between the arms."""

    seat: Sitting
    back_thickness: float
    leg_height: float
    cover: Material
    cushions: Material
    puffed: bool

    @property
    def rear(self) -> float:
        """The y of the body's rear at the level of the seat."""
        return self.seat.rear - self.back_thickness

    @property
    def extent(self) -> float:
        """From the middle of the seat to the rearmost point of the leaning back."""
        return -self.seat.on_back(0, -self.back_thickness, self.seat.back - 0.07)[1]

    def with_width(self, width: float) -> "Suite":
        return replace(self, seat=replace(self.seat, width=width))


def draw_suite(kit: Kit, width: float, depth: float, back: Point2, legs: Point2, leather: float = 0.25) -> Suite:
    """`depth` is overall; `back` and `legs` are the ranges of their lengths."""
    length, recline = kit.between(*back), kit.between(0.14, 0.28)
    upright_depth = depth - (length - 0.07) * math.sin(recline)
    thickness = min(max(upright_depth - kit.between(0.52, 0.58), 0.14), 0.36)
    seat = Sitting(width, upright_depth - thickness, kit.between(0.42, 0.47), length, recline)
    cover = kit.upholstery(leather)
    cushions = kit.upholstery(0) if kit.chance(0.12) else cover
    return Suite(seat, thickness, kit.between(*legs), cover, cushions, kit.chance(0.6))


def seat_cushion(suite: Suite, x: Span, y: Span) -> Mesh:
    levels = suite.seat.height - CUSHION, suite.seat.height
    return puff(x, y, levels, suite.cushions) if suite.puffed else block(x, y, levels, suite.cushions, 0.035)


def backrest(suite: Suite, width: float, places: int, rolls: int = 1) -> Mesh:
    """The frame and its cushions: one to a place, or several rolls above each other."""
    seat, soft = suite.seat, 0.55 * suite.back_thickness
    frame = block(width + 0.04, (-suite.back_thickness, 0.02 - soft), (-0.16, seat.back - 0.06), suite.cover, 0.04)
    pads = [
        upright_puff(x, soft + 0.02, z, suite.cushions)
        if suite.puffed
        else block(x, (-soft, 0), z, suite.cushions, 0.04)
        for x in divide(width, places)
        for z in divide((-0.03, seat.back - 0.01), rolls, -0.02)
    ]
    return seat.lean(frame, *pads)


def stuffed_body(kit: Kit, suite: Suite, places: int, rolls: int = 1) -> None:
    """Base, seat cushions and back, without arms or legs."""
    seat = suite.seat
    levels = suite.leg_height, seat.height - CUSHION + 0.04
    kit.add(block(seat.width + 0.03, (suite.rear + 0.02, seat.front - 0.015), levels, suite.cover, 0.02))
    overlap = -0.03 if suite.puffed else -0.004
    kit.add(*(seat_cushion(suite, x, (seat.rear - 0.05, seat.front)) for x in divide(seat.width, places, overlap)))
    kit.add(backrest(suite, seat.width, places, rolls))


def stuffed_arm(suite: Suite, style: str, width: float, height: float) -> Mesh:
    """The right arm, "boxed", "rolled" or "pillowed", with its top `height` above the seat."""
    seat, cover = suite.seat, suite.cover
    x, y, top = (seat.side, seat.side + width), (suite.rear + 0.01, seat.front - 0.008), seat.height + height
    if style == "boxed":
        return block(x, y, (suite.leg_height, top), cover, min(0.04, 0.3 * width))
    panel = block((x[0], x[1] - 0.03), (y[0] + 0.012, y[1] - 0.012), (suite.leg_height, top - 0.06), cover, 0.02)
    if style == "pillowed":
        return merge([panel, puff(x, y, (top - 0.13, top), cover)])
    radius, length = width / 2, y[1] - y[0]
    profile = [(0, 0), (0.8 * radius, 0), (radius, 0.02), (radius, length - 0.02), (0.8 * radius, length), (0, length)]
    roll = lathe(profile, cover, sides=10).pitched(math.pi / 2)
    return merge([panel, roll.moved(x[0] + radius, y[1], top - radius)])


def feet(kit: Kit, x: Span, y: Point2, height: float) -> None:
    """One under each corner: blocks where they are low, tapered legs where they are not."""
    material = kit.wood() if kit.chance(0.7) else kit.metal()
    (left, right), (rear, fore) = ends(x), y
    foot = (
        rod((0, 0, height + 0.02), (0, 0, 0), 0.025, material, 0.6)
        if height > 0.08
        else block(0.06, 0.06, (0, height + 0.02), material)
    )
    kit.add(*(foot.moved(x, y) for x in (left + 0.07, right - 0.07) for y in (rear + 0.08, fore - 0.08)))
