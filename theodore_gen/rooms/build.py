"""A furnished, lit room from a config and a scene's random streams."""

from theodore_gen.randomness import Streams, pick_weighted
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.plan import draw_plan
from theodore_gen.scene.lighting import Light, Lighting
from theodore_gen.scene.material import plain
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.room import Room
from theodore_gen.scene.shapes import flat_polygon, quad


def build_room(config: RoomsConfig, streams: Streams, min_ceiling: float = 0.0) -> Room:
    rng = streams("room", "plan")
    kind = pick_weighted(rng, config.kinds)
    plan = draw_plan(rng, config, KINDS[kind], min_ceiling)
    paint = plain((0.7, 0.7, 0.68))
    instances = [
        Instance(Piece("floor", "floor", flat_polygon(plan.corners * 2, plain((0.3, 0.27, 0.22))))),
        Instance(Piece("ceiling", "ceiling", flat_polygon(plan.corners * 2, paint, plan.height).inside_out())),
    ]
    for wall in plan.walls:
        low, high = -0.01, plan.height + 0.01
        corners = [(wall.length + 0.001, 0, low), (-0.001, 0, low), (-0.001, 0, high), (wall.length + 0.001, 0, high)]
        instances.append(Instance(Piece("wall", "wall", quad(corners, paint)), wall))
    lights = tuple(Light((bay.x, bay.y, plan.height - 0.3), (5, 5, 5), 0.3) for bay in plan.bays)
    return Room(kind, plan.corners, plan.height, tuple(instances), Lighting(lights))
