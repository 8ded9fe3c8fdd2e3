"""Whole commands with the stand-in player, and every way in which a player can fail."""

import json
import os
import signal

import numpy as np
import psutil
import pytest

import theodore_gen
from tests.commands import finish, start, theodore, tree, wait_until
from tests.pipeline.tiny import TINY
from tests.unity.players import NEEDS_STAND_IN, running, started, write_player
from theodore_gen import TheodoreError

pytestmark = NEEDS_STAND_IN

# One face of the cube is enough here, and four times as quick.
NARROW = {**TINY, "renderer": "unity", "camera": {"size": [96, 72], "lens": "pinhole", "fov": 85}}


@pytest.fixture
def flags(tmp_path):
    (tmp_path / "narrow.yaml").write_text(json.dumps(NARROW))
    return ["--config", tmp_path / "narrow.yaml", "--unity-player", write_player(tmp_path)]


def generate(folder, frames=2, **fault):
    player = write_player(folder, **fault)
    return theodore_gen.generate(folder / "out", frames, workers=1, progress=False, unity_player=player, config=NARROW)


def test_two_workers_keep_a_player_each_and_store_the_built_in_renderers_scenes(tmp_path, flags):
    result = theodore("generate", tmp_path / "out", "--frames", 8, "--workers", 2, *flags)
    assert result.returncode == 0, result.stderr
    wait_until(lambda: not running(tmp_path))
    assert len(started(tmp_path)) == 2
    assert theodore_gen.check(tmp_path / "out", workers=1, progress=False)
    assert not any(b"theodore-player" in (data or b"") for data in tree(tmp_path / "out").values())

    ours = theodore_gen.stream(8, workers=1, config=NARROW, renderer="builtin")
    for theirs, builtin in zip(theodore_gen.open_dataset(tmp_path / "out"), ours, strict=True):
        assert np.mean(theirs.instance_mask == builtin.instance_mask) >= 0.99
    other = theodore("generate", tmp_path / "out", *flags[:2], "--renderer", "builtin")
    assert other.returncode == 2 and "renderer" in other.stderr


def test_stream_preview_and_repair(tmp_path):
    dataset, player = generate(tmp_path), write_player(tmp_path)
    stored = tree(dataset.root)
    (frame,) = theodore_gen.stream(1, workers=1, unity_player=player, config=NARROW)
    assert np.array_equal(frame.image, dataset[0].image) and not running(tmp_path)
    assert theodore_gen.preview(tmp_path / "sheet.png", 1, unity_player=player, config=NARROW).exists()
    next(dataset.root.rglob("0001.jpg")).unlink()
    with pytest.raises(TheodoreError, match="needs a player"):
        theodore_gen.check(dataset.root, repair=True, progress=False)
    assert theodore_gen.check(dataset.root, repair=True, progress=False, unity_player=player).repaired == [0]
    assert tree(dataset.root) == stored and len(started(tmp_path)) == 4 and not running(tmp_path)


@pytest.mark.parametrize(
    ("fault", "after", "complaint"),
    [
        ("no_display", 0, r"exit status 1\. Is it a build.*needs a display(.|\n)*Cannot open the display"),
        ("other_ml_agents", 0, r"protocol of ML-Agents.*Unity API: 2\.0\.0"),
        ("other_version", 0, r"speaks protocol version \d+, and this generator \d+"),
        ("signs_off", 0, "protocol of ML-Agents"),
        ("throws", 0, "reports: MemoryError: no room"),
        ("blank", 0, "a blank frame"),
        ("grey", 0, "a blank frame"),
        ("black", 0, "it is black"),
        ("flipped", 0, "upside down"),
        ("short", 0, "bytes for a frame"),
        ("stale", 1, "a stale frame"),
    ],
)
def test_a_faulty_player_gives_one_message_and_stores_nothing(tmp_path, fault, after, complaint):
    with pytest.raises(TheodoreError, match=complaint) as error:
        generate(tmp_path, fault=fault, after=after)
    assert "The end of its log:\n  Stand-in starts" in str(error.value)
    assert not running(tmp_path) and not list((tmp_path / "out").rglob("*.jpg"))


def test_a_player_for_another_system_is_not_blamed_on_the_display(tmp_path):
    player = write_player(tmp_path)
    player.write_bytes(b"MZ")
    with pytest.raises(TheodoreError, match="made for another system"):
        theodore_gen.unity_check(player, size=256)


@pytest.mark.parametrize("fault", ["never_connects", "deaf"])
def test_a_player_that_never_answers_is_ended(tmp_path, monkeypatch, fault):
    monkeypatch.setenv("THEODORE_UNITY_TIMEOUT", "5")
    with pytest.raises(TheodoreError, match=r"did not answer within 5 s.*Is it a build of unity_project"):
        generate(tmp_path, fault=fault)
    wait_until(lambda: not running(tmp_path))


def test_a_player_that_hangs_in_a_frame_is_ended(tmp_path):
    from theodore_gen.render.unity import protocol
    from theodore_gen.render.unity.card import CAMERA
    from theodore_gen.render.unity.player import Player

    player = Player(write_player(tmp_path, "hangs"))
    player.ask(protocol.describe())
    player.patience = 3
    with pytest.raises(TheodoreError, match=r"did not answer within 3 s(.|\n)*Stuck"):
        player.ask(protocol.frame(CAMERA, 0, np.zeros(4), np.zeros(0)))
    wait_until(lambda: not running(tmp_path))


def test_a_run_resumes_after_its_player_dies_and_replies_may_come_late(tmp_path, flags):
    write_player(tmp_path, "dies", after=3)
    result = theodore("generate", tmp_path / "out", "--frames", 4, "--workers", 1, "--quiet", *flags)
    assert result.returncode == 2 and result.stderr.count("Error:") == 1
    assert "exit status 137" in result.stderr and "Segmentation fault" in result.stderr and "again" in result.stderr
    assert theodore_gen.open_dataset(tmp_path / "out").scene_indices == [0]
    assert len(generate(tmp_path, 4, fault="late")) == 4 and theodore_gen.check(tmp_path / "out", progress=False)


@pytest.mark.parametrize(("workers", "sent"), [(2, "SIGKILL"), (1, "SIGINT")])
def test_no_hung_player_outlives_a_stopped_run_and_only_loopback_listens(tmp_path, flags, workers, sent):
    write_player(tmp_path, "never_connects")
    process = start("generate", tmp_path / "out", "--frames", 8, "--workers", workers, *flags)
    wait_until(lambda: len(running(tmp_path)) == workers or process.poll() is not None)
    family = [psutil.Process(process.pid), *psutil.Process(process.pid).children()]
    listening = [each.laddr.ip for member in family for each in member.net_connections() if each.status == "LISTEN"]
    os.kill(process.pid, getattr(signal, sent))
    finish(process)
    wait_until(lambda: not running(tmp_path))
    assert [address.removeprefix("::ffff:") for address in listening] == ["127.0.0.1"] * workers


def test_unity_check_passes_a_sound_player(tmp_path):
    result = theodore("unity-check", "--unity-player", write_player(tmp_path), "--size", 256)
    assert result.returncode == 0 and not result.stderr, result.stdout + result.stderr
    assert all(word in result.stdout for word in ("stand-in", "Masks", "Orientation", "Colour space", "frames/s"))
    assert len(started(tmp_path)) == 1 and not running(tmp_path)


@pytest.mark.parametrize(
    ("fault", "subject"), [("gamma", "Colour space"), ("flipped_textures", "Orientation"), ("no_shadows", "Shadows")]
)
def test_unity_check_finds_what_the_masks_cannot_show(tmp_path, fault, subject):
    result = theodore_gen.unity_check(write_player(tmp_path, fault), size=256)
    assert not result and subject in [finding.subject for finding in result.findings if not finding.ok]
    assert all(finding.ok for finding in result.findings if finding.subject == "Masks")
