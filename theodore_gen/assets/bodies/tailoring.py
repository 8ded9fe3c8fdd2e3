"""From a MakeHuman garment to a light mesh with the default body's shape targets and weights."""

import functools
from typing import NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from theodore_gen.arrays import Array, Bools, Floats, Ints
from theodore_gen.assets.bodies.coverage import covered_by, dressable, enclosed, gaps_to, is_skirted, tucks, use_of
from theodore_gen.assets.bodies.mhclo_file import Mhclo
from theodore_gen.kernels.cache import cached_arrays
from theodore_gen.people.body.decimation import border_edges, decimate
from theodore_gen.people.body.makehuman import makehuman
from theodore_gen.people.body.makehuman_bake import bake_base_mesh, bake_makehuman
from theodore_gen.people.body.makehuman_files import TO_METRES
from theodore_gen.people.body.uv_transfer import Mapped, transfer_uvs
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe.imported import Cut, Use
from theodore_gen.people.wardrobe.parts import strongest
from theodore_gen.people.wardrobe.pattern import HIP, KNEE, pattern_of, ramp
from theodore_gen.people.wardrobe.trimmings import skirt_weights

_TRIANGLES: dict[Use, int] = {
    "outfit": 550, "top": 450, "bottom": 350, "outerwear": 500, "footwear": 240, "headwear": 350, "hair": 420,
}  # fmt: skip
"""A garment also gets those of the body that it hides. Hair has as many again for its inside."""
_TRIANGLES_TO_MEASURE = 3000
_DETAIL = 0.6
_OUR_AXES = (0, 2, 1)

_base_mesh = functools.cache(lambda: cached_arrays("makehuman-base-mesh", bake_base_mesh))


class Tailored(NamedTuple):
    cut: Cut
    use: Use
    skirted: bool


def garment_targets(mhclo: Mhclo, vertices: Ints) -> Floats:
    """(t, k, 3). MakeHuman's fitting is linear in the body's shape, so it can be applied to each target."""
    base: Array = _base_mesh()["targets"]
    tied = np.einsum("kc,tkcx->tkx", mhclo.shares[vertices].astype(np.float32), base[:, mhclo.references[vertices]])
    stretches = np.zeros((len(base), 3))
    stretches[0] = 1
    for axis, scale in zip(_OUR_AXES, mhclo.scales, strict=True):
        if scale:
            spans = base[:, scale.first, axis] - base[:, scale.second, axis]
            stretches[:, axis] = spans * np.sign(spans[0]) / (0.1 * scale.length)
    return tied + (stretches[:, None] * (mhclo.offsets[vertices] @ TO_METRES)).astype(np.float32)


def tailor(mhclo: Mhclo, mesh: Mapped, use: Use | None) -> Tailored | None:
    """Without a `use`, what the garment covers decides; None if that is too little."""
    model = makehuman()
    pattern, morph = pattern_of(model), model.average.morph
    assert morph
    batches = np.array_split(np.arange(len(mhclo.shares)), len(mhclo.shares) // 5000 + 1)
    points = np.concatenate([morph(garment_targets(mhclo, batch)) for batch in batches]).astype(float)
    triangles = _thinned(points, mesh.triangles, _TRIANGLES_TO_MEASURE)
    corners = points[triangles]
    gaps = gaps_to(model, corners)
    deleted = mhclo.deleted[cached_arrays("makehuman", bake_makehuman)["source_vertices"]]
    covered = covered_by(model, gaps, deleted) & dressable(pattern)
    if not (use := use or use_of(model, covered, points)):
        return None
    covered &= use not in ("hair", "headwear")
    skirted = is_skirted(points, triangles)
    hidden = enclosed(pattern, covered, gaps, points[border_edges(triangles)[0][:, 0]], skirted)
    triangles = _thinned(points, triangles, _TRIANGLES[use] + int(hidden[model.triangles].all(axis=1).sum()))
    sources, uvs, unwelded = transfer_uvs(mesh._replace(positions=points), triangles)
    kept, sources = np.unique(sources, return_inverse=True)
    weights = np.einsum("kc,kcj->kj", mhclo.shares[kept].clip(0), _base_mesh()["weights"][mhclo.references[kept]])
    if use not in ("hair", "headwear"):  # A collar may be tied to the jaw, which would drag it along.
        weights[:, JOINT["neck"]] += weights[:, JOINT["head"]]
        weights[:, JOINT["head"]] = 0
    if skirted:
        hanging = ramp(points[kept, 2], HIP + 0.04, HIP - 0.02)[:, None]
        weights += hanging * (skirt_weights(points[kept], HIP + 0.02, KNEE, 1.0) - weights)
    lower = _lower_pieces(points[kept][sources], unwelded) & (use == "outfit")
    lower &= not lower.all()
    gaps = np.where(np.isfinite(gaps), gaps, 0.01).clip(0).astype(np.float32)
    targets = garment_targets(mhclo, kept)
    if use != "hair":
        targets[0] += tucks(model, points[kept], corners)
    return Tailored(
        Cut(targets, *strongest(weights), sources, uvs, unwelded, lower, covered, gaps, hidden), use, skirted
    )


def _thinned(points: Floats, triangles: Ints, count: int) -> Ints:
    """Of what will not collapse far enough, the largest triangles stay."""
    triangles = decimate(points, triangles, np.full(len(points), _DETAIL), count)
    sizes = triangle_areas(points[triangles]).astype(np.float32)
    return triangles[np.sort(np.argsort(-sizes, kind="stable")[:count])]


def triangle_areas(corners: Floats) -> Floats:
    """Of (m, 3, 2 or 3) corners."""
    first, second = corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]
    return np.sqrt(((first**2).sum(axis=1) * (second**2).sum(axis=1) - (first * second).sum(axis=1) ** 2).clip(0)) / 2


def _lower_pieces(points: Floats, triangles: Ints) -> Bools:
    """The triangles of the charts that lie mostly below the hips."""
    edges = triangles.ravel(), triangles[:, (1, 2, 0)].ravel()
    _, pieces = connected_components(sparse.coo_array((np.ones(triangles.size), edges), (len(points),) * 2), False)
    pieces = pieces[triangles[:, 0]]
    return np.bincount(pieces, points[triangles[:, 0], 2] - HIP)[pieces] < 0
