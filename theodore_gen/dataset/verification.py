"""Whether a scene's files are as they were written, and whether its boxes, masks and classes agree."""

from collections.abc import Iterator

import numpy as np

from theodore_gen.arrays import Bytes, Ints
from theodore_gen.dataset.codecs import decode
from theodore_gen.dataset.layout import ALWAYS_STORED, FRAME_RECORDS, SCENE_RECORD, frame_file
from theodore_gen.dataset.manifest import Manifest
from theodore_gen.dataset.stored_scene import DamagedError, StoredScene
from theodore_gen.labels.records import ObjectRecord
from theodore_gen.scene.classes import IGNORE_ID, STRUCTURE_CLASSES

MOST_FAULTS = 5
_BACKGROUND_ID = 0


def scene_faults(scene: StoredScene, manifest: Manifest) -> list[str]:
    """The first few things that are wrong with it."""
    faults: list[str] = []
    try:
        for fault in _faults(scene, manifest):
            faults.append(fault)
            if len(faults) == MOST_FAULTS:
                break
    except DamagedError as error:
        faults.append(f"{error.path.name} {error.fault}")
    except (ValueError, LookupError, TypeError, OSError) as error:
        faults.append(f"its files match their checksums but cannot be understood ({error!r})")
    return faults


def _faults(scene: StoredScene, manifest: Manifest) -> Iterator[str]:
    record = scene.record
    scene.read_file(FRAME_RECORDS)
    if record["split"] != scene.split or record["frames"] > manifest.frames_in(scene.index):
        yield f"{SCENE_RECORD} does not belong to this dataset"
    class_ids = {entry.name: entry.id for entry in manifest.classes}
    names = ["background", *(instance["class"] for instance in record["instances"])]
    class_of = np.array([class_ids[name] for name in names], np.uint8)
    countable = np.array([name not in STRUCTURE_CLASSES for name in names])
    for index in range(scene.frame_count):
        frame = scene.frame_record(index)
        files = {}
        for kind in (*ALWAYS_STORED, *manifest.config["outputs"]):
            try:
                files[kind] = scene.read(index, kind)
            except DamagedError as error:
                yield f"{error.path.name} {error.fault}"
        if frame["index"] != index:
            yield f"line {index + 1} of {FRAME_RECORDS} is of frame {frame['index']}"
        if "instance" in files and "class" in files:
            instances, classes = decode("instance", files["instance"]), decode("class", files["class"])
            if not instances.shape == classes.shape == (record["height"], record["width"]):
                yield f"{frame_file(index, 'instance')} or its class mask has the wrong size"
            elif fault := _disagreement(instances, classes, frame["objects"], class_of, countable):
                yield f"frame {index}: {fault}"


def _disagreement(
    instances: Ints, classes: Bytes, objects: list[ObjectRecord], class_of: Bytes, countable: np.ndarray
) -> str | None:
    """Works on the runs of pixels along which neither mask changes: there are far fewer of them than pixels."""
    begins = np.ones(instances.shape, bool)
    np.not_equal(instances[:, 1:], instances[:, :-1], out=begins[:, 1:])
    begins[:, 1:] |= classes[:, 1:] != classes[:, :-1]
    starts = np.flatnonzero(begins)
    lengths = np.diff(starts, append=instances.size)
    ids, run_classes = instances.ravel()[starts].astype(np.intp), classes.ravel()[starts]
    if ids.max() >= len(class_of):
        return f"the instance mask holds id {ids.max()}, which the scene does not list"
    wrong = (run_classes != class_of[ids]) & ~((ids == _BACKGROUND_ID) & (run_classes == IGNORE_ID))
    if wrong.any():
        return f"the class mask does not give instance {ids[wrong][0]} its class"

    areas = np.bincount(ids, lengths, len(class_of))
    rows, columns = np.divmod(starts, instances.shape[1])
    boxes = np.repeat([[instances.size], [instances.size], [0], [0]], len(class_of), axis=1)
    for bound, extreme, edges in zip(
        boxes,
        (np.minimum, np.minimum, np.maximum, np.maximum),
        (columns, rows, columns + lengths, rows + 1),
        strict=True,
    ):
        extreme.at(bound, ids, edges)
    seen = np.flatnonzero((areas > 0) & countable).tolist()
    listed = sorted(each["id"] for each in objects)
    if seen != listed:
        return f"the objects and the instance mask differ in ids {sorted(set(seen) ^ set(listed))[:MOST_FAULTS]}"
    for each in objects:
        if each["box"] != boxes[:, each["id"]].tolist() or each["area"] != areas[each["id"]]:
            return f"the box or the area of instance {each['id']} is not that of its mask"
    return None
