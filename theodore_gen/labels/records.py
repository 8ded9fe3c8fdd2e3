"""The labels of a scene and of a frame, as they are stored.

Image points are edge coordinates: a pixel's centre lies at +0.5, and a box's far edges are exclusive. World points are
metres, with z up and the floor at 0.
"""

from dataclasses import dataclass
from typing import Any, NotRequired, TypedDict

from theodore_gen.arrays import Bytes, Floats, Ints
from theodore_gen.scene.mover import Interval, Posture

Box = list[int]
"""x0, y0, x1, y1."""

RotatedBox = list[float]
"""Centre x, centre y, width, height, degrees. The height runs along (sin a, -cos a), which points to the head's end or
away from the lens's centre; a is clockwise on screen, from -180 to 180. The width may exceed the height."""


class Box3d(TypedDict):
    centre: list[float]
    size: list[float]
    """Along the object's right, forward and up."""
    yaw: float
    """Radians, counter-clockwise from facing +y."""


class PersonRecord(TypedDict):
    keypoints: list[list[float]]
    """17 times x, y, v in COCO's order. v is 2 visible, 1 hidden, or 0 (with x = y = 0) outside the picture."""
    keypoints_3d: list[list[float]]
    head: list[float] | None
    """The crown in the image; None outside the lens's field."""
    foot: list[float] | None
    body_box: RotatedBox
    """Round the visible pixels, along the body."""
    full_body_box: RotatedBox
    radial_box: RotatedBox
    """Round the visible pixels, along the lens's radius."""
    full_radial_box: RotatedBox
    activity: str
    posture: Posture
    smpl: NotRequired[dict[str, list[float]]]
    """Of an SMPL body: `global_orient`, `body_pose` and `transl`, which place it in the world."""


class ObjectRecord(TypedDict):
    """An instance with at least one visible pixel, unless it is of a structure class."""

    id: int
    """Its value in the instance mask, constant through the scene: also its track id."""
    area: int
    box: Box
    full_box: Box
    """Round the pixels that it would cover if nothing hid it."""
    visible_fraction: float
    """Its area over the count of those pixels."""
    truncated: NotRequired[bool]
    """True if it touches the image's border or the rim of the lens's field."""
    box_3d: NotRequired[Box3d]
    """Of what moves. The rest have theirs in the scene's record."""
    person: NotRequired[PersonRecord]


class CameraRecord(TypedDict):
    position: list[float]
    world_from_camera: list[list[float]]


class FrameRecord(TypedDict):
    index: int
    time: float
    camera: CameraRecord
    objects: list[ObjectRecord]


InstanceRecord = TypedDict(
    "InstanceRecord",
    {
        "id": int,
        "class": str,
        "name": str,
        "box_3d": NotRequired[Box3d],
        "traits": NotRequired[dict[str, Any]],
        "smpl": NotRequired[dict[str, Any]],
        "activities": NotRequired[list[Interval]],
    },
)


class RoomRecord(TypedDict):
    kind: str
    floor: list[list[float]]
    ceiling_height: float
    infrared: bool


class SceneLabels(TypedDict):
    room: RoomRecord
    lens: dict[str, Any]
    instances: list[InstanceRecord]
    """In the order of their ids, from 1."""


@dataclass(frozen=True, eq=False)
class LabelledFrame:
    record: FrameRecord
    image: Bytes
    """(height, width, 3) RGB."""
    instance_mask: Ints
    """uint16; 0 where nothing is seen."""
    class_mask: Bytes
    """Class ids; `IGNORE_ID` outside the lens's field."""
    depth: Floats | None = None
    """float32 metres along the ray; 0 where nothing is seen."""
    normals: Floats | None = None
    """(height, width, 3) float32 unit vectors in the camera's frame; 0 where nothing is seen."""
    flow: Floats | None = None
    """(height, width, 2) float32 pixels to where each point is at the next frame's time; NaN where there is none."""
