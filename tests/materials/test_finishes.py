import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from theodore_gen.errors import TheodoreError
from theodore_gen.materials.bake import mean_weights
from theodore_gen.materials.categories import CATEGORIES
from theodore_gen.materials.colours import luminance
from theodore_gen.materials.finishes import Finishes
from theodore_gen.materials.library import Photo, Sample
from theodore_gen.scene.library import Library
from theodore_gen.scene.material import PHOTO_PALETTE, Texture

PHOTO = Texture("mine", np.full((4, 4, 3), (200, 120, 60), np.uint8))


def finishes(seed=0, **photos):
    sample = Sample(PHOTO, tuple(mean_weights(PHOTO.texels)), 1.0, "photo")
    held = [Photo(category, lambda: sample) for category, textures in photos.items() if textures]
    return Finishes(np.random.default_rng(seed), Library(lambda kind: held))


def mean_colour(material):
    if material.texture is None:
        return np.array(material.palette[0])
    weights = np.square(material.texture.texels / np.float32(255)).reshape(-1, 3)
    return weights.mean(axis=0, dtype=float) @ material.palette


@pytest.mark.parametrize("category", CATEGORIES)
def test_materials_are_physical_and_stay_in_their_category(category):
    scene = finishes()
    for _ in range(40):
        material = scene.draw(category)
        assert 0 <= np.min(material.palette) <= np.max(material.palette) <= 1
        assert 0 <= material.gloss <= 1 and 0 <= material.infrared_lift <= 1 and material.tile_size > 0
        assert material.texture is None or material.texture.name.startswith(f"{category}/")
        assert (material.emission > 0) == (category in {"screen", "view"})


@settings(derandomize=True, deadline=None, max_examples=80)
@given(
    st.sampled_from(["wood", "tile", "carpet", "plastic", "fabric", "rug", "skin", "hair", "cloth", "denim", "print"]),
    st.tuples(*[st.floats(0, 0.8)] * 3),
    st.integers(0, 1000),
)
def test_a_wanted_colour_is_the_mean(category, colour, seed):
    material = finishes(seed).draw(category, colour)
    assert mean_colour(material) == pytest.approx(colour, abs=0.005)
    assert 0 <= np.min(material.palette) <= np.max(material.palette) <= 1 + 1e-9


def test_a_seed_gives_the_same_materials_and_the_same_texture_objects():
    def drawn(seed):
        scene = finishes(seed)
        return [(material.palette, material.texture, material.gloss) for material in map(scene.draw, CATEGORIES)]

    assert drawn(1) == drawn(1) != drawn(2)


def test_shared_materials_come_from_a_small_pool():
    scene = finishes()
    assert len({scene.shared("wood") for _ in range(100)}) == CATEGORIES["wood"].pool
    assert len({scene.draw("wood") for _ in range(100)}) == 100


def test_walls_are_mostly_pale_and_clothes_often_dark():
    scenes = [finishes(seed) for seed in range(400)]
    assert np.mean([luminance(scene.colour("plaster")) > 0.5 for scene in scenes]) > 0.8
    assert 0.3 < np.mean([luminance(scene.colour("cloth")) < 0.06 for scene in scenes]) < 0.6


def test_photographs_are_mixed_into_their_own_category_only():
    scene = finishes(carpet=[PHOTO], wood=[])
    carpets = [scene.draw("carpet") for _ in range(200)]
    photographed = [material for material in carpets if material.texture is PHOTO]
    assert 70 < len(photographed) < 130
    assert {material.palette for material in photographed} == {PHOTO_PALETTE}
    assert all(scene.draw("wood").texture is not PHOTO for _ in range(50))


def test_a_photograph_takes_a_wanted_colour():
    scene = finishes(cloth=[PHOTO])
    material = next(
        drawn for drawn in (scene.draw("cloth", (0.1, 0.2, 0.5)) for _ in range(50)) if drawn.texture is PHOTO
    )
    assert mean_colour(material) == pytest.approx((0.1, 0.2, 0.5), abs=0.005)


def test_an_unknown_category_is_refused_with_the_known_ones():
    with pytest.raises(TheodoreError, match=r"'parquet'.*wood_floor"):
        finishes().draw("parquet")
