"""Places the user's models that stand in for no kind of ours: new classes, and things of no known kind."""

import math

from theodore_gen.randomness import pick
from theodore_gen.rooms.footprint import offset
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.layout import HEADROOM
from theodore_gen.scene.anchors import Placement, Surface
from theodore_gen.scene.classes import is_new
from theodore_gen.scene.model import Model, Place

_MOST_NEW_CLASSES = 6
"""In one room, and no more than one for each 6 square metres."""
_SQUARE_METRES_EACH: dict[Place, float] = {"floor": 14.0, "surface": 4.0, "wall": 20.0, "ceiling": 80.0}
_TRIES = 8


class Additions:
    """What one room gets. A room without imported models draws no random number."""

    def __init__(self, room: Furnisher, amount: float) -> None:
        """`amount` scales what the user did not ask for by a new class or a count."""
        self._wanted: list[Model] = []
        self._optional: list[Model] = []
        classes: dict[str, list[Model]] = {}
        loose: dict[Place, list[Model]] = {}
        for model in room.stock.library.of(Model):
            if model.count is not None:
                self._wanted += [model for _ in room.times(room.between(*model.count))]
            elif is_new(model.class_name):
                classes.setdefault(model.class_name, []).append(model)
            elif not model.kinds:
                loose.setdefault(model.place, []).append(model)
        names = sorted(classes, key=lambda _: room.rng.random())
        for name in names[: min(_MOST_NEW_CLASSES, max(1, int(room.area / 6)))]:
            self._wanted += [pick(room.rng, classes[name]) for _ in room.times(1 + min(3.0, room.area / 50))]
        for place, models in loose.items():
            drawn = [
                pick(room.rng, models)
                for _ in room.times(min(len(models), amount * room.area / _SQUARE_METRES_EACH[place]))
            ]
            self._optional += [model for model in drawn if room.chance(2 * model.share)]

    def before_furniture(self, room: Furnisher) -> None:
        """What the user asked for gets its floor while there is some."""
        for model in self._wanted:
            if model.place == "floor":
                _place(room, model)

    def after_furniture(self, room: Furnisher) -> None:
        # A bunk bed goes only where there are beds.
        has_bed = any(placed.piece.class_name == "bed" for placed in room.layout.placed)
        suited = [model for model in self._optional if model.class_name != "bed" or has_bed]
        for model in (*(model for model in self._wanted if model.place != "floor"), *suited):
            _place(room, model)


def _place(room: Furnisher, model: Model) -> None:
    piece = model.piece()
    if model.place == "wall":
        room.hang(piece, min(model.elevation, room.plan.height - model.size[2] - 0.01))
    elif model.place == "ceiling":
        level = room.plan.height - 0.002
        if level - model.size[2] > HEADROOM and (spot := room.open_spot(*model.size[:2])):
            room.put(piece, offset(spot, z=level))
    elif model.place == "surface" and _on_some_surface(room, model):
        pass
    elif is_new(model.class_name) and not piece.anchors and room.chance(0.6):
        _ = room.in_open(piece, (0.1, 0.1), askew=0.8) or room.against_wall(piece, front=0.0)
    else:
        _ = room.against_wall(piece, front=0.5 if piece.anchors else 0.0) or room.in_open(piece, (0.05, 0.05))


def _on_some_surface(room: Furnisher, model: Model) -> bool:
    """Those that a ceiling camera can see."""
    width, depth, _ = model.size
    spots = [
        (host, surface)
        for host in room.layout.placed
        for surface in host.piece.anchors_of(Surface)
        if surface.headroom > 0.45 and surface.width > width and surface.depth > depth
    ]
    for attempt in range(_TRIES if spots else 0):
        host, surface = pick(room.rng, spots)
        surface = surface.within(host.placement)
        x, y = (room.between(-spare, spare) / 2 for spare in (surface.width - width, surface.depth - depth))
        turn = room.between(-math.pi, math.pi) if attempt < 2 else 0.0
        if room.on_surface(host, surface, model.piece(), Placement(surface.point(x, y), surface.yaw + turn)):
            return True
    return False
