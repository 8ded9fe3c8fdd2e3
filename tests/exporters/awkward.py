"""A small dataset of all that exports get wrong.

Its frames are not square. They hold objects at each border, a person cut in two by a table, a hole, a speck, a small
and a mostly hidden person, and pixels outside the lens; every second frame has no objects.
"""

import numpy as np

from tests.dataset.made_up import frame_from_mask, scene_labels, write_dataset

WIDTH, HEIGHT, FRAMES = 160, 96, 4
CLASSES = ("floor", "person", "table", "chair", "tv", "armchair", "wheeled_walker", "sofa", *["person"] * 3)
FLOOR, CUT_PERSON, TABLE, CHAIR, TV, ARMCHAIR, WALKER, SOFA, SPECK, SMALL, HIDDEN = range(1, 12)
LABELLED = [CUT_PERSON, TABLE, CHAIR, TV, ARMCHAIR, WALKER, SMALL, HIDDEN]
"""The ids in a default export of a frame with objects, and then their class numbers and whether `val` flags them."""
NUMBERS = [1, 3, 2, 5, 4, 6, 1, 1]
HARD = [False] * 6 + [True] * 2
PEOPLE = [CUT_PERSON, SMALL, HIDDEN]
NAMES = ["person", "chair", "table", "armchair", "tv", "wheeled_walker"]
ACTIVITIES = [
    {"activity": "walk", "start": -1.0, "end": 0.4},
    {"activity": "fall", "start": 0.4, "end": 1.3, "impact": 1.1, "cause": "trip"},
    {"activity": "fallen", "start": 1.3, "end": 9.0},
    {"activity": "get_up", "start": 9.0, "end": 12.0},
]


def ids(index=0):
    mask = np.full((HEIGHT, WIDTH), FLOOR, np.uint16)
    mask[:6, :6] = 0
    if index % 2:
        return mask
    mask[20:70, 50 + index : 66 + index] = CUT_PERSON
    mask[38:52, 40:90] = TABLE
    mask[42:47, 75:82] = FLOOR
    mask[30:50, :12] = CHAIR
    mask[:10, 70:95] = TV
    mask[80:, 140:] = ARMCHAIR
    rows, columns = np.mgrid[:HEIGHT, :WIDTH]
    mask[(abs(rows - columns + 85) < 4) & (rows >= 15) & (rows < 45)] = WALKER
    mask[78:90, 10:40] = SOFA
    mask[60:62, 100:102] = SPECK
    mask[60:66, 110:116] = SMALL
    mask[72:90, 90:102] = HIDDEN
    return mask


def box_of(mask):
    rows, columns = np.nonzero(mask)
    return [int(columns.min()), int(rows.min()), int(columns.max()) + 1, int(rows.max()) + 1]


def boxes(index=0, of=LABELLED):
    return [] if index % 2 else [box_of(ids(index) == id) for id in of]


def keypoints(box):
    """Down the box's diagonal. The nose is outside the picture, and the right side is hidden."""
    x0, y0, x1, y1 = box
    points = np.linspace([x0 + 0.5, y0 + 0.5], [x1 - 0.5, y1 - 0.5], 17).round(2).tolist()
    return [[0.0, 0.0, 0], *([x, y, 1 + place % 2] for place, (x, y) in enumerate(points) if place)]


def person(box, posture="standing"):
    x0, y0, x1, y1 = box
    x, y, width, height = (x0 + x1) / 2, (y0 + y1) / 2, x1 - x0, y1 - y0
    return {
        "keypoints": keypoints(box),
        "keypoints_3d": [[0, 0, 0]] * 17,
        "head": [x, y0],
        "foot": [x, y1],
        "body_box": [x, y, width, height, 10],
        "full_body_box": [x, y, width, height + 4, 10],
        "radial_box": [x, y, width, height, 130],
        "full_radial_box": [x, y, width, height + 4, 130],
        "activity": "walk",
        "posture": posture,
    }


def labelled_frame(labels, mask, index=0):
    frame = frame_from_mask(labels, mask, index)
    for seen in frame.record["objects"]:
        x0, y0, x1, y1 = seen["box"]
        seen["truncated"] = 0 in (x0, y0) or x1 == mask.shape[1] or y1 == mask.shape[0]
        if labels["instances"][seen["id"] - 1]["class"] == "person":
            seen["person"] = person(seen["box"])
    return frame


def scene():
    labels = scene_labels(*CLASSES)
    labels["instances"][CUT_PERSON - 1]["activities"] = ACTIVITIES
    frames = [labelled_frame(labels, ids(index), index) for index in range(FRAMES)]
    for seen in (seen for frame in frames for seen in frame.record["objects"]):
        if seen["id"] == HIDDEN:
            seen |= {"visible_fraction": 0.2, "full_box": [85, 50, 110, 90]}
            seen["person"]["posture"] = "sitting"
    return labels, frames


def write_awkward(root, scenes=3):
    """Scene 1 is in `val`. Frames come at 2 a second."""
    return write_dataset(root, [scene()] * scenes, seconds=FRAMES / 2)


def write_single(root, class_names, mask):
    """A dataset of one frame."""
    labels = scene_labels(*class_names)
    return write_dataset(root, [(labels, [labelled_frame(labels, np.asarray(mask))])], seconds=1.0)


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != ".export.lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
