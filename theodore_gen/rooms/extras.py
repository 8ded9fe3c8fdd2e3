"""More pieces of the classes whose factor in the config is above 1."""

from collections.abc import Callable, Mapping

from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.rooms.recipes import groups

_TRIES = 3
_EXTRA: dict[str, Callable[[Furnisher], object]] = {
    "bed": lambda room: room.against_wall(room.one_of("single_bed", "bed"), front=0.0),
    "sofa": lambda room: room.against_wall(room.piece("sofa", variants=2)) or room.in_open("sofa"),
    "table": lambda room: room.in_open(room.one_of("dining_table", "round_table", "coffee_table", "side_table")),
    "armchair": lambda room: room.in_open(room.piece("armchair", variants=3), (0.1, 0.4), askew=0.7),
    "fridge": lambda room: room.against_wall(room.piece("fridge", variants=2)),
    "furniture": lambda room: room.against_wall(room.one_of("sideboard", "bookcase", "dresser", "wardrobe")),
    "tv": lambda room: room.hang(room.piece("wall_tv", variants=2), room.between(1.0, 1.4)),
    "wheeled_walker": lambda room: groups.park(room, "wheeled_walker", 1),
    "chair": lambda room: room.in_open(room.one_of("dining_chair", "office_chair", "folding_chair"), (0.1, 0.4), 0.8),
    "lamp": lambda room: room.in_corner(room.piece("floor_lamp", variants=2)),
    "plant": lambda room: room.in_corner(room.piece("floor_plant", variants=3)),
}


def add_extras(room: Furnisher, factors: Mapping[str, float]) -> None:
    """A room with none of a class counts as having half a piece, so that a large factor brings one in."""
    for name, add in _EXTRA.items():
        if factors[name] > 1:
            count = _count(room, name)
            wanted = count + len(room.times(min(40.0, (factors[name] - 1) * max(count, 0.5))))
            for _ in range(_TRIES * (wanted - count)):
                if _count(room, name) < wanted:
                    add(room)


def _count(room: Furnisher, class_name: str) -> int:
    return sum(placed.piece.class_name == class_name for placed in room.layout.placed)
