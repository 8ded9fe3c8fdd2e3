import numpy as np
import pytest
from embreex import mesh_construction, rtcore_scene

from theodore_gen.materials.finishes import Finishes
from theodore_gen.rooms.clutter.textiles import RUG_HEIGHT, coat_over_back, rug, throw_over
from theodore_gen.rooms.furniture.catalogue import build_furniture
from theodore_gen.scene.anchors import Seat


def kit(seed):
    rng = np.random.default_rng(seed)
    return rng, Finishes(rng)


def tops(mesh, points):
    """The height at which a ray from above meets the mesh; far below the floor where it misses."""
    scene = rtcore_scene.EmbreeScene()
    mesh_construction.TriangleMesh(scene, np.ascontiguousarray(mesh.positions), np.ascontiguousarray(mesh.triangles))
    origins = np.column_stack([points, np.full(len(points), 3)]).astype(np.float32)
    return 3 - scene.run(origins, np.tile(np.float32((0, 0, -1)), (len(points), 1)), output=1)["tfar"]


@pytest.mark.parametrize(("width", "depth"), [(0.6, 0.4), (1.6, 2.3), (3.0, 0.8)])
def test_a_rug_fills_its_rectangle(width, depth):
    for seed in range(10):
        low, high = rug(*kit(seed), width, depth).bounds
        assert high == pytest.approx((width / 2, depth / 2, RUG_HEIGHT), abs=1e-5)
        assert low == pytest.approx((-width / 2, -depth / 2, 0), abs=1e-5)


@pytest.mark.parametrize("kind", ["sofa", "corner_sofa", "armchair", "bed", "single_bed", "care_bed", "pouf"])
def test_a_throw_lies_on_its_piece(kind):
    for seed in range(8):
        rng, finishes = kit(seed)
        piece = build_furniture(kind, rng, finishes)
        throw = throw_over(rng, finishes, piece)
        low, high = throw.bounds
        points = rng.uniform(low[:2] + 0.04, high[:2] - 0.04, (400, 2))
        gaps = tops(throw.mesh, points) - tops(piece.mesh, points)
        assert (gaps > 0).mean() > 0.97
        assert np.median(gaps) < 0.08


@pytest.mark.parametrize("kind", ["dining_chair", "office_chair", "school_chair", "folding_chair", "plastic_chair"])
def test_a_coat_covers_the_backrest_and_leaves_the_seat_free(kind):
    for seed in range(10):
        rng, finishes = kit(seed)
        chair = build_furniture(kind, rng, finishes)
        coat, seat = coat_over_back(rng, finishes, chair), chair.anchors_of(Seat)[0]
        highest = chair.mesh.positions[chair.mesh.positions[:, 2].argmax()]
        over_back, over_seat = tops(coat.mesh, np.array([highest[:2], seat.position[:2]]))
        assert highest[2] - 0.01 < over_back < highest[2] + 0.18
        assert over_seat < 0 < coat.bounds[0][2]


def test_a_coat_lies_on_a_seat_without_a_back():
    rng, finishes = kit(0)
    stool = build_furniture("stool", rng, finishes)
    assert coat_over_back(rng, finishes, stool).bounds[1][2] == pytest.approx(stool.bounds[1][2], abs=0.05)
