"""The default body: MakeHuman's, shaped by a person's traits."""

import functools

import numpy as np

from theodore_gen.arrays import Array, Floats
from theodore_gen.kernels.cache import cached_arrays, source_digest
from theodore_gen.people.body.makehuman_bake import AGES, DETAILS, SEXES, bake_makehuman
from theodore_gen.people.body.model import Body, BodyModel
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS
from theodore_gen.randomness import Rng

_YEARS_OF_AGES = (0, 9, 19, 88)
_AVERAGE_HEIGHT = 1.7
_ON_THE_FLOOR = [index for index, name in enumerate(LANDMARK_JOINTS) if name.endswith(("heel", "toe"))]


@functools.cache
def makehuman() -> BodyModel:
    """The first call on a machine downloads and bakes the body; later ones need only the cache."""
    baked = cached_arrays("makehuman", bake_makehuman)
    adults = baked["ancestry"][:, AGES.index("young")].mean(axis=(0, 1))
    return BodyModel(
        name=f"makehuman-{source_digest(__name__)}",
        triangles=baked["triangles"],
        weights=baked["weights"],
        average=_stand(baked["base"] + adults, _AVERAGE_HEIGHT),
        shape=functools.partial(_shape, baked),
    )


def _shape(baked: dict[str, Array], rng: Rng, traits: Traits) -> Body:
    sex = SEXES.index(traits.sex)
    ages = np.array([np.interp(traits.age, _YEARS_OF_AGES, row) for row in np.eye(len(AGES))])
    ancestry = rng.dirichlet((0.2 + 4 * traits.skin_tone**2, 1.0, 0.2 + 3 * (1 - traits.skin_tone) ** 2))
    # MakeHuman's heaviest build is only stout, so heavy people go beyond it.
    heaviness = float(np.interp(traits.weight, (0, 0.4, 0.7, 1), (-0.8, 0, 1.1, 1.9)))
    muscle = _three_way(float(np.clip(rng.normal(0.15 * heaviness - 0.1, 0.3 - 0.1 * max(heaviness, 0)), -0.7, 0.7)))
    details = {
        "belly": max(heaviness, 0) * rng.uniform(0.06, 0.22),
        "waist": 0.3 + max(heaviness, 0) * rng.uniform(0.3, 0.7),
        "hips": max(heaviness, 0) * rng.uniform(0.1, 0.4) + rng.normal(0, 0.15),
        "shoulders": rng.normal(0.1, 0.3),
        "long_trunk": rng.normal(0, 0.2),
        "long_neck": rng.normal(-0.1, 0.2),
        "proportions": rng.normal(0, 0.3),
    }
    grown = min(traits.age / 19, 1)
    points = (
        baked["base"]
        + _mix(np.outer(ages, ancestry), baked["ancestry"][sex])
        + _mix(np.einsum("a,m,w->amw", ages, muscle, _three_way(heaviness)), baked["build"][sex])
        + _mix(grown * np.array([details[name] for name in DETAILS]), baked["details"])
    )
    points[:, :2] *= 1 + 0.03 * max(heaviness, 0)
    return _stand(points, traits.height)


def _three_way(value: float) -> Floats:
    """The shares of the least, the average and the most, for a value from -1 to 1."""
    return np.array((max(-value, 0), 1 - abs(value), max(value, 0)))


def _mix(shares: Floats, targets: Floats) -> Floats:
    # Not a BLAS product, whose rounding may depend on the number of threads.
    return np.einsum("t,tpx->px", shares.ravel().astype(np.float32), targets.reshape(shares.size, -1, 3))


def _stand(points: Floats, height: float) -> Body:
    """On the floor, with the pelvis over the origin and the crown at `height`."""
    first_landmark = len(points) - len(LANDMARK_JOINTS)
    first_joint = first_landmark - len(JOINT)
    floor = points[:first_joint, 2].min()
    crown = points[first_landmark + list(LANDMARK_JOINTS).index("crown"), 2]
    origin = np.array((0, points[first_joint + JOINT["pelvis"], 1], floor), np.float32)
    points = (points - origin) * np.float32(height / (crown - floor))
    landmarks = points[first_landmark:].astype(float)
    landmarks[_ON_THE_FLOOR, 2] = 0
    joints = points[first_joint:first_landmark].astype(float)
    return Body(points[:first_joint], joints, dict(zip(LANDMARK_JOINTS, landmarks, strict=True)))
