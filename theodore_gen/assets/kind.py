"""What defines a kind of asset. `catalogue.py` registers it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from theodore_gen.arrays import Array, Bytes
from theodore_gen.assets.asset import Asset
from theodore_gen.assets.sidecar import Sidecar
from theodore_gen.assets.source import DEFAULT_LIMIT, Source
from theodore_gen.scene.mesh import Mesh

Item = TypeVar("Item")


@dataclass(frozen=True)
class Baked:
    """One asset, checked and in the form that workers want."""

    arrays: Mapping[str, Array]
    facts: Mapping[str, Any] = field(default_factory=dict)
    """A few JSON values, which workers have without opening the arrays."""
    label: str = ""
    """What it serves as, such as its class, category or activity. The dataset records it."""
    summary: str = ""
    """A few words for the listing, such as "4.2 s, 31 joints"."""
    credit: str = ""
    """As the file itself states it. A sidecar's credit replaces it."""
    part: str = ""
    """Tells apart the assets of a file that holds several."""


@dataclass(frozen=True)
class Kind(Generic[Item]):
    """The cache is keyed by the source of the module that defines `read`, and of all of ours that it imports."""

    item: type[Item]
    """`Library.of(item)` gives what `load` makes."""
    read: Callable[[Source], Iterable[Baked]]
    """Runs once for each content. It raises `UnreadableError` with the reason, so that `load` cannot fail."""
    load: Callable[[Asset], Item]
    """Runs in each worker for every asset of the kind. Where they may be many, keep `asset.arrays` and call it late."""
    draw: Callable[[Item], Mesh | Bytes]
    """For the sheet: a mesh that stands on z = 0 and faces +y, or an sRGB picture of (height, width, 3)."""
    claims: Callable[[Source], bool] = lambda source: True
    """Whether a file with one of the kind's suffixes is its own. It runs at every start, so it must be quick."""
    sidecar: type[Sidecar] = Sidecar
    limit: int = DEFAULT_LIMIT
    """The most bytes in a file."""
