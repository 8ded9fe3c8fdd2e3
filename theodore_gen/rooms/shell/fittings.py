"""What is built into walls: sockets, switches, vents, cable ducts, pipes and the like. All count as wall."""

from collections.abc import Callable
from typing import NamedTuple

from theodore_gen.arrays import Point3
from theodore_gen.rooms.furnisher import Furnisher
from theodore_gen.scene.material import Material, plain
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import box, cylinder

_WHITE, _GREY, _DARK = (plain((level, level, level), gloss=0.3) for level in (0.82, 0.35, 0.04))
_RED, _GREEN = plain((0.55, 0.02, 0.02), gloss=0.6), plain((0.03, 0.5, 0.15), emission=0.5)


def _plate(size: Point3, material: Material, x: float = 0.0, z: float = 0.0) -> Mesh:
    return box(size, material, (x, size[1] / 2, z))


def _sockets(ceiling: float) -> list[Mesh]:
    return [_plate((0.16, 0.01, 0.085), _WHITE), *(_plate((0.04, 0.013, 0.04), _GREY, x, 0.022) for x in (-0.04, 0.04))]


def _switch(ceiling: float) -> list[Mesh]:
    return [_plate((0.09, 0.01, 0.12), _GREY), _plate((0.06, 0.015, 0.08), _WHITE, z=0.02)]


def _vent(ceiling: float) -> list[Mesh]:
    slots = [_plate((0.44, 0.018, 0.022), _DARK, z=0.03 + 0.045 * row) for row in range(4)]
    return [_plate((0.5, 0.015, 0.22), _WHITE), *slots]


def _air_conditioner(ceiling: float) -> list[Mesh]:
    return [_plate((0.85, 0.2, 0.28), _WHITE), _plate((0.75, 0.203, 0.04), _DARK, z=0.02)]


def _cable_duct(ceiling: float) -> list[Mesh]:
    return [_plate((0.12, 0.035, 0.14), _GREY), _plate((0.04, 0.02, ceiling - 0.46), _WHITE, z=0.14)]


def _pipes(ceiling: float) -> list[Mesh]:
    return [cylinder(0.016, ceiling - 0.16, _WHITE, (x, 0.018, 0), sides=6) for x in (-0.04, 0.04)]


def _fuse_box(ceiling: float) -> list[Mesh]:
    return [_plate((0.4, 0.03, 0.55), _GREY), _plate((0.12, 0.033, 0.08), _WHITE, z=0.38)]


def _extinguisher(ceiling: float) -> list[Mesh]:
    return [cylinder(0.07, 0.42, _RED, (0, 0.07, 0), sides=8), _plate((0.04, 0.13, 0.09), _DARK, z=0.42)]


def _exit_sign(ceiling: float) -> list[Mesh]:
    return [_plate((0.34, 0.025, 0.17), _WHITE), _plate((0.3, 0.028, 0.13), _GREEN, z=0.02)]


class Fitting(NamedTuple):
    build: Callable[[float], list[Mesh]]
    """Given the ceiling's height."""
    level: float
    """Of its bottom above the floor, or if negative below the ceiling."""
    in_homes: float
    elsewhere: float
    """How many there are on 20 m of wall."""


FITTINGS = {
    "sockets": Fitting(_sockets, 0.3, 3.0, 3.0),
    "switch": Fitting(_switch, 1.1, 1.5, 2.0),
    "vent": Fitting(_vent, -0.35, 0.2, 0.6),
    "air conditioner": Fitting(_air_conditioner, -0.36, 0.15, 0.25),
    "cable duct": Fitting(_cable_duct, 0.3, 0.0, 0.7),
    "pipes": Fitting(_pipes, 0.15, 0.25, 0.3),
    "fuse box": Fitting(_fuse_box, 1.3, 0.05, 0.3),
    "fire extinguisher": Fitting(_extinguisher, 0.7, 0.0, 0.3),
    "exit sign": Fitting(_exit_sign, 2.1, 0.0, 0.3),
}


def add_fittings(room: Furnisher, home: bool) -> None:
    ceiling = room.plan.height
    for name, fitting in FITTINGS.items():
        count = len(room.times((fitting.in_homes if home else fitting.elsewhere) * room.plan.perimeter / 20))
        if count:
            piece = Piece("wall", name, merge(fitting.build(ceiling)))
            for _ in range(count):
                room.hang(piece, fitting.level % ceiling)
