"""Seats in a row: benches, and the linked seats of waiting areas."""

from dataclasses import replace

from theodore_gen.rooms.furniture.kit import Kit
from theodore_gen.rooms.furniture.members import around, beam, block, bowed_panel, divide, middles, pipe
from theodore_gen.rooms.furniture.seat_parts import Sitting, seat_shell, splayed_legs
from theodore_gen.scene.mesh import Mesh, merge

ELBOW_ROOM = 0.55


def _mark_row(kit: Kit, bench: Sitting) -> None:
    count = max(1, int(bench.width / ELBOW_ROOM))
    place = replace(bench, width=bench.width / count)
    kit.mark(*(place.anchor(x=x) for x in middles(bench.width, count)))


def plank_bench(kit: Kit) -> None:
    bench, wood = Sitting(kit.width(1.1, 1.9), kit.depth(0.33, 0.42), kit.between(0.43, 0.47)), kit.wood()
    under = bench.height - kit.between(0.03, 0.06)
    kit.add(block(bench.width, bench.depth, (under, bench.height), wood))
    if kit.chance(0.5):
        kit.pair(block(around(bench.side - 0.12, 0.04), bench.depth - 0.04, (0, under), wood))
        kit.add(block(bench.width - 0.24, 0.03, (0.2, 0.27), wood))
    else:
        hip = bench.side - 0.14, bench.front - 0.07, under
        splayed_legs(kit, hip, (bench.side - 0.07, bench.front - 0.02), 0.024, kit.pick(wood, kit.metal()))
    _mark_row(kit, bench)


def padded_bench(kit: Kit) -> None:
    bench, frame = Sitting(kit.width(1.1, 1.8), kit.depth(0.4, 0.52), kit.between(0.43, 0.47)), kit.metal()
    under, cover = bench.height - kit.between(0.07, 0.14), kit.upholstery(leather=0.5)
    pads = divide(bench.width, kit.pick(1, max(1, int(bench.width / ELBOW_ROOM))))
    kit.add(*(block(span, bench.depth, (under, bench.height), cover, 0.025) for span in pads))
    if kit.chance(0.35):
        kit.add(block(bench.width - 0.03, bench.depth - 0.03, (0, under), kit.board()))
    else:
        x, y = bench.side - 0.08, bench.front - 0.04
        kit.pair(pipe([(x, y, under), (x, y, 0.012), (x, -y, 0.012), (x, -y, under)], 0.015, frame, bend=0.02))
    _mark_row(kit, bench)


def slatted_bench(kit: Kit) -> None:
    bench = Sitting(
        kit.width(1.2, 1.9), 0.42, kit.between(0.43, 0.46), kit.between(0.36, 0.44), kit.between(0.15, 0.26)
    )
    wood, frame, under = kit.wood(), kit.metal(), bench.height - 0.025
    kit.add(*(block(bench.width, span, (under, bench.height), wood) for span in divide(bench.depth + 0.015, 5, 0.015)))
    slats = divide((0.08, bench.back + 0.01), 3, 0.025)
    kit.add(bench.lean(*(block(bench.width, (-0.022, 0), span, wood) for span in slats)))
    x = bench.side - 0.1
    hip, knee = bench.on_back(x, -0.035, -0.04), (x, bench.front - 0.04, under - 0.018)
    bars = (
        (hip, knee),
        (knee, (x, bench.front, 0)),
        (hip, (x, bench.rear - 0.1, 0)),
        (hip, bench.on_back(x, -0.035, bench.back - 0.02)),
    )
    kit.pair(*(beam(start, end, 0.04, 0.035, frame) for start, end in bars))
    _mark_row(kit, bench)


def _linked_size(kit: Kit) -> tuple[Sitting, list[float]]:
    """One seat of a row, and the x of each."""
    length = kit.width(1.6, 2.3)
    count = max(1, round(length / ELBOW_ROOM))
    seat = Sitting(
        length / count - 0.05, 0.43, kit.between(0.44, 0.47), kit.between(0.36, 0.46), kit.between(0.14, 0.26)
    )
    return seat, middles(length + 0.04, count)


def _on_beam(kit: Kit, seat: Sitting, places: list[float], unit: Mesh) -> None:
    metal, reach, under = kit.metal(), places[-1] + 0.15, seat.height - 0.11
    carrier = block(0.2, 0.22, (under + 0.04, seat.height - 0.003), metal)
    kit.add(block(2 * reach, 0.06, (under, under + 0.05), metal), *(merge([unit, carrier]).moved(x) for x in places))
    kit.pair(*(beam((reach - 0.04, 0, under + 0.02), (reach - 0.04, y, 0), 0.04, 0.035, metal) for y in (0.24, -0.28)))
    kit.mark(*(seat.anchor(x=x) for x in places))


def shell_row(kit: Kit) -> None:
    seat, places = _linked_size(kit)
    shell = kit.matching(plastic=2, metal=2, wood=1)
    _on_beam(kit, seat, places, seat_shell(seat, shell, kit.between(0.015, 0.05), kit.between(0.85, 1.0)))


def padded_row(kit: Kit) -> None:
    seat, places = _linked_size(kit)
    cover = kit.upholstery(leather=0.5)
    pad = block(seat.width, (seat.rear - 0.04, seat.front), (seat.height - 0.06, seat.height), cover, 0.022)
    back = seat.lean(bowed_panel(seat.width, (-0.03, seat.back), 0.05, 0.02, cover, 0.03))
    _on_beam(kit, seat, places, merge([pad, back]))
