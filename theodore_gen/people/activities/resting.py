"""Lying on purpose."""

import math

from theodore_gen.people.actor import Actor
from theodore_gen.people.places.place import Mat
from theodore_gen.people.posing import channels as ch
from theodore_gen.people.postures import lying
from theodore_gen.randomness import pick_weighted

_QUARTER_TURNS = {0: 4.0, 1: 2.0, -1: 2.0, 2: 0.5, -2: 0.5}


def lie(actor: Actor, seconds: float) -> None:
    mat, end = actor.place, actor.script.clock + seconds
    assert isinstance(mat, Mat)
    reachable = {turns: weight for turns, weight in _QUARTER_TURNS.items() if abs(turns - (mat.quarters or 0)) <= 2}
    ground, script = mat.ground_for(actor.body), actor.script
    if script.begun and mat.quarters is None:
        lying_cue = script.cues.pop()
        script.cue("lie_down", "sitting")
        mat.roll_to(script, actor.body, actor.rng, 0)
        script.cues.append(lying_cue._replace(start=script.clock - 0.5))
    key = actor.fitting(
        lambda: lying.lying(actor.body, ground, pick_weighted(actor.rng, reachable), actor.rng), idle_arms=True
    )
    mat.roll_to(actor.script, actor.body, actor.rng, round(key.values[ch.SPIN] / (math.pi / 2)), key)
    actor.script.hold(end - actor.script.clock)
