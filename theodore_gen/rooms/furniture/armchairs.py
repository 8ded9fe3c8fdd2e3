"""Easy chairs for one."""

import itertools

import numpy as np

from theodore_gen.rooms.furniture.kit import Kit, both_sides
from theodore_gen.rooms.furniture.members import (
    around,
    band,
    beam,
    block,
    bowed_panel,
    crossbar,
    divide,
    horseshoe,
    middles,
    pipe,
    puff,
    upright_puff,
)
from theodore_gen.rooms.furniture.seat_parts import Sitting, splayed_legs, star_base, trumpet_base, wooden_arms
from theodore_gen.rooms.furniture.upholstery import Suite, draw_suite, feet, stuffed_arm, stuffed_body
from theodore_gen.scene.material import Material
from theodore_gen.scene.shapes import prism


def _stuffed_chair(kit: Kit, suite: Suite, style: str, arm_width: float, rolls: int = 1) -> None:
    seat, arm_height = suite.seat, kit.between(0.15, 0.23)
    stuffed_body(kit, suite, 1, rolls)
    kit.pair(stuffed_arm(suite, style, arm_width, arm_height))
    feet(kit, seat.width + 2 * arm_width - 0.04, (suite.rear, seat.front), suite.leg_height)
    kit.mark(seat.anchor(arm_height))


def club_chair(kit: Kit) -> None:
    suite = draw_suite(kit, kit.between(0.5, 0.57), kit.between(0.82, 0.94), (0.38, 0.5), (0.03, 0.08), leather=0.5)
    _stuffed_chair(kit, suite, "rolled", kit.between(0.16, 0.22))


def cube_chair(kit: Kit) -> None:
    suite = draw_suite(kit, kit.between(0.5, 0.62), kit.between(0.72, 0.88), (0.3, 0.44), (0.03, 0.18))
    _stuffed_chair(kit, suite, "boxed", kit.between(0.08, 0.19))


def wing_chair(kit: Kit) -> None:
    suite = draw_suite(kit, kit.between(0.49, 0.55), kit.between(0.82, 0.9), (0.6, 0.74), (0.14, 0.22))
    _stuffed_chair(kit, suite, kit.pick("rolled", "boxed"), kit.between(0.1, 0.14))
    seat = suite.seat
    plan = (seat.side, -0.12), (seat.side + 0.04, 0.0), (seat.side + 0.06, 0.1), (seat.side + 0.07, 0.16)
    tops = seat.back - np.array((0.03, 0.0, 0.04, 0.13))
    kit.add(seat.lean(both_sides(band(plan, np.array((0.1, 0.1, 0.12, 0.3)), tops, 0.07, suite.cover))))


def recliner(kit: Kit) -> None:
    """The overstuffed television chair."""
    suite = draw_suite(kit, kit.between(0.5, 0.56), kit.between(0.9, 1.0), (0.6, 0.72), (0.02, 0.04), leather=0.5)
    _stuffed_chair(kit, suite, "pillowed", kit.between(0.15, 0.22), rolls=kit.pick(2, 3))
    seat = suite.seat
    kit.add(
        block(seat.width - 0.02, (seat.front - 0.06, seat.front), (0.07, seat.height - 0.12), suite.cushions, 0.025)
    )


def _wraparound(kit: Kit, seat: Sitting, wall: float, bottom: float, cover: Material, cushion: Material) -> None:
    """One wall round the seat, which rises from the arms to the back."""
    arm = min(kit.between(0.17, 0.24), seat.back)
    lean = seat.recline * (seat.height - bottom)
    plan = horseshoe(seat.width + wall - 2 * lean, seat.rear - wall / 2 + lean, seat.front - 0.02, steps=8)
    rise = np.clip(-1.5 * plan[:, 1] / (seat.front - lean) - 0.25, 0, 1)
    kit.add(band(plan, bottom, seat.height + arm + (seat.back - arm) * rise, wall, cover, flare=seat.recline))
    outline = horseshoe(seat.width - 2 * lean + 0.02, seat.rear + lean - 0.01, seat.front - 0.03, steps=4)
    kit.add(prism(outline, seat.height - 0.07 - bottom, cover, (0, 0, bottom + 0.004)))
    kit.add(puff(seat.width - lean / 2, (seat.rear + lean / 2, seat.front), (seat.height - 0.12, seat.height), cushion))
    kit.mark(seat.anchor(arm))


def tub_chair(kit: Kit) -> None:
    seat = Sitting(
        kit.between(0.48, 0.56), kit.between(0.48, 0.54), kit.between(0.43, 0.47), kit.between(0.27, 0.36), 0.06
    )
    cover, legs = kit.upholstery(leather=0.4), kit.between(0.04, 0.14)
    _wraparound(kit, seat, kit.between(0.09, 0.14), legs, cover, cover)
    feet(kit, seat.width + 0.04, (seat.rear, seat.front), legs)


def cocktail_chair(kit: Kit) -> None:
    """A padded shell on splayed legs or a swivel foot."""
    seat = Sitting(
        kit.between(0.52, 0.6), kit.between(0.48, 0.53), kit.between(0.42, 0.45), kit.between(0.38, 0.66), 0.2
    )
    cover, under = kit.upholstery(), seat.height - 0.16
    _wraparound(kit, seat, 0.06, under, cover, kit.pick(cover, cover, kit.upholstery()))
    if kit.chance(0.55):
        splayed_legs(kit, (0.17, 0.15, under + 0.02), (0.27, 0.26), 0.02, kit.pick(kit.wood(), kit.metal()), 0.6)
    else:
        star_base(kit, under + 0.02, kit.metal(), castors=False)


def wicker_chair(kit: Kit) -> None:
    seat = Sitting(
        kit.between(0.5, 0.56), kit.between(0.47, 0.52), kit.between(0.42, 0.46), kit.between(0.36, 0.52), 0.14
    )
    wicker, skirt = kit.matching(wicker=1), kit.pick(0.05, 0.26)
    _wraparound(kit, seat, 0.05, skirt, wicker, kit.upholstery(0))
    splayed_legs(kit, (0.18, 0.14, skirt + 0.02), (0.21, 0.17), 0.02, wicker, 1.0)


def _loose_cushions(kit: Kit, seat: Sitting, cover: Material, thickness: float, rolls: int = 1) -> None:
    kit.add(puff(seat.width, (seat.rear - 0.05, seat.front), (seat.height - thickness, seat.height), cover))
    spans = divide((-0.02, seat.back - 0.015), rolls, -0.03)
    kit.add(seat.lean(*(upright_puff(seat.width, thickness, span, cover) for span in spans)))


def wooden_armchair(kit: Kit) -> None:
    """Loose cushions in an open frame: low as in the fifties, or high-backed as in care homes."""
    high = kit.chance(0.5)
    back, recline = (kit.between(0.6, 0.75), kit.between(0.15, 0.25)) if high else (kit.between(0.42, 0.5), 0.3)
    seat = Sitting(kit.between(0.5, 0.56), kit.between(0.48, 0.53), 0.47 if high else 0.42, back, recline)
    wood, arm, breadth = kit.wood(), kit.between(0.17, 0.22), kit.between(0.05, 0.08)
    _loose_cushions(kit, seat, kit.upholstery(), 0.11)
    x, top, under = seat.side + 0.02, seat.height + arm, seat.height - 0.1
    rear = seat.on_back(0, -0.13, arm)[1]
    kit.pair(
        block((seat.side, seat.side + breadth), (rear, seat.front), (top - 0.028, top), wood, 0.01),
        beam((x, seat.front - 0.01, 0), (x, seat.front - 0.06, top - 0.02), 0.035, 0.045, wood),
        beam((x, rear - 0.03, 0), (x, rear + 0.07, top - 0.02), 0.035, 0.045, wood),
    )
    kit.add(block(seat.width + 0.03, (rear + 0.03, seat.front - 0.03), (under - 0.045, under + 0.01), wood))
    rails = [block(around(rail, 0.04), (-0.125, -0.095), (-0.12, back - 0.06), wood) for rail in (-0.2, 0, 0.2)]
    kit.add(seat.lean(*rails, block(seat.width - 0.02, (-0.13, -0.09), (back - 0.1, back - 0.05), wood)))
    kit.mark(seat.anchor(arm))


def cantilever_armchair(kit: Kit) -> None:
    """A tall, thin pad that springs on two bent strips of wood."""
    seat = Sitting(kit.between(0.53, 0.57), 0.5, kit.between(0.4, 0.43), kit.between(0.62, 0.72), kit.between(0.3, 0.4))
    wood, cover, arm = kit.wood(), kit.upholstery(), kit.between(0.16, 0.19)
    x, top = seat.side + 0.03, seat.height + arm - 0.011
    line = (
        (-0.45, 0.011),
        (0.19, 0.011),
        (0.25, 0.07),
        (0.25, top - 0.06),
        (0.19, top),
        (seat.on_back(0, -0.07, arm)[1], top),
    )
    kit.pair(*(beam((x, *start), (x, *end), 0.06, 0.022, wood) for start, end in itertools.pairwise(line)))
    kit.add(crossbar((x, 0.24, seat.height - 0.07), 0.022, wood), crossbar(seat.on_back(x, -0.06, arm), 0.02, wood))
    kit.add(block(2 * x, (-0.4, -0.34), (0.002, 0.02), wood))
    kit.add(block(seat.width, (seat.rear - 0.04, seat.front + 0.005), (seat.height - 0.07, seat.height), cover, 0.03))
    headrest = upright_puff(seat.width - 0.04, 0.06, (seat.back - 0.2, seat.back), cover).moved(y=0.025)
    kit.add(seat.lean(block(seat.width, (-0.06, 0), (-0.04, seat.back), cover, 0.025), headrest))
    kit.mark(seat.anchor(arm))


def swivel_recliner(kit: Kit) -> None:
    """A leather television chair on a round foot."""
    seat = Sitting(
        kit.between(0.52, 0.57), 0.5, kit.between(0.43, 0.46), kit.between(0.62, 0.74), kit.between(0.25, 0.38)
    )
    hide = kit.dark_cloth() if kit.chance(0.4) else kit.upholstery(leather=0.8)
    frame, arm = kit.pick(kit.wood(), kit.metal()), kit.between(0.15, 0.2)
    trumpet_base(kit, kit.between(0.29, 0.33), seat.height - 0.1, frame, stem=0.04)
    _loose_cushions(kit, seat, hide, 0.13, rolls=2)
    x, top, under = seat.side + 0.05, seat.height + arm, seat.height - 0.12
    kit.pair(
        pipe([(0, 0, under - 0.04), (x, 0, under), (x, 0, top - 0.04)], 0.024, frame, bend=0.06),
        block(around(x, 0.11), (seat.rear - 0.06, 0.17), (top - 0.06, top), hide, 0.028),
    )
    kit.mark(seat.anchor(arm))


def steel_lounge_chair(kit: Kit) -> None:
    """Square leather cushions in a tubular frame, as in lobbies."""
    seat = Sitting(
        kit.between(0.52, 0.6), 0.52, kit.between(0.41, 0.44), kit.between(0.36, 0.46), kit.between(0.18, 0.3)
    )
    hide, steel, arm = kit.upholstery(leather=0.7), kit.metal(), kit.between(0.16, 0.2)
    kit.add(block(seat.width, (seat.rear - 0.08, seat.front), (seat.height - 0.14, seat.height), hide, 0.03))
    kit.add(seat.lean(bowed_panel(seat.width, (-0.08, seat.back), 0.11, 0.01, hide)))
    x, top, rear = seat.side + 0.012, seat.height + arm, seat.rear - 0.14
    loop = [
        (x, 0, 0.012),
        (x, 0.24, 0.012),
        (x, 0.24, top - 0.03),
        (x, rear, top - 0.03),
        (x, rear, 0.012),
        (x, 0, 0.012),
    ]
    kit.pair(
        pipe(loop, 0.014, steel, bend=0.04), block((x - 0.012, x + 0.05), (-0.22, 0.18), (top - 0.03, top), hide, 0.012)
    )
    kit.mark(seat.anchor(arm))


def slipper_chair(kit: Kit) -> None:
    """An easy chair without arms."""
    suite = draw_suite(kit, kit.between(0.58, 0.74), kit.between(0.72, 0.86), (0.4, 0.55), (0.05, 0.2))
    stuffed_body(kit, suite, 1)
    feet(kit, suite.seat.width + 0.04, (suite.rear, suite.seat.front), suite.leg_height)
    kit.mark(suite.seat.anchor())


def rocking_chair(kit: Kit) -> None:
    seat = Sitting(
        kit.between(0.47, 0.52), 0.46, kit.between(0.42, 0.45), kit.between(0.6, 0.72), kit.between(0.25, 0.34)
    )
    wood, x, under = kit.wood(), seat.side - 0.02, seat.height - 0.04
    rocker = [(x, y, 0.018 + 0.36 * (y + 0.05) ** 2) for y in (-0.55, -0.3, -0.1, 0.0, 0.2, 0.36)]
    kit.pair(
        *(beam(start, end, 0.03, 0.036, wood) for start, end in itertools.pairwise(rocker)),
        beam(rocker[1], (x, seat.rear, under), 0.028, 0.035, wood),
        beam(rocker[4], (x, seat.front - 0.06, under), 0.028, 0.035, wood),
        beam(seat.on_back(x, -0.03, -0.04), seat.on_back(x, -0.03, seat.back - 0.02), 0.035, 0.03, wood),
    )
    kit.add(block(seat.width, (seat.rear - 0.04, seat.front), (under - 0.02, seat.height - 0.008), wood, 0.012))
    slats = [
        block(around(slat, 0.04), (-0.03, -0.018), (-0.02, seat.back - 0.05), wood)
        for slat in middles(seat.width - 0.1, 4)
    ]
    kit.add(
        seat.lean(
            bowed_panel(seat.width, (seat.back - 0.1, seat.back), 0.024, 0.01, wood, 0.03).moved(y=-0.012), *slats
        )
    )
    if kit.chance(0.6):
        cover = kit.upholstery(0)
        kit.add(puff(seat.width - 0.04, seat.depth, (seat.height - 0.03, seat.height + 0.008), cover))
        kit.add(seat.lean(upright_puff(seat.width - 0.08, 0.03, (0.02, seat.back - 0.12), cover).moved(y=0.008)))
    kit.mark(seat.anchor(wooden_arms(kit, seat, wood, width=0.06)))
