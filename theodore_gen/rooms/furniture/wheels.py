"""Wheels, castors, handles and baskets of things that roll along +y."""

import itertools
import math

from theodore_gen.arrays import Point2, Point3
from theodore_gen.rooms.furniture.kit import BLACK, GREY, RUBBER, Kit
from theodore_gen.rooms.furniture.members import across, axle_disc, beam, middles, part_way, pipe, rod
from theodore_gen.scene.anchors import Grip
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge
from theodore_gen.scene.shapes import lathe

WIRE = 0.005


def wheel(x: float, y: float, radius: float, width: float = 0.035, hub: Material = GREY) -> Mesh:
    """A solid wheel that stands on the floor."""
    centre = x, y, radius
    return merge([axle_disc(radius, width, RUBBER, centre), axle_disc(0.62 * radius, width + 0.008, hub, centre, 6)])


def castor(x: float, y: float, radius: float, width: float = 0.035) -> tuple[Mesh, Point3]:
    """A wheel that trails behind its swivel at (x, y), and the top of that swivel."""
    axle, head = y - 0.35 * radius, (x, y, 2 * radius + 0.035)
    fork = beam((x, axle, radius), head, width + 0.018, 0.03, BLACK)
    return merge([wheel(x, axle, radius, width), fork]), head


def spoked_wheel(x: float, y: float, radius: float, metal: Material) -> Mesh:
    """A wheelchair's right wheel, with its push rim."""

    def ring(outer: float, gauge: float, level: float, material: Material) -> Mesh:
        section = [
            (outer - gauge, level - gauge),
            (outer, level),
            (outer - gauge, level + gauge),
            (outer - 2 * gauge, level),
        ]
        return lathe([*section, section[0]], material, sides=14)

    spokes = [
        rod((0, 0, 0.02), (radius - 0.02, 0, 0), 0.005, metal, sides=3).turned(index * math.pi / 4)
        for index in range(8)
    ]
    parts = [ring(radius, 0.018, 0, RUBBER), ring(radius - 0.035, 0.01, 0.032, metal), *spokes]
    parts.append(rod((0, 0, -0.05), (0, 0, 0.035), 0.025, metal))
    return merge(parts).turned(math.pi / 14).rolled(math.pi / 2).moved(x, y, radius)


def hand_grips(kit: Kit, middle: Point3, brakes_to: Point3 | None = None) -> None:
    """Two grips that point backwards, given by the right one; with brake levers and cables that run to `brakes_to`."""
    x, y, z = middle
    kit.pair(rod((x, y + 0.06, z), (x, y - 0.065, z), 0.019, RUBBER, sides=6))
    kit.mark(Grip((0, y, z), span=2 * x))
    if brakes_to:
        lever = [(x, y + 0.08, z), (x, y + 0.06, z - 0.05), (x, y - 0.06, z - 0.075)]
        cable = [(x, y + 0.08, z), (x + 0.012, y + 0.17, z - 0.08), brakes_to]
        kit.pair(pipe(lever, 0.01, BLACK), pipe(cable, 0.004, BLACK, sides=3))


def open_box(width: float, y: Point2, z: Point2, material: Material, taper: float = 0.85) -> Mesh:
    """A bag, tray or basket with closed sides, narrower at the bottom."""
    rim, foot = (math.sqrt(0.5), z[1]), (taper * math.sqrt(0.5), z[0])
    tub = lathe([(0, z[0]), foot, foot, rim], material, sides=4).two_sided()
    return tub.scaled(width, y[1] - y[0]).moved(y=sum(y) / 2)


def wire_basket(top: list[Point3], bottom: list[Point3], pitch: float, wire: Material) -> Mesh:
    """An open cage. Each rim is given by its right rear and right front corners."""
    wires: list[tuple[float, list[Point3]]] = []
    for share, gauge in ((0.0, 0.009), (0.5, WIRE), (1.0, 0.007)):
        rear, fore = (part_way(high, low, share) for high, low in zip(top, bottom, strict=True))
        wires.append((gauge, [*across(rear, fore), rear]))
    for share in middles((0, 1), round(math.dist(*top) / pitch)):
        wires.append((WIRE, across(part_way(top[0], top[1], share), part_way(bottom[0], bottom[1], share))))
    for share in middles((-1, 1), round(2 * top[0][0] / pitch)):
        wires.append((WIRE, [(share * x, y, z) for x, y, z in (top[0], *bottom, top[1])]))
    return merge(
        rod(start, end, gauge, wire, sides=3) for gauge, path in wires for start, end in itertools.pairwise(path)
    )
