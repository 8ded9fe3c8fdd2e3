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
    packed: bool = False
    """Full of tables and chairs, with narrow walkways between them."""
    aspect: Point2 = (1.0, 1.7)
    """Length over width."""
    windowed_walls: tuple[int, ...] = (0, 1, 1, 1, 1, 2, 2)
    """One of these is the number of walls with windows."""


_HOME_FLOORS = ("wood_floor", "wood_floor", "wood_floor", "carpet", "vinyl", "tile")
_WORK_FLOORS = ("carpet", "carpet", "carpet", "vinyl", "vinyl", "wood_floor", "concrete")
_PUBLIC_FLOORS = ("tile", "tile", "vinyl", "vinyl", "stone", "concrete", "wood_floor")

KINDS = {
    "living_room": Kind("homes:living_room", 1.3, (18, 60), (2.4, 3.1), _HOME_FLOORS, home=True),
    "bedroom": Kind("homes:bedroom", 0.45, (10, 28), (2.3, 2.9), _HOME_FLOORS[:-1], home=True),
    "kitchen": Kind("homes:kitchen", 0.6, (13, 45), (2.3, 3.0), ("tile", "vinyl", "stone", "wood_floor"), home=True),
    "office": Kind("workplaces:office", 2.3, (32, 180), (2.5, 3.5), _WORK_FLOORS, packed=True),
    "lab": Kind("workplaces:lab", 1.0, (40, 140), (2.6, 3.6), (*_WORK_FLOORS, "vinyl", "tile"), packed=True),
    "meeting_room": Kind("workplaces:meeting_room", 1.2, (28, 100), (2.5, 3.3), _WORK_FLOORS, packed=True),
    "classroom": Kind("workplaces:classroom", 1.2, (52, 140), (2.6, 3.7), _WORK_FLOORS, packed=True, aspect=(1.0, 1.5)),
    "canteen": Kind("public:canteen", 0.7, (50, 200), (2.6, 4.2), _PUBLIC_FLOORS, packed=True),
    "shop": Kind("public:shop", 1.3, (40, 200), (2.7, 5.0), _PUBLIC_FLOORS, windowed_walls=(0, 0, 1)),
    "lobby": Kind("public:lobby", 0.7, (28, 200), (2.6, 5.0), (*_PUBLIC_FLOORS, "carpet"), aspect=(1.0, 3.5)),
    "care_room": Kind("homes:care_room", 0.45, (15, 42), (2.4, 3.0), ("vinyl", "vinyl", "wood_floor"), home=True),
}
