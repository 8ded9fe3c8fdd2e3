"""Windows and what hangs before them. Each is built in the frame of the wall's foot under its middle."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Rng, chance, pick
from theodore_gen.rooms.footprint import Footprint, region
from theodore_gen.scene.anchors import Placement, Station, Surface
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box, quad, sheet

REVEALS = (0.14, 0.3)
SILL_DEPTH = 0.04
_DUSK = (0.7, 0.9, 1.5)
CURTAIN_REACH = 0.25
"""How far curtains hang beyond either side of a window."""


@dataclass(frozen=True)
class WindowStyle:
    """What the windows of a room share."""

    width: float
    sill: float
    head: float
    reveal: float
    frame: Material
    pane_width: float
    transom: bool
    cover: "Callable[[Rng, WindowStyle], tuple[Mesh, float]] | None"
    """Builds curtains or a blind, and says what share of the window they leave open."""
    cloth: Material
    hem: float
    """The height of the curtains' lower edge."""

    @property
    def height(self) -> float:
        return self.head - self.sill


@dataclass(frozen=True, kw_only=True)
class Pane(Placement):
    """The middle of a window's opening, in the plane of the wall's face, facing into the room."""

    open_area: float


def _curtains(rng: Rng, style: WindowStyle) -> tuple[Mesh, float]:
    span, top = style.width / 2 + CURTAIN_REACH - 0.02, style.head + 0.08
    widths = [min(span - 0.02, 0.3 + span * rng.random() ** 3) for _ in range(2)]
    parts = [box((2 * span, 0.025, 0.025), style.frame, (0, 0.11, top))]
    for side, width in zip((1, -1), widths, strict=True):
        across = np.linspace(span, span - width, 2 * int(3 + width * 7) + 1)
        folds = (-1.0) ** np.arange(len(across)) * rng.uniform(0.6, 1.0, len(across))
        points = np.zeros((2, len(across), 3))
        points[..., 0], points[..., 1] = across, 0.11 + np.outer((0.05, 0.03), folds)
        points[0, 1:-1, 0] += rng.uniform(-0.015, 0.015, len(across) - 2)
        points[..., 2] = ((style.hem,), (top,))
        cloth = sheet(points, style.cloth).two_sided()
        parts.append(cloth if side > 0 else cloth.mirrored())
    return merge(parts), min(1.0, (2 * span - sum(widths)) / style.width)


def _roller_blind(rng: Rng, style: WindowStyle) -> tuple[Mesh, float]:
    drop = style.height * rng.uniform(0.1, 0.75)
    cloth = box((style.width + 0.06, 0.004, drop), style.cloth, (0, 0.02, style.head - drop))
    bar = box((style.width + 0.07, 0.015, 0.03), style.frame, (0, 0.02, style.head - drop - 0.03))
    return merge([cloth, bar, _headrail(style)]), 1 - drop / style.height


def _venetian_blind(rng: Rng, style: WindowStyle) -> tuple[Mesh, float]:
    drop, half = style.height * rng.uniform(0.25, 0.95), style.width / 2
    corners = [(half, 0.05, -0.035), (-half, 0.05, -0.035), (-half, 0.01, 0.0), (half, 0.01, 0.0)]
    slat = quad(corners, style.cloth).two_sided()
    slats = [slat.moved(z=style.head - below) for below in np.arange(0.01, drop, 0.08)]
    return merge([*slats, _headrail(style)]), 1 - 0.5 * drop / style.height


def _vertical_blind(rng: Rng, style: WindowStyle) -> tuple[Mesh, float]:
    drawn, low = rng.uniform(0.25, 1.0), style.sill + 0.04
    corners = [(0.055, 0, low), (-0.055, 0, low), (-0.055, 0, style.head), (0.055, 0, style.head)]
    strip = quad(corners, style.cloth).two_sided().turned(rng.uniform(-0.8, 0.8))
    strips = [strip.moved(x - style.width / 2, 0.05) for x in np.arange(0.06, drawn * style.width, 0.125)]
    return merge([*strips, _headrail(style)]), 1 - 0.6 * drawn


def _headrail(style: WindowStyle) -> Mesh:
    return box((style.width + 0.1, 0.07, 0.06), style.frame, (0, 0.038, style.head))


_HOME_COVERS = (_curtains, _curtains, _curtains, _roller_blind, _venetian_blind, None)
_PUBLIC_COVERS = (_curtains, _roller_blind, _venetian_blind, _vertical_blind, None, None)


def draw_window_style(rng: Rng, finishes: Finishes, home: bool, ceiling: float) -> WindowStyle:
    sill = rng.uniform(0.12, 0.3) if chance(rng, 0.15) else rng.uniform(0.8, 1.05)
    cover = pick(rng, _HOME_COVERS if home else _PUBLIC_COVERS)
    shade = pick(rng, (0.8, 0.8, 0.75, 0.4, 0.06))
    return WindowStyle(
        width=rng.uniform(0.9, 2.0) if home else rng.uniform(1.1, 2.8),
        sill=sill,
        head=min(ceiling - rng.uniform(0.16, 0.5), 2.4 if home else 3.4),
        reveal=rng.uniform(*REVEALS),
        frame=finishes.draw("wood") if home and chance(rng, 0.2) else finishes.draw("paint", (shade, shade, shade)),
        pane_width=rng.uniform(0.5, 1.2),
        transom=chance(rng, 0.35),
        cover=cover,
        cloth=finishes.draw("curtain") if cover is _curtains else finishes.draw("paint", (0.7, 0.69, 0.65)),
        hem=0.03 if chance(rng, 0.6) else max(0.03, sill - 0.1),
    )


def space_for_cover(at: Placement, style: WindowStyle) -> Footprint:
    """What the widest curtains would fill."""
    reach = style.width / 2 + CURTAIN_REACH
    return region(at, (-reach, reach), (0.0, 0.2), (0.0, style.head + 0.11))


def window_frame(style: WindowStyle) -> Piece:
    """Frame, glazing bars and sill."""
    width, bar, y = style.width, 0.055, 0.035 - style.reveal
    panes = max(1, round(width / style.pane_width))
    levels = [style.sill, style.head - bar] + [style.sill + 0.7 * style.height] * style.transom
    parts = [box((width, 0.04, bar), style.frame, (0, y, level)) for level in levels]
    for x in np.linspace(bar - width, width - bar, panes + 1) / 2:
        parts.append(box((bar, 0.05, style.height), style.frame, (x, y, style.sill)))
    depth = style.reveal + SILL_DEPTH
    parts.append(box((width + 0.06, depth, 0.035), style.frame, (0, SILL_DEPTH - depth / 2, style.sill - 0.025)))
    anchors = (
        Surface((0, (0.06 - style.reveal) / 2, style.sill + 0.01), width=width - 0.1, depth=style.reveal - 0.06),
        Station((0, 0.6, 0), np.pi, use="look", distance=0.6, heights=(style.sill, style.head)),
    )
    return Piece("wall", "window", merge(parts), anchors)


def window_view(style: WindowStyle, view: Material, glow: float) -> Piece:
    """What is seen outside: a glowing picture that closes the reveal and lets the sun through."""
    x, y, low, high = style.width / 2 + 0.01, 0.004 - style.reveal, style.sill - 0.01, style.head + 0.01
    if glow < 1:
        # Unlit, the picture would still show by the room's lamps.
        red, green, blue = (tuple((0.03 * np.multiply(colour, _DUSK)).tolist()) for colour in view.palette)
        glow /= 0.03
        view = replace(view, palette=(red, green, blue), gloss=0.8)
    material = replace(view, emission=glow, casts_shadow=False)
    corners = [(x, y, low), (-x, y, low), (-x, y, high), (x, y, high)]
    return Piece("background", "view", quad(corners, material, fit_texture=True))
