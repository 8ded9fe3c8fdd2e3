"""The sensor's section of the config."""

from typing import Annotated, Any

from pydantic import AfterValidator

from theodore_gen.settings import CountRange, Range, Settings


def _within(lowest: float, highest: float) -> Any:
    def check(pair: tuple[float, float]) -> tuple[float, float]:
        if pair[0] < lowest or pair[1] > highest:
            raise ValueError(f"give values from {lowest} to {highest}")
        return pair

    return AfterValidator(check)


class SensorConfig(Settings):
    """Each scene draws one value from each range."""

    effects: bool = True
    """false gives a perfect sensor at one fixed exposure and JPEG quality 95, whatever the keys below say."""
    grey_level: Annotated[Range, _within(10, 240)] = (100, 136)
    """The mean that auto exposure aims for, out of 255. A very dark room stays below it."""
    local_tone_mapping: Annotated[Range, _within(0, 1)] = (0.15, 0.75)
    """The share of the difference between bright and dark regions that the camera evens out."""
    white_balance: Annotated[Range, _within(0, 1)] = (0.55, 0.95)
    """The share of the scene's colour cast that the camera takes out."""
    highlight_compression: Annotated[Range, _within(0, 10)] = (0.2, 1.6)
    """The tone curve's shoulder; 0 clips hard."""
    contrast: Annotated[Range, _within(-0.5, 1)] = (0.25, 0.95)
    """The tone curve's S-shape."""
    black_level: Annotated[Range, _within(-0.3, 0.3)] = (-0.12, 0.1)
    """Where 1 is white. Above 0, flare lifts black to about it; below 0, shadows up to that level become black."""
    saturation: Annotated[Range, _within(0, 2)] = (0.8, 1.35)
    """1 leaves colours as they are."""
    vignetting: Annotated[Range, _within(0, 0.95)] = (0.05, 0.5)
    """The share of the light that is lost at the rim."""
    fringes: Annotated[Range, _within(0, 1)] = (0.0, 0.5)
    """Pixels by which red and blue move apart from green at the rim."""
    blur: Annotated[Range, _within(0, 1.15)] = (0.25, 0.65)
    """The standard deviation in the middle, in pixels."""
    rim_blur: Annotated[Range, _within(0, 1.15)] = (0.2, 0.85)
    """The blur that is added at the rim."""
    shutter: Annotated[Range, _within(0, 0.2)] = (0.004, 0.03)
    """Seconds over which motion blurs; up to twice as long in a dark room."""
    noise: Annotated[Range, _within(0, 20)] = (0.3, 1.8)
    """The standard deviation in grey levels; up to three times as much in a dark room."""
    sharpening: Annotated[Range, _within(0, 3)] = (0.2, 1.8)
    """The strength of the unsharp mask."""
    jpeg_quality: Annotated[CountRange, _within(1, 100)] = (65, 93)
    """Of the stored picture."""
