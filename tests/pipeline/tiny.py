"""Real scenes that are as cheap as can be."""

import json

TINY = {
    "frames_per_scene": 2,
    "seconds": 1,
    "camera": {"size": [64, 48]},
    "rooms": {"kinds": {"bedroom": 1}, "area": 10, "clutter": 0},
    "people": {"count": 1},
}


def tiny_file(folder):
    path = folder / "tiny.yaml"
    path.write_text(json.dumps(TINY))
    return path
