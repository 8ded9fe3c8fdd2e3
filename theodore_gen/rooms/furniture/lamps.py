"""Lamps."""

from dataclasses import replace

from theodore_gen.scene.material import Colour, plain
from theodore_gen.scene.piece import Piece


def switched_on(piece: Piece, colour: Colour) -> Piece:
    """The same lamp with its shade glowing in the light's colour."""
    glowing = plain(colour, emission=3.0, casts_shadow=False)
    materials = tuple(material if material.casts_shadow else glowing for material in piece.mesh.materials)
    return replace(piece, mesh=replace(piece.mesh, materials=materials))
