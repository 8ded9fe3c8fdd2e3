"""A `tf.data` loader for the shards of a tfrecord export. Needs the extra `tensorflow`."""

import os
from pathlib import Path
from typing import Any

from theodore_exporters.manifest import SUMMARY, read_manifest
from theodore_gen.dataset.layout import SPLITS, Split
from theodore_gen.dataset.reader import name_some
from theodore_gen.errors import TheodoreError
from theodore_gen.scene.mover import KEYPOINT_NAMES

_EDGES = ("ymin", "xmin", "ymax", "xmax")


def shard_paths(folder: str | os.PathLike[str], split: Split = "train") -> list[Path]:
    """The shards of a complete export."""
    root = Path(folder).expanduser()
    if split not in SPLITS:
        raise TheodoreError(f"There is no split {split!r}: choose train or val.")
    manifest = read_manifest(root)
    if manifest is None or manifest.format != "tfrecord":
        raise TheodoreError(f"{root} holds no tfrecord export. Make one with `theodore export --format tfrecord`.")
    shards = [name for name in manifest.files if name.startswith(f"{split}-")]
    if missing := [name for name in (*shards, SUMMARY) if not (root / name).is_file()]:
        raise TheodoreError(f"{root} is not complete: it lacks {name_some('file', missing)}. Export it again.")
    if not shards:
        raise TheodoreError(f"{root} holds no {split} frames. A dataset has both splits from its second scene on.")
    return [root / name for name in shards]


def load_tfrecords(folder: str | os.PathLike[str], split: Split = "train", *, masks: bool = False) -> Any:
    """A `tf.data.Dataset` with a dictionary for each frame, in the shards' shuffled order.

    - `image` (height, width, 3) uint8 RGB, and `source_id`
    - `boxes` (n, 4) float32 ymin, xmin, ymax, xmax from 0 to 1; `labels` (n,) int64 from 1; `difficult` (n,) bool
    - `keypoints` (n, 17, 2) float32 y, x from 0 to 1, and `keypoint_visibility` (n, 17) int64; 0 for other objects
    - with `masks`, from an export made with `--masks`: `masks` (n, height, width) bool, and `class_mask`
      (height, width) uint8, which is 255 outside the lens
    """
    paths = shard_paths(folder, split)
    try:
        import tensorflow as tf
    except ImportError:
        raise TheodoreError("Loading shards needs TensorFlow: install theodore-gen's extra `tensorflow`.") from None

    def listed(dtype: Any) -> Any:
        return tf.io.FixedLenSequenceFeature([], dtype, allow_missing=True)

    text = tf.io.FixedLenFeature([], tf.string, default_value="")
    features = {
        **dict.fromkeys(("encoded", "source_id", "segmentation/class/encoded"), text),
        **{f"object/bbox/{edge}": listed(tf.float32) for edge in _EDGES},
        **{f"object/keypoint/{axis}": listed(tf.float32) for axis in "yx"},
        **{f"object/{key}": listed(tf.int64) for key in ("class/label", "difficult", "keypoint/visibility")},
        "object/mask": listed(tf.string),
    }

    def read(record: Any) -> dict[str, Any]:
        parsed = tf.io.parse_single_example(record, {f"image/{key}": feature for key, feature in features.items()})
        return {key: parsed[f"image/{key}"] for key in features}

    def decode(record: Any) -> dict[str, Any]:
        found = read(record)
        labels = found["object/class/label"]

        def joints(key: str) -> Any:
            """(n, 17). An export without people holds none."""
            values = found[f"object/keypoint/{key}"]
            padded = tf.pad(values, [[0, tf.size(labels) * len(KEYPOINT_NAMES) - tf.size(values)]])
            return tf.reshape(padded, [-1, len(KEYPOINT_NAMES)])

        def grey(png: Any) -> Any:
            return tf.io.decode_png(png, channels=1)[..., 0]

        frame = {
            "image": tf.io.decode_jpeg(found["encoded"], channels=3, dct_method="INTEGER_ACCURATE"),
            "source_id": found["source_id"],
            "boxes": tf.stack([found[f"object/bbox/{edge}"] for edge in _EDGES], axis=1),
            "labels": labels,
            "difficult": found["object/difficult"] > 0,
            "keypoints": tf.stack([joints("y"), joints("x")], axis=2),
            "keypoint_visibility": joints("visibility"),
        }
        if masks:
            frame["class_mask"] = classes = grey(found["segmentation/class/encoded"])
            # The class mask goes first, so that a frame without objects still gives masks of the right size.
            pngs = tf.concat([[found["segmentation/class/encoded"]], found["object/mask"]], axis=0)
            frame["masks"] = tf.map_fn(grey, pngs, fn_output_signature=classes.dtype)[1:] > 0
        return frame

    records = tf.data.TFRecordDataset([str(path) for path in paths])
    if masks and not read(next(iter(records)))["segmentation/class/encoded"].numpy():
        raise TheodoreError(f"{folder} holds no masks. Export it again with --masks, or load it without.")
    return records.map(decode, num_parallel_calls=tf.data.AUTOTUNE)
