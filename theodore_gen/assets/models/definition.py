"""Models as kinds of asset."""

import functools
from typing import Any

from theodore_gen.assets.asset import Asset
from theodore_gen.assets.kind import Kind
from theodore_gen.assets.models.packing import unpack_meshes
from theodore_gen.assets.models.settings import ModelSettings
from theodore_gen.assets.models.single import read_model
from theodore_gen.assets.models.swatches import is_swatch
from theodore_gen.assets.models.sweet_home import read_library
from theodore_gen.scene import anchors
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.model import Model
from theodore_gen.scene.piece import Piece

_KEPT_PIECES = 600
"""In each worker. A piece that stays keeps its textures in the renderer, too."""


@functools.lru_cache(maxsize=_KEPT_PIECES)
def _piece(asset: Asset) -> Piece:
    def anchor(name: str, fields: dict[str, Any]) -> anchors.Placement:
        return getattr(anchors, name)(**{key: tuple(v) if isinstance(v, list) else v for key, v in fields.items()})

    (mesh,) = unpack_meshes(asset.arrays())
    facts = asset.facts
    return Piece(facts["class"], facts["title"], mesh, tuple(anchor(*entry) for entry in facts["anchors"]))


def _load(asset: Asset) -> Model:
    facts = asset.facts
    return Model(
        facts["class"],
        tuple(facts["kinds"]),
        facts["place"],
        tuple(facts["size"]),
        facts["elevation"],
        facts["share"],
        facts["count"] and tuple(facts["count"]),
        functools.partial(_piece, asset),
    )


def _draw(model: Model) -> Mesh:
    return model.piece().mesh


MODEL = Kind(
    Model, read_model, _load, _draw, lambda source: not is_swatch(source), sidecar=ModelSettings, limit=512 << 20
)
SWEET_HOME_LIBRARY = Kind(Model, read_library, _load, _draw, sidecar=ModelSettings, limit=512 << 20)
