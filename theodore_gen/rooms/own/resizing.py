"""Stretches a piece together with its anchors."""

import math
from dataclasses import replace
from typing import Any

from theodore_gen.arrays import Floats
from theodore_gen.scene.anchors import Placement, Station
from theodore_gen.scene.piece import Piece

_ACROSS, _AHEAD = ("width", "span"), ("depth", "length")
_UP = ("back_height", "arm_height", "clearance", "headroom")


def resized(piece: Piece, origin: Floats, factors: Floats) -> Piece:
    """By a factor along each axis, about a point that becomes its origin."""
    mesh = piece.mesh.moved(*-origin).scaled(*factors)
    return replace(piece, mesh=mesh, anchors=tuple(_anchor(anchor, origin, factors) for anchor in piece.anchors))


def _anchor(anchor: Placement, origin: Floats, factors: Floats) -> Placement:
    x, y, z = factors.tolist()
    cosine, sine = math.cos(anchor.yaw), math.sin(anchor.yaw)
    across, ahead = math.hypot(x * cosine, y * sine), math.hypot(x * sine, y * cosine)
    changes: dict[str, Any] = {"position": tuple(((anchor.position - origin) * factors).tolist())}
    for names, factor in ((_ACROSS, across), (_AHEAD, ahead), (_UP, z)):
        changes |= {name: getattr(anchor, name) * factor for name in names if hasattr(anchor, name)}
    if isinstance(anchor, Station):
        changes |= {"distance": anchor.distance * ahead, "heights": (anchor.heights[0] * z, anchor.heights[1] * z)}
    return replace(anchor, **changes)
