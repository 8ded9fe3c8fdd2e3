"""Sewing layers of cloth and skin into one closed surface.

Each triangle of the body goes to the outermost layer that covers it, and is moved to where that layer lies. What is
underneath does not exist, so it cannot show through in any pose. Hems are clean because the vertices next to one slide
onto it, and a narrow rim joins the layers on its two sides.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from theodore_gen.arrays import Bools, Floats, Ints
from theodore_gen.people.body.model import BodyModel
from theodore_gen.people.wardrobe.parts import Part, in_shadow, strongest
from theodore_gen.people.wardrobe.pattern import Pattern, pattern_of
from theodore_gen.scene.material import Material
from theodore_gen.scene.mesh import NORMAL, POSITION, UV, Mesh, smooth_normals, unit_rows


class Layer(NamedTuple):
    material: Material
    covers: Floats
    """(n,): roughly the metres from each vertex to the layer's edge; positive on the layer."""
    positions: Floats
    """(n, 3): where the layer would lie over each vertex."""
    folds: float
    """How strongly its shading ripples."""
    hidden: Bools | None = None
    """(n,): where another mesh encloses the layer, so that it needs no triangles."""


def sew(model: BodyModel, layers: Sequence[Layer], ripples: Floats, scale: float) -> Part:
    """`layers` run from the outermost to the skin; `ripples` (n, 3) tilt the normals; `scale` is that of the UVs."""
    pattern = pattern_of(model)
    count, depth = len(pattern.level), len(layers)
    table = np.empty((count, depth + 1, 4), np.float32)
    for index, layer in enumerate(layers):
        table[:, index, :3], table[:, index, 3] = layer.positions, layer.covers
    table[:, depth, :3], table[:, depth, 3] = pattern.positions, 0
    owners = _cut(pattern, table)

    # A node is a vertex of one layer; a mesh vertex is a node in one panel.
    nodes, node_triangles, node_numbers = _compact(pattern.triangles + count * owners[:, None], count * depth)
    positions = table[nodes % count, nodes // count, :3]
    folds = np.array([layer.folds for layer in layers], np.float32)[nodes // count, None]
    normals = smooth_normals(positions, node_triangles)
    tilts = folds * ripples[nodes % count]
    normals = unit_rows(normals + tilts - normals * np.einsum("nx,nx->n", normals, tilts)[:, None])
    panel_count = len(pattern.panel_vertices)
    used, triangles, _ = _compact(pattern.panel_triangles + panel_count * owners[:, None], panel_count * depth)
    in_panel = used % panel_count
    sources = pattern.panel_vertices[in_panel]
    vertex_nodes = node_numbers[sources + count * (used // panel_count)]
    slid = (table[:, depth, :3] - pattern.positions)[sources]
    vertices = np.empty((len(used), 8), np.float32)
    vertices[:, POSITION], vertices[:, NORMAL] = positions[vertex_nodes], normals[vertex_nodes]
    vertices[:, UV] = scale * (pattern.uvs[in_panel] + np.einsum("nux,nx->nu", pattern.uv_gradients[in_panel], slid))

    rims, rim_owners = _rims(pattern, owners, triangles, vertex_nodes, sources)
    for index, layer in enumerate(layers):
        if layer.hidden is not None:
            needed = (owners != index) | ~layer.hidden[sources[triangles]].all(axis=1)
            triangles, owners = triangles[needed], owners[needed]
    shown, material_ids, _ = _compact(np.concatenate([owners, depth + rim_owners]), 2 * depth)
    materials = tuple(layers[i].material if i < depth else in_shadow(layers[i - depth].material) for i in shown)
    mesh = Mesh(vertices, np.concatenate([triangles, rims]).astype(np.int32), material_ids.astype(np.int32), materials)
    bones, weights = _binding(model)
    return Part(mesh, bones[sources], weights[sources])


@functools.cache
def _binding(model: BodyModel) -> tuple[Ints, Floats]:
    return strongest(model.weights)


def _compact(indices: Ints, count: int) -> tuple[Ints, Ints, Ints]:
    """The numbers that are in use, the indices renumbered without gaps, and each old number's new one."""
    in_use = np.zeros(count, bool)
    in_use[indices] = True
    used = np.flatnonzero(in_use)
    numbers = np.empty(count, np.intp)
    numbers[used] = np.arange(len(used))
    return used, numbers[indices], numbers


def _cut(pattern: Pattern, table: Floats) -> Ints:
    """The layer of each triangle. Slides the rows of `table` (n, layers + 1, 4) onto the hems."""
    skin = table.shape[1] - 2
    owners = np.full(len(pattern.triangles), skin)
    pinned = np.zeros(len(table), bool)
    (starts, ends), (a, b, c) = pattern.edges.T, pattern.triangles.T
    for index in range(skin):
        covers = table[:, index, 3].copy()
        inside = covers > 0
        crossing = np.flatnonzero(inside[starts] != inside[ends])
        crossing = crossing[(owners[pattern.edge_faces[crossing]] == skin).any(axis=1)]
        if len(crossing):
            on_hem = _slide(table, pattern.edges[crossing], covers, pinned)
            pinned[on_hem] = True
            covers[on_hem] *= 1e-6
        owners[(owners == skin) & (covers[a] + covers[b] + covers[c] > 0)] = index
    return owners


def _slide(table: Floats, edges: Ints, covers: Floats, pinned: Bools) -> Ints:
    """Moves one end of each edge to where the hem crosses it, and returns those ends. Pinned ones stay."""
    distances = np.abs(covers[edges])
    shares = distances / distances.sum(axis=1, keepdims=True)
    reluctance = shares + 0.6 * pinned[edges]
    choice = np.arange(len(edges)), (reluctance[:, 1] < reluctance[:, 0]).astype(int)
    movers, goals, share = edges[choice], edges[:, ::-1][choice], shares[choice]
    nearest_first = np.argsort(share, kind="stable")
    on_hem, firsts = np.unique(movers[nearest_first], return_index=True)
    moves = nearest_first[firsts][~pinned[on_hem]]
    table[movers[moves]] += share[moves, None, None] * (table[goals[moves]] - table[movers[moves]])
    return on_hem


def _rims(pattern: Pattern, owners: Ints, triangles: Ints, nodes: Ints, sources: Ints) -> tuple[Ints, Ints]:
    """The triangles that close the gaps between layers, and the layer of each: the outer one."""
    sides = owners[pattern.edge_faces]
    hems = np.flatnonzero(sides[:, 0] != sides[:, 1])
    faces, ends = pattern.edge_faces[hems], pattern.edges[hems]
    corners = (pattern.triangles[faces][:, :, None] == ends[:, None, :, None]).argmax(axis=3)
    (a, b), (c, d) = triangles[faces[:, :, None], corners].transpose(1, 2, 0)
    # Where three layers meet, the rims leave a hole, which a fan from one of its corners closes.
    tails, heads = np.concatenate([c, b]), np.concatenate([a, d])
    _, firsts, vertex = np.unique(sources[tails], return_index=True, return_inverse=True)
    hubs = tails[firsts][vertex]
    needed = (nodes[hubs] != nodes[tails]) & (nodes[hubs] != nodes[heads])
    rims = [np.column_stack([b, a, c]), np.column_stack([b, c, d]), np.column_stack([hubs, tails, heads])[needed]]
    outer = np.tile(sides[hems].min(axis=1), 2)
    return np.concatenate(rims), np.concatenate([outer, outer[needed]])
