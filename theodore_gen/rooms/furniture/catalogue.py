"""Builds a piece of furniture by the name of its kind."""

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, pick_weighted
from theodore_gen.rooms.furniture.kinds import FURNITURE, Mount
from theodore_gen.rooms.furniture.kit import Builder, Kit
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece

__all__ = ["FURNITURE", "assemble", "build_furniture"]


def build_furniture(
    kind: str, rng: Rng, finishes: Finishes, width: float | None = None, depth: float | None = None
) -> Piece:
    """One of the builds of a kind of `FURNITURE`.

    Kinds that come in any size meet `width` and `depth` within a few centimetres; chairs, lamps and the like
    ignore them. The piece's `bounds` give its real size.
    """
    return assemble(kind, pick_weighted(rng, FURNITURE[kind].builders), Kit(rng, finishes, width, depth))


def assemble(kind: str, builder: Builder, kit: Kit) -> Piece:
    """Runs one builder, and centres its work on the origin as its mount asks."""
    class_name, _, mount = FURNITURE[kind]
    builder(kit)
    mesh = _cut_flush(merge(kit.parts), mount)
    low, high = mesh.bounds()
    x, y, _ = (-(low + high) / 2).tolist()
    offset = Placement((x, 0.0, -float(low[2])) if mount == "wall" else (x, y, 0.0))
    anchors = tuple(anchor.within(offset) for anchor in kit.anchors)
    return Piece(class_name, kind.replace("_", " "), mesh.moved(*offset.position), anchors)


def _cut_flush(mesh: Mesh, mount: Mount) -> Mesh:
    """Saws off the corners of slanted legs and brackets that would reach into the floor or the wall."""
    if mount == "ceiling":
        return mesh
    vertices = mesh.vertices.copy()
    column = vertices[:, 2 if mount == "floor" else 1]
    column[column < 0] = 0
    return mesh.with_vertices(vertices)
