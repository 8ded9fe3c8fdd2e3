"""Closed storage, from the nightstand to the row of lockers."""

from dataclasses import dataclass

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.casework import (
    FRONTS,
    Fronts,
    cabinet_base,
    carcass,
    door_count,
    doors,
    draw_fronts,
    drawers,
    mark_stations,
    mark_top,
    open_case,
)
from theodore_gen.rooms.furniture.contents import Shelf, fill_with_books
from theodore_gen.rooms.furniture.kit import BLACK, DARK_GREY, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import around, block, divide, ends
from theodore_gen.scene.material import Material


@dataclass(frozen=True)
class Cabinet:
    """The space between a base and a top, still to be filled."""

    x: Point2
    y: Point2
    z: Point2
    body: Material
    fronts: Fronts

    @property
    def width(self) -> float:
        return self.x[1] - self.x[0]

    def close(self, kit: Kit) -> None:
        carcass(kit, self.x, self.y, self.z, self.body)


def _cabinet(
    kit: Kit, widths: Point2, depths: Point2, heights: Point2, legs: float = 0.5, body: Material | None = None
) -> Cabinet:
    """Adds base, top and anchors."""
    overhang, body = kit.pick(0.003, 0.015), body or kit.board()
    width, depth, height = kit.width(*widths), kit.depth(*depths) - FRONTS, kit.between(*heights)
    base, under = cabinet_base(kit, width - 0.03, depth, body, legs), height - 0.022
    top = -depth / 2, depth / 2 + 0.018 + overhang
    kit.add(block(width, top, (under, height), body if kit.chance(0.8) else kit.wood()))
    mark_top(kit, width, top, height, headroom=1.0 if height < 1.5 else 0.25)
    if height > 0.7:
        mark_stations(kit, width, depth / 2 + FRONTS, (0.45, height))
    return Cabinet(ends(width - 2 * overhang), ends(depth), (base, under), body, draw_fronts(kit, body))


def _all_drawers(kit: Kit, cabinet: Cabinet, columns: int, pitch: float) -> None:
    cabinet.close(kit)
    count = max(1, round((cabinet.z[1] - cabinet.z[0]) / pitch))
    for x in divide(cabinet.x, columns):
        drawers(kit, cabinet.fronts, x, cabinet.y[1], cabinet.z, count)


def _drawers_over_doors(kit: Kit, cabinet: Cabinet) -> None:
    cabinet.close(kit)
    count, split = door_count(cabinet.width), cabinet.z[1] - 0.15
    doors(kit, cabinet.fronts, cabinet.x, cabinet.y[1], (cabinet.z[0], split), count)
    for x in divide(cabinet.x, count):
        drawers(kit, cabinet.fronts, x, cabinet.y[1], (split, cabinet.z[1]), 1)


def _open_part(kit: Kit, cabinet: Cabinet, x: Point2, z: Point2, rows: int, columns: int = 1) -> None:
    cells = open_case(kit, x, cabinet.y, z, cabinet.body, rows, columns)
    fill_with_books(kit, [Shelf(bay, cabinet.y, tier) for bay, tier in cells], fullness=0.5)


def _nightstand(kit: Kit) -> Cabinet:
    return _cabinet(kit, (0.38, 0.52), (0.36, 0.44), (0.46, 0.62))


def drawer_nightstand(kit: Kit) -> None:
    _all_drawers(kit, _nightstand(kit), 1, kit.between(0.14, 0.22))


def cupboard_nightstand(kit: Kit) -> None:
    _drawers_over_doors(kit, _nightstand(kit))


def open_nightstand(kit: Kit) -> None:
    cabinet = _nightstand(kit)
    _open_part(kit, cabinet, cabinet.x, cabinet.z, kit.pick(1, 2))


def _tv_stand(kit: Kit) -> Cabinet:
    return _cabinet(kit, (1.1, 1.9), (0.38, 0.48), (0.42, 0.58))


def lowboard(kit: Kit) -> None:
    cabinet = _tv_stand(kit)
    _all_drawers(kit, cabinet, max(1, round(cabinet.width / 0.65)), kit.between(0.18, 0.4))


def media_bench(kit: Kit) -> None:
    """Doors at both ends, and players on open shelves between them."""
    cabinet = _tv_stand(kit)
    left, middle, right = divide(cabinet.x, 3)
    for x in (left, right):
        carcass(kit, x, cabinet.y, cabinet.z, cabinet.body)
        doors(kit, cabinet.fronts, x, cabinet.y[1], cabinet.z, 1)
    for bay, tier in open_case(kit, middle, cabinet.y, cabinet.z, cabinet.body, 2):
        kit.add(Shelf(bay, cabinet.y, tier).row(kit, (bay[0] + 0.02, bay[1] - 0.02), 0.06, 0.26, kit.pick(BLACK, GREY)))


def open_tv_stand(kit: Kit) -> None:
    cabinet = _tv_stand(kit)
    _open_part(kit, cabinet, cabinet.x, cabinet.z, 1, door_count(cabinet.width))


def _sideboard(kit: Kit) -> Cabinet:
    return _cabinet(kit, (1.1, 1.9), (0.4, 0.5), (0.74, 0.95))


def buffet(kit: Kit) -> None:
    _drawers_over_doors(kit, _sideboard(kit))


def credenza(kit: Kit) -> None:
    """Doors, with one column of drawers."""
    cabinet = _sideboard(kit)
    cabinet.close(kit)
    columns = divide(cabinet.x, door_count(cabinet.width))
    stack = kit.pick(*columns)
    for x in columns:
        if x == stack:
            drawers(kit, cabinet.fronts, x, cabinet.y[1], cabinet.z, 3)
        else:
            doors(kit, cabinet.fronts, x, cabinet.y[1], cabinet.z, 1)


def chest_of_drawers(kit: Kit) -> None:
    _all_drawers(kit, _cabinet(kit, (0.65, 1.0), (0.42, 0.52), (0.8, 1.25)), 1, kit.between(0.18, 0.26))


def double_dresser(kit: Kit) -> None:
    _all_drawers(kit, _cabinet(kit, (1.1, 1.6), (0.44, 0.52), (0.75, 0.9)), 2, kit.between(0.18, 0.26))


def _wardrobe(kit: Kit) -> Cabinet:
    cabinet = _cabinet(kit, (0.95, 2.0), (0.56, 0.64), (1.85, 2.12), legs=0.1)
    cabinet.close(kit)
    return cabinet


def hinged_wardrobe(kit: Kit) -> None:
    cabinet = _wardrobe(kit)
    split = cabinet.z[0] + kit.pick(0.0, 0.25, 0.42)
    doors(kit, cabinet.fronts, cabinet.x, cabinet.y[1], (split, cabinet.z[1]), door_count(cabinet.width))
    drawers(kit, cabinet.fronts, cabinet.x, cabinet.y[1], (cabinet.z[0], split), round((split - cabinet.z[0]) / 0.22))


def sliding_wardrobe(kit: Kit) -> None:
    cabinet = _wardrobe(kit)
    leaves = cabinet.fronts.material, kit.pick(cabinet.fronts.material, kit.fresh(glass=1))
    for index, x in enumerate(divide(cabinet.x, max(2, round(cabinet.width / 0.8)), 0.008)):
        y = cabinet.y[1], cabinet.y[1] + 0.018 + 0.02 * (index % 2)
        kit.add(block(x, y, (cabinet.z[0] + 0.005, cabinet.z[1] - 0.005), leaves[index % 2]))
        kit.add(
            block(around(x[0] + 0.02, 0.02), (y[1], y[1] + 0.006), (0.2, cabinet.z[1] - 0.02), cabinet.fronts.handle)
        )


def _sheet_steel(kit: Kit) -> Material:
    return kit.pick(GREY, WHITE, DARK_GREY, kit.matching(metal=1, paint=1))


def steel_filing_cabinet(kit: Kit) -> None:
    cabinet = _cabinet(
        kit, (0.42, 0.5), (0.55, 0.64), kit.pick((0.71, 0.74), (1.0, 1.04), (1.3, 1.34)), 0, _sheet_steel(kit)
    )
    _all_drawers(kit, cabinet, max(1, round(cabinet.width / 0.6)), 0.31)


def office_cupboard(kit: Kit) -> None:
    """Doors below, and binders on open shelves above."""
    cabinet = _cabinet(kit, (0.6, 1.0), (0.4, 0.46), (1.1, 1.5), legs=0)
    lower = cabinet.z[0], 0.74
    carcass(kit, cabinet.x, cabinet.y, lower, cabinet.body)
    doors(kit, cabinet.fronts, cabinet.x, cabinet.y[1], lower, door_count(cabinet.width))
    _open_part(kit, cabinet, cabinet.x, (lower[1], cabinet.z[1]), round((cabinet.z[1] - lower[1]) / 0.37))


def _lockers(kit: Kit, tiers: int) -> None:
    cabinet = _cabinet(kit, (0.9, 1.6), (0.46, 0.52), (1.75, 1.9), 0, _sheet_steel(kit))
    cabinet.close(kit)
    fronts = Fronts(kit.pick(cabinet.body, kit.fresh(plastic=1)), DARK_GREY, 0.07)
    for z in divide(cabinet.z, tiers):
        doors(kit, fronts, cabinet.x, cabinet.y[1], z, max(1, round(cabinet.width / 0.35)), hand=sum(z) / 2)


def tall_lockers(kit: Kit) -> None:
    _lockers(kit, 1)


def box_lockers(kit: Kit) -> None:
    _lockers(kit, kit.pick(2, 3, 4))
