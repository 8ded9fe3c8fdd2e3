"""Whether a Unity player draws a known scene as the built-in renderer does."""

import time
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from theodore_gen.arrays import Floats, Point3
from theodore_gen.camera.ideal import Equidistant
from theodore_gen.kernels.vectors import LUMINANCE
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.render.renderer import Renderer
from theodore_gen.render.unity.card import CAMERA, PATCHES, QUARTERS, card_scene
from theodore_gen.render.unity.location import PlayerPath, ending_own_player, find_player
from theodore_gen.render.unity.verification import agreement
from theodore_gen.scene.material import Colour
from theodore_gen.scene.scene import PosedScene
from theodore_gen.visibility.sight import Sight
from theodore_gen.visibility.trace import trace

_GOOD_AGREEMENT = 0.99
_COLOUR_TOLERANCE = 0.02
_LIGHT_TOLERANCE = 0.15
_TIMED_SECONDS, _TIMED_FRAMES = 3.0, 200


class Finding(NamedTuple):
    subject: str
    ok: bool
    text: str


@dataclass(frozen=True)
class UnityCheck:
    player: str
    """Unity's version and the graphics device, in the player's words."""
    findings: tuple[Finding, ...]
    frames_per_second: float
    """Of the known scene through one player: sending, drawing, reading back and verifying."""

    @property
    def ok(self) -> bool:
        return all(finding.ok for finding in self.findings)

    def __bool__(self) -> bool:
        return self.ok


def unity_check(unity_player: PlayerPath = None, size: int = 1024) -> UnityCheck:
    """The result is true if the build is right. A player that gives no usable frame raises, as in `generate`."""
    executable = find_player(unity_player)
    from theodore_gen.render.unity.renderer import UnityRenderer

    scene, lenses = card_scene(), [Equidistant(size, size, fov=fov) for fov in (220, 180)]
    findings = []
    with ending_own_player():
        for lens in lenses:
            unity, sight = UnityRenderer(scene, lens, CAMERA, executable), trace(scene.at(0), lens, CAMERA)
            radiance, ids = unity.render(sight)
            share = agreement(ids, sight)
            text = f"{share:.2%} of the pixels agree at {lens.fov:g} degrees"
            findings.append(Finding("Masks", share >= _GOOD_AGREEMENT, text))
        builtin = BuiltinRenderer(scene, lens, CAMERA)
        findings += [_orientation(radiance, sight), _colour_space(radiance, sight), *_light(unity, builtin, sight)]
        return UnityCheck(unity.describe_player(), tuple(findings), _frame_rate(unity, sight))


def _worst_patch(patches: dict[Point3, Colour], radiance: Floats, sight: Sight) -> tuple[bool, str]:
    x, y = sight.lens.project(sight.camera.to_camera(np.array(list(patches)))).astype(int).T
    found, wanted = radiance[:, y, x].T, np.array(list(patches.values()))
    errors = np.abs(found - wanted).max(axis=1) / wanted.max(axis=1)
    worst = errors.argmax()
    as_text = [", ".join(f"{level:.2f}" for level in colour[worst]) for colour in (wanted, found)]
    return bool(errors[worst] < _COLOUR_TOLERANCE), "({}) came back as ({})".format(*as_text)


def _orientation(radiance: Floats, sight: Sight) -> Finding:
    """A flipped frame has been refused before this."""
    ok, worst = _worst_patch(QUARTERS, radiance, sight)
    wrong = f"a texture is flipped, or its colours are changed: {worst}"
    return Finding("Orientation", ok, "frames and textures are the right way round" if ok else wrong)


def _colour_space(radiance: Floats, sight: Sight) -> Finding:
    ok, worst = _worst_patch(PATCHES, radiance, sight)
    return Finding("Colour space", ok, "linear RGB, also above 1" if ok else f"not linear RGB: {worst}")


def _light(unity: Renderer, builtin: Renderer, sight: Sight) -> list[Finding]:
    """On the floor, with the ball and without it."""
    empty = trace(PosedScene(sight.posed.scene, 0.0, (None,)), sight.lens, sight.camera)
    y, x = cv2.erode((sight.instance == 1).astype(np.uint8), np.ones((5, 5), np.uint8)).nonzero()
    (theirs, theirs_empty), (ours, ours_empty) = (
        [np.dot(LUMINANCE, renderer.render(each).radiance[:, y, x]) + 1e-6 for each in (sight, empty)]
        for renderer in (unity, builtin)
    )
    brightness = float(np.median(theirs_empty / ours_empty))
    shadow = ours < 0.6 * ours_empty
    kept, wanted = (float(np.mean(share[shadow])) for share in (theirs / theirs_empty, ours / ours_empty))
    return [
        Finding("Light", abs(brightness - 1) < _LIGHT_TOLERANCE, f"{brightness:.2f} times the built-in renderer's"),
        Finding(
            "Shadows",
            abs(kept - wanted) < _LIGHT_TOLERANCE,
            f"a moving ball leaves {kept:.0%} of the light, and {wanted:.0%} in the built-in renderer",
        ),
    ]


def _frame_rate(unity: Renderer, first: Sight) -> float:
    frames, seconds = 0, 0.0
    while seconds < _TIMED_SECONDS and frames < _TIMED_FRAMES:
        frames += 1
        sight = trace(first.posed.scene.at(frames), first.lens, first.camera)
        start = time.perf_counter()
        unity.render(sight)
        seconds += time.perf_counter() - start
    return frames / seconds
