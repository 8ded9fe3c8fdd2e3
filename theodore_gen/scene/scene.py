"""A whole scene, and its state at one moment."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.errors import TheodoreError
from theodore_gen.scene.classes import CLASSES, ObjectClass
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.mover import Mover, Pose
from theodore_gen.scene.room import Room

MAX_INSTANCES = 65535


@dataclass(frozen=True, eq=False)
class Geometry:
    """Every instance in one mesh: the room's in world space, then the movers' at rest."""

    mesh: Mesh
    vertex_starts: Ints
    """(instances + 1,): the instance of index i has the vertices from `vertex_starts[i]` to `vertex_starts[i + 1]`."""
    triangle_starts: Ints


@dataclass(frozen=True, eq=False)
class Scene:
    """An instance's index counts the room's instances and then the movers. Its id in masks is its index plus one."""

    room: Room
    movers: tuple[Mover, ...] = ()
    classes: tuple[ObjectClass, ...] = CLASSES

    def __post_init__(self) -> None:
        if len(self.class_names) > MAX_INSTANCES:
            raise TheodoreError(f"A scene has {len(self.class_names)} objects, but masks hold {MAX_INSTANCES} ids.")

    @property
    def static_count(self) -> int:
        return len(self.room.instances)

    @cached_property
    def class_names(self) -> tuple[str, ...]:
        """By instance index."""
        return (*(item.piece.class_name for item in self.room.instances), *(item.class_name for item in self.movers))

    @cached_property
    def geometry(self) -> Geometry:
        meshes = [*(instance.world_mesh() for instance in self.room.instances), *(mover.mesh for mover in self.movers)]
        return Geometry(
            merge(meshes),
            np.cumsum([0, *(len(mesh.vertices) for mesh in meshes)]),
            np.cumsum([0, *(len(mesh.triangles) for mesh in meshes)]),
        )

    def at(self, time: float) -> "PosedScene":
        return PosedScene(self, time, tuple(mover.pose(time) for mover in self.movers))


@dataclass(frozen=True, eq=False)
class PosedScene:
    scene: Scene
    time: float
    poses: tuple[Pose | None, ...]
    """One for each mover."""

    @cached_property
    def present(self) -> Bools:
        """By instance index."""
        return np.array([True] * self.scene.static_count + [pose is not None for pose in self.poses])

    @cached_property
    def vertices(self) -> Floats:
        """(n, 8) float32 in the world, for `scene.geometry`'s triangles. An absent mover's rows are zero."""
        geometry = self.scene.geometry
        static = geometry.mesh.vertices[: geometry.vertex_starts[self.scene.static_count]]
        moving = [
            np.zeros_like(mover.mesh.vertices) if pose is None else pose.vertices
            for mover, pose in zip(self.scene.movers, self.poses, strict=True)
        ]
        return np.concatenate([static, *moving], dtype=np.float32)
