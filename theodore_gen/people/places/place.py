"""The kinds of place. A walk ends at a place's entry, and the place takes the person in from there and out again."""

import math
from dataclasses import dataclass, replace

from theodore_gen.arrays import Point2
from theodore_gen.people.navigation.traffic import Disc
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.physique import Physique
from theodore_gen.people.posing.script import AWAY, Script
from theodore_gen.people.posing.track import SLOWING, SPEEDING, STEPPING
from theodore_gen.people.postures import lying, seated, standing
from theodore_gen.people.postures.lying import Ground
from theodore_gen.people.postures.seated import Seating
from theodore_gen.randomness import Rng
from theodore_gen.scene.anchors import Berth, Placement, Station
from theodore_gen.scene.mover import Posture


def disc_at(frame: Placement, ahead: float, radius: float) -> Disc:
    x, y, _ = frame.point(0.0, ahead)
    return x, y, radius


def moved(frame: Placement, x: float = 0.0, y: float = 0.0, turn: float = 0.0) -> Placement:
    """The frame on the floor that lies x to the right and y ahead, turned left by `turn`."""
    return Placement((*frame.point(x, y)[:2], 0.0), frame.yaw + turn)


def local(frame: Placement, point: tuple[float, ...]) -> Point2:
    """How far right and ahead of a frame a point lies."""
    return Placement(yaw=-frame.yaw).point(point[0] - frame.position[0], point[1] - frame.position[1])[:2]


def facing(point: Point2, target: tuple[float, ...]) -> Placement:
    return Placement((*point, 0.0), math.atan2(point[0] - target[0], target[1] - point[1]))


@dataclass(kw_only=True, eq=False)
class Place:
    """Somewhere to stand."""

    kinds: tuple[str, ...]
    """Those of `finders.FINDERS` that it counts as."""
    frame: Placement
    entry: Placement | None
    """Where one stands before and after; None if there is no way in, so that its occupant stays throughout."""
    discs: list[Disc]
    via: tuple[Point2, ...] = ()
    """Points to pass between the open floor and the entry."""
    station: Station | None = None
    posture: Posture = "standing"
    pastime: str = "stand"
    """What one does here when the mix of activities offers nothing."""
    appeal: float = 0.25
    """The chance of staying for another bout."""

    def trial_pose(self, body: Physique) -> Key | None:
        """What a body must have room for, where the floor map does not tell."""
        return None

    def enter(self, script: Script, body: Physique, rng: Rng) -> None:
        """Continues from standing at the entry up to where an activity can take over."""

    def leave(self, script: Script, body: Physique, rng: Rng) -> None:
        """Continues from any activity's pose up to the last move before standing at the entry."""


@dataclass(kw_only=True, eq=False)
class Outside(Place):
    """Beyond a door and out of sight."""

    def enter(self, script: Script, body: Physique, rng: Rng) -> None:
        script.cue(AWAY, "standing")


@dataclass(kw_only=True, eq=False)
class Chair(Place):
    seating: Seating
    legroom: bool = False
    has_cup: bool = False
    posture: Posture = "sitting"
    pastime: str = "sit"
    appeal: float = 0.7

    def trial_pose(self, body: Physique) -> Key:
        return seated.sitting(body, self.seating, 0.0)

    def half_risen(self, body: Physique) -> Key:
        assert self.entry
        x, y = local(self.seating.frame, self.entry.position)
        return seated.half_risen(body, self.seating, (x if abs(x) > 0.3 else 0.0, y))

    def enter(self, script: Script, body: Physique, rng: Rng) -> None:
        script.cue("sit_down", "standing")
        script.move(self.half_risen(body), 1.5 * body.style.step_seconds, STEPPING)
        script.cue("sit_down", "sitting")
        script.move(seated.sitting(body, self.seating, 0.25), 0.6)

    def leave(self, script: Script, body: Physique, rng: Rng) -> None:
        script.cue("get_up", "sitting")
        script.move(seated.sitting(body, self.seating, 0.2 if self.seating.desk else 0.45, slide=0.08), 0.8)
        script.move(self.half_risen(body), 1.1 * body.style.step_seconds)
        script.cue("get_up", "standing")


@dataclass(kw_only=True, eq=False)
class Mat(Place):
    """Floor enough to lie on."""

    ground: Ground
    quarters: int | None = None
    """How its occupant lies, as for `lying.lying`; None while they sit."""
    posture: Posture = "lying"
    pastime: str = "lie_on_floor"
    appeal: float = 0.6

    def ground_for(self, body: Physique) -> Ground:
        return self.ground

    def roll_to(self, script: Script, body: Physique, rng: Rng, quarters: int, final: Key | None = None) -> None:
        """Lies down if need be, and turns over a quarter at a time, into the `final` pose or into any."""
        now = quarters if not script.begun else self.quarters or 0
        step = 1 if quarters >= now else -1
        for stage in range(now + step * (now != quarters and self.quarters is not None), quarters + step, step):
            script.move(
                final if final and stage == quarters else lying.lying(body, self.ground_for(body), stage, rng), 1.4
            )
        self.quarters = quarters

    def halfway(self, body: Physique) -> Key:
        """Between squatting at the entry and lying."""
        ahead = self.ground.heading > 0
        return lying.on_all_fours(body, self.ground) if ahead else lying.propped_up(body, self.ground, 1.0)

    def sit_up(self, script: Script, body: Physique, rng: Rng) -> None:
        """Leaves `quarters` as it was, since a departure may yet be called off."""
        if self.quarters:
            before = self.quarters
            self.roll_to(script, body, rng, 0)
            self.quarters = before

    def enter(self, script: Script, body: Physique, rng: Rng) -> None:
        assert self.entry
        script.cue("sit_down", "crouching")
        script.move(standing.squatting(body, self.entry), 1.3)
        script.cue("sit_down", "sitting")
        script.move(self.halfway(body), 1.1)

    def leave(self, script: Script, body: Physique, rng: Rng) -> None:
        assert self.entry
        fallen = self.posture == "fallen"
        script.cue("get_up", self.posture if self.quarters is not None else "sitting")
        self.sit_up(script, body, rng)
        script.move(self.halfway(body), 1.6)
        script.cue("get_up", "fallen" if fallen else "crouching")
        script.move(standing.squatting(body, self.entry), 1.4, STEPPING)
        script.move(standing.bent_over(body, self.entry, 0.45), 0.8)
        script.cue("get_up", "standing")


@dataclass(kw_only=True, eq=False)
class Bed(Mat):
    """A berth on a bed or a sofa, which one gets into by sitting on its `edge`."""

    berth: Berth
    edge: Chair | None
    is_sofa: bool
    pastime: str = "lie"
    appeal: float = 0.8

    def ground_for(self, body: Physique) -> Ground:
        """With the head at the head end, whatever the person's height."""
        height = 1.72 * body.scale
        headroom = 0.03 if self.is_sofa else min(max(self.berth.length - height - 0.12, 0.05), 0.5 - 0.18 * height)
        ahead = height - body.hip_height + headroom - self.berth.length / 2
        return replace(self.ground, frame=moved(self.berth, 0.0, ahead), legroom=self.berth.length / 2 - ahead)

    def trial_pose(self, body: Physique) -> Key:
        return lying.propped_up(body, self.ground_for(body))

    def _legs_up(self, body: Physique) -> Key:
        """Half turned, between sitting on the edge and sitting on the berth."""
        assert self.edge
        x, y = local(self.berth, self.edge.frame.position)
        frame = moved(self.berth, 0.8 * x, y, -math.copysign(0.7, x))
        return lying.propped_up(body, replace(self.ground, frame=frame), 0.6)

    def enter(self, script: Script, body: Physique, rng: Rng) -> None:
        assert self.edge
        self.edge.enter(script, body, rng)
        script.cue("lie_down", "sitting")
        script.move(self._legs_up(body), 0.9, SPEEDING)
        script.move(lying.propped_up(body, self.ground_for(body)), 0.7, SLOWING)

    def leave(self, script: Script, body: Physique, rng: Rng) -> None:
        assert self.edge
        script.cue("get_up", "lying")
        self.sit_up(script, body, rng)
        script.move(lying.propped_up(body, self.ground_for(body)), 1.3)
        script.cue("get_up", "sitting")
        script.move(self._legs_up(body), 0.7, SPEEDING)
        script.move(seated.sitting(body, self.edge.seating, 0.0), 0.9, SLOWING)
        self.edge.leave(script, body, rng)
