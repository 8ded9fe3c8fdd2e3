"""The carcasses, doors, drawers and handles of cabinets."""

import math
from dataclasses import dataclass
from typing import Literal

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import DARK_GREY, Kit
from theodore_gen.rooms.furniture.members import Span, around, block, divide, ends
from theodore_gen.rooms.furniture.upholstery import feet
from theodore_gen.scene.anchors import Station, Surface
from theodore_gen.scene.material import Material

STANDING_DISTANCE = 0.36
FRONTS = 0.045
"""What doors and their handles add to the depth of a carcass."""
BOARD = 0.02
HIGHEST_REACH = 1.75


@dataclass(frozen=True)
class Fronts:
    """How the doors and drawers of one cabinet look."""

    material: Material
    handle: Material
    handle_length: float
    """0 for none; 0.03 is a knob."""
    panelled: bool = False


def draw_fronts(kit: Kit, body: Material) -> Fronts:
    material = body if kit.chance(0.7) else kit.board()
    return Fronts(material, kit.metal(), kit.pick(0.0, 0.03, 0.03, 0.12, 0.12, 0.2), kit.chance(0.3))


def _leaf(kit: Kit, fronts: Fronts, x: Point2, y: float, z: Point2) -> None:
    kit.add(block(x, (y, y + 0.018), z, fronts.material))
    if fronts.panelled and min(x[1] - x[0], z[1] - z[0]) > 0.25:
        kit.add(block((x[0] + 0.06, x[1] - 0.06), (y + 0.018, y + 0.026), (z[0] + 0.06, z[1] - 0.06), fronts.material))


def drawers(kit: Kit, fronts: Fronts, x: Span, y: float, z: Point2, count: int) -> None:
    """A stack of drawer fronts on the plane at `y`."""
    (span,) = divide(x, 1, 0.01)
    for levels in divide(z, count, 0.012):
        _leaf(kit, fronts, span, y, levels)
        if fronts.handle_length:
            grip = around(sum(span) / 2, min(fronts.handle_length, 0.6 * (span[1] - span[0])))
            kit.add(
                block(grip, (y + 0.018, y + FRONTS), around(0.35 * levels[0] + 0.65 * levels[1], 0.018), fronts.handle)
            )


def doors(kit: Kit, fronts: Fronts, x: Span, y: float, z: Point2, count: int, hand: float = 1.05) -> None:
    """Doors side by side that open in pairs. Handles are as near to the level `hand` as they can be."""
    (levels,) = divide(z, 1, 0.012)
    margin = 0.05 + fronts.handle_length / 2
    grip = around(min(max(hand, levels[0] + margin), levels[1] - margin), fronts.handle_length)
    for index, span in enumerate(divide(x, count, 0.01)):
        _leaf(kit, fronts, span, y, levels)
        if fronts.handle_length:
            edge = span[0] + 0.04 if index % 2 else span[1] - 0.04
            kit.add(block(around(edge, 0.018), (y + 0.018, y + FRONTS), grip, fronts.handle))


def door_count(width: float) -> int:
    return max(1, round(width / 0.5))


def carcass(kit: Kit, x: Span, y: Span, z: Point2, material: Material) -> None:
    """A closed box whose front is dark, so that the joints between doors show."""
    (left, right), (_, fore) = ends(x), ends(y)
    kit.add(block(x, y, z, material))
    kit.add(block((left + 0.012, right - 0.012), (fore, fore + 0.004), (z[0] + 0.012, z[1] - 0.012), DARK_GREY))


def open_case(
    kit: Kit, x: Span, y: Span, z: Point2, material: Material, rows: int, columns: int = 1
) -> list[tuple[Point2, Point2]]:
    """Sides, shelves and a back. Returns the x and z spans of each compartment."""
    (left, right), (rear, fore) = ends(x), ends(y)
    bays = divide((left + BOARD / 2, right - BOARD / 2), columns, BOARD)
    tiers = divide((z[0] + BOARD / 2, z[1] - BOARD / 2 - 0.003), rows, BOARD)
    kit.add(*(block((edge, edge + BOARD), y, z, material) for edge in (left, *(bay[1] for bay in bays))))
    inner = left + BOARD, right - BOARD
    levels = z[0], *(tier[1] for tier in tiers)
    kit.add(*(block(inner, (rear + 0.003, fore - 0.004), (level, level + BOARD), material) for level in levels))
    kit.add(block(inner, (rear + 0.006, rear + 0.014), (z[0] + 0.003, z[1] - 0.006), material))
    return [(bay, tier) for bay in bays for tier in tiers]


def cabinet_base(kit: Kit, width: float, depth: float, material: Material, legs: float = 0.5) -> float:
    """A plinth or, with the chance `legs`, four legs. Returns its height."""
    if kit.chance(legs):
        height = kit.between(0.09, 0.18)
        feet(kit, width + 0.02, ends(depth + 0.04), height - 0.01)
        return height
    kit.add(block(width - 0.03, depth - 0.04, (0, 0.06), material))
    return 0.06


def mark_top(kit: Kit, x: Span, y: Span, z: float, headroom: float = 1.0) -> None:
    (left, right), (rear, fore) = ends(x), ends(y)
    middle = (left + right) / 2, (rear + fore) / 2, z
    kit.mark(Surface(middle, width=right - left - 0.02, depth=fore - rear - 0.02, headroom=headroom))


def mark_stations(
    kit: Kit,
    x: Span,
    y: float,
    heights: Point2,
    use: Literal["reach", "work", "look"] = "reach",
    distance: float = STANDING_DISTANCE,
) -> None:
    """Spots about a metre apart before a front at `y`."""
    left, right = ends(x)
    levels = heights[0], max(heights[0], min(heights[1], HIGHEST_REACH))
    for start, end in divide(x, max(1, round(right - left))):
        kit.mark(Station(((start + end) / 2, y + distance, 0), math.pi, use=use, distance=distance, heights=levels))
