"""Named starting points. Each is written as a config file would be, and holds only what differs from the default."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {
        "frames_per_scene": 200,
        "seconds": 25,
        "camera": {"tilt": 0},
        "rooms": {"kinds": {"living_room": 1}, "point_lights": True, "daylight": 0, "infrared": 0},
        "people": {"activities": {"walk": 5, "push_walker": 1}, "doors": 0, "falls": 0, "lookalikes": 0},
        "sensor": {"effects": False},
    },
    "video": {"fps": 10, "camera": {"moving": False}},
    "falls": {
        "fps": 10,
        "camera": {"moving": False},
        "rooms": {"kinds": {"living_room": 3, "bedroom": 2, "kitchen": 1.5, "care_room": 3.5}, "infrared": 0.35},
        "people": {"count": [1, 3], "falls": 0.5, "lookalikes": 1},
    },
}
