"""Draws the README's picture: `python docs/frames.py`."""

from pathlib import Path

from PIL import Image

from theodore_gen import load_config
from theodore_gen.dataset.report.overlays import overlay
from theodore_gen.pipeline.film import Shoot

SIDE = 480
SHOTS = [("default", 23, 1, 25), ("default", 0, 118, 25), ("default", 0, 113, 25), ("falls", 0, 3, 200)]
"""The preset, the seed, the scene and the frame."""

sheet = Image.new("RGB", (len(SHOTS) * SIDE, 2 * SIDE))
for column, (preset, seed, scene, frame) in enumerate(SHOTS):
    shoot = Shoot(load_config(preset=preset, seed=seed), scene)
    overlaid = overlay(shoot.frame(frame), shoot.labels["instances"], SIDE)
    sheet.paste(overlaid.picture, (column * SIDE, 0))
    sheet.paste(overlaid.flattened("masks", "boxes", "skeletons"), (column * SIDE, SIDE))
sheet.save(Path(__file__).with_name("frames.jpg"), quality=85, subsampling=0)
