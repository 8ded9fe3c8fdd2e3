"""Finds the rooms of panoramas on disk, and writes each as a label, two pictures and a config."""

from pathlib import Path

from tqdm import tqdm

from theodore_gen.errors import TheodoreError
from theodore_gen.learn.inputs import Paths, gather_inputs
from theodore_gen.panoroom.estimator import LayoutModel
from theodore_gen.panoroom.panoramas import Folder, read_panorama, require_two_to_one
from theodore_gen.panoroom.results import PICTURES, require_replaceable, write_results
from theodore_gen.panoroom.room_config import MeasuredRoom
from theodore_gen.real.pictures import picture_size

_CAMERA_HEIGHTS = (0.3, 10.0)


def predict(
    model: LayoutModel | Folder, images: Paths, out: Folder, *, camera_height: float = 1.6, progress: bool = False
) -> dict[str, MeasuredRoom]:
    """Returns the rooms by the NAME of their files in `out`. `camera_height`, in metres, gives them their scale."""
    low, high = _CAMERA_HEIGHTS
    if not low <= camera_height <= high:
        raise TheodoreError(f"--camera-height is {camera_height:g}. Give metres above the floor, {low:g} to {high:g}.")
    folder = Path(out).expanduser()
    if folder.exists() and not folder.is_dir():
        raise TheodoreError(f"{folder} is a file. Give --out a folder.")
    inputs = gather_inputs(images)
    inputs = [each for each in inputs if not _is_result(each.path, folder)] or inputs
    for each in inputs:
        require_two_to_one(*picture_size(each.path), str(each.path))
        require_replaceable(folder / each.name)
    loaded = model if isinstance(model, LayoutModel) else LayoutModel(model)
    rooms = {}
    for each in tqdm(inputs, desc="Predicting", unit=" panoramas", disable=None if progress else True, leave=False):
        panorama = read_panorama(each.path)
        found = loaded(panorama)
        rooms[each.name] = MeasuredRoom.of(found.manhattan, camera_height)
        write_results(folder / each.name, panorama, found, rooms[each.name])
    return rooms


def _is_result(path: Path, folder: Path) -> bool:
    return path.name.endswith(PICTURES) and path.resolve().is_relative_to(folder.resolve())
