"""Almost even surfaces, and those of living things."""

from functools import partial

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.patterns.fields import bands, clouds, coordinates, mottled, noise, step, toned, warped
from theodore_gen.materials.patterns.pattern import Pattern
from theodore_gen.randomness import Rng


def _spotted(rng: Rng, count: int, level: float, strength: float) -> Floats:
    return toned(0.03 * clouds(rng, 4) + strength * step(noise(rng, count), level, 0.6))


def _ribbed(rng: Rng, count: int, strength: float) -> Floats:
    return toned(strength * np.sin(2 * np.pi * count * coordinates()[0]) + 0.04 * clouds(rng, 4))


def _hide(rng: Rng, wear: float, stitches: int = 0) -> Floats:
    u, v = coordinates()
    creases = np.exp(-7 * np.abs(clouds(rng, 3, 7, roughness=0.4)))
    tone = wear * (clouds(rng, 4) - 1.2 * creases)
    return toned(tone - 0.45 * np.maximum(bands(u, stitches, 0.06), bands(v, stitches, 0.06)) if stitches else tone)


def _basketry(rng: Rng, stakes: int, weavers: int) -> Floats:
    """Weavers run along u, over one stake and under the next."""
    u, v = coordinates()
    row = (v * weavers).astype(np.int32)
    over = np.cos(np.pi * (u * stakes + row))
    roundness = np.sin(np.pi * (v * weavers % 1))
    return toned(0.3 * over + 0.7 * (roundness - 0.7) + 0.1 * rng.standard_normal(weavers)[row] + 0.06 * noise(rng, 6))


def _strands(rng: Rng, locks: int, wave: float, curls: int, strength: float) -> Floats:
    """Hair that runs along v."""
    hair = 0.7 * noise(rng, locks, 2) + 0.6 * noise(rng, 3 * locks, 4) + 0.4 * noise(rng, 5, 2)
    return toned(strength * warped(hair, wave * noise(rng, curls), wave * noise(rng, curls)))


PATTERNS = (
    Pattern("paint", "brushed", partial(mottled, strength=0.02, across=2, down=20)),
    Pattern("paint", "scuffed", partial(_spotted, count=30, level=2.5, strength=-0.2), 1.5),
    Pattern("laminate", "even", partial(mottled, strength=0.012), 1.5, weight=2),
    Pattern("laminate", "speckled", partial(mottled, strength=0.01, speckle=0.05), 0.8),
    Pattern("laminate", "marked", partial(_spotted, count=22, level=2.6, strength=-0.12), 1.6),
    Pattern("plastic", "dulled", partial(mottled, strength=0.04), 0.6),
    Pattern("plastic", "pebbled", partial(mottled, strength=0.02, speckle=0.05), 0.4),
    Pattern("metal", "brushed", partial(mottled, strength=0.07, across=1, down=24), 0.8),
    Pattern("metal", "galvanised", partial(mottled, strength=0.09, across=12), 0.7, weight=0.4),
    Pattern("metal", "streaked with light", partial(mottled, strength=0.16, across=5, down=1), 1.2),
    Pattern("glass", "clouded", partial(mottled, strength=0.1, across=2), 1.6),
    Pattern("glass", "streaked with light", partial(mottled, strength=0.17, across=5, down=1), 1.5),
    Pattern("ceramic", "glazed", partial(mottled, strength=0.07, across=3), 0.3),
    Pattern("ceramic", "stoneware", partial(_spotted, count=60, level=1.8, strength=-0.5), 0.3),
    Pattern("leather", "smooth", partial(_hide, wear=0.06), 0.8, weight=2),
    Pattern("leather", "worn", partial(_hide, wear=0.17), 0.7),
    Pattern("leather", "quilted", partial(_hide, wear=0.08, stitches=4), 0.7, weight=0.5),
    Pattern("wicker", "willow", partial(_basketry, stakes=10, weavers=32), 0.4, "grain"),
    Pattern("wicker", "seagrass", partial(_basketry, stakes=16, weavers=16), 0.4, "grain"),
    Pattern("wicker", "cane", partial(_basketry, stakes=24, weavers=42), 0.45, "grain"),
    Pattern("cardboard", "kraft", partial(mottled, strength=0.04, speckle=0.02), 0.8, "grain"),
    Pattern("cardboard", "corrugated", partial(_ribbed, count=48, strength=0.04), 0.5, "grain"),
    Pattern("cardboard", "battered", partial(_hide, wear=0.07), 0.9, "grain"),
    Pattern("paper", "creased", partial(_hide, wear=0.035), 0.4),
    Pattern("paper", "recycled", partial(mottled, strength=0.02, speckle=0.03), 0.3),
    Pattern("foliage", "glossy", partial(mottled, strength=0.25), 0.5, weight=2),
    Pattern("foliage", "sunlit", partial(mottled, strength=0.4, across=6), 0.5),
    Pattern("foliage", "variegated", partial(_spotted, count=28, level=0.6, strength=0.9), 0.5),
    Pattern("soil", "compost", partial(mottled, strength=0.2, across=12, speckle=0.2), 0.4),
    Pattern("soil", "pebbles", partial(_spotted, count=30, level=0.3, strength=0.8), 0.35),
    Pattern("skin", "even", partial(mottled, strength=0.025), 0.5, "grain", weight=3),
    Pattern("skin", "weathered", partial(mottled, strength=0.05, across=6), 0.5, "grain"),
    Pattern("skin", "freckled", partial(_spotted, count=70, level=1.7, strength=-0.18), 0.4, "grain", weight=0.5),
    Pattern("hair", "straight", partial(_strands, locks=26, wave=0.003, curls=3, strength=0.26), 0.3, weight=2),
    Pattern("hair", "wavy", partial(_strands, locks=22, wave=0.02, curls=6, strength=0.3), 0.3),
    Pattern("hair", "curly", partial(_strands, locks=16, wave=0.04, curls=16, strength=0.32), 0.3),
    Pattern("hair", "streaked", partial(_strands, locks=12, wave=0.008, curls=4, strength=0.4), 0.3),
)
