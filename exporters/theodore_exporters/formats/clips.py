"""A video of each scene, and tables of the clips and of what each person does in them."""

import csv
import errno
import io
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np

from theodore_exporters.format import Format, Sample, SceneJob
from theodore_exporters.stage import Stage
from theodore_gen.dataset.layout import Split, scene_name
from theodore_gen.errors import TheodoreError

_CLIP_COLUMNS = ("clip", "split", "room", "infrared", "fps", "frames", "seconds", "people", "falls")
_INTERVAL_COLUMNS = (
    "clip", "split", "person", "activity", "start", "end", "start_frame", "end_frame", "visible_frames",
    "onset", "impact", "cause",
)  # fmt: skip
Row = dict[str, Any]


class Clip(NamedTuple):
    row: Row
    intervals: list[Row]


class Clips(Format[Clip]):
    honours = frozenset({"every"})
    default_classes = ("person",)
    people_only = True
    relative_size = 0.3
    entry = "intervals.csv"

    def write_scene(self, job: SceneJob) -> Clip:
        scene, samples = job.scene, list(job.samples())
        name = f"{scene.split}/{scene_name(scene.index)}.mp4"
        with job.stage.lend(name) as path:
            self._write_video(path, job, samples)
        clip = {"clip": name, "split": scene.split}
        intervals = [clip | interval for interval in self._intervals(job, samples)]
        row = clip | {
            "room": scene.record["room"]["kind"],
            "infrared": int(scene.record["room"]["infrared"]),
            "fps": f"{self.frame_rate:g}",
            "frames": len(samples),
            "seconds": round(len(samples) / self.frame_rate, 3),
            "people": len({interval["person"] for interval in intervals}),
            "falls": sum("onset" in interval for interval in intervals),
        }
        return Clip(row, intervals)

    def finish(self, results: dict[Split, list[Clip]], stage: Stage) -> None:
        clips = [clip for clips in results.values() for clip in clips]
        stage.write("clips.csv", _table(_CLIP_COLUMNS, (clip.row for clip in clips)))
        stage.write("intervals.csv", _table(_INTERVAL_COLUMNS, (row for clip in clips for row in clip.intervals)))

    def _write_video(self, path: Path, job: SceneJob, samples: list[Sample]) -> None:
        # The codec needs even sides. Padding, unlike OpenCV's cropping, keeps every pixel.
        width, height = job.size
        right, below = width % 2, height % 2
        codec = cv2.VideoWriter.fourcc(*"mp4v")
        video = cv2.VideoWriter(str(path), cv2.CAP_FFMPEG, codec, self.frame_rate, (width + right, height + below))
        if not video.isOpened():
            raise TheodoreError(
                f"OpenCV could not begin an MPEG-4 video of {width} x {height} at {self.frame_rate:g} frames/s. It "
                "needs free disk space, sides of under 8192 pixels, and a build with FFmpeg such as "
                "opencv-python-headless."
            )
        try:
            for sample in samples:
                jpeg = np.frombuffer(job.scene.read(sample.record["index"]), np.uint8)
                image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
                video.write(np.pad(image, ((0, below), (0, right), (0, 0)), "edge") if right or below else image)
        finally:
            video.release()
        # OpenCV reports no error of writing. The index comes last in the file, so one that was cut short has none.
        written = cv2.VideoCapture(str(path), cv2.CAP_FFMPEG)
        count = written.get(cv2.CAP_PROP_FRAME_COUNT)
        written.release()
        if count != len(samples):
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), str(path))

    def _intervals(self, job: SceneJob, samples: list[Sample]) -> Iterator[Row]:
        """Start and end are cut to the clip. A fall's onset and impact are not, so they show whether it is whole."""
        seconds = len(samples) / self.frame_rate
        times = [sample.record["time"] for sample in samples]
        seen = [{label.record["id"] for label in sample.labels} for sample in samples]
        for instance in job.scene.record["instances"]:
            for interval in instance.get("activities", ()):
                start, end = max(interval["start"], 0.0), min(interval["end"], seconds)
                if start >= end:
                    continue
                first, stop = np.searchsorted(times, [start, end]).tolist()
                row = {
                    "person": instance["id"],
                    "activity": interval["activity"],
                    "start": round(start, 3),
                    "end": round(end, 3),
                    "start_frame": first,
                    "end_frame": stop,
                    "visible_frames": sum(instance["id"] in people for people in seen[first:stop]),
                }
                if "impact" in interval:
                    onset, impact = round(interval["start"], 3), round(interval["impact"], 3)
                    row |= {"onset": onset, "impact": impact, "cause": interval.get("cause")}
                yield row


def _table(columns: tuple[str, ...], rows: Iterable[Row]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, columns, lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode()
