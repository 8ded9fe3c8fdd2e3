import collections
import dataclasses

import numpy as np
import pytest
from embreex import mesh_construction, rtcore_scene
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

from theodore_gen.materials.finishes import Finishes
from theodore_gen.materials.library import texture_library
from theodore_gen.people.appearance import draw_traits, make_figure
from theodore_gen.people.body.makehuman import makehuman
from theodore_gen.people.body.model import Body
from theodore_gen.people.figure import Fashion, Occasion, Traits
from theodore_gen.people.skeleton import JOINT, PARENTS
from theodore_gen.people.skinning import skin
from theodore_gen.people.wardrobe import bottoms, catalogue, hair, outerwear, tops
from theodore_gen.people.wardrobe.fitting import MOTIFS, Fitting
from theodore_gen.people.wardrobe.flattening import flatten
from theodore_gen.people.wardrobe.hull import hull_radii
from theodore_gen.people.wardrobe.pattern import KNEE, pattern_of
from theodore_gen.render.builtin.surfaces import LIGHTNESS, pack_surfaces
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.shapes import grid_triangles

SKIN_MARK = 0.4321
ITEMS = {item.wear.__name__: item for items in catalogue.SLOTS.values() for item in items}
POSES = {
    "rest": {},
    "stride": {"left_hip": 35, "right_hip": -25, "right_knee": -30},
    "sit": {"left_hip": 90, "right_hip": 90, "left_knee": -90, "right_knee": -90, "waist": -15},
    "crouch": {"left_hip": 120, "right_hip": 105, "left_knee": -135, "right_knee": -130, "waist": -25, "ribs": -20},
}


class MarkedFinishes(Finishes):
    def draw(self, category, colour=None):
        material = super().draw(category, colour)
        return dataclasses.replace(material, gloss=SKIN_MARK) if category == "skin" else material


def fitting(seed, model=None):
    rng = np.random.default_rng(seed)
    return Fitting(rng, model or makehuman(), draw_traits(rng, (4, 90)), Occasion("public"), MarkedFinishes(rng))


def wearing(seed, *garments):
    fit = fitting(seed)
    for garment in garments:
        garment(fit)
    return fit.finish()


def person(seed):
    rng = np.random.default_rng(seed)
    occasion = Occasion(catalogue.SETTINGS[seed % 5])
    return make_figure(rng, draw_traits(rng, (4, 90)), occasion, MarkedFinishes(rng))


def is_skin(mesh):
    return np.array([material.gloss == SKIN_MARK for material in mesh.materials])[mesh.material_ids]


def posed(figure, pitches):
    rotations, joints = np.empty((22, 3, 3)), figure.joints.copy()
    for (name, index), parent in zip(JOINT.items(), PARENTS, strict=True):
        rotations[index] = Rotation.from_euler("x", pitches.get(name, 0), degrees=True).as_matrix()
        if parent >= 0:
            rotations[index] = rotations[parent] @ rotations[index]
            joints[index] = joints[parent] + rotations[parent] @ (figure.joints[index] - figure.joints[parent])
    return skin(figure, rotations, joints)[:, :3], joints


def seen(positions, triangles, eye, targets):
    """The triangle that a one-sided renderer shows on the way to each target, or -1."""
    a, b, c = positions[triangles].transpose(1, 0, 2)
    front = np.flatnonzero((np.cross(b - a, c - a) * (eye - a)).sum(axis=1) > 0)
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, np.ascontiguousarray(positions), np.ascontiguousarray(triangles[front]))
    hits = scene.run(np.tile(eye, (len(targets), 1)).astype(np.float32), (targets - eye).astype(np.float32))
    return np.where(hits >= 0, front[hits], -1)


def assert_sound(figure):
    mesh = figure.mesh
    assert np.isfinite(mesh.vertices).all()
    assert (mesh.vertices.dtype, figure.weights.dtype, figure.bones.dtype) == (np.float32, np.float32, np.uint8)
    assert mesh.triangles.dtype == mesh.material_ids.dtype == np.int32
    assert len(mesh.triangles) <= 5000
    assert len(figure.bones) == len(figure.weights) == len(mesh.vertices)
    np.testing.assert_allclose(figure.weights.sum(axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(np.linalg.norm(mesh.vertices[:, 3:6], axis=1), 1, atol=1e-3)
    assert (np.diff(figure.weights, axis=1) <= 0).all()
    low, high = mesh.bounds()
    assert -1e-6 <= low[2] < 0.01
    assert figure.traits.height - 0.02 < high[2] < figure.traits.height + 0.13


def assert_dressed(figure):
    centres = figure.mesh.positions[figure.mesh.triangles[is_skin(figure.mesh)]].mean(axis=1)
    hip, knee, shoulder = (figure.joints[JOINT[f"right_{name}"]] for name in ("hip", "knee", "shoulder"))
    low, high = hip[2] - 0.28 * (hip[2] - knee[2]), shoulder[2] - 0.17 * (shoulder[2] - hip[2])
    assert not ((centres[:, 2] > low) & (centres[:, 2] < high) & (np.abs(centres[:, 0]) < 0.8 * shoulder[0])).any()


@settings(derandomize=True, deadline=None, max_examples=120)
@given(
    seed=st.integers(0, 2**32),
    sex=st.sampled_from(("female", "male")),
    age=st.floats(4, 100),
    weight=st.floats(0, 1),
    tone=st.floats(0, 1),
    occasion=st.builds(Occasion, st.sampled_from(catalogue.SETTINGS), st.booleans(), st.booleans()),
)
def test_anyone_on_any_occasion_is_sound_and_dressed(seed, sex, age, weight, tone, occasion):
    rng = np.random.default_rng(seed)
    traits = Traits(sex, age, draw_traits(rng, (age, age)).height, weight, tone)
    figure = make_figure(rng, traits, occasion, MarkedFinishes(rng))
    assert_sound(figure)
    assert_dressed(figure)


@pytest.mark.parametrize("name", ITEMS)
def test_each_item_alone_leaves_a_sound_and_dressed_figure(name):
    for seed in range(2):
        figure = wearing(seed, ITEMS[name].wear)
        assert_sound(figure)
        assert_dressed(figure)


@pytest.mark.parametrize("seed", range(12))
def test_layers_form_one_closed_surface_in_any_pose(seed):
    figure = wearing(seed, bottoms.shorts, tops.t_shirt, outerwear.cardigan)
    _, welded = np.unique(posed(figure, POSES["crouch"])[0], axis=0, return_inverse=True)
    triangles = welded.ravel()[figure.mesh.triangles]
    edges = collections.Counter(zip(triangles.ravel().tolist(), triangles[:, (1, 2, 0)].ravel().tolist(), strict=True))
    assert all(edges[b, a] == count for (a, b), count in edges.items())


@pytest.mark.parametrize("pose", POSES)
def test_no_skin_of_the_trunk_or_the_hips_is_seen_in_a_pose(pose):
    rng = np.random.default_rng(0)
    for seed in range(10):
        figure = wearing(seed, *[(tops.dress,), (tops.vest_top, bottoms.shorts)][seed % 2])
        positions, joints = posed(figure, POSES[pose])
        targets = joints[[JOINT["pelvis"], JOINT["ribs"], JOINT["chest"]]].repeat(100, 0) + rng.normal(
            0, 0.008, (300, 3)
        )
        on_hips_or_belly = np.isin(
            figure.bones[figure.mesh.triangles[:, 0], 0], [JOINT["pelvis"], JOINT["waist"], JOINT["ribs"]]
        )
        for eye in ((3, 1, 2), (-1, 3, 2), (0, -3, 2)):
            hits = seen(positions, figure.mesh.triangles, np.array(eye), targets)
            assert (hits >= 0).all()
            assert not (is_skin(figure.mesh) & on_hips_or_belly)[hits].any()


def test_a_hem_is_level():
    fit = fitting(3)
    bottoms.legs(fit, fit.fabric(cloth=1), hem=KNEE + 0.07, loose=1)
    mesh = fit.finish().mesh
    heights = mesh.positions[np.intersect1d(mesh.triangles[is_skin(mesh)], mesh.triangles[~is_skin(mesh)]), 2]
    hem = heights[heights < fit.body.joints[JOINT["left_hip"], 2]]
    assert len(hem) > 16
    assert np.ptp(hem) < 0.025
    assert hem.mean() == pytest.approx(fit.height_of(KNEE + 0.07), abs=0.025)


@pytest.mark.parametrize("style", [hair.buzz_cut, hair.short, hair.curly, hair.afro, hair.mop])
def test_hair_hides_the_scalp_from_above(style):
    for seed in range(6):
        figure = wearing(seed, style)
        targets = figure.landmarks["crown"] + np.random.default_rng(0).uniform(-0.04, 0.04, (400, 3)) - (0, 0.015, 0.05)
        hits = seen(figure.mesh.positions, figure.mesh.triangles, np.array((0, 0, 4)), targets)
        assert is_skin(figure.mesh)[hits].mean() < 0.01


def test_an_outfit_over_the_budget_is_drawn_again(monkeypatch):
    monkeypatch.setattr("theodore_gen.people.appearance.MOST_TRIANGLES", 3900)
    assert max(len(person(seed).mesh.triangles) for seed in range(30)) <= 3900


def test_a_seed_gives_one_figure_whatever_came_before():
    first, _, again = person(7), person(8), person(7)
    assert first.mesh.vertices.tobytes() == again.mesh.vertices.tobytes()
    assert [one.palette for one in first.mesh.materials] == [one.palette for one in again.mesh.materials]


def test_an_occasion_rules_out_what_would_be_in_the_way():
    woman = Traits("female", 30, 1.65, 0.5, 0.5)
    for name, occasion in (
        ("backpack", Occasion("school", leans_back=True)),
        ("coat", Occasion("public", athletic=True)),
    ):
        assert ITEMS[name].weight(woman, occasion) == 0 < ITEMS[name].weight(woman, Occasion(occasion.setting))


def test_every_item_is_worn_by_someone():
    people = [Traits(sex, age, 1.7, 0.5, 0.5) for sex in ("female", "male") for age in (25, 70)]
    for item in ITEMS.values():
        assert any(item.weight(who, Occasion(setting)) for who in people for setting in catalogue.SETTINGS)


def test_the_season_decides_between_shorts_and_padded_jackets():
    man = Traits("male", 30, 1.8, 0.5, 0.5)
    summer, winter = (Occasion("public", fashion=Fashion(cold)) for cold in (0, 1))
    assert ITEMS["shorts"].weight(man, summer) > 10 * ITEMS["shorts"].weight(man, winter)
    assert ITEMS["padded_jacket"].weight(man, winter) > 10 * ITEMS["padded_jacket"].weight(man, summer)


def test_skirts_and_long_coats_tell_motion_to_keep_the_legs_together():
    garments = (bottoms.knee_skirt, outerwear.coat, bottoms.jeans)
    assert [wearing(0, garment).skirted for garment in garments] == [True, True, False]


def test_garments_do_not_rely_on_the_order_of_a_bodys_vertices():
    model = makehuman()
    order = np.random.default_rng(0).permutation(len(model.weights))

    def shuffled(body):
        return Body(body.positions[order], body.joints, body.landmarks)

    other = dataclasses.replace(
        model,
        name=f"shuffled-{model.name}",
        triangles=np.argsort(order)[model.triangles],
        weights=model.weights[order],
        average=shuffled(model.average),
        shape=lambda rng, traits: shuffled(model.shape(rng, traits)),
    )
    for seed in range(6):
        usual, unusual = fitting(seed), fitting(seed, other)
        catalogue.dress(usual)
        catalogue.dress(unusual)
        figure = unusual.finish()
        assert_dressed(figure)
        np.testing.assert_allclose(figure.mesh.bounds(), usual.finish().mesh.bounds(), atol=0.02)


def test_uvs_are_metres_of_cloth():
    pattern = pattern_of(makehuman())
    clothed = ((pattern.neck > 0) & (pattern.arm < 0.5) & (pattern.level > 0.1))[pattern.triangles].all(axis=1)
    flat, solid = pattern.uvs[pattern.panel_triangles[clothed]], pattern.positions[pattern.triangles[clothed]]
    stretch = np.linalg.norm(np.diff(flat, axis=1), axis=2) / np.linalg.norm(np.diff(solid, axis=1), axis=2)
    low, high = np.percentile(stretch, (5, 95))
    assert 0.75 < low < 1 < high < 1.25


def test_half_a_cylinder_unrolls_to_a_rectangle():
    angle, z = (grid.ravel() for grid in np.meshgrid(np.linspace(0, np.pi, 20), np.linspace(0, 2, 8)))
    positions = np.column_stack([-np.cos(angle), -np.sin(angle), z])
    uvs, _ = flatten(positions, grid_triangles(8, 20), positions[:, (0, 2)])
    np.testing.assert_allclose(np.ptp(uvs, axis=0), (np.pi, 2), rtol=0.02)


def test_cloth_bridges_a_hollow_and_hangs_from_a_bulge():
    two_bulges = np.array([(-0.1, 0.2, 1), (0.1, 0.2, 1), (-0.1, -0.1, 1), (0.1, -0.1, 1)], np.float32)
    radii = hull_radii(two_bulges, np.array([(0, 1), (0, 1)], np.float32), np.array([1, 0.5]), taper=0.1)
    np.testing.assert_allclose(radii, (0.2, 0.15), atol=0.005)


def test_motifs_stay_on_the_chest():
    def textures(garment):
        return {
            each.texture.name for seed in range(30) for each in wearing(seed, garment).mesh.materials if each.texture
        }

    assert {sample.texture.name for sample in texture_library()["print"]} > MOTIFS
    assert textures(tops.t_shirt) & MOTIFS
    assert not (textures(bottoms.long_skirt) | textures(tops.dress)) & MOTIFS


@pytest.mark.parametrize("seed", range(8))
def test_in_infrared_no_cloth_has_the_grey_of_its_wearers_skin(seed):
    fit = fitting(seed)
    cloths = [fit.fabric(cloth=1, knit=1, denim=1, print=1) for _ in range(40)]
    mesh = fit.finish().mesh
    skin = next(index for index, each in enumerate(mesh.materials) if each.gloss == SKIN_MARK)
    mesh = Mesh(mesh.vertices, mesh.triangles, mesh.material_ids, (*mesh.materials, *cloths))
    greys = pack_surfaces(mesh, infrared=True).materials[:, LIGHTNESS]
    ratios = greys[-len(cloths) :] / greys[skin]
    assert ((ratios < 0.56) | (ratios > 1.5)).all() and 0 < greys.min() < greys.max() < 1


def test_cloth_keeps_its_creases_in_infrared():
    fit = fitting(0)
    for main, crease, _ in (fit.fabric(cloth=1).infrared_greys for _ in range(60)):
        assert crease < 0.6 * main
