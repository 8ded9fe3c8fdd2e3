"""The words in the names of files and folders."""

import re
import unicodedata

_GENERAL = frozenset(
    {"asset", "model", "mesh", "object", "prop", "library", "data", "file", "download", "desktop", "document"}
    | {"tmp", "temp", "source", "export", "texture", "gltf", "glb", "obj", "my", "own"}
)


def words_of(name: str) -> list[str]:
    """In lower case: `WoodFloor043_2K` gives wood, floor, 043, 2 and k."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", name))
    return re.findall(r"[^\W\d_]+|\d+", spaced.lower())


def singular(word: str) -> str:
    """Good enough to compare two words that both went through it."""
    for plural, ending in (("ss", "ss"), ("us", "us"), ("lves", "lf"), ("ies", "y"), ("sses", "ss")):
        if word.endswith(plural):
            return word.removesuffix(plural) + ending
    return re.sub(r"(?<=ch|sh)es$|(?<=x)es$|(?<=..)s$", "", word)


def is_general(folder: str) -> bool:
    """Whether a folder's name, such as `my_models` or `3D`, says nothing of what it holds."""
    words = [singular(word) for word in words_of(folder) if word.isalpha() and len(word) > 1]
    return not words or words[-1] in _GENERAL or words[0] in ("my", "tmp")
