"""A blanket: a field of heights over a berth, which follows whoever lies under it."""

from typing import Any

import cv2
import numpy as np

from theodore_gen.people.person import Person
from theodore_gen.randomness import Rng
from theodore_gen.scene.anchors import Berth
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import NORMAL, unit_rows
from theodore_gen.scene.mover import Pose
from theodore_gen.scene.shapes import sheet

_CELL = 0.055
_THICKNESS = 0.025
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Blanket:
    name = "blanket"

    def __init__(self, rng: Rng, material: Material, class_name: str, berth: Berth, person: Person) -> None:
        self.class_name, self._berth, self._person = class_name, berth, person
        self.details: dict[str, Any] = {}
        uncovered = 0.1 + rng.uniform(0.2, 0.42) * person.figure.traits.height
        self._corner = np.array((0.01 - berth.width / 2, uncovered - berth.length / 2))
        size = np.array((berth.width / 2 - 0.01, berth.length / 2 - 0.01)) - self._corner
        self._columns, self._rows = (size / _CELL).astype(int) + 1
        self._spacing = size / (self._columns - 1, self._rows - 1)
        x, y = np.meshgrid(np.arange(self._columns) * self._spacing[0], np.arange(self._rows) * self._spacing[1])
        self.mesh = sheet(np.stack([x + self._corner[0], y + self._corner[1], 0 * x], axis=-1), material)
        waves = (np.sin(rng.normal(0, 14) * x + rng.normal(0, 9) * y + 2 * np.sin(5 * y + fold)) for fold in range(3))
        self._folds = _THICKNESS + 0.004 * (3 + sum(waves))
        cosine, sine = np.cos(berth.yaw), np.sin(berth.yaw)
        self._berth_axes = np.array([(cosine, -sine), (sine, cosine)])

    def pose(self, time: float) -> Pose | None:
        heights = np.zeros((self._rows, self._columns), np.float32)
        if sleeper := self._person.pose(time):
            points = sleeper.vertices[:, :3] - self._berth.position
            columns, rows = np.rint((points[:, :2] @ self._berth_axes - self._corner) / self._spacing).astype(int).T
            under = (columns >= 0) & (columns < self._columns) & (rows >= 0) & (rows < self._rows)
            np.maximum.at(
                heights.reshape(-1), (rows * self._columns + columns)[under], points[under, 2].astype(np.float32)
            )
        covering = cv2.dilate(heights, _NEIGHBOURS)
        draped = cv2.GaussianBlur(cv2.dilate(covering, _NEIGHBOURS), (0, 0), 1.3)
        surface = np.maximum(draped, cv2.blur(covering, (3, 3))) + self._folds
        # Its sides and foot come down to the mattress, where nobody lies under them.
        for edge in (np.s_[:, 0], np.s_[:, -1], np.s_[-1]):
            surface[edge] = covering[edge] + 0.006
        slopes = np.gradient(surface, *self._spacing[::-1])
        vertices = self.mesh.vertices.copy()
        vertices[:, 2] = surface.ravel()
        vertices[:, NORMAL] = unit_rows(np.stack([-slopes[1], -slopes[0], np.ones_like(surface)], axis=-1)).reshape(
            -1, 3
        )
        return Pose(
            self.mesh.with_vertices(vertices).turned(self._berth.yaw).moved(*self._berth.position).vertices,
            self._berth.yaw,
        )
