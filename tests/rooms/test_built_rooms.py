"""Invariants of whole rooms, checked with shapely and Embree instead of the layout's own tests."""

import functools
import itertools
from collections import Counter

import numpy as np
import pytest
import shapely
from embreex import mesh_construction, rtcore_scene

from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.config import ADJUSTABLE_CLASSES, RoomsConfig
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.scene.anchors import Hook
from theodore_gen.scene.classes import STRUCTURE_CLASSES
from theodore_gen.scene.mesh import merge, unit_rows

CROSS = [(2, 0), (6, 0), (6, 2), (9, 2), (9, 6), (6, 6), (6, 8), (2, 8), (2, 6), (0, 6), (0, 2), (2, 2)]
SLANTED = [(20, 10), (28, 14), (26, 19), (23, 17.5), (21, 21), (16, 17)]
DESCRIBED = {
    "floor": [(0, 0), (8, 0), (8, 4), (6, 6), (0, 6)],
    "ceiling": 2.8,
    "doors": [{"at": (1, 0), "open": True}, {"at": (7, 5), "width": 1.5}],
    "windows": [{"at": (2, 6), "width": 1.6}, {"at": (0, 3), "sill": 0.2, "head": 2.7}],
    "furniture": [
        {"kind": "desk", "at": (4, 3), "facing": 30, "width": 1.6, "chairs": "office_chair", "computers": True},
        {"kind": "sofa", "at": (5, 0.3)},
        {"kind": "sideboard", "at": (4.5, 5.8), "width": 1.4, "on_top": "tv"},
        {"kind": "whiteboard", "at": (8, 2)},
        {"kind": "pillar", "at": (2, 4)},
        {"kind": "pendant_lamp", "at": (6, 2)},
    ],
}
EXTREMES = {
    "tiny": {"area": 10, "ceiling": 2.3, "kinds": {"classroom": 1}},
    "huge": {"area": 200, "plans": {"U": 1}, "kinds": {"office": 1}, "clutter": 5},
    "crammed": {"kinds": {"living_room": 1}, "classes": dict.fromkeys(ADJUSTABLE_CLASSES, 5)},
    "cross": {"kinds": {"office": 1}, "own": {"floor": CROSS, "ceiling": 2.8}},
    "triangle": {"kinds": {"living_room": 1}, "own": {"floor": [(0, 0), (9, 1), (3, 8)], "ceiling": 2.5}},
    "slanted": {"kinds": {"classroom": 1}, "own": {"floor": SLANTED, "ceiling": 3.1}},
    "described": {"kinds": {"office": 1}, "own": DESCRIBED},
}


@functools.cache
def room_named(name):
    return build_room(RoomsConfig(**EXTREMES.get(name, {"kinds": {name: 1}})), Streams(1, sum(name.encode())))


@pytest.fixture(params=[*KINDS, *EXTREMES])
def room(request):
    return room_named(request.param)


class Caster:
    def __init__(self, instances):
        meshes = [instance.world_mesh() for instance in instances]
        self.mesh = merge(meshes)
        self.owners = np.repeat(np.arange(len(meshes)), [len(mesh.triangles) for mesh in meshes])
        self._scene = rtcore_scene.EmbreeScene(robust=True)
        positions, triangles = map(np.ascontiguousarray, (self.mesh.positions, self.mesh.triangles))
        mesh_construction.TriangleMesh(self._scene, positions, triangles)

    def cast(self, origins, directions):
        """The triangle that each ray hits from either side, or -1, and how far away in lengths of its direction."""
        rays = (np.ascontiguousarray(array, np.float32) for array in np.broadcast_arrays(origins, directions))
        hits = self._scene.run(*rays, output=1)
        return hits["primID"], np.where(hits["primID"] < 0, np.inf, hits["tfar"])


def shell_of(room):
    return Caster([instance for instance in room.instances if instance.piece.class_name in STRUCTURE_CLASSES])


def eyes_in(room, count, margin):
    """Points all round the room, close to its walls."""
    ring = shapely.Polygon(room.floor).buffer(-margin).exterior
    spots = shapely.get_coordinates(ring.interpolate(np.arange(count) / count, normalized=True))
    return np.column_stack([spots, np.full(count, room.ceiling_height - 0.1)])


def walkable(room, radius):
    blocks = [shapely.Polygon(item.outline) for item in room.obstacles if item.bottom < 1.8]
    return shapely.Polygon(room.floor).difference(shapely.union_all(blocks)).buffer(-radius)


def test_no_ray_leaves_the_shell_or_meets_a_back_face(room):
    shell, rng = shell_of(room), np.random.default_rng(0)
    corners = shell.mesh.positions[shell.mesh.triangles]
    free = walkable(room, 0.3)
    for _ in range(3):
        eye = np.array([*free.representative_point().coords[0], rng.uniform(1.0, room.ceiling_height - 0.1)])
        on_edges = corners + rng.random((len(corners), 3, 1)) * (np.roll(corners, 1, axis=1) - corners)
        directions = np.concatenate([rng.normal(size=(10_000, 3)), *(corners - eye), *(on_edges - eye)])
        triangles, _ = shell.cast(eye, directions)
        assert (triangles >= 0).all()
        normals = unit_rows(np.cross(*np.diff(corners[triangles[:10_000]], axis=1).swapaxes(0, 1)))
        assert ((normals * directions[:10_000]).sum(axis=1) > 0.05).mean() < 0.002
        free = free.difference(shapely.Point(eye[:2]).buffer(0.3))


def test_the_way_out_is_free_and_ends_out_of_sight(room):
    everything, shell = Caster(room.instances), shell_of(room)
    for doorway in room.doorways:
        walk = np.array([doorway.point(x, y, 1.0) for x, y in ((0, 0.6), *doorway.way_out)])
        for shift in ((0.2, 0.2, 0.7), (-0.2, -0.2, -0.9)):
            assert (everything.cast(walk[:-1] + shift, np.diff(walk, axis=0))[1] > 1).all()
        eyes = eyes_in(room, 400, 0.05) - (0, 0, room.ceiling_height - 2.0)
        for shift in itertools.product((-0.5, 0.5), (-0.5, 0.5), (0.5,)):
            assert (shell.cast(eyes, walk[-1] + shift - eyes)[1] < 1).all()


def test_furnishings_stay_in_the_room_and_rest_on_something(room):
    floor = shapely.Polygon(room.floor)
    hooks = {hook.position for instance in room.instances for hook in instance.anchors_of(Hook)}
    caster = Caster(room.instances)
    for instance in room.instances:
        if instance.piece.class_name in (*STRUCTURE_CLASSES, "door"):
            continue
        position, points = instance.placement.position, instance.world_mesh().positions
        on_sill = not floor.contains(shapely.Point(position[:2]))
        assert shapely.contains_xy(floor.buffer(0.3 if on_sill else 0.004), points[:, :2]).all(), instance.piece.name
        assert points[:, 2].min() > -0.02 and points[:, 2].max() < room.ceiling_height + 0.002, instance.piece.name
        on_wall = floor.exterior.distance(shapely.Point(position[:2])) < 0.02
        if 0 < position[2] < room.ceiling_height - 0.01 and not on_wall and position not in hooks:
            _, drop = caster.cast(np.add([position], (0, 0, 0.04)), (0, 0, -1))
            assert drop[0] < 0.1, instance.piece.name


def test_no_two_obstacles_cut_through_each_other(room):
    outlines = [shapely.Polygon(item.outline) for item in room.obstacles]
    for first, second in shapely.STRtree(outlines).query(shapely.buffer(outlines, -0.005), "intersects").T:
        one, other = room.obstacles[first], room.obstacles[second]
        pair = room.instances[one.instance], room.instances[other.instance]
        if one.instance < other.instance and one.bottom < other.top and other.bottom < one.top:
            if pair[0].piece.name == "window" or pair[1].placement.position[2] > 0:
                continue
            # Bounds may overlap, as those of a chair under a table do, but no edge may pass through a face.
            mesh = pair[1].world_mesh()
            corners = mesh.positions[mesh.triangles]
            starts, steps = corners.reshape(-1, 3), (np.roll(corners, 1, axis=1) - corners).reshape(-1, 3)
            assert (Caster(pair[:1]).cast(starts, steps)[1] > 1).all(), [item.piece.name for item in pair]


def test_obstacles_cover_what_stands_on_the_floor(room):
    for index, instance in enumerate(room.instances):
        draped = any(other.placement is instance.placement for other in room.instances[:index])
        if instance.piece.class_name in (*STRUCTURE_CLASSES, "door") or instance.placement.position[2] > 0 or draped:
            continue
        points = instance.world_mesh().positions
        outlines = [shapely.Polygon(item.outline) for item in room.obstacles if item.instance == index]
        assert all(outline.area == pytest.approx(outline.convex_hull.area) for outline in outlines)
        covered = shapely.contains_xy(shapely.union_all(outlines).buffer(0.002), points[points[:, 2] > 0.04, :2])
        assert covered.all(), instance.piece.name


def test_one_walkway_joins_the_doors_seats_and_stations(room):
    packed = KINDS[room.kind].packed
    parts = shapely.get_parts(walkable(room, 0.25 if packed else 0.33))
    main = max(parts, key=lambda part: part.area)
    assert main.area > 0.6 * sum(part.area for part in parts)
    for doorway in room.doorways:
        assert main.contains(shapely.Point(doorway.point(0, 0.55)[:2]))
    reached = []
    for sitting in room.sittings:
        on_sofa = room.instances[sitting.instance].piece.class_name == "sofa"
        reached.append(main.distance(shapely.Point(sitting.seat.position[:2])) < (1.85 if on_sofa else 1.05))
    assert sum(reached) >= (0.6 if packed else 1) * len(reached)
    assert all(main.distance(shapely.Point(station.position[:2])) < 0.35 for station in room.stations)


def test_sitters_face_their_desk_and_reach_its_keyboard():
    room = room_named("office")
    caster = Caster(room.instances)
    typists = [sitting for sitting in room.sittings if sitting.keyboard is not None]
    assert typists
    for sitting in typists:
        assert np.dot(sitting.seat.forward, sitting.desk.forward) > 0.95
        assert np.linalg.norm(sitting.keyboard[:2] - sitting.seat.position[:2]) < 0.85
        triangles, _ = caster.cast(np.add([sitting.keyboard, sitting.desk.point(0, 0.1)], (0, 0, 0.05)), (0, 0, -1))
        keys, edge = (room.instances[owner].piece for owner in caster.owners[triangles])
        assert keys.name in ("keyboard", "laptop") and edge.class_name == "table"


def test_budgets_hold_and_a_light_is_on(room):
    assert sum(len(instance.piece.mesh.triangles) for instance in room.instances) <= 130_000
    assert 1 <= len(room.lighting.lights) <= 24
    assert all(np.isfinite(light.intensity).all() and min(light.intensity) > 0 for light in room.lighting.lights)
    assert any(
        each.emission
        for item in room.instances
        if item.piece.class_name == "lamp"
        for each in item.piece.mesh.materials
    )


def lit_floor(room):
    lit = 0.0
    left, low, right, high = shapely.Polygon(room.floor).bounds
    spots = np.random.default_rng(0).uniform((left, low, 0), (right, high, 0), (500, 3))
    for light in room.lighting.lights[: len(room.lighting.lights) - len(room.doorways)]:
        rays = spots - light.position
        distances = np.linalg.norm(rays, axis=1)
        spread = 1 if light.direction is None else np.maximum(rays @ light.direction / distances, 0)
        lit += light.intensity[1] * spread * -rays[:, 2] / distances / (distances**2 + light.radius**2)
    return lit.mean()


def test_lamps_light_the_floor_well_and_night_mode_is_dark():
    fields = {"kinds": {"meeting_room": 1}, "plans": {"rectangle": 1}, "daylight": 0, "dim": 0, "dark": 0, "clutter": 0}
    bright = build_room(RoomsConfig(**fields, infrared=0, point_lights=True), Streams(0, 0))
    night = build_room(RoomsConfig(**fields, infrared=1), Streams(0, 0))
    assert 0.38 < lit_floor(bright) < 0.75 and not bright.lighting.infrared
    assert bright.lighting.sun is None and all(light.direction is None for light in bright.lighting.lights)
    assert lit_floor(night) < 0.02 and night.lighting.infrared


def furniture_of(room):
    kinds = ("chair", "table", "sofa", "armchair", "bed")
    return [(item.piece.name, item.placement) for item in room.instances if item.piece.class_name in kinds]


def test_a_seed_repeats_and_light_and_clutter_leave_the_furniture_alone():
    kinds = {"living_room": 1}
    first, again = (build_room(RoomsConfig(kinds=kinds), Streams(3, 4)) for _ in range(2))
    assert Caster(first.instances).mesh.vertices.tobytes() == Caster(again.instances).mesh.vertices.tobytes()
    assert first.lighting == again.lighting
    bare = build_room(RoomsConfig(kinds=kinds, clutter=0, infrared=1), Streams(3, 4))
    assert furniture_of(bare) == furniture_of(first) and len(bare.instances) < len(first.instances)


def classes_in(scenes, **fields):
    config = RoomsConfig(kinds={"living_room": 1}, clutter=0, **fields)
    rooms = (build_room(config, Streams(0, scene)) for scene in range(scenes))
    return Counter(instance.piece.class_name for room in rooms for instance in room.instances)


def test_living_rooms_hold_every_class_of_the_paper():
    assert set(classes_in(40)) == {*ADJUSTABLE_CLASSES, *STRUCTURE_CLASSES}


def test_class_factors_remove_and_add():
    assert set(classes_in(2, classes=dict.fromkeys(ADJUSTABLE_CLASSES, 0))) <= set(STRUCTURE_CLASSES)
    assert classes_in(3, classes={"wheeled_walker": 5})["wheeled_walker"] >= classes_in(3)["wheeled_walker"] + 3


@pytest.mark.slow
def test_no_seed_of_two_thousand_fails():
    rooms = (build_room(RoomsConfig(), Streams(7, scene)) for scene in range(2000))
    assert sum(bool(room.doorways) for room in rooms) > 1850
