"""An object as its builder makes it, and as it stands in a room."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from theodore_gen.arrays import Floats
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.mesh import Mesh

Anchor = TypeVar("Anchor", bound=Placement)


@dataclass(frozen=True, eq=False)
class Piece:
    """An object in its own frame: it faces +y, and the origin is under the middle of its base.

    What hangs on a wall has its back at y = 0 instead; what hangs from a ceiling has its top at z = 0.
    """

    class_name: str
    name: str
    """What it is, such as "office chair"."""
    mesh: Mesh
    anchors: tuple[Placement, ...] = ()

    @cached_property
    def bounds(self) -> tuple[Floats, Floats]:
        return self.mesh.bounds()

    def anchors_of(self, kind: type[Anchor]) -> list[Anchor]:
        return [anchor for anchor in self.anchors if isinstance(anchor, kind)]


@dataclass(frozen=True, eq=False)
class Instance:
    """A piece that stands still in the world. Many can share one piece."""

    piece: Piece
    placement: Placement = field(default_factory=Placement)

    def world_mesh(self) -> Mesh:
        return self.piece.mesh.turned(self.placement.yaw).moved(*self.placement.position)

    def anchors_of(self, kind: type[Anchor]) -> list[Anchor]:
        """In the world's frame."""
        return [anchor.within(self.placement) for anchor in self.piece.anchors_of(kind)]
