import contextlib
import functools
import shutil
import zipfile

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.people.test_wardrobe import (
    POSES,
    MarkedFinishes,
    assert_dressed,
    assert_sound,
    fitting,
    is_skin,
    posed,
    seen,
)
from theodore_gen.assets.bodies.mhclo_file import read_mhclo
from theodore_gen.assets.bodies.numbered_obj import read_numbered_obj
from theodore_gen.assets.bodies.tailoring import garment_targets, triangle_areas
from theodore_gen.assets.discovery import survey
from theodore_gen.assets.loading import open_library
from theodore_gen.assets.stores import UnreadableError
from theodore_gen.people.appearance import draw_traits, make_figure
from theodore_gen.people.body.decimation import border_edges, decimate
from theodore_gen.people.body.makehuman_files import TO_METRES, MakeHumanFiles
from theodore_gen.people.body.uv_transfer import Mapped, transfer_uvs
from theodore_gen.people.body.wheel import body_wheel
from theodore_gen.people.figure import Occasion
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe.imported import Garment, texels_at, wear
from theodore_gen.scene.mesh import smooth_normals
from theodore_gen.scene.shapes import grid_triangles

HEADER = "# author: A. Tailor\n# license: CC0\nbasemesh hm08\n"
HEADER += "x_scale 5399 11998 1.4\ny_scale 791 881 2.2\nz_scale 962 5320 1.85\n"
SMALL = HEADER + "tag Female\nverts 0\nmaterial a b.mhmat\n5\n1 2 3 0.5 0.25 0.25 0.1 -0.2 0.3\ndelete_verts\n4 - 6 9\n"
SMALL_OBJ = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0 # top\nvt 0 0\nvt 1 0.25\nf 1/1/1 2/2/1 -2/-1 4\n"
BANDS = {"suit": (0.1, 0.84), "shirt": (0.54, 0.84), "trousers": (0.1, 0.6), "briefs": (0.48, 0.56), "cap": (0.95, 1.1)}


@functools.cache
def base_mesh():
    with zipfile.ZipFile(body_wheel()) as wheel:
        files = MakeHumanFiles(wheel, [])
    return files.base, files.body_triangles()


def write_garment(folder, name, texture=None):
    """A band of the base mesh, 12 mm above the skin. Its texture is seen from the front."""
    points, triangles = base_mesh()
    lifts = 0.012 * smooth_normals(points, triangles)
    heights = (points[:, 2] - points[triangles, 2].min()) / np.ptp(points[triangles, 2])
    low, high = BANDS[name]
    inside = (heights > low) & (heights < high) & (np.abs(points[:, 0]) < 0.3)
    vertices, faces = np.unique(triangles[inside[triangles].all(axis=1)], return_inverse=True)
    to_file = np.linalg.inv(TO_METRES)
    ties = [
        f"{v} {v} {v} 1 0 0 {x:.4f} {y:.4f} {z:.4f}"
        for v, (x, y, z) in zip(vertices, lifts[vertices] @ to_file, strict=True)
    ]
    lines = [f"v {x} {y} {z}" for x, y, z in (points + lifts)[vertices] @ to_file]
    lines += [f"vt {0.5 + points[v, 0]} {heights[v] * 0.99}" for v in vertices]
    lines += [f"f {a}/{a} {b}/{b} {c}/{c}" for a, b, c in faces.reshape(-1, 3) + 1]
    folder.mkdir(parents=True, exist_ok=True)
    (folder / f"{name}.obj").write_text("\n".join(lines))
    (folder / f"{name}.mhclo").write_text(
        f"{HEADER}obj_file {name}.obj\nmaterial {name}.mhmat\nverts 0\n" + "\n".join(ties)
    )
    (folder / f"{name}.mhmat").write_text(f"transparent True\ndiffuseTexture {name}.png\n")
    if texture is not None:
        cv2.imwrite(str(folder / f"{name}.png"), texture)


@pytest.fixture(scope="module")
def wardrobe(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wardrobe")
    red_over_blue = np.zeros((64, 64, 3), np.uint8)
    red_over_blue[:30, :, 2] = red_over_blue[30:, :, 0] = 255
    for name in BANDS:
        write_garment(folder / name, name, red_over_blue if name == "suit" else None)
    write_garment(folder / "hair", "cap")
    return folder


@pytest.fixture(scope="module")
def found(wardrobe):
    return survey([wardrobe], workers=1)


@pytest.fixture(scope="module")
def garments(found):
    return {garment.use: garment for garment in open_library(found.asset_set()).of(Garment)}


def wearing(seed, garment):
    wear(fit := fitting(seed), garment)
    return fit.finish()


def test_a_file_is_read_as_makehuman_reads_it():
    mhclo = read_mhclo(SMALL)
    assert mhclo.references.tolist() == [[5, 5, 5], [1, 2, 3]]
    assert mhclo.shares.tolist() == [[1, 0, 0], [0.5, 0.25, 0.25]]
    assert mhclo.offsets.tolist() == [[0, 0, 0], [0.1, -0.2, 0.3]]
    assert np.flatnonzero(mhclo.deleted).tolist() == [4, 5, 6, 9]
    assert (mhclo.keys["material"], mhclo.tags) == ("a b.mhmat", {"female"})
    assert mhclo.credit == "author: A. Tailor; license: CC0"
    assert read_mhclo(SMALL.replace("x_scale 5399 11998 1.4", "shear_x 5399 11998 -0.7 0.7")).scales == mhclo.scales
    mesh = read_numbered_obj(SMALL_OBJ, "a.obj")
    assert mesh.triangles.tolist() == [[0, 1, 2], [0, 2, 3]]
    np.testing.assert_equal(mesh.corner_uvs[1], [(0, 1), (1, 0.75), (np.nan, np.nan)])


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [("hm08", "alpha_7", "base mesh alpha_7"), ("1 2 3", "1 2 19158", "line 11"), ("0.5 ", "0,5 ", "line 11"),
     ("0.1", "nan", "line 11"), ("1.4", "0", "x_scale"), ("verts 0", "", "no vertices")],
)  # fmt: skip
def test_a_fault_is_named(old, new, message):
    with pytest.raises(UnreadableError, match=message):
        read_mhclo(SMALL.replace(old, new))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.integers(0, 400), st.integers(0, 6), st.text("0123456789 -./\nvfte#inxa", max_size=8))
def test_any_edit_gives_sound_numbers_or_a_reason(place, cut, text):
    def edited(original):
        start = place % len(original)
        return original[:start] + text + original[start + cut :]

    with contextlib.suppress(UnreadableError):
        assert np.isfinite(garment_targets(read_mhclo(edited(SMALL)), np.array([0]))).all()
    with contextlib.suppress(UnreadableError):
        mesh = read_numbered_obj(edited(SMALL_OBJ), "a.obj")
        assert np.isfinite(mesh.positions[mesh.triangles]).all()


def test_a_mesh_past_the_limit_is_refused():
    with pytest.raises(UnreadableError, match="limit of 200,000 triangles"):
        read_numbered_obj(SMALL_OBJ + "f 1 2 3 4\n" * 100_001, "a.obj")


@pytest.mark.parametrize("seed", range(5))
def test_fitting_follows_makehumans_formula_on_any_shape(seed):
    morph = fitting(seed).body.morph

    def at(vertex):
        return morph(garment_targets(read_mhclo(f"verts 0\n{vertex}"), np.array([0])))[0]

    spans = np.abs([(at(5399) - at(11998))[0], (at(962) - at(5320))[1], (at(791) - at(881))[2]])
    expected = 0.5 * at(1) + 0.25 * (at(2) + at(3)) + spans * (-0.1 / 1.4, 0.3 / 1.85, -0.2 / 2.2)
    np.testing.assert_allclose(morph(garment_targets(read_mhclo(SMALL), np.array([1])))[0], expected, atol=1e-5)


def test_what_a_garment_covers_decides_its_use(found):
    assert not found.faults
    assert {asset.name: asset.label for asset in found.assets} == {
        "suit/suit.mhclo": "outfit", "shirt/shirt.mhclo": "top", "trousers/trousers.mhclo": "bottom",
        "cap/cap.mhclo": "headwear", "hair/cap.mhclo": "hair",
    }  # fmt: skip
    assert any("briefs.mhclo: left out" in note for note in found.notes)
    assert any("the texture shirt.png is missing" in note for note in found.notes)


def test_people_of_any_shape_stay_dressed_and_within_the_budget(found):
    library, textured = open_library(found.asset_set()), 0
    for rng in map(np.random.default_rng, range(80)):
        figure = make_figure(rng, draw_traits(rng, (4, 90)), Occasion("public"), MarkedFinishes(rng), library)
        assert_sound(figure)
        assert_dressed(figure)
        textured += any(each.texture and each.texture.name == "suit/suit.mhclo" for each in figure.mesh.materials)
    assert 3 < textured < 35


@pytest.mark.parametrize("pose", POSES)
def test_neither_skin_nor_a_hole_shows_through_an_outfit(garments, pose):
    rng, inside = np.random.default_rng(0), [JOINT[name] for name in ("pelvis", "ribs", "chest", "left_knee")]
    for seed in range(6):
        figure = wearing(seed, garments["outfit"])
        positions, joints = posed(figure, POSES[pose])
        covered = is_skin(figure.mesh) & np.isin(
            figure.bones[figure.mesh.triangles[:, 0], 0], range(JOINT["left_knee"])
        )
        for eye in ((3, 1, 2), (-1, 3, 2), (0, -3, 2), (0, 0.5, 4)):
            targets = joints[inside].repeat(60, 0) + rng.normal(0, 0.005, (240, 3))
            hits = seen(positions, figure.mesh.triangles, np.array(eye), targets)
            assert (hits >= 0).all()
            assert not covered[hits].any()


def test_a_texture_lies_the_right_way_up(garments):
    figure = wearing(1, garments["outfit"])
    mesh = figure.mesh
    index, material = next(
        each for each in enumerate(mesh.materials) if each[1].texture is garments["outfit"].loaded[1]
    )
    centres = mesh.vertices[mesh.triangles[mesh.material_ids == index]].mean(axis=1)
    red, heights = texels_at(material.texture.texels, centres[:, 6:])[:, 0] > 128, centres[:, 2] / figure.traits.height
    assert red[heights > 0.6].all()
    assert not red[heights < 0.45].any()


def test_clear_parts_of_a_texture_are_cut_away(tmp_path):
    texture = np.full((64, 64, 4), 255, np.uint8)
    texture[:, 32:, 3] = 0
    write_garment(tmp_path / "hair", "cap", texture)
    (hair,) = open_library(survey([tmp_path], workers=1).asset_set()).of(Garment)
    x = fitting(0).body.morph(hair.loaded[0].targets)[:, 0]
    assert x.min() < -0.04 < x.max() < 0.015


def test_a_missing_or_mismatched_mesh_is_named(wardrobe, tmp_path):
    shutil.copy(wardrobe / "cap" / "cap.mhclo", tmp_path)
    assert "its mesh cap.obj is not in its folder" in survey([tmp_path], workers=1).faults[0]
    (tmp_path / "cap.obj").write_text(SMALL_OBJ)
    assert "cap.obj has 4" in survey([tmp_path], workers=1).faults[0]


def test_an_open_sheet_keeps_its_outline_and_its_seam_when_thinned():
    x, y = (grid.ravel() for grid in np.meshgrid(np.linspace(0, 1, 21), np.linspace(0, 1, 21)))
    points, fine = np.column_stack([x, y, 0 * x]), grid_triangles(21, 21)
    coarse = decimate(points, fine, np.full(len(points), 0.3), 60)
    assert len(coarse) <= 60
    assert triangle_areas(points[coarse]).sum() == pytest.approx(1, abs=0.01)
    assert (np.abs(points[border_edges(coarse)[0], :2] - 0.5).max(axis=2) == 0.5).all()
    # The right half lies in a chart of its own, 5 further along u.
    uvs = points[fine, :2] + np.array((5, 0)) * (x[fine].mean(axis=1) > 0.5)[:, None, None]
    sources, carried, triangles = transfer_uvs(Mapped(points, fine, uvs), coarse)
    shifts = (carried - points[sources, :2])[triangles]
    np.testing.assert_allclose(shifts, 5 * np.round(shifts[:, :1] / 5).repeat(3, axis=1), atol=1e-5)
