"""The project's C#, compiled as Unity would (C# 9 against .NET Standard) and run on bytes from the Python encoder."""

import base64
import json
import os
import re
import shutil
import struct
import subprocess
from collections import defaultdict
from pathlib import Path

import numpy as np
import pytest

from tests.conftest import CHECKOUT
from tests.unity.stand_in.requests import read_request
from tests.unity.stand_in.rig import face_of, rig_for
from theodore_gen.camera.ideal import Equidistant, Equirectangular, Pinhole
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.render.unity import protocol, tables
from theodore_gen.render.unity.card import CAMERA

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("dotnet"), reason="needs the .NET SDK")]

ASSETS = CHECKOUT / "unity_project" / "Assets"
QUIET = {**os.environ, "DOTNET_CLI_TELEMETRY_OPTOUT": "1", "DOTNET_NOLOGO": "1", "DOTNET_LTTNG": "0"}
RANDOM = np.random.default_rng(0)
MESH = protocol.PlayerMesh(
    RANDOM.random((9, 6), np.float32),
    RANDOM.random((9, 4), np.float32),
    RANDOM.integers(9, size=(5, 3)),
    np.array([(7, 2), (3, 3)]),
)
NO_MESH = protocol.PlayerMesh(*(array[:0] for array in MESH))
CONSTANTS = RANDOM.random((39, 4), np.float32)
PATTERNS = [protocol.pattern(slot, 2, bytes(range(20))) for slot in (3, 7)]


def dotnet(*arguments, data=None):
    result = subprocess.run(["dotnet", *arguments], input=data, capture_output=True, env=QUIET)
    assert result.returncode == 0, (result.stdout + result.stderr).decode()[-3000:]
    return result.stdout.decode()


def compile_csharp(out, kind, sources):
    version, folder = re.findall(r"(\S+) \[(.+)\]", dotnet("--list-sdks"))[-1]
    sdk = Path(folder) / version
    flags = ["-nologo", "-langversion:9.0", "-warnaserror", "-nostdlib", f"-r:{sdk / 'ref' / 'netstandard.dll'}"]
    dotnet(sdk / "Roslyn" / "bincore" / "csc.dll", *flags, f"-target:{kind}", f"-out:{out}", *sources)


@pytest.fixture(scope="module")
def play(tmp_path_factory):
    """Gives what the player handed to Unity, by call, and its replies."""
    program = tmp_path_factory.mktemp("csharp") / "player.dll"
    compile_csharp(program, "exe", [*ASSETS.rglob("*.cs"), *Path(__file__).with_name("csharp").glob("*.cs")])
    runtime = {"rollForward": "LatestMajor", "framework": {"name": "Microsoft.NETCore.App", "version": "6.0.0"}}
    program.with_suffix(".runtimeconfig.json").write_text(json.dumps({"runtimeOptions": runtime}))

    def play(requests=(), *options, chunks=()):
        chunks = [
            *chunks,
            *(chunk for number, each in enumerate(requests, 1) for chunk in protocol.chunks(number, each)),
        ]
        data = struct.pack("<i", len(chunks)) + b"".join(struct.pack("<i", len(chunk)) + chunk for chunk in chunks)
        calls = defaultdict(list)
        for line in dotnet(program, *options, data=data).splitlines():
            name, numbers = line.split("\t")
            calls[name].append(np.frombuffer(base64.b64decode(numbers), "<f4"))
        return calls, [protocol.read_reply(reply.astype(np.uint8).tobytes()) for reply in calls["Reply"]]

    return play


def one_frame(lens, mesh=MESH):
    frame = protocol.frame(CAMERA, 3, CONSTANTS, 2 * mesh.vertices)
    return [protocol.lens(tables.ray_table(lens), 512), *PATTERNS, protocol.mesh(True, mesh), frame]


def test_the_core_needs_nothing_of_unity(tmp_path):
    compile_csharp(tmp_path / "core.dll", "library", (ASSETS / "Scripts" / "Core").glob("*.cs"))
    assert (tmp_path / "core.dll").exists()


def test_a_long_request_is_joined_and_answered_once(play):
    rows = RANDOM.random((700, 600, 4), np.float32)
    request = protocol.table("_Tåble", rows)
    assert len(list(protocol.chunks(1, request))) == 3
    calls, replies = play([request, protocol.table("_Tåble", rows[:1, :2]), protocol.describe()])
    assert [reply[:3] for reply in replies] == [(protocol.VERSION, number, False) for number in (1, 2, 3)]
    assert np.array_equal(calls["SetPixelData"][0], rows.ravel())
    assert np.array_equal(calls["_Tåble"], [(600, 700), (2, 1)]) and len(calls["Destroy Texture2D"]) == 1
    assert "Vulkan on Grafikkärtchen, asynchronous" in str(replies[2].body, "utf-8")


def test_meshes_arrive_left_handed_and_clockwise(play):
    requests = one_frame(Equidistant(16, 16))
    calls, _ = play(requests)
    x, y, z = MESH.vertices[:, :3].T
    assert np.array_equal(calls["SetVertices"], [np.column_stack([x, z, y]).ravel() * scale for scale in (1, 2)])
    _, (_, vertices, tags, triangles, _) = read_request(requests[3])
    assert np.array_equal(calls["SetNormals"][0], vertices[:, 3:].ravel())
    assert np.array_equal(calls["SetUVs"][0], tags.ravel())
    assert [part.tolist() for part in calls["SetTriangles"]] == [
        part.ravel().tolist() for part in np.split(triangles, [2])
    ]

    # Unity takes (b - a) x (c - a) for a triangle's front, so that must be the scene's front with y and z swapped.
    def fronts(positions, corners):
        a, b, c = positions[corners.reshape(-1, 3).astype(int).T]
        return np.cross(b - a, c - a)

    theirs = fronts(calls["SetVertices"][0].reshape(-1, 3), np.concatenate(calls["SetTriangles"]))
    assert np.allclose(theirs, fronts(MESH.vertices[:, :3], MESH.triangles)[:, [0, 2, 1]], atol=1e-6)
    assert np.array_equal(calls["_Constants"], [CONSTANTS.ravel()])
    assert np.ravel(calls["_ShadowLight"]).tolist() == [0, 1, 2] and len(calls["DrawMesh"]) == 3 * 2


@pytest.mark.parametrize(
    ("lens", "cameras", "fov"),
    [
        (Equidistant(201, 201), 4, 90),
        (Equidistant(200, 200, fov=185), 5, 90),
        (Equidistant(200, 200, fov=250), 5, 90),
        (Equirectangular(128, 64), 6, 90),
        (Pinhole(160, 120, fov=40), 1, 40),
    ],
)
def test_the_cameras_see_every_ray_of_the_lens(play, lens, cameras, fov):
    calls, replies = play(one_frame(lens))
    assert len(replies[-1].body) == 8 * lens.width * lens.height
    rendered = np.array(calls["Render"])
    assert len(rendered) == cameras and np.allclose(rendered[:, 9:], (fov, 512), atol=0.3)
    assert np.allclose(rendered[:, :3], CAMERA.position[[0, 2, 1]])

    # Each pixel's ray must meet a face in the warp, and there be the ray that the face's camera casts into the world.
    rays = calls["SetPixelData"][0].reshape(lens.height, lens.width, 4)[valid_pixels(lens), :3]
    faces = np.stack([calls[name] for name in ("_FaceRight", "_FaceUp", "_FaceForward")], axis=1)[..., :3]
    owners, reach = face_of(faces, rays), calls["_Sizes"][0][3]
    in_face = np.einsum("nij,nj->ni", faces[owners], rays)
    assert (np.abs(in_face[:, :2]) <= in_face[:, 2:] * reach * 1.0001).all()
    up, forward = rendered[:, 3:6], rendered[:, 6:9]
    cast = np.einsum("ni,nij->nj", in_face, np.stack([np.cross(up, forward), up, forward], axis=1)[owners])
    wanted = tables.ray_table(lens)[valid_pixels(lens), :3] @ CAMERA.world_from_camera.T
    assert np.allclose(cast, wanted[:, [0, 2, 1]], atol=1e-5)

    stand_in_faces, stand_in_reach = rig_for(rays)
    assert np.allclose(faces, stand_in_faces, atol=1e-6) and reach == pytest.approx(stand_in_reach)


def test_180_degrees_get_bourkes_four_cameras(play):
    calls, _ = play(one_frame(Equidistant(64, 64)))
    half = 0.5**0.5
    assert np.allclose(calls["_FaceForward"], [(-half, 0, half, 0), (half, 0, half, 0), (0, 1, 0, 0), (0, -1, 0, 0)])


def test_a_scene_without_movers_and_a_device_without_asynchronous_readback(play):
    calls, replies = play(one_frame(Equidistant(32, 16), NO_MESH), "blocking")
    assert not any(reply.failed for reply in replies) and len(replies[-1].body) == 8 * 32 * 16
    assert len(calls["ReadPixels"]) == 1 and not calls["DrawMesh"]


def test_names_match_the_shaders_and_the_controller(play):
    calls, _ = play(one_frame(Equidistant(16, 16)))
    hlsl = "".join(file.read_text() for file in ASSETS.rglob("*.hlsl"))
    declared = set(re.findall(r"^(?:float4?|Texture2D<float4>) (_\w+)", hlsl, re.MULTILINE))
    assert {name for name in calls if name[0] == "_"} == declared - {
        "_MainTex",
        "_Materials",
        "_Probes",
        "_StillShadows",
    }
    assert {name[5:] for name in calls if name.startswith("Load ")} == {
        file.stem for file in ASSETS.glob("Resources/*.shader")
    }
    channel = re.search(r'UUID\("(.+)"\)', Path(protocol.__file__).with_name("transport.py").read_text())[1]
    assert f"Channel {channel}" in calls


def test_every_damaged_request_gets_a_failure_and_the_player_goes_on(play):
    whole = protocol.mesh(False, MESH)
    damaged = [whole[:length] for length in range(1, len(whole), 7)]
    damaged += [whole + b"\0", struct.pack("<i", 99), struct.pack("<3i", 4, 0, -8), protocol.pattern(0, 4, bytes(20))]
    _, replies = play([*damaged, protocol.describe()])
    assert [reply.failed for reply in replies] == [True] * len(damaged) + [False]
    assert all(b"cannot be read" in bytes(reply.body) for reply in replies[:-1])


def test_failures_are_replies(play):
    _, (other_version,) = play(chunks=[protocol.HEADER.pack(protocol.VERSION + 1, 1, 4) + protocol.describe()])
    assert other_version.failed and other_version.version == protocol.VERSION
    _, (no_device,) = play([protocol.describe()], "-nographics")
    assert no_device.failed and b"-nographics" in bytes(no_device.body)


def test_a_player_without_a_controller_quits(play):
    calls, replies = play([protocol.describe()], "alone")
    assert np.ravel(calls["Quit"]).tolist() == [3] and not replies
