"""Every pattern."""

from functools import partial

from theodore_gen.materials.categories import CATEGORIES
from theodore_gen.materials.patterns.fields import mottled
from theodore_gen.materials.patterns.pattern import Pattern

PATTERNS = tuple(Pattern(category, "mottled", partial(mottled, strength=0.08)) for category in CATEGORIES)
