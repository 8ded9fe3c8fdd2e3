"""The vocabulary of hair and headwear: domes on the skull, curtains that hang from it, and tails."""

from collections.abc import Callable

import numpy as np

from theodore_gen.arrays import Floats, Point2
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe.fitting import Fitting
from theodore_gen.people.wardrobe.head import AROUND, Outline, along
from theodore_gen.people.wardrobe.parts import Part, bound, loft, rigid, ruffled
from theodore_gen.people.wardrobe.pattern import head_directions, ramp
from theodore_gen.people.wardrobe.trimmings import level_directions
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import UV, Mesh, unit_rows
from theodore_gen.scene.shapes import tube

Thickness = Callable[[Floats, Floats], Floats]
"""Metres above the skin by azimuth and polar angle."""

_DOME_ROWS = np.array([0, 0.15, 0.33, 0.51, 0.69, 0.85, 0.97, 1])[:, None]
_UNDER_THE_SKIN = -0.003
_HEAD_RADIUS = 0.1


def dome(
    fit: Fitting,
    material: Material,
    edge: Outline,
    thickness: Thickness,
    start: Outline | None = None,
    ruffle: float = 0.2,
    ragged: float = 0.0,
    whorl: Point2 | None = None,
) -> Floats:
    """A shell from the crown, or from `start`, down to `edge`, where it turns in to the skin. Returns its points.

    Its edge strays by up to `ragged` degrees. Strands fan out from `whorl`, an azimuth and a polar angle.
    """
    first = along(start, AROUND) if start else 0.0
    last = along(edge, AROUND) + fit.rng.uniform(-ragged, ragged, len(AROUND))
    polar = first + _DOME_ROWS * np.maximum(last - first, 0)
    lift = np.array(np.broadcast_to(thickness(AROUND, polar), polar.shape))
    lift[0], lift[-1] = _UNDER_THE_SKIN if start else lift[0].mean(), _UNDER_THE_SKIN
    if start:
        lift[:, polar[0] == polar[-1]] = _UNDER_THE_SKIN
    points = fit.head.at(AROUND, polar, lift)
    mesh = ruffled(loft(points, material, closed=True), fit.rng, ruffle * ramp(polar, 0, 45).reshape(-1, 1))
    fit.add(rigid(_combed(mesh, fit.head.centre, whorl) if whorl else mesh, "head"))
    return points


def _combed(mesh: Mesh, centre: Floats, whorl: Point2) -> Mesh:
    """With v running away from the whorl. u is mirrored about the great circle through the crown, so it has no seam."""
    azimuth, polar = whorl
    rays = unit_rows(mesh.positions - centre)
    axis, upwards = head_directions(np.array(azimuth, float), np.array((polar, polar - 90.0)))
    along_axis, above = rays @ axis, rays @ upwards
    sideways = np.sqrt(np.maximum(1 - along_axis**2 - above**2, 0))
    vertices = mesh.vertices.copy()
    vertices[:, UV] = _HEAD_RADIUS * np.column_stack([np.arctan2(sideways, above), np.arccos(along_axis.clip(-1, 1))])
    return mesh.with_vertices(vertices)


def hanging(fit: Fitting, mesh: Mesh) -> Part:
    """Bound to the head above the jaw and to the chest below the neck."""
    head = ramp(mesh.positions[:, 2], fit.body.joints[JOINT["neck"], 2] - 0.06, fit.body.joints[JOINT["head"], 2])
    return bound(mesh, head=head, chest=1 - head)


def clear_of_trunk(fit: Fitting, points: Floats, gap: Floats | float) -> Floats:
    """Points (k, 3), with those that are less than `gap` outside the clothes pushed out."""
    surface, normals, _ = fit.onto_trunk(points)
    too_deep = (np.einsum("kx,kx->k", points - surface, normals) < gap) & (points[:, 2] < fit.height_of(1.47))
    return np.where(too_deep[:, None], surface + np.reshape(gap, (-1, 1)) * normals, points)


def curtain(
    fit: Fitting,
    material: Material,
    thickness: float,
    drop: float,
    opening: float = 62,
    flare: float = 0.0,
    waves: float = 0.0,
    sweep: float = 0.0,
) -> None:
    """Hangs from the skull to `drop` metres below the eyes, leaving `opening` degrees to each side of the face.

    `thickness` is that of the dome that it comes out of. `sweep` from 0 to 1 gathers it behind the shoulders.
    """
    head, rng = fit.head, fit.rng
    azimuth = np.linspace(opening, 360 - opening, 15)
    over_ears = max(thickness + 0.004, 0.014) + 0.008 * np.sin(np.radians(azimuth)) ** 2
    lifts = np.array([np.full(len(azimuth), thickness - 0.006), (thickness + over_ears) / 2, over_ears])
    polar = np.array([[42], [62], [80.0]])
    if fit.hat_edge:
        polar, lifts = (
            along(fit.hat_edge, azimuth) + np.array([[-12], [-4], [4]]),
            np.minimum(lifts, [[0.0], [0.008], [1.0]]),
        )
    on_skull = head.at(azimuth, polar, lifts)
    fall = np.array([0.2, 0.45, 0.72, 1] if drop > 0.13 else [0.3, 0.7, 1])[:, None]
    outwards = level_directions(azimuth)
    bulge = 0.004 + flare * fall + waves * rng.uniform(-1, 1, len(azimuth)) * np.sqrt(fall) - 0.012 * (fall == 1)
    below = on_skull[-1] + bulge[..., None] * outwards
    lengths = (drop * head.scale + 0.02) * (1 + waves * rng.uniform(-8, 8, len(azimuth)))
    below[..., 2] -= fall * np.maximum(lengths + on_skull[-1, :, 2] - head.centre[2] - 0.018, 0.02)
    gathered = sweep * ramp(fall * lengths, 0.06, 0.2)
    below[..., 1] += gathered * (below[..., 1].min() - 0.02 - below[..., 1])
    below[..., 0] *= 1 - 0.2 * gathered
    if drop > 0.1:
        gaps = np.broadcast_to(0.022 - 0.012 * fall, below.shape[:2]).ravel()
        below = clear_of_trunk(fit, below.reshape(-1, 3), gaps).reshape(below.shape)
    fit.add(hanging(fit, ruffled(loft(np.concatenate([on_skull, below]), material), rng, 0.22)).two_sided())


def tail(fit: Fitting, azimuth: float, polar: float, length: float, radius: float, plaited: bool = False) -> None:
    """A ponytail or a plait that springs from the head and falls."""
    root, outwards = fit.head.at(azimuth, polar), level_directions(np.array(azimuth))
    share = np.linspace(0, 1, 9 if plaited else 6)
    path = root + outwards * (0.05 * np.minimum(5 * share, 1) - 0.004)[:, None] * (0.5 if plaited else 1)
    path[:, 2] -= length * fit.head.scale * share**1.5
    path[:, 0] += fit.rng.normal(0, 0.02) * share**2
    path[2:] = clear_of_trunk(fit, path[2:], radius)
    path[:, 2] -= 0.002 * share
    profile = np.interp(share, (0, 0.15, 0.45, 0.8, 1), (0.7, 0.75, 1.1, 0.8, 0.05))
    if plaited:
        profile *= 1 + 0.18 * (-1) ** np.arange(len(share))
    mesh = tube(path, radius * profile, fit.hair, sides=6)
    fit.add(hanging(fit, mesh.with_vertices(mesh.vertices[:, (0, 1, 2, 3, 4, 5, 7, 6)])))
