"""Small scenes with known answers."""

from dataclasses import dataclass, field

import numpy as np

from theodore_gen.camera.pose import LOOKING_DOWN, CameraPose
from theodore_gen.labels.frame_labels import label_frame
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.lighting import Lighting
from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.mover import BodyPose, Pose
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.room import Room
from theodore_gen.scene.scene import Scene
from theodore_gen.scene.shapes import box, ellipsoid, flat_polygon, rounded_box
from theodore_gen.visibility.trace import trace

GREY = plain((0.5, 0.5, 0.5))
FLOOR = np.array([(-20.0, -20), (20, -20), (20, 20), (-20, 20)])
OVERHEAD = CameraPose(np.array([0.0, 0, 3]), LOOKING_DOWN)

_RIGHT_SIDE = [
    (0.03, 0.085, 1.64), (0.085, 0, 1.62), (0.21, 0, 1.42), (0.33, 0, 1.15), (0.33, 0, 0.9),
    (0.1, 0, 0.92), (0.1, 0, 0.5), (0.1, 0, 0.08),
]  # fmt: skip
_LANDMARKS = np.array(
    [(0, 0.095, 1.6), *((side * x, y, z) for x, y, z in _RIGHT_SIDE for side in (-1, 1)), (0, 0, 1.74), (0, 0, 0)]
)


@dataclass(frozen=True)
class Dummy:
    """A rigid person of blocks, who may lie on their back, glide, and leave."""

    x: float
    y: float
    yaw: float = 0.0
    lying: bool = False
    speed: float = 0.0
    leaves_at: float = np.inf
    class_name: str = "person"
    name: str = "dummy"
    details: dict = field(default_factory=lambda: {"traits": {"age": 40}})

    @property
    def mesh(self):
        parts = [
            ellipsoid((0.19, 0.21, 0.25), GREY, (0, 0, 1.49), 12),
            rounded_box((0.5, 0.2, 0.63), 0.02, GREY, (0, 0, 0.85)),
        ]
        for side in (-1, 1):
            parts += [
                box((0.13, 0.12, 0.85), GREY, (side * 0.1, 0, 0)),
                box((0.09, 0.09, 0.6), GREY, (side * 0.33, 0, 0.82)),
            ]
        return merge(parts)

    def pose(self, time):
        if time >= self.leaves_at:
            return None

        def placed(mesh):
            mesh = mesh.pitched(np.pi / 2).moved(z=0.11) if self.lying else mesh
            return mesh.turned(self.yaw).moved(self.x + self.speed * time, self.y).vertices

        marks = placed(self.mesh.with_vertices(np.pad(_LANDMARKS, ((0, 0), (0, 5)))))[:, :3]
        body = BodyPose(marks[:17], marks[17], marks[18], "idle", "lying" if self.lying else "standing")
        return Pose(placed(self.mesh), self.yaw, body)


def block(size, at, yaw=0.0, class_name="table"):
    return Instance(Piece(class_name, "block", box(size, GREY)), Placement(at, yaw))


def stage(*things):
    """The floor has id 1; then come the blocks, then the dummies."""
    floor = Instance(Piece("floor", "floor", flat_polygon(FLOOR, GREY)))
    blocks = [thing for thing in things if isinstance(thing, Instance)]
    room = Room("office", FLOOR, 3.2, (floor, *blocks), Lighting(()))
    return Scene(room, tuple(thing for thing in things if isinstance(thing, Dummy)))


def bounding_box(mask):
    rows, columns = np.nonzero(mask)
    return [columns.min(), rows.min(), columns.max() + 1, rows.max() + 1]


def see(scene, lens, camera=OVERHEAD, time=0.0):
    return trace(scene.at(time), lens, camera)


def label(scene, lens, camera=OVERHEAD, time=0.0, outputs=(), following=None):
    sight = see(scene, lens, camera, time)
    return label_frame(sight, np.zeros((lens.height, lens.width, 3), np.uint8), sight.instance, 0, outputs, following)
