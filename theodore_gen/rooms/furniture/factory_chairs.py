"""Chairs of steel tube, plywood and plastic: for dining, schools, halls and gardens."""

import numpy as np

from theodore_gen.rooms.furniture.kit import WHITE, Kit, both_sides
from theodore_gen.rooms.furniture.members import (
    across,
    band,
    beam,
    block,
    bowed_panel,
    crossbar,
    divide,
    horseshoe,
    middles,
    pipe,
    rod,
)
from theodore_gen.rooms.furniture.seat_parts import (
    Sitting,
    chair_size,
    seat_pad,
    seat_shell,
    sled_base,
    splayed_legs,
    trumpet_base,
    wooden_arms,
)
from theodore_gen.scene.material import Material


def _seat_and_back(kit: Kit, seat: Sitting, material: Material, padded: bool) -> None:
    """Two separate panels, for a frame whose uprights are at the backrest's two ends."""
    if padded:
        seat_pad(kit, seat, 0.05, material, behind=0)
    else:
        kit.add(block(seat.width, seat.depth, (seat.height - 0.03, seat.height), material, 0.014))
    panel = seat.back - kit.between(0.15, 0.3 if padded else 0.2), seat.back
    kit.add(seat.lean(bowed_panel(seat.width, panel, 0.04 if padded else 0.014, 0.025, material, 0.03)))


def _tube_arms(kit: Kit, seat: Sitting, metal: Material) -> float:
    height, x = kit.between(0.19, 0.22), seat.side + 0.02
    level = seat.height + height
    path = [
        seat.on_back(x - 0.04, -0.01, height - 0.02),
        (x, seat.rear + 0.04, level - 0.02),
        (x, seat.front - 0.06, level - 0.02),
        (x - 0.02, seat.front - 0.04, seat.height - 0.05),
    ]
    kit.pair(pipe(path, 0.011, metal), block((x - 0.02, x + 0.02), 0.24, (level - 0.018, level), kit.dark_cloth()))
    return height


def _four_tube_legs(kit: Kit, seat: Sitting, metal: Material) -> None:
    x, under = seat.side - 0.012, seat.height - 0.04
    rear_leg = [(x, seat.rear - 0.07, 0), seat.on_back(x, 0, -0.04), seat.on_back(x, -0.005, seat.back - 0.06)]
    front_leg = [(x + 0.01, seat.front, 0), (x, seat.front - 0.04, under), rear_leg[1]]
    kit.pair(pipe(rear_leg, 0.011, metal), pipe(front_leg, 0.011, metal, bend=0.04))


def _cantilever_frame(kit: Kit, seat: Sitting, metal: Material) -> None:
    x, under = seat.side - 0.006, seat.height - 0.04
    half = [
        seat.on_back(x, -0.005, seat.back - 0.05),
        seat.on_back(x, -0.005, -0.04),
        (x, seat.front - 0.01, under),
        (x, seat.front, 0.011),
        (x, seat.rear - 0.05, 0.011),
    ]
    kit.add(pipe(across(*half), 0.012, metal, bend=0.05))


def cantilever_chair(kit: Kit) -> None:
    seat, metal = chair_size(kit, back=(0.36, 0.56), width=(0.43, 0.48)), kit.metal()
    _cantilever_frame(kit, seat, metal)
    _seat_and_back(kit, seat, kit.matching(leather=3, fabric=3, wicker=1), padded=True)
    kit.mark(seat.anchor(_tube_arms(kit, seat, metal) if kit.chance(0.35) else 0))


def stacking_chair(kit: Kit) -> None:
    """The padded visitor's chair of offices and halls."""
    seat, metal = chair_size(kit, back=(0.34, 0.42), width=(0.44, 0.49)), kit.metal()
    _four_tube_legs(kit, seat, metal)
    _seat_and_back(kit, seat, kit.dark_cloth() if kit.chance(0.4) else kit.upholstery(), padded=True)
    kit.mark(seat.anchor(_tube_arms(kit, seat, metal) if kit.chance(0.25) else 0))


def plywood_chair(kit: Kit) -> None:
    seat = chair_size(kit, back=(0.32, 0.39), width=(0.38, 0.42))
    _four_tube_legs(kit, seat, kit.metal())
    _seat_and_back(kit, seat, kit.matching(wood=3, plastic=1), padded=False)
    kit.mark(seat.anchor())


def skid_chair(kit: Kit) -> None:
    """The school chair that stands on two runners."""
    seat, frame = chair_size(kit, back=(0.33, 0.39), width=(0.38, 0.42)), kit.matching(metal=1, plastic=1)
    x, under = seat.side - 0.02, seat.height - 0.04
    kit.pair(
        block((x - 0.015, x + 0.015), (seat.rear - 0.06, seat.front + 0.02), (0, 0.03), frame),
        beam((x, 0.06, 0.02), (x, -0.04, under), 0.026, 0.045, frame),
        pipe(
            [(x, seat.front - 0.04, under), seat.on_back(x, 0, -0.04), seat.on_back(x, 0, seat.back - 0.05)],
            0.013,
            frame,
        ),
    )
    _seat_and_back(kit, seat, kit.matching(wood=3, plastic=1), padded=False)
    kit.mark(seat.anchor())


def shell_chair(kit: Kit) -> None:
    """A deep moulded shell on dowel legs, a sled or a single foot."""
    seat = chair_size(kit, back=(0.34, 0.42), width=(0.45, 0.5))
    shell = WHITE if kit.chance(0.3) else kit.matching(plastic=3, fabric=2, leather=1)
    kit.add(seat_shell(seat, shell, kit.between(0.04, 0.08), kit.between(0.65, 0.9)))
    under, base = seat.height - 0.003, kit.pick("dowels", "dowels", "sled", "foot")
    if base == "dowels":
        splayed_legs(kit, (0.11, 0.1, under), (0.21, 0.21), 0.016, kit.wood(), rungs=kit.pick(0, 0.6))
    elif base == "sled":
        sled_base(kit, 0.22, 0.22, under, kit.metal())
    else:
        trumpet_base(kit, 0.23, under, kit.pick(shell, kit.metal()))
    kit.mark(seat.anchor())


def stacking_shell_chair(kit: Kit) -> None:
    """A shallow shell of plastic or plywood on four thin legs."""
    seat = chair_size(kit, back=(0.34, 0.42), width=(0.42, 0.47))
    kit.add(seat_shell(seat, kit.matching(plastic=2, wood=1), kit.between(0.015, 0.04), kit.between(0.85, 1.05)))
    metal, under = kit.metal(), seat.height - 0.011
    for sign in (1, -1):
        kit.add(pipe(across((0.23, sign * 0.23, 0), (0.18, sign * 0.12, under)), 0.01, metal, bend=0.04))
    kit.mark(seat.anchor())


def bucket_chair(kit: Kit) -> None:
    """A padded dining chair whose back sweeps round into low arms."""
    cloth, arm = kit.upholstery(), kit.between(0.13, 0.2)
    seat = Sitting(
        kit.between(0.43, 0.47), kit.between(0.42, 0.45), kit.between(0.46, 0.48), kit.between(0.32, 0.4), 0.12
    )
    seat_pad(kit, seat, 0.09, cloth)
    plan = horseshoe(seat.width, seat.rear - 0.01, seat.front - 0.08)
    tops = seat.height + arm + (seat.back - arm) * np.clip(-1.4 * plan[:, 1] / seat.front - 0.3, 0, 1)
    kit.add(band(plan, seat.height - 0.08, tops, 0.04, cloth, flare=seat.recline))
    splayed_legs(kit, (0.15, 0.14, seat.height - 0.07), (0.22, 0.23), 0.016, kit.pick(kit.wood(), kit.metal()))
    kit.mark(seat.anchor(arm))


def monobloc_chair(kit: Kit) -> None:
    """The garden chair that is pressed in one piece."""
    plastic, arm = WHITE if kit.chance(0.55) else kit.fresh(plastic=1), kit.between(0.2, 0.23)
    seat = Sitting(kit.between(0.41, 0.45), 0.42, kit.between(0.42, 0.45), kit.between(0.38, 0.46), 0.22)
    x, level = seat.side + 0.025, seat.height + arm
    kit.add(block(seat.width + 0.03, (seat.rear - 0.02, seat.front), (seat.height - 0.04, seat.height), plastic, 0.018))
    elbow = x, seat.front - 0.05, level - 0.01
    kit.pair(
        beam((x + 0.02, seat.front + 0.01, 0), elbow, 0.045, 0.035, plastic),
        beam(elbow, seat.on_back(x - 0.01, 0, arm), 0.055, 0.02, plastic),
        beam((x - 0.04, seat.rear - 0.1, 0), (x - 0.05, seat.rear + 0.01, seat.height - 0.02), 0.04, 0.04, plastic),
    )
    count = kit.pick(4, 5, 6)
    ribs = [
        beam((0.75 * rib, -0.006, -0.02), (rib, -0.006, seat.back - 0.08), 0.25 / count, 0.01, plastic)
        for rib in middles(seat.width - 0.04, count)
    ]
    edges = both_sides(beam((x - 0.03, 0, -0.02), (x - 0.02, 0.015, seat.back - 0.09), 0.035, 0.025, plastic))
    kit.add(seat.lean(bowed_panel(2 * x, (seat.back - 0.13, seat.back), 0.016, 0.025, plastic, 0.07), edges, *ribs))
    kit.mark(seat.anchor(arm))


def bistro_chair(kit: Kit) -> None:
    """Pressed from one colour of plastic or sheet steel, with a single splat in a hoop."""
    seat, colour = chair_size(kit, back=(0.36, 0.42), width=(0.37, 0.42)), kit.matching(plastic=2, metal=1)
    kit.add(block(seat.width, (seat.rear - 0.03, seat.front), (seat.height - 0.04, seat.height), colour, 0.018))
    hip = seat.side - 0.035, seat.front - 0.035, seat.height - 0.02
    splayed_legs(kit, hip, (seat.side + 0.02, seat.front + 0.03), 0.026, colour, taper=0.5)
    top = seat.back - 0.01
    frame = pipe(across((seat.side - 0.01, 0.04, -0.03), (seat.side - 0.02, -0.006, top)), 0.012, colour, bend=0.09)
    kit.add(seat.lean(frame, block(kit.between(0.1, 0.26), (-0.012, -0.002), (-0.01, top), colour)))
    kit.mark(seat.anchor())


def _scissor_frame(kit: Kit, seat: Sitting, material: Material, flat: bool) -> None:
    x = seat.side + 0.008
    shoulder, toe = seat.on_back(x, 0.01, seat.back - 0.04), (x, seat.front + 0.03, 0.0)
    knee, heel = (x - 0.022, seat.front - 0.12, seat.height - 0.025), (x - 0.022, seat.rear - 0.1, 0.0)
    for start, end in ((toe, shoulder), (heel, knee)):
        kit.pair(beam(start, end, 0.02, 0.04, material) if flat else rod(start, end, 0.013, material))
    kit.add(crossbar((x - 0.02, seat.rear - 0.03, 0.08), 0.011, material))


def steel_folding_chair(kit: Kit) -> None:
    seat, metal = chair_size(kit, back=(0.33, 0.38), width=(0.39, 0.42)), kit.metal()
    _scissor_frame(kit, seat, metal, flat=False)
    padded = kit.chance(0.4)
    _seat_and_back(kit, seat, kit.upholstery(0.6) if padded else kit.pick(metal, kit.matching(plastic=1)), padded)
    kit.mark(seat.anchor())


def slatted_folding_chair(kit: Kit) -> None:
    seat, wood = chair_size(kit, back=(0.33, 0.4), width=(0.38, 0.42)), kit.wood()
    steel = kit.chance(0.4)
    _scissor_frame(kit, seat, kit.metal() if steel else wood, flat=not steel)
    level = seat.height - 0.015
    kit.add(*(block(seat.width, span, (level, seat.height), wood) for span in divide(seat.depth + 0.01, 5, 0.014)))
    kit.pair(block((seat.side - 0.025, seat.side - 0.004), seat.depth - 0.02, (level - 0.03, level), wood))
    slats = divide((seat.back - 0.15, seat.back + 0.01), 2, 0.02)
    kit.add(seat.lean(*(bowed_panel(seat.width + 0.03, span, 0.016, 0.035, wood) for span in slats)))
    kit.mark(seat.anchor())


def directors_chair(kit: Kit) -> None:
    """Two strips of canvas in a frame that folds sideways."""
    seat = Sitting(kit.between(0.45, 0.49), 0.4, kit.between(0.44, 0.47), kit.between(0.36, 0.41), 0.06)
    frame, canvas, under = kit.pick(kit.wood(), kit.metal()), kit.fresh(fabric=1, cloth=1), seat.height - 0.012
    x = seat.side + 0.005
    kit.pair(
        *(beam((x, y, 0.015), (-x, y, under - 0.02), 0.035, 0.02, frame) for y in (0.16, -0.16)),
        *(block((x - 0.018, x + 0.018), 0.44, z, frame) for z in ((0, 0.028), (under - 0.035, under))),
        beam(seat.on_back(x, 0, -0.03), seat.on_back(x, 0, seat.back + 0.005), 0.028, 0.028, frame),
    )
    kit.add(block(seat.width + 0.01, seat.depth, (under, seat.height), canvas))
    kit.add(seat.lean(bowed_panel(2 * x, (seat.back - 0.17, seat.back), 0.006, 0.012, canvas)))
    kit.mark(seat.anchor(wooden_arms(kit, seat, frame)))
