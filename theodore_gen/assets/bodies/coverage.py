"""What of the average body a garment covers, and so what it can be worn as."""

import numpy as np
from scipy.spatial import KDTree

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.people.body.model import BodyModel
from theodore_gen.people.wardrobe.imported import Use
from theodore_gen.people.wardrobe.pattern import ANKLE, CHEST, CROTCH, HIP, WAIST, WRIST, Pattern, pattern_of
from theodore_gen.scene.mesh import smooth_normals

_DEEPEST, _FURTHEST = 0.015, 0.13
"""Metres below and above the skin at which cloth still covers it."""
_SNUG = 0.05
_LAYERS_APART = 0.014
_MARGIN = 0.07
"""Metres of body that stay under a garment's edge, for whoever looks into a collar or a sleeve."""


def gaps_to(model: BodyModel, corners: Floats) -> Floats:
    """(n,): how far out along each normal of the body a ray leaves the triangles (m, 3, 3); infinite if it does not."""
    origins = model.average.positions.astype(float)
    return _exits(origins, smooth_normals(origins, model.triangles), corners, -_DEEPEST, _FURTHEST)


def tucks(model: BodyModel, points: Floats, corners: Floats) -> Floats:
    """(k, 3): how to move points that lie just under other cloth, so that the two do not cross once thinned."""
    skin = model.average.positions.astype(float)
    outwards = smooth_normals(skin, model.triangles)[KDTree(skin).query(points)[1]]
    return -(_LAYERS_APART - _exits(points, outwards, corners, 1e-4, _LAYERS_APART)).clip(0)[:, None] * outwards


def _exits(origins: Floats, rays: Floats, corners: Floats, least: float, most: float) -> Floats:
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    normals = np.cross(first, second)
    gaps = np.full(len(origins), np.inf)
    for index, (origin, ray) in enumerate(zip(origins, rays, strict=True)):
        facing, offsets = np.einsum("tx,x->t", normals, ray), corners[:, 0] - origin
        distances = np.einsum("tx,tx->t", offsets, normals) / np.maximum(facing, 1e-18)
        near = np.flatnonzero((facing > 1e-18) & (distances > least) & (distances < most))
        around = corners[near] - origin
        inside = (np.cross(around, np.roll(around, -1, axis=1)) @ ray >= 0).all(axis=1)
        gaps[index] = distances[near[inside]].max() if inside.any() else np.inf
    return gaps


def covered_by(model: BodyModel, gaps: Floats, deleted: Bools) -> Bools:
    """With the hollows filled in, from which no ray gets out."""
    pattern = pattern_of(model)
    covered = np.isfinite(gaps) | deleted
    starts, ends = np.concatenate([pattern.edges, pattern.edges[:, ::-1]]).T
    for _ in range(3):
        covered |= np.bincount(starts, covered[ends]) > 0.6 * np.bincount(starts)
    return covered


def use_of(model: BodyModel, covered: Bools, points: Floats) -> Use | None:
    """None for what would leave its wearer half dressed, and for trinkets."""
    pattern = pattern_of(model)

    def share(region: Bools) -> float:
        return float(covered[region].mean())

    chest = (pattern.level > WAIST + 0.03) & (pattern.level < CHEST + 0.02) & (pattern.arm < 0)
    top, bottom = share(chest) > 0.93, share((pattern.level > CROTCH - 0.1) & (pattern.level < HIP)) > 0.75
    if top:
        return "outfit" if bottom else "top"
    if share(chest & (pattern.y < 0)) > 0.9:
        return "outerwear"
    if bottom:
        return "bottom"
    if share(pattern.level < ANKLE) > 0.4:
        return "footwear"
    return "headwear" if points[:, 2].max() > model.average.landmarks["crown"][2] - 0.01 else None


def is_skirted(points: Floats, triangles: Ints) -> bool:
    """Whether cloth spans the gap between the legs."""
    x, _, z = points[triangles].T
    return bool(((x.min(axis=0) < 0) & (x.max(axis=0) >= 0) & (z.min(axis=0) < CROTCH - 0.14)).any())


def dressable(pattern: Pattern) -> Bools:
    """Cuffs and collars come near the hands and the face, which must not take their colour."""
    return (pattern.head < 0.5) & (pattern.arm < WRIST + 0.02)


def enclosed(pattern: Pattern, covered: Bools, gaps: Floats, border: Floats, skirted: bool) -> Bools:
    """Where the body cannot be seen in any pose, given the points (k, 3) on the garment's edges.

    It stays at the waist, where a shirt may part from its trousers.
    """
    distances, _ = KDTree(np.concatenate([pattern.positions[~covered], border])).query(pattern.positions)
    exposed = (np.abs(pattern.level - WAIST + 0.04) < _MARGIN) | (skirted & (pattern.level < HIP))
    return covered & (distances > _MARGIN) & ~exposed & ~(np.isfinite(gaps) & (gaps > _SNUG))
