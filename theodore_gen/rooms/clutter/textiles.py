"""Rugs, and cloth that is laid over furniture."""

import math

import numpy as np

from theodore_gen.arrays import Floats
from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.clutter.forms import GAP, card, crumpled, egg, loft
from theodore_gen.rooms.clutter.laundry import garment_cloth, sleeve
from theodore_gen.scene.anchors import Berth, Seat
from theodore_gen.scene.material import plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box, sheet

RUG_HEIGHT = 0.008


def rug(rng: Rng, finishes: Finishes, width: float, depth: float) -> Piece:
    """It fills the rectangle, fringes included, and its pattern runs along the longer side."""
    pile, short, long = finishes.draw("rug"), min(width, depth), max(width, depth)
    fringe = 0.05 if chance(rng, 0.3) and long > 1 else 0.0
    parts = [
        box((short, long - 2 * fringe, RUG_HEIGHT - GAP), plain(pile.palette[0])),
        card(short, long - 2 * fringe, pile, (0, 0, RUG_HEIGHT)),
    ]
    if fringe:
        parts.append(card(short - 0.02, long, plain((0.66, 0.6, 0.48), infrared_lift=0.7), (0, 0, GAP)))
    return Piece("decoration", "rug", merge(parts).turned(math.pi / 2 if width > depth else 0.0))


def _heights(mesh: Mesh, points: Floats) -> Floats:
    """The height of the mesh's top over each of (..., 2) points; 0 where there is none."""
    flat = points.reshape(-1, 2).astype(np.float32)
    first, second, third = (mesh.positions[mesh.triangles[:, corner]] for corner in range(3))
    a, b = second - first, third - first
    area = a[:, 0] * b[:, 1] - a[:, 1] * b[:, 0]
    low, high = np.minimum(np.minimum(first, second), third), np.maximum(np.maximum(first, second), third)
    near = (area > 1e-7) & (low[:, :2] <= flat.max(axis=0)).all(axis=1) & (high[:, :2] >= flat.min(axis=0)).all(axis=1)
    first, a, b, area = first[near], a[near], b[near], area[near]
    x, y = flat[:, :1] - first[:, 0], flat[:, 1:] - first[:, 1]
    u, v = (x * b[:, 1] - y * b[:, 0]) / area, (y * a[:, 0] - x * a[:, 1]) / area
    inside = (u >= -1e-4) & (v >= -1e-4) & (u + v <= 1.0001)
    tops = np.where(inside, first[:, 2] + u * a[:, 2] + v * b[:, 2], 0).max(axis=1, initial=0)
    return tops.reshape(points.shape[:-1])


def _throw_area(rng: Rng, piece: Piece) -> tuple[float, float, float, float]:
    """Left, right, rear and front: across the foot of a bed, else from back to front over one seat."""
    (left, rear, _), (right, front, _) = (corner.tolist() for corner in piece.bounds)
    berths, seats = piece.anchors_of(Berth), piece.anchors_of(Seat)
    if piece.class_name == "bed" and berths:
        foot = min(berths[0].position[1] + berths[0].length / 2, front) - rng.uniform(0.12, 0.25)
        return left + 0.02, right - 0.02, foot - rng.uniform(0.4, 0.7), foot
    x, half = (left + right) / 2, min(rng.uniform(0.22, 0.36), 0.4 * (right - left))
    if forwards := [seat for seat in seats if abs(seat.yaw) < 0.1]:
        seat = pick(rng, forwards)
        x, half = seat.position[0], min(half, 0.42 * seat.width)
        front = seat.position[1] + seat.depth * (rng.uniform(-0.2, 0.4) if seat.back_height else 0.5)
    return x - half, x + half, rear + 0.02, front - 0.02


def throw_over(rng: Rng, finishes: Finishes, piece: Piece) -> Piece:
    """A blanket that follows the top of a bed, a sofa or an armchair, in that piece's frame."""
    columns, rows, hem, longest_drop = 7, 15, 0.025, 0.2
    left, right, rear, front = _throw_area(rng, piece)
    xs, ys = (
        np.concatenate([[start - hem], np.linspace(start, end, 2 * cells + 1), [end + hem]])
        for start, end, cells in ((left, right, columns), (rear, front, rows))
    )
    plan = np.stack(np.meshgrid(xs, ys), axis=-1)
    ground = _heights(piece.mesh, plan)
    # A vertex clears the probes around it, so that nothing pokes through between vertices.
    clear = np.lib.stride_tricks.sliding_window_view(ground, (3, 3))[::2, ::2].max(axis=(2, 3))
    clear = np.maximum(clear, np.quantile(clear, 0.25) - longest_drop)
    inner = np.pad(clear + rng.uniform(0.012, 0.035, clear.shape), 1, mode="edge")
    kept = np.ix_(*(np.r_[0, 1 : 2 * cells + 2 : 2, 2 * cells + 2] for cells in (rows, columns)))
    heights = np.clip(ground[kept] + GAP, inner - longest_drop, inner)
    heights[1:-1, 1:-1] = inner[1:-1, 1:-1]
    points = np.dstack([plan[kept], np.maximum(heights, GAP)])
    cloth = finishes.draw(pick(rng, ("knit", "fabric", "curtain", "bedding")))
    return Piece("decoration", "throw", sheet(points, cloth).two_sided())


def _backrest(chair: Piece, seat: Seat, shoulder: float) -> tuple[float, float, float]:
    """The width of a backrest above the height `shoulder`, the y of its rearmost point, and the y of its face there."""
    level, points = seat.position[2], chair.mesh.positions
    back = points[(points[:, 1] < seat.position[1] - 0.2 * seat.depth) & (points[:, 2] > level + 0.03)]
    rail = back[back[:, 2] >= min(shoulder, back[:, 2].max() - 0.03)]
    return 2 * float(np.abs(rail[:, 0]).max()), float(back[:, 1].min()), float(rail[:, 1].max())


def _slouched(rng: Rng, coat: Mesh, top: float, width: float) -> Mesh:
    """With a rise towards the collar and a hem that hangs unevenly."""
    x, z = coat.positions[:, 0] / width, coat.positions[:, 2]
    hanging = np.clip((top - 0.1 - z) / 0.5, 0, 1)
    vertices = coat.vertices.copy()
    vertices[:, 2] += 0.05 * (1 - hanging) * np.clip(1 - 4 * x * x, 0, 1)
    vertices[:, 2] += hanging * (rng.uniform(-0.1, 0.1) * x + 0.03 * np.sin(9 * x + rng.uniform(0, math.tau)))
    vertices[:, 0] += rng.uniform(-0.03, 0.03) * hanging
    return coat.with_vertices(vertices)


def coat_over_back(rng: Rng, finishes: Finishes, chair: Piece) -> Piece:
    """A jacket hung round a chair's backrest, in the chair's frame. On a seat without one it lies as a throw does."""
    seat = next(iter(chair.anchors_of(Seat)), None)
    if seat is None or seat.back_height < 0.15:
        return Piece("decoration", "coat", throw_over(rng, finishes, chair).mesh)
    level, top = seat.position[2], float(chair.bounds[1][2])
    shoulder = min(max(top - 0.2, level + seat.arm_height + 0.03), top - 0.1)
    width, rear, front = _backrest(chair, seat, shoulder)
    width, rear, front = max(width + 0.05, 0.42), rear - 0.025, front + 0.022
    face = max(front, seat.position[1] - seat.depth / 2 - (shoulder - level) * math.tan(seat.recline) + 0.022)
    hem, cloth = max(top - rng.uniform(0.55, 0.75), 0.17), garment_cloth(rng, finishes)
    cuts = [
        (rng.uniform(0.75, 1) * width, rear - 0.06, rear + 0.01, hem),
        (0.95 * width, rear - 0.06, rear + 0.03, min(shoulder - 0.08, (hem + shoulder) / 2)),
        (width + 0.03, rear - 0.035, face, shoulder),
        (width + 0.01, rear - 0.005, front, top - 0.015),
        (0.8 * width, rear + 0.015, front - 0.02, top + 0.022),
        (0.0, (rear + front) / 2, (rear + front) / 2, top + 0.03),
    ]
    pleats = np.arange(18) % 2 * rng.uniform(0.3, 1, (len(cuts), 18))
    folds = pleats * np.array((0.3, 0.22, 0.12, 0.07, 0.12, 0))[:, None]
    parts = [loft([(across, far - near, z, (near + far) / 2) for across, near, far, z in cuts], cloth, 18, 0.55, folds)]
    for side in (-1, 1):
        arm = sleeve(rng, min(rng.uniform(0.5, 0.62), top - 0.16), cloth, 0.1, 0.12)
        swung = arm.rolled(-side * rng.uniform(0.03, 0.18)).pitched(rng.uniform(-0.05, 0.2))
        parts.append(swung.moved(side * width / 2, (rear + front) / 2 - 0.01, top - 0.025))
    trim = cloth if chance(rng, 0.7) else garment_cloth(rng, finishes)
    if chance(rng, 0.45):
        parts.append(egg((0.27, 0.17, 0.26), trim, (rng.normal(0, 0.02), rear - 0.045, top - 0.08)))
    else:
        parts.append(crumpled(rng, (0.24, 0.12, 0.07), trim, sides=8).moved(0, rear + 0.04, top + 0.005))
    return Piece("decoration", "coat", _slouched(rng, merge(parts), top, width))
