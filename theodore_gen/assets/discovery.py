"""From the paths that the user names to baked assets."""

import contextlib
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tqdm import tqdm

from theodore_gen.assets.asset import Asset, AssetSet
from theodore_gen.assets.baking import Outcome, bake, recall
from theodore_gen.assets.catalogue import IMAGES, KINDS, kind_named
from theodore_gen.assets.models.swatches import is_swatch
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import DAMAGE, Archive, Folder, UnreadableError, reason_for
from theodore_gen.errors import TheodoreError, command_line
from theodore_gen.workers import map_in_order, worker_count

_MOST_LINES = 20
_OTHER_MODELS = (".fbx", ".dae", ".3ds", ".blend", ".stl", ".ply", ".skp", ".usd", ".usdc", ".usdz", ".max")
_BYTES_A_WORKER = 4 << 20
"""Less is read sooner than a process starts."""


@dataclass
class Survey:
    """What some paths hold."""

    assets: list[Asset] = field(default_factory=list)
    faults: list[str] = field(default_factory=list)
    """A line for each file that cannot be used, with the reason."""
    notes: list[str] = field(default_factory=list)
    unused: list[str] = field(default_factory=list)
    """The files that no kind takes and no asset names."""

    def asset_set(self) -> AssetSet:
        """In an order that neither the order of the paths nor the place of their folders changes, without repeats."""
        ordered = sorted(self.assets, key=lambda asset: (asset.kind, asset.sha256, asset.label, asset.name))
        unique = {(asset.kind, asset.cache_name, asset.label, repr(asset.facts)): asset for asset in ordered}
        return AssetSet.of(tuple(unique.values()))


def import_assets(paths: Sequence[Path], workers: int | None = None) -> AssetSet:
    """Reads and checks every file. Notes go to stderr; files that cannot be used raise one error that names them."""
    found = survey(paths, workers)
    listing = command_line("assets", *paths)
    if found.faults:
        count = f"{len(found.faults)} files" if found.faults[1:] else "A file"
        lines = "\n  ".join([f"{count} among the assets cannot be used:", *_abridged(found.faults, listing)])
        raise TheodoreError(f"{lines}\nPut that right, or move {'them' if found.faults[1:] else 'it'} elsewhere.")
    for note in _abridged(found.notes, listing):
        print(note, file=sys.stderr)
    return found.asset_set()


def _abridged(lines: list[str], listing: str) -> list[str]:
    rest = [f"... and {len(lines) - _MOST_LINES} more, which `{listing}` lists."]
    return lines[:_MOST_LINES] + rest * (len(lines) > _MOST_LINES)


def survey(paths: Iterable[str | os.PathLike[str]], workers: int | None = None) -> Survey:
    found = Survey()
    for path in dict.fromkeys(Path(path).expanduser() for path in paths):
        if not path.exists():
            raise TheodoreError(f"There is no file or folder {path}. Check the path given for the assets.")
        before = len(found.assets) + len(found.faults)
        unused = _read_all(sources := list(_sources(path, found)), found, workers)
        found.unused += [source.place for source in unused]
        for store in {source.store for source in sources}:
            if isinstance(store, Folder):
                store.remember_digests()
        if len(found.assets) + len(found.faults) == before:
            suffixes = " ".join(sorted({suffix for entry in KINDS.values() for suffix in entry.suffixes.split()}))
            found.faults.append(
                f"{path}: no asset was found there. These are read: {suffixes}; pictures only in a folder that is "
                "named for their category, such as wood_floor."
            )
        else:
            found.notes += _oversights(path, sources, unused)
    return found


def _oversights(path: Path, sources: list[Source], unused: list[Source]) -> Iterator[str]:
    """What the user probably expected to be used: a whole subfolder, or a model that is there in no other format."""
    used = set(sources) - set(unused)
    stems, folders = {source.stem for source in used}, {source.name.split("/")[0] for source in used}
    for source in unused:
        if source.suffix in _OTHER_MODELS and source.stem not in stems and not is_swatch(source):
            yield f"{source.place}: left out, as {source.suffix} is not read. Export it as glTF."
    pictures = Counter(s.name.split("/")[0] for s in unused if "/" in s.name and s.suffix in IMAGES.split())
    for folder in sorted(pictures.keys() - folders):
        yield f"{path / folder}: left out, as it holds no colour map under a category's name, such as wood_floor."


def _sources(path: Path, found: Survey) -> Iterator[Source]:
    """Every file, with ZIP archives opened as folders."""
    whole = path.is_dir()
    path = path if whole or not path.is_symlink() else path.resolve()
    folder = Folder(path if whole else path.parent)
    try:
        names = folder.files() if whole else [path.name]
    except (UnreadableError, OSError) as error:
        found.faults.append(f"{getattr(error, 'filename', path)}: {reason_for(error)}.")
        return
    for link in folder.outside_links:
        found.notes.append(f"{path / link}: left out, as it links to outside the folder. Give it its own --assets.")
    for name in names:
        source = Source(
            folder, name, (Path(os.path.normpath(Path(folder.place).absolute())).name,), named_alone=not whole
        )
        if source.suffix != ".zip":
            yield source
            continue
        try:
            archive = Archive(folder.root / name, source.place)
        except (UnreadableError, *DAMAGE) as error:
            found.faults.append(f"{source.place}: {reason_for(error)}.")
            continue
        above = (*source.above, *name[: -len(".zip")].split("/"))
        yield from (Source(archive, member, above) for member in archive.files())


def _read_all(sources: list[Source], found: Survey, workers: int | None) -> list[Source]:
    """Returns those that nothing took."""
    waiting = {(source.store, source.path): source for source in sources}
    for name, entry in KINDS.items():
        suffixes = entry.suffixes.split()
        claimed = list(_claimed(name, [source for source in waiting.values() if source.suffix in suffixes]))
        for source, outcome in _outcomes(name, claimed, workers):
            for path in (source.path, *outcome.named):
                waiting.pop((source.store, path), None)
            found.assets += outcome.assets
            found.notes += [f"{source.place}: {note}." for note in outcome.notes]
            found.faults += [f"{source.place}: {outcome.fault}."] * bool(outcome.fault)
    return list(waiting.values())


def _claimed(kind_name: str, sources: list[Source]) -> Iterator[Source]:
    for source in sources:
        kind = kind_named(kind_name)
        source = replace(source, limit=kind.limit)
        try:
            if kind.claims(source):
                yield source
        except (UnreadableError, *DAMAGE):
            yield source  # Reading it will give the reason.


def _outcomes(kind_name: str, sources: list[Source], workers: int | None) -> list[tuple[Source, Outcome]]:
    outcomes = {source: recall(kind_name, source) for source in sources}
    if fresh := [source for source, outcome in outcomes.items() if outcome is None]:
        size = sum(source.store.size(source.path) for source in fresh)
        count = worker_count(workers, min(len(fresh), size // _BYTES_A_WORKER))
        with contextlib.closing(map_in_order(bake, [(kind_name, source) for source in fresh], count)) as baked:
            title, delay = f"Preparing {kind_name} files, once", 0 if size > _BYTES_A_WORKER else 2
            bar = tqdm(baked, title, len(fresh), leave=False, delay=delay, disable=None)
            outcomes.update(zip(fresh, bar, strict=True))
    return [(source, outcome) for source, outcome in outcomes.items() if outcome]
