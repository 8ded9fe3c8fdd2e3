"""A furnished, lit room from a config and a scene's random streams."""

import pkgutil
from collections.abc import Sequence

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams, pick, pick_weighted
from theodore_gen.rooms.config import AREAS, RoomsConfig
from theodore_gen.rooms.dressing import Mess, dress
from theodore_gen.rooms.extras import add_extras
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.furniture.additions import Additions
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.layout import Layout
from theodore_gen.rooms.lights.fixtures import light_ceiling
from theodore_gen.rooms.lights.lighting import light_room
from theodore_gen.rooms.lights.mood import draw_mood
from theodore_gen.rooms.outlines import draw_plan
from theodore_gen.rooms.own.camera_place import CameraPlace
from theodore_gen.rooms.own.config import check_own_ceiling
from theodore_gen.rooms.own.fixed import equip_fixed, place_fixed
from theodore_gen.rooms.own.modelled import ModelledRoom, arrange, check_modelled_camera, let_daylight_in
from theodore_gen.rooms.own.survey import Survey, survey
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.shell.build import Shell
from theodore_gen.rooms.shell.corridor import Corridor
from theodore_gen.rooms.shell.fittings import add_fittings
from theodore_gen.rooms.shell.windows import Pane
from theodore_gen.rooms.stock import Stock
from theodore_gen.rooms.uses import finished_room
from theodore_gen.scene.anchors import Bulb
from theodore_gen.scene.library import NO_ASSETS, Library
from theodore_gen.scene.lighting import Light, Lighting
from theodore_gen.scene.room import Room

MOST_TRIANGLES = 128_000
"""A user's room that is larger than any of ours may have more, in proportion."""
_FURNITURE, _LAMPS, _FITTINGS, _ADDITIONS, _CLUTTER = 0.6, 0.06, 0.025, 0.2, 0.3
"""The share of them that each stage may add, at a clutter factor of 1."""


def build_room(
    config: RoomsConfig,
    streams: Streams,
    min_ceiling: float = 0.0,
    library: Library = NO_ASSETS,
    camera: CameraPlace | None = None,
) -> Room:
    """A room that the config allows, with a ceiling at least `min_ceiling` high and space for a given camera."""
    check_room(config, min_ceiling, library, camera)
    rng = streams("room", "plan")
    kind = pick_weighted(rng, config.kinds)
    if models := library.of(ModelledRoom):
        model = pick(rng, models)
        return _Site(model.plan, model.kind or kind, config, streams, library, camera).modelled(model)
    own = survey(config.own) if config.own else None
    plan = own.plan if own else draw_plan(rng, config, KINDS[kind], min_ceiling)
    return _Site(plan, kind, config, streams, library, camera).furnished(own)


class _Site:
    """Each stage has a stream of its own, so none shifts what came before it."""

    def __init__(
        self, plan: Plan, kind: str, config: RoomsConfig, streams: Streams, library: Library, camera: CameraPlace | None
    ) -> None:
        self._kind_name, self._kind, self._config, self._streams = kind, KINDS[kind], config, streams
        self._layout = Layout(plan, config.classes, streams("room", "thinning"), self._kind.packed)
        self._stock = Stock(streams, Finishes(streams("room", "finishes"), library), library)
        self._mood = draw_mood(streams("room", "mood"), config, self._kind.home)
        self._most_triangles = MOST_TRIANGLES * max(1.0, plan.area / AREAS[1])
        if camera:
            self._layout.keep_clear(camera.view(plan))

    def furnished(self, own: Survey | None) -> Room:
        config, kind = self._config, self._kind
        fixed, furnish = own.furniture if own else (), not config.own or config.own.furnish
        place_fixed(self._stage("fixed", 0.0), fixed)
        self._most_triangles += self._layout.triangles
        openings = own.openings if own else None
        shell = Shell(self._stage("shell", _FURNITURE), kind, config.classes["door"], self._mood.view_glow, openings)
        room = self._stage("furniture", _FURNITURE)
        equip_fixed(room, fixed)
        imported = Furnisher(self._layout, self._stock, self._streams("room", "imported"))
        additions = Additions(imported, config.clutter * furnish)
        additions.before_furniture(imported)
        mess = self._recipe(room) if furnish else self._mess_alone()
        if furnish:
            add_extras(room, config.classes)
        light_ceiling(self._stage("lamps", _LAMPS), kind.home, config.point_lights)
        add_fittings(self._stage("fittings", _FITTINGS), kind.home)
        additions.after_furniture(self._stage("additions", _ADDITIONS))
        self._dress(mess)
        return finished_room(self._kind_name, self._layout, self._light(shell.panes, shell.corridors), shell.doorways)

    def modelled(self, model: ModelledRoom) -> Room:
        layout = arrange(model, self._layout)
        self._most_triangles += layout.triangles
        panes = let_daylight_in(layout, self._mood)
        overhead = (placed for placed in layout.placed if placed.placement.position[2] >= model.plan.height)
        if not model.lights and not any(placed.piece.anchors_of(Bulb) for placed in overhead):
            light_ceiling(self._stage("lamps", _LAMPS), self._kind.home, self._config.point_lights)
        if model.clutter:
            self._dress(self._mess_alone())
        return finished_room(self._kind_name, layout, self._light(panes, (), model.lights))

    def _stage(self, purpose: str, share: float) -> Furnisher:
        layout = self._layout
        layout.triangle_limit = int(min(layout.triangles + share * self._most_triangles, self._most_triangles))
        return Furnisher(layout, self._stock, self._streams("room", purpose))

    def _recipe(self, room: Furnisher) -> Mess:
        return pkgutil.resolve_name(f"theodore_gen.rooms.recipes.{self._kind.recipe}")(room)

    def _mess_alone(self) -> Mess:
        """What lies about in such a room, from its recipe run on a layout that takes nothing."""
        rng = self._streams("room", "mess")
        return self._recipe(Furnisher(Layout(self._layout.plan, {}, rng), self._stock, rng))

    def _dress(self, mess: Mess) -> None:
        amount = self._config.clutter * max(1.0, self._config.classes["decoration"])
        dress(self._stage("clutter", _CLUTTER * max(1.0, amount)), mess, amount)

    def _light(self, panes: Sequence[Pane], corridors: Sequence[Corridor], given: Sequence[Light] = ()) -> Lighting:
        rng = self._streams("room", "lights")
        return light_room(rng, self._layout, self._mood, self._config.point_lights, panes, corridors, given)


def check_room(config: RoomsConfig, min_ceiling: float, library: Library, camera: CameraPlace | None) -> None:
    """Refuses a camera that does not fit into every room that may be built."""
    models = library.of(ModelledRoom)
    if models and config.own:
        raise TheodoreError(f"The room is given twice: by `rooms.own` and by {models[0].name}. Leave one out.")
    for model in models:
        check_own_ceiling(model.plan.height, min_ceiling)
        if camera:
            check_modelled_camera(model, camera)
    if not models:
        config.check_ceiling(min_ceiling)
        check_camera(config, camera)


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
