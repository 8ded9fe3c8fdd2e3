"""The measures of a seat, and the legs, bases and arms that chairs have in common."""

import math
from dataclasses import dataclass

from theodore_gen.arrays import Point2, Point3
from theodore_gen.rooms.furniture.kit import BLACK, CHROME, Kit
from theodore_gen.rooms.furniture.members import beam, block, crossbar, moulding, part_way, pipe, puff, radially, rod
from theodore_gen.scene.anchors import Seat
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import lathe


@dataclass(frozen=True)
class Sitting:
    """A sitting surface centred on the z axis, and the plane of the backrest that rises from its rear edge."""

    width: float
    depth: float
    height: float
    back: float = 0.0
    """The backrest's length along its slope."""
    recline: float = 0.0

    @property
    def side(self) -> float:
        return self.width / 2

    @property
    def front(self) -> float:
        return self.depth / 2

    @property
    def rear(self) -> float:
        return -self.depth / 2

    def lean(self, *parts: Mesh) -> Mesh:
        """Puts a backrest in place that was built upright, with its face at y = 0 and the seat's level at z = 0."""
        return merge(parts).pitched(self.recline).moved(0, self.rear, self.height)

    def on_back(self, x: float, y: float, z: float) -> Point3:
        """Where `lean` takes a point."""
        cosine, sine = math.cos(self.recline), math.sin(self.recline)
        return x, self.rear + y * cosine - z * sine, self.height + y * sine + z * cosine

    def anchor(self, arm_height: float = 0.0, x: float = 0.0) -> Seat:
        return Seat(
            (x, 0.0, self.height),
            width=self.width,
            depth=self.depth,
            back_height=self.back * math.cos(self.recline),
            recline=self.recline,
            arm_height=arm_height,
        )


def chair_size(kit: Kit, back: Point2, width: Point2 = (0.4, 0.46)) -> Sitting:
    return Sitting(
        kit.between(*width),
        kit.between(0.39, 0.44),
        kit.between(0.44, 0.48),
        kit.between(*back),
        kit.between(0.08, 0.2),
    )


def seat_pad(kit: Kit, seat: Sitting, thickness: float, material: Material, behind: float = 0.02) -> None:
    """Puffed or boxed upholstery whose top is the sitting surface."""
    spans = seat.width, (seat.rear - behind, seat.front), (seat.height - thickness, seat.height)
    kit.add(puff(*spans, material) if kit.chance(0.55) else block(*spans, material, 0.4 * thickness))


def splayed_legs(
    kit: Kit, top: Point3, foot: Point2, radius: float, material: Material, taper: float = 0.7, rungs: float = 0.0
) -> None:
    """Four round legs, given by the right front one. `rungs` joins them at that share of their height."""
    joints = []
    for sign in (1, -1):
        hip, toe = (top[0], sign * top[1], top[2]), (foot[0], sign * foot[1], 0.0)
        kit.pair(rod(hip, toe, radius, material, taper))
        joints.append(part_way(toe, hip, rungs))
    if rungs:
        kit.pair(rod(joints[0], joints[1], 0.6 * radius, material, sides=4))
        kit.add(*(crossbar(joint, 0.6 * radius, material) for joint in joints))


def sled_base(kit: Kit, side: float, reach: float, top: float, material: Material) -> None:
    """Two loops of wire that slide on the floor."""
    inner = 0.7 * side, 0.6 * reach
    loop = [(inner[0], inner[1], top), (side, reach, 0.007), (side, -reach, 0.007), (inner[0], -inner[1], top)]
    kit.pair(pipe(loop, 0.008, material, bend=0.04))


def star_base(kit: Kit, top: float, material: Material, castors: bool = True) -> None:
    """A gas column on five spokes with castors, or on four without."""
    reach, lift = kit.between(0.28, 0.33), 0.06 if castors else 0.012
    spoke = [beam((0, 0, lift + 0.06), (0, reach, lift), kit.between(0.03, 0.045), 0.026, material)]
    if castors:
        spoke.append(block(0.048, 0.055, (0, 0.054), BLACK).turned(kit.between(0, 3)).moved(y=reach - 0.01))
    kit.add(radially(merge(spoke), 5 if castors else 4, kit.between(0, 2)))
    kit.add(rod((0, 0, lift + 0.03), (0, 0, top), 0.028, kit.pick(BLACK, CHROME)))


def trumpet_base(kit: Kit, radius: float, top: float, material: Material, stem: float = 0.028) -> None:
    flare = kit.between(0.025, 0.07)
    profile = [(radius, 0), (radius, 0.012), (0.3 * radius, flare), (stem, 2 * flare), (stem, top)]
    kit.add(lathe(profile, material, sides=14))


def wooden_arms(kit: Kit, seat: Sitting, wood: Material, width: float = 0.045) -> float:
    """Flat arms on posts just outside the seat. Returns their height above it."""
    height = kit.between(0.19, 0.23)
    x, top = seat.side + width / 2, seat.height + height
    _, rear, _ = seat.on_back(0, -0.02, height)
    kit.pair(
        block((seat.side - 0.004, seat.side + width), (rear, seat.front - 0.02), (top - 0.024, top), wood),
        beam(
            (seat.side + 0.01, seat.front - 0.06, seat.height - 0.08),
            (x, seat.front - 0.06, top - 0.01),
            0.03,
            0.035,
            wood,
        ),
    )
    return height


def seat_shell(seat: Sitting, material: Material, dish: float, shoulders: float) -> Mesh:
    """Seat and back in one moulding, whose edges curl by `dish` and whose top has `shoulders` times its width."""
    width, height = seat.width, seat.height
    spine = [seat.on_back(0, 0, share * seat.back)[1:] for share in (0.25, 0.6, 0.9, 1.0)]
    return moulding(
        [
            (0.85 * width, seat.front, height - 0.025, -0.02, 0.005),
            (width, seat.front - 0.05, height, -0.01, 0.3 * dish),
            (width, seat.rear + 0.09, height, 0, dish),
            (0.95 * width, seat.rear + 0.015, height + 0.025, 0.7 * dish, 0.8 * dish),
            (0.92 * width, *spine[0], dish, 0.3 * dish),
            ((0.5 + 0.45 * shoulders) * width, *spine[1], dish, 0),
            (shoulders * width, *spine[2], 0.7 * dish, -0.02),
            (0.8 * shoulders * width, *spine[3], 0.4 * dish, -0.015),
        ],
        material,
    )
