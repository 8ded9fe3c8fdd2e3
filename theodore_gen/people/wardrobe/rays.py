"""Finding the surface of a head or a trunk by looking out from its middle."""

import numpy as np

from theodore_gen.arrays import Floats, Ints


class Lookout:
    """A ray passes through a triangle when it lies inside the three planes from the centre to the triangle's edges."""

    def __init__(self, positions: Floats, triangles: Ints, centre: Floats) -> None:
        x, y, z = (positions - centre).astype(np.float32).T[:, triangles.T]
        a, b = [1, 2, 0], [2, 0, 1]
        planes = np.stack([y[a] * z[b] - z[a] * y[b], z[a] * x[b] - x[a] * z[b], x[a] * y[b] - y[a] * x[b]])
        volumes = planes[0, 0] * x[0] + planes[1, 0] * y[0] + planes[2, 0] * z[0]
        facing_out = np.flatnonzero(volumes > 0)
        self._planes, self._volumes = planes.take(facing_out, axis=2), volumes[facing_out]
        self._triangles = triangles[facing_out]

    def hits(self, directions: Floats) -> tuple[Ints, Floats]:
        """Where each of (k, 3) rays first leaves the surface, as (k, 3) vertices and their shares.

        A ray that escapes through an opening gets a point on the opening's edge.
        """
        sides = np.einsum("kx,xct->ckt", directions.astype(np.float32), self._planes)
        totals = np.maximum(sides.sum(axis=0), 1e-12)
        margins = sides.min(axis=0) / totals
        found = np.where(margins >= 0, totals / self._volumes, margins).argmax(axis=1)
        shares = np.maximum(sides[:, np.arange(len(found)), found].T, 1e-12)
        return self._triangles[found], shares / shares.sum(axis=1, keepdims=True)


def blend(values: Floats, vertices: Ints, shares: Floats) -> Floats:
    """Per-vertex values (n, d) at the hits of `Lookout.hits`."""
    return np.einsum("kc,kcd->kd", shares, values[vertices])
