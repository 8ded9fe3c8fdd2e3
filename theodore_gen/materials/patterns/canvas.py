"""Drawing with smooth edges, in coordinates from 0 to 1 with y downwards."""

import itertools
import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from theodore_gen.arrays import Floats, Ints, Point2
from theodore_gen.materials.colours import Swatches
from theodore_gen.materials.patterns.fields import SIZE, coordinates
from theodore_gen.randomness import Rng, pick
from theodore_gen.scene.material import Colour

MAIN, SECOND, THIRD = (1.0, 0.0, 0.0), (0.0, 1.0, 0.0), (0.0, 0.0, 1.0)
WHITE, INK = (0.86, 0.86, 0.85), (0.02, 0.02, 0.025)

_OVERSAMPLING = 2
_WORDS = "SALE NEW OPEN FRESH CITY SPORT TEAM CLUB NORTH LIVE PLUS DAILY EXTRA 1987 50% 24 TODAY PURE".split()  # noqa: SIM905


class Canvas:
    """Colours are the weights of a pattern's three inks; under the photo inks they are linear RGB."""

    def __init__(self, background: Colour | Floats, size: int = SIZE, wraps: bool = False) -> None:
        """With `wraps`, a shape that leaves at one edge comes back at the other."""
        self._size, self._scale, self._wraps = size, size * _OVERSAMPLING, wraps
        backdrop = np.array(background, np.float32, ndmin=3)
        self._image = cv2.resize(backdrop, (self._scale, self._scale), interpolation=cv2.INTER_NEAREST)

    def weights(self) -> Floats:
        return np.asarray(cv2.resize(self._image, (self._size, self._size), interpolation=cv2.INTER_AREA), np.float32)

    def _copies(self, points: Sequence[Point2] | Floats, margin: float = 0.0) -> Iterator[Ints]:
        corners = np.asarray(points, float)
        shifts: list[Sequence[int]] = [(0,), (0,)]
        if self._wraps:
            low, high = corners.min(axis=0) - margin, corners.max(axis=0) + margin
            shifts = [range(math.floor(low[axis]), math.floor(high[axis]) + 1) for axis in (0, 1)]
        for shift in itertools.product(*shifts):
            yield np.floor((corners - shift) * self._scale).astype(np.int32)

    def polygon(self, points: Sequence[Point2] | Floats, colour: Colour) -> None:
        for copy in self._copies(points):
            cv2.fillPoly(self._image, [copy], colour)

    def line(self, points: Sequence[Point2] | Floats, width: float, colour: Colour) -> None:
        for copy in self._copies(points, width):
            cv2.polylines(self._image, [copy], False, colour, max(round(width * self._scale), 1))

    def rectangle(self, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        self.polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)], colour)

    def oval(self, x: float, y: float, radii: Point2, colour: Colour, angle: float = 0.0, corners: int = 20) -> None:
        """With few `corners` it is a diamond, a hexagon and so on."""
        turn = np.exp(2j * np.pi * np.arange(corners) / corners)
        outline = (radii[0] * turn.real + 1j * radii[1] * turn.imag) * np.exp(1j * angle)
        self.polygon(np.stack([x + outline.real, y + outline.imag], axis=1), colour)

    def flower(self, x: float, y: float, radius: float, petals: Colour, heart: Colour, count: int = 5) -> None:
        for angle in np.arange(count) * (math.tau / count) + 40 * x:
            across, down = x + 0.6 * radius * math.cos(angle), y + 0.6 * radius * math.sin(angle)
            self.oval(across, down, (0.45 * radius, 1.6 * radius / count), petals, angle, corners=10)
        self.oval(x, y, (0.25 * radius, 0.25 * radius), heart, corners=8)

    def word(self, rng: Rng, x: float, y: float, width: float, height: float, colour: Colour) -> None:
        """A word in capitals that fills a rectangle on the canvas."""
        text = pick(rng, _WORDS)
        (length, tall), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_DUPLEX, 2, 7)
        letters = np.zeros((tall + 8, length + 4), np.uint8)
        cv2.putText(letters, text, (2, tall + 2), cv2.FONT_HERSHEY_DUPLEX, 2, (255,), 7)
        left, top, right, bottom = (round(edge * self._scale) for edge in (x, y, x + width, y + height))
        region = self._image[top:bottom, left:right]
        region[cv2.resize(letters, region.shape[1::-1], interpolation=cv2.INTER_AREA) > 110] = colour

    def text(self, rng: Rng, x: float, y: float, width: float, height: float, pitch: float, colour: Colour) -> None:
        """Lines of words that are too small to read, in paragraphs."""
        for top in np.arange(y, y + height - 0.5 * pitch, pitch):
            left, end = x, x + width * pick(rng, (1, 1, 1, 1, 0.95, 0.7, 0.4, 0))
            while left < end - pitch:
                length = min(pitch * rng.uniform(1, 4), end - left)
                self.rectangle(left, top, length, 0.33 * pitch, colour)
                left += length + 0.55 * pitch


def other_than(rng: Rng, swatches: Swatches, ground: Colour) -> Colour:
    """Of a few drawn colours, the one that stands out most against `ground`."""
    return max((swatches.draw(rng) for _ in range(3)), key=lambda colour: math.dist(colour, ground))


def gradient(top: Colour, bottom: Colour, end: float = 1.0) -> Floats:
    """A background that reaches its bottom colour at y = `end`."""
    share = np.minimum(coordinates()[1] / end, 1)[..., None]
    return np.array(top, np.float32) * (1 - share) + np.array(bottom, np.float32) * share
