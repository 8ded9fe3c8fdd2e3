"""What a model is, from its name and its folders' names."""

import re
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from theodore_gen.assets.names import is_general, singular, words_of
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.rooms.clutter.catalogue import CLUTTER
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.scene.classes import CLASSES, STRUCTURE_CLASSES, is_new


class Role(NamedTuple):
    class_name: str
    kind: str = ""
    """Of our catalogues, if the name says that much."""


_SYNONYMS = {
    "chair": "seat",
    "office_chair": "desk_chair swivel_chair",
    "bar_stool": "barstool bar_chair",
    "armchair": "arm_chair recliner lounge_chair",
    "pouf": "ottoman puff footstool",
    "sofa": "couch settee loveseat",
    "care_bed": "hospital_bed nursing_bed",
    "desk": "desk_table",
    "nightstand": "bedside_table night_stand",
    "tv_stand": "tv_cabinet television_cabinet",
    "sideboard": "cabinet",
    "dresser": "chest_of_drawer drawer_cabinet commode",
    "wardrobe": "cupboard closet",
    "bookcase": "bookshelf shelf shelving",
    "wall_cabinets": "upper_cabinet upper_corner_cabinet upper_shelf_cabinet",
    "whiteboard": "white_board",
    "fridge": "refrigerator freezer",
    "tv": "television screen",
    "monitor": "imac",
    "lamp": "light lantern",
    "wall_lamp": "wall_light sconce wall_spotlight",
    "pendant_lamp": "chandelier chandelier_lamp hanging_light hanging_lamp",
    "ceiling_lamp": "ceiling_light",
    "wheeled_walker": "rollator walker",
    "pushchair": "stroller pram",
    "plant": "cactus orchid tulip lily yucca ficus bamboo bonsai flower spathiphyllum",
    "cup": "mug",
    "bin": "dustbin trash_can trashcan",
    "box": "cardboard_box",
    "soft_toy": "teddy_bear",
    "shoes": "sneaker slipper",
    "pet": "cat dog bulldog",
    "picture": "painting",
    "furniture": "table_tennis pool_table football_table changing_table",
    "decoration": "decor clutter table_tennis_bat coffee_machine",
    "person": "people human man woman male female boy girl character",
}
_ROLES = {entry.name: Role(entry.name) for entry in CLASSES}
_ROLES |= {kind: Role(entry.class_name, kind) for kind, entry in FURNITURE.items()}
_ROLES |= {kind: Role(entry.class_name, kind) for kind, entry in CLUTTER.items()}
_ROLES |= {other: _ROLES[name] for name, others in _SYNONYMS.items() for other in others.split()}
_PHRASES = {tuple(map(singular, words_of(name))): role for name, role in _ROLES.items()}
_AFTERTHOUGHT = {"with", "on", "for", "and"}
_NOT_MODELS = ("person", *STRUCTURE_CLASSES)


def role_named(name: str) -> Role | None:
    """If the name as a whole is one of ours."""
    return _PHRASES.get(tuple(map(singular, words_of(name))))


def role_in(name: str) -> Role | None:
    """By the last thing that the name mentions: a "table lamp with cord" is a lamp."""
    words = [singular(word) for word in words_of(name) if not word.isdigit()]
    words = words[: next((place for place, word in enumerate(words) if place and word in _AFTERTHOUGHT), None)]
    spans = [(start, end) for end in range(len(words), 0, -1) for start in range(max(0, end - 3), end)]
    roles = [role for start, end in spans if (role := _PHRASES.get(tuple(words[start:end])))]
    # "Sofa, 2 seats" is no chair, and "mannequin, male" no person.
    vague = (Role("chair"), *map(Role, _NOT_MODELS))
    return min(roles, key=lambda role: vague.index(role) + 1 if role in vague else 0, default=None)


def class_of(name: str) -> str | None:
    return role.class_name if (role := role_in(name)) else None


def new_class_name(name: str) -> str:
    """Letters, digits and underscores, which every export can hold."""
    cleaned = "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", name).lower()))
    if not 0 < len(cleaned) <= 64 or cleaned == "all" or cleaned.startswith("person_"):
        raise UnreadableError(f"{name[:70]!r} cannot be the name of a class. Rename its folder")
    return cleaned


def stated_role(class_name: str, title: str) -> Role:
    """A stated class is taken at its word, even if one of our kinds has that name. The title may give the kind."""
    return _refined(_allowed(Role(new_class_name(class_name))), role_in(title))


def _refined(role: Role, by_name: Role | None) -> Role:
    if by_name and by_name.class_name == role.class_name and role.kind in ("", role.class_name):
        return by_name
    return _ROLES[role.class_name] if not role.kind and not is_new(role.class_name) else role


def _allowed(role: Role) -> Role:
    if role.class_name in _NOT_MODELS:
        raise UnreadableError(
            f"a model cannot be of the class {role.class_name}: people come from body models, and walls and floors "
            "from a whole room"
        )
    return role


def role_of_file(folders: Sequence[str], stem: str, named_alone: bool) -> Role:
    """`folders` start with the one that the user named, or with the file's own if they named that."""
    by_name = role_in(stem)
    by_name = by_name if by_name and by_name.class_name not in STRUCTURE_CLASSES else None
    ours = [role for folder in folders if (role := role_named(folder)) and role.class_name not in STRUCTURE_CLASSES]
    fresh = [folder for folder in (*folders[1:], *folders[: not (named_alone and by_name)]) if not is_general(folder)]
    # A download such as `arm_chair_01_2k.gltf/` is the folder of one model, not of a class.
    first = fresh[0] if fresh else next((folder for folder in folders if folder.lower().endswith(".gltf")), "")
    download = role_in(first) if re.search(r"\d", first) else None
    if ours:
        role = ours[-1]
    elif download and download.class_name not in _NOT_MODELS:
        role = download
    elif fresh:
        role = role_named(fresh[0]) or Role(new_class_name(fresh[0]))
    elif by_name:
        role = by_name
    else:
        raise UnreadableError("nothing says what it is. Put it in a folder that is named for its class, such as chair")
    return _refined(_allowed(role), by_name)
