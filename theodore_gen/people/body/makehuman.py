"""The default body: MakeHuman's, shaped by a person's traits."""

import functools

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.kernels.cache import cached_arrays, source_digest
from theodore_gen.people.body.makehuman_bake import AGES, ANCESTRIES, DETAILS, MUSCLES, SEXES, WEIGHTS, bake_makehuman
from theodore_gen.people.body.model import Body, BodyModel, grounded
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS
from theodore_gen.randomness import Rng

_YEARS_OF_AGES = (0, 9, 19, 88)
_AVERAGE_HEIGHT = 1.7


@functools.cache
def makehuman() -> BodyModel:
    """The first call on a machine downloads and bakes the body; later ones need only the cache."""
    baked = cached_arrays("makehuman", bake_makehuman)
    adults = np.zeros((len(SEXES), len(AGES), len(ANCESTRIES)))
    adults[:, AGES.index("young")] = 1 / (len(SEXES) * len(ANCESTRIES))
    no_build = np.zeros((len(SEXES), len(AGES), len(MUSCLES), len(WEIGHTS)))
    return BodyModel(
        name=f"makehuman-{source_digest(__name__)}",
        triangles=baked["triangles"],
        weights=baked["weights"],
        average=_stand(baked["targets"], _shares(adults, no_build, np.zeros(len(DETAILS))), _AVERAGE_HEIGHT),
        shape=functools.partial(_shape, baked["targets"]),
    )


def _shape(targets: Floats, rng: Rng, traits: Traits) -> Body:
    sex = np.eye(len(SEXES))[SEXES.index(traits.sex)]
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
    build = np.einsum("s,a,m,w->samw", sex, ages, muscle, _three_way(heaviness))
    extras = grown * np.array([details[name] for name in DETAILS])
    shares = _shares(np.einsum("s,a,k->sak", sex, ages, ancestry), build, extras)
    return _stand(targets, shares, traits.height, widening=1 + 0.03 * max(heaviness, 0))


def _shares(ancestry: Floats, build: Floats, details: Floats) -> Floats:
    """Of the base shape and of each target."""
    return np.concatenate([[1], ancestry.ravel(), build.ravel(), details]).astype(np.float32)


def _three_way(value: float) -> Floats:
    """The shares of the least, the average and the most, for a value from -1 to 1."""
    return np.array((max(-value, 0), 1 - abs(value), max(value, 0)))


def _mix(shares: Floats, targets: Floats) -> Floats:
    # Not a BLAS product, whose rounding may depend on the number of threads.
    used = np.flatnonzero(shares)
    return np.einsum("t,tpx->px", shares[used], targets[used])


def _stand(targets: Floats, shares: Floats, height: float, widening: float = 1.0) -> Body:
    """On the floor, with the pelvis over the origin and the crown at `height`."""
    points = _mix(shares, targets)
    first_landmark = len(points) - len(LANDMARK_JOINTS)
    first_joint = first_landmark - len(JOINT)
    floor = points[:first_joint, 2].min()
    crown = points[first_landmark + list(LANDMARK_JOINTS).index("crown"), 2]
    origin = np.array((0, points[first_joint + JOINT["pelvis"], 1], floor), np.float32)
    scales = np.array((widening, widening, 1), np.float32) * np.float32(height / (crown - floor))
    points = (points - origin) * scales
    joints, landmarks = points[first_joint:first_landmark].astype(float), grounded(points[first_landmark:])
    return Body(points[:first_joint], joints, landmarks, lambda own: (_mix(shares, own) - origin) * scales)
