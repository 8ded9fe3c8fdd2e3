"""Thinning a mesh down to a subset of its own vertices, so that weights and shape targets carry over.

An edge collapses onto one of its ends. The cost is the quadric error plus a term for the edge's length: without it,
limbs end up as long slivers, which neither bend nor take a hem. A border only collapses along itself.
"""

import collections

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints

_EVENNESS = 0.012
_BORDER_STIFFNESS = 0.5
_ROUNDS = 200
_MOST_NEIGHBOURS = 9


def decimate(positions: Floats, triangles: Ints, detail: Floats, count: int) -> Ints:
    """About `count` triangles over the same vertex numbers, or more if the mesh allows no fewer.

    `detail` (n,) is how fine the mesh stays round each vertex, relative to the others. Vertices with 0 go first,
    whatever that does to the shape.
    """
    points = np.column_stack([positions, np.ones(len(positions))])
    planes = _face_normals(positions[triangles])
    areas = np.linalg.norm(planes, axis=1) + 1e-30
    planes = np.column_stack([planes, -(planes * positions[triangles[:, 0]]).sum(axis=1)]) / areas[:, None]
    worth = areas * detail[triangles].min(axis=1) ** 4
    quadrics = np.zeros((len(positions), 4, 4))
    np.add.at(quadrics, triangles, (worth[:, None, None] * planes[:, :, None] * planes[:, None])[:, None] / 6)
    border, faces = border_edges(triangles)
    along = positions[border[:, 1]] - positions[border[:, 0]]
    walls = np.cross(along, planes[faces, :3])
    walls = np.column_stack([walls, -(walls * positions[border[:, 0]]).sum(axis=1)])
    np.add.at(quadrics, border, (_BORDER_STIFFNESS * walls[:, :, None] * walls[:, None])[:, None])
    share_tried = 1 / 6
    for _ in range(_ROUNDS):
        if len(triangles) <= count:
            break
        border, _ = border_edges(triangles)
        on_border = np.bincount(border.ravel(), minlength=len(positions)) > 0
        gone, kept = np.append(triangles, border[:, 1]), np.append(triangles[:, (1, 2, 0)], border[:, 0])
        errors = np.einsum("ea,eab,eb->e", points[kept], quadrics[gone], points[kept])
        lengths = np.linalg.norm(positions[gone] - positions[kept], axis=1)
        costs = errors + _EVENNESS * (lengths * (detail[gone] + 0.02)) ** 4
        # Rounding keeps the order of near ties the same on every processor.
        cheapest = np.argsort(costs.astype(np.float32), kind="stable")[: int(len(costs) * share_tried) + 1]
        candidates = np.column_stack([gone, kept])[cheapest]
        wanted = (len(triangles) - count + 1) // 2
        gone, kept = _collapses(positions, triangles, candidates, detail == 0, on_border, wanted).T
        if len(gone) < min(wanted, 0.005 * len(triangles)):
            if share_tried >= 1:
                break
            share_tried *= 1.5
        quadrics[kept] += quadrics[gone]
        renamed = np.arange(len(positions))
        renamed[gone] = kept
        triangles = renamed[triangles]
        triangles = triangles[(triangles != triangles[:, (1, 2, 0)]).all(axis=1)]
    return triangles


def _face_normals(corners: Floats) -> Floats:
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    return first[:, (1, 2, 0)] * second[:, (2, 0, 1)] - first[:, (2, 0, 1)] * second[:, (1, 2, 0)]


def border_edges(triangles: Ints) -> tuple[Ints, Ints]:
    """The edges (k, 2) that only one triangle has, and those triangles."""
    edges = np.column_stack([triangles.ravel(), triangles[:, (1, 2, 0)].ravel()]).astype(np.int64)
    _, firsts, counts = np.unique(edges.min(axis=1) << 32 | edges.max(axis=1), return_index=True, return_counts=True)
    return edges[firsts[counts == 1]], firsts[counts == 1] // 3


def _collapses(
    positions: Floats, triangles: Ints, candidates: Ints, unseen: Bools, on_border: Bools, limit: int
) -> Ints:
    """(k, 2): those of the (gone, kept) candidates that keep the surface sound and do not touch each other."""
    fans: dict[int, list[tuple[int, int]]] = collections.defaultdict(list)
    for a, b, c in triangles.tolist():
        fans[a].append((b, c))
        fans[b].append((c, a))
        fans[c].append((a, b))
    touched: set[int] = set()
    chosen: list[tuple[int, int]] = []
    for gone, kept in candidates.tolist():
        if gone in touched or kept in touched:
            continue
        ring, other_ring = set().union(*fans[gone]), set().union(*fans[kept])
        remaining = [edge for edge in fans[gone] if kept not in edge]
        sides = len(fans[gone]) - len(remaining)
        if len(ring & other_ring) != sides or (on_border[gone] and sides > 1):
            continue
        if not unseen[gone]:
            crowded = len(ring) + len(other_ring) - 4 > _MOST_NEIGHBOURS
            if crowded or (remaining and _folds_over(positions, remaining, gone, kept)):
                continue
        chosen.append((gone, kept))
        touched.update(ring, (gone,))
        if len(chosen) == limit:
            break
    return np.array(chosen, dtype=int).reshape(-1, 2)


def _folds_over(positions: Floats, remaining: list[tuple[int, int]], gone: int, kept: int) -> bool:
    corners = positions[[(tip, *edge) for tip in (gone, kept) for edge in remaining]]
    before, after = _face_normals(corners).reshape(2, -1, 3)
    sizes = np.sqrt((before * before).sum(axis=1) * (after * after).sum(axis=1))
    return bool(((before * after).sum(axis=1) <= 0.3 * sizes).any())
