"""Every kind of furniture, as blocks of its usual size."""

import math
from collections.abc import Callable
from functools import partial

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng
from theodore_gen.scene.anchors import Berth, Bulb, Desk, Grip, Hook, Placement, Seat, Station, Surface
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box

Parts = tuple[list[Mesh], list[Placement]]


def _seat(w: float, d: float, h: float, m: Material, back: float = 0.4) -> Parts:
    count = max(1, int(w / 0.6))
    parts = [box((w, d, h), m)] + ([box((w - 0.01, 0.05, back), m, (0, 0.03 - d / 2, h))] if back else [])
    xs = [(i + 0.5) * w / count - w / 2 for i in range(count)]
    anchors: list[Placement] = [Seat((x, 0.03, h), width=w / count, depth=d - 0.06, back_height=back) for x in xs]
    if d > 0.7 and w > 1.6:
        anchors.append(Berth((0, 0.03, h), math.pi / 2, width=d - 0.06, length=w))
    return parts, anchors


def _bed(w: float, d: float, h: float, m: Material) -> Parts:
    return [box((w, d, h), m)], [Berth((0, 0, h), width=w, length=d)]


def _table(w: float, d: float, h: float, m: Material, sides: int = 2) -> Parts:
    legs = [
        box((0.04, 0.04, h - 0.03), m, (x * (w / 2 - 0.03), y * (d / 2 - 0.03), 0)) for x in (-1, 1) for y in (-1, 1)
    ]
    count = max(1, int(w / 0.65)) if sides == 2 else 1
    desks = [
        Desk(
            ((i + 0.5) * w / count - w / 2, y * d / 2, h),
            yaw,
            width=w / count - 0.1,
            depth=d / sides,
            clearance=h - 0.03,
        )
        for i in range(count)
        for y, yaw in ((1, math.pi), (-1, 0.0))[:sides]
    ]
    return [box((w, d, 0.03), m, (0, 0, h - 0.03)), *legs], [Surface((0, 0, h), width=w, depth=d), *desks]


def _case(w: float, d: float, h: float, m: Material) -> Parts:
    station = Station((0, d / 2 + 0.4, 0), math.pi, use="reach", distance=0.4, heights=(0.4, min(h, 1.7)))
    return [box((w, d, h), m)], [Surface((0, 0, h), width=w, depth=d), station]


def _block(w: float, d: float, h: float, m: Material) -> Parts:
    return [box((w, d, h), m)], []


def _on_wall(w: float, d: float, h: float, m: Material) -> Parts:
    return [box((w, d, h), m, (0, d / 2, 0))], [Hook((0, d, h / 2))] if h < 0.11 else []


def _lamp(w: float, d: float, h: float, m: Material, y: float = 0.0, hangs: bool = False) -> Parts:
    z = -h if hangs else 0.0
    shade = plain((0.8, 0.8, 0.75), casts_shadow=False)
    bulb = Bulb((0, y, z + 0.02 if hangs else h - 0.05), radius=0.05, downwards=h < 0.11)
    return [box((w, d, h), shade, (0, y, z))], [bulb]


def _rolling(w: float, d: float, h: float, m: Material, seat: bool = False) -> Parts:
    parts, anchors = _seat(w, d, 0.5, m, h - 0.5)
    return parts, [Grip((0, -d / 2, h), span=0.45), *(anchors if seat else [])]


_backless, _desk, _low = partial(_seat, back=0.0), partial(_table, sides=1), partial(_table, sides=0)
_hanging = partial(_lamp, hangs=True)
FURNITURE: dict[str, tuple[str, Callable[[float, float, float, Material], Parts], float, float, float]] = {
    "dining_chair": ("chair", _seat, 0.45, 0.5, 0.46),
    "office_chair": ("chair", _seat, 0.6, 0.56, 0.48),
    "school_chair": ("chair", _seat, 0.42, 0.46, 0.44),
    "folding_chair": ("chair", _seat, 0.45, 0.48, 0.45),
    "plastic_chair": ("chair", _seat, 0.54, 0.52, 0.44),
    "stool": ("chair", _backless, 0.36, 0.36, 0.45),
    "bar_stool": ("chair", _backless, 0.4, 0.4, 0.72),
    "bench": ("furniture", _backless, 1.5, 0.42, 0.45),
    "waiting_seats": ("chair", _seat, 1.8, 0.56, 0.45),
    "armchair": ("armchair", _seat, 0.85, 0.8, 0.44),
    "pouf": ("furniture", _backless, 0.5, 0.5, 0.4),
    "sofa": ("sofa", _seat, 2.1, 0.9, 0.44),
    "corner_sofa": ("sofa", _seat, 2.6, 1.6, 0.44),
    "bed": ("bed", _bed, 1.7, 2.1, 0.52),
    "single_bed": ("bed", _bed, 1.0, 2.1, 0.5),
    "care_bed": ("bed", _bed, 1.02, 2.15, 0.6),
    "dining_table": ("table", _table, 1.6, 0.9, 0.75),
    "round_table": ("table", _table, 1.1, 1.1, 0.75),
    "coffee_table": ("table", _low, 1.1, 0.6, 0.42),
    "side_table": ("table", _low, 0.45, 0.45, 0.55),
    "desk": ("table", _desk, 1.4, 0.7, 0.74),
    "school_desk": ("table", _desk, 0.7, 0.5, 0.73),
    "meeting_table": ("table", _table, 2.8, 1.2, 0.74),
    "display_table": ("table", _case, 1.4, 0.8, 0.8),
    "nightstand": ("furniture", _case, 0.45, 0.4, 0.52),
    "tv_stand": ("furniture", _case, 1.5, 0.42, 0.48),
    "sideboard": ("furniture", _case, 1.6, 0.45, 0.82),
    "dresser": ("furniture", _case, 1.0, 0.48, 0.9),
    "wardrobe": ("furniture", _case, 1.5, 0.6, 2.05),
    "bookcase": ("furniture", _case, 0.9, 0.32, 1.9),
    "filing_cabinet": ("furniture", _case, 0.45, 0.6, 1.05),
    "lockers": ("furniture", _case, 1.2, 0.5, 1.8),
    "shop_shelf": ("furniture", _case, 2.0, 0.5, 1.9),
    "shop_gondola": ("furniture", _case, 2.4, 0.9, 1.5),
    "clothes_rack": ("furniture", _case, 1.3, 0.55, 1.5),
    "kitchen_counter": ("furniture", _case, 2.4, 0.62, 0.9),
    "kitchen_island": ("furniture", _case, 1.6, 0.9, 0.9),
    "wall_cabinets": ("furniture", _on_wall, 1.8, 0.35, 0.7),
    "reception_counter": ("furniture", _case, 2.2, 0.8, 1.1),
    "checkout": ("furniture", _case, 2.0, 0.75, 0.88),
    "partition": ("furniture", _block, 1.4, 0.3, 1.5),
    "lectern": ("furniture", _case, 0.6, 0.45, 1.15),
    "copier": ("furniture", _case, 0.7, 0.65, 1.1),
    "vending_machine": ("furniture", _case, 0.9, 0.8, 1.83),
    "radiator": ("furniture", _on_wall, 1.0, 0.12, 0.6),
    "whiteboard": ("furniture", _on_wall, 1.8, 0.08, 1.1),
    "coat_rail": ("furniture", _on_wall, 0.8, 0.08, 0.1),
    "wall_shelf": ("furniture", _on_wall, 0.9, 0.22, 0.2),
    "fridge": ("fridge", _case, 0.6, 0.66, 1.8),
    "display_fridge": ("fridge", _case, 1.2, 0.72, 1.95),
    "tv": ("tv", _block, 1.1, 0.24, 0.72),
    "wall_tv": ("tv", _on_wall, 1.2, 0.08, 0.7),
    "monitor": ("tv", _block, 0.55, 0.2, 0.45),
    "floor_lamp": ("lamp", _lamp, 0.4, 0.4, 1.6),
    "table_lamp": ("lamp", _lamp, 0.28, 0.28, 0.45),
    "desk_lamp": ("lamp", _lamp, 0.16, 0.3, 0.45),
    "wall_lamp": ("lamp", partial(_lamp, y=0.09), 0.18, 0.18, 0.25),
    "pendant_lamp": ("lamp", _hanging, 0.4, 0.4, 0.55),
    "ceiling_lamp": ("lamp", _hanging, 0.4, 0.4, 0.12),
    "ceiling_panel": ("lamp", _hanging, 0.6, 0.6, 0.04),
    "spot_lamp": ("lamp", _hanging, 0.1, 0.1, 0.05),
    "wheeled_walker": ("wheeled_walker", _rolling, 0.59, 0.66, 0.88),
    "trolley": ("furniture", _rolling, 0.55, 0.95, 1.0),
    "pushchair": ("furniture", _rolling, 0.55, 0.9, 1.02),
    "wheelchair": ("chair", partial(_rolling, seat=True), 0.65, 1.0, 0.92),
}


def build_furniture(
    kind: str, rng: Rng, finishes: Finishes, width: float | None = None, depth: float | None = None
) -> Piece:
    """One piece of a kind of `FURNITURE`."""
    class_name, builder, usual_width, usual_depth, height = FURNITURE[kind]
    parts, anchors = builder(width or usual_width, depth or usual_depth, height, finishes.shared("wood"))
    return Piece(class_name, kind.replace("_", " "), merge(parts), tuple(anchors))
