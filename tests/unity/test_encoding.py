"""What is sent to the player, and how its pixels are judged. These need no player."""

import re

import numpy as np
import pytest

from tests.conftest import CHECKOUT
from tests.unity.stand_in.requests import read_request
from theodore_gen.camera.ideal import Equidistant, Pinhole
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.render.builtin.renderer import BakedScene
from theodore_gen.render.unity import protocol, tables
from theodore_gen.render.unity.card import CAMERA, card_scene
from theodore_gen.render.unity.meshes import split_mesh
from theodore_gen.render.unity.verification import BadFrameError, salt_of, verified_frame
from theodore_gen.scene.material import Texture
from theodore_gen.scene.mesh import Mesh
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.room import Room
from theodore_gen.scene.scene import Scene
from theodore_gen.visibility.trace import trace

SCENE, LENS = card_scene(), Equidistant(200, 160)


@pytest.fixture(scope="module")
def sight():
    return trace(SCENE.at(0), LENS, CAMERA)


def pixels(ids, frame_number, colour=(0.25, 0.5, 3.0)):
    image = np.zeros((*ids.shape, 4), "<f2")
    image[..., :3] = colour
    image.view("<u2")[..., 3] = 1024 + (ids.astype(int) + salt_of(frame_number)) % protocol.ID_CODES
    image[ids == 0] = 0
    return image


def judged(image, sight, frame_number):
    return verified_frame(memoryview(image.tobytes()), sight, frame_number)


def test_chunks_fit_the_players_limit_and_join_up():
    request = protocol.table("_Rows", np.random.default_rng(0).random((512, 800, 4)))
    chunks = list(protocol.chunks(7, request))
    assert len(chunks) == 3 and max(map(len, chunks)) < 4e6
    assert {protocol.HEADER.unpack_from(chunk) for chunk in chunks} == {(protocol.VERSION, 7, len(request))}
    assert b"".join(chunk[12:] for chunk in chunks) == request
    assert read_request(request)[1][1].shape == (512, 800, 4)


def test_a_reply_too_short_to_read_has_no_version_of_ours():
    assert all(protocol.read_reply(b"\1" * length).version != protocol.VERSION for length in range(12))


def test_split_meshes_hold_every_triangle_with_its_material_and_owner():
    rng, whole = np.random.default_rng(1), SCENE.room.instances[3].piece.mesh
    materials = SCENE.geometry.mesh.materials
    patchy = Mesh(whole.vertices, whole.triangles, rng.integers(5, size=len(whole.triangles)), materials[:5])
    room = Room("room", SCENE.room.floor, 3, (Instance(Piece("table", "patchy", patchy)),) * 2, SCENE.room.lighting)
    scene = Scene(room, SCENE.movers)
    mesh, posed = scene.geometry.mesh, scene.at(1.0).vertices
    slots, repeats = rng.integers(3, size=len(mesh.materials)), rng.random(len(mesh.materials)).astype(np.float32)

    sent = []
    for moving in (False, True):
        split = split_mesh(scene, moving, slots, repeats)
        _, tags, triangles, parts = split.content
        assert np.array_equal(slots[tags[triangles[:, 0], 2].astype(int)], np.repeat(*parts.T))
        sent += np.hstack([split.posed(posed), tags])[triangles].reshape(len(triangles), -1).tolist()
    owners = np.repeat([1, 2, 3], np.diff(scene.geometry.triangle_starts))
    corners = posed[mesh.triangles]
    corners[..., 6:] *= repeats[mesh.material_ids, None, None]
    tags = np.column_stack([mesh.material_ids, owners])[:, None].repeat(3, axis=1)
    assert sorted(sent) == sorted(np.dstack([corners, tags]).reshape(len(corners), -1).tolist())


def test_a_scene_without_movers_has_an_empty_moving_mesh():
    scene = Scene(SCENE.room)
    ones = np.ones(len(scene.geometry.mesh.materials), int)
    assert not any(array.size for array in split_mesh(scene, True, ones, ones).content)


def test_a_pattern_has_every_level_with_the_same_mean_light():
    texels = np.zeros((4, 4, 3), np.uint8)
    texels[0, :, 0] = 255
    size, data = tables.pattern_bytes(Texture("stripe", texels))
    levels = np.frombuffer(data, np.uint8).reshape(-1, 4)
    assert size == 4 and len(levels) == 16 + 4 + 1
    assert levels[:16, 0].tolist() == [255] * 4 + [0] * 12 and (levels[-1, 0] / 255) ** 2 == pytest.approx(0.25, 0.01)


def test_the_tables_are_those_that_the_shaders_declare():
    hlsl = "".join(file.read_text() for file in (CHECKOUT / "unity_project").glob("Assets/Shaders/*.hlsl"))
    baked = BakedScene(SCENE, CAMERA)
    assert len(tables.frame_constants(baked, CAMERA, 0)) == int(re.search(r"float4 _Constants\[(\d+)\]", hlsl)[1])
    assert all(f"Texture2D<float4> {name};" in hlsl for name in tables.scene_tables(baked))
    assert f"% {protocol.ID_CODES}u" in hlsl


def test_faces_follow_the_lens_within_limits():
    sizes = [tables.face_size(lens) for lens in (LENS, Equidistant(1024, 1024), Pinhole(1024, 128, fov=10))]
    assert sizes[0] == 1344 and 2 * 652 <= sizes[1] < 1400 and 2048 <= sizes[2] < 2200


@pytest.mark.parametrize("frame_number", [1, 2, 97, 30_720, 10**6])
def test_a_sound_frame_is_read_exactly(sight, frame_number):
    radiance, ids = judged(pixels(sight.instance, frame_number), sight, frame_number)
    assert np.array_equal(ids, sight.instance) and ids.dtype == np.uint16
    image = radiance[:, : LENS.height, : LENS.width]
    assert (image[:, valid_pixels(LENS)].T == (0.25, 0.5, 3.0)).all()
    assert np.count_nonzero(radiance) == 3 * valid_pixels(LENS).sum()


def with_one_stray_id(ids):
    ids = ids.copy()
    ids[80, 100] = 999
    return ids


@pytest.mark.parametrize(
    ("spoiled", "complaint"),
    [
        (lambda ids: pixels(ids * 0, 5), "a blank frame"),
        (lambda ids: pixels(ids, 5, colour=0), "it is black"),
        (lambda ids: pixels(ids, 5, colour=np.nan), "not finite"),
        (lambda ids: pixels(ids, 5, colour=-1), "negative"),
        (lambda ids: pixels(ids, 5)[::-1], "upside down"),
        (lambda ids: pixels(ids, 5)[:, ::-1], "mirrored"),
        (lambda ids: pixels(ids, 5)[1:], "bytes for a frame"),
        (lambda ids: pixels(ids, 4), "stale frame: its pixels"),
        (lambda ids: pixels(trace(SCENE.at(1), LENS, CAMERA).instance, 5), "stale frame: a decoration"),
        (lambda ids: pixels(np.roll(ids, 9, axis=1), 5), "agree with the traced ones on only"),
        (lambda ids: pixels(with_one_stray_id(ids), 5), "not in the scene"),
    ],
)
def test_a_spoiled_frame_is_refused_by_name(sight, spoiled, complaint):
    with pytest.raises(BadFrameError, match=complaint):
        judged(spoiled(sight.instance), sight, 5)
