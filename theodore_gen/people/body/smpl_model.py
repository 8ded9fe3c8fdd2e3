"""An SMPL model as a body that the wardrobe can dress. It rests as the default body does, not in SMPL's T-pose."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Floats, Ints
from theodore_gen.kernels.cache import source_digest
from theodore_gen.people.body.model import Body, BodyModel, grounded
from theodore_gen.people.body.smpl import OURS_FROM_SMPL, SMPL_PARENTS, Smpl
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS
from theodore_gen.randomness import Rng, pick

ADULT_FROM = 16
"""Years. SMPL's shapes were learnt from adults."""
_BETA_SPREAD, _BETA_LIMIT = 0.8, 3.0
_MASS_INDICES = (0, 0.4, 0.7, 1), (17.5, 22.5, 28, 36)
"""The body mass index for each value of `Traits.weight`."""
_DENSITY = 1010.0


def _rest_pose() -> Floats:
    vectors = np.zeros((len(SMPL_PARENTS), 3))
    for side, sign in (("left", -1), ("right", 1)):
        vectors[JOINT[f"{side}_collar"], 2] = 0.2 * sign
        vectors[JOINT[f"{side}_shoulder"], 2] = 0.62 * sign
        vectors[JOINT[f"{side}_elbow"], 1] = 0.65 * sign
    return Rotation.from_rotvec(vectors).as_matrix()


REST_POSE = _rest_pose()
"""(24, 3, 3), relative to the parents."""


def on_our_joints(weights: Floats) -> Floats:
    """(n, 22) from (n, 24). The hands stay straight, so they move exactly as the wrists do."""
    merged = weights[:, : len(JOINT)].astype(np.float32)
    merged[:, SMPL_PARENTS[len(JOINT) :]] += weights[:, len(JOINT) :]
    return merged


@dataclass(frozen=True, eq=False)
class SmplModel:
    name: str
    """Of the user's file."""
    key: str
    """Changes whenever the arrays do."""
    gender: str
    """female, male or neutral."""
    smpl: Smpl
    """Over the thinned mesh's vertices, followed by the landmarks."""
    triangles: Ints
    source_vertices: Ints
    """SMPL's number for each vertex of the thinned mesh."""

    def body(self, betas: Floats) -> Body:
        points, joints = (each @ OURS_FROM_SMPL.T for each in self.smpl.posed(betas, REST_POSE))
        positions, landmarks = np.split(points, [len(self.source_vertices)])
        # SMPL is not quite symmetric, and what is worn on the face is mirrored about x = 0.
        eyes = landmarks[[index for index, name in enumerate(LANDMARK_JOINTS) if name.endswith("eye")]]
        origin = np.array((eyes[:, 0].mean(), joints[JOINT["pelvis"], 1], positions[:, 2].min()))
        joints = joints[: len(JOINT)] - origin
        return Body((positions - origin).astype(np.float32), joints, grounded(landmarks - origin))

    @functools.cached_property
    def body_model(self) -> BodyModel:
        return BodyModel(
            name=f"smpl-{self.key}-{source_digest(__name__)}",
            triangles=self.triangles,
            weights=on_our_joints(self.smpl.weights[: len(self.source_vertices)]),
            average=self.body(np.zeros(len(self.smpl.shapes))),
            shape=lambda rng, traits: self.body(self.draw_betas(rng, traits)),
        )

    def draw_betas(self, rng: Rng, traits: Traits) -> Floats:
        """A random shape, changed as little as gives it the height and the build of the traits."""
        average, slopes = self._size_by_betas
        volume = np.interp(traits.weight, *_MASS_INDICES) * traits.height**2 / _DENSITY
        wanted = np.array((traits.height, math.sqrt(volume / traits.height)))
        betas = rng.normal(0, _BETA_SPREAD, len(self.smpl.shapes))
        betas += np.linalg.pinv(slopes) @ (wanted - average - slopes @ betas)
        return betas.clip(-_BETA_LIMIT, _BETA_LIMIT).round(4)

    @functools.cached_property
    def _size_by_betas(self) -> tuple[Floats, Floats]:
        """The height and the root of the mean cross-section, both nearly linear in the betas: at 0, and the slopes."""
        count = len(self.smpl.shapes)
        sizes = []
        for body in map(self.body, np.eye(count + 1, count, -1)):
            height = body.landmarks["crown"][2]
            volume = np.linalg.det(body.positions[self.triangles].astype(float)).sum() / 6
            sizes.append((height, math.sqrt(abs(volume / height))))
        return np.array(sizes[0]), (np.array(sizes[1:]) - sizes[0]).T


def model_for(rng: Rng, traits: Traits, models: Sequence[SmplModel]) -> SmplModel | None:
    """One of the person's sex, or else a neutral one."""
    for gender in (traits.sex, "neutral"):
        if traits.age >= ADULT_FROM and (suitable := [model for model in models if model.gender == gender]):
            return pick(rng, suitable)
    return None
