"""Falls. Each function continues a script from a fall's onset until the person lies still on a mat."""

from dataclasses import replace

from theodore_gen.people.actor import Actor
from theodore_gen.people.places.place import Bed, Chair, Mat, local, moved
from theodore_gen.people.posing.channels import SIDES
from theodore_gen.people.posing.key import Key
from theodore_gen.people.posing.script import Cue
from theodore_gen.people.posing.track import LINEAR, SLOWING, SMOOTH, SPEEDING, STEPPING
from theodore_gen.people.postures import arms, lying, seated, standing
from theodore_gen.randomness import pick, pick_weighted

Moves = list[tuple[Key, float, int]]
"""Keys, each with the seconds and the easing that lead to it."""


def _sprawled(actor: Actor, mat: Mat, quarters: int) -> Key:
    return actor.fitting(lambda: lying.lying(actor.body, mat.ground, quarters, actor.rng), idle_arms=True)


def _fall(actor: Actor, mat: Mat, cause: str, moves: Moves, landing: tuple[float, int], quarters: int) -> Cue:
    """`landing` gives the seconds and easing from the last of `moves` to the impact, `quarters` how they lie then."""
    script, pace = actor.script, actor.rng.uniform(0.9, 1.15)
    moves = [*moves, (_sprawled(actor, mat, quarters).head(), *landing)]
    cue = Cue(script.clock, "fall", "falling", cause=cause, impact_after=pace * sum(move[1] for move in moves))
    script.cues.append(cue)
    for key, seconds, easing in moves:
        script.move(key.idle(0.0, 0.0), pace * seconds, easing)
    script.cue("fall", "fallen")
    script.move(_sprawled(actor, mat, quarters), 0.5, SLOWING)
    script.cue("fallen", "fallen")
    mat.quarters, mat.posture, mat.kinds, actor.place = quarters, "fallen", (), mat
    return cue


def trip(actor: Actor, mat: Mat) -> Cue:
    """From a full stride: a lunge that comes too late, the knees, then the chest."""
    body, side = actor.body, pick(actor.rng, SIDES)
    lunge = Key(body, mat.frame).pelvis(0, -0.62 * body.leg, 0.85 * body.hip_height, pitch=0.6).trunk(0.2).gaze(0.6)
    lunge.foot(side, side * body.hip_x, -0.75 * body.leg, 0.04, pitch=-0.3)
    lunge.foot(-side, -side * body.hip_x, -1.3 * body.leg, 0.03, pitch=-0.9)
    moves = [(arms.flung_out(lunge, 0.7, -0.1), 0.32, LINEAR), (lying.on_all_fours(body, mat.ground, 0.2), 0.3, LINEAR)]
    return _fall(actor, mat, "trip", moves, (0.2, LINEAR), pick_weighted(actor.rng, {0: 3, 1: 1, -1: 1}))


def collapse(actor: Actor, mat: Mat) -> Cue:
    """From standing: a sway, the knees give way, and the body folds forward or drops back."""
    assert mat.entry
    body, side = actor.body, pick(actor.rng, SIDES)
    dizzy = Key(body, mat.entry).pelvis(0.05 * side, 0, 0.93 * body.hip_height, roll=0.08 * side)
    dizzy.trunk(0.25, 0.15 * side).head(0.5, tilt=0.3 * side)
    buckled = standing.squatting(body, mat.entry).trunk(0.3, 0.25 * side).head(0.6, tilt=0.3 * side)
    forward = mat.ground.heading > 0
    down = lying.on_all_fours(body, mat.ground, 0.5) if forward else lying.propped_up(body, mat.ground, 0.9).head(0.5)
    moves = [(dizzy, 0.45, SMOOTH), (arms.flung_out(buckled, 0.3, -0.7), 0.4, SPEEDING), (down, 0.22, LINEAR)]
    return _fall(actor, mat, "collapse", moves, (0.3, LINEAR), pick(actor.rng, (0, 0, 1, -1)))


def off_chair(actor: Actor, mat: Mat) -> Cue:
    """A slump towards the mat, which goes too far."""
    chair, body = actor.place, actor.body
    assert isinstance(chair, Chair)
    x, y = local(chair.frame, mat.frame.position)
    slump = seated.sitting(body, chair.seating, 0.75 * max(y, 0.2), slide=0.12).head(0.5, tilt=0.4 * x)
    slump.pelvis(0.12 * x, *slump.hips[1:], pitch=0.7 * y, roll=0.5 * x).trunk(0.45, 0.4 * x)
    actor.script.move(seated.upright(body, chair.seating, actor.rng).head(0.5), 1.0, STEPPING)
    moves = [
        (arms.flung_out(slump, 0.5, -0.5), 0.55, SPEEDING),
        (lying.on_all_fours(body, mat.ground, 0.4), 0.4, LINEAR),
    ]
    return _fall(actor, mat, "off_chair", moves, (0.25, LINEAR), pick(actor.rng, (0, 1, -1)))


def out_of_bed(actor: Actor, mat: Mat) -> Cue:
    """A turn towards the edge, and over it."""
    bed, body, rng = actor.place, actor.body, actor.rng
    assert isinstance(bed, Bed) and bed.edge
    ground = bed.ground_for(body)
    edge = local(ground.frame, bed.edge.frame.point(0.0, bed.edge.seating.seat.depth / 2))[0]
    side = 1 if edge > 0 else -1

    def on_side(x: float, drop: float = 0.0) -> Key:
        shifted = replace(ground, frame=moved(ground.frame, x), level=ground.level - drop, half_width=0.3)
        return lying.lying(body, shifted, -side, rng)

    bed.roll_to(actor.script, body, rng, -side)
    actor.script.move(on_side(edge - 0.12 * side), 1.3)
    moves = [(on_side(edge + side * (body.back + 0.03), 0.08), 0.4, SPEEDING)]
    return _fall(actor, mat, "out_of_bed", moves, (0.3, LINEAR), -side * pick(rng, (1, 2, 2)))


def lie_fallen(actor: Actor, until: float) -> None:
    """Lies still, and stirs now and then."""
    mat, script = actor.place, actor.script
    assert isinstance(mat, Mat) and mat.quarters is not None
    while script.clock < until:
        script.hold(actor.rng.uniform(2.0, 6.0))
        script.move(_sprawled(actor, mat, mat.quarters), 1.4)
