"""The user's own clips."""

import numpy as np

from theodore_gen.people.activities.on_foot import stand
from theodore_gen.people.activities.seated import chair_of, sit
from theodore_gen.people.actor import Actor
from theodore_gen.people.clips.clip import SITTING, Clip, clips_for
from theodore_gen.people.clips.performance import play
from theodore_gen.people.clips.retarget import retarget
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.posing.script import Cue
from theodore_gen.people.posing.track import SMOOTH
from theodore_gen.people.postures import seated
from theodore_gen.randomness import pick

_TRIES = 4


def _stretch_of(actor: Actor, clip: Clip, seconds: float) -> tuple[int, int]:
    """Its first frame and its end. Of a few starts, the one where the hips are slowest joins on best."""
    hips, count = clip.read().hips, round(seconds / clip.interval)
    starts = actor.rng.integers(max(len(hips) - count, 1), size=3)
    first = int(starts[np.linalg.norm(hips[starts + 1] - hips[starts], axis=1).argmin()])
    return first, first + count


def on_the_floor(actor: Actor, seconds: float) -> None:
    for _ in range(_TRIES):
        clip = pick(actor.rng, clips_for(actor.venue.library, "floor"))
        first, end = _stretch_of(actor, clip, seconds)
        dressed_for_it = "mat" in actor.kinds_of_place or (clip.read().postures[first:end] < SITTING).all()
        if dressed_for_it and play(actor, clip, first, end):
            return
    actor.script.cue("stand", "standing")
    stand(actor, 1.5)


def on_a_seat(actor: Actor, seconds: float) -> None:
    """The clip moves the trunk, head and arms, while hips and legs suit the seat."""
    script, body, seating = actor.script, actor.body, chair_of(actor).seating
    for _ in range(_TRIES):
        clip, mark, start = pick(actor.rng, clips_for(actor.venue.library, "seat")), script.mark(), script.clock
        captured = retarget(clip.read().cut(*_stretch_of(actor, clip, seconds)), body, actor.sticks.rig, seating.frame)
        pose = seated.sitting(body, seating, 0.0, slide=0.03)
        keys = np.tile(pose.values, (len(captured), 1))
        keys[:, ch.PITCH] = captured[:, ch.PITCH].clip(-0.15, 0.7)
        keys[:, ch.BEND : ch.UPRIGHT], keys[:, ch.ARMS :] = captured[:, ch.BEND : ch.UPRIGHT], captured[:, ch.ARMS :]
        keys[:, [ch.arm(side) + ch.REST for side in ch.SIDES]] = seating.desk[1] if seating.desk else pose.hips[2]
        keys[:, ch.GLANCE] = 0.0
        script.cues.append(Cue(start, clip.activity, "sitting", clip=clip.name))
        script.play(keys[:1], 1.0, SMOOTH)
        script.play(keys[1:], (len(keys) - 1) * clip.interval)
        if actor.moves_freely(script, start + 1.0):
            actor.held = actor.sticks.rods(keys[len(keys) // 2], start)
            return
        script.rewind(mark)
    script.cue("sit", "sitting")
    sit(actor, seconds)
