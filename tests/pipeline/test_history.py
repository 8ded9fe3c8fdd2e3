"""A worker's earlier scenes must leave no trace in its next, or the bytes would depend on the number of workers."""

import hashlib
import subprocess
import sys

from tests.commands import PATIENCE
from tests.conftest import CHECKOUT
from theodore_gen import load_config
from theodore_gen.pipeline.jobs import SceneJob
from theodore_gen.visibility.trace import trace


def light_digests(scenes):
    """Of the radiance, in which a difference shows long before it changes a JPEG."""
    config, digests = load_config(size=384, people=2), {}
    for scene in scenes:
        shoot = SceneJob(config, scene, range(1)).shoot()
        shoot.frame(scenes.index(scene))  # Another frame in each order.
        digest = hashlib.sha256()
        for time in (3.0, 9.0):
            sight = trace(shoot.scene.at(time), shoot.lens, shoot.path.at(time))
            digest.update(shoot.renderer.render(sight)[0][:, :384, :384][:, sight.triangle >= 0].tobytes())
        digests[scene] = digest.hexdigest()
    return sorted(digests.items())


def test_the_order_of_scenes_changes_no_light():
    code = "from tests.pipeline.test_history import light_digests; print(light_digests([2, 1, 0]))"
    fresh = subprocess.run([sys.executable, "-c", code], cwd=CHECKOUT, capture_output=True, text=True, timeout=PATIENCE)
    assert fresh.stdout.strip() == str(light_digests([0, 1, 2])), fresh.stderr
