"""Chairs that swivel on a star base."""

from dataclasses import replace

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import BLACK, CHROME, DARK_GREY, GREY, WHITE, Kit, both_sides
from theodore_gen.rooms.furniture.members import across, beam, block, bowed_panel, divide, pipe, puff, upright_puff
from theodore_gen.rooms.furniture.seat_parts import Sitting, seat_pad, seat_shell, star_base
from theodore_gen.scene.material import Material


def _size(kit: Kit, back: Point2, width: Point2 = (0.46, 0.51)) -> Sitting:
    return Sitting(
        kit.between(*width),
        kit.between(0.43, 0.48),
        kit.between(0.45, 0.51),
        kit.between(*back),
        kit.between(0.08, 0.24),
    )


def _cover(kit: Kit) -> Material:
    return kit.dark_cloth() if kit.chance(0.55) else kit.upholstery(leather=0.1)


def _spine(kit: Kit, seat: Sitting, frame: Material, reach: float, behind: float) -> None:
    """The bar that carries the backrest, up to `reach` along it."""
    bend = seat.on_back(0, -behind, -0.08)
    kit.add(beam((0, 0, seat.height - 0.075), bend, 0.07, 0.03, frame))
    kit.add(beam(bend, seat.on_back(0, -behind, reach), 0.07, 0.03, frame))


def _arms(kit: Kit, seat: Sitting, frame: Material, likelihood: float) -> float:
    """T-shaped or looped arms, or none. Returns their height above the seat."""
    if not kit.chance(likelihood):
        return 0.0
    height, x = kit.between(0.18, 0.24), seat.side + 0.04
    top, under = seat.height + height, seat.height - 0.06
    if kit.chance(0.6):
        post = pipe([(0.1, -0.03, under), (x, -0.03, under), (x, -0.03, top - 0.02)], 0.017, frame)
        kit.pair(post, block((x - 0.04, x + 0.04), (-0.14, 0.11), (top - 0.028, top), BLACK, 0.012))
    else:
        loop = [(x - 0.09, 0.06, under), (x, 0.15, top - 0.018), (x, -0.17, top - 0.018), (x - 0.09, -0.1, under)]
        kit.pair(pipe(loop, 0.02, frame, bend=0.05))
    return height


def _with_headrest(kit: Kit, seat: Sitting, cover: Material, frame: Material) -> Sitting:
    top = seat.back + kit.between(0.17, 0.22)
    stalk = block(0.06, (-0.055, -0.025), (seat.back - 0.1, top - 0.05), frame)
    kit.add(seat.lean(stalk, block(kit.between(0.24, 0.32), (-0.04, 0.01), (top - 0.14, top), cover, 0.024)))
    return replace(seat, back=top)


def task_chair(kit: Kit) -> None:
    seat, cover, frame = _size(kit, back=(0.46, 0.6)), _cover(kit), kit.pick(BLACK, BLACK, DARK_GREY, GREY)
    star_base(kit, seat.height - 0.06, kit.pick(frame, frame, CHROME))
    seat_pad(kit, seat, 0.075, cover, behind=0)
    _spine(kit, seat, frame, 0.3, 0.06)
    panel = kit.between(0.05, 0.12), seat.back
    kit.add(seat.lean(bowed_panel(seat.width - 0.03, panel, 0.055, 0.035, cover, kit.between(0.03, 0.1))))
    arms = _arms(kit, seat, frame, 0.7)
    kit.mark((_with_headrest(kit, seat, cover, frame) if kit.chance(0.15) else seat).anchor(arms))


def typist_chair(kit: Kit) -> None:
    """A small pad of a backrest on a bar."""
    seat, cover = _size(kit, back=(0.36, 0.46), width=(0.42, 0.46)), _cover(kit)
    star_base(kit, seat.height - 0.06, BLACK)
    seat_pad(kit, seat, 0.07, cover, behind=0)
    _spine(kit, seat, BLACK, seat.back - 0.1, 0.06)
    pad = seat.back - kit.between(0.22, 0.3), seat.back
    kit.add(seat.lean(upright_puff(kit.between(0.34, 0.41), 0.06, pad, cover)))
    kit.mark(seat.anchor(_arms(kit, seat, BLACK, 0.15)))


def mesh_chair(kit: Kit) -> None:
    """A thin net in a rim, often under a headrest."""
    seat, frame = _size(kit, back=(0.52, 0.62)), kit.pick(BLACK, BLACK, DARK_GREY, GREY, WHITE)
    net = _cover(kit)
    star_base(kit, seat.height - 0.06, kit.pick(frame, CHROME))
    seat_pad(kit, seat, 0.07, kit.pick(net, _cover(kit)), behind=0)
    _spine(kit, seat, frame, 0.24, 0.03)
    x, top = seat.side - 0.02, seat.back - 0.012
    rim = pipe(across((0, -0.012, 0.06), (x, 0.025, 0.06), (x, 0.025, top - 0.03), (0.12, -0.008, top)), 0.015, frame)
    kit.add(seat.lean(rim, bowed_panel(2 * x, (0.06, top), 0.008, 0.03, net, 0.03)))
    arms = _arms(kit, seat, frame, 0.85)
    kit.mark((_with_headrest(kit, seat, net, frame) if kit.chance(0.45) else seat).anchor(arms))


def executive_chair(kit: Kit) -> None:
    """Tall, and thickly padded in rolls."""
    seat = _size(kit, back=(0.62, 0.76), width=(0.5, 0.54))
    hide, frame = kit.dark_cloth() if kit.chance(0.5) else kit.matching(leather=1), kit.pick(BLACK, CHROME, GREY)
    star_base(kit, seat.height - 0.08, frame)
    kit.add(puff(seat.width, (seat.rear - 0.06, seat.front), (seat.height - 0.11, seat.height), hide))
    rolls = [
        block(seat.width - 0.03 * (index + 1), (-0.09, 0), span, hide, 0.035)
        for index, span in enumerate(divide((-0.04, seat.back - 0.01), kit.pick(2, 3), -0.03))
    ]
    kit.add(seat.lean(*rolls))
    kit.mark(seat.anchor(_arms(kit, seat, frame, 1)))


def racing_chair(kit: Kit) -> None:
    """A gaming chair, with bolsters in a second colour."""
    seat, cover, trim = _size(kit, back=(0.76, 0.84), width=(0.5, 0.53)), kit.dark_cloth(), kit.fresh(plastic=1)
    star_base(kit, seat.height - 0.07, BLACK)
    under = seat.height - 0.09
    kit.add(block(seat.width - 0.02, (seat.rear - 0.06, seat.front), (under, seat.height), cover, 0.03))
    kit.pair(block((seat.side - 0.07, seat.side), seat.depth - 0.02, (under + 0.02, seat.height + 0.025), trim, 0.025))
    kit.add(
        seat.lean(
            bowed_panel(seat.width - 0.04, (-0.04, seat.back - 0.2), 0.07, 0.03, cover),
            block(0.28, (-0.065, 0.004), (seat.back - 0.26, seat.back), cover, 0.03),
            both_sides(
                beam((seat.side - 0.05, 0.02, 0.04), (seat.side - 0.02, 0.02, seat.back - 0.21), 0.06, 0.09, trim)
            ),
        )
    )
    kit.mark(seat.anchor(_arms(kit, seat, BLACK, 1)))


def swivel_shell_chair(kit: Kit) -> None:
    """A conference chair: one moulding, on castors or on glides."""
    seat, frame = _size(kit, back=(0.38, 0.55)), kit.pick(CHROME, WHITE, BLACK)
    star_base(kit, seat.height - 0.01, frame, castors=kit.chance(0.6))
    shell = kit.matching(leather=2, plastic=2, fabric=2)
    kit.add(seat_shell(seat, shell, kit.between(0.02, 0.07), kit.between(0.8, 1.0)))
    kit.add(block(seat.width - 0.1, 0.22, (seat.height - 0.07, seat.height - 0.003), BLACK))
    kit.mark(seat.anchor(_arms(kit, seat, frame, 0.5)))
