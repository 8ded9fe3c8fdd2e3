"""Every kind of clutter. A new kind is one builder and one line here."""

from collections.abc import Callable
from dataclasses import dataclass

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng
from theodore_gen.rooms.clutter import (
    bags,
    containers,
    electronics,
    hangings,
    household,
    kitchenware,
    laundry,
    mannequins,
    ornaments,
    pets,
    plants,
    stationery,
)
from theodore_gen.rooms.clutter.forms import Parts
from theodore_gen.scene.anchors import Placement
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece


@dataclass(frozen=True)
class Clutter:
    build: Callable[[Rng, Finishes], Parts]
    class_name: str = "decoration"


CLUTTER = {
    "laptop": Clutter(electronics.laptop),
    "keyboard": Clutter(electronics.keyboard),
    "mouse": Clutter(electronics.mouse),
    "phone": Clutter(electronics.phone),
    "desk_phone": Clutter(electronics.desk_phone),
    "remote": Clutter(electronics.remote),
    "headphones": Clutter(electronics.headphones),
    "cable": Clutter(electronics.cable),
    "floor_cable": Clutter(electronics.floor_cable),
    "computer_tower": Clutter(electronics.computer_tower, "furniture"),
    "printer": Clutter(electronics.printer, "furniture"),
    "cash_register": Clutter(electronics.cash_register, "furniture"),
    "papers": Clutter(stationery.papers),
    "notebook": Clutter(stationery.notebook),
    "book": Clutter(stationery.book),
    "book_stack": Clutter(stationery.book_stack),
    "folder_stack": Clutter(stationery.folder_stack),
    "pen_pot": Clutter(stationery.pen_pot),
    "cup": Clutter(kitchenware.cup),
    "bottle": Clutter(kitchenware.bottle),
    "plate": Clutter(kitchenware.plate),
    "pizza_boxes": Clutter(kitchenware.pizza_boxes),
    "dish_pile": Clutter(kitchenware.dish_pile),
    "bowl": Clutter(kitchenware.bowl),
    "fruit_bowl": Clutter(kitchenware.fruit_bowl),
    "pot": Clutter(kitchenware.pot),
    "kettle": Clutter(kitchenware.kettle),
    "toaster": Clutter(kitchenware.toaster),
    "microwave": Clutter(kitchenware.microwave, "furniture"),
    "vase": Clutter(ornaments.vase),
    "candle": Clutter(ornaments.candle),
    "photo_frame": Clutter(ornaments.photo_frame),
    "pill_box": Clutter(ornaments.pill_box),
    "tissue_box": Clutter(ornaments.tissue_box),
    "soft_toy": Clutter(ornaments.soft_toy),
    "helmet": Clutter(ornaments.helmet),
    "toys": Clutter(ornaments.toys),
    "small_plant": Clutter(plants.small_plant, "plant"),
    "floor_plant": Clutter(plants.floor_plant, "plant"),
    "box": Clutter(containers.storage_box, "furniture"),
    "box_stack": Clutter(containers.box_stack, "furniture"),
    "bin": Clutter(containers.waste_bin, "furniture"),
    "basket": Clutter(containers.basket),
    "laundry_basket": Clutter(containers.laundry_basket, "furniture"),
    "backpack": Clutter(bags.backpack),
    "handbag": Clutter(bags.handbag),
    "shopping_bag": Clutter(bags.shopping_bag),
    "suitcase": Clutter(bags.suitcase),
    "hanging_bag": Clutter(bags.hanging_bag),
    "laundry_heap": Clutter(laundry.laundry_heap),
    "dropped_coat": Clutter(laundry.dropped_coat),
    "folded_clothes": Clutter(laundry.folded_clothes),
    "cushion": Clutter(laundry.cushion),
    "shoes": Clutter(laundry.shoes),
    "hanging_coat": Clutter(laundry.hanging_coat),
    "coat_stand": Clutter(laundry.coat_stand, "furniture"),
    "mannequin": Clutter(mannequins.mannequin),
    "pet": Clutter(pets.pet),
    "umbrella_stand": Clutter(household.umbrella_stand, "furniture"),
    "fan": Clutter(household.fan, "furniture"),
    "vacuum_cleaner": Clutter(household.vacuum_cleaner, "furniture"),
    "picture": Clutter(hangings.picture),
    "poster": Clutter(hangings.poster),
    "advert": Clutter(hangings.advert),
    "clock": Clutter(hangings.clock),
    "mirror": Clutter(hangings.mirror),
    "notice_board": Clutter(hangings.notice_board),
}


def build_clutter(kind: str, rng: Rng, finishes: Finishes) -> Piece:
    if kind not in CLUTTER:
        raise TheodoreError(f"There is no clutter called {kind!r}. Use one of: {', '.join(CLUTTER)}.")
    parts = CLUTTER[kind].build(rng, finishes)
    mesh = merge(part for part in parts if isinstance(part, Mesh))
    anchors = tuple(part for part in parts if isinstance(part, Placement))
    return Piece(CLUTTER[kind].class_name, kind.replace("_", " "), mesh, anchors)
