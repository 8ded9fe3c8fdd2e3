"""Covers the free stretches of walls, which fill half of a ceiling camera's picture."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from theodore_gen.randomness import pick, pick_weighted
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.scene.mesh import merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import quad

Display = list[tuple[Piece, float, float]]
"""Pieces that hang together, each with its middle's distance along the wall and its bottom's height in the group."""

_VARIANTS = 16
_LOWEST = {"clock": 1.95, "coat_rail": 1.62, "wall_lamp": 1.75, "cabinets": 1.5, "shelves": 1.2}
"""The height of a display's bottom, where it is not centred at eye level."""


def _grid(room: Furnisher, pieces: list[Piece], rows: int, gap: float) -> Display:
    bulks = [room.layout.bulk(piece) for piece in pieces]
    across, up = max(bulk.width for bulk in bulks) + gap, max(bulk.height for bulk in bulks) + gap
    return [
        (piece, (index // rows + 0.5) * across, (index % rows + 0.5) * up - bulk.height / 2)
        for index, (piece, bulk) in enumerate(zip(pieces, bulks, strict=True))
    ]


def _sized(room: Furnisher, kind: str, height: float) -> Piece:
    """In turn, so that the same picture does not hang twice until all have hung once."""
    piece = room.stock.piece(kind, room.turn(kind) % _VARIANTS)
    scale = height / room.layout.bulk(piece).height
    return replace(piece, mesh=piece.mesh.scaled(scale, 1.0, scale))


def _gallery(room: Furnisher) -> Display:
    rows, height = pick(room.rng, (1, 2, 2)), room.between(0.3, 0.45)
    pictures = [_sized(room, "picture", height * room.between(0.75, 1.0)) for _ in range(rows * pick(room.rng, (2, 3)))]
    return _grid(room, pictures, rows, 0.05)


def _posters(room: Furnisher, kind: str = "poster") -> Display:
    height = room.between(0.7, 1.15)
    return _grid(room, [_sized(room, kind, height) for _ in range(pick(room.rng, (1, 2, 3)))], 1, 0.06)


def _notices(room: Furnisher) -> Display:
    """Sheets of paper, taped up in rows."""
    finishes, half, height = room.stock.finishes, 0.105, 0.297
    corners = [(half, 0, 0), (-half, 0, 0), (-half, 0, height), (half, 0, height)]
    pages = [quad(corners, finishes.draw(kind), fit_texture=True) for kind in ("page", "page", "poster", "picture")]
    sheets = [
        pick(room.rng, pages).rolled(room.between(-0.04, 0.04)).moved(0.26 * (column - 1.5), 0, 0.34 * row)
        for column in range(4)
        for row in range(3)
        if column == row == 1 or room.chance(0.7)
    ]
    return _grid(room, [Piece("decoration", "notices", merge(sheets))], 1, 0.04)


def _shelves(room: Furnisher) -> Display:
    shelf = room.piece("wall_shelf", variants=3)
    count = 1 if room.layout.bulk(shelf).height > 0.45 else pick(room.rng, (2, 2, 3))
    return _grid(room, [shelf] * count, count, 0.1 if count == 1 else max(0.06, 0.38 - room.layout.bulk(shelf).height))


def _cabinets(room: Furnisher) -> Display:
    return _grid(room, [room.piece("wall_cabinets", 1.2)], 1, 0.004)


DISPLAYS: dict[str, Callable[[Furnisher], Display]] = {
    "gallery": _gallery,
    "posters": _posters,
    "adverts": partial(_posters, kind="advert"),
    "notices": _notices,
    "shelves": _shelves,
    "cabinets": _cabinets,
}
"""Any other name is a single piece from the catalogues."""


def decorate_walls(room: Furnisher, kinds: Mapping[str, float], share: float) -> None:
    """Hangs displays along about `share` of each wall at eye level, and a second row where walls are high."""
    _hang_row(room, kinds, share, (0.0, 0.35, 0.7))
    if room.plan.height > 3.1:
        flat = {kind: weight for kind, weight in kinds.items() if kind in ("posters", "adverts", "gallery", "picture")}
        _hang_row(room, flat, 0.35 * share, (1.25,))


def _hang_row(room: Furnisher, kinds: Mapping[str, float], share: float, lifts: tuple[float, ...]) -> None:
    """`lifts` are the heights above eye level to try, so that a display can clear the furniture."""
    kinds = dict(kinds)
    for wall in room.plan.walls if kinds else ():
        along = room.between(0.05, 0.3)
        while along < wall.length - 0.4:
            if not (room.chance(share) and room.is_bare(wall, along, 1.9 + lifts[0])):
                along += 0.3
                continue
            kind = pick_weighted(room.rng, kinds)
            display = DISPLAYS[kind](room) if kind in DISPLAYS else _grid(room, [room.piece(kind, variants=4)], 1, 0.04)
            top = max(z + room.layout.bulk(piece).height for piece, _, z in display)
            lowest = _LOWEST.get(kind, max(0.85, room.between(1.45, 1.7) - top / 2))
            end = along + 0.25
            for lift in lifts[:1] if kind in _LOWEST else lifts:
                hung = [
                    along + x + room.layout.bulk(piece).right
                    for piece, x, z in display
                    if room.hang_at(piece, wall, along + x, lowest + lift + z)
                ]
                if hung:
                    end = max(hung) + room.between(0.03, 0.25) / share
                    break
            if kind == "clock":
                kinds[kind] = 1e-6
            along = end
