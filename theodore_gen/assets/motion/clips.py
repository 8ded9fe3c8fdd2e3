"""What both formats share: a take is cut into clips, which are baked, loaded and drawn."""

import functools
import re
from collections.abc import Iterator
from typing import Any, Literal

import numpy as np
from pydantic import Field
from scipy import ndimage

from theodore_gen.arrays import Floats
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.kind import Baked
from theodore_gen.assets.motion.anatomy import SHOULDERS, Role, performer_of
from theodore_gen.assets.motion.describing import describe, is_seated
from theodore_gen.assets.motion.grounding import UPS, find_up, frames_in, ground
from theodore_gen.assets.motion.take import RATES, Take
from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.appearance import make_figure
from theodore_gen.people.clips.clip import LYING, STANDING, Clip, Motion, Use
from theodore_gen.people.clips.retarget import retarget, runs
from theodore_gen.people.figure import Occasion, Traits
from theodore_gen.people.posing.physique import measure
from theodore_gen.people.posing.rig import make_rig
from theodore_gen.people.posing.solver import solve
from theodore_gen.people.skinning import skin
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.mesh import Mesh, merge

_FALL_WORDS = re.compile(
    r"(?<![a-z])(fall(s|ing)?|trip(s|ping)?|collaps(e|es|ing)|slip(s|ping)?|faint(s|ing)?)(?![a-z])"
)
_SHORTEST = 0.4
_TELEPORT = 20.0
"""Leg lengths a second, beyond which a take has a cut or a glitch."""


class ClipSidecar(Sidecar):
    activity: str | None = Field(default=None, pattern=r"^[a-z][a-z0-9_]{0,39}$")
    """What the clip's intervals are called."""
    up: Literal["x", "y", "z", "-x", "-y", "-z"] | None = None
    fps: float | None = Field(default=None, ge=RATES[0], le=RATES[1])
    joints: dict[Role, str] = Field(default_factory=dict)


def bake_clips(take: Take, source: Source) -> Iterator[Baked]:
    """One for each stretch on the floor or on a seat. Sitting down, stairs and cuts are left out."""
    settings: ClipSidecar = source.settings
    if settings.activity in ("away", "fallen"):
        raise UnreadableError(f"the activity `{settings.activity}` has a meaning of its own. Choose another name")
    performer, interval = performer_of(take, settings.joints), take.interval
    up = UPS[settings.up] if settings.up else find_up(performer.points, take.usual_up)
    whole = np.linalg.norm(np.diff(performer.points, axis=0), axis=2).max(axis=1) < _TELEPORT * interval
    performer, level = ground(performer, up, interval)
    motion, seated = describe(performer, interval), is_seated(performer.points, interval)
    usable = level & np.append(whole, True)
    on_floor = usable & ~ndimage.maximum_filter1d(seated, frames_in(2.0, interval))
    stretches: list[tuple[int, int, Use]] = [(*run, "floor") for run in runs(on_floor)]
    stretches += [(*run, "seat") for run in runs(usable & seated)]
    stretches = sorted(stretch for stretch in stretches if stretch[1] - stretch[0] > max(_SHORTEST / interval, 2))
    if not stretches:
        raise UnreadableError("no stretch of it is on a level floor or a seat. If its up axis is unusual, give `up:`")
    if (lost := len(usable) - sum(end - first for first, end, _ in stretches)) * interval > 1.0:
        source.note(f"{lost * interval:.1f} s of it are left out: they need a seat, steps or a bed, or they jump")
    named_fall = _FALL_WORDS.search(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", source.stem).lower())
    is_fall = settings.activity == "fall" or (not settings.activity and (named_fall or "falls" in source.folders[-1:]))
    shoulders, clips = performer.points[:, SHOULDERS, 2].mean(axis=1), []
    for first, end, use in stretches:
        part, facts = motion.cut(first, end), dict[str, Any](use=use, interval=interval)
        label = "seated_clip" if use == "seat" else "clip"
        if is_fall and use == "floor" and (moments := _fall_in(part, shoulders[first:end], interval)):
            label, facts = "fall", facts | moments | {"use": "fall"}
        elif settings.activity not in (None, "fall"):
            label = str(settings.activity)
        arrays = {
            name: array.astype(np.float32) if array.dtype.kind == "f" else array
            for name, array in part._asdict().items()
        }
        name = f"{first * interval:.1f}s" if len(stretches) > 1 else ""
        clips.append(Baked(arrays, facts, label, f"{(end - first) * interval:.1f} s", part=name))
    if is_fall and not any(clip.label == "fall" for clip in clips):
        source.note(
            "it is named as a fall, but nobody in it goes from standing to lying, so it plays as any other clip"
        )
    yield from clips


def _fall_in(motion: Motion, shoulders: Floats, interval: float) -> dict[str, int] | None:
    """The impact is when the shoulders are all but down; the onset is the last moment before they start to drop."""
    stood = np.flatnonzero(motion.postures == STANDING)
    lying = np.flatnonzero(motion.postures == LYING)
    if not len(stood) or not len(lying := lying[lying > stood[0]]):
        return None
    down, settled = int(lying[0]), int(lying[0]) + round(0.5 / interval)
    impact = down + int(np.argmax(shoulders[down:settled] < shoulders[down:settled].min() + 0.02))
    if (motion.postures[impact : impact + round(0.5 / interval) + 1][-1:] != LYING).any():
        return None
    earliest = max(int(stood[stood < down][-1]) - round(1.5 / interval), 0)
    onset = earliest + int(np.flatnonzero(shoulders[earliest:down] >= shoulders[earliest:down].max() - 0.05)[-1])
    return {"onset": onset, "impact": impact}


@functools.lru_cache(maxsize=64)
def _motion(asset: Asset) -> Motion:
    return Motion(**asset.arrays())


def load_clip(asset: Asset) -> Clip:
    return Clip(asset.name, asset.label, read=functools.partial(_motion, asset), **asset.facts)


def draw_clip(clip: Clip) -> Mesh:
    """Its start, middle and end, side by side."""
    rng, motion = np.random.default_rng(0), clip.read()
    figure = make_figure(rng, Traits("male", 30.0, 1.75, 0.45, 0.4), Occasion("home", True, True), Finishes(rng))
    rig = make_rig(figure, 0.0)
    keys = retarget(motion, measure(figure, rng), rig, Placement(yaw=-float(motion.headings[0])))
    poses = []
    for place, key in enumerate(keys[[0, len(keys) // 2, -1]]):
        mesh = figure.mesh.with_vertices(skin(figure, *solve(key, rig, 0.0)))
        poses.append(mesh.moved(1.0 - place - key[0], -key[1]))
    return merge(poses)
