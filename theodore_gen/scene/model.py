"""An object of the user's, ready to be placed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from theodore_gen.arrays import Point2, Point3
from theodore_gen.scene.piece import Piece

Place = Literal["floor", "surface", "wall", "ceiling"]


@dataclass(frozen=True, eq=False)
class Model:
    class_name: str
    kinds: tuple[str, ...]
    """The kinds of furniture and clutter that it can stand in for. With none, it is added to what a room has."""
    place: Place
    size: Point3
    elevation: float
    """Of its bottom above the floor, if it hangs on a wall."""
    share: float
    """How often a kind shows one of the user's models in place of ours."""
    count: Point2 | None
    """The fewest and the most that each room gets in addition, if that is stated."""
    piece: Callable[[], Piece]
    """Reads the mesh, or gives the one that it read lately."""
