"""Biovision hierarchy files."""

import itertools
import re
from collections.abc import Iterator

import numpy as np
from scipy.spatial.transform import Rotation

from theodore_gen.arrays import Floats
from theodore_gen.assets.kind import Baked, Kind
from theodore_gen.assets.motion.clips import ClipSidecar, bake_clips, draw_clip, load_clip
from theodore_gen.assets.motion.take import MOST_JOINTS, Joint, Take, thinned
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.clips.clip import Clip

_MOST_HIERARCHY = 1 << 20
_STATEMENT = re.compile(
    r"\b(?:ROOT|JOINT)\b(?P<name>[^\n{]*)|(?P<end>\bEnd\s+Site\b)|\bOFFSET(?P<offset>(?:\s+[^\s{}]+){3})"
    r"|\bCHANNELS\s+(?P<count>\d{1,3})(?P<channels>(?:\s+[XYZ](?:position|rotation|scale))*)|(?P<close>})",
    re.IGNORECASE,
)
_GAP = re.compile(r"\s")
_MOTION = re.compile(r"\bMOTION\s+Frames\s*:\s*(\d{1,12})\s+Frame\s+Time\s*:\s*(\S+)", re.IGNORECASE)


def parse_bvh(text: str, rate: float | None = None) -> Take:
    """`rate`, in frames a second, replaces the file's own."""
    if not (header := _MOTION.search(text, 0, _MOST_HIERARCHY)):
        raise UnreadableError("it has no MOTION section with `Frames:` and `Frame Time:` in its first megabyte")
    joints, channels = _hierarchy(text[: header.start()])
    starts = np.cumsum([0, *map(len, channels)])
    frame_time = float(_numbers(header[2], "its Frame Time")[0])
    table = _table(text[header.end() :], int(header[1]), int(starts[-1]))
    frames, interval = thinned(table, rate or (1 / frame_time if frame_time else 0.0))

    def motion_of(joint: int) -> tuple[Floats, Floats]:
        rotations, positions = np.tile(np.eye(3), (len(frames), 1, 1)), np.tile(joints[joint].offset, (len(frames), 1))
        for column, name in enumerate(channels[joint], starts[joint]):
            axis = "xyz".index(name[0])
            if name.endswith("position"):
                positions[:, axis] = frames[:, column]
            elif name.endswith("rotation"):
                turns = Rotation.from_rotvec(np.outer(frames[:, column], np.eye(3)[axis]), degrees=True)
                rotations = rotations @ turns.as_matrix()
        return rotations, positions

    return Take(joints, interval, motion_of, usual_up=1)


def _numbers(text: str, what: str) -> Floats:
    """Spaces part the numbers, so a comma can only be a decimal mark."""
    try:
        numbers = np.array(text.replace(",", ".").split(), float)
    except ValueError as error:
        raise UnreadableError(f"{what} holds {str(error).partition(': ')[2][:40]}, which is not a number") from None
    if not (np.abs(numbers) < 1e9).all():
        raise UnreadableError(f"{what} has a value that is not a number, or is absurdly large")
    return numbers


def _hierarchy(text: str) -> tuple[list[Joint], list[list[str]]]:
    joints: list[Joint] = []
    channels: list[list[str]] = []
    current = -1
    for statement in _STATEMENT.finditer(text):
        if statement["name"] is not None or statement["end"]:
            joints.append(Joint((statement["name"] or "").strip(), current, np.zeros(3)))
            channels.append([])
            current = len(joints) - 1
            if len(joints) > MOST_JOINTS:
                raise UnreadableError(f"it has over {MOST_JOINTS:,} joints")
        elif current < 0:
            raise UnreadableError(f"its hierarchy has `{statement[0].split()[0]}` outside any joint")
        elif statement["close"]:
            current = joints[current].parent
        elif statement["offset"]:
            joints[current].offset[:] = _numbers(statement["offset"], f"the OFFSET of {joints[current].name[:60]}")
        else:
            channels[current] = statement["channels"].lower().split()
            if not len(channels[current]) == int(statement["count"]) <= 9:
                raise UnreadableError(f"the CHANNELS of {joints[current].name[:60]} are not as many as they claim")
    if current >= 0 or not any(channels):
        raise UnreadableError("its hierarchy is not whole: a brace or all CHANNELS are missing")
    return joints, channels


def _table(text: str, count: int, columns: int) -> Floats:
    """A frame may run over several lines. Many writers are out by one in `Frames:`."""
    text, block = text.rstrip("\0\x1a \t\n"), 1 << 20
    gaps = (_GAP.search(text, start, start + block) for start in range(block, len(text), block))
    cuts = [0, *(gap.start() for gap in gaps if gap), len(text)]
    values = np.concatenate([_numbers(text[start:end], "its motion") for start, end in itertools.pairwise(cuts)])
    if len(values) % columns or abs(len(values) // columns - count) > 1:
        raise UnreadableError(
            f"it promises {count:,} frames of {columns} values, but holds {len(values) / columns:,.1f}. "
            "It may be cut short: export it again"
        )
    return values.reshape(-1, columns)


def _read(source: Source) -> Iterator[Baked]:
    return bake_clips(parse_bvh(source.text(), source.settings.fps), source)


BVH = Kind(Clip, _read, load_clip, draw_clip, sidecar=ClipSidecar, limit=256 << 20)
