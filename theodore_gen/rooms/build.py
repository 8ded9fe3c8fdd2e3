"""A furnished, lit room from a config and a scene's random streams."""

import pkgutil

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams, pick_weighted
from theodore_gen.rooms.config import AREAS, RoomsConfig
from theodore_gen.rooms.dressing import dress
from theodore_gen.rooms.extras import add_extras
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.layout import Layout
from theodore_gen.rooms.lights.fixtures import light_ceiling
from theodore_gen.rooms.lights.lighting import light_room
from theodore_gen.rooms.lights.mood import draw_mood
from theodore_gen.rooms.outlines import draw_plan
from theodore_gen.rooms.own.camera_place import CameraPlace
from theodore_gen.rooms.own.fixed import equip_fixed, place_fixed
from theodore_gen.rooms.own.survey import survey
from theodore_gen.rooms.shell.build import Shell
from theodore_gen.rooms.shell.fittings import add_fittings
from theodore_gen.rooms.stock import Stock
from theodore_gen.rooms.uses import finished_room
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.room import Room

MOST_TRIANGLES = 128_000
"""A user's room that is larger than any of ours may have more, in proportion."""
_FURNITURE, _LAMPS, _FITTINGS, _CLUTTER = 0.6, 0.06, 0.025, 0.3
"""The share of them that each stage may add, at a clutter factor of 1."""


def build_room(
    config: RoomsConfig,
    streams: Streams,
    min_ceiling: float = 0.0,
    library: Library = NO_ASSETS,
    camera: CameraPlace | None = None,
) -> Room:
    """A room that the config allows, with a ceiling at least `min_ceiling` high and space for a given camera.

    Each stage has a stream of its own, so none shifts what came before it.
    """
    rng = streams("room", "plan")
    kind_name = pick_weighted(rng, config.kinds)
    kind, own = KINDS[kind_name], survey(config.own) if config.own else None
    config.check_ceiling(min_ceiling)
    check_camera(config, camera)
    plan = own.plan if own else draw_plan(rng, config, kind, min_ceiling)
    layout = Layout(plan, config.classes, streams("room", "thinning"), kind.packed)
    stock = Stock(streams, Finishes(streams("room", "finishes"), library), library)
    most_triangles = MOST_TRIANGLES * max(1.0, plan.area / AREAS[1])

    def stage(purpose: str, share: float) -> Furnisher:
        layout.triangle_limit = int(min(layout.triangles + share * most_triangles, most_triangles))
        return Furnisher(layout, stock, streams("room", purpose))

    if camera:
        layout.keep_clear(camera.view(plan))
    fixed = own.furniture if own else ()
    place_fixed(stage("fixed", 0.0), fixed)
    mood = draw_mood(streams("room", "mood"), config, kind.home)
    shell = Shell(stage("shell", _FURNITURE), kind, config.classes["door"], mood.view_glow, own and own.openings)
    room = stage("furniture", _FURNITURE)
    equip_fixed(room, fixed)
    recipe = pkgutil.resolve_name(f"theodore_gen.rooms.recipes.{kind.recipe}")
    if config.own and not config.own.furnish:
        # The recipe still says what lies about in such a room.
        mess = recipe(Furnisher(Layout(plan, config.classes, room.rng), stock, room.rng))
    else:
        mess = recipe(room)
        add_extras(room, config.classes)
    light_ceiling(stage("lamps", _LAMPS), kind.home, config.point_lights)
    add_fittings(stage("fittings", _FITTINGS), kind.home)
    amount = config.clutter * max(1.0, config.classes["decoration"])
    dress(stage("clutter", _CLUTTER * max(1.0, amount)), mess, amount)
    lighting = light_room(streams("room", "lights"), layout, mood, config.point_lights, shell.panes, shell.corridors)
    return finished_room(kind_name, layout, lighting, shell.doorways)


def check_camera(config: RoomsConfig, camera: CameraPlace | None) -> None:
    """Refuses a camera's place that the config's room does not offer."""
    if camera and not config.own:
        raise TheodoreError(
            "`camera.position` needs a room that is the same in every scene. Give `rooms.own`, or a model of the room "
            "with --assets; or use --camera fixed without a position."
        )
    if camera and config.own:
        own = survey(config.own)
        spaces = ((fixed.name.lower(), fixed.space) for fixed in own.furniture)
        camera.check(own.plan, ((name, space.corners(), space.bottom, space.top) for name, space in spaces))
