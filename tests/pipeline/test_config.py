import contextlib

import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from theodore_gen import Config, TheodoreError, load_config
from theodore_gen.pipeline.config_errors import sections
from theodore_gen.pipeline.config_file import config_text
from theodore_gen.pipeline.presets import PRESETS

CALIBRATION = """\
image_width: 640
image_height: 480
camera_matrix: {rows: 3, cols: 3, data: [190, 0, 320, 0, 190, 240, 0, 0, 1]}
distortion_model: equidistant
distortion_coefficients: {rows: 1, cols: 4, data: [0.01, -0.002, 0.00001, 0]}
"""


@pytest.fixture
def from_text(tmp_path):
    def load(text, **flags):
        path = tmp_path / "config.yaml"
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return load_config(config=path, **flags)

    return load


@pytest.mark.parametrize("preset", PRESETS)
def test_a_printed_config_loads_back_equal(from_text, preset):
    config = load_config(preset=preset)
    assert from_text(config_text(config)) == config == load_config(config=config.model_dump(mode="json"))


def test_every_key_has_a_comment():
    for model in (Config, *sections(Config).values()):
        assert [name for name, field in model.model_fields.items() if not field.description] == []


def test_flags_override_the_file_which_overrides_the_preset(from_text):
    config = from_text("seed: 1\nrooms: {kinds: {shop: 1}}\ncamera: {tilt: 5, height: 3}", preset="paper", tilt="7-9")
    assert (config.seed, config.frames_per_scene, config.rooms.kinds) == (1, 200, {"shop": 1})
    assert (config.camera.tilt, config.camera.height, config.rooms.infrared) == ((7, 9), (3, 3), 0)


def test_flags():
    config = load_config(
        size="1280x960",
        fov="170",
        people="2:5",
        room="shop,office",
        outputs="flow,depth",
        camera="fixed",
        effects=False,
    )
    assert (config.camera.image_size, config.camera.fov, config.camera.moving) == ((1280, 960), (170, 170), False)
    assert (config.people.count, set(config.rooms.kinds)) == ((2, 5), {"office", "shop"})
    assert (config.outputs, config.sensor.effects) == (("depth", "flow"), False)
    assert load_config(seed=np.int64(4), people=0).people.count == (0, 0)


@pytest.mark.parametrize(
    ("options", "frames", "seconds"),
    [
        ({}, 50, 25),
        ({"frames_per_scene": 5}, 5, 25),
        ({"seconds": 5}, 50, 5),
        ({"fps": 8}, 200, 25),
        ({"fps": 4, "frames_per_scene": 10}, 10, 2.5),
        ({"fps": 2.5, "seconds": 1.1}, 3, 1.2),
        ({"fps": 10, "seconds": 2, "frames_per_scene": 20}, 20, 2),
        ({"preset": "video"}, 250, 25),
        ({"preset": "video", "seconds": 3}, 30, 3),
        ({"preset": "video", "frames_per_scene": 20}, 20, 2),
        ({"preset": "paper", "fps": 2}, 50, 25),
        ({"config": {"frames_per_scene": 7, "seconds": 10}, "fps": 3}, 30, 10),
    ],
)
def test_any_two_of_frames_seconds_and_rate(options, frames, seconds):
    config = load_config(**options)
    assert (config.frames_per_scene, config.seconds) == (frames, pytest.approx(seconds))
    assert config.frame_time(1) == pytest.approx(seconds / frames)


def test_a_lens_file_is_found_beside_the_config_and_stored_by_value(from_text, tmp_path, capsys):
    (tmp_path / "my lens.yaml").write_text(CALIBRATION)
    config = from_text("camera: {lens: my lens.yaml}", size="320x240")
    assert config.camera.image_size == (320, 240)
    assert "my lens.yaml" in capsys.readouterr().err and "my lens" not in config.model_dump_json()
    assert from_text(config_text(config)) == config == load_config(lens=tmp_path / "my lens.yaml", size=(320, 240))


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_files_as_editors_save_them(from_text, encoding):
    config = from_text("# Küche\r\nseed: 010  \r\nseconds: 1e1\r\npeople:\r\n".encode(encoding))
    assert config == Config(seed=10, seconds=10)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("sead: 1", "Did you mean `seed`"),
        ("camera: {heigth: 3}", "Did you mean `camera.height`"),
        ("fov: 170", "Did you mean `camera.fov`"),
        ("room: office", "Did you mean `rooms"),
        ("frames: 10", "--frames"),
        ("people: 5", "this is a section.*count"),
        ("rooms: {kinds: {ofice: 1}}", "did you mean 'office'"),
        ("outputs: [dept]", "'depth', 'normals' or 'flow'"),
        ("camera: {height: [3, 2]}", r"camera.height: .*\[2.0, 3.0\]"),
        ("camera: {height: [1, 2, 3]}", "one value or a pair"),
        ("camera:\n  height: 2,5", "valid number.*'2,5'"),
        ("camera: {height: 4}\nrooms: {ceiling: 2.5}", "needs a ceiling"),
        ("camera: {lens: equidistnt}", "equidistant"),
        ("seconds: .nan", "finite"),
        ("fps: 0", "above 0"),
        ("fps: 10\nseconds: 10\nframes_per_scene: 10", "two of the three"),
        ("seed: 1\nseed: 2", "line 2: `seed` is given twice"),
        ("camera:\n\tfov: 170", "line 2.*not tabs"),
        ("- seed", "no `key: value`"),
        ("seed: !!python/object/apply:os.getpid []", "line 1"),
        ("# K\xfcche".encode("cp1252"), "Save it as UTF-8"),
        pytest.param("a: " + "[" * 50_000, "nested", id="deep"),
        pytest.param("#" * 200_000, "over 128 KB", id="large"),
        ("a: &a [*a]", "contains itself"),
        pytest.param(
            "a0: &a0 [1]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40)), "values", id="bomb"
        ),
    ],
)
def test_a_mistake_in_a_file_is_named(from_text, text, message):
    with pytest.raises(TheodoreError, match=message):
        from_text(text)


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"preset": "papr"}, "Did you mean paper"),
        ({"hieght": 3}, "Did you mean height"),
        ({"height": "2,5"}, "point for decimals"),
        ({"people": "1.5"}, "people.count"),
        ({"seed": -1}, "seed"),
        ({"camera": "still"}, "fixed or moving"),
        ({"config": "absent.yaml"}, "cannot be read"),
    ],
)
def test_a_mistake_in_a_flag_is_named(options, message):
    with pytest.raises(TheodoreError, match=message):
        load_config(**options)


KEYS = st.sampled_from(
    [*Config.model_fields, "fps", *(k for s in sections(Config).values() for k in s.model_fields), 1]
)
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-2, 300) | st.floats() | st.text("ax1,", max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=5,
)
FILES = st.dictionaries(KEYS, VALUES, max_size=2) | st.sampled_from(list(sections(Config).items())).flatmap(
    lambda pair: st.fixed_dictionaries(
        {pair[0]: st.dictionaries(st.sampled_from(list(pair[1].model_fields)), VALUES, max_size=2)}
    )
)


@settings(derandomize=True, deadline=None, max_examples=300)
@given(FILES.map(yaml.safe_dump) | st.text("sed: -[]{}&*!?<1\n\t'", max_size=20))
def test_any_file_loads_or_gets_a_message(tmp_path_factory, text):
    path = tmp_path_factory.getbasetemp() / "any.yaml"
    path.write_text(text)
    with contextlib.suppress(TheodoreError):
        config = load_config(config=path)
        assert load_config(config=config) == config


@pytest.mark.parametrize("flag", ["config", "lens"])
@pytest.mark.parametrize(
    ("text", "message"),
    [("seed:\u00a01\nfps: 2\n", "line 1: it holds a no-break space"), ("a:\n\tb: 1", "line 2: .* not tabs")],
)
def test_what_only_looks_like_a_space_is_named(tmp_path, flag, text, message):
    (tmp_path / "pasted.yaml").write_text(text, "utf-8")
    with pytest.raises(TheodoreError, match=message):
        load_config(**{flag: tmp_path / "pasted.yaml"})
