"""A real Ray on loopback. Each run is compared with a plain one."""

import importlib.util
import ipaddress
import os
import secrets
import signal
import socket
import tempfile

import numpy as np
import psutil
import pytest
from PIL import Image

from tests.commands import finish, has_ended, start, theodore, tree, wait_until
from tests.pipeline.tiny import TINY, tiny_file
from theodore_gen import TheodoreError, generate, load_config
from theodore_gen.kernels.cache import cache_folder
from theodore_gen.pipeline.cluster import node
from theodore_gen.pipeline.cluster.connection import discreet_ray
from theodore_gen.pipeline.warmth import ensure_warm

needs_ray = pytest.mark.skipif(not importlib.util.find_spec("ray") or os.name == "nt", reason="needs Ray and POSIX")


@pytest.fixture
def ray_folder(monkeypatch):
    """With a short name, since sockets lie in it."""
    with tempfile.TemporaryDirectory(dir="/tmp", ignore_cleanup_errors=True) as folder:
        monkeypatch.setenv("RAY_TMPDIR", folder)
        yield


@pytest.fixture
def cluster(ray_folder, monkeypatch):
    monkeypatch.setenv("RAY_AUTH_MODE", "token")
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex())
    with discreet_ray(loopback=True):
        from ray.cluster_utils import Cluster

        nodes = Cluster()
        try:
            yield nodes
        finally:
            nodes.shutdown()


@pytest.mark.slow
@needs_ray
def test_a_node_that_is_killed_in_mid_scene_changes_no_byte(cluster, tmp_path):
    calibration = tmp_path / "camera.yaml"
    calibration.write_text(
        "cam0: {camera_model: ds, intrinsics: [-0.2, 0.6, 80, 80, 128, 128], resolution: [256, 256],\n"
        "  distortion_model: none, distortion_coeffs: []}"
    )
    flags = ("--config", tiny_file(tmp_path), "--lens", calibration, "--size", 256, "--outputs", "depth,flow")
    flags += ("--frames-per-scene", 200, "--frames", 401)
    assert theodore("generate", tmp_path / "plain", *flags).returncode == 0

    cluster.add_node(num_cpus=1, include_dashboard=False)
    second = cluster.add_node(num_cpus=1)
    out = tmp_path / "spread"
    run = start("generate", out, *flags, "--ray", cluster.address)
    wait_until(lambda: run.poll() is not None or len(list(out.glob(".work/*/00000[01]-*/0000.jpg"))) == 2)
    calibration.unlink()
    cluster.remove_node(second, allow_graceful=False)
    result = finish(run)
    assert result.returncode == 0 and "starts again" in result.stderr, result.stderr
    assert tree(out) == tree(tmp_path / "plain")


@pytest.mark.slow
@needs_ray
def test_assets_reach_a_node_that_has_a_cache_of_its_own(cluster, tmp_path):
    ensure_warm(load_config(config=TINY))
    (tmp_path / "node").mkdir()
    for entry in cache_folder().iterdir():
        if entry.name != "assets":
            (tmp_path / "node" / entry.name).symlink_to(entry)
    (tmp_path / "mine/textures/plaster").mkdir(parents=True)
    noise = np.random.default_rng(0).integers(256, size=(64, 64, 3), dtype=np.uint8)
    Image.fromarray(noise).save(tmp_path / "mine/textures/plaster/noise.png")
    flags = ("--config", tiny_file(tmp_path), "--frames", 6, "--workers", 1, "--assets", tmp_path / "mine")

    cluster.add_node(num_cpus=1, include_dashboard=False, env_vars={"THEODORE_CACHE": str(tmp_path / "node")})
    for out, how in (("plain", ()), ("spread", ("--ray", cluster.address))):
        result = theodore("generate", tmp_path / out, *flags, *how)
        assert result.returncode == 0, result.stderr
    assert any(path.is_file() for path in (tmp_path / "node/assets").rglob("*"))
    assert tree(tmp_path / "spread") == tree(tmp_path / "plain")


@pytest.mark.slow
@needs_ray
def test_a_node_without_the_package_is_named(cluster, tmp_path):
    (tmp_path / "bare").mkdir()
    (tmp_path / "bare/theodore_gen.py").write_text("raise ImportError('not installed')")
    cluster.add_node(num_cpus=1, include_dashboard=False, env_vars={"PYTHONPATH": str(tmp_path / "bare")})
    result = theodore("generate", "out", "--frames", 1, "--ray", cluster.address, cwd=tmp_path)
    assert result.returncode == 2 and f"node {socket.gethostname()} cannot import theodore-gen" in result.stderr


@pytest.mark.slow
@needs_ray
def test_a_local_ray_stays_on_loopback_ends_with_ctrl_c_and_resumes(ray_folder, tmp_path):
    out = tmp_path / "local"
    flags = ("--config", tiny_file(tmp_path), "--workers", 1, "--ray", "local")
    run = start("generate", out, *flags, "--frames", 1000, start_new_session=True)
    wait_until(lambda: run.poll() is not None or (out / "scenes/000000").exists())
    family = psutil.Process(run.pid).children(recursive=True)
    hosts = {link.laddr.ip for member in family for link in member.net_connections()}
    commands = [" ".join(member.cmdline()) for member in family]
    os.killpg(run.pid, signal.SIGINT)
    result = finish(run)
    assert hosts and all(ipaddress.ip_address(host.removeprefix("::ffff:")).is_loopback for host in hosts)
    assert not any("UsageStatsHead" in command for command in commands)
    assert result.returncode == 130 and "run the same command again" in result.stderr
    wait_until(lambda: all(map(has_ended, family)))

    assert theodore("generate", out, *flags, "--frames", 30).returncode == 0
    assert tree(out) == tree(generate(tmp_path / "plain", 30, workers=1, progress=False, config=TINY).root)


def test_a_node_with_other_code_refuses_the_job():
    with pytest.raises(TheodoreError, match=r"On the Ray node .* Install the same on every node"):
        next(node.parcels("0-other", b"", []))


@pytest.mark.parametrize("address", ["", "head", "head:port", "head:99999", "ray://head:10001", "head:1/x"])
def test_what_is_no_address_is_refused_before_any_work(tmp_path, address):
    with pytest.raises(TheodoreError, match="--ray takes local, auto, or"):
        generate(tmp_path / "out", 1, ray=address)
    assert not (tmp_path / "out").exists()


@needs_ray
def test_an_address_where_nothing_listens_is_refused_at_once(tmp_path):
    with socket.socket() as deaf, pytest.raises(TheodoreError, match="No Ray cluster answers"):
        deaf.bind(("127.0.0.1", 0))
        generate(tmp_path / "out", 1, ray=f"127.0.0.1:{deaf.getsockname()[1]}")


def test_without_ray_the_extra_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(importlib.util, "find_spec", lambda name: None)
    with pytest.raises(TheodoreError, match=r"pip install .*\[ray\]"):
        generate(tmp_path / "out", 1, ray="local")
