"""For each kind of place, a few candidates for one person, in a random order."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TypeVar

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.people.actor import Actor
from theodore_gen.people.navigation.floor_map import ON_FOOT
from theodore_gen.people.places.place import Mat, Place, disc_at, facing, moved
from theodore_gen.people.postures.lying import Ground
from theodore_gen.randomness import chance, pick
from theodore_gen.scene.anchors import Placement, Station

Item = TypeVar("Item")

_TRIES = 8
_COMPANY = 1.2
_SHORTEST_WALK = 1.0
_MAT_SPINE = np.linspace(-0.75, 0.75, 5)


def _shuffled(actor: Actor, items: Sequence[Item]) -> Iterator[Item]:
    return (items[index] for index in actor.rng.permutation(len(items)))


def standing_place(actor: Actor, frame: Placement, *kinds: str, station: Station | None = None) -> Place:
    return Place(kinds=kinds, frame=frame, entry=frame, discs=actor.discs_at(frame), station=station)


def _random_spots(actor: Actor, space: float, count: int) -> Floats:
    """(up to count, 2) points that the person's gear can reach, not too near to where they are."""
    floor, gear = actor.venue.floor, actor.gear
    here = actor.place.entry.point(0.0, gear.pivot)[:2] if actor.placed and actor.place.entry else None
    spots = floor.spots(space, gear.clearance, floor.region(*here, gear.clearance) if here else 0)
    spots = spots[actor.rng.integers(len(spots), size=count)] if len(spots) else spots
    return spots[np.hypot(*(spots - here).T) > _SHORTEST_WALK] if here else spots


def _floor(actor: Actor, space: float = 0.4, tries: int = _TRIES) -> Iterator[Place]:
    """With room ahead to bend or crouch; half the time, the nearest to the middle first."""
    spots = _random_spots(actor, space, tries).tolist()
    if chance(actor.rng, 0.5):
        spots.sort(key=partial(math.dist, actor.venue.floor.middle))
    for x, y in spots:
        frames = [Placement((x, y, 0.0), actor.rng.uniform(0, math.tau)) for _ in range(3)]
        frame = max(frames, key=lambda frame: actor.venue.floor.clearance(*frame.point(0.0, 0.5)[:2]))
        yield standing_place(actor, frame, "floor")


def _open_floor(actor: Actor) -> Iterator[Place]:
    """With as much space as the room has."""
    for space in (0.8, 0.55, 0.3):
        yield from (replace(place, kinds=("open_floor",)) for place in _floor(actor, space, 3))


def _object(actor: Actor) -> Iterator[Place]:
    """Before something in the room, with space to turn round."""
    room, gear = actor.venue.room, actor.gear
    for _ in range(_TRIES):
        spots = _random_spots(actor, gear.turning_space, 24 if actor.placed else 1)
        if len(spots):
            target = pick(actor.rng, room.obstacles).outline.mean(axis=0) if room.obstacles else spots[-1] + 0.1
            x, y = spots[np.hypot(*(spots - target).T).argmin()].tolist()
            yield standing_place(actor, moved(facing((x, y), tuple(target)), 0.0, -gear.pivot), "object")


def _station(actor: Actor, kind: str, use: str) -> Iterator[Place]:
    for station in _shuffled(actor, [station for station in actor.venue.room.stations if station.use == use]):
        for back in (0.0, 0.08):
            frame = moved(station, 0.0, -back)
            if actor.venue.floor.clearance(*frame.position[:2]) >= ON_FOOT:
                yield standing_place(actor, frame, kind, station=replace(station, distance=station.distance + back))
                break


def _wall(actor: Actor) -> Iterator[Place]:
    """With the back to a bare wall, a foot's length from it."""
    room, gap = actor.venue.room, 0.32
    for index in actor.rng.integers(len(room.floor), size=_TRIES):
        start, end = room.floor[index - 1], room.floor[index]
        x, y = (start + actor.rng.uniform(0.1, 0.9) * (end - start)).tolist()
        wall = Placement((x, y, 0.0), math.atan2(end[1] - start[1], end[0] - start[0]))
        frame = moved(wall, 0.0, gap)
        clear = all(actor.venue.floor.clearance(*frame.point(x)[:2]) > gap - 0.1 for x in (-0.2, 0.0, 0.2))
        if clear and all(math.dist(door.position, wall.position) > door.width + 0.3 for door in room.doorways):
            yield standing_place(actor, frame, "wall", station=Station(use="look", distance=gap, heights=(0, 0)))


def _table(actor: Actor) -> Iterator[Place]:
    """At a table's edge, beside a chair rather than behind it; first where somebody sits."""
    floor, gap = actor.venue.floor, 0.3
    sitters = [other.place.frame.position for other in actor.venue.actors if "desk" in other.place.kinds]
    desks = list(_shuffled(actor, actor.venue.desks))[: 2 * _TRIES]
    for desk in sorted(desks, key=lambda desk: all(math.dist(desk.position[:2], at[:2]) > 0.7 for at in sitters)):
        for along in _shuffled(actor, (0.0, -0.62, 0.62)):
            frame, top = moved(desk, along, -gap), desk.position[2]
            if top < actor.body.hip_height + 0.2 and floor.clearance(*frame.position[:2]) >= ON_FOOT:
                hands = (frame.point(x, gap + 0.06)[:2] for x in (-0.2, 0.2))
                if all(abs(actor.venue.solids.height_at(hand, top + 0.4) - top) < 0.015 for hand in hands):
                    station = Station(use="work", distance=gap, heights=(top, top))
                    place = standing_place(actor, frame, "table", station=station)
                    place.discs += [disc_at(frame, gap, 0.28)]
                    place.appeal = 0.55
                    yield place


def _company(actor: Actor) -> Iterator[Place]:
    """Before someone who stands or sits."""
    others = [other for other in actor.venue.actors if other is not actor and other.can_be_addressed]
    for other in list(_shuffled(actor, others))[:_TRIES]:
        spread = 2.2 if "desk" in other.place.kinds else 1.2
        around = moved(other.place.frame, turn=actor.rng.uniform(-spread, spread))
        point = around.point(0.0, actor.rng.uniform(0.7, 1.1))[:2]
        if actor.venue.floor.clearance(*point) > 0.25:
            yield standing_place(actor, facing(point, around.position), "company")


def circle(actor: Actor, size: int) -> Iterator[list[Placement]]:
    """Where a group can stand, facing its middle."""
    radius = 0.32 + 0.085 * size
    for x, y in _random_spots(actor, radius, _TRIES).tolist():
        angles = (np.arange(size) + actor.rng.uniform(-0.1, 0.1, size) + actor.rng.random()) * (math.tau / size)
        frames = [facing((x + radius * math.cos(angle), y + radius * math.sin(angle)), (x, y)) for angle in angles]
        if all(actor.venue.floor.clearance(*frame.position[:2]) > 0.22 for frame in frames):
            yield frames


def mat_at(actor: Actor, frame: Placement, heading: int = -1, space: float = 0.3) -> Mat | None:
    """If there is `space` on either side of someone who lies there."""
    spine = np.array(frame.position[:2]) + _MAT_SPINE[:, None] * actor.body.scale * frame.forward
    half_width = min(float(actor.venue.floor.clearance_at(spine).min()), 0.5)
    if half_width < space:
        return None
    return Mat(
        kinds=("mat",),
        frame=frame,
        entry=moved(frame, 0.0, -0.45 * heading * actor.body.leg),
        discs=[disc_at(frame, ahead * actor.body.scale, min(half_width, 0.42)) for ahead in _MAT_SPINE],
        ground=Ground(frame, heading=heading, half_width=half_width),
    )


def mats(actor: Actor, heading: int = -1) -> Iterator[Mat]:
    for space in (0.42, 0.3, 0.24):
        for x, y in _random_spots(actor, space, 30).tolist():
            # Narrow gaps run along the walls.
            yaw = actor.rng.uniform(0, math.tau) if space > 0.4 else actor.rng.integers(4) * math.pi / 2
            if mat := mat_at(actor, Placement((x, y, 0.0), float(yaw)), heading, space):
                yield mat


def _furniture(actor: Actor, kind: str) -> Iterator[Place]:
    """Half the time, those come first that are near somebody, or in the middle, where a camera sees people largest."""
    places = list(_shuffled(actor, [place for place in actor.venue.furniture if kind in place.kinds]))
    if chance(actor.rng, 0.5):
        others = [other.place.frame.position[:2] for other in actor.venue.actors]
        focus = pick(actor.rng, [actor.venue.floor.middle] * 3 + others)
        places.sort(key=lambda place: max(math.dist(place.frame.position[:2], focus), _COMPANY))
    return iter(places)


FINDERS: dict[str, Callable[[Actor], Iterator[Place]]] = {
    "floor": _floor,
    "any_floor": partial(_floor, space=0.23, tries=300),
    "open_floor": _open_floor,
    "object": _object,
    "shelf": partial(_station, kind="shelf", use="reach"),
    "counter": partial(_station, kind="counter", use="work"),
    "sight": partial(_station, kind="sight", use="look"),
    "wall": _wall,
    "table": _table,
    "company": _company,
    "mat": mats,
    **{kind: partial(_furniture, kind=kind) for kind in ("seat", "desk", "keyboard", "lap", "bedside", "berth")},
}
RESTING = ("seat", "desk", "keyboard", "lap", "bedside", "berth", "mat")
"""The kinds of place where one leans back."""
