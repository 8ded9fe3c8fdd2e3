"""What garments share: collars, hoods, straps and skirts."""

import numpy as np

from theodore_gen.arrays import Floats, Point3
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe.fitting import Fitting
from theodore_gen.people.wardrobe.hull import hull_radii
from theodore_gen.people.wardrobe.parts import Part, cross, in_shadow, loft, repainted, ruffled, strongest
from theodore_gen.people.wardrobe.pattern import CROTCH, HIP, KNEE, WAIST, ramp
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import Mesh, merge, unit_rows

_UP = np.array((0, 0, 1.0))


def level_directions(azimuth: Floats) -> Floats:
    angles = np.radians(azimuth)
    return np.stack([np.sin(angles), np.cos(angles), np.zeros_like(angles)], axis=-1)


def _lined(mesh: Mesh, inner_vertices: int) -> Mesh:
    """A loft whose first rows lie in shadow."""
    return repainted(mesh, in_shadow(mesh.materials[0]), mesh.triangles[:, 0] < inner_vertices)


def collar(fit: Fitting, material: Material, height: float, width: float, gap: float = 0.0, puff: float = 0.0) -> None:
    """Rises from the neckline and folds down `width` further out. In front it is open by `gap` degrees to each side."""
    azimuth = np.linspace(gap, 360 - gap, 13)
    (inner, inner_weights), (outer, outer_weights) = fit.neckline(azimuth, 0.0), fit.neckline(azimuth, width)
    outwards, rise = level_directions(azimuth) * fit.scale, np.full((len(azimuth), 1), height * fit.scale)
    if gap:
        rise[[0, -1]] *= 0.45
    top = inner + rise * _UP + (0.3 * puff - 0.002) * outwards
    fold = (top + outer) / 2 + (0.007 + puff) * (outwards + 0.6 * _UP)
    rows = np.array([inner - 0.012 * outwards, top, fold, outer + 0.003 * (outwards + _UP)])
    weights = np.concatenate([inner_weights, inner_weights, (inner_weights + outer_weights) / 2, outer_weights])
    fit.add(Part(_lined(loft(rows, material, closed=not gap), len(azimuth)), *strongest(weights)))


def hood_down(fit: Fitting, material: Material, trim: Material | None = None) -> None:
    azimuth = np.linspace(15, 345, 15)
    (inner, inner_weights), (near, near_weights) = fit.neckline(azimuth, 0.0), fit.neckline(azimuth, 0.04)
    far, far_weights = fit.neckline(azimuth, fit.rng.uniform(0.12, 0.17))
    behind = ramp(np.abs(azimuth - 180), 95, 10)[:, None]
    edge, edge_weights = near + behind * (far - near), near_weights + behind * (far_weights - near_weights)
    outwards = level_directions(azimuth) * fit.scale
    # It runs out towards the throat, where its ends would gape.
    full = ramp(np.abs(azimuth - 180), 165, 115)[:, None]
    bulk = (0.018 * full + 0.04 * behind) * fit.rng.uniform(0.75, 1.25, (2, len(azimuth), 1))
    rows = [
        inner - 0.012 * outwards + 0.012 * full * _UP,
        inner + 0.012 * outwards + 0.4 * behind * bulk[0] * outwards + 0.015 * (full - behind) * _UP,
        near + bulk[0] * outwards + (0.03 * full + 0.025 * behind) * fit.scale * _UP,
        (near + 2 * edge) / 3 + bulk[1] * outwards + 0.008 * _UP,
        edge - 0.004 * outwards,
    ]
    weights = np.concatenate([inner_weights, inner_weights, near_weights, edge_weights, edge_weights])
    mesh = ruffled(loft(np.array(rows), material), fit.rng, 0.3)
    mesh = _lined(mesh, 2 * len(azimuth))
    if trim:
        material_ids = np.where(mesh.triangles[:, 0] // len(azimuth) == 2, 2, mesh.material_ids).astype(np.int32)
        mesh = Mesh(mesh.vertices, mesh.triangles, material_ids, (*mesh.materials, trim))
    fit.add(Part(mesh, *strongest(weights)))


def straps(fit: Fitting, material: Material, paths: list[list[Point3]], width: float, lift: float = 0.008) -> Floats:
    """Bands that lie on the clothes along paths of equally many points by the pattern's trunk. Returns their ends."""
    corners = np.array(paths, dtype=float)
    route = np.repeat(corners, 2, axis=1)
    route = (route[:, 1:] + route[:, :-1]) / 2
    points, normals, weights = (
        values.reshape(*route.shape[:2], -1) for values in fit.onto_trunk(fit.place(route).reshape(-1, 3))
    )
    # Between two points the clothes bulge further than a straight band, the more so the more they turn.
    turning = np.linalg.norm(np.gradient(normals, axis=1), axis=2, keepdims=True)
    points = points + (lift + 0.012 * turning) * normals
    sideways = unit_rows(cross(np.gradient(points, axis=1), normals)) * (width * fit.scale / 2)
    for middle, side, band_weights in zip(points, sideways, weights, strict=True):
        mesh = loft(np.stack([middle - side, middle + side], axis=1), material)
        fit.add(Part(mesh, *strongest(np.repeat(band_weights, 2, axis=0))).two_sided())
    return points[:, -1]


def mirrored(path: list[Point3]) -> list[list[Point3]]:
    return [path, [(-x, y, z) for x, y, z in path]]


def fastening(fit: Fitting, material: Material, hem: float, width: float) -> None:
    """A zip or a row of buttons down the front."""
    straps(fit, material, [[(0, 0.08, 1.37), (0, 0.13, 1.25), (0, 0.14, 1.08), (0, 0.14, hem + 0.03)]], width, 0.006)


def skirt(fit: Fitting, material: Material, hem: float, flare: float, ease: float) -> None:
    """Hangs from the hips round both legs. Cover the legs with the same cloth, for a knee may push through it."""
    pattern, rng, fit.skirted = fit.pattern, fit.rng, True
    top, knee = fit.height_of(HIP + 0.02), fit.height_of(KNEE)
    heights = top + (fit.height_of(hem) - top) * np.array([0, 0.12, 0.33, 0.55, 0.78, 1])[:, None]
    outwards = level_directions(np.linspace(-180, 180, 25))
    support = fit.body.positions[(pattern.level < WAIST) & (pattern.level > min(hem, CROTCH) - 0.03)]
    directions = np.tile(outwards[:, :2], (len(heights), 1)).astype(np.float32)
    radii = hull_radii(support, directions, np.repeat(heights, len(outwards)), taper=0.06).reshape(len(heights), -1)
    drop = top - heights
    pleats = (-1) ** np.arange(len(outwards)) * rng.uniform(0.2, 1, len(outwards)) * np.minimum(drop, 0.4) * 0.04
    # It flares mostly sideways: a seated person's skirt would otherwise stand high above the lap.
    radii = radii + ease * fit.scale + pleats + flare * drop * (0.35 + 0.65 * outwards[:, 0] ** 2)
    radii[0] -= 0.012
    points = radii[..., None] * outwards + heights[..., None] * _UP
    lining = loft(points[1:], in_shadow(material), closed=True).inside_out()
    mesh = merge([ruffled(loft(points, material, closed=True), rng, 0.2), lining])
    fit.add(Part(mesh, *strongest(skirt_weights(mesh.positions, top, knee, fit.scale))))


def skirt_weights(points: Floats, top: float, knee: float, scale: float) -> Floats:
    """(k, 22) for cloth that hangs round both legs from the height `top`: between the legs it follows both."""
    x, _, z = points.T
    legs, shins = ramp(z, top + 0.03 * scale, top - 0.17 * scale), ramp(z, knee + 0.06, knee - 0.08)
    right = ramp(x, -0.13 * scale, 0.13 * scale)
    weights = np.zeros((len(points), len(JOINT)))
    weights[:, JOINT["pelvis"]] = 1 - legs
    for side, share in (("left", legs * (1 - right)), ("right", legs * right)):
        weights[:, JOINT[f"{side}_hip"]], weights[:, JOINT[f"{side}_knee"]] = share * (1 - shins), share * shins
    return weights
