"""People for the sheet of assets."""

from collections.abc import Callable

import numpy as np

from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.body.model import BodyModel
from theodore_gen.people.figure import Occasion, Traits
from theodore_gen.people.wardrobe import bottoms, tops
from theodore_gen.people.wardrobe.fitting import Fitting
from theodore_gen.scene.mesh import Mesh


def dressed_mesh(model: BodyModel, *more: Callable[[Fitting], None], female: bool = False) -> Mesh:
    """An average adult in plain clothes, and in whatever else is given."""
    rng = np.random.default_rng(0)
    traits = Traits("female" if female else "male", age=30, height=1.7, weight=0.45, skin_tone=0.4)
    fit = Fitting(rng, model, traits, Occasion("public"), Finishes(rng))
    for wear in (bottoms.shorts, tops.polo_shirt, *more):
        wear(fit)
    return fit.finish().mesh
