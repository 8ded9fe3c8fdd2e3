"""Lamps that stand or hang on walls, and the switch for all lamps.

A lamp's shade or diffuser is the part that casts no shadow, and that glows when the lamp is on.
"""

from dataclasses import replace

from theodore_gen.arrays import Point3
from theodore_gen.rooms.furniture.kit import WHITE, Kit
from theodore_gen.rooms.furniture.members import block, pipe, radially, rod
from theodore_gen.rooms.furniture.seat_parts import trumpet_base
from theodore_gen.scene.anchors import Bulb
from theodore_gen.scene.material import Colour, Material, plain
from theodore_gen.scene.piece import Piece
from theodore_gen.scene.shapes import cylinder, ellipsoid, lathe

GLOW = 10.0
"""The emission of a lit shade: it burns out to white in the picture, as real ones do."""
OPAL = plain((0.85, 0.85, 0.82), gloss=0.4, casts_shadow=False)


def switched_on(piece: Piece, colour: Colour) -> Piece:
    """The same lamp with its shade glowing. Only the hue of the light's `colour` counts, not its strength."""
    strength = max(*colour, 1e-9)

    def lit(shade: Material) -> Material:
        red, green, blue = (own * light / strength for own, light in zip(shade.palette[0], colour, strict=True))
        return plain((red, green, blue), emission=GLOW, casts_shadow=False)

    materials = tuple(material if material.casts_shadow else lit(material) for material in piece.mesh.materials)
    return replace(piece, mesh=replace(piece.mesh, materials=materials))


def shade_cloth(kit: Kit) -> Material:
    pale = kit.pick((0.8, 0.78, 0.72), (0.75, 0.66, 0.48), (0.82, 0.82, 0.8))
    return plain(pale if kit.chance(0.75) else kit.finishes.colour("fabric"), casts_shadow=False)


def cloth_shade(kit: Kit, radius: float, height: float, at: Point3, hanging: bool = False) -> None:
    """An open drum or cone with its bulb, on a stem or under a cord that ends at `at`."""
    top = radius * kit.pick(1.0, 1.0, 0.8, 0.55)
    with kit.at(*at):
        kit.add(lathe([(radius, -0.3 * height), (top, 0.7 * height)], shade_cloth(kit), sides=12).two_sided())
        spoke = rod((0, 0, 0), (0.7 * radius + 0.3 * top - 0.006, 0, 0), 0.004, OPAL, sides=3)
        kit.add(radially(spoke, 3), ellipsoid((0.06, 0.06, 0.09), OPAL, (0, 0, -0.09 * hanging), 6))
        kit.mark(Bulb((0, 0, -0.045 if hanging else 0.045), radius=0.5 * radius))


def globe(kit: Kit, diameter: float, height: float, base: Point3) -> None:
    kit.add(ellipsoid((diameter, diameter, height), OPAL, base, sides=10))
    kit.mark(Bulb((base[0], base[1], base[2] + height / 2), radius=0.4 * diameter))


def dome_shade(kit: Kit, radius: float, height: float, apex: Point3, material: Material) -> None:
    """An opaque bell that hangs from `apex` and lights only what is below."""
    belly = kit.between(0.55, 0.85)
    profile = [(radius, -height), (belly * radius, -0.42 * height), (0.25 * radius, -0.06 * height), (0, 0)]
    with kit.at(*apex):
        kit.add(lathe(profile, material, sides=12), lathe([(0, -height), (radius, -height)], OPAL, sides=12))
        kit.mark(Bulb((0, 0, -height - 0.02), radius=0.5 * radius, downwards=True))


def _stand(kit: Kit, radius: float, height: float) -> Material:
    metal = kit.metal()
    trumpet_base(kit, radius, height, metal, stem=0.011)
    return metal


def standard_lamp(kit: Kit) -> None:
    height = kit.between(1.3, 1.55)
    _stand(kit, 0.14, height)
    cloth_shade(kit, kit.between(0.16, 0.24), kit.between(0.22, 0.32), (0, 0, height))


def tripod_lamp(kit: Kit) -> None:
    height = kit.between(1.2, 1.4)
    kit.add(radially(rod((0, 0.01, height), (0, 0.26, 0), 0.014, kit.pick(kit.wood(), kit.metal())), 3))
    cloth_shade(kit, kit.between(0.2, 0.25), kit.between(0.24, 0.3), (0, 0, height))


def uplighter(kit: Kit) -> None:
    height, radius = kit.between(1.65, 1.78), kit.between(0.13, 0.18)
    _stand(kit, 0.13, height)
    kit.add(lathe([(0, 0), (0.7 * radius, 0.025), (radius, 0.08)], OPAL, (0, 0, height), 12).two_sided())
    kit.mark(Bulb((0, 0, height + 0.07), radius=0.08))


def reading_lamp(kit: Kit) -> None:
    height, reach = kit.between(1.35, 1.6), kit.between(0.2, 0.3)
    metal = _stand(kit, 0.13, height - 0.2)
    kit.add(
        pipe([(0, 0, height - 0.2), (0, 0, height), (0, reach, height), (0, reach, height - 0.06)], 0.01, metal, 0.1)
    )
    dome_shade(kit, kit.between(0.09, 0.13), 0.13, (0, reach, height - 0.05), metal)


def paper_column_lamp(kit: Kit) -> None:
    height, radius = kit.between(1.1, 1.5), kit.between(0.11, 0.16)
    _stand(kit, radius, 0.2)
    kit.add(cylinder(radius, height - 0.2, shade_cloth(kit), (0, 0, 0.2), taper=kit.pick(1.0, 0.7)))
    kit.mark(Bulb((0, 0, 0.7 * height), radius=0.7 * radius))


def vase_lamp(kit: Kit) -> None:
    height, belly = kit.between(0.26, 0.38), kit.between(0.055, 0.09)
    profile = [(0.6 * belly, 0), (belly, kit.between(0.2, 0.45) * height), (0.02, 0.75 * height), (0.01, height)]
    kit.add(lathe(profile, kit.fresh(ceramic=3, wood=1, metal=1), sides=8))
    cloth_shade(kit, kit.between(0.11, 0.16), kit.between(0.15, 0.22), (0, 0, height))


def stick_lamp(kit: Kit) -> None:
    height = kit.between(0.24, 0.38)
    _stand(kit, 0.065, height)
    cloth_shade(kit, kit.between(0.08, 0.13), kit.between(0.13, 0.18), (0, 0, height))


def globe_lamp(kit: Kit) -> None:
    diameter = kit.between(0.16, 0.26)
    kit.add(cylinder(0.055, 0.05, kit.metal(), sides=8))
    globe(kit, diameter, diameter * kit.between(0.85, 1.3), (0, 0, 0.03))


def _desk_arm(kit: Kit, elbow: Point3, head: Point3) -> Material:
    body = kit.pick(kit.metal(), WHITE, kit.fresh(plastic=1))
    kit.add(cylinder(0.075, 0.02, body), pipe([(0, 0, 0.01), elbow, head], 0.009, body, bend=0.02))
    return body


def jointed_desk_lamp(kit: Kit) -> None:
    head = 0.0, kit.between(0.12, 0.22), kit.between(0.38, 0.48)
    body = _desk_arm(kit, (0, -0.08, kit.between(0.24, 0.3)), head)
    dome_shade(kit, kit.between(0.06, 0.08), 0.11, (0, head[1], head[2] + 0.015), body)


def bar_desk_lamp(kit: Kit) -> None:
    height, reach = kit.between(0.36, 0.45), kit.between(0.22, 0.3)
    body = _desk_arm(kit, (0, -0.02, height), (0, 0.06, height))
    kit.add(block(0.05, (0.03, reach), (height - 0.008, height + 0.012), body))
    kit.add(block(0.04, (0.05, reach - 0.01), (height - 0.014, height - 0.008), OPAL))
    kit.mark(Bulb((0, 0.6 * reach, height - 0.03), radius=0.04, downwards=True))


def _wall_arm(kit: Kit, reach: float) -> Point3:
    metal, tip = kit.metal(), (0.0, reach, 0.13)
    kit.add(
        block(0.08, (0, 0.018), (0, 0.1), metal), pipe([(0, 0.01, 0.05), (0, reach, 0.05), tip], 0.008, metal, 0.03)
    )
    return tip


def shaded_sconce(kit: Kit) -> None:
    radius = kit.between(0.07, 0.1)
    cloth_shade(kit, radius, kit.between(0.12, 0.16), _wall_arm(kit, radius + 0.03))


def globe_sconce(kit: Kit) -> None:
    diameter = kit.between(0.12, 0.18)
    x, y, z = _wall_arm(kit, diameter / 2 + 0.03)
    globe(kit, diameter, diameter, (x, y, z - 0.01))


def box_sconce(kit: Kit) -> None:
    width, height = kit.pick((0.11, 0.3), (0.32, 0.1), (0.18, 0.18))
    kit.add(block(width, (0, 0.02), (0, height), kit.metal()))
    kit.add(block(width - 0.012, (0.015, 0.11), (0.006, height - 0.006), OPAL, 0.02))
    kit.mark(Bulb((0, 0.085, height / 2), radius=0.05))
