"""All that the wardrobe may know about a body."""

from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.arrays import Floats, Ints
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS
from theodore_gen.randomness import Rng

REGION_JOINTS = {
    "head": ("head",),
    "neck": ("neck",),
    "trunk": ("pelvis", "waist", "ribs", "chest", "left_collar", "right_collar"),
    "arms": ("left_shoulder", "right_shoulder", "left_elbow", "right_elbow"),
    "hands": ("left_wrist", "right_wrist"),
    "legs": ("left_hip", "right_hip", "left_knee", "right_knee"),
    "feet": ("left_ankle", "right_ankle", "left_ball", "right_ball"),
}
BODY_TRIANGLES = 2900
_DETAIL = {"head": 1.25, "neck": 1.2, "collar": 1.25, "shoulder": 1.2, "elbow": 1.1, "wrist": 1.65, "knee": 0.9}
_DETAIL |= {"hip": 0.9, "ankle": 0.65, "ball": 0.55}


def grounded(points: Floats) -> dict[str, Floats]:
    """Landmarks by name from their points, with heels and toes put on the floor."""
    named = zip(LANDMARK_JOINTS, points.astype(float), strict=True)
    return {name: point * (1, 1, not name.endswith(("heel", "toe"))) for name, point in named}


def body_detail(weights: Floats) -> Floats:
    """(n,): how fine a body's mesh stays round each vertex of these (n, 22) weights, when it is thinned."""
    return weights @ [_DETAIL.get(joint.rpartition("_")[2], 1.0) for joint in JOINT]


@dataclass(frozen=True, eq=False)
class Body:
    """One shape of a model. It stands like a `Figure`, with the arms clear of the trunk and the legs a little apart."""

    positions: Floats
    """(n, 3) float32."""
    joints: Floats
    """(22, 3), in the skeleton's order."""
    landmarks: dict[str, Floats]
    """(3,) for each name of `LANDMARK_JOINTS`."""
    morph: Callable[[Floats], Floats] | None = None
    """Of the default body: where points lie on this shape, given their own MakeHuman targets (t, k, 3)."""


@dataclass(frozen=True, eq=False)
class BodyModel:
    name: str
    """Changes whenever the mesh does: it keys what the wardrobe caches for this model."""
    triangles: Ints
    """(m, 3): one closed surface of about `BODY_TRIANGLES` evenly sized triangles."""
    weights: Floats
    """(n, 22) float32; each row sums to 1."""
    average: Body
    """An average adult, on whom garments are cut."""
    shape: Callable[[Rng, Traits], Body]
    """A body of the given traits; the generator draws what they leave open."""

    def share(self, *regions: str) -> Floats:
        """(n,): how far each vertex belongs to these regions of `REGION_JOINTS`, from 0 to 1."""
        return self.weights[:, [JOINT[joint] for region in regions for joint in REGION_JOINTS[region]]].sum(axis=1)
