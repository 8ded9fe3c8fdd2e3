"""Pictures of a layout: on its panorama, and as a floor plan."""

import cv2
import numpy as np

from theodore_gen.arrays import Bytes, Floats
from theodore_gen.labels.layout import Layout, project
from theodore_gen.labels.layout_maps import arc, visible_outline
from theodore_gen.panoroom.room_config import MeasuredRoom
from theodore_gen.panoroom.sphere import resized

_YELLOW, _INK, _FLOOR, _RED = (255, 220, 0), (40, 40, 40), (238, 234, 224), (210, 50, 40)
_WIDTHS = (1024, 2048)
_FRACTION_BITS = 4
_PLAN_SIDE, _MARGIN = 800, 90


def draw_on_panorama(panorama: Bytes, layout: Layout, level_from_camera: Floats) -> Bytes:
    """On the panorama as it was given, tilted or not. Edges that a wall hides are dashed."""
    width = int(np.clip(panorama.shape[1], *_WIDTHS))
    size = (width, width // 2)
    picture, floor_dips = resized(panorama, size), visible_outline(layout, width).dips[1]
    for start, end in layout.edges:
        rays = arc(start, end, 6 * np.pi / width)
        on_plan = _along(start, end, rays)[:, ::2]
        columns = project(rays, size)[:, 0].astype(int)[:, None] + (-1, 0, 1)
        is_seen = np.arctan2(1, np.linalg.norm(on_plan, axis=1)) > 0.97 * floor_dips[columns % width].min(axis=1)
        points = project(rays @ level_from_camera, size)
        steps = np.stack([points[:-1], points[1:]], axis=1)
        drawn = (np.ptp(steps[..., 0], axis=1) < width / 2) & (is_seen[1:] | (np.arange(len(steps)) % 4 == 0))
        _strokes(picture, steps[drawn], _YELLOW, width // 512)
    return picture


def _along(start: Floats, end: Floats, rays: Floats) -> Floats:
    """Where rays meet the line from `start` to `end`."""
    before, across = np.cross(start, rays), np.cross(rays, end - start)
    return start + (end - start) * np.sqrt((before**2).sum(axis=1) / (across**2).sum(axis=1))[:, None]


def draw_plan(room: MeasuredRoom) -> Bytes:
    """With each wall's length in metres, and an arrow from the camera towards the panorama's middle."""
    extent = room.floor.max(axis=0)
    scale = (_PLAN_SIDE - 2 * _MARGIN) / extent.max()
    height = round(extent[1] * scale) + 2 * _MARGIN
    picture = np.full((height + 30, _PLAN_SIDE, 3), 255, np.uint8)
    origin = np.array([(_PLAN_SIDE - extent[0] * scale) / 2, height - _MARGIN])
    corners, camera = (origin + points * (scale, -scale) for points in (room.floor, room.camera))
    walls = np.stack([corners, np.roll(corners, -1, axis=0)], axis=1)
    cv2.fillPoly(picture, [corners.round().astype(np.int32)], _FLOOR)
    _strokes(picture, walls, _INK, 4)
    for start, end in walls:
        length = float(np.linalg.norm(end - start))
        outwards = np.array([end[1] - start[1], start[0] - end[0]]) / length
        _write(picture, f"{length / scale:.2f}", (start + end) / 2 + outwards * (30, 18))
    ahead = camera + 40 * np.array([np.cos(np.radians(room.heading)), -np.sin(np.radians(room.heading))])
    cv2.circle(picture, camera.astype(int).tolist(), 6, _RED, -1, cv2.LINE_AA)
    cv2.arrowedLine(picture, camera.astype(int).tolist(), ahead.astype(int).tolist(), _RED, 2, cv2.LINE_AA, 0, 0.3)
    _write(picture, f"Floor {room.area:.1f} m2, ceiling {room.ceiling:.2f} m", np.array([_PLAN_SIDE / 2, height - 10]))
    return picture


def _strokes(picture: Bytes, steps: Floats, colour: tuple[int, int, int], thickness: int) -> None:
    fixed = ((steps - 0.5) * (1 << _FRACTION_BITS)).round().astype(np.int32)
    cv2.polylines(picture, list(fixed), False, colour, thickness, cv2.LINE_AA, _FRACTION_BITS)


def _write(picture: Bytes, text: str, centre: Floats) -> None:
    (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, 0.55, 1)
    place = (round(centre[0] - width / 2), round(centre[1] + height / 2))
    cv2.putText(picture, text, place, cv2.FONT_HERSHEY_SIMPLEX, 0.55, _INK, 1, cv2.LINE_AA)
