"""Named starting points. Each is written as a config file would be, and holds only what differs from the default."""

from typing import Any

PRESETS: dict[str, dict[str, Any]] = {
    "default": {},
    "paper": {
        "frames_per_scene": 200,
        "seconds": 25,
        "camera": {"tilt": 0},
        "rooms": {
            "kinds": {"living_room": 1},
            "plans": {"rectangle": 4, "L": 2, "T": 1, "U": 1},
            "point_lights": True,
            "daylight": 0,
            "dim": 0,
            "infrared": 0,
        },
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
    "panorama": {
        "frames_per_scene": 2,
        "seconds": 10,
        "camera": {"lens": "equirectangular", "height": [1.05, 1.7]},
        "rooms": {
            "kinds": {"living_room": 6, "bedroom": 7, "kitchen": 1, "care_room": 1, "office": 0.5, "lobby": 0.5},
            "plans": {"rectangle": 5, "L": 1.2, "T": 0.4, "U": 0.2}
            | {"corners_6": 1.4, "corners_8": 0.9, "corners_10": 0.5, "corners_12": 0.4},
            "dim": 0.04,
            "infrared": 0,
        },
        "people": {"count": 0},
        "sensor": {"white_balance": [0.2, 0.95], "noise": [0.2, 1], "shutter": 0, "jpeg_quality": [80, 95]},
    },
}
