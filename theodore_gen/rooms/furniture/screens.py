"""Televisions and monitors, switched on or off."""

from dataclasses import replace

import numpy as np

from theodore_gen.arrays import Point2
from theodore_gen.rooms.furniture.kit import BLACK, BLACK_GLASS, CHROME, DARK_GREY, GREY, WHITE, Kit
from theodore_gen.rooms.furniture.members import GAP, around, band, beam, block, front_face
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import UV, Mesh, merge
from theodore_gen.scene.shapes import cylinder, prism, sheet

WIDESCREEN = 9 / 16
TV_WIDTH: Point2 = (0.72, 1.45)


def _casing(kit: Kit) -> Material:
    return BLACK if kit.chance(0.7) else kit.pick(DARK_GREY, GREY, CHROME, WHITE)


def _picture(kit: Kit, televised: float = 0.8) -> Material:
    """A dark screen, or a lit one: with the chance `televised` a programme, otherwise a computer's windows."""
    if kit.chance(0.5):
        return BLACK_GLASS
    screen = kit.fresh(screen=1)
    if kit.chance(televised):
        programme = kit.fresh(picture=2, view=1)
        return replace(screen, palette=programme.palette, texture=programme.texture)
    return screen


def _panel(
    kit: Kit, width: float, height: float, thickness: float, bezel: float, casing: Material, televised: float = 0.8
) -> Mesh:
    """A flat screen that stands on z = 0 with its face at y = 0, and the bulge on its back."""
    chin = bezel * kit.between(1.0, 2.2)
    return merge(
        [
            block(width, (-thickness, 0), (0, height), casing),
            block(0.65 * width, (-thickness - 0.025, -thickness + 0.01), (0.06 * height, 0.65 * height), casing, 0.012),
            front_face(width - 2 * bezel, GAP, (chin, height - bezel), _picture(kit, televised), fit_texture=True),
        ]
    )


def _plate_foot(kit: Kit, width: float, depth: float, top: float, behind: float, material: Material) -> None:
    """A square or oval plate, and a neck that rises behind the panel."""
    if kit.chance(0.6):
        kit.add(block(width, around(-behind / 2, depth), (0, 0.014), material))
    else:
        kit.add(cylinder(width / 2, 0.014, material, sides=12).scaled(y=depth / width).moved(y=-behind / 2))
    kit.add(block(0.25 * width, around(-behind, 0.035), (0.014, top), material))


def slim_tv(kit: Kit) -> None:
    """Thin, on two splayed feet."""
    width, lift, casing = kit.width(*TV_WIDTH), kit.between(0.05, 0.08), _casing(kit)
    kit.add(_panel(kit, width, width * WIDESCREEN + 0.01, kit.between(0.015, 0.03), 0.01, casing).moved(z=lift))
    x, feet = width * kit.between(0.3, 0.42), kit.pick(casing, CHROME)
    kit.pair(*(beam((x, -0.01, lift + 0.005), (x + 0.02, y, 0.002), 0.018, 0.014, feet) for y in (0.1, -0.12)))


def pedestal_tv(kit: Kit) -> None:
    width, lift, casing = kit.width(0.6, 1.25), kit.between(0.05, 0.1), _casing(kit)
    thickness, bezel = kit.between(0.035, 0.08), kit.between(0.018, 0.05)
    kit.add(_panel(kit, width, width * WIDESCREEN + 1.5 * bezel, thickness, bezel, casing).moved(z=lift))
    _plate_foot(kit, 0.45 * width, kit.between(0.2, 0.26), lift + 0.1, thickness, casing)


def tube_tv(kit: Kit) -> None:
    """A cathode-ray set, deep and narrowing towards the back."""
    width = min(kit.width(0.48, 0.72), 0.8)
    half, height, depth = width / 2, width * kit.between(0.78, 0.86), min(kit.between(0.62, 0.72) * width, 0.42)
    casing = kit.pick(BLACK, DARK_GREY, GREY, GREY, kit.matching(wood=1))
    kit.add(block(width, (-0.35 * depth, 0), (0, height), casing, 0.012))
    funnel = [(-0.55 * half, -depth), (0.55 * half, -depth), (0.92 * half, -0.3 * depth), (-0.92 * half, -0.3 * depth)]
    kit.add(prism(funnel, 0.88 * height, kit.pick(casing, DARK_GREY)))
    kit.add(front_face(width - 0.09, GAP, (0.2 * height, height - 0.04), _picture(kit), fit_texture=True))
    kit.add(front_face(width - 0.12, GAP, (0.05 * height, 0.13 * height), DARK_GREY))


def flush_wall_tv(kit: Kit) -> None:
    width, thickness = kit.width(0.9, 1.65), kit.between(0.02, 0.06)
    panel = _panel(kit, width, width * WIDESCREEN + 0.015, thickness, kit.between(0.008, 0.035), _casing(kit))
    soundbar = kit.chance(0.25)
    kit.add(panel.moved(0, thickness + 0.025, 0.1 * soundbar))
    if soundbar:
        kit.add(block(0.7 * width, (0, 0.08), (0, 0.06), BLACK, 0.015), block(0.2, (0, 0.015), (0.05, 0.2), BLACK))


def tilted_wall_tv(kit: Kit) -> None:
    """On a bracket that tips it towards the room."""
    width, reach = kit.width(0.7, 1.3), kit.between(0.09, 0.16)
    height = width * WIDESCREEN + 0.025
    panel = _panel(kit, width, height, 0.04, kit.between(0.012, 0.035), _casing(kit))
    kit.add(panel.pitched(-kit.between(0.06, 0.2)).moved(y=reach))
    kit.add(block(0.2, (0, 0.015), around(0.35 * height, 0.2), DARK_GREY))
    kit.add(block(0.06, (0, reach - 0.02), around(0.35 * height, 0.05), DARK_GREY))


def _monitor(kit: Kit, width: float, aspect: float, bezel: float, casing: Material, lift: float) -> None:
    height, thickness = width * aspect + bezel, 0.008 + bezel
    kit.add(
        _panel(kit, width, height, thickness, bezel, casing, televised=0).pitched(kit.between(0, 0.1)).moved(z=lift)
    )
    foot = min(kit.between(0.2, 0.26), 0.6 * width)
    _plate_foot(kit, foot, kit.between(0.16, 0.2), lift + 0.45 * height, thickness + 0.035, casing)


def wide_monitor(kit: Kit) -> None:
    _monitor(kit, kit.width(0.48, 0.66), WIDESCREEN, kit.between(0.007, 0.02), _casing(kit), kit.between(0.07, 0.16))


def square_monitor(kit: Kit) -> None:
    _monitor(kit, kit.width(0.37, 0.44), 0.78, kit.between(0.016, 0.026), _casing(kit), kit.between(0.06, 0.12))


def all_in_one(kit: Kit) -> None:
    _monitor(kit, kit.width(0.52, 0.64), 0.64, 0.022, kit.pick(CHROME, WHITE), 0.08)


def curved_monitor(kit: Kit) -> None:
    width, lift, picture = kit.width(0.68, 0.82), kit.between(0.09, 0.14), _picture(kit, televised=0)
    height = 0.42 * width
    spread = np.linspace(1, -1, 5)
    plan = np.stack([spread * width / 2, 0.045 * spread**2], axis=1)
    kit.add(band(plan[::-1] - (0, 0.018), lift, lift + height, 0.028, BLACK))
    rows = [np.column_stack([plan * (0.97, 0.97), np.full(5, z)]) for z in (lift + 0.018, lift + height - 0.01)]
    face = sheet(np.stack(rows), picture)
    vertices = face.vertices.copy()
    vertices[:, UV] = picture.tile_size * ((0, 1) + (1, -1) * vertices[:, UV] / vertices[:, UV].max(axis=0))
    kit.add(face.with_vertices(vertices))
    _plate_foot(kit, 0.3, 0.2, lift + 0.5 * height, 0.045, BLACK)
