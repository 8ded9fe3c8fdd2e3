import itertools

import numpy as np
import pytest
from scipy.spatial import ConvexHull

from theodore_gen.kernels.cache import cached_arrays
from theodore_gen.people.appearance import draw_traits
from theodore_gen.people.body.decimation import decimate
from theodore_gen.people.body.makehuman import makehuman
from theodore_gen.people.body.makehuman_bake import bake_makehuman
from theodore_gen.people.body.model import REGION_JOINTS
from theodore_gen.people.figure import Traits
from theodore_gen.people.skeleton import JOINT, LANDMARK_JOINTS


def is_closed(triangles):
    edges = list(zip(triangles.ravel().tolist(), triangles[:, (1, 2, 0)].ravel().tolist(), strict=True))
    return len(set(edges)) == len(edges) and set(edges) == {(b, a) for a, b in edges}


def volume(positions, triangles):
    return np.linalg.det(positions[triangles]).sum() / 6


def shape(sex="male", age=30, height=1.75, weight=0.5):
    return makehuman().shape(np.random.default_rng(0), Traits(sex, age, height, weight, 0.5))


def test_a_thinned_sphere_is_still_a_sphere_and_is_finer_where_asked():
    points = np.random.default_rng(0).normal(size=(1500, 3))
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    triangles = ConvexHull(points).simplices
    triangles = np.where(np.linalg.det(points[triangles])[:, None] > 0, triangles, triangles[:, ::-1])
    thinned = decimate(points, triangles, np.where(points[:, 2] > 0, 2.0, 1.0), 600)
    assert len(thinned) == 600
    assert is_closed(thinned)
    assert volume(points, thinned) == pytest.approx(4 / 3 * np.pi, rel=0.05)
    assert (points[np.unique(thinned), 2] > 0).mean() > 0.65


def test_the_body_is_one_closed_surface_whose_regions_share_out_every_vertex():
    model = makehuman()
    assert is_closed(model.triangles)
    assert len(model.weights) - len(model.triangles) // 2 == 2
    np.testing.assert_allclose(model.share(*REGION_JOINTS), 1, atol=1e-5)


def test_baking_again_gives_the_same_few_megabytes():
    cached, fresh = cached_arrays("makehuman", bake_makehuman), bake_makehuman()
    assert {name: array.tobytes() for name, array in fresh.items()} == {n: a.tobytes() for n, a in cached.items()}
    assert sum(array.nbytes for array in fresh.values()) < 4e6
    assert len(np.unique(fresh["source_vertices"])) == len(fresh["weights"])


@pytest.mark.parametrize(("sex", "age", "weight"), list(itertools.product(("female", "male"), (4, 30, 90), (0, 1))))
def test_joints_and_landmarks_follow_the_shape(sex, age, weight):
    height = 1.02 if age == 4 else 1.7
    body, model = shape(sex, age, height, weight), makehuman()
    assert body.positions[:, 2].min() == pytest.approx(0, abs=1e-6)
    assert body.positions[:, 2].max() == pytest.approx(height, abs=0.01)
    assert body.landmarks["left_eye"][0] < 0 < body.landmarks["nose"][1]
    for name, joint in LANDMARK_JOINTS.items():
        carried = body.positions[model.weights[:, JOINT[joint]] > 0.3]
        assert np.linalg.norm(carried - body.landmarks[name], axis=1).min() < 0.04, name
    for name in ("left_knee", "right_elbow", "left_wrist", "neck"):
        share = model.weights[:, JOINT[name]]
        parent_side = (
            (share > 0.2) & (share < 0.8) & (np.linalg.norm(body.positions - body.joints[JOINT[name]], axis=1) < 0.15)
        )
        around = body.positions[parent_side]
        assert (around.min(axis=0) - 0.015 < body.joints[JOINT[name]]).all(), name
        assert (around.max(axis=0) + 0.015 > body.joints[JOINT[name]]).all(), name


def test_weight_spans_thin_to_obese():
    def body_mass_index(weight):
        return 1000 * volume(shape(weight=weight).positions, makehuman().triangles) / 1.75**2

    assert 15 < body_mass_index(0) < 20 < body_mass_index(0.5) < 26 < 31 < body_mass_index(1) < 42


def test_a_child_is_no_scaled_down_adult():
    def head_share(body):
        return 1 - body.joints[JOINT["neck"], 2] / body.landmarks["crown"][2]

    assert head_share(shape(age=4, height=1.03)) > 1.2 * head_share(shape())


def test_heights_suit_age_and_sex():
    rng = np.random.default_rng(0)
    adults = [draw_traits(rng, (20, 50)) for _ in range(600)]
    for sex, mean in (("female", 1.63), ("male", 1.76)):
        assert np.mean([one.height for one in adults if one.sex == sex]) == pytest.approx(mean, abs=0.02)
    assert np.histogram([one.skin_tone for one in adults], 5, (0, 1))[0].min() > 40
    assert all(0.9 < draw_traits(rng, (4, 5)).height < 1.22 for _ in range(100))
