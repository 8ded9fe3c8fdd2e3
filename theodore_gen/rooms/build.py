"""A furnished, lit room from a config and a scene's random streams."""

import pkgutil

import shapely

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams, pick_weighted
from theodore_gen.rooms import uses
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.rooms.dressing import dress
from theodore_gen.rooms.extras import add_extras
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.layout import Layout
from theodore_gen.rooms.lights.fixtures import light_ceiling
from theodore_gen.rooms.lights.lighting import light_room
from theodore_gen.rooms.lights.mood import draw_mood
from theodore_gen.rooms.outlines import draw_plan
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.build import Shell
from theodore_gen.rooms.shell.fittings import add_fittings
from theodore_gen.rooms.stock import Stock
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.piece import Instance
from theodore_gen.scene.room import Room

FURNITURE_TRIANGLES, LAMP_TRIANGLES, FITTING_TRIANGLES, MOST_TRIANGLES = 75_000, 8_000, 3_000, 128_000
CLUTTER_TRIANGLES = 35_000
"""At a clutter factor of 1."""


def build_room(config: RoomsConfig, streams: Streams, min_ceiling: float = 0.0, library: Library = NO_ASSETS) -> Room:
    """A room of a kind and on a plan that the config allows, with a ceiling at least `min_ceiling` high."""
    rng = streams("room", "plan")
    kind = pick_weighted(rng, config.kinds)
    if config.own:
        floor = shapely.orient_polygons(shapely.Polygon(config.own.floor))
        return furnish_plan(
            Plan(shapely.get_coordinates(floor)[:-1], config.own.ceiling), kind, config, streams, library
        )
    return furnish_plan(draw_plan(rng, config, KINDS[kind], min_ceiling), kind, config, streams, library)


def furnish_plan(
    plan: Plan, kind_name: str, config: RoomsConfig, streams: Streams, library: Library = NO_ASSETS
) -> Room:
    """Furnishes and lights any plan. Each stage has a stream of its own, so none shifts what came before it."""
    kind = KINDS[kind_name]
    layout = Layout(plan, config.classes, streams("room", "thinning"), kind.packed)
    stock = Stock(streams, Finishes(streams("room", "finishes"), library), library)

    def stage(purpose: str, triangles: float) -> Furnisher:
        layout.triangle_limit = min(layout.triangles + int(triangles), MOST_TRIANGLES)
        return Furnisher(layout, stock, streams("room", purpose))

    mood = draw_mood(streams("room", "mood"), config, kind.home)
    shell = Shell(stage("shell", FURNITURE_TRIANGLES), kind, config.classes["door"], mood.view_glow)
    room = stage("furniture", FURNITURE_TRIANGLES)
    mess = pkgutil.resolve_name(f"theodore_gen.rooms.recipes.{kind.recipe}")(room)
    add_extras(room, config.classes)
    light_ceiling(stage("lamps", LAMP_TRIANGLES), kind.home, config.point_lights)
    add_fittings(stage("fittings", FITTING_TRIANGLES), kind.home)
    amount = config.clutter * max(1.0, config.classes["decoration"])
    dress(stage("clutter", CLUTTER_TRIANGLES * max(1.0, amount)), mess, amount)
    lighting = light_room(streams("room", "lights"), layout, shell, mood, config.point_lights)
    shown = [placed for placed in layout.placed if placed.shown]
    return Room(
        kind_name,
        plan.corners,
        plan.height,
        tuple(Instance(placed.piece, placed.placement) for placed in shown),
        lighting,
        tuple(uses.obstacles(shown)),
        tuple(uses.sittings(layout, shown)),
        tuple(uses.lyings(layout, shown)),
        tuple(uses.stations(layout, shown)),
        tuple(shell.doorways),
    )
