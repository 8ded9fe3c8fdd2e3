"""OCamCalib's calib_results.txt: five lines of numbers between comments. Its x runs down the rows."""

from theodore_gen.camera.calibration.cameras import Parameters, image_size, intrinsics
from theodore_gen.camera.calibration.document import CalibrationError, numbers


def _lines(text: str) -> list[str]:
    return [content for line in text.splitlines() if (content := line.partition("#")[0].strip())]


def is_ocamcalib(text: str) -> bool:
    lines = _lines(text)
    return bool(lines) and lines[0].split()[0].isdecimal()


def read_ocamcalib(text: str) -> Parameters:
    lines = _lines(text)
    if len(lines) != 5:
        raise CalibrationError(
            f"it has {len(lines)} lines of numbers, and OCamCalib writes 5: the direct and the inverse polynomial, the "
            "centre, the affine parameters and the image size"
        )
    length, *polynomial = numbers(lines[0], "direct polynomial")
    if length != len(polynomial):
        raise CalibrationError(f"its direct polynomial announces {length:g} coefficients, but has {len(polynomial)}")
    # The inverse polynomial is only a fit to the direct one, and is less exact than our table.
    row, column = numbers(lines[2], "center", 2)
    c, d, e = numbers(lines[3], "affine parameters", 3)
    parameters = {"model": "scaramuzza", "polynomial": polynomial, "skew": e, "shear": d}
    return parameters | image_size(numbers(lines[4], "image size", 2)[::-1]) | intrinsics(1.0, c, column, row)
