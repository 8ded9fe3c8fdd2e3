"""Reading the player's pixels, and refusing them unless they show what `visibility/` traced.

Every frame adds a salt of its own to the ids, so pixels that are left from an earlier frame read as wrong ids.
"""

import cv2
import numpy as np

from theodore_gen.arrays import Array, Ints
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.render.renderer import Rendering
from theodore_gen.render.unity.protocol import FIRST_NORMAL_HALF, ID_CODES
from theodore_gen.visibility.lens_tables import lens_tables
from theodore_gen.visibility.sight import Sight

LEAST_AGREEMENT = 0.95
"""Of the pixels in the field. A sound frame differs only along outlines, by about a tenth of what this allows."""
_LEAST_INSIDE = 0.8
"""Of a mover's pixels away from its outline."""
_FEWEST_JUDGED = 20
_SALT_STEP = 7919
_FIRST_INFINITE_HALF = 0x7C00
_FLIPS = {"upside down": (0,), "mirrored": (1,), "turned by 180 degrees": (0, 1)}


class BadFrameError(Exception):
    """Its text continues "The Unity player returned ..."."""


def salt_of(frame_number: int) -> int:
    return frame_number * _SALT_STEP % ID_CODES


def agreement(ids: Ints, sight: Sight) -> float:
    """The share of the pixels in the field that have the traced id."""
    in_field = int(np.count_nonzero(valid_pixels(sight.lens)))
    return 1 - int(np.count_nonzero(ids != sight.instance)) / max(in_field, 1)


def verified_frame(pixels: memoryview, sight: Sight, frame_number: int) -> Rendering:
    height, width = sight.instance.shape
    if len(pixels) != height * width * 8:
        raise BadFrameError(f"{len(pixels):,} bytes for a frame of {height * width * 8:,}")
    *colours, codes = cv2.split(np.frombuffer(pixels, "<u2").reshape(height, width, 4))
    ids = _ids(codes, frame_number)
    if agreement(ids, sight) < LEAST_AGREEMENT:
        raise BadFrameError(_diagnosis(codes, sight, frame_number))
    if ids.max() > len(sight.posed.scene.class_names):
        raise BadFrameError("a frame with ids that are not in the scene")
    _require_movers(ids, sight)
    brightest = max(colour.max() for colour in colours)
    # As bits, a negative half is larger still.
    if brightest >= _FIRST_INFINITE_HALF:
        raise BadFrameError("a frame with colours that are negative or not finite")
    if brightest == 0 and ids.any() and sight.posed.scene.room.lighting.lights:
        raise BadFrameError("a blank frame: its ids are right, but it is black")

    radiance = np.zeros_like(lens_tables(sight.lens).rays)
    for plane, colour in zip(radiance, colours, strict=True):
        plane[:height, :width] = colour.view("<f2")
    return Rendering(radiance, ids)


def _ids(codes: Array, frame_number: int) -> Ints:
    by_code = np.full(1 << 16, ID_CODES, np.uint16)
    by_code[0] = 0
    by_code[FIRST_NORMAL_HALF:_FIRST_INFINITE_HALF] = np.roll(np.arange(ID_CODES), salt_of(frame_number))
    return by_code.take(codes)


def _diagnosis(codes: Array, sight: Sight, frame_number: int) -> str:
    if codes.min() == codes.max():
        return "a blank frame. It needs a graphics device: do not pass -nographics, and on a server use `xvfb-run -a`"
    ids = _ids(codes, frame_number)
    for name, axes in _FLIPS.items():
        if agreement(np.flip(ids, axes), sight) >= LEAST_AGREEMENT:
            return f"a flipped frame: it is {name}"
    for age in range(1, min(frame_number, 3) + 1):
        if agreement(_ids(codes, frame_number - age), sight) > 0.5:
            return "a stale frame: its pixels were drawn for an earlier one"
    return f"a frame whose ids agree with the traced ones on only {max(agreement(ids, sight), 0):.1%} of the pixels"


def _require_movers(ids: Ints, sight: Sight) -> None:
    """People cover too few pixels to show in the agreement of the whole frame."""
    scene, traced, square = sight.posed.scene, sight.instance, np.ones((3, 3), np.uint8)
    inside = (cv2.morphologyEx(traced, cv2.MORPH_GRADIENT, square) == 0) & (traced > scene.static_count)
    owners = traced[inside]
    areas = np.bincount(owners)
    found = np.bincount(owners[ids[inside] == owners], minlength=len(areas))
    for id_ in np.flatnonzero((areas >= _FEWEST_JUDGED) & (found < _LEAST_INSIDE * areas)):
        raise BadFrameError(f"a stale frame: a {scene.class_names[id_ - 1]} (id {id_}) is not where it should be")
