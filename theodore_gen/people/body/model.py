"""All that the wardrobe may know about a body."""

from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.arrays import Floats, Ints
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT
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


@dataclass(frozen=True, eq=False)
class Body:
    """One shape of a model. It stands like a `Figure`, with the arms clear of the trunk and the legs a little apart."""

    positions: Floats
    """(n, 3) float32."""
    joints: Floats
    """(22, 3), in the skeleton's order."""
    landmarks: dict[str, Floats]
    """(3,) for each name of `LANDMARK_JOINTS`."""


@dataclass(frozen=True, eq=False)
class BodyModel:
    name: str
    """Changes whenever the mesh does: it keys what the wardrobe caches for this model."""
    triangles: Ints
    """(m, 3): one closed surface of about 2,900 evenly sized triangles."""
    weights: Floats
    """(n, 22) float32; each row sums to 1."""
    average: Body
    """An average adult, on whom garments are cut."""
    shape: Callable[[Rng, Traits], Body]
    """A body of the given traits; the generator draws what they leave open."""

    def share(self, *regions: str) -> Floats:
        """(n,): how far each vertex belongs to these regions of `REGION_JOINTS`, from 0 to 1."""
        return self.weights[:, [JOINT[joint] for region in regions for joint in REGION_JOINTS[region]]].sum(axis=1)
