"""MOTChallenge, as TrackEval reads it: each scene is a sequence."""

from theodore_exporters.format import BOX_OPTIONS, Format, SceneJob
from theodore_exporters.options import Options
from theodore_exporters.stage import Stage
from theodore_gen.dataset.layout import Split, scene_name
from theodore_gen.dataset.reader import Dataset
from theodore_gen.errors import TheodoreError

BENCHMARK = "THEODORE"
_PEDESTRIAN = 1
_DISTRACTOR = 8
"""With `consider` 0 alone, a tracker that finds a flagged person would be charged a false positive."""


class Mot(Format[str]):
    honours = BOX_OPTIONS - {"postures"}
    default_classes = ("person",)
    people_only = True
    val_flag = "consider=0"
    entry = "seqmaps"

    def __init__(self, name: str, options: Options, dataset: Dataset) -> None:
        super().__init__(name, options, dataset)
        if len(self.classes.names) > 1:
            raise TheodoreError(f"The {name} format scores one class. Leave --classes out, or merge them with +.")

    def write_scene(self, job: SceneJob) -> str:
        sequence = f"{BENCHMARK}-{scene_name(job.scene.index)}"
        folder = f"{BENCHMARK}-{job.scene.split}/{sequence}"
        rows = []
        for sample in job.samples():
            job.put_image(sample, f"{folder}/img1/{sample.step:06d}.jpg")
            for label in sample.labels:
                x0, y0, x1, y1 = label.box
                role = (0, _DISTRACTOR) if label.flagged else (1, _PEDESTRIAN)
                box = x0 + 1, y0 + 1, x1 - x0, y1 - y0
                rows.append((sample.step, label.record["id"], *box, *role, round(label.record["visible_fraction"], 4)))
        job.stage.write_lines(f"{folder}/gt/gt.txt", (",".join(map(str, row)) for row in rows))
        info = {
            "name": sequence,
            "imDir": "img1",
            "frameRate": f"{self.frame_rate:g}",
            "seqLength": job.tally.frames.total(),
            "imWidth": job.size[0],
            "imHeight": job.size[1],
            "imExt": ".jpg",
        }
        job.stage.write_lines(f"{folder}/seqinfo.ini", ["[Sequence]", *(f"{key}={info[key]}" for key in info)])
        return sequence

    def finish(self, results: dict[Split, list[str]], stage: Stage) -> None:
        for split, sequences in results.items():
            stage.write_lines(f"seqmaps/{BENCHMARK}-{split}.txt", ["name", *sequences])
