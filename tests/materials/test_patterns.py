import numpy as np
import pytest

from theodore_gen.materials.bake import paint_texels
from theodore_gen.materials.categories import CATEGORIES
from theodore_gen.materials.library import texture_library
from theodore_gen.materials.patterns import fields
from theodore_gen.materials.patterns.canvas import MAIN, SECOND, Canvas
from theodore_gen.materials.patterns.catalogue import PATTERNS

FITTED = {"picture", "poster", "advert", "screen", "page", "keyboard", "whiteboard", "view", "label", "rug"}
PACKETS = {"goods"}
"""These end at the edges of packets, where a step is meant."""


@pytest.fixture(scope="module")
def samples():
    return {sample.texture.name: sample for category in texture_library().values() for sample in category}


def test_every_category_has_several_patterns():
    library = texture_library()
    assert set(library) == set(CATEGORIES)
    assert min(map(len, library.values())) >= 2


def test_patterns_are_many_and_distinct(samples):
    assert len(samples) == len(PATTERNS) >= 170
    assert len({sample.texture.texels.tobytes() for sample in samples.values()}) == len(samples)


def test_texels_are_what_a_renderer_expects(samples):
    for name, sample in samples.items():
        texels = sample.texture.texels
        assert texels.shape in {(256, 256, 3), (512, 512, 3)}, name
        assert texels.dtype == np.uint8 and texels.flags.c_contiguous and not texels.flags.writeable, name
        assert texels[::3, ::3].reshape(-1, 3).std(axis=0).max() > 0.5, name


def test_stored_means_are_those_of_the_texels(samples):
    for sample in list(samples.values())[::9]:
        assert sample.mean_weights == pytest.approx(((sample.texture.texels / 255) ** 2).mean(axis=(0, 1)))


def test_repeating_patterns_have_no_seam(samples):
    """The step from the last row to the first is no larger than the largest step between other rows."""
    for name, sample in samples.items():
        if name.split("/")[0] not in FITTED | PACKETS:
            weights = np.square(sample.texture.texels, dtype=np.float32)
            for axis in (0, 1):
                steps = np.abs(weights - np.roll(weights, 1, axis)).mean(axis=(1 - axis, 2))
                assert steps[0] <= 1.35 * steps[1:].max(), (name, axis)


def test_a_pattern_painted_alone_equals_the_baked_one(samples):
    for pattern in PATTERNS[::25]:
        assert np.array_equal(paint_texels(pattern), samples[f"{pattern.category}/{pattern.name}"].texture.texels)


@pytest.mark.parametrize("share", [0.0, 0.01, 0.1, 0.5, 0.8])
def test_bands_cover_their_share_even_when_thinner_than_a_texel(share):
    assert fields.bands(fields.coordinates()[0], 7, share).mean() == pytest.approx(share, abs=0.006)


def test_a_shape_on_a_corner_comes_back_at_all_four():
    canvas = Canvas(MAIN, wraps=True)
    canvas.oval(0.0, 1.0, (0.2, 0.2), SECOND, corners=60)
    covered = canvas.weights()[..., 1]
    assert covered[[0, 0, -1, -1], [0, -1, 0, -1]].tolist() == [1, 1, 1, 1]
    assert covered.mean() == pytest.approx(np.pi * 0.2**2, rel=0.03)
