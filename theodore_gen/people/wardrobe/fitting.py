"""One person being dressed: what garments are given, and where they put what they make."""

import dataclasses
import enum
import functools

import numpy as np

from theodore_gen.arrays import Bools, Floats
from theodore_gen.materials.colours import Swatches, mix
from theodore_gen.materials.finishes import Finishes
from theodore_gen.people.body.model import Body, BodyModel
from theodore_gen.people.figure import Figure, Occasion, Traits
from theodore_gen.people.skeleton import JOINT
from theodore_gen.people.wardrobe import infrared
from theodore_gen.people.wardrobe.complexion import hair_colour, skin_colour
from theodore_gen.people.wardrobe.head import Head, Outline
from theodore_gen.people.wardrobe.hull import hull_radii
from theodore_gen.people.wardrobe.layers import Layer, sew
from theodore_gen.people.wardrobe.parts import Part, join
from theodore_gen.people.wardrobe.pattern import ANKLE, ARMHOLE, CHEST, CROTCH, STATURE, pattern_of, ramp
from theodore_gen.people.wardrobe.rays import Lookout, blend
from theodore_gen.randomness import Rng, chance, pick_weighted
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import smooth_normals, unit_rows

ALWAYS_COVERED = (CROTCH - 0.04, CHEST + 0.05)
"""The levels between which no skin shows, whatever is worn."""

_MEASURED_JOINTS = [JOINT[name] for name in ("left_ball", "left_knee", "left_hip", "left_shoulder", "neck", "head")]
_SOMBRE = Swatches(
    {
        "#18181a #1e1e21 #26262a": 5,
        "#1c2234 #232a3e #2c3648": 2.2,
        "#383a3e #4a4c50 #606266": 2,
        "#3a4034 #4c4c3c #2c3c38 #40342c #48282c #3c4c5c": 1.8,
    }
)
MOTIFS = frozenset({"print/lettering", "print/badge", "print/photo", "print/sports"})
"""The prints that are one picture for the chest, and no pattern for a whole garment."""
_MID_CHEST = np.array((0, 0.005, 1.22))


class Depth(enum.IntEnum):
    """A deeper layer is hidden by a higher one; at one depth, what is put on later lies on top."""

    UNDERWEAR = 0
    SHOES = 1
    TUCKED_IN = 2
    BOTTOM = 3
    TOP = 4
    OUTER = 5
    IMPORTED = 6


class Fitting:
    """Garments give places and sizes for a person of 1.7 m (see `Pattern`); the fitting adapts them."""

    def __init__(
        self,
        rng: Rng,
        model: BodyModel,
        traits: Traits,
        occasion: Occasion,
        finishes: Finishes,
        body: Body | None = None,
    ) -> None:
        """Without a `body`, one of the model's is drawn."""
        self.rng, self.model, self.traits, self.occasion, self.finishes = rng, model, traits, occasion, finishes
        self.body = body or model.shape(rng, traits)
        self.pattern = pattern_of(model)
        self.scale = traits.height / STATURE
        self.head = Head(self.body, self.pattern)
        self.skin_colour, self.hair_colour = skin_colour(rng, traits), hair_colour(rng, traits)
        self._skin = finishes.draw("skin", self.skin_colour)
        self.skin_in_infrared = infrared.reflectance(self._skin)
        self.hat_edge: Outline | None = None
        """Above it, a hat presses the hair flat."""
        self.outer = self.body.positions
        """(n, 3): the outside of all that is worn so far."""
        self._outer_depth = np.zeros(len(self.outer))
        self._hang = self._hanging_offsets()
        self._normals = smooth_normals(self.outer + self._hang, self.pattern.triangles).astype(np.float32)
        self._noise = rng.uniform(-1, 1, (2, len(self.outer))).astype(np.float32)
        self._billows = self._draw_billows()
        self.skirted = False
        self._layers: list[tuple[Depth, Layer]] = []
        self._parts: list[Part] = []
        self._lookout: Lookout | None = None

    def _hanging_offsets(self) -> Floats:
        """(n, 3): from the trunk out to cloth that hangs from it."""
        chosen = np.flatnonzero(self.pattern.trunk > 0)
        points = self.body.positions[chosen]
        directions = unit_rows(points[:, :2])
        radii = hull_radii(points[self.pattern.arm[chosen] < -0.05], directions, points[:, 2], taper=0.09)
        gaps = np.maximum(radii - np.hypot(points[:, 0], points[:, 1]), 0) * self.pattern.trunk[chosen]
        offsets = np.zeros_like(self.body.positions)
        offsets[chosen, :2] = directions * gaps[:, None]
        return offsets

    def _draw_billows(self) -> Floats:
        """(n,) from 0 to about 1: slanting swells, a hand or two apart, that break up the outline of loose cloth."""
        waves = self.rng.normal(0, (24, 24, 34), (5, 3)).astype(np.float32)
        phases = np.einsum("nx,wx->wn", self.pattern.positions, waves) + self.rng.uniform(0, 7, (5, 1))
        swell = np.abs(np.sin(phases).sum(axis=0)) / 3
        return swell * ramp(self.pattern.neck, 0.02, 0.14) * ramp(self.pattern.level, ANKLE - 0.03, ANKLE + 0.05)

    @functools.cached_property
    def hair(self) -> Material:
        return dataclasses.replace(self.finishes.draw("hair", self.hair_colour), gloss=self.rng.uniform(0.2, 0.5))

    def fuzz(self, skin_showing: float = 0.0) -> Material:
        """Hair that is too short or too tightly curled to show strands."""
        material = self.finishes.draw("hair", mix(self.hair_colour, self.skin_colour, skin_showing))
        return dataclasses.replace(material, tile_size=0.3 * material.tile_size, gloss=0.4 * material.gloss)

    def fabric(self, swatches: Swatches | None = None, *, motifs: bool = False, **categories: float) -> Material:
        """A material of one of the weighted categories, never so like the skin that its wearer would look bare."""
        category = pick_weighted(self.rng, categories)
        if swatches is None and category != "denim" and chance(self.rng, self.occasion.fashion.sombre):
            swatches = _SOMBRE
        colour = swatches.draw(self.rng) if swatches else None
        material = self.finishes.draw(category, colour)
        while not motifs and material.texture and material.texture.name in MOTIFS:
            material = self.finishes.draw(category, colour)
        lift = self.rng.uniform(*pick_weighted(self.rng, infrared.LIFTS))
        material = dataclasses.replace(material, infrared_lift=lift)
        first, second, third = material.palette
        ratios = [mine / skin for mine, skin in zip(first, self.skin_colour, strict=True)]
        if 0.55 < ratios[1] < 1.8 and max(ratios) < 2 * min(ratios):
            # Swapping red and blue turns tan and brown into slate.
            material = dataclasses.replace(material, palette=(first[::-1], second[::-1], third[::-1]))
        return infrared.set_apart(material, self.skin_in_infrared)

    def cover(
        self,
        depth: Depth,
        material: Material,
        *limits: Floats,
        ease: Floats | float,
        loose: Floats | float = 1.0,
        folds: float = 1.0,
    ) -> None:
        """Puts cloth where all `limits` (n,) are positive, `ease` metres off the body.

        With `loose` at 1 it hangs straight from the chest and down the limbs; at 0 it follows them.
        """
        lift = self.scale * (
            ease + loose * (self.pattern.slack + 0.009 * folds * self._billows) + 0.003 * folds * self._noise[0]
        )
        hang = np.minimum(0.85 + 0.15 * np.asarray(loose, np.float32), 1)[..., None] * self._hang
        positions = self.body.positions + hang + lift.astype(np.float32)[:, None] * self._normals
        positions[:, 2] = np.maximum(positions[:, 2], 0.001)
        covers = functools.reduce(np.minimum, limits)
        self._layers.append((depth, Layer(material, covers, positions, folds)))
        self._lay_outside(depth, covers > 0, positions)

    def underlie(self, depth: Depth, material: Material, covered: Bools, gaps: Floats, hidden: Bools) -> None:
        """Sinks the body under a mesh that lies `gaps` (n,) above it, and paints it, so that no skin can poke out."""
        positions = self.body.positions - np.float32(0.004 * self.scale) * self._normals
        positions[:, 2] = np.maximum(positions[:, 2], 0.001)
        self._layers.append((depth, Layer(material, np.where(covered, 0.01, -0.02), positions, 0.0, hidden)))
        outside = self.body.positions + self.scale * gaps[:, None] * self._normals
        self._lay_outside(depth, covered, outside)

    def _lay_outside(self, depth: Depth, covered: Bools, positions: Floats) -> None:
        on_top = covered & (self._outer_depth <= depth)
        self.outer, self._lookout = np.where(on_top[:, None], positions, self.outer), None
        self._outer_depth[on_top] = depth

    def patch(self, material: Material, *limits: Floats) -> None:
        """Gives the layer that was put on last another material where all `limits` are positive."""
        depth, layer = self._layers[-1]
        # Where the layer ends the patch reaches a hair further, so that the two share one hem.
        covers = functools.reduce(np.minimum, limits, layer.covers + 1e-4)
        self._layers.append((depth, layer._replace(material=material, covers=covers)))

    def add(self, *parts: Part) -> None:
        self._parts += parts

    def place(self, points: Floats) -> Floats:
        """Points (..., 3) by the pattern's trunk, moved to this person's."""
        average = self.model.average.joints * STATURE / self.model.average.landmarks["crown"][2]
        placed = points * (self.body.joints[JOINT["left_shoulder"], 0] / average[JOINT["left_shoulder"], 0])
        placed[..., 2] = np.interp(points[..., 2], average[_MEASURED_JOINTS, 2], self.body.joints[_MEASURED_JOINTS, 2])
        return placed

    def height_of(self, level: float) -> float:
        return float(self.place(np.array([(0, 0, level)]))[0, 2])

    def onto_trunk(self, points: Floats) -> tuple[Floats, Floats, Floats]:
        """Positions, normals and (k, 22) weights of the clothes, seen from inside the chest towards (k, 3) points."""
        centre = self.place(_MID_CHEST[None])[0]
        self._lookout = self._lookout or Lookout(self.outer, self.pattern.upper_triangles, centre)
        hits = self._lookout.hits(points - centre)
        return blend(self.outer, *hits), unit_rows(blend(self._normals, *hits)), blend(self.model.weights, *hits)

    def neckline(self, azimuth: Floats, distance: float) -> tuple[Floats, Floats]:
        """Points (k, 3) on the clothes, `distance` out from the base of the neck, and their (k, 22) weights."""
        offsets = self.pattern.neck - distance
        starts, ends = self.pattern.edges.T
        starts, ends = self.pattern.edges[(offsets[starts] > 0) != (offsets[ends] > 0)].T
        shares = (offsets[starts] / (offsets[starts] - offsets[ends]))[:, None]
        points = self.outer[starts] + shares * (self.outer[ends] - self.outer[starts])
        middle = (points[:, 1].min() + points[:, 1].max()) / 2
        angles = np.degrees(np.arctan2(points[:, 0], points[:, 1] - middle))
        closeness = np.exp(-(((np.subtract.outer(azimuth, angles) + 180) % 360 - 180) ** 2) / 150) + 1e-30
        closeness /= closeness.sum(axis=1, keepdims=True)
        return np.einsum("kh,hx->kx", closeness, points), np.einsum("kh,hj->kj", closeness, self.model.weights[starts])

    def finish(self) -> Figure:
        low, high = ALWAYS_COVERED
        pattern = self.pattern
        limits = pattern.level - low + 0.02, high + 0.02 - pattern.level, ARMHOLE - 0.005 - pattern.arm
        self.cover(Depth.UNDERWEAR, self.fabric(cloth=1), *limits, ease=0.003, loose=0.3)
        # Thinning the mesh leaves fingers too thin.
        fingers = np.where(pattern.arm > 0.56, np.float32(0.003 * self.scale), np.float32(0))[:, None] * self._normals
        skin = Layer(self._skin, pattern.level, self.body.positions + fingers, 0.0)
        layers = [layer for _, layer in sorted(self._layers, key=lambda entry: entry[0])]
        ripples = 0.3 * self._noise[1, :, None] * pattern.creases
        mesh, bones, weights = join([sew(self.model, [*layers[::-1], skin], ripples, self.scale), *self._parts])
        return Figure(self.traits, mesh, self.body.joints, bones, weights, self.body.landmarks, self.skirted)
