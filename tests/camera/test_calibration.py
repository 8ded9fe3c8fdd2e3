import json
import re

import cv2
import numpy as np
import pytest
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from theodore_gen.camera.calibrated import Arctangent, DoubleSphere, ExtendedUnified, KannalaBrandt
from theodore_gen.camera.calibration.reader import LARGEST_FILE
from theodore_gen.camera.config import CameraConfig
from theodore_gen.camera.distorted import Mei, RadialTangential
from theodore_gen.camera.lens_source import resolve_lens
from theodore_gen.errors import TheodoreError

MATRIX = np.array([(200.0, 0, 320), (0, 202, 240), (0, 0, 1)])
SHARED = {"width": 640, "height": 480, "fx": 200, "fy": 202, "cx": 320.5, "cy": 240.5}
FOUR, FIVE = (-0.04, 0.02, -0.01, 1e-05), (-0.2, 0.05, 0.001, -0.002, 0.003)
FISHEYE, PINHOLE = KannalaBrandt(**SHARED, k=FOUR), RadialTangential(**SHARED, distortion=FIVE)

ROS = """image_width: 640
image_height: 480
camera_name: hall
camera_matrix:
  rows: 3
  cols: 3
  data: [200, 0, 320, 0, 202, 240, 0, 0, 1]
distortion_model: equidistant
distortion_coefficients:
  rows: 1
  cols: 4
  data: [-0.04, 0.02, -0.01, 1e-05]
rectification_matrix: {rows: 3, cols: 3, data: [1, 0, 0, 0, 1, 0, 0, 0, 1]}
"""
ROS_ECHO = """header: {seq: %d}
height: 480
width: 640
distortion_model: "plumb_bob"
D: [-0.2, 0.05, 0.001, -0.002, 0.003]
K: [200.0, 0.0, 320.0, 0.0, 202.0, 240.0, 0.0, 0.0, 1.0]
roi: {x_offset: 0, y_offset: 0, height: 0, width: 0}
---
"""
ROS_INI = """# oST version 5.0 parameters
[image]
width
640
height
480
[narrow_stereo]
camera matrix
200 0 320
0 202 240
0 0 1

distortion
-0.2 0.05 0.001 -0.002 0.003
"""
OCAMCALIB = """#direct

5 -1.5e+02 0.0e+00 2.0e-03 -3.0e-06 2.0e-08

#inverse

2 230.0 140.0

#center

241.5 318.25

#affine

1.002 0.003 -0.004

#size

480 640
"""
CAMODOCAL = """%YAML:1.0
---
model_type: KANNALA_BRANDT
image_width: 640
image_height: 480
projection_parameters: {k2: -0.04, k3: 0.02, k4: -0.01, k5: 1e-05, mu: 200, mv: 202, u0: 320, v0: 240}
"""


def kalibr(model="pinhole", leading=(), distortion="equidistant", terms=FOUR, names=("cam0",)):
    camera = {"camera_model": model, "distortion_model": distortion, "distortion_coeffs": list(terms)}
    camera["resolution"] = [640, 480]
    return yaml.dump(
        {name: camera | {"intrinsics": [*leading, 200 + i, 202, 320, 240]} for i, name in enumerate(names)}
    )


def basalt(kind, **terms):
    camera = {"camera_type": kind, "intrinsics": {"fx": 200, "fy": 202, "cx": 320, "cy": 240, **terms}}
    return json.dumps({"value0": {"intrinsics": [camera], "resolution": [[640, 480]]}}, indent="\t")


def opencv(suffix, **fields):
    storage = cv2.FileStorage(suffix, cv2.FILE_STORAGE_WRITE | cv2.FILE_STORAGE_MEMORY)
    storage.writeComment("flags: +fix_skew")
    for name, value in fields.items():
        storage.write(name, np.array(value) if isinstance(value, tuple) else value)
    return storage.releaseAndGetString()


def sample(suffix, terms, **fields):
    return opencv(
        suffix, image_width=640, image_height=480, camera_matrix=MATRIX, distortion_coefficients=terms, **fields
    )


FILES = [
    *((sample(suffix, FOUR, fisheye_model=1), FISHEYE) for suffix in (".yml", ".xml", ".json")),
    *((sample(suffix, FIVE), PINHOLE) for suffix in (".yml", ".xml", ".json")),
    (sample(".xml", FIVE[:4], fisheye_model=0), RadialTangential(**SHARED, distortion=FIVE[:4])),
    (sample(".xml", FIVE[:4], xi=1.2), Mei(**SHARED, xi=1.2, distortion=FIVE[:4])),
    (opencv(".xml", cameraResolution=(640.0, 480.0), cameraMatrix=MATRIX, dist_coeffs=FOUR), FISHEYE),
    (json.dumps({"DIM": [640, 480], "K": MATRIX.tolist(), "D": [[term] for term in FOUR]}), FISHEYE),
    (ROS, FISHEYE),
    (ROS_ECHO % 1 + ROS_ECHO % 2, PINHOLE),
    (ROS_INI, PINHOLE),
    (CAMODOCAL, FISHEYE),
    (kalibr(), FISHEYE),
    (kalibr("pinhole", (), "radtan", FIVE[:4]), RadialTangential(**SHARED, distortion=FIVE[:4])),
    (kalibr("pinhole", (), "fov", [0.9]), Arctangent(**SHARED, w=0.9)),
    (kalibr("omni", [1.5], "radtan", FIVE[:4]), Mei(**SHARED, xi=1.5, distortion=FIVE[:4])),
    (kalibr("ds", [-0.2, 0.6], "none", []), DoubleSphere(**SHARED, xi=-0.2, alpha=0.6)),
    (kalibr("eucm", [0.6, 1.1], "none", []), ExtendedUnified(**SHARED, alpha=0.6, beta=1.1)),
    (basalt("ds", xi=-0.2, alpha=0.6), DoubleSphere(**SHARED, xi=-0.2, alpha=0.6)),
    (basalt("eucm", alpha=0.6, beta=1.1), ExtendedUnified(**SHARED, alpha=0.6, beta=1.1)),
    (basalt("ucm", alpha=0.6), ExtendedUnified(**SHARED, alpha=0.6)),
    (basalt("kb4", k1=-0.04, k2=0.02, k3=-0.01, k4=1e-5), FISHEYE),
    (
        basalt("pinhole-radtan8", k1=0.1, k2=0, p1=0, p2=0, k3=0, k4=0, k5=0, k6=0.2, rpmax=1),
        RadialTangential(**SHARED, distortion=(0.1, 0, 0, 0, 0, 0, 0, 0.2), fov=90),
    ),
]


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    path = tmp_path_factory.mktemp("kamera ü") / "calibration.txt"

    def read(text, camera="", size=None, fov=None, encoding="utf-8"):
        path.write_bytes(text.encode(encoding))
        fields, lines = resolve_lens(f"{path}{camera}", size, fov)
        return CameraConfig(**fields).build_lens(fields["fov"]), " ".join(lines)

    return read


@pytest.mark.parametrize(("text", "lens"), FILES, ids=range(len(FILES)))
def test_each_tools_file_gives_its_lens_however_it_is_saved(read, text, lens):
    assert read(text)[0] == lens
    assert read(text.replace("\n", "\r\n"), encoding="utf-8-sig")[0] == lens
    assert read(text, encoding="utf-16")[0] == lens


def test_ocamcalib_follows_its_own_equations(read):
    lens = read(OCAMCALIB)[0]
    down, right = np.random.default_rng(0).uniform(-160, 160, (2, 200))
    rows, columns = 1.002 * down + 0.003 * right + 241.5, -0.004 * down + right + 318.25
    ahead = -np.polyval([2e-8, -3e-6, 2e-3, 0, -150], np.hypot(down, right))
    assert (lens.width, lens.height) == (640, 480)
    assert np.abs(lens.project(np.c_[right, down, ahead]) - 0.5 - np.c_[columns, rows]).max() < 1e-3


def test_the_first_camera_is_named_and_another_can_be_picked(read):
    text = kalibr(names=("cam0", "cam1"))
    lens, said = read(text)
    assert lens.fx == 200 and "Using cam0" in said and "calibration.txt:cam1" in said
    assert read(text, ":cam1")[0].fx == 201
    with pytest.raises(TheodoreError, match="only cam0, cam1"):
        read(text, ":cam2")


def test_a_stereo_file_without_a_size_takes_the_given_one(read):
    text = opencv(".yml", M1=MATRIX, D1=FIVE, M2=MATRIX, D2=FOUR)
    assert read(text, size=(640, 480))[0] == PINHOLE and read(text, ":cam1", (640, 480))[0] == FISHEYE
    with pytest.raises(TheodoreError, match="--size"):
        read(text)


def test_size_rescales_and_fov_crops(read):
    lens = read(ROS, size=(320, 240), fov=120)[0]
    assert (lens.fx, lens.cx, lens.cy) == (100, 160.25, 120.25)
    assert np.degrees(lens.widest_angle) == pytest.approx(60)
    with pytest.raises(TheodoreError, match=r"another aspect ratio.*1024x768"):
        read(ROS, size=(1024, 1024))


ALIAS_BOMB = "a0: &a0 [1, 1]\n" + "".join(f"a{i + 1}: &a{i + 1} [{f'*a{i}, ' * 9}]\n" for i in range(20))
FAULTS = [
    (sample(".yml", FIVE[:4]), "ambiguous.*fisheye_model"),
    (sample(".yml", FIVE, fisheye_model=1), "ambiguous.*holds 5"),
    (sample(".yml", (*FIVE, *[0.01] * 9)), "tilted sensor"),
    (sample(".yml", FIVE[:3]), "3 distortion coefficients"),
    (sample(".xml", FIVE)[:-30], "not valid XML"),
    (sample(".xml", FIVE).replace("202.", "202,5"), "not a comma"),
    (opencv(".yml", K=MATRIX.T.copy(), D=FIVE), "transposed"),
    (opencv(".yml", K=0 * MATRIX, D=FIVE), "not been calibrated"),
    (ROS + "image_width: 800", "occurs twice"),
    (ROS + "K: [1, 0, 1, 0, 1, 1, 0, 0, 1]", "ambiguous"),
    (ROS.replace("equidistant", "spline"), "'spline' is not supported"),
    (ROS.replace("202", "nan"), "finite"),
    (ROS.replace("640", "64"), "outside the 64x480 image"),
    (ROS.replace("0, 1]", "0, 1", 1), "line"),
    (kalibr("omni", [1.5]), "'equidistant' is not supported"),
    (kalibr("ds", [], "none", []), "should hold 6 numbers"),
    (kalibr(names=("cam0", "cam1")).replace("  camera_model: pinhole\n", "", 1), "camera model is missing"),
    (ROS.replace("  rows", "\trows"), "line 5: it starts with a tab"),
    (basalt("ds", xi=0), "`alpha` is missing"),
    (OCAMCALIB.replace("5 -1.5", "4 -1.5"), "announces 4"),
    (OCAMCALIB.replace("480 640", ""), "4 lines"),
    ("seed: 3", "no camera"),
    ("", "empty"),
    ("[" * 100_000, "nest"),
    ("<a>" * 100 + "</a>" * 100, "nested"),
    ("#" * (LARGEST_FILE + 1), "larger than"),
    (ALIAS_BOMB + "K: *a20", "more than 64 numbers"),
]


@pytest.mark.parametrize(("text", "message"), FAULTS, ids=[message for _, message in FAULTS])
def test_a_faulty_file_is_refused_with_its_cause(read, text, message):
    with pytest.raises(TheodoreError, match=message):
        read(text)


def test_tags_and_entities_are_not_followed(read, tmp_path):
    assert read(ROS + f"note: !!python/object/apply:os.mkdir ['{tmp_path / 'made'}']")[0] == FISHEYE
    assert not (tmp_path / "made").exists()
    (tmp_path / "width").write_text("640")
    entity = f'?><!DOCTYPE a [<!ENTITY width SYSTEM "{(tmp_path / "width").as_uri()}">]>'
    with pytest.raises(TheodoreError, match="image_width"):
        read(sample(".xml", FIVE).replace("?>", entity, 1).replace("640", "&width;"))


@settings(derandomize=True, deadline=None, max_examples=400)
@given(
    st.sampled_from([OCAMCALIB, *(text for text, _ in FILES)]),
    st.integers(0, 1000),
    st.sampled_from(["", "0", "-1", "1e308", "1e-308", "[]", "{}", "[[1]]", "null", "*a", "\0", "<b/>"])
    | st.text(max_size=4),
)
@pytest.mark.filterwarnings("error")
def test_a_damaged_file_gives_a_lens_or_a_message(read, text, place, damage):
    words = list(re.finditer(r"[\w.+-]+", text))
    word = words[place % len(words)]
    try:
        lens = read(text[: word.start()] + damage + text[word.end() :])[0]
    except TheodoreError as error:
        assert "calibration.txt" in str(error)
    else:
        assert np.allclose(lens.unproject(np.array(lens.principal_point)), (0, 0, 1))
