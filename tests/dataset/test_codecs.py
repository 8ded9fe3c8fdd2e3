import dataclasses
import io

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays
from PIL import Image

from tests.dataset.made_up import simple_scene
from theodore_gen.dataset.codecs import decode, encode_frame, flow_steps_per_pixel
from theodore_gen.dataset.png import encode_png
from theodore_gen.scene.classes import IGNORE_ID

FRAME = simple_scene(0, 1)[1][0]


def stored(kind, **arrays):
    return encode_frame(dataclasses.replace(FRAME, **arrays), 90)[kind]


@settings(derandomize=True, deadline=None, max_examples=60)
@given(st.data(), st.sampled_from([np.uint8, np.uint16]), st.sampled_from([(), (3,)]), st.booleans())
def test_libpng_reads_our_pngs(data, dtype, channels, smooth):
    pixels = data.draw(arrays(dtype, data.draw(array_shapes(min_dims=2, max_dims=2, max_side=9)) + channels))
    read = cv2.imdecode(np.frombuffer(encode_png(pixels, smooth=smooth), np.uint8), cv2.IMREAD_UNCHANGED)
    assert read.dtype == dtype
    np.testing.assert_array_equal(read[..., ::-1] if channels else read, pixels)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(arrays(np.uint16, array_shapes(min_dims=2, max_dims=2, max_side=9)))
def test_masks_come_back_exactly(mask):
    for kind, array in (("instance", mask), ("class", mask.astype(np.uint8))):
        read = decode(kind, stored(kind, **{f"{kind}_mask": array}))
        assert read.dtype == array.dtype and read.flags.writeable
        np.testing.assert_array_equal(read, array)


@settings(derandomize=True, deadline=None)
@given(st.data())
def test_a_cut_mask_is_refused(data):
    whole = stored("instance")
    with pytest.raises(ValueError, match="not a mask"):
        decode("instance", whole[: data.draw(st.integers(0, len(whole) - 17))])


def test_a_filtered_png_is_not_misread_as_a_mask():
    with pytest.raises(ValueError, match="another program"):
        decode("class", encode_png(FRAME.class_mask, smooth=True))


def test_the_class_mask_is_a_palette_png():
    image = Image.open(io.BytesIO(stored("class")))
    assert (image.mode, image.size, image.getpixel((0, 0))) == ("P", (48, 32), IGNORE_ID)
    assert image.convert("RGB").getpixel((5, 5)) == (0, 0, 255)


def test_the_jpeg_keeps_red_red():
    data = stored("image", image=np.full((32, 48, 3), (250, 20, 0), np.uint8))
    for image in (np.array(Image.open(io.BytesIO(data))), decode("image", data)):
        np.testing.assert_allclose(image[9, 9], (250, 20, 0), atol=3)


def test_ids_that_could_wrap_are_refused():
    with pytest.raises(TypeError):
        stored("instance", instance_mask=np.full((2, 2), 70_000))


def test_depth_is_millimetres_and_saturates():
    data = stored("depth", depth=np.array([[0, 0.0001, 2.5004, 65.535, 70, np.inf]], np.float32))
    assert np.array(Image.open(io.BytesIO(data))).tolist() == [[0, 1, 2500, 65535, 65535, 65535]]
    np.testing.assert_allclose(decode("depth", data)[0, :3], [0, 0.001, 2.5])


def test_normals_come_back_within_half_a_degree():
    normals = np.random.default_rng(0).normal(size=(40, 40, 3)).astype(np.float32)
    normals /= np.linalg.norm(normals, axis=-1, keepdims=True)
    normals[0] = 0
    read = decode("normals", stored("normals", normals=normals))
    assert read.dtype == np.float32 and not read[0].any()
    assert np.linalg.norm(read - normals, axis=-1).max() < np.radians(0.5)


def test_flow_spans_the_image_and_what_does_not_fit_is_invalid():
    flow = np.zeros((4, 1024, 2), np.float32)
    flow[0, :5] = [(1.26, -7.5), (1023, -1023), (5000, 0), (np.nan, np.nan), (0, -np.inf)]
    read = decode("flow", stored("flow", flow=flow))
    assert (flow_steps_per_pixel(1024, 4), flow_steps_per_pixel(960, 1280)) == (32, 16)
    np.testing.assert_allclose(read[0, :2], flow[0, :2], atol=1 / 64)
    assert np.isnan(read[0, 2:5]).all() and not read[1:].any()
