"""Fitted kitchens: runs of base units, islands and wall cabinets."""

import math

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.casework import (
    FRONTS,
    Fronts,
    carcass,
    door_count,
    doors,
    drawers,
    mark_stations,
    mark_top,
    open_case,
)
from theodore_gen.rooms.furniture.contents import Shelf, fill_with_goods
from theodore_gen.rooms.furniture.kit import BLACK, BLACK_GLASS, CHROME, DARK_GREY, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import GAP, around, block, corners, divide, ends, middles, pipe
from theodore_gen.scene.anchors import Desk
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import lathe

UNIT = 0.6
PLINTH = 0.1
WORKTOP = 0.038
BOWL_DEPTH = 0.14


def _fronts(kit: Kit) -> Fronts:
    return Fronts(
        kit.matching(laminate=1), kit.pick(CHROME, CHROME, BLACK), kit.pick(0.03, 0.14, 0.2), kit.chance(0.25)
    )


def _worktop_material(kit: Kit) -> Material:
    return kit.matching(stone=3, wood=2, laminate=1)


def _sink(kit: Kit, x: Point2, y: Point2, height: float, worktop: Material) -> None:
    """A stretch of worktop with a bowl let into it, and a tap behind."""
    middle, steel = sum(x) / 2, kit.pick(CHROME, CHROME, GREY, WHITE, DARK_GREY)
    bowl_x, bowl_y = around(middle, min(0.44, x[1] - x[0] - 0.1)), (y[0] + 0.13, y[1] - 0.08)
    rim = (bowl_x[0] - 0.02, bowl_x[1] + 0.02), (bowl_y[0] - 0.02, bowl_y[1] + 0.02)
    _frame_round(kit, (x, y), rim, (height - WORKTOP, height), worktop)
    _frame_round(kit, rim, (bowl_x, bowl_y), (height - BOWL_DEPTH, height + GAP), steel)
    floor, tap = height - BOWL_DEPTH, y[0] + 0.07
    kit.add(block(bowl_x, bowl_y, (floor, floor + 0.006), steel))
    kit.add(block(around(middle, 0.05), around(sum(bowl_y) / 2, 0.05), (floor, floor + 0.01), DARK_GREY))
    spout = height + kit.between(0.16, 0.3)
    path = [
        (middle, tap, height),
        (middle, tap, spout),
        (middle, tap + 0.19, spout),
        (middle, tap + 0.19, spout - 0.07),
    ]
    kit.add(pipe(path, 0.013, CHROME, bend=0.05))


def _frame_round(
    kit: Kit, outer: tuple[Point2, Point2], hole: tuple[Point2, Point2], z: Point2, material: Material
) -> None:
    (x, y), (hole_x, hole_y) = outer, hole
    kit.add(block(x, (y[0], hole_y[0]), z, material), block(x, (hole_y[1], y[1]), z, material))
    kit.add(block((x[0], hole_x[0]), hole_y, z, material), block((hole_x[1], x[1]), hole_y, z, material))


def _hob(kit: Kit, x: Point2, y: Point2, height: float) -> None:
    width, glass = min(0.56, x[1] - x[0] - 0.04), kit.chance(0.6)
    with kit.at(sum(x) / 2, y[1] - 0.3, height):
        kit.add(block(width, 0.48, (0, 0.006), BLACK_GLASS if glass else kit.pick(CHROME, WHITE)))
        rise, radius = 0.009 if glass else 0.025, 0.17 * width
        profile = [(radius, 0.006), (radius, rise), (radius, rise), (0, rise)]
        plate = lathe(profile, DARK_GREY if glass else BLACK)
        for (across, along), size in zip(corners(width / 4, 0.115), (1, 0.8, 0.8, 1), strict=True):
            kit.add(plate.scaled(size, size).moved(across, along))


def _oven(kit: Kit, x: Point2, y: float, z: Point2) -> None:
    left, right = x
    kit.add(
        block(
            (left + 0.005, right - 0.005), (y, y + 0.018), (z[0] + 0.006, z[1] - 0.006), kit.pick(CHROME, BLACK, WHITE)
        )
    )
    kit.add(block((left + 0.05, right - 0.05), (y + 0.018, y + 0.022), (z[0] + 0.2, z[1] - 0.2), BLACK_GLASS))
    kit.add(block((left + 0.05, right - 0.05), (y + 0.018, y + FRONTS), around(z[1] - 0.16, 0.02), GREY))


def _base_units(kit: Kit, width: float, y: Point2, uses: list[str], worktop: Material) -> float:
    """A run of units, each a "sink", a "hob" or "free". Returns the worktop's height."""
    height, fronts, face = kit.between(0.88, 0.93), _fronts(kit), y[1] - FRONTS
    z = PLINTH, height - WORKTOP
    kit.add(block(width - 0.02, (y[0] + 0.01, face - 0.04), (0, PLINTH), kit.pick(fronts.material, DARK_GREY)))
    # The body stops short of the worktop to leave room for a bowl; four boards close the gap.
    body = ends(width - 0.008), (y[0] + 0.004, face)
    carcass(kit, *body, (PLINTH, height - BOWL_DEPTH), fronts.material)
    hollow = ends(width - 0.04), (y[0] + 0.02, face - 0.016)
    _frame_round(kit, body, hollow, (height - BOWL_DEPTH, z[1]), fronts.material)
    for x, use in zip(divide(width, len(uses)), uses, strict=True):
        if use == "sink":
            _sink(kit, x, y, height, worktop)
        else:
            kit.add(block(x, y, (z[1], height), worktop))
        if use == "hob":
            _hob(kit, x, y, height)
            _oven(kit, x, face, z)
        elif use == "free" and kit.chance(0.45):
            drawers(kit, fronts, x, face, z, kit.pick(3, 4))
        else:
            doors(kit, fronts, x, face, z, 1)
        if use == "free":
            mark_top(kit, x, y, height, headroom=0.5)
        mark_stations(kit, x, y[1], (height, height + 0.2), "work", distance=0.25)
    return height


def _uses(kit: Kit, width: float, *fittings: str) -> list[str]:
    """The fittings spread over a run, as many as it has units for."""
    count = max(1, round(width / UNIT))
    uses = ["free"] * count
    for fitting, (start, end) in zip(fittings, divide((0, count), min(count, len(fittings))), strict=False):
        uses[int(kit.between(int(start), max(int(start), int(end) - 0.5)))] = fitting
    return uses[:: kit.pick(1, -1)]


def fitted_kitchen(kit: Kit) -> None:
    width = kit.width(2.0, 3.2)
    _base_units(kit, width, ends(kit.depth(0.6, 0.64)), _uses(kit, width, "sink", "hob"), _worktop_material(kit))


def splashback_kitchen(kit: Kit) -> None:
    width, (rear, fore), worktop = kit.width(1.8, 3.0), ends(kit.depth(0.62, 0.66)), _worktop_material(kit)
    height = _base_units(kit, width, (rear + 0.02, fore), _uses(kit, width, "sink", "hob"), worktop)
    splashback = kit.pick(worktop, kit.fresh(tile=1))
    kit.add(block(width, (rear, rear + 0.02), (0, height + kit.pick(0.06, 0.14)), splashback))


def cooking_island(kit: Kit) -> None:
    width = kit.width(1.4, 2.1)
    uses = _uses(kit, width, kit.pick("hob", "hob", "sink"))
    depth, worktop = kit.depth(0.8, 1.0), _worktop_material(kit)
    _base_units(kit, width, ends(depth), uses, worktop)


def breakfast_island(kit: Kit) -> None:
    """The worktop reaches out at the back, over the knees of people on bar stools."""
    width, (rear, fore), worktop = kit.width(1.3, 2.0), ends(kit.depth(0.88, 1.0)), _worktop_material(kit)
    height = _base_units(kit, width, (rear + 0.28, fore), _uses(kit, width), worktop)
    kit.add(block(width, (rear, rear + 0.28), (height - WORKTOP, height), worktop))
    count = max(1, int(width / UNIT))
    kit.mark(
        *(
            Desk((x, rear, height), width=width / count, depth=0.45, clearance=height - WORKTOP)
            for x in middles(width, count)
        )
    )


def _wall_units(kit: Kit, open_share: float) -> None:
    width, y, fronts = kit.width(1.2, 2.6), (0.0, kit.depth(0.33, 0.38) - FRONTS), _fronts(kit)
    z = 0.0, kit.between(0.58, 0.72)
    for x in divide(width, math.ceil(door_count(width) / 2)):
        if kit.chance(open_share):
            fill_with_goods(kit, [Shelf(bay, y, tier) for bay, tier in open_case(kit, x, y, z, fronts.material, 2)])
        else:
            carcass(kit, x, y, z, fronts.material)
            doors(kit, fronts, x, y[1], z, door_count(x[1] - x[0]), hand=0.0)


def closed_wall_cabinets(kit: Kit) -> None:
    _wall_units(kit, open_share=0.0)


def half_open_wall_cabinets(kit: Kit) -> None:
    _wall_units(kit, open_share=0.4)
