"""What comes through the stand-in player, beside the built-in renderer's frames."""

import dataclasses

import cv2
import numpy as np
import pytest
import trimesh
from PIL import Image

from tests.assets.model_files import crate, flat, save
from tests.unity.players import NEEDS_STAND_IN, started, write_player
from tests.unity.stand_in.requests import lens_rays
from tests.unity.stand_in.rig import face_of, rig_for
from theodore_gen import load_config
from theodore_gen.camera.ideal import Equidistant, Equirectangular, Equisolid, Pinhole, Stereographic
from theodore_gen.camera.lens import valid_pixels
from theodore_gen.pipeline.film import Shoot
from theodore_gen.render.builtin.renderer import BuiltinRenderer
from theodore_gen.render.unity.card import CAMERA, card_scene
from theodore_gen.render.unity.location import ending_own_player
from theodore_gen.render.unity.tables import ray_table
from theodore_gen.scene.lighting import Lighting
from theodore_gen.scene.material import PHOTO_PALETTE, Material, Texture
from theodore_gen.scene.piece import Instance, Piece
from theodore_gen.scene.scene import Scene
from theodore_gen.scene.shapes import box
from theodore_gen.visibility.trace import trace

pytestmark = NEEDS_STAND_IN

WIDE_LENSES = [
    Equidistant(512, 512),
    Equisolid(400, 300, fov=195, radius=190, centre=(210, 140)),
    Stereographic(384, 384, fov=240),
    Equirectangular(512, 256),
]


@pytest.fixture(scope="module")
def unity(tmp_path_factory):
    """Makes renderers, all of which must share one player."""
    from theodore_gen.render.unity.renderer import UnityRenderer

    folder = tmp_path_factory.mktemp("player")
    player = write_player(folder)
    with ending_own_player():
        yield lambda scene, lens, camera: UnityRenderer(scene, lens, camera, player)
    assert len(started(folder)) == 1


@pytest.fixture(scope="module")
def office():
    return Shoot(load_config(room="office", people=5, seed=3), 0)


def both(unity, scene, lens, camera):
    sight = trace(scene.at(12.0), lens, camera)
    return unity(scene, lens, camera).render(sight), BuiltinRenderer(scene, lens, camera).render(sight)


def colour_error(theirs, ours):
    """The median relative difference, after a blur that hides how each filters textures."""
    first, second = (cv2.blur(np.moveaxis(each.radiance, 0, -1), (5, 5)) for each in (theirs, ours))
    return np.median(np.abs(first - second)[second > 1e-3] / second[second > 1e-3])


@pytest.mark.parametrize("lens", [*WIDE_LENSES, Pinhole(320, 240, fov=50)], ids=repr)
def test_a_furnished_room_agrees_with_the_built_in_renderer(unity, office, lens):
    theirs, ours = both(unity, office.scene, lens, office.path.at(12.0))
    assert np.mean(theirs.instance_mask == ours.instance_mask, where=valid_pixels(lens)) >= 0.99
    assert np.array_equal(theirs.instance_mask == 0, ~valid_pixels(lens) | (ours.instance_mask == 0))
    assert theirs.radiance.shape == ours.radiance.shape and colour_error(theirs, ours) < 0.1


@pytest.mark.parametrize("lens", WIDE_LENSES, ids=repr)
def test_there_is_no_step_at_the_seams(unity, lens):
    """In a box whose walls glow in smooth waves, neighbours on two faces differ as much as they should."""
    waves = 180 + 70 * np.sin(np.arange(256) * 2 * np.pi / 256)
    texels = np.dstack([*np.meshgrid(waves, waves), np.full((256, 256), 128)]).round().astype(np.uint8)
    walls = box((4, 4, 4), Material(PHOTO_PALETTE, Texture("waves", texels), tile_size=2, emission=1), (0, 0, 0.3))
    room = dataclasses.replace(
        card_scene().room, instances=(Instance(Piece("wall", "box", walls.inside_out())),), lighting=Lighting(())
    )
    scene = Scene(room)
    theirs, ours = both(unity, scene, lens, CAMERA)
    assert np.array_equal(theirs.instance_mask, ours.instance_mask)

    rays = lens_rays(ray_table(lens))[..., :3]
    faces = face_of(rig_for(rays)[0], rays).astype(np.uint8)
    sides = (trace(scene.at(0), lens, CAMERA).triangle // 2 + 1).astype(np.uint8)
    smooth = (cv2.morphologyEx(sides, cv2.MORPH_GRADIENT, np.ones((5, 5))) == 0) & (sides > 0)
    error = (theirs.radiance - ours.radiance)[:, : lens.height, : lens.width]
    for turned in (False, True):
        errors, face, inside = (each.swapaxes(-1, -2) if turned else each for each in (error, faces, smooth))
        steps, seam = np.abs(np.diff(errors)).max(axis=0), (face[:, 1:] != face[:, :-1]) & inside[:, 1:]
        assert seam.sum() > 200
        # The waves change by up to 0.04 from pixel to pixel.
        assert steps[seam].max() < 0.02 and steps[seam].mean() < 1.5 * steps[inside[:, 1:]].mean()


def test_infrared_light_and_scenes_taken_in_turn(unity, office):
    lens, camera = Pinhole(160, 120, fov=80), office.path.at(12.0)
    room = office.scene.room
    night = Scene(
        dataclasses.replace(room, lighting=dataclasses.replace(room.lighting, infrared=True)), office.scene.movers
    )
    day, sight = unity(office.scene, lens, camera), trace(office.scene.at(12.0), lens, camera)
    first = day.render(sight)
    assert colour_error(*both(unity, night, lens, camera)) < 0.1
    assert colour_error(*both(unity, card_scene(), lens, CAMERA)) < 0.1
    assert all(map(np.array_equal, first, day.render(sight)))


def test_imported_models_and_textures_come_through(unity, tmp_path):
    forklift = crate()
    green = trimesh.visual.material.PBRMaterial(baseColorTexture=Image.new("RGB", (8, 8), (0, 200, 0)))
    forklift.visual = trimesh.visual.TextureVisuals(forklift.vertices[:, :2], green)
    save(tmp_path / "forklift/mine.glb", forklift)
    for category in ("carpet", "vinyl", "wood_floor", "tile", "concrete", "stone"):
        save(tmp_path / category / "red.png", flat(255, 0, 0))
    save(tmp_path / "assets.yaml", "share: 1\ncount: 6")
    config, lens = load_config(room="lobby", people=1, assets=tmp_path), WIDE_LENSES[0]
    shares = []
    for index in range(4):
        shoot = Shoot(config, index)
        for drawn in both(unity, shoot.scene, lens, shoot.path.at(12.0)):
            names = np.array(["", *shoot.scene.class_names])[drawn.instance_mask]
            for name, channel in (("forklift", 1), ("floor", 0)):
                colours = drawn.radiance[:, : lens.height, : lens.width][:, names == name]
                shares.append(np.median(colours[channel] / colours.sum(axis=0)))
    theirs, ours = np.reshape(shares, (-1, 2, 2)).swapaxes(0, 1)
    np.testing.assert_allclose(theirs, ours, atol=0.02)
    # Only some of the floors get the user's texture.
    assert (theirs.max(axis=0) > 0.9).all()
