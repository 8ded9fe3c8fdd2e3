"""Rugs. One repeat is one whole rug, with its length along v."""

from collections.abc import Callable
from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.patterns import cloth
from theodore_gen.materials.patterns.canvas import MAIN, SECOND, THIRD, Canvas
from theodore_gen.materials.patterns.fields import LARGE, clouds, coordinates, inked, mottled, noise, step
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng, pick

_ASPECT = 1.45
"""Of a usual rug's length to its width."""


def _piled(rng: Rng, design: Callable[[Rng], Floats], wear: float = 0.0) -> Floats:
    """A design in yarn whose dye varies from row to row, worn towards its mean colour in patches."""
    weights = design(rng)
    size = len(weights)
    worn = wear * step(clouds(rng, 8, size=size, roughness=0.9), 0, 2.5)[..., None]
    shade = 0.92 + 0.025 * noise(rng, 2, 40, size) + 0.035 * noise(rng, size // 3, size=size)
    return (weights * (1 - worn) + worn * weights.mean(axis=(0, 1))) * shade[..., None]


def _oriental(rng: Rng, medallion: float, lobes: int) -> Floats:
    """One quarter is drawn, and mirrored."""
    canvas, muted = Canvas(SECOND, LARGE), (0.45, 0.3, 0.25)
    for inset, ink in (
        (0.015, MAIN),
        (0.035, SECOND),
        (0.045, THIRD),
        (0.135, SECOND),
        (0.145, MAIN),
        (0.165, SECOND),
        (0.172, MAIN),
    ):
        canvas.rectangle(inset, inset / _ASPECT, 1, 1, ink)
    for along in np.arange(0.5, 0.05, -0.082):
        canvas.flower(along, 0.09 / _ASPECT, 0.027, SECOND, MAIN, 6)
    for along in np.arange(0.5, 0.1, -0.063):
        canvas.flower(0.09, along, 0.027, SECOND, MAIN, 6)
    for x, y, size in rng.uniform((0.195, 0.14, 0.007), (0.5, 0.5, 0.02), (90, 3)):
        canvas.flower(x, y, size, pick(rng, (SECOND, THIRD, muted, muted)), pick(rng, (MAIN, SECOND)), 4)
    angles = np.linspace(0, 2 * np.pi, 160)
    outline = np.stack([np.cos(angles), np.sin(angles)], axis=1) * (1 + 0.09 * np.cos(lobes * angles))[:, None]
    if lobes <= 4:
        outline = outline / np.abs(outline).sum(axis=1, keepdims=True)
    for share, ink in ((1.0, SECOND), (0.93, THIRD), (0.62, SECOND), (0.55, MAIN), (0.3, muted), (0.14, THIRD)):
        canvas.polygon(0.5 + share * medallion * outline, ink)
    for x, y in 0.5 + 0.76 * medallion * outline[::10]:
        canvas.flower(x, y, 0.08 * medallion, SECOND, MAIN, 4)
    quarter = canvas.weights()[: LARGE // 2, : LARGE // 2]
    return np.pad(quarter, ((0, LARGE // 2), (0, LARGE // 2), (0, 0)), mode="symmetric")


def _from_edge() -> Floats:
    u, v = coordinates()
    return np.minimum(0.5 - np.abs(u - 0.5), _ASPECT * (0.5 - np.abs(v - 0.5)))


def _bordered(rng: Rng, width: float) -> Floats:
    edge = _from_edge()
    return inked(step(width - edge, 0, 0.004), step(0.008 - np.abs(edge - 1.4 * width), 0, 0.004))


def _braided(rng: Rng) -> Floats:
    return rng.dirichlet((2.0, 0.8, 0.5), 32)[(_from_edge() * 50).astype(np.int32)]


def _kilim(rng: Rng, rows: int) -> Floats:
    canvas = Canvas(cloth.stripes(rng, rows, 0.22, pinstripe=0.0))
    for row in range(rows):
        count = 3 + 2 * (row % 2)
        for column in range(count):
            for share, ink in ((1.0, THIRD), (0.65, SECOND), (0.35, MAIN)):
                radii = share * 0.48 / count, share * 0.36 / rows
                canvas.oval((column + 0.5) / count, (row + 0.5) / rows, radii, ink, corners=4)
    return canvas.weights()


def _rug(design: Callable[..., Floats], wear: float = 0.0, **shape: object) -> Callable[[Rng], Floats]:
    return partial(_piled, design=partial(design, **shape), wear=wear)


PATTERNS = (
    Pattern("rug", "medallion", _rug(_oriental, 0.25, medallion=0.2, lobes=12), 2.0, "contrast"),
    Pattern("rug", "tribal", _rug(_oriental, 0.2, medallion=0.27, lobes=4), 2.0, "harmony"),
    Pattern("rug", "faded oriental", _rug(_oriental, 0.85, medallion=0.15, lobes=8), 2.0, "harmony"),
    Pattern("rug", "kilim", _rug(_kilim, 0.3, rows=7), 2.0, "contrast", 0.6),
    Pattern("rug", "berber", _rug(cloth.trellis, 0.4, count=5, share=0.07, wave=0.01), 2.0, "contrast"),
    Pattern("rug", "chevrons", _rug(cloth.zigzag, 0.2, across=5, down=12, share=0.4), 2.0, "harmony", 0.5),
    Pattern("rug", "rag", _rug(cloth.random_stripes, 0.3, count=46), 2.0, "harmony"),
    Pattern("rug", "triangles", _rug(cloth.patchwork, count=6, triangles=True), 2.0, "harmony", 0.7),
    Pattern("rug", "abstract", _rug(cloth.blotches, 0.5, count=4, softness=1.2), 2.0, "harmony"),
    Pattern("rug", "bordered", _rug(_bordered, width=0.07), 2.0, "harmony"),
    Pattern("rug", "braided", _rug(_braided), 2.0, "harmony", 0.5),
    Pattern("rug", "shaggy", partial(mottled, strength=0.09, across=8, speckle=0.13), 2.0, weight=2),
)
