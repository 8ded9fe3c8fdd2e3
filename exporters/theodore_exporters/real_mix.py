"""`--real`: which of the user's labelled frames go where, how often, and under which classes."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

from theodore_exporters.classes import POSTURES, ClassMap
from theodore_exporters.options import Options
from theodore_exporters.real_scenes import RealFrame, RealScene
from theodore_exporters.stage import Stage
from theodore_gen.dataset.layout import Split
from theodore_gen.dataset.reader import Dataset
from theodore_gen.dataset.scene_record import checksum
from theodore_gen.errors import TheodoreError
from theodore_gen.real.labelled import LabelledDataset, Picture, class_key, require_size, split_named_in
from theodore_gen.real.pictures import encode_jpeg, open_picture, orientation, read_picture

LISTING = "real.csv"


def shared_classes(real: LabelledDataset, classes: ClassMap) -> list[str]:
    """The exported classes of which the real frames have a label."""
    places = set(_places(real, classes).values())
    if not places:
        raise TheodoreError(
            f"{real.root} labels {', '.join(sorted(_used(real))) or 'nothing'}, and the export holds "
            f"{', '.join(classes.names)}. Match them by name, as in `--classes pedestrian=person`."
        )
    return [name for place, name in enumerate(classes.names) if place in places]


@dataclass(frozen=True)
class RealMix:
    real: LabelledDataset
    options: Options
    classes: ClassMap
    source: Dataset
    """Its `train` split."""

    def __post_init__(self) -> None:
        shared = shared_classes(self.real, self.classes)
        if lacking := [name for name in self.classes.names if name not in shared]:
            raise TheodoreError(
                f"{self.real.root} has no label of {', '.join(lacking)}, so a trainer would take those in your frames "
                f"for background. Leave them out of --classes, which keeps {', '.join(shared)}."
            )
        if absent := [picture.path.name for picture in self.real.pictures if not picture.path.is_file()]:
            raise TheodoreError(f"{absent[0]} has labels, but is not in {self.real.root}. Put the pictures there.")

    @property
    def made_frames(self) -> int:
        return sum(len(range(0, scene.frame_count, self.options.every)) for scene in self.source.scenes())

    def estimate_bytes(self, links_repeats: bool) -> int:
        once = sum(picture.path.stat().st_size for picture in self.real.pictures)
        return once if links_repeats else once * (2 + self._wanted() // len(self.real.pictures))

    def scenes(self, stage: Stage, notes: Counter[str]) -> list[RealScene]:
        """Puts each picture in the stage's scratch as a JPEG, and writes the listing."""
        ordered = sorted(self.real.pictures, key=self._time_order)
        frames = [self._staged(picture, stage.scratch(f"real-{place}")) for place, picture in enumerate(ordered)]
        held = max(1, round(self.options.real_val * len(frames)))
        val = frames[-held:]
        seen = {frame.checksum for frame in val}
        train = [frame for frame in frames[:-held] if frame.checksum not in seen]
        if not train:
            raise TheodoreError(f"{self.real.root} has no frame left to train on. Label more, or lower --real-val.")
        # Evenly spaced repeats, so that the last round does not favour the first frames.
        rounds, rest = divmod(max(self._wanted(), len(train)), len(train))
        repeated = train * rounds + [train[place * len(train) // rest] for place in range(rest)]
        share = len(repeated) / (len(repeated) + self.made_frames)
        notes[f"Real frames in train, repeated to {len(repeated):,}, which is {share:.1%} of it"] += len(train)
        notes[f"Real frames in val, which has no others, from {val[0].source} on"] += held
        notes["Real frames left out of train as copies of one in val"] += len(frames) - held - len(train)
        places = _places(self.real, self.classes)
        others = Counter(thing.name for picture in ordered for thing in picture.things if thing.name not in places)
        notes.update({f"Real labels of {name}, which is not exported": count for name, count in others.items()})
        notes.update(note.rstrip(".") for note in self.real.notes)
        scenes = list(self._in_scenes({"train": repeated, "val": val}, places))
        stage.write(LISTING, _listing(scenes))
        return scenes

    def _wanted(self) -> int:
        return round(self.made_frames * self.options.real_share / (1 - self.options.real_share))

    def _time_order(self, picture: Picture) -> list[list[str]]:
        """By folder and name, with numbers by value. A split of the user's own may be random, so it does not count."""
        *folders, name = picture.path.relative_to(self.real.root).parts
        kept = [folder for folder in folders if not split_named_in(Path(folder), Path())]
        return [
            [part.zfill(24) if part.isdecimal() else part for part in re.split(r"(\d+)", text)]
            for text in (*kept, name)
        ]

    def _staged(self, picture: Picture, path: Path) -> RealFrame:
        pixels = read_picture(picture.path)
        size = pixels.shape[1], pixels.shape[0]
        require_size(picture, size)
        with open_picture(picture.path) as image:
            is_plain = image.format == "JPEG" and image.mode in ("RGB", "L") and orientation(image) == 1
        path.write_bytes(data := picture.path.read_bytes() if is_plain else encode_jpeg(pixels))
        source = picture.path.relative_to(self.real.root).as_posix().encode(errors="backslashreplace").decode()
        return RealFrame(source, path, checksum(data), size, picture.things)

    def _in_scenes(self, splits: dict[Split, list[RealFrame]], places: dict[str, int]) -> Iterator[RealScene]:
        """Numbered after the dataset's own. As there, a scene's frames have one size."""
        index, longest = self.source.manifest.scene_count, self.source.manifest.frames_per_scene
        for split, frames in splits.items():
            for _, group in groupby(frames, lambda frame: frame.size):
                alike = tuple(group)
                for start in range(0, len(alike), longest):
                    own = alike[start : start + longest]
                    yield RealScene(self.real.root, index, split, len(own), frames=own, class_places=places)
                    index += 1


def _used(real: LabelledDataset) -> set[str]:
    return {thing.name for picture in real.pictures for thing in picture.things}


def _places(real: LabelledDataset, classes: ClassMap) -> dict[str, int]:
    """From a real class to the exported one that has its name, or that takes our class of its name."""
    known = {class_key(name): place for name, place in classes.index_of.items()}
    if len(people := {classes.index_of.get(name) for name in POSTURES}) == 1 and None not in people:
        known["person"] = classes.people[0]
    known |= {class_key(name): place for place, name in enumerate(classes.names)}
    return {name: known[name] for name in _used(real) if name in known}


def _listing(scenes: list[RealScene]) -> bytes:
    text = io.StringIO()
    rows = ((scene.name(at), scene.split, frame.source) for scene in scenes for at, frame in enumerate(scene.frames))
    csv.writer(text).writerows([("name", "split", "source"), *rows])
    return text.getvalue().encode()
