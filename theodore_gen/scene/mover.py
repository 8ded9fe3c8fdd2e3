"""What moves: people, and the things that they push, ride, carry or lie under."""

from dataclasses import dataclass
from typing import Any, Literal, NotRequired, Protocol, TypedDict

from theodore_gen.arrays import Floats
from theodore_gen.scene.mesh import Mesh

KEYPOINT_NAMES = (
    "nose", "left_eye", "right_eye", "left_ear", "right_ear",
    "left_shoulder", "right_shoulder", "left_elbow", "right_elbow", "left_wrist", "right_wrist",
    "left_hip", "right_hip", "left_knee", "right_knee", "left_ankle", "right_ankle",
)  # fmt: skip
"""COCO's, in its order."""

Posture = Literal["standing", "sitting", "crouching", "lying", "falling", "fallen"]
"""`lying` is on purpose; `fallen` lasts from a fall's impact until the person is up again."""


class Interval(TypedDict):
    """One activity of a person, in seconds. A fall starts at its onset."""

    activity: str
    start: float
    end: float
    impact: NotRequired[float]
    """Falls only: when the trunk meets the floor."""
    cause: NotRequired[str]
    """Falls only: trip, collapse, out_of_bed or off_chair; clip for one of the user's."""
    clip: NotRequired[str]
    """The name of the user's clip that is played."""


@dataclass(frozen=True, eq=False)
class BodyPose:
    """A person's landmarks in the world, and what they are doing."""

    keypoints: Floats
    """(17, 3), in the order of `KEYPOINT_NAMES`."""
    head: Floats
    """(3,): the crown."""
    foot: Floats
    """(3,): midway between the soles."""
    activity: str
    posture: Posture
    smpl: dict[str, list[float]] | None = None
    """Of an SMPL body: `global_orient`, `body_pose` and `transl`."""


@dataclass(frozen=True, eq=False)
class Pose:
    vertices: Floats
    """(n, 8) float32: the mover's mesh in the world."""
    yaw: float
    """Its heading, along which its 3D box lies."""
    body: BodyPose | None = None


class Mover(Protocol):
    @property
    def class_name(self) -> str: ...

    @property
    def name(self) -> str: ...

    @property
    def mesh(self) -> Mesh:
        """Its triangles and materials, which never change."""

    @property
    def details(self) -> dict[str, Any]:
        """JSON values stored with the instance. A person has `traits`, and `activities` as a list of `Interval`."""

    def pose(self, time: float) -> Pose | None:
        """A pure function of the time, which may lie a little outside the scene's span; None while it is away."""
