"""Chairs that a joiner makes."""

import math

import numpy as np

from theodore_gen.rooms.furniture.kit import Kit, both_sides
from theodore_gen.rooms.furniture.members import (
    across,
    band,
    beam,
    block,
    bowed_panel,
    hoop,
    horseshoe,
    middles,
    pipe,
    rod,
    upright_puff,
)
from theodore_gen.rooms.furniture.seat_parts import Sitting, chair_size, seat_pad, splayed_legs, wooden_arms
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import cylinder


def _joined_frame(kit: Kit, seat: Sitting, wood: Material, cloth: Material | None = None, armed: float = 0.15) -> None:
    """Everything of a square chair but what fills its back; `armed` is a chance. With `cloth` it is padded."""
    leg = kit.between(0.03, 0.042)
    x, y, under = seat.side - leg / 2, seat.front - leg / 2 - 0.008, seat.height - 0.035
    hip = seat.on_back(x, -0.005, -0.02)
    kit.pair(
        beam((x, y, 0), (x, y, under), leg, leg, wood),
        beam((x, seat.rear - kit.between(0.01, 0.08), 0), hip, leg, leg, wood),
        beam(hip, seat.on_back(x, -0.005, seat.back - 0.005), leg, 0.8 * leg, wood),
    )
    kit.add(block(seat.width - 0.01, (seat.rear - 0.015, y + leg / 2), (under - 0.05, under), wood))
    if kit.chance(0.5):
        level = kit.between(0.14, 0.24)
        kit.pair(beam((x, y, level), (x, seat.rear - 0.03, level), 0.018, 0.028, wood))
    if cloth or kit.chance(0.45):
        seat_pad(kit, seat, 0.05, cloth or kit.upholstery(), behind=0)
    else:
        top = kit.matching(wicker=1) if kit.chance(0.25) else wood
        kit.add(block(seat.width + 0.012, seat.depth, (under, seat.height), top, 0.01))
    kit.mark(seat.anchor(wooden_arms(kit, seat, wood) if kit.chance(armed) else 0))


def ladder_back_chair(kit: Kit) -> None:
    seat, wood = chair_size(kit, back=(0.4, 0.58)), kit.wood()
    _joined_frame(kit, seat, wood)
    count, slat = kit.pick(2, 3, 3, 4), kit.between(0.04, 0.07)
    rung = bowed_panel(seat.width - 0.04, (-slat, 0), 0.016, 0.012, wood)
    kit.add(seat.lean(*(rung.moved(z=seat.back * (1 - 0.8 * index / count)) for index in range(count))))


def slat_back_chair(kit: Kit) -> None:
    seat, wood = chair_size(kit, back=(0.42, 0.58)), kit.wood()
    _joined_frame(kit, seat, wood)
    count, inner = kit.pick(1, 2, 3, 4, 5), seat.width - 0.06
    breadth = kit.between(0.35, 0.55) * inner / count
    slat = block(breadth, (-0.014, -0.002), (0.08, seat.back - 0.03), wood)
    kit.add(
        seat.lean(
            bowed_panel(seat.width, (seat.back - 0.08, seat.back), 0.022, 0.012, wood, kit.pick(0, 0.02)),
            block(inner + 0.02, (-0.018, 0), (0.06, 0.1), wood),
            *(slat.moved(x) for x in middles(inner, count)),
        )
    )


def cross_back_chair(kit: Kit) -> None:
    seat, wood = chair_size(kit, back=(0.4, 0.48)), kit.wood()
    _joined_frame(kit, seat, wood)
    x = seat.side - 0.025
    kit.add(
        seat.lean(
            bowed_panel(seat.width, (seat.back - 0.07, seat.back), 0.022, 0.015, wood, 0.015),
            both_sides(beam((x, -0.008, 0.03), (-x, -0.008, seat.back - 0.06), 0.03, 0.012, wood)),
        )
    )


def panel_back_chair(kit: Kit) -> None:
    """A plain chair with one broad board across the shoulders."""
    seat, wood = chair_size(kit, back=(0.32, 0.42)), kit.wood()
    _joined_frame(kit, seat, wood, armed=0.25)
    board = seat.back - kit.between(0.1, 0.22), seat.back
    kit.add(seat.lean(bowed_panel(seat.width + 0.02, board, 0.016, 0.03, wood, kit.pick(0, 0.025))))


def padded_frame_chair(kit: Kit) -> None:
    """The upholstered beech chair of care homes and waiting rooms."""
    seat, wood, cloth = chair_size(kit, back=(0.4, 0.6), width=(0.44, 0.5)), kit.wood(), kit.upholstery()
    _joined_frame(kit, seat, wood, cloth, armed=0.6)
    kit.add(seat.lean(upright_puff(seat.width - 0.04, 0.05, (kit.between(0.04, 0.16), seat.back), cloth)))


def spindle_chair(kit: Kit) -> None:
    """A Windsor chair, with a hoop or a comb over its spindles."""
    seat, wood = chair_size(kit, back=(0.38, 0.52)), kit.wood()
    under = seat.height - 0.035
    kit.add(block(seat.width, (seat.rear - 0.035, seat.front), (under, seat.height), wood, 0.016))
    hip = seat.side - 0.07, seat.front - 0.07, under
    splayed_legs(kit, hip, (seat.side, seat.front + 0.01), 0.019, wood, rungs=kit.pick(0, 0.4))
    half, top = seat.side - 0.02, seat.back - 0.012
    hooped = kit.chance(0.5)
    if hooped:
        outline = (0.85, -0.03), (1, 0.55), (0.85, 0.82), (0.45, 0.97), (0, 1)
        crest = pipe(across(*((x * half, -0.01, z * top) for x, z in outline)), 0.012, wood)
    else:
        crest = bowed_panel(seat.width, (seat.back - 0.06, seat.back), 0.02, 0.02, wood, 0.012)
    spindles = [
        rod((0.8 * x * half, -0.01, -0.01), (x * half, -0.008, top * (1 - 0.22 * hooped * x * x)), 0.009, wood, sides=4)
        for x in middles(1.7 if hooped else 2.1, kit.pick(5, 6, 7))
    ]
    kit.add(seat.lean(crest, *spindles))
    kit.mark(seat.anchor())


def bentwood_chair(kit: Kit) -> None:
    """The café chair: a round seat and two loops."""
    radius, wood = kit.between(0.195, 0.215), kit.wood()
    seat = Sitting(2 * radius, 2 * radius - 0.02, kit.between(0.45, 0.47), kit.between(0.38, 0.44), 0.16)
    kit.add(cylinder(radius, 0.036, wood, (0, 0, seat.height - 0.04), 14))
    kit.add(cylinder(radius - 0.03, 0.01, kit.matching(wicker=2, wood=1, leather=1), (0, 0, seat.height - 0.01), 12))
    splayed_legs(kit, (0.12, 0.13, seat.height - 0.03), (0.18, 0.2), 0.016, wood)
    kit.add(hoop(0.195, 0.3, 0.008, wood, 8))
    outer = (
        (0.13, 0.04, -0.03),
        (0.19, 0.02, 0.6 * seat.back),
        (0.15, 0, 0.88 * seat.back),
        (0.06, -0.01, seat.back - 0.012),
    )
    inner = (0.04, -0.005, -0.02), (0.09, -0.01, 0.7 * seat.back), (0.04, -0.01, seat.back - 0.03)
    kit.add(seat.lean(pipe(across(*outer), 0.013, wood), pipe(across(*inner), 0.009, wood)))
    kit.mark(seat.anchor())


def round_back_chair(kit: Kit) -> None:
    """One bent rail serves as back and arms."""
    wood, rise = kit.wood(), kit.between(0.22, 0.27)
    seat = Sitting(kit.between(0.46, 0.5), kit.between(0.42, 0.45), kit.between(0.44, 0.46), rise + 0.03)
    seat_pad(kit, seat, 0.045, kit.matching(wicker=2, fabric=2, leather=1, wood=1))
    plan = horseshoe(seat.width + 0.04, seat.rear - 0.015, seat.front - 0.08)
    hump = np.clip(-plan[:, 1] / seat.front, 0, 1) ** 2
    level = seat.height + rise
    kit.add(band(plan, level - 0.03 - kit.between(0, 0.09) * hump, level + 0.03 * hump, 0.032, wood))
    for x, y in (plan[-1], plan[-4]):
        knee = min(x, seat.side) - 0.01, y + 0.02, seat.height - 0.03
        kit.pair(pipe([(x, y + math.copysign(0.03, y), 0), knee, (x, y - 0.01 * (y > 0), level - 0.02)], 0.016, wood))
    kit.add(block(seat.width - 0.03, seat.depth - 0.04, (seat.height - 0.07, seat.height - 0.03), wood))
    kit.mark(seat.anchor(rise))


def upholstered_chair(kit: Kit) -> None:
    """Seat and tall back in one cover, sometimes with a skirt."""
    seat, cloth = chair_size(kit, back=(0.42, 0.58), width=(0.43, 0.48)), kit.upholstery(leather=0.4)
    under = seat.height - (0.3 if kit.chance(0.15) else kit.between(0.08, 0.12))
    kit.add(block(seat.width, (seat.rear - 0.04, seat.front), (under, seat.height), cloth, 0.025))
    bow, arch = kit.between(0, 0.03), kit.pick(0, 0.03, 0.07)
    kit.add(seat.lean(bowed_panel(seat.width - 0.005, (-0.08, seat.back), kit.between(0.05, 0.07), bow, cloth, arch)))
    hip = seat.side - 0.035, seat.front - 0.035, under + 0.01
    splayed_legs(kit, hip, (seat.side - 0.03, seat.front), 0.024, kit.wood())
    kit.mark(seat.anchor())
