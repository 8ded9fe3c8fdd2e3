"""HorizonNet's `img` and `label_cor`, and PanoRoom's edge and corner maps."""

import cv2
import numpy as np

from theodore_exporters.format import Format, SceneJob
from theodore_exporters.options import Options
from theodore_exporters.stage import Stage
from theodore_gen.arrays import Bytes
from theodore_gen.dataset.codecs import decode, encode_jpeg
from theodore_gen.dataset.layout import Split
from theodore_gen.dataset.png import encode_png
from theodore_gen.dataset.reader import Dataset
from theodore_gen.errors import TheodoreError
from theodore_gen.labels.layout import SIZE, Layout, is_whole_panorama, turn
from theodore_gen.labels.layout_maps import draw_maps

_JPEG_QUALITY = 95


class RoomLayout(Format[None]):
    honours = frozenset({"every"})
    relative_size = 1.5

    def __init__(self, name: str, options: Options, dataset: Dataset) -> None:
        super().__init__(name, options, dataset)
        if not is_whole_panorama(dataset.config["camera"]):
            raise TheodoreError(
                f"The layout format needs whole panoramas, twice as wide as high, and {dataset.root} holds other "
                "frames. Generate a dataset with `--preset panorama`."
            )

    def write_scene(self, job: SceneJob) -> None:
        split = job.scene.split
        for sample in job.samples():
            image = decode("image", job.scene.read(sample.record["index"]))
            image, layout = _aligned(image, Layout.of_room(job.scene.record["room"], sample.record["camera"]))
            job.stage.write(f"{split}/img/{sample.name}.jpg", encode_jpeg(image, _JPEG_QUALITY))
            job.stage.write(f"{split}/label_cor/{sample.name}.txt", layout.label_cor().encode())
            for folder, drawn in zip(("edge", "corner"), draw_maps(layout, SIZE), strict=True):
                job.stage.write(
                    f"{split}/{folder}/{sample.name}.png", encode_png(np.rint(drawn * 255).astype(np.uint8))
                )

    def finish(self, results: dict[Split, list[None]], stage: Stage) -> None:
        pass


def _aligned(image: Bytes, layout: Layout) -> tuple[Bytes, Layout]:
    """At HorizonNet's size, and turned by whole columns until the walls run along the axes, as it expects."""
    shrinks = image.shape[1] > SIZE[0]
    resized = cv2.resize(image, SIZE, interpolation=cv2.INTER_AREA if shrinks else cv2.INTER_CUBIC)
    column = 2 * np.pi / SIZE[0]
    shift = -round(layout.yaw / column)
    return np.roll(resized, shift, axis=1), layout.mapped(turn(shift * column))
