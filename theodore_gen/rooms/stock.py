"""The pieces of one scene: a few variants of each kind, built on first use and placed many times."""

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.clutter.catalogue import build_clutter
from theodore_gen.rooms.furniture.catalogue import FURNITURE, build_furniture
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.piece import Piece


class Stock:
    def __init__(self, streams: Streams, finishes: Finishes, library: Library = NO_ASSETS) -> None:
        self.library = library
        self.finishes = finishes
        self._streams = streams
        self._pieces: dict[tuple[str, int, float | None, float | None], Piece] = {}

    def piece(self, kind: str, variant: int = 0, width: float | None = None, depth: float | None = None) -> Piece:
        """A kind of furniture or clutter. The sizes of one variant are of the same build."""
        key = (kind, variant, width, depth)
        if key not in self._pieces:
            rng = self._streams("room", "piece", kind, variant)
            if kind in FURNITURE:
                self._pieces[key] = build_furniture(kind, rng, self.finishes, width, depth)
            else:
                self._pieces[key] = build_clutter(kind, rng, self.finishes)
        return self._pieces[key]
