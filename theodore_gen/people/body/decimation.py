"""Thinning a closed mesh down to a subset of its own vertices, so that weights and shape targets carry over.

An edge collapses onto one of its ends. The cost is the quadric error plus a term for the edge's length: without it,
limbs end up as long slivers, which neither bend nor take a hem.
"""

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints

_EVENNESS = 0.012
_ROUNDS = 200
_MOST_NEIGHBOURS = 9


def decimate(positions: Floats, triangles: Ints, detail: Floats, count: int) -> Ints:
    """About `count` triangles over the same vertex numbers.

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
    for _ in range(_ROUNDS):
        if len(triangles) <= count:
            break
        gone, kept = triangles.ravel(), triangles[:, (1, 2, 0)].ravel()
        errors = np.einsum("ea,eab,eb->e", points[kept], quadrics[gone], points[kept])
        lengths = np.linalg.norm(positions[gone] - positions[kept], axis=1)
        costs = errors + _EVENNESS * (lengths * (detail[gone] + 0.02)) ** 4
        # Rounding keeps the order of near ties the same on every processor.
        cheapest = np.argsort(costs.astype(np.float32), kind="stable")[: len(costs) // 6]
        candidates = np.column_stack([gone, kept])[cheapest]
        gone, kept = _collapses(positions, triangles, candidates, detail == 0, (len(triangles) - count + 1) // 2).T
        quadrics[kept] += quadrics[gone]
        renamed = np.arange(len(positions))
        renamed[gone] = kept
        triangles = renamed[triangles]
        triangles = triangles[(triangles != triangles[:, (1, 2, 0)]).all(axis=1)]
    return triangles


def _face_normals(corners: Floats) -> Floats:
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    return first[:, (1, 2, 0)] * second[:, (2, 0, 1)] - first[:, (2, 0, 1)] * second[:, (1, 2, 0)]


def _collapses(positions: Floats, triangles: Ints, candidates: Ints, unseen: Bools, limit: int) -> Ints:
    """(k, 2): those of the (gone, kept) candidates that keep the surface sound and do not touch each other."""
    fans: dict[int, dict[int, int]] = {}
    for a, b, c in triangles.tolist():
        fans.setdefault(a, {})[b], fans.setdefault(b, {})[c], fans.setdefault(c, {})[a] = c, a, b
    touched: set[int] = set()
    chosen: list[tuple[int, int]] = []
    for gone, kept in candidates.tolist():
        if gone in touched or kept in touched or len(fans[gone].keys() & fans[kept].keys()) != 2:
            continue
        if not unseen[gone]:
            crowded = len(fans[gone]) + len(fans[kept]) - 4 > _MOST_NEIGHBOURS
            if crowded or _folds_over(positions, fans[gone], gone, kept):
                continue
        chosen.append((gone, kept))
        touched.update(fans[gone], (gone,))
        if len(chosen) == limit:
            break
    return np.array(chosen, dtype=int).reshape(-1, 2)


def _folds_over(positions: Floats, fan: dict[int, int], gone: int, kept: int) -> bool:
    remaining = [edge for edge in fan.items() if kept not in edge]
    corners = positions[[(tip, *edge) for tip in (gone, kept) for edge in remaining]]
    before, after = _face_normals(corners).reshape(2, -1, 3)
    sizes = np.sqrt((before * before).sum(axis=1) * (after * after).sum(axis=1))
    return bool(((before * after).sum(axis=1) <= 0.3 * sizes).any())
