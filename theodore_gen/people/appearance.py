"""Who a person is, and what they look like."""

import itertools
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

import numpy as np

from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.body.makehuman import makehuman
from theodore_gen.people.body.smpl_model import SmplModel, model_for
from theodore_gen.people.body.smpl_skinning import SmplSkinning
from theodore_gen.people.figure import Fashion, Figure, Occasion, Traits
from theodore_gen.people.wardrobe.catalogue import dress
from theodore_gen.people.wardrobe.fitting import Fitting
from theodore_gen.people.wardrobe.imported import Garment
from theodore_gen.people.wardrobe.painted import painted_figure
from theodore_gen.randomness import Rng, chance
from theodore_gen.scene.library import NO_ASSETS, Library

MOST_TRIANGLES = 5000
"""The rare outfit that piles up more is drawn again."""
_OUTFIT_TRIES = 8

_YEARS = (2, 4, 8, 12, 14, 16, 19, 50, 70, 90)
_MEAN_HEIGHTS = {
    "female": (0.86, 1.02, 1.27, 1.51, 1.59, 1.62, 1.63, 1.62, 1.59, 1.54),
    "male": (0.87, 1.03, 1.28, 1.49, 1.63, 1.72, 1.76, 1.75, 1.72, 1.67),
}
_MEAN_WEIGHTS = (0.45, 0.42, 0.38, 0.38, 0.38, 0.4, 0.43, 0.57, 0.56, 0.44)


def draw_traits(rng: Rng, ages: tuple[float, float]) -> Traits:
    """A person whose age in years lies in the given range, with a height and build that suit it."""
    sex: Literal["female", "male"] = "female" if chance(rng, 0.5) else "male"
    age = float(rng.uniform(*ages))
    height = np.interp(age, _YEARS, _MEAN_HEIGHTS[sex]) * (1 + 0.04 * np.clip(rng.normal(), -2.5, 2.5))
    weight = np.clip(rng.normal(np.interp(age, _YEARS, _MEAN_WEIGHTS), 0.12 if age < 16 else 0.19), 0, 1)
    return Traits(sex, age, float(height), float(weight), skin_tone=float(rng.beta(0.9, 1.3)))


def draw_fashion(rng: Rng) -> Fashion:
    cold = float(rng.beta(1.3, 0.9))
    return Fashion(cold, sombre=float(rng.uniform(0.0, 0.5) + 0.25 * cold))


def make_figure(
    rng: Rng, traits: Traits, occasion: Occasion, finishes: Finishes, library: Library = NO_ASSETS
) -> Figure:
    """A dressed person. The first call on a machine downloads and bakes the body.

    An adult has an SMPL body if the library holds a model for their sex. Their height is then what its shape gives.
    """
    model = model_for(rng, traits, library.of(SmplModel))
    if model is None:
        return _dressed(lambda: Fitting(rng, makehuman(), traits, occasion, finishes), library.of(Garment))
    betas = model.draw_betas(rng, traits)
    body = model.body(betas)
    traits = replace(traits, height=float(body.landmarks["crown"][2]))
    figure = painted_figure(rng, model, body, traits, library) or _dressed(
        lambda: Fitting(rng, model.body_model, traits, occasion, finishes, body)
    )
    return replace(figure, smpl=SmplSkinning(model, betas, body, figure))


def _dressed(begin: Callable[[], Fitting], garments: Sequence[Garment] = ()) -> Figure:
    for attempt in itertools.count():
        fitting = begin()
        dress(fitting, garments if attempt < _OUTFIT_TRIES else ())
        figure = fitting.finish()
        if len(figure.mesh.triangles) <= MOST_TRIANGLES or attempt == 2 * _OUTFIT_TRIES:
            break
    return figure
