"""The wrinkles of cloth that is being worn: fans of tapering ridges, which start where the cloth is pulled."""

import math

import cv2
import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.patterns.fields import SIZE, coordinates
from theodore_gen.randomness import Rng


def wrinkles(rng: Rng, fans: int = 22) -> Floats:
    """Their light and shade, with a mean of 0 and a deviation of 1: bright crests beside narrow dark troughs."""
    u, v = coordinates()
    tone = np.zeros((SIZE, SIZE), np.float32)
    for x, y, heading in rng.random((fans, 3)).tolist():
        across, down = (u - x + 0.5) % 1 - 0.5, (v - y + 0.5) % 1 - 0.5
        bend, size = rng.normal(0, 0.9), rng.uniform(0.6, 1.4)
        for index in range(rng.integers(2, 5)):
            angle = math.pi * heading + 0.2 * index + rng.normal(0, 0.06)
            along = across * math.cos(angle) + down * math.sin(angle) - rng.normal(0, 0.03)
            beside = down * math.cos(angle) - across * math.sin(angle) - bend * along**2 - 0.034 * size * index
            taper = np.maximum(1 - (along / (size * rng.uniform(0.08, 0.2))) ** 2, 0)
            beside /= size * 0.009 * (0.4 + taper)
            tone += rng.uniform(0.4, 1) * taper * (0.55 * np.exp(-((beside / 1.4 - 1) ** 2)) - np.exp(-(beside**2)))
    soft = np.asarray(cv2.GaussianBlur(np.tile(tone, (3, 3)), (0, 0), 0.7), np.float32)[SIZE:-SIZE, SIZE:-SIZE]
    return (soft - soft.mean()) / soft.std()
