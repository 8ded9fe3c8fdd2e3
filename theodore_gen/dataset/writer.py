"""The right to add scenes to a dataset.

Each part holds a lock of the operating system while it lives. Parts take, test and remove those locks, and change
`dataset.json`, only while they hold the gate, so that any number may start or end at the same moment.
"""

import contextlib
import dataclasses
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from filelock import BaseFileLock, FileLock, Timeout

from theodore_gen.dataset import heartbeat, staging
from theodore_gen.dataset.durable import replace_file
from theodore_gen.dataset.inventory import extent, stored_frame_counts, unfinished_scenes
from theodore_gen.dataset.layout import GATE, MANIFEST, SCENES, WORK, is_system_file
from theodore_gen.dataset.manifest import Manifest, read_manifest
from theodore_gen.dataset.parts import WHOLE, Part, started_parts
from theodore_gen.errors import TheodoreError

_GATE_SECONDS = 600


@dataclass(frozen=True)
class DatasetWriter:
    root: Path
    manifest: Manifest
    part: Part

    def new_stage(self, scene: int) -> Path:
        return staging.new_stage(self.part.folder(self.root), scene)

    def commit(self, stage: Path) -> None:
        staging.commit(self.root, stage)

    def store(self, scene: int, batches: Iterable[Mapping[str, bytes]]) -> None:
        """Adds or replaces a scene, given what `encode_scene` yields."""
        stage = self.new_stage(scene)
        for files in batches:
            staging.write_files(stage, files)
        self.commit(stage)


def existing_manifest(root: Path, asked: Manifest) -> Manifest | None:
    """Of the dataset that `asked` continues; None for a new one. Refuses any other folder, and changes nothing."""
    if root.exists() and not root.is_dir():
        raise TheodoreError(f"{root} is a file. Name a new or empty folder for the dataset.")
    # Listed before the test for the manifest, which another part writes before anything else.
    names = [path.name for path in root.glob("*") if not is_system_file(path.name)]
    others = [name for name in names if name != GATE and not (name == WORK and (root / GATE).exists())]
    if not (root / MANIFEST).exists():
        if others:
            raise TheodoreError(
                f"{root} is not a dataset and is not empty: it holds {min(others)}. Name a new or empty folder."
            )
        return None
    stored = read_manifest(root)
    if differences := stored.differences(asked):
        raise TheodoreError(
            f"{root} holds a dataset that was made differently:\n"
            + "".join(f"  {line}\n" for line in differences)
            + "Name another folder, or continue with the settings and the generator that began it. "
            "It can still be read and exported."
        )
    return stored


@contextlib.contextmanager
def open_writer(root: Path, asked: Manifest, part: Part = WHOLE) -> Iterator[DatasetWriter]:
    """Begins or continues a dataset. Its length becomes `asked.frames`, unless frames beyond that are stored."""
    existing_manifest(root, asked)
    root.mkdir(parents=True, exist_ok=True)
    for rival in _rivals(root, part):
        _break_lock_if_lost(root, rival)
    with contextlib.ExitStack() as leaving:
        with _gate(root):
            existing_manifest(root, asked)
            has_company = _make_way(root, part)
            part.folder(root).mkdir(parents=True)
            lock = FileLock(part.lock_file(root))
            lock.acquire(blocking=False)
            pulse = heartbeat.Heartbeat(part.folder(root))
            leaving.callback(_leave, root, part, lock, pulse)
            pulse.start()
            manifest = _settle_manifest(root, asked, part, has_company)
        yield DatasetWriter(root, manifest, part)


@contextlib.contextmanager
def _gate(root: Path) -> Iterator[None]:
    try:
        held = FileLock(root / GATE).acquire(timeout=_GATE_SECONDS)
    except Timeout:
        raise TheodoreError(f"Another process has long held {root / GATE}. End it, and run this again.") from None
    with held:
        yield


def _is_live(root: Path, part: Part) -> bool:
    try:
        with FileLock(part.lock_file(root), blocking=False):
            return False
    except Timeout:
        return True


def _rivals(root: Path, part: Part) -> list[Part]:
    """The started parts that may own the same scenes."""
    return [other for other in started_parts(root) if other == part or other.count != part.count]


def _break_lock_if_lost(root: Path, part: Part) -> None:
    """Watches a lock from another machine until it is freed, its holder shows life, or it has long shown none."""
    first = heartbeat.last_beat(part.folder(root))
    deadline = time.monotonic() + heartbeat.SILENCE_SECONDS
    while first and not first.is_from_here:
        with _gate(root):
            if heartbeat.last_beat(part.folder(root)) != first or not _is_live(root, part):
                return
            if time.monotonic() > deadline:
                part.lock_file(root).unlink()
                return
        time.sleep(heartbeat.BEAT_SECONDS)


def _make_way(root: Path, part: Part) -> bool:
    """Refuses a live rival, and clears what dead ones left. Says whether other parts may be at work."""
    started, rivals = started_parts(root), _rivals(root, part)
    for rival in rivals:
        if _is_live(root, rival):
            who = "" if rival == WHOLE else f", as part {rival}"
            raise TheodoreError(f"Another process is writing to {root}{who}. Wait for it to end, or stop it.")
    for rival in rivals:
        _clear(root, rival)
    return any(_is_live(root, other) for other in started if other not in rivals)


def _settle_manifest(root: Path, asked: Manifest, part: Part, has_company: bool) -> Manifest:
    stored = existing_manifest(root, asked)
    if stored and stored.frames > asked.frames:
        needed = stored.frames if has_company else extent(stored, stored_frame_counts(root, stored))
        asked = dataclasses.replace(asked, frames=max(asked.frames, needed))
    if stored is None or stored.frames != asked.frames:
        replace_file(root / MANIFEST, asked.to_bytes(), part.folder(root) / MANIFEST)
    (root / SCENES).mkdir(exist_ok=True)
    return asked


def _clear(root: Path, part: Part) -> None:
    staging.clear_work(root, part.folder(root))
    part.lock_file(root).unlink(missing_ok=True)


def _leave(root: Path, part: Part, lock: BaseFileLock, pulse: heartbeat.Heartbeat) -> None:
    pulse.stop()
    # What cannot be tidied now, the next run tidies; an error here would hide the one that ended this run.
    with contextlib.suppress(OSError, TheodoreError), _gate(root):
        lock.release()
        if not pulse.is_superseded():
            _clear(root, part)
            _tidy(root, part)
    lock.release()


def _tidy(root: Path, part: Part) -> None:
    others, manifest = started_parts(root), read_manifest(root)
    stored = stored_frame_counts(root, manifest)
    if part == WHOLE and not stored:
        # A run that stored nothing does not tie the folder to its config.
        (root / SCENES).rmdir()
        (root / MANIFEST).unlink()
    elif unfinished_scenes(manifest, stored) or any(_is_live(root, other) for other in others):
        # The empty folder tells readers into how many parts the work was divided.
        part.folder(root).mkdir()
        return
    for other in others:
        _clear(root, other)
    shutil.rmtree(root / WORK)
