"""`dataset.json`: what a dataset is made from, and how many frames it has once it is complete."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import orjson

from theodore_gen.dataset.layout import MANIFEST
from theodore_gen.errors import TheodoreError
from theodore_gen.scene.classes import CLASSES, ObjectClass

FORMAT = "theodore-gen"
FORMAT_VERSION = 1
_SIZE_LIMIT = 128 << 20
_ASSET_KEYS = ("kind", "name", "label", "sha256", "credit")
_MOST_ASSET_LINES = 8


@dataclass(frozen=True)
class Manifest:
    content_version: int
    frames: int
    config: dict[str, Any]
    """The resolved config, as JSON values."""
    classes: tuple[ObjectClass, ...] = field(default=CLASSES)
    assets: tuple[dict[str, str], ...] = ()
    """The kind, name, label, sha256 and credit of each of the user's assets."""

    @property
    def frames_per_scene(self) -> int:
        return int(self.config["frames_per_scene"])

    @property
    def scene_count(self) -> int:
        return -(-self.frames // self.frames_per_scene)

    def frames_in(self, scene: int) -> int:
        """Only the last scene may be short."""
        return max(0, min(self.frames_per_scene, self.frames - scene * self.frames_per_scene))

    def to_bytes(self) -> bytes:
        content = asdict(self) | {"classes": [entry._asdict() for entry in self.classes]}
        options = orjson.OPT_INDENT_2 | orjson.OPT_APPEND_NEWLINE
        return orjson.dumps({"format": FORMAT, "format_version": FORMAT_VERSION, **content}, option=options)

    def differences(self, asked: "Manifest") -> list[str]:
        """Why `asked` would make other scenes than this does: a line for each cause."""
        lines = list(_differences(self.config, asked.config, "")) + _asset_differences(self.assets, asked.assets)
        if self.content_version != asked.content_version:
            versions = f"{self.content_version} in the dataset, {asked.content_version} in this generator"
            lines.insert(0, f"content version: {versions}, whose scenes differ")
        return lines


def read_manifest(root: Path) -> Manifest:
    path = root / MANIFEST
    if not path.is_file():
        cause = f"it holds no {MANIFEST}" if root.is_dir() else "there is no such folder"
        raise TheodoreError(f"{root} is not a dataset: {cause}. Name the folder that `theodore generate` wrote.")
    try:
        if path.stat().st_size > _SIZE_LIMIT:
            raise ValueError(f"it is over {_SIZE_LIMIT >> 20} MB")
        return _parse(orjson.loads(path.read_text("utf-8-sig")), root)
    except (ValueError, TypeError, KeyError) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else str(error)
        raise TheodoreError(
            f"{path} is damaged or was not written by theodore-gen ({cause}). Restore it, or choose another folder."
        ) from None


def _parse(content: Any, root: Path) -> Manifest:
    if content["format"] != FORMAT:
        raise ValueError(f"its format is not {FORMAT}")
    if content["format_version"] != FORMAT_VERSION:
        raise TheodoreError(
            f"{root} is stored in format {content['format_version']}, and this theodore-gen reads format "
            f"{FORMAT_VERSION}. Install the version that wrote it, or a later one."
        )
    config = content["config"]
    for name, value, least in (
        ("frames", content["frames"], 1),
        ("frames_per_scene", config["frames_per_scene"], 1),
        ("val_every", config["val_every"], 2),
    ):
        if type(value) is not int or value < least:
            raise ValueError(f"{name} is not a whole number from {least}")
    classes = tuple(ObjectClass(entry["id"], entry["name"], tuple(entry["colour"])) for entry in content["classes"])
    assets = tuple({key: str(entry[key]) for key in _ASSET_KEYS} for entry in content.get("assets", ()))
    return Manifest(content["content_version"], content["frames"], config, classes, assets)


def _asset_differences(stored: tuple[dict[str, str], ...], asked: tuple[dict[str, str], ...]) -> list[str]:
    if stored and not asked:
        return [f"assets: {len(stored):,} in the dataset, none now. Name them again with --assets"]
    before, now = ({tuple(entry.values()): entry["name"] for entry in side} for side in (stored, asked))
    gone, new = ({side[key] for key in side.keys() - other.keys()} for side, other in ((before, now), (now, before)))
    lines = [
        f"asset {name}: {'new' if name not in gone else 'changed' if name in new else 'in the dataset, missing now'}"
        for name in sorted(gone | new)
    ]
    rest = len(lines) - _MOST_ASSET_LINES
    return lines[:_MOST_ASSET_LINES] + [f"... and {rest:,} more assets"] * (rest > 0)


def _differences(stored: Any, asked: Any, key: str) -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(asked, dict):
        for name in stored | asked:
            yield from _differences(stored.get(name), asked.get(name), f"{key}.{name}" if key else name)
    elif stored != asked:
        yield f"{key}: {orjson.dumps(stored).decode()} in the dataset, {orjson.dumps(asked).decode()} now"
