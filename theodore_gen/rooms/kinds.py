"""The kinds of room. The config reads this table, so it names recipes without importing them."""

from dataclasses import dataclass

from theodore_gen.arrays import Point2


@dataclass(frozen=True)
class Kind:
    recipe: str
    """The function that furnishes it, as `module:function` under `theodore_gen.rooms.recipes`."""
    weight: float
    """How often it occurs by default."""
    area: Point2
    ceiling: Point2
    floors: tuple[str, ...]
    """Categories of texture; one that is repeated is likelier."""
    home: bool = False
    """Homes have curtains, wallpaper and hanging lamps; other rooms have blinds, pillars and ceiling panels."""
    aspect: Point2 = (1.0, 1.7)
    """Length over width."""
    windowed_walls: tuple[int, ...] = (0, 1, 1, 1, 1, 2, 2)
    """One of these is the number of walls with windows."""


_HOME_FLOORS = ("wood_floor", "wood_floor", "wood_floor", "carpet", "vinyl", "tile")
_WORK_FLOORS = ("carpet", "carpet", "carpet", "vinyl", "vinyl", "wood_floor", "concrete")
_PUBLIC_FLOORS = ("tile", "tile", "vinyl", "vinyl", "stone", "concrete", "wood_floor")

KINDS = {
    "living_room": Kind("homes:living_room", 1.5, (16, 55), (2.4, 3.1), _HOME_FLOORS, home=True),
    "bedroom": Kind("homes:bedroom", 0.6, (10, 28), (2.3, 2.9), _HOME_FLOORS[:-1], home=True),
    "kitchen": Kind("homes:kitchen", 0.8, (13, 45), (2.3, 3.0), ("tile", "vinyl", "stone", "wood_floor"), home=True),
    "office": Kind("workplaces:office", 2.4, (22, 130), (2.5, 3.6), _WORK_FLOORS),
    "meeting_room": Kind("workplaces:meeting_room", 1.2, (24, 80), (2.5, 3.4), _WORK_FLOORS),
    "classroom": Kind("workplaces:classroom", 1.3, (40, 120), (2.7, 3.9), _WORK_FLOORS, aspect=(1.0, 1.5)),
    "shop": Kind("public:shop", 1.1, (30, 200), (2.7, 5.0), _PUBLIC_FLOORS, windowed_walls=(0, 0, 1)),
    "lobby": Kind("public:lobby", 0.8, (22, 170), (2.6, 5.0), (*_PUBLIC_FLOORS, "carpet"), aspect=(1.0, 4.5)),
    "care_room": Kind("homes:care_room", 0.6, (14, 38), (2.4, 3.0), ("vinyl", "vinyl", "wood_floor"), home=True),
}
