"""Wheeled walkers. They roll along +y, and their user walks behind, between the rear wheels."""

from dataclasses import dataclass

from theodore_gen.arrays import Point2, Point3
from theodore_gen.rooms.furniture.kit import BLACK, CHROME, DARK_GREY, GREY, RUBBER, Kit
from theodore_gen.rooms.furniture.members import (
    across,
    band,
    beam,
    block,
    crossbar,
    horseshoe,
    opposite,
    part_way,
    pipe,
    rod,
)
from theodore_gen.rooms.furniture.wheels import castor, hand_grips, open_box, wheel, wire_basket
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material, plain, srgb
from theodore_gen.scene.shapes import prism

FRAME_COLOURS = ("#1c3f94", "#8c1420", "#202024", "#b4b6ba", "#55585e", "#b8a888", "#4a2468", "#1f5c46", "#e6e6e2")


def _lacquer(kit: Kit) -> Material:
    return plain(srgb(kit.pick(*FRAME_COLOURS)), gloss=0.7)


@dataclass(frozen=True)
class Rollator:
    """The right side's frame: a mast from the front castor up to the handle, and a strut from it to the rear wheel."""

    foot: Point3
    neck: Point3
    rear_axle: Point3

    def mast_at(self, height: float) -> Point3:
        return part_way(self.foot, self.neck, (height - self.foot[2]) / (self.neck[2] - self.foot[2]))

    def strut_at(self, height: float) -> Point3:
        return part_way(self.rear_axle, self.mast_at(JOINT), (height - self.rear_axle[2]) / (JOINT - self.rear_axle[2]))


JOINT = 0.6
"""The height at which strut and mast meet."""


def _four_wheel_frame(kit: Kit, frame: Material, wheel_radius: float, flat: bool) -> Rollator:
    x, half_base, height = kit.between(0.225, 0.25), kit.between(0.22, 0.26), kit.between(0.8, 0.92)
    front_wheel, foot = castor(x, half_base + 0.02, wheel_radius)
    side = Rollator(foot, (x, 0.1 - half_base, height - 0.06), (x + 0.012, -half_base, wheel_radius))
    joint = side.mast_at(JOINT + 0.06)
    for start, end in ((foot, joint), (side.rear_axle, side.mast_at(JOINT))):
        kit.pair(beam(start, end, 0.026, 0.042, frame) if flat else rod(start, end, 0.016, frame))
    grip = x, -half_base - 0.01, height
    kit.pair(pipe([joint, side.neck, (x, side.neck[1] - 0.035, height), grip], 0.012, kit.pick(CHROME, BLACK, frame)))
    kit.pair(front_wheel, wheel(x + 0.04, -half_base, wheel_radius, hub=kit.pick(GREY, DARK_GREY)))
    hand_grips(kit, grip, brakes_to=side.mast_at(0.5))
    return side


def _back_strap(kit: Kit, side: Rollator, breadth: float, material: Material) -> None:
    """A bow in front of the handles, against which one leans when sitting."""
    x, y, z = side.mast_at(side.neck[2] - 0.04)
    plan = horseshoe(2 * x, -y - kit.between(0.22, 0.28), -y, steps=4) * -1
    kit.add(band(plan, z - breadth / 2, z + breadth / 2, 0.024, material))


def _seat_board(kit: Kit, side: Rollator, depth: float, thickness: float, material: Material) -> Point2:
    """Returns the y and z of its lower front edge."""
    level = kit.between(0.52, 0.57)
    x, y, _ = side.mast_at(level)
    kit.add(block(2 * x - 0.06, (y - 0.6 * depth, y + 0.4 * depth), (level, level + thickness), material, 0.015))
    kit.add(crossbar(side.mast_at(level), 0.012, BLACK), crossbar(side.strut_at(level), 0.012, BLACK))
    return y + 0.4 * depth, level


def steel_rollator(kit: Kit) -> None:
    """The standard issue: a hard seat, and a wire basket in front, sometimes under a tray."""
    frame = _lacquer(kit)
    side = _four_wheel_frame(kit, frame, kit.between(0.095, 0.105), flat=False)
    rear, rim = _seat_board(kit, side, kit.between(0.16, 0.22), 0.03, kit.pick(BLACK, DARK_GREY))
    kit.add(crossbar(side.mast_at(0.3), 0.012, frame))
    fore = rear + kit.between(0.2, 0.25)
    top, bottom = [(0.2, rear, rim), (0.2, fore, rim)], [(0.17, rear + 0.02, rim - 0.2), (0.17, fore - 0.03, rim - 0.2)]
    kit.add(wire_basket(top, bottom, 0.06, kit.pick(BLACK, BLACK, CHROME)))
    if kit.chance(0.4):
        kit.add(open_box(0.42, (rear, fore + 0.01), (rim + 0.008, rim + 0.035), kit.pick(BLACK, GREY), 0.95))


def padded_rollator(kit: Kit) -> None:
    """Aluminium, with a padded seat, a back bow and a pouch under the seat."""
    frame, cover = _lacquer(kit), kit.dark_cloth()
    side = _four_wheel_frame(kit, frame, kit.between(0.075, 0.1), flat=False)
    fore, level = _seat_board(kit, side, kit.between(0.28, 0.34), 0.045, cover)
    kit.add(
        crossbar(side.mast_at(0.28), 0.012, frame), open_box(0.36, (fore - 0.24, fore + 0.02), (0.36, level), cover)
    )
    _back_strap(kit, side, 0.035, cover)


def folding_rollator(kit: Kit) -> None:
    """The light kind that folds sideways: a cloth seat over a cross brace, and a shopping bag in front."""
    cloth = kit.dark_cloth()
    side = _four_wheel_frame(kit, _lacquer(kit), kit.between(0.1, 0.12), flat=True)
    fore, level = _seat_board(kit, side, kit.between(0.2, 0.26), 0.02, cloth)
    low, high = side.mast_at(0.3), side.mast_at(0.52)
    kit.pair(beam(low, opposite(high), 0.025, 0.015, DARK_GREY))
    bag = fore - 0.005, fore + kit.between(0.15, 0.2)
    material = kit.pick(cloth, cloth, kit.fresh(cloth=1))
    kit.add(
        open_box(0.38, bag, (0.3, level + 0.012), material)
        if kit.chance(0.6)
        else block(0.38, bag, (0.3, level + 0.012), material, 0.03)
    )
    if kit.chance(0.6):
        _back_strap(kit, side, 0.07, cloth)


def three_wheel_rollator(kit: Kit) -> None:
    """Two frames hinged on one front castor, with a bag between them."""
    frame, radius, height = _lacquer(kit), kit.between(0.095, 0.115), kit.between(0.8, 0.92)
    front_wheel, head = castor(0, 0.27, radius, 0.045)
    axle, grip, hinge = (0.27, -0.22, radius), (0.23, -0.24, height), (0.0, 0.25, 0.62)
    shoulder = 0.23, -0.14, 0.64
    kit.add(front_wheel, rod(head, hinge, 0.02, frame))
    kit.pair(
        pipe([axle, shoulder, (0.23, -0.12, height), grip], 0.014, frame, bend=0.04),
        rod(shoulder, hinge, 0.014, frame),
        rod(part_way(axle, shoulder, 0.2), part_way(head, hinge, 0.15), 0.014, frame),
        wheel(0.3, -0.22, radius),
    )
    hand_grips(kit, grip, brakes_to=shoulder)
    kit.add(prism([(-0.19, -0.08), (0.19, -0.08), (0.04, 0.18), (-0.04, 0.18)], 0.26, kit.dark_cloth(), (0, 0, 0.36)))


def indoor_rollator(kit: Kit) -> None:
    """Narrow, on small wheels, with one push bar and a tray."""
    frame, height, x = _lacquer(kit), kit.between(0.84, 0.92), kit.between(0.22, 0.245)
    front_wheel, head = castor(x, 0.24, 0.06, 0.028)
    top = x, -0.2, height
    kit.add(
        pipe(across(head, (x, 0.1, 0.5), top), 0.015, frame, bend=0.06), crossbar((x - 0.05, *top[1:]), 0.02, RUBBER)
    )
    kit.pair(front_wheel, wheel(x + 0.025, -0.25, 0.06, 0.028), rod((x, -0.25, 0.06), (x, 0.19, 0.26), 0.015, frame))
    kit.add(crossbar((x, -0.17, height - 0.05), 0.009, BLACK))
    kit.add(open_box(2 * x, (-0.06, 0.24), (0.6, 0.635), kit.pick(BLACK, GREY, kit.matching(wood=1)), 0.94))
    kit.add(open_box(2 * x, (0.02, 0.24), (0.24, 0.42), kit.dark_cloth()))
    kit.mark(Grip((0, *top[1:]), span=2 * x - 0.16))


def two_wheel_frame(kit: Kit) -> None:
    """A walking frame with wheels on its front legs."""
    height, x, tube = kit.between(0.8, 0.9), kit.between(0.235, 0.26), kit.pick(CHROME, CHROME, _lacquer(kit))
    axle, knuckle = (x + 0.02, 0.22, 0.06), (x, 0.14, height)
    heel, wrist = (x + 0.04, -0.26, 0.0), (x, -0.17, height)
    kit.pair(
        pipe([axle, knuckle, wrist, heel], 0.014, tube, bend=0.06),
        rod(part_way(axle, knuckle, 0.45), part_way(heel, wrist, 0.48), 0.012, tube),
        rod(heel, part_way(heel, wrist, 0.06), 0.021, GREY),
        wheel(x + 0.045, 0.22, 0.06, 0.028),
    )
    kit.add(*(crossbar(part_way(axle, knuckle, share), 0.013, tube) for share in (0.55, 0.88)))
    hand_grips(kit, (x, -0.04, height))
    if kit.chance(0.4):
        kit.add(open_box(2 * x - 0.08, (0.15, 0.28), (height - 0.3, height - 0.09), kit.dark_cloth()))
