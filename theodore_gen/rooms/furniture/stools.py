"""Seats for one without a full back: stools, bar stools and poufs."""

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import BLACK, CHROME, Kit
from theodore_gen.rooms.furniture.members import beam, block, bowed_panel, corners, hoop, puff, radially, rod
from theodore_gen.rooms.furniture.seat_parts import Sitting, seat_shell, splayed_legs, star_base, trumpet_base
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import lathe

STOOL_HEIGHT: Point2 = (0.43, 0.48)
BAR_HEIGHT: Point2 = (0.64, 0.76)


def _round_seat(kit: Kit, radius: float, z: Point2, material: Material, edge: float) -> None:
    under, top = z
    profile = [
        (0, under),
        (radius - edge / 2, under),
        (radius, under + edge),
        (radius, top - edge),
        (radius - edge, top),
    ]
    kit.add(lathe([*profile, (0, top)], material, sides=14))
    kit.mark(Sitting(2 * radius, 2 * radius - edge / 2, top).anchor())


def round_stool(kit: Kit, heights: Point2 = STOOL_HEIGHT) -> None:
    radius, height, legs = kit.between(0.15, 0.18), kit.between(*heights), kit.pick(kit.wood(), kit.metal())
    _round_seat(kit, radius, (height - 0.035, height), kit.matching(wood=3, plastic=1, leather=1), 0.01)
    hip, foot = radius - 0.045, radius + 0.08 * height
    kit.add(
        radially(rod((0, hip, height - 0.03), (0, foot, 0), 0.016, legs), 4 if height > 0.5 else kit.pick(3, 4), 0.785)
    )
    if height > 0.5:
        kit.add(hoop(foot - (foot - hip) * 0.27 / height, 0.27, 0.009, legs, 8))


def square_stool(kit: Kit, heights: Point2 = STOOL_HEIGHT) -> None:
    seat = Sitting(kit.between(0.32, 0.42), kit.between(0.3, 0.34), kit.between(*heights))
    frame = kit.matching(wood=3, metal=1, plastic=1)
    top = kit.upholstery() if kit.chance(0.35) else frame
    kit.add(block(seat.width, seat.depth, (seat.height - 0.045, seat.height), top, 0.016))
    hip = seat.side - 0.04, seat.front - 0.04, seat.height - 0.03
    splayed_legs(kit, hip, (seat.side + 0.01, seat.front + 0.01), 0.02, frame, taper=0.9, rungs=0.36)
    kit.mark(seat.anchor())


def rolling_stool(kit: Kit) -> None:
    height = kit.between(0.46, 0.52)
    star_base(kit, height - 0.06, kit.pick(BLACK, CHROME))
    _round_seat(kit, kit.between(0.17, 0.2), (height - 0.08, height), kit.upholstery(leather=0.7), 0.025)


def round_bar_stool(kit: Kit) -> None:
    round_stool(kit, BAR_HEIGHT)


def square_bar_stool(kit: Kit) -> None:
    square_stool(kit, BAR_HEIGHT)


def column_bar_stool(kit: Kit) -> None:
    height, metal, cover = kit.between(*BAR_HEIGHT), kit.metal(), kit.matching(leather=2, plastic=1)
    trumpet_base(kit, 0.2, height - 0.003, metal)
    kit.add(hoop(0.11, 0.28, 0.01, metal, 8).moved(y=0.1))
    if kit.chance(0.5):
        _round_seat(kit, 0.18, (height - 0.08, height), cover, 0.025)
    else:
        seat = Sitting(0.42, 0.37, height, kit.between(0.2, 0.3), 0.15)
        kit.add(seat_shell(seat, cover, 0.03, 0.9))
        kit.mark(seat.anchor())


def backed_bar_stool(kit: Kit) -> None:
    seat = Sitting(kit.between(0.37, 0.41), 0.36, kit.between(*BAR_HEIGHT), kit.between(0.24, 0.32), 0.12)
    frame, cover = kit.pick(kit.wood(), kit.metal()), kit.matching(wood=1, fabric=1, leather=1)
    kit.add(block(seat.width, (seat.rear - 0.02, seat.front), (seat.height - 0.05, seat.height), cover, 0.018))
    x = seat.side - 0.03
    splayed_legs(kit, (x, 0.15, seat.height - 0.03), (seat.side + 0.02, 0.21), 0.017, frame, taper=0.9, rungs=0.38)
    kit.pair(beam(seat.on_back(x, -0.012, -0.04), seat.on_back(x, -0.012, seat.back - 0.03), 0.024, 0.02, frame))
    kit.add(seat.lean(bowed_panel(seat.width, (seat.back - 0.12, seat.back), 0.022, 0.025, cover, 0.02)))
    kit.mark(seat.anchor())


def drum_pouf(kit: Kit) -> None:
    cover = kit.fresh(fabric=3, leather=1, knit=1, wicker=1)
    _round_seat(kit, kit.width(0.38, 0.6) / 2, (0, kit.between(0.36, 0.44)), cover, kit.between(0.03, 0.06))


def cube_pouf(kit: Kit) -> None:
    seat = Sitting(kit.width(0.38, 0.55), kit.depth(0.38, 0.5), kit.between(0.38, 0.44))
    kit.add(block(seat.width, seat.depth, (0, seat.height), kit.upholstery(leather=0.4), 0.035))
    kit.mark(seat.anchor())


def footstool(kit: Kit) -> None:
    seat = Sitting(kit.width(0.48, 0.7), kit.depth(0.38, 0.5), kit.between(0.38, 0.43))
    cloth, wood, under = kit.upholstery(), kit.wood(), seat.height - kit.between(0.17, 0.26)
    kit.add(puff(seat.width, seat.depth, (seat.height - 0.13, seat.height), cloth))
    kit.add(block(seat.width - 0.02, seat.depth - 0.02, (under, seat.height - 0.08), cloth, 0.02))
    kit.add(*(rod((x, y, under), (x, y, 0), 0.024, wood, 0.6) for x, y in corners(seat.side - 0.05, seat.front - 0.05)))
    kit.mark(seat.anchor())
