"""The tailor's chart of a body model: where each vertex lies in terms that garments are cut by.

It is drawn on the model's average adult, scaled to 1.7 m, so a hem at `KNEE` meets the knee of a child too.
"""

import functools
from dataclasses import dataclass

import numpy as np

from theodore_gen.arrays import Array, Floats, Ints
from theodore_gen.kernels.cache import cached_arrays
from theodore_gen.people.body.model import Body, BodyModel
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe.flattening import flatten
from theodore_gen.people.wardrobe.rays import Lookout
from theodore_gen.scene.mesh import unit_rows

STATURE = 1.7
ANKLE, CALF, KNEE, THIGH, CROTCH, HIP, WAIST, CHEST, SHOULDER = 0.075, 0.3, 0.49, 0.66, 0.8, 0.89, 1.0, 1.24, 1.345
"""Values of `Pattern.level`."""
ARMHOLE, UPPER_ARM, ELBOW, WRIST = -0.02, 0.13, 0.25, 0.5
"""Values of `Pattern.arm`."""
_CHEST_UV = (0.25, 0.25)  # Prints repeat every half metre or so, with their motif in the middle.
HEAD_STEP = 6
"""Degrees between the rows and between the columns of the head's chart."""
HEAD_ROWS, HEAD_COLUMNS = 156 // HEAD_STEP + 1, 360 // HEAD_STEP + 1


@dataclass(frozen=True, eq=False)
class Pattern:
    """Arrays are (n,), one value a vertex, in metres, unless they say otherwise."""

    positions: Floats
    """(n, 3)."""
    level: Floats
    """Height above the floor; all of an arm counts as above the chest."""
    arm: Floats
    """How far down the arm from the shoulder; negative elsewhere."""
    neck: Floats
    """How far outside a crew neckline; negative on the neck and the head."""
    azimuth: Floats
    """Degrees round the head: 0 is the front and 90 its right."""
    polar: Floats
    """Degrees down from the crown: the eyes are near 93 and the chin near 143."""
    head: Floats
    """1 on the head and 0 off it."""
    trunk: Floats
    """1 where cloth hangs round the trunk, falling to 0 towards the shoulders and the limbs."""
    slack: Floats
    """How far a straight sleeve or trouser leg stands off the limb."""
    creases: Floats
    """(n, 3): the direction in which cloth ripples, times how much it does."""
    triangles: Ints
    edges: Ints
    """(e, 2) vertices."""
    edge_faces: Ints
    """(e, 2): the triangle that runs along each edge, and the one that runs against it."""
    upper_triangles: Ints
    """Those of the trunk, the neck and the shoulders."""
    panel_triangles: Ints
    """`triangles` over panel vertices, of which a vertex on a seam has one for each panel."""
    panel_vertices: Ints
    """(p,): the vertex of each panel vertex."""
    uvs: Floats
    """(p, 2): v runs down the body and the limbs."""
    uv_gradients: Floats
    """(p, 2, 3)."""
    head_vertices: Ints
    """(HEAD_ROWS * HEAD_COLUMNS, 3): with `head_shares`, the head's surface by polar angle and by azimuth from -180."""
    head_shares: Floats

    @property
    def x(self) -> Floats:
        return self.positions[:, 0]

    @property
    def y(self) -> Floats:
        return self.positions[:, 1]


@functools.cache
def pattern_of(model: BodyModel) -> Pattern:
    return Pattern(**cached_arrays(f"pattern-{model.name}", lambda: _chart(model)))


def head_centre(body: Body) -> Floats:
    ear, eye = body.landmarks["left_ear"], body.landmarks["left_eye"]
    return np.array((0, ear[1] + 0.1 * (eye[1] - ear[1]), eye[2] + 0.005))


def head_directions(azimuth: Floats, polar: Floats) -> Floats:
    around, down = np.broadcast_arrays(np.radians(azimuth), np.radians(polar))
    return np.stack([np.sin(down) * np.sin(around), np.sin(down) * np.cos(around), np.cos(down)], axis=-1)


def ramp(values: Floats, start: float, end: float) -> Floats:
    """Rises smoothly from 0 at `start` to 1 at `end`."""
    share = np.minimum(np.maximum((values - start) / (end - start), 0), 1)
    return share * share * (3 - 2 * share)


def _chart(model: BodyModel) -> dict[str, Array]:
    body = model.average
    scale = STATURE / body.landmarks["crown"][2]
    positions, joints = scale * body.positions.astype(float), scale * body.joints
    on_arm, on_head = model.share("arms", "hands"), model.share("head")
    along_arm, arm_axes, off_arm_axes = _arm_coordinates(positions, joints)
    arm = np.where(on_arm > 0.02, along_arm * on_arm, 0) - 0.06 * (1 - on_arm)
    level = positions[:, 2] + np.maximum(CHEST + 0.05 - positions[:, 2], 0) * ramp(on_arm, 0.2, 0.8)
    throat = joints[JOINT["neck"]] + (0, 0.03, 0.02)
    neck = np.minimum(np.linalg.norm(positions - throat, axis=1) - 0.08, throat[2] + 0.005 - positions[:, 2])
    rays = unit_rows(positions - scale * head_centre(body))
    trunk = (
        ramp(level, CROTCH - 0.01, HIP - 0.02) * ramp(level, SHOULDER + 0.01, CHEST + 0.02) * ramp(on_arm, 0.5, 0.05)
    )
    slack = np.interp(arm, (0.03, 0.13, ELBOW, 0.34, WRIST), (0, 0.008, 0.012, 0.01, 0.014))
    slack += np.interp(level, (0.05, 0.15, 0.33, 0.45, 0.6, CROTCH), (0.025, 0.032, 0.01, 0.018, 0.012, 0))
    down_limbs = np.where(on_arm[:, None] > 0.5, arm_axes, (0, 0, 1))
    across_trunk = unit_rows(positions[:, (1, 0, 2)] * (1, -1, 0)) + np.array((0, 0, 0.6))
    at_joints = 0.8 + 0.5 * ramp(np.abs(arm - ELBOW), 0.12, 0) + 0.4 * ramp(np.abs(level - KNEE), 0.15, 0)
    on_trunk = model.share("trunk")[:, None]
    upper = (level > CROTCH - 0.05) & (arm < 0.08) & (on_head < 0.7)
    chart = {
        "positions": positions,
        "level": level,
        "arm": arm,
        "neck": neck - 0.1 * on_head,
        "azimuth": np.degrees(np.arctan2(rays[:, 0], rays[:, 1])),
        "polar": np.degrees(np.arccos(rays[:, 2])),
        "head": ramp(on_head, 0.1, 0.6),
        "trunk": trunk,
        "slack": slack,
        "creases": at_joints[:, None] * (on_trunk * 0.8 * across_trunk + (1 - on_trunk) * down_limbs),
        "triangles": model.triangles,
        "upper_triangles": model.triangles[upper[model.triangles].all(axis=1)],
        **_edges(model.triangles),
        **_panels(model, positions, along_arm, off_arm_axes),
        **_head_chart(model),
    }
    return {name: array.astype(np.float32 if array.dtype.kind == "f" else np.intp) for name, array in chart.items()}


def _arm_coordinates(positions: Floats, joints: Floats) -> tuple[Floats, Floats, Floats]:
    """Each vertex's place along the arm of its side, the direction of the bone there, and its offset from the bone."""
    mirror = np.where(positions[:, :1] < 0, (-1, 1, 1), 1)
    points = positions * mirror
    shoulder, elbow, wrist = (joints[JOINT[f"right_{name}"]] for name in ("shoulder", "elbow", "wrist"))
    upper, lower = elbow - shoulder, wrist - elbow
    on_forearm = ((points - elbow) @ (unit_rows(upper) + unit_rows(lower)) > 0)[:, None]
    start, bone = np.where(on_forearm, elbow, shoulder), np.where(on_forearm, lower, upper)
    share = ((points - start) * bone).sum(axis=1, keepdims=True) / (bone * bone).sum(axis=1, keepdims=True)
    along = np.where(on_forearm, ELBOW + share * (WRIST - ELBOW), share * ELBOW)[:, 0]
    return along, unit_rows(bone) * mirror, (points - start - share * bone) * mirror


def _edges(triangles: Ints) -> dict[str, Array]:
    starts, ends = triangles.ravel(), triangles[:, (1, 2, 0)].ravel()
    halves = np.lexsort((starts > ends, np.maximum(starts, ends), np.minimum(starts, ends))).reshape(-1, 2)
    return {"edges": starts[halves], "edge_faces": halves // 3}


def _panels(model: BodyModel, positions: Floats, along_arm: Floats, off_arm_axes: Floats) -> dict[str, Array]:
    """Cut as clothes are: a front and a back for the trunk, each leg and the head, and two halves for a sleeve."""
    x, y, z = positions.T

    def mean(values: Floats) -> Floats:
        return values[model.triangles].mean(axis=1)

    heights, middles = model.average.joints[[JOINT[name] for name in ("left_ankle", "left_knee", "neck", "head")]].T[
        :0:-1
    ]
    on_arm = mean(model.share("arms", "hands")) > 0.5
    piece = np.select([on_arm, mean(z) < CROTCH + 0.03, mean(model.share("head", "neck")) > 0.5], [0, 2, 4], 5)
    piece += (piece < 4) & (mean(x) > 0)
    outwards = off_arm_axes[:, 2] + np.sign(x) * off_arm_axes[:, 0]
    facing = np.where(on_arm, mean(outwards), mean(y - np.interp(z, heights, middles))) > 0
    panel_triangles = np.empty_like(model.triangles)
    vertices: list[Ints] = []
    uvs, gradients = [], []
    for panel in np.unique(2 * piece + facing):
        faces = 2 * piece + facing == panel
        used, local = np.unique(model.triangles[faces], return_inverse=True)
        local = local.reshape(-1, 3)
        guess = np.column_stack([off_arm_axes[:, 1], along_arm] if panel < 4 else [x, CHEST - z])[used]
        (a, b), (c, d) = (guess[local[:, 1:]] - guess[local[:, :1]]).transpose(1, 2, 0)
        guess[:, 0] *= np.sign((a * d - b * c).sum())
        flat, gradient = flatten(positions[used], local, guess)
        panel_triangles[faces] = local + sum(map(len, vertices))
        vertices.append(used)
        # Flattening keeps the winding, under which a picture with v downwards would be mirrored.
        uvs.append(flat * (-1, 1) + _CHEST_UV)
        gradients.append(gradient * [[-1], [1]])
    return {
        "panel_triangles": panel_triangles,
        "panel_vertices": np.concatenate(vertices),
        "uvs": np.concatenate(uvs).round(5),
        "uv_gradients": np.concatenate(gradients).round(3),
    }


def _head_chart(model: BodyModel) -> dict[str, Array]:
    # Nudged, so that no ray runs exactly along an edge in the plane of symmetry.
    azimuth, polar = (
        HEAD_STEP * np.arange(HEAD_COLUMNS) - 179.99,
        HEAD_STEP * np.arange(HEAD_ROWS, dtype=float)[:, None],
    )
    high = model.average.positions[model.triangles, 2].min(axis=1) > model.average.joints[JOINT["chest"], 2]
    lookout = Lookout(model.average.positions, model.triangles[high], head_centre(model.average))
    vertices, shares = lookout.hits(head_directions(azimuth, polar).reshape(-1, 3))
    return {"head_vertices": vertices, "head_shares": shares}
