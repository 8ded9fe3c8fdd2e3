"""Other panoramas of other rooms, made from a labelled one."""

import cv2
import numpy as np

from theodore_gen.arrays import Bytes
from theodore_gen.labels.layout import Layout, turn
from theodore_gen.panoroom.sphere import upright, warped
from theodore_gen.randomness import Rng

_MOST_STRETCH = 1.6
_BLANK_POLES = 0.12
_MOST_BLANK = 0.19
"""Of the height, at each pole. Stanford 2D-3D lacks about a sixth."""


def moved(image: Bytes, layout: Layout, rng: Rng, stretch: bool) -> tuple[Bytes, Layout]:
    """Mirrored half of the time and turned at random; with `stretch`, also longer or shorter along its walls."""
    factors = _MOST_STRETCH ** rng.triangular(-1, 0, 1, 2) if stretch else np.ones(2)
    factors[0] *= rng.choice([-1, 1])
    plan_map = turn(rng.uniform(0, 2 * np.pi)) @ np.diag(factors) @ turn(-layout.yaw)
    return warped(image, upright(plan_map)), layout.mapped(plan_map)


def recoloured(image: Bytes, rng: Rng) -> Bytes:
    """With another exposure, colour cast and saturation, and at times with blank poles."""
    saturation = rng.uniform(0.5, 1.4)
    mixed = cv2.transform(image, saturation * np.eye(3) + (1 - saturation) / 3)
    gains = rng.uniform(0.85, 1.15) * rng.uniform(0.9, 1.1, 3)
    curves = 255 * gains * np.linspace(0, 1, 256)[:, None] ** (1.6 ** rng.uniform(-1, 1))
    image = np.asarray(cv2.LUT(mixed, curves.clip(0, 255).astype(np.uint8)[None]), np.uint8)
    if rng.random() < _BLANK_POLES:
        top, bottom = (rng.uniform(0.05, _MOST_BLANK, 2) * len(image)).astype(int)
        image[:top] = image[-bottom:] = rng.choice([0, 0, 128, 255])
    return image
