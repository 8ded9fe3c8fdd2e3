"""A dressed body at rest: all that motion needs to know about a person's looks."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, Protocol

from theodore_gen.arrays import Floats, Ints
from theodore_gen.scene.mesh import Mesh


@dataclass(frozen=True)
class Traits:
    sex: Literal["female", "male"]
    age: float
    """Years."""
    height: float
    weight: float
    """From 0, very thin, through 0.5 to 1, very heavy."""
    skin_tone: float
    """From 0, the lightest, to 1, the darkest."""


class Fashion(NamedTuple):
    """What the people of one scene have in common."""

    cold: float = 0.6
    """From 0, a summer's day, to 1, deep winter."""
    sombre: float = 0.4
    """The share of clothes whose colour is drawn from black, navy and drab alone."""


@dataclass(frozen=True)
class Occasion:
    """What a person dresses for."""

    setting: Literal["home", "bed", "work", "school", "public"]
    leans_back: bool = False
    """They will sit against a backrest or lie down, so they wear no backpack or bag."""
    athletic: bool = False
    """They will fall, lie or crouch, so they wear nothing long and stiff."""
    fashion: Fashion = Fashion()  # noqa: RUF009


class Parametric(Protocol):
    """A figure's own way of being skinned, by a body model whose parameters the dataset stores."""

    @property
    def details(self) -> dict[str, Any]:
        """The model and the shape."""

    def pose(self, rotations: Floats, joints: Floats) -> tuple[Floats, dict[str, list[float]]]:
        """What `skin` gives for these arguments, and the model's parameters of that pose."""


@dataclass(frozen=True, eq=False)
class Figure:
    """Stands on z = 0 over the origin and faces +y, so its left is -x.

    The trunk and head are upright and the soles are flat. The limbs rest as the body model has them, so read their
    directions from `joints`.
    """

    traits: Traits
    mesh: Mesh
    """Skin, clothes, hair and all else that is worn."""
    joints: Floats
    """(22, 3), in the skeleton's order."""
    bones: Ints
    """(n, 4) uint8: the joints that move each vertex."""
    weights: Floats
    """(n, 4) float32, falling along a row and summing to 1."""
    landmarks: dict[str, Floats]
    """(3,) for each name of `LANDMARK_JOINTS`."""
    skirted: bool = False
    """A skirt or a long coat hangs round both legs, which would cut through it if they crossed."""
    smpl: Parametric | None = None
