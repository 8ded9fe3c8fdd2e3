"""What a person carries, pushes or rides for a whole scene."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.navigation.floor_map import ON_FOOT
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import ELBOW_DOWN, Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.postures import arms, seated
from theodore_gen.people.props import Prop, grip_of
from theodore_gen.randomness import Rng, pick_weighted
from theodore_gen.rooms.clutter.catalogue import build_clutter
from theodore_gen.rooms.furniture.catalogue import build_furniture
from theodore_gen.scene.anchors import Seat

_LOADS = {"shopping_bag": 3, "handbag": 2, "box": 2, "basket": 1.5, "suitcase": 0.6}
_LOADS |= {"papers": 1, "book": 1, "cup": 1.5, "bottle": 1}
_FOOT_REST = 0.10


@dataclass(frozen=True)
class Gear:
    """By default, nothing."""

    activity: str = "walk"
    prop: Prop | None = None
    hold: Callable[[Key], Key] = arms.hanging
    """Puts a standing person's hands on it, or seats them in it."""
    discs: tuple[tuple[float, float], ...] = ()
    """The floor that it takes: how far ahead of the person, and the radius."""
    clearance: float = ON_FOOT
    turning_space: float = 0.3
    pivot: float = 0.0
    """How far ahead of the person the point lies that follows the way."""
    top_speed: float = math.inf
    turn_rate: float = 2.3
    rolls: bool = False
    ridden: bool = False


def _load(rng: Rng, finishes: Finishes, body: Physique, activity: str) -> Gear:
    kind = pick_weighted(rng, _LOADS)
    piece, side = build_clutter(kind, rng, finishes), body.style.hand
    grip, (width, depth, _) = grip_of(piece), (piece.bounds[1] - piece.bounds[0]).tolist()
    hand_height = body.hip_height + body.trunk - 0.96 * body.arm
    if grip.span > 1.1 * body.arm or (
        not grip.span and grip.position[2] > hand_height + 0.3 * (kind == "suitcase") - 0.08
    ):
        kind, piece = "bottle", build_clutter("bottle", rng, finishes)
        grip = grip_of(piece)
    if grip.span:
        ahead = body.belly + depth / 2 + (0.03 if kind == "box" else 0.08)
        hold = partial(_in_both_hands, span=grip.span + 0.02, ahead=ahead)
        return Gear(activity, Prop(piece, "both_hands"), hold, ((ahead, max(width, depth) / 2),), turning_space=0.5)
    if kind in ("cup", "bottle"):
        return Gear(activity, Prop(piece, "upright", side), partial(_before_chest, side=side))
    out = body.half_width + min(width, depth) / 2 + 0.02
    hold = partial(_at_the_side, side=side, out=out, height=max(hand_height + 0.05, grip.position[2] + 0.01))
    prop = Prop(piece, "hanging", side, turn=math.pi / 2 * (width > depth))
    reach = out + min(width, depth) / 2
    return Gear(activity, prop, hold, ((0.0, reach),), _rounded(reach - 0.08), _rounded(reach + 0.05))


def _in_both_hands(key: Key, span: float, ahead: float) -> Key:
    for side in SIDES:
        key.hand_at(side, (side * span / 2, ahead, key.body.hip_height + 0.4 * key.body.trunk), ELBOW_DOWN, -0.3)
    return key


def _before_chest(key: Key, side: int) -> Key:
    return key.hand_by_chest(side, (-0.05, (key.body.belly + 0.14) / key.body.arm, -0.42), ELBOW_DOWN)


def _at_the_side(key: Key, side: int, out: float, height: float) -> Key:
    return key.hand_at(side, (side * out, 0.03, height), palm=0.1).trunk(side=0.04 * side)


def _rounded(metres: float) -> float:
    """To few different values, since the floor map is labelled anew for each."""
    return max(round(0.05 * math.ceil(metres / 0.05), 2), ON_FOOT)


def _pushed(rng: Rng, finishes: Finishes, body: Physique, activity: str, kind: str, gap: float, speed: float) -> Gear:
    """`gap` is from the person to the handle, in arm's lengths."""
    piece = build_furniture(kind, rng, finishes)
    grip = grip_of(piece)
    reach = max(gap * body.arm, body.belly + 0.1)

    def hold(key: Key) -> Key:
        key.lean_to((0.0, reach, grip.position[2]), 0.86).gaze(0.3).idle(sway=0.004)
        for side in SIDES:
            key.hand_at(side, (side * grip.span / 2, reach, grip.position[2] + 0.015), level=0.5)
        return key

    return _vehicle(activity, Prop(piece, "rolling", ahead=reach - grip.position[1]), hold, speed)


def _wheelchair(rng: Rng, finishes: Finishes, body: Physique, activity: str) -> Gear:
    piece = build_furniture("wheelchair", rng, finishes)
    seat = piece.anchors_of(Seat)[0]
    _, (half_width, front, _) = (corner.tolist() for corner in piece.bounds)

    def hold(standing: Key) -> Key:
        key = seated.sitting(body, seated.Seating(seat, standing.frame), 0.08)
        rests = max(_FOOT_REST, key.hips[2] - 0.2 * body.thigh - body.shank - body.ankle_height)
        for side in SIDES:
            key.foot(side, side * 0.1, min(front - seat.position[1] - 0.13, key.hips[1] + 1.2 * body.thigh), rests)
            key.hand_at(side, (side * (half_width - 0.01), key.hips[1] + 0.07, 0.6), (0.6, -1.0, 0.0), 0.5)
        return key

    return _vehicle(activity, Prop(piece, "rolling", ahead=-seat.position[1]), hold, 0.8, ridden=True)


def _vehicle(activity: str, prop: Prop, hold: Callable[[Key], Key], speed: float, ridden: bool = False) -> Gear:
    (_, back, _), (half_width, front, _) = (corner.tolist() for corner in prop.piece.bounds)
    rear, nose = min(back + prop.ahead, -0.2), front + prop.ahead + 0.08 * ridden
    return Gear(
        activity,
        prop,
        hold,
        discs=tuple((ahead, half_width + 0.03) for ahead in (back + prop.ahead + 0.2, nose - 0.2)),
        clearance=_rounded(half_width + 0.03),
        turning_space=_rounded(math.hypot((nose - rear) / 2, half_width) - 0.05),
        pivot=(nose + rear) / 2,
        top_speed=speed,
        turn_rate=0.9,
        rolls=True,
        ridden=ridden,
    )


GEAR: dict[str, Callable[[Rng, Finishes, Physique, str], Gear]] = {
    "carry": _load,
    "push_walker": partial(_pushed, kind="wheeled_walker", gap=0.42, speed=0.6),
    "push_trolley": partial(_pushed, kind="trolley", gap=0.75, speed=0.85),
    "push_pushchair": partial(_pushed, kind="pushchair", gap=0.75, speed=0.9),
    "ride_wheelchair": _wheelchair,
}
