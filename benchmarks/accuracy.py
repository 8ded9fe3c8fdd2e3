"""The instance masks of whole scenes against Embree casting the same rays."""

from collections.abc import Iterator

from benchmarks.generating import fresh_seed
from benchmarks.measuring import Row, print_table
from tests.ray_caster import cast_pixels
from theodore_gen import load_config
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.pipeline.film import Shoot


def rows(seed: int, scenes: int = 50) -> Iterator[Row]:
    config, unequal, holes = load_config(seed=seed), [], 0
    for scene in range(scenes):
        shoot, index = Shoot(config, scene), scene % config.frames_per_scene
        ours, time = shoot.frame(index).instance_mask, config.frame_time(index)
        theirs, _ = cast_pixels(shoot.scene.at(time), shoot.lens, shoot.path.at(time))
        valid = valid_pixels(shoot.lens)
        unequal.append(1e6 * (ours != theirs)[valid].mean())
        holes += int((ours[valid] == 0).sum())
    yield Row(f"Ids that differ, mean of {scenes} scenes", sum(unequal) / scenes, "in a million pixels")
    yield Row("Ids that differ, worst scene", max(unequal), "in a million pixels")
    yield Row("Holes in all", holes, "pixels")


if __name__ == "__main__":
    print_table({"Against Embree": rows(fresh_seed())})
