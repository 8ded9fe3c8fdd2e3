"""Makes a room's objects into pieces: thinned, in frames of their own, and with their anchors."""

import math

import numpy as np

from theodore_gen.assets.models.anchors import find_anchors
from theodore_gen.assets.models.drawing import face_vectors
from theodore_gen.assets.models.facing import find_yaw
from theodore_gen.assets.models.kinds import use_of
from theodore_gen.assets.models.lamps import with_bulb
from theodore_gen.assets.models.naming import Role
from theodore_gen.assets.models.normals import creased
from theodore_gen.assets.models.sides import right_side_out
from theodore_gen.assets.whole_room.blocks import blocks_of_mesh
from theodore_gen.assets.whole_room.objects import WINDOW, Thing
from theodore_gen.rooms.own.modelled import Fixture
from theodore_gen.rooms.plan import Plan
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.classes import STRUCTURE_CLASSES
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.model import Place
from theodore_gen.scene.piece import Piece

_SPRAWLING = 2.6
"""What is longer may be an L or many things in one, so its bounds are no measure of the floor that it takes."""
_ON_FLOOR, _ON_CEILING = 0.1, 0.15


def fixture_of(thing: Thing, plan: Plan) -> Fixture:
    role, mesh = thing.role or Role("furniture"), thing.mesh
    name = (role.kind or role.class_name).replace("_", " ")
    low, high = mesh.bounds()
    if role.class_name in STRUCTURE_CLASSES:
        # Which side of a wall a file means to be seen is not to be relied on.
        space = blocks_of_mesh(mesh, plan) if role == WINDOW or role.kind else ()
        return Fixture(Piece(role.class_name, name, creased(mesh).two_sided()), Placement(), tuple(space))
    is_sprawling = (high - low)[:2].max() > _SPRAWLING and role.class_name not in ("sofa", "bed")
    if is_sprawling and thing.role is None:
        piece = Piece(role.class_name, name, creased(mesh).two_sided())
        return Fixture(piece, Placement(), tuple(blocks_of_mesh(mesh, plan)))
    place: Place = "floor" if low[2] < _ON_FLOOR else "ceiling" if high[2] > plan.height - _ON_CEILING else "surface"
    x, y, _ = ((low + high) / 2).tolist()
    level = plan.height if place == "ceiling" else float(low[2])
    own, use = right_side_out(mesh.moved(-x, -y, -level)), use_of(role, None)
    turn = 0.0
    if place != "ceiling":
        turn = _away_from_backrest(own) if role.class_name in ("chair", "armchair") else 0.0
        turn += find_yaw(own.turned(turn), use)
    own = own.turned(turn)
    anchors = find_anchors(own, use) if place == "floor" else ()
    if role.class_name == "lamp":
        own, bulb = with_bulb(own, place)
        anchors = (bulb,)
    blocks = tuple(blocks_of_mesh(mesh, plan)) if is_sprawling else None
    return Fixture(Piece(role.class_name, name, own, anchors), Placement((x, y, level), -turn), blocks)


def _away_from_backrest(mesh: Mesh) -> float:
    """A first turn for a chair, which may stand at any angle; 0 for one without a back."""
    middles = mesh.positions[mesh.triangles].mean(axis=1)
    areas = np.linalg.norm(face_vectors(mesh.positions, mesh.triangles), axis=1) + 1e-12
    high = middles[:, 2] >= 0.8 * middles[:, 2].max()
    x, y, _ = np.average(middles, axis=0, weights=areas) - np.average(middles[high], axis=0, weights=areas[high])
    return math.atan2(x, y) if math.hypot(x, y) > 0.06 else 0.0
