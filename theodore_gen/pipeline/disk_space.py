"""How much disk a run needs."""

import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from theodore_gen.errors import TheodoreError
from theodore_gen.pipeline.config import Config

_RECORD_BYTES = 25_000
_SCENE_BYTES = 60_000
# At 1024 x 1024. A picture compresses better the larger it is, hence the exponent.
_PICTURE_BYTES = {"frame": 325_000, "depth": 500_000, "normals": 220_000, "flow": 800_000}
_GROWTH = 0.85


@dataclass(frozen=True)
class DiskEstimate:
    folder: Path
    needs: dict[str, int]
    """Bytes, by what they are for."""
    free: int

    def __str__(self) -> str:
        shares = ", ".join(f"{name} {readable_size(size)}" for name, size in self.needs.items())
        detail = f" ({shares})" if len(self.needs) > 1 else ""
        return f"This needs about {readable_size(self.total)} of disk{detail}; {readable_size(self.free)} are free."

    @property
    def total(self) -> int:
        return sum(self.needs.values())

    def require_room(self) -> None:
        if self.total > self.free:
            raise TheodoreError(
                f"There is not enough room in {self.folder}. {self} Free some space, choose another disk or fewer "
                "`--frames`, or pass `--no-space-check` if the estimate is wrong for your data."
            )


def estimate_disk(root: Path, config: Config, new_frames: int, frames: int, exports: Sequence[str]) -> DiskEstimate:
    """For `new_frames` more in the dataset, and for exports of all its `frames` on the same disk."""
    width, height = config.camera.image_size
    scale = (width * height / 1024**2) ** _GROWTH
    frame = _RECORD_BYTES + scale * _PICTURE_BYTES["frame"]
    extras = scale * sum(_PICTURE_BYTES[output] for output in config.outputs) + _SCENE_BYTES / config.frames_per_scene
    needs = {"dataset": round(new_frames * (frame + extras))}
    if exports:
        from theodore_exporters.catalogue import find_format

        needs |= {name: round(frames * frame * find_format(name).relative_size) for name in exports}
    folder = next(path for path in (root, *root.parents) if path.exists())
    return DiskEstimate(folder, needs, shutil.disk_usage(folder).free)


def readable_size(size: float) -> str:
    scale, unit = next((step for step in ((1e12, "TB"), (1e9, "GB"), (1e6, "MB")) if size >= step[0]), (1e3, "KB"))
    return f"{size / scale:,.1f} {unit}"
