"""The pieces of one scene: a few variants of each kind, built on first use and placed many times."""

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams, pick
from theodore_gen.rooms.clutter.catalogue import build_clutter
from theodore_gen.rooms.furniture.catalogue import FURNITURE, build_furniture
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.model import Model
from theodore_gen.scene.piece import Piece

_LEEWAY = (0.6, 1.05)
"""The user's models are never stretched: one serves if it has about the size that is wished for, or a little less."""


class Stock:
    def __init__(self, streams: Streams, finishes: Finishes, library: Library = NO_ASSETS) -> None:
        self.library = library
        self.finishes = finishes
        self._streams = streams
        self._stand_ins: dict[str, list[Model]] = {}
        for model in library.of(Model):
            for kind in model.kinds:
                self._stand_ins.setdefault(kind, []).append(model)
        self._pieces: dict[tuple[str, int, float | None, float | None], Piece] = {}

    def piece(self, kind: str, variant: int = 0, width: float | None = None, depth: float | None = None) -> Piece:
        """A kind of furniture or clutter. The sizes of one variant are of the same build."""
        key = (kind, variant, width, depth)
        if key not in self._pieces:
            rng = self._streams("room", "piece", kind, variant)
            if model := self._imported(kind, variant, width, depth):
                self._pieces[key] = model.piece()
            elif kind in FURNITURE:
                self._pieces[key] = build_furniture(kind, rng, self.finishes, width, depth)
            else:
                self._pieces[key] = build_clutter(kind, rng, self.finishes)
        return self._pieces[key]

    def _imported(self, kind: str, variant: int, width: float | None, depth: float | None) -> Model | None:
        fitting = [
            model
            for model in self._stand_ins.get(kind, ())
            if all(
                wish is None or _LEEWAY[0] <= size / wish <= _LEEWAY[1]
                for size, wish in zip(model.size, (width, depth), strict=False)
            )
        ]
        if not fitting:
            return None
        rng = self._streams("room", "imported", kind, variant)
        model = pick(rng, fitting)
        return model if rng.random() < model.share else None
