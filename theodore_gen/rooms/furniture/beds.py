"""Beds, made or slept in. The head end is at -y."""

import math
from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import BLACK, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import (
    across,
    around,
    axle_disc,
    block,
    bowed_panel,
    corners,
    crossbar,
    divide,
    drape,
    middles,
    pipe,
    puff,
    rod,
)
from theodore_gen.rooms.furniture.upholstery import feet
from theodore_gen.scene.anchors import Berth, Seat
from theodore_gen.scene.material import Material

DOUBLE_WIDTH: Point2 = (1.5, 1.95)
SINGLE_WIDTH: Point2 = (0.95, 1.15)
MATTRESS = 0.2
DUVET = 0.025
"""How far the bedclothes lie above the mattress; sleepers lie at their level."""
EDGE_SEAT_DEPTH = 0.4


@dataclass(frozen=True)
class Mattress:
    width: float
    length: float
    top: float

    @property
    def side(self) -> float:
        return self.width / 2

    @property
    def end(self) -> float:
        return self.length / 2

    @property
    def under(self) -> float:
        return self.top - MATTRESS


def _made_up(kit: Kit, widths: Point2, tops: Point2, margins: Point2, sit_on: tuple[int, ...] = (1, -1)) -> Mattress:
    """Mattress, bedclothes, pillows and anchors. `margins` is what the frame adds to width and length."""
    bed = Mattress(kit.width(*widths) - margins[0], kit.depth(2.06, 2.18) - margins[1], kit.between(*tops))
    linen = kit.fresh(bedding=1)
    sheet = kit.pick(kit.finishes.draw("bedding", (0.75, 0.75, 0.73)), linen, kit.fresh(bedding=1))
    kit.add(block(bed.width, bed.length, (bed.under, bed.top), sheet, 0.035))
    sleepers, level = 2 if bed.width > 1.3 else 1, bed.top + DUVET
    heaped = kit.pick(1, -1) if sleepers == 2 and kit.chance(0.3) else 0
    _bedclothes(kit, bed, linen, sheet, sleepers)
    if heaped:
        _thrown_back_duvet(kit, (0.05, bed.side) if heaped > 0 else (-bed.side, -0.05), bed, linen)
    for x in middles(bed.width, sleepers):
        size = min(kit.between(0.55, 0.75), bed.width / sleepers - 0.06), kit.between(0.36, 0.44)
        pillow = puff(*size, (0, kit.between(0.1, 0.13)), linen).turned(kit.between(-0.08, 0.08))
        kit.add(pillow.moved(x, 0.25 - bed.end, bed.top - 0.015))
        if x * heaped <= 0:
            kit.mark(Berth((x, 0, level), width=bed.width / sleepers, length=bed.length))
    for side in (side for side in sit_on if side != heaped):
        x = side * (bed.side - EDGE_SEAT_DEPTH / 2)
        kit.mark(Seat((x, 0.15, level), -side * math.pi / 2, width=0.6, depth=EDGE_SEAT_DEPTH))
    return bed


def _bedclothes(kit: Kit, bed: Mattress, linen: Material, sheet: Material, sleepers: int) -> None:
    level, start = bed.top + DUVET, kit.between(0.42, 0.65) - bed.end
    rumple, drop = kit.pick(0.006, 0.012, 0.016), kit.between(0.12, 0.2)
    for x in divide(bed.width + 0.012, kit.pick(1, sleepers)):
        creases = kit.rng.uniform(-rumple, rumple, (8, 5))
        kit.add(drape(x, (start, bed.end + 0.006), level, drop, linen, creases))
    if kit.chance(0.5):
        turned_down = start - 0.01, start + kit.between(0.15, 0.28)
        kit.add(drape(bed.width + 0.024, turned_down, level + 0.018, drop - 0.02, sheet, np.zeros((2, 2))))
    if kit.chance(0.35):
        runner = bed.end - kit.between(0.45, 0.6), bed.end - 0.06
        kit.add(
            drape(bed.width + 0.024, runner, level + 0.018, drop + 0.03, kit.fresh(fabric=1, knit=1), np.zeros((2, 2)))
        )


def _thrown_back_duvet(kit: Kit, x: Point2, bed: Mattress, linen: Material) -> None:
    """A heap on one half of a double bed, which a detector must learn to tell from a sleeper."""
    folds = kit.rng.uniform(0.03, 0.17, (7, 4))
    folds[(0, -1), :] *= 0.4
    folds[:, (0, -1)] *= 0.4
    kit.add(
        drape(
            (x[0] + 0.03, x[1] - 0.03),
            (kit.between(-0.35, 0.1), bed.end - 0.08),
            bed.top + DUVET + 0.025,
            0.04,
            linen,
            folds,
        )
    )


def _rails(kit: Kit, bed: Mattress, bottom: float, material: Material) -> None:
    kit.add(block(bed.width + 0.06, bed.length + 0.04, (bottom, bed.under + 0.05), material))


def panel_bed(kit: Kit, widths: Point2 = DOUBLE_WIDTH) -> None:
    bed, board = _made_up(kit, widths, (0.46, 0.54), (0.08, 0.11)), kit.board()
    _rails(kit, bed, kit.pick(0.02, 0.16), board)
    head = -bed.end - 0.055, -bed.end - 0.015
    kit.add(block(bed.width + 0.08, head, (0, kit.between(0.75, 1.1)), board, 0.008))
    foot_height = kit.pick(bed.under + 0.06, bed.top + kit.between(0, 0.12))
    kit.add(block(bed.width + 0.08, (bed.end + 0.02, bed.end + 0.055), (0, foot_height), board, 0.008))


def upholstered_bed(kit: Kit, widths: Point2 = DOUBLE_WIDTH) -> None:
    bed, cover = _made_up(kit, widths, (0.5, 0.6), (0.06, 0.14)), kit.upholstery()
    legs, top = kit.between(0.03, 0.1), kit.between(0.95, 1.25)
    kit.add(block(bed.width + 0.05, bed.length + 0.04, (legs, bed.under + 0.02), cover, 0.02))
    feet(kit, bed.width, (-bed.end, bed.end), legs)
    head = -bed.end - 0.12, -bed.end
    kit.add(*(block(x, head, (legs, top), cover, 0.035) for x in divide(bed.width + 0.06, kit.pick(1, 2, 5))))


def spindle_bed(kit: Kit, widths: Point2 = DOUBLE_WIDTH) -> None:
    """Open ends of wooden slats or iron bars."""
    bed, iron = _made_up(kit, widths, (0.48, 0.56), (0.07, 0.12)), kit.chance(0.45)
    frame = kit.metal() if iron else kit.wood()
    _rails(kit, bed, bed.under - 0.04, frame)
    x = bed.side + 0.012
    for y, top in ((-bed.end - 0.035, kit.between(0.95, 1.15)), (bed.end + 0.035, bed.top + kit.between(0.08, 0.28))):
        if iron:
            kit.add(pipe(across((x, y, 0), (x, y, top)), 0.018, frame, kit.pick(0.03, 0.16)))
        else:
            kit.pair(block(around(x, 0.05), around(y, 0.05), (0, top + 0.04), frame))
            kit.add(bowed_panel(2 * x, (top - 0.09, top + 0.01), 0.03, 0, frame, 0.03).moved(y=y + 0.015))
        kit.add(crossbar((x, y, bed.under), 0.018, frame))
        bar = block(0.014 if iron else 0.05, around(y, 0.014), (bed.under, top - 0.01), frame)
        kit.add(*(bar.moved(offset) for offset in middles(bed.width - 0.16, int(bed.width / 0.14))))


def platform_bed(kit: Kit, widths: Point2 = DOUBLE_WIDTH) -> None:
    bed, wood = _made_up(kit, widths, (0.4, 0.46), (0.1, 0.14)), kit.board()
    kit.add(block(bed.width + 0.1, bed.length + 0.14, (bed.under - 0.07, bed.under + 0.01), wood))
    kit.add(block(bed.width - 0.2, bed.length - 0.2, (0, bed.under - 0.07), wood))
    if kit.chance(0.6):
        kit.add(block(bed.width + 0.09, (-bed.end - 0.06, -bed.end - 0.02), (bed.under, kit.between(0.65, 0.85)), wood))


def single_panel_bed(kit: Kit) -> None:
    panel_bed(kit, SINGLE_WIDTH)


def single_upholstered_bed(kit: Kit) -> None:
    upholstered_bed(kit, SINGLE_WIDTH)


def single_spindle_bed(kit: Kit) -> None:
    spindle_bed(kit, SINGLE_WIDTH)


def single_platform_bed(kit: Kit) -> None:
    platform_bed(kit, SINGLE_WIDTH)


def _lifting_bed(kit: Kit, ends: Material) -> tuple[Mattress, int]:
    """A care bed without its side rails, and the side on which the rail is up."""
    guarded = kit.pick(1, -1)
    bed, frame = _made_up(kit, (1.0, 1.06), (0.52, 0.6), (0.12, 0.12), sit_on=(-guarded,)), kit.pick(GREY, WHITE)
    _rails(kit, bed, bed.under - 0.04, frame)
    kit.add(block(bed.width - 0.12, bed.length - 0.4, (0.09, 0.14), frame), block(0.4, 1.1, (0.14, bed.under), frame))
    kit.add(*(axle_disc(0.05, 0.04, BLACK, (x, y, 0.05), 6) for x, y in corners(bed.side - 0.08, bed.end - 0.25)))
    for y, rise in ((-bed.end - 0.015, 0.36), (bed.end + 0.06, 0.26)):
        board = bowed_panel(bed.width + 0.12, (bed.under - 0.08, bed.top + rise), 0.046, 0, ends, kit.pick(0.03, 0.08))
        kit.add(board.moved(y=y))
    if kit.chance(0.5):
        x, y, top = guarded * (bed.side - 0.03), -bed.end - 0.03, bed.top + 1.3
        kit.add(pipe([(x, y, bed.under), (x, y, top - 0.2), (0, y + 0.6, top)], 0.017, GREY, bend=0.15))
        kit.add(rod((0, y + 0.57, top), (0, y + 0.57, top - 0.17), 0.008, GREY))
        kit.add(pipe(across((0, y + 0.57, top - 0.16), (0.1, y + 0.57, top - 0.32)), 0.012, GREY))
    return bed, guarded


def nursing_bed(kit: Kit) -> None:
    """Wooden ends, and long wooden rails that slide down on the side where one gets out."""
    wood = kit.matching(wood=1)
    bed, guarded = _lifting_bed(kit, wood)
    for side, levels in ((guarded, (bed.top + 0.03, bed.top + 0.17)), (-guarded, (bed.under - 0.06, bed.under + 0.03))):
        x = around(side * (bed.side + 0.044), 0.024)
        kit.add(*(block(x, bed.length + 0.06, around(level, 0.075), wood) for level in levels))


def hospital_bed(kit: Kit) -> None:
    bed, guarded = _lifting_bed(kit, kit.pick(WHITE, kit.matching(plastic=1, laminate=1)))
    x, top = guarded * (bed.side + 0.036), bed.top + 0.24
    for start, end in divide(bed.length - 0.15, kit.pick(1, 2), 0.12):
        kit.add(pipe([(x, start, bed.under), (x, start, top), (x, end, top), (x, end, bed.under)], 0.015, GREY, 0.06))
        kit.add(rod((x, start, top - 0.13), (x, end, top - 0.13), 0.012, GREY))
