"""Trolleys, pushchairs and wheelchairs. They roll along +y and are pushed from behind."""

import math

import numpy as np

from theodore_gen.arrays import Point3
from theodore_gen.rooms.furniture.contents import lay_out_wares
from theodore_gen.rooms.furniture.kit import BLACK, CHROME, DARK_GREY, GREY, RUBBER, Kit
from theodore_gen.rooms.furniture.members import across, around, beam, block, bowed_panel, crossbar, part_way, pipe, rod
from theodore_gen.rooms.furniture.seat_parts import Sitting, seat_shell
from theodore_gen.rooms.furniture.wheels import castor, hand_grips, open_box, spoked_wheel, wheel, wire_basket
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.shapes import sheet

FOOT_REST = 0.10


def _push_bar(kit: Kit, right_end: Point3, material: Material) -> None:
    kit.add(crossbar(right_end, 0.019, material))
    kit.mark(Grip((0, *right_end[1:]), span=min(0.4, 2 * right_end[0] - 0.08)))


def shopping_trolley(kit: Kit) -> None:
    length, x, rim = kit.between(0.7, 0.88), kit.between(0.23, 0.27), kit.between(0.9, 0.97)
    rear, fore, nose, floor = -length / 2, length / 2, 0.72 * x, 0.5
    top, bottom = (
        [(x, rear, rim), (nose, fore, rim - 0.04)],
        [(x - 0.03, rear + 0.1, floor), (nose - 0.02, fore - 0.04, floor + 0.03)],
    )
    kit.add(wire_basket(top, bottom, 0.07, CHROME))
    (rear_wheel, heel), (front_wheel, toe) = (
        castor(x, rear + 0.04, 0.055, 0.028),
        castor(nose - 0.02, fore - 0.08, 0.055, 0.028),
    )
    bar = x, rear - 0.09, rim + 0.07
    kit.pair(rear_wheel, front_wheel, pipe([toe, heel, bottom[0], top[0], bar], 0.013, CHROME))
    kit.add(crossbar(toe, 0.013, CHROME))
    plastic = kit.matching(plastic=1)
    _push_bar(kit, bar, plastic)
    kit.add(block(2 * x - 0.14, (rear - 0.016, rear + 0.002), (rim - 0.14, rim - 0.004), plastic))
    if kit.chance(0.65):
        lay_out_wares(kit, around(0, 2 * nose - 0.06), (rear + 0.12, fore - 0.06), floor + 0.015)


def service_trolley(kit: Kit) -> None:
    """Two or three trays, as in kitchens, wards and libraries."""
    x, y, height = kit.between(0.22, 0.27), kit.between(0.33, 0.43), kit.between(0.8, 0.88)
    metal, tray = kit.metal(), kit.pick(CHROME, GREY, kit.matching(plastic=1, laminate=1))
    bar = x, -y - 0.08, height + 0.1
    for end, upper in ((y, [(x, y, height + 0.03)]), (-y, [(x, -y, height + 0.04), bar])):
        running, head = castor(x, end, 0.05, 0.028)
        kit.pair(running, pipe([head, *upper], 0.013, metal))
    for level in kit.pick((0.18, height), (0.18, 0.5, height)):
        kit.add(open_box(2 * x, (-y, y), (level - 0.03, level), tray, 0.97))
        if kit.chance(0.6):
            lay_out_wares(kit, around(0, 2 * x - 0.06), around(0, 2 * y - 0.06), level - 0.028)
    _push_bar(kit, bar, metal)


def _hood(half_width: float, radius: float, sweep: tuple[float, float], cloth: Material) -> Mesh:
    """Ribs that fan out about the x axis; the angles run from -y over the top towards +y."""
    rib = (1, 0.02), (1, 0.7), (0.6, 1), (-0.6, 1), (-1, 0.7), (-1, 0.02)
    points = [
        [(x * half_width, -reach * radius * math.cos(angle), reach * radius * math.sin(angle)) for x, reach in rib]
        for angle in np.linspace(*sweep, 4)
    ]
    return sheet(np.array(points), cloth).two_sided()


def _chassis(kit: Kit, rear_radius: float, front_radius: float) -> tuple[float, Material]:
    """Wheels, frame, handle and the net below. Returns the frame's half width, and a cloth."""
    x, metal = kit.between(0.21, 0.24), kit.pick(BLACK, CHROME, GREY)
    front_wheel, toe = castor(x - 0.02, 0.33, front_radius, 0.045)
    bar, axle = (x, -0.46, kit.between(0.98, 1.06)), (x, -0.27, rear_radius)
    kit.pair(front_wheel, wheel(x + 0.035, axle[1], rear_radius, 0.045), rod(toe, bar, 0.014, metal))
    kit.pair(rod(axle, part_way(toe, bar, 0.48), 0.014, metal), rod(axle, toe, 0.011, metal))
    kit.add(crossbar(axle, 0.012, metal), open_box(2 * x - 0.02, (-0.24, 0.18), (0.13, 0.26), kit.dark_cloth()))
    _push_bar(kit, bar, RUBBER)
    return x, kit.dark_cloth() if kit.chance(0.45) else kit.fresh(cloth=1)


def buggy(kit: Kit) -> None:
    x, cloth = _chassis(kit, kit.between(0.08, 0.13), 0.075)
    seat = Sitting(2 * x, 0.26, 0.44, 0.5, kit.between(0.45, 0.65))
    with kit.at(y=0.12):
        kit.add(seat_shell(seat, cloth, 0.09, 0.95), beam((0, 0.13, 0.42), (0, 0.24, 0.24), 2 * x - 0.08, 0.015, cloth))
        kit.add(_hood(x, 0.33, (0.35, kit.between(1.2, 2.1)), cloth).moved(*seat.on_back(0, 0.1, 0.22)))
        kit.add(pipe(across((x, -0.1, 0.55), (x - 0.02, 0.12, 0.64)), 0.015, RUBBER, bend=0.06))


def pram(kit: Kit) -> None:
    x, cloth = _chassis(kit, kit.between(0.12, 0.15), 0.1)
    kit.add(open_box(2 * x - 0.02, (-0.3, 0.46), (0.52, 0.74), cloth, 0.9))
    kit.add(block(2 * x - 0.08, (-0.26, 0.42), (0.53, 0.66), kit.fresh(bedding=1), 0.03))
    kit.add(_hood(x - 0.005, 0.32, (0, kit.between(1.3, 1.8)), cloth).turned(math.pi).moved(0, 0.14, 0.735))


def _wheelchair(kit: Kit, self_propelled: bool) -> None:
    seat = Sitting(kit.between(0.42, 0.47), 0.42, kit.between(0.49, 0.51), kit.between(0.39, 0.44), 0.1)
    frame, cloth, arm = kit.pick(CHROME, BLACK, GREY, kit.fresh(plastic=1)), kit.dark_cloth(), kit.between(0.2, 0.23)
    x, rail, top = seat.side + 0.012, seat.height - 0.045, seat.height + arm
    kit.add(block(seat.width, seat.depth, (seat.height - 0.055, seat.height), cloth, 0.02))
    kit.add(seat.lean(bowed_panel(seat.width + 0.02, (0.02, seat.back), 0.022, 0.02, cloth)))
    front_wheel, head = castor(x, seat.front + 0.01, kit.between(0.07, 0.095), 0.028)
    shoulder, radius = seat.on_back(x, 0, seat.back + 0.02), 0.3 if self_propelled else 0.15
    axle, grip, toe = (x, seat.rear, radius), (x, shoulder[1] - 0.12, shoulder[2] + 0.02), seat.front + 0.17
    kit.pair(
        front_wheel,
        spoked_wheel(x + 0.05, axle[1], radius, CHROME) if self_propelled else wheel(x + 0.03, axle[1], radius, 0.04),
        pipe([head, axle, seat.on_back(x, 0, 0), shoulder, grip], 0.013, frame),
        pipe([head, (x, seat.front - 0.04, top - 0.03), seat.on_back(x, 0, arm - 0.03)], 0.012, frame, bend=0.05),
        pipe(
            [(x, seat.rear, rail), (x, seat.front + 0.06, rail), (x - 0.02, toe - 0.03, FOOT_REST - 0.01)],
            0.012,
            frame,
            0.04,
        ),
        block((seat.side - 0.008, x + 0.035), (seat.rear + 0.02, 0.1), (top - 0.03, top), BLACK, 0.012),
        block(around(x, 0.008), (seat.rear + 0.02, 0.13), (rail, top - 0.07), DARK_GREY),
        block((0.02, x - 0.015), (toe - 0.07, toe + 0.1), (FOOT_REST - 0.015, FOOT_REST), BLACK),
    )
    hand_grips(kit, grip)
    kit.mark(seat.anchor(arm))


def manual_wheelchair(kit: Kit) -> None:
    _wheelchair(kit, self_propelled=True)


def transport_wheelchair(kit: Kit) -> None:
    _wheelchair(kit, self_propelled=False)
