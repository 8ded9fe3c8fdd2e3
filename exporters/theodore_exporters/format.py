"""What a format implements, and what it is given."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import ClassVar, Generic, NamedTuple, TypeVar

from theodore_exporters.classes import REGIONS, THINGS, new_classes, parse_classes, with_new
from theodore_exporters.options import Options, flag
from theodore_exporters.selection import Label, Selection, Tally
from theodore_exporters.stage import Stage
from theodore_gen.dataset.layout import Split, scene_name
from theodore_gen.dataset.reader import Dataset
from theodore_gen.dataset.stored_scene import StoredScene
from theodore_gen.errors import TheodoreError
from theodore_gen.labels.records import FrameRecord
from theodore_gen.scene.classes import DETECTION_CLASSES

Result = TypeVar("Result")

BOX_OPTIONS = frozenset({"classes", "postures", "box", "min_visible", "every", "link"})
"""What any format of images and boxes can honour."""


class Sample(NamedTuple):
    """A frame with the labels that the export holds."""

    record: FrameRecord
    labels: list[Label]
    name: str
    """Such as `000123_0007`: its scene and its index there."""
    number: int
    """Its place in the whole dataset, from 1."""
    step: int
    """Its place among the exported frames of its scene, from 1."""


@dataclass(frozen=True)
class SceneJob:
    """One scene on its way into an export."""

    scene: StoredScene
    selection: Selection
    frames_per_scene: int
    stage: Stage
    tally: Tally

    @property
    def size(self) -> tuple[int, int]:
        return self.scene.record["width"], self.scene.record["height"]

    @property
    def is_real(self) -> bool:
        """The frames are the user's own, and have no masks or keypoints."""
        return False

    def samples(self) -> Iterator[Sample]:
        scene = self.scene
        for step, index in enumerate(range(0, scene.frame_count, self.selection.options.every), 1):
            record = scene.frame_record(index)
            labels = self.selection.labels(record, scene.record["instances"], scene.split, self.tally)
            number = scene.index * self.frames_per_scene + index + 1
            yield Sample(record, labels, f"{scene_name(scene.index)}_{index:04d}", number, step)

    def put_image(self, sample: Sample, name: str) -> None:
        index = sample.record["index"]
        image = self.scene.read(index)  # Verifies it, also for a link.
        if self.selection.options.link:
            self.stage.link(name, self.scene.path(index), self.scene.checksum(index))
        else:
            self.stage.write(name, image, self.scene.checksum(index))


class Bundle(NamedTuple):
    """A file of frames from many scenes. `write` pickles, and runs on a worker."""

    write: Callable[[Stage], None]
    frames: int


class Format(ABC, Generic[Result]):
    """Scenes are written on workers, then the bundles; then `finish` writes the files that consumers open first.

    An instance is pickled for each scene, so it holds little.
    """

    honours: ClassVar[frozenset[str]] = BOX_OPTIONS
    default_classes: ClassVar[tuple[str, ...]] = DETECTION_CLASSES
    people_only: ClassVar[bool] = False
    relative_size: ClassVar[float] = 0.8
    """About what it writes, as a fraction of the frames' stored images, masks and records."""
    val_flag: ClassVar[str | None] = None
    """How it marks small or mostly hidden objects in `val`, in words for the user."""
    entry: ClassVar[str] = ""
    """The file or folder that the user hands to the consumer."""

    def __init__(self, name: str, options: Options, dataset: Dataset) -> None:
        if refused := [option for option in options.changed() if option not in self.honours]:
            takes = ", ".join(flag(option) for option in Options.model_fields if option in self.honours)
            raise TheodoreError(f"The {name} format cannot honour {flag(refused[0])}: leave it out. It takes {takes}.")
        self.options = options
        new = new_classes(dataset.manifest.classes)
        allowed = ("person",) if self.people_only else THINGS + new + (REGIONS if self.has_class_masks else ())
        text = ",".join(with_new(self.default_classes, new)) if options.classes is None else options.classes
        self.classes = parse_classes(text, options.postures, allowed, name)
        self.seed: int = dataset.config["seed"]
        self.frame_rate: float = dataset.manifest.frames_per_scene / dataset.config["seconds"] / options.every

    @property
    def has_class_masks(self) -> bool:
        """Whether walls, floors and ceilings can be among the classes."""
        return False

    @abstractmethod
    def write_scene(self, job: SceneJob) -> Result:
        """Returns the little that `bundles` and `finish` need to know of the scene."""

    def bundles(self, results: dict[Split, list[Result]]) -> Sequence[Bundle]:
        return ()

    @abstractmethod
    def finish(self, results: dict[Split, list[Result]], stage: Stage) -> None:
        """`results` are in the order of the scenes."""
