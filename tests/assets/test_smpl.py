import contextlib
import io
import pickle
import sys
import types
import zipfile

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import sparse
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation

import theodore_gen
from tests.assets.smpl_stand_in import KEYPOINTS, Ch, npz, official_pickle, smpl_arrays, uv_map_text
from tests.people.test_wardrobe import MarkedFinishes, assert_dressed, assert_sound
from theodore_gen.assets.baking import DAMAGE
from theodore_gen.assets.bodies.inert_pickle import pickled_arrays, zipped_arrays
from theodore_gen.assets.bodies.numbered_obj import read_numbered_obj
from theodore_gen.assets.bodies.smpl import gender_in_name
from theodore_gen.assets.bodies.smpl_file import read_smpl
from theodore_gen.assets.discovery import survey
from theodore_gen.assets.loading import find_assets, open_library
from theodore_gen.assets.source import Source
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.activities.catalogue import ACTIVITIES
from theodore_gen.people.appearance import draw_traits, make_figure
from theodore_gen.people.body.smpl_model import SmplModel
from theodore_gen.people.figure import Occasion, Traits
from theodore_gen.people.wardrobe.imported import texels_at
from theodore_gen.pipeline.film import Shoot

TENTH_OF_A_MILLIMETRE = 1e-4
SMALL = {"v_template": np.arange(6.0).reshape(2, 3), "J_regressor": np.array([[0, 2.0], [3, 0], [0, 0]])}


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("smpl")
    (folder / "basicModel_neutral_lbs_10_207_0_v1.0.0.pkl").write_bytes(official_pickle(smpl_arrays()))
    return folder


@pytest.fixture(scope="module")
def library(folder):
    return open_library(find_assets([folder], workers=1))


@pytest.fixture(scope="module")
def by_smplx():
    smplx, torch = pytest.importorskip("smplx"), pytest.importorskip("torch")
    model = smplx.SMPL("", data_struct=types.SimpleNamespace(**smpl_arrays()))

    def forward(**parameters):
        output = model(**{name: torch.tensor([list(values)]).float() for name, values in parameters.items()})
        return output.vertices[0].detach().numpy(), output.joints[0].detach().numpy()

    return forward


def figure_of(library, seed, ages=(18, 90)):
    rng = np.random.default_rng(seed)
    return make_figure(rng, draw_traits(rng, ages), Occasion("public"), MarkedFinishes(rng), library)


def with_sparse_regressor(arrays):
    return arrays | {"J_regressor": sparse.csr_matrix(arrays["J_regressor"])}


WRITERS = {
    "python 2": official_pickle,
    "python 2, as text": lambda arrays: official_pickle(arrays, protocol=0),
    **{f"python 3, {n}": lambda arrays, n=n: pickle.dumps(with_sparse_regressor(arrays), n) for n in (2, 4, 5)},
    "npz": npz,
    "npz with a pickled matrix": lambda arrays: npz(with_sparse_regressor(arrays)),
    "big-endian, by column": lambda arrays: official_pickle(
        arrays | {"v_template": np.asfortranarray(arrays["v_template"], ">f4")}
    ),
}


def arrays_in(content, keys=tuple(SMALL)):
    return zipped_arrays(content, keys, 1 << 20) if content.startswith(b"PK") else pickled_arrays(content, keys)


@pytest.mark.parametrize("form", WRITERS)
def test_every_form_of_file_gives_the_same_arrays(form):
    np.testing.assert_equal(arrays_in(WRITERS[form](SMALL)), SMALL)
    assert "chumpy" not in sys.modules


def test_a_pickle_cannot_run_code(tmp_path):
    for module, name in (("builtins", "open"), ("numpy", "save")):
        content = f"(dS'v_template'\nc{module}\n{name}\n(V{tmp_path / 'made'}\nVw\ntRs.".encode("raw_unicode_escape")
        with pytest.raises(UnreadableError, match=f"{name} where an array belongs"):
            arrays_in(content)
    assert not list(tmp_path.iterdir())


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.sampled_from(list(WRITERS)), st.lists(st.tuples(st.integers(0, 2000), st.integers(0, 255))), st.booleans())
def test_a_damaged_file_is_refused_or_read_but_never_crashes(form, changes, cut):
    content = bytearray(WRITERS[form](SMALL))
    for place, value in changes:
        content[place % len(content)] = value
    with contextlib.suppress(UnreadableError, *DAMAGE):
        arrays = arrays_in(bytes(content[: len(content) // 2] if cut else content))
        assert all(array.dtype.kind in "fiub" for array in arrays.values())


def test_files_past_the_limits_are_refused():
    with pytest.raises(UnreadableError, match="more objects"):
        arrays_in(pickle.dumps(list(range(100_000)), 2))
    with pytest.raises(UnreadableError, match="sparse matrix of over"):
        arrays_in(pickle.dumps({"J_regressor": sparse.csc_matrix((10**9, 4))}))
    np.savez_compressed(file := io.BytesIO(), v_template=np.zeros(1 << 20))
    with pytest.raises(UnreadableError, match="the limit is 1 MB"):
        arrays_in(file.getvalue())


@pytest.mark.slow
def test_300_shape_components_give_the_same_model_as_their_first_10():
    np.testing.assert_equal(read_smpl(npz(smpl_arrays(300))), read_smpl(official_pickle(smpl_arrays())))


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda _: {"weights": np.zeros((6890, 52))}, r"SMPL\+H"),
        (lambda _: {"weights": np.zeros((10475, 55))}, "SMPL-X"),
        (lambda _: {"means": Ch(np.zeros(3))}, "not an SMPL model: it lacks v_template"),
        (lambda arrays: arrays | {"shapedirs": arrays["shapedirs"][..., :4]}, "shapedirs has the shape"),
        (lambda arrays: arrays | {"v_template": arrays["v_template"] * 100}, "metres"),
        (lambda arrays: arrays | {"weights": arrays["weights"] * np.nan}, "not finite"),
        (lambda arrays: arrays | {"f": arrays["f"] + 1}, "faces"),
        (lambda arrays: arrays | {"kintree_table": arrays["kintree_table"][::-1]}, "joints"),
    ],
)
def test_what_is_not_smpl_is_refused_with_the_reason(change, message):
    with pytest.raises(UnreadableError, match=message):
        read_smpl(official_pickle(change(smpl_arrays())))


def test_a_model_along_other_axes_is_refused(tmp_path):
    arrays = smpl_arrays()
    (tmp_path / "SMPL_MALE.npz").write_bytes(npz(arrays | {"v_template": arrays["v_template"][:, (0, 2, 1)]}))
    (fault,) = survey([tmp_path], workers=1).faults
    assert "stand along y" in fault


@pytest.mark.parametrize(
    ("path", "gender"),
    [
        ("basicModel_f_lbs_10_207_0_v1.0.0.pkl", "female"),
        ("basicmodel_m_lbs_10_207_0_v1.1.0.pkl", "male"),
        ("male/SMPL_FEMALE.pkl", "female"),
        ("neutral/model.npz", "neutral"),
        ("model.npz", None),
    ],
)
def test_the_name_gives_the_gender(path, gender):
    assert gender_in_name(Source(None, path)) == gender


def test_the_downloaded_archive_is_read_as_it_is(tmp_path, folder, library):
    with zipfile.ZipFile(tmp_path / "SMPL_python.zip", "w") as archive:
        archive.write(next(folder.iterdir()), "smpl/models/SMPL_NEUTRAL.pkl")
        archive.writestr("smpl/smpl_webuser/verts.py", "raise SystemExit")
    (model,) = open_library(find_assets([tmp_path], workers=1)).of(SmplModel)
    assert model.key == library.of(SmplModel)[0].key


def test_adults_have_smpl_bodies_of_their_height_and_are_dressed(library):
    for seed in range(25):
        figure = figure_of(library, seed)
        assert figure.smpl.details["gender"] == "neutral"
        assert figure.traits.height == pytest.approx(
            draw_traits(np.random.default_rng(seed), (18, 90)).height, abs=0.03
        )
        assert_sound(figure)
        assert_dressed(figure)
    assert figure_of(library, 0, ages=(5, 12)).smpl is None


def test_a_heavier_person_gets_a_wider_shape(library):
    (model,) = library.of(SmplModel)
    shapes = [model.draw_betas(np.random.default_rng(0), Traits("male", 40, 1.75, w, 0.5)) for w in (0.2, 0.8)]
    thin, heavy = (np.linalg.det(model.body(betas).positions[model.triangles]).sum() / 6 for betas in shapes)
    assert (thin, heavy) == pytest.approx((0.061, 0.093), rel=0.08)


@pytest.mark.slow
def test_any_shape_and_pose_agree_with_smplx(by_smplx):
    smpl, _ = read_smpl(official_pickle(smpl_arrays()))
    for rng in map(np.random.default_rng, range(10)):
        betas, pose = rng.normal(0, 2, 10), rng.normal(0, 0.8, (24, 3))
        vertices, joints = by_smplx(betas=betas, global_orient=pose[0], body_pose=pose[1:].ravel())
        ours = smpl.posed(betas, Rotation.from_rotvec(pose).as_matrix())
        assert np.linalg.norm(ours[0] - vertices, axis=1).max() < TENTH_OF_A_MILLIMETRE
        assert np.linalg.norm(ours[1] - joints[:24], axis=1).max() < TENTH_OF_A_MILLIMETRE


@pytest.mark.slow
def test_smplx_rebuilds_the_drawn_people_from_the_stored_parameters(by_smplx, folder, tmp_path):
    options = {"assets": [folder], "size": 256, "people": 6, "frames_per_scene": 4}
    theodore_gen.generate(tmp_path / "out", frames=12, workers=1, progress=False, **options)
    config, checked = theodore_gen.load_config(**options), 0
    for frame in theodore_gen.open_dataset(tmp_path / "out"):
        scene = Shoot(config, frame.scene).scene
        for seen in frame.record["objects"]:
            if "smpl" not in seen.get("person", ()):
                continue
            betas = frame.scene_labels["instances"][seen["id"] - 1]["smpl"]["betas"]
            vertices, joints = by_smplx(betas=betas, **seen["person"]["smpl"])
            stored = np.array(seen["person"]["keypoints_3d"])
            np.testing.assert_allclose(stored[5:], joints[[16, 17, 18, 19, 20, 21, 1, 2, 4, 5, 7, 8]], atol=6e-4)
            np.testing.assert_allclose(stored[0], vertices[KEYPOINTS["nose"]], atol=0.01)
            person = scene.movers[seen["id"] - 1 - len(scene.room.instances)]
            (model,) = open_library(config.asset_set()).of(SmplModel)
            # Hems slide vertices along the skin, and fingers are thickened; all other skin is SMPL's own.
            skin = np.unique(person.mesh.triangles)
            distances, sources = KDTree(model.body(np.array(betas)).positions).query(person.mesh.positions[skin])
            own = distances < 1e-6
            drawn = person.pose(config.frame_time(frame.index)).vertices[skin[own], :3]
            errors = np.linalg.norm(drawn - vertices[model.source_vertices[sources[own]]], axis=1)
            assert own.sum() > 50
            assert errors.max() < TENTH_OF_A_MILLIMETRE
            checked += 1
    assert checked > 20


@pytest.mark.slow
@pytest.mark.parametrize("activity", [name for name in ACTIVITIES if "clip" not in name])
def test_smpl_people_do_every_activity(folder, activity):
    people = {"count": (3, 3), "ages": (20, 80), "activities": {name: float(name == activity) for name in ACTIVITIES}}
    config = theodore_gen.load_config(assets=[folder], config={"people": people})
    bouts = (
        (person, bout)
        for index in range(40)
        for person in Shoot(config, index).scene.movers
        for bout in person.details.get("activities", ())
    )
    person, bout = next((person, bout) for person, bout in bouts if bout["activity"] == activity)
    pose = person.pose((bout["start"] + bout["end"]) / 2)
    assert len(pose.body.smpl["body_pose"]) == 69
    assert -0.08 < pose.vertices[:, 2].min() < pose.vertices[:, 2].max() < 2.7


def painted_picture(shirt):
    """Skin, with a shirt from the hips to the shoulders and blue trousers."""
    mesh = read_numbered_obj(uv_map_text(), "map")
    picture = np.zeros((512, 512, 3), np.uint8)
    for corners, height in zip(mesh.corner_uvs, mesh.positions[mesh.triangles[:, 0], 1] + 1.16, strict=True):
        colour = (40, 50, 120) if height < 0.9 else shirt if height < 1.42 else (200, 150, 120)
        cv2.fillConvexPoly(picture, (512 * corners).astype(np.int32), colour[::-1])
    return cv2.imencode(".png", picture)[1].tobytes()


def test_textures_dress_some_people_and_bare_ones_are_left_out(folder, tmp_path):
    (textures := tmp_path / "textures" / "male").mkdir(parents=True)
    red = painted_picture((200, 20, 20))
    for name, content in (
        ("nongrey_male_1", red),
        ("grey_male_2", red),
        ("nongrey_male_3", painted_picture((190, 145, 115))),
    ):
        (textures / f"{name}.png").write_bytes(content)
    assert "needs smpl_uv.obj" in survey([tmp_path], workers=1).faults[0]
    (tmp_path / "smpl_uv.obj").write_text(uv_map_text())
    found = survey([folder, tmp_path], workers=1)
    assert not found.faults
    assert ["underwear" in found.notes[0], "may be bare" in found.notes[1]] == [True, True]
    figures = [figure_of(open_library(found.asset_set()), seed) for seed in range(60)]
    painted = [figure for figure in figures if len(figure.mesh.materials) == 1]
    assert {figure.traits.sex for figure in painted} == {"male"}
    for figure in painted:
        x, _, z, *_, u, v = figure.mesh.vertices[figure.mesh.triangles].mean(axis=1).T
        on_chest = (np.abs(z / figure.traits.height - 0.68) < 0.08) & (np.abs(x) < 0.15)
        colours = texels_at(figure.mesh.materials[0].texture.texels, np.column_stack([u, v])[on_chest])
        assert (colours[:, 0] > 3 * colours[:, 1].astype(int)).all()
