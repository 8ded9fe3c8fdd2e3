"""What lies about in each kind of room."""

from dataclasses import replace

from theodore_gen.rooms.dressing import Mess


def _weights(often: str, sometimes: str = "", seldom: str = "") -> dict[str, float]:
    return {kind: weight for kinds, weight in ((often, 3.0), (sometimes, 1.2), (seldom, 0.4)) for kind in kinds.split()}


_MEAL = _weights("plate", "bowl papers", "laptop book notebook")
_WORK = _weights("papers notebook laptop", "book")
_COOKING = _weights("pot plate cup bottle bowl", "kettle toaster microwave fruit_bowl dish_pile", "small_plant papers")
_FEAST = _weights("plate cup bottle dish_pile pizza_boxes", "bowl fruit_bowl box pot", "tissue_box shopping_bag")
_GEAR = _weights("cable laptop", "monitor keyboard backpack headphones computer_tower", "desk_phone handbag desk_lamp")
_LEFT_ABOUT = _weights("", "dropped_coat", "helmet soft_toy handbag shopping_bag")
"""Soft and round things, which on a desk pass for someone bent over it."""
_SILL = {"window": _weights("small_plant", "vase bottle candle", "photo_frame cup")}
_BAGS = _weights("backpack", "handbag shopping_bag", "suitcase dropped_coat")

LIVING_ROOM = Mess(
    places=_MEAL,
    surfaces=_weights(
        "book book_stack cup papers",
        "remote vase candle photo_frame small_plant bottle fruit_bowl bowl",
        "phone laptop tissue_box headphones box table_lamp",
    ),
    floor=_weights(
        "box floor_plant", "basket toys shoes bin laundry_basket laundry_heap floor_cable", "fan vacuum_cleaner pet"
    ),
    walls=_weights("gallery shelves", "picture", "clock mirror coat_rail wall_lamp"),
    bags=_weights("handbag shoes", "backpack shopping_bag cushion"),
    overhead=_weights("plant", "mobile"),
    heaps=(_FEAST,),
    amount=1.25,
    hosts={**_SILL, "counter": _COOKING},
)
BEDROOM = replace(
    LIVING_ROOM,
    surfaces=_weights("book folded_clothes", "book_stack cup bottle photo_frame phone box soft_toy", "tissue_box vase"),
    floor=_weights("laundry_heap shoes", "box laundry_basket toys suitcase backpack bin", "fan pet floor_cable"),
    walls=_weights("gallery shelves", "posters picture coat_rail", "mirror notices clock wall_lamp"),
    places=_WORK,
    coats=0.45,
)
KITCHEN = replace(
    LIVING_ROOM,
    surfaces=_weights("cup bottle plate bowl", "fruit_bowl papers pot", "vase phone candle small_plant box"),
    floor=_weights("bin box shopping_bag", "basket", "pet laundry_basket vacuum_cleaner box_stack shoes"),
    walls=_weights("shelves", "gallery cabinets notice_board", "picture clock notices coat_rail"),
    hosts={**_SILL, "counter": _COOKING, "island": _COOKING},
)
CARE_ROOM = replace(
    LIVING_ROOM,
    surfaces=_weights("cup pill_box photo_frame bottle", "tissue_box vase book papers folded_clothes remote soft_toy"),
    floor=_weights("bin shoes", "laundry_basket laundry_heap floor_plant basket box", "suitcase fan"),
    coats=0.25,
)
OFFICE = Mess(
    places=_WORK,
    surfaces=_weights(
        "papers folder_stack cable",
        "cup bottle book book_stack notebook box pen_pot desk_phone",
        "laptop phone headphones small_plant printer tissue_box backpack",
    )
    | _LEFT_ABOUT,
    floor=_weights(
        "box box_stack bin", "computer_tower floor_cable backpack", "fan coat_stand suitcase umbrella_stand"
    ),
    walls=_weights("notices shelves", "posters notice_board whiteboard cabinets", "gallery coat_rail clock"),
    bags=_weights("backpack", "handbag computer_tower bin", "shopping_bag floor_cable dropped_coat"),
    overhead=_weights("cables", "projector mobile sign plant"),
    coats=0.22,
    heaps=(_GEAR,),
    amount=1.1,
    hosts=_SILL,
)
MEETING_ROOM = replace(
    OFFICE,
    surfaces=_weights(
        "papers cup notebook",
        "bottle phone cable plate laptop folder_stack book",
        "desk_phone pen_pot box bowl backpack",
    )
    | _LEFT_ABOUT,
    floor=_weights("bin", "box backpack floor_cable coat_stand", "box_stack umbrella_stand suitcase"),
    walls=_weights("notices posters", "notice_board whiteboard gallery coat_rail", "shelves clock"),
    bags=_BAGS,
    heaps=(_FEAST, _FEAST, _GEAR),
)
CLASSROOM = replace(
    MEETING_ROOM, surfaces=_weights("papers book notebook", "bottle pen_pot book_stack phone", "folder_stack box cup")
)
LAB = replace(
    OFFICE,
    surfaces=_weights(
        "cable box papers",
        "bottle folder_stack laptop keyboard computer_tower notebook pen_pot book_stack cup",
        "printer microwave desk_lamp headphones basket backpack",
    )
    | _LEFT_ABOUT,
    floor=_weights("box box_stack floor_cable", "bin computer_tower basket", "fan suitcase backpack coat_stand"),
    walls=_weights("shelves", "cabinets notices posters whiteboard", "notice_board coat_rail clock"),
    amount=1.35,
)
LOBBY = Mess(
    places=_weights("papers", "plate laptop book"),
    surfaces=_weights("papers", "cup small_plant vase book bottle", "desk_phone pen_pot box"),
    floor=_weights("bin floor_plant", "umbrella_stand box suitcase coat_stand", "box_stack"),
    walls=_weights("posters notices notice_board", "gallery coat_rail", "picture clock mirror wall_lamp"),
    bags=_weights("suitcase backpack handbag shopping_bag"),
    overhead=_weights("sign", "mobile plant", "projector cables"),
    hosts=_SILL,
)
CANTEEN = replace(
    LOBBY,
    places=_weights("plate", "bowl", "papers laptop"),
    surfaces=_weights("cup bottle plate", "bowl phone papers", "vase tissue_box fruit_bowl"),
    walls=_weights("gallery", "posters notices notice_board coat_rail shelves picture", "clock wall_lamp"),
    bags=_BAGS,
    coats=0.25,
    heaps=(_FEAST,),
    hosts={**_SILL, "counter": _COOKING},
)
GROCERY = Mess(
    places=_weights("papers"),
    surfaces=_weights("box bottle", "fruit_bowl basket tissue_box", "small_plant"),
    floor=_weights("box box_stack basket", "", "bin"),
    walls=_weights("adverts shelves", "notices posters", "clock notice_board"),
    bags=_weights("basket box"),
    overhead=_weights("sign", "", "mobile projector"),
    hosts=_SILL,
)
BOUTIQUE = replace(
    GROCERY,
    surfaces=_weights("folded_clothes", "handbag shoes", "box vase"),
    floor=_weights("box shoes", "shopping_bag basket suitcase"),
    walls=_weights("posters adverts shelves coat_rail", "mirror gallery"),
    bags=_weights("shopping_bag"),
)
