from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.rooms.furniture.probing import BUILDS, build, for_every_build, samples
from theodore_gen.materials.finishes import Finishes
from theodore_gen.rooms.furniture.catalogue import FURNITURE, build_furniture
from theodore_gen.rooms.furniture.lamps import switched_on
from theodore_gen.scene.classes import CLASSES

ANY_WIDTH_AND_DEPTH = [
    *("sofa", "corner_sofa", "bed", "single_bed", "care_bed", "dining_table", "coffee_table", "desk", "school_desk"),
    *("meeting_table", "display_table", "nightstand", "tv_stand", "sideboard", "dresser", "wardrobe", "bookcase"),
    *("filing_cabinet", "lockers", "shop_shelf", "shop_gondola", "kitchen_counter", "kitchen_island", "wall_cabinets"),
    *("reception_counter", "checkout", "vending_machine", "wall_shelf", "display_fridge", "ceiling_panel"),
]
ANY_WIDTH = ["bench", "waiting_seats", "round_table", "partition", "radiator", "whiteboard", "coat_rail", "wall_tv"]


def size(piece):
    low, high = piece.bounds
    return high - low


def test_every_kind_has_several_builds_and_every_class_more():
    assert all(len(entry.builders) >= 2 for entry in FURNITURE.values())
    builds = Counter(FURNITURE[kind].class_name for kind, _ in BUILDS)
    assert set(builds) <= {entry.name for entry in CLASSES}
    for class_name in ("chair", "table", "armchair", "tv", "wheeled_walker", "sofa", "bed", "fridge", "lamp"):
        assert builds[class_name] >= 6


@for_every_build()
def test_no_two_pieces_are_alike(kind, builder):
    looks = {(piece.mesh.vertices.tobytes(), piece.mesh.materials[0].palette) for piece in samples(kind, builder)}
    assert len(looks) > 1


@for_every_build()
def test_triangle_budget(kind, builder):
    budgets = {"shop_gondola": 2000, "corner_sofa": 2000, "wheelchair": 1300, "waiting_seats": 800}
    budget = budgets.get(kind) or {"chair": 700, "table": 700, "armchair": 1100}.get(FURNITURE[kind].class_name, 1500)
    assert max(len(piece.mesh.triangles) for piece in samples(kind, builder)) <= budget


@for_every_build(*ANY_WIDTH_AND_DEPTH, *ANY_WIDTH)
def test_a_wished_size_is_met(kind, builder):
    usual = size(samples(kind, builder)[0])
    for seed, (wider, deeper) in enumerate(((0.85, 0.97), (1.4, 1.1))):
        wish = usual[:2] * (wider, deeper)
        axes = 2 if kind in ANY_WIDTH_AND_DEPTH else 1
        assert size(build(kind, builder, seed, *wish.tolist()))[:axes] == pytest.approx(wish[:axes], abs=0.05)


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.sampled_from(BUILDS), st.integers(0, 999), st.none() | st.floats(0, 8), st.none() | st.floats(0, 3))
def test_any_wish_gives_a_finite_piece(chosen, seed, width, depth):
    piece = build(*chosen, seed, width, depth)
    assert np.isfinite(piece.mesh.vertices).all()
    assert all(getattr(anchor, name, 1) > 0 for anchor in piece.anchors for name in ("width", "depth"))


def test_the_same_seed_gives_the_same_piece_whatever_was_built_before():
    def built(kind):
        rng = np.random.default_rng(5)
        piece = build_furniture(kind, rng, Finishes(rng))
        return piece.mesh.vertices.tobytes(), [material.palette for material in piece.mesh.materials], piece.anchors

    assert [built(kind) for kind in FURNITURE] == [built(kind) for kind in reversed(FURNITURE)][::-1]


@for_every_build(*(kind for kind, entry in FURNITURE.items() if entry.class_name == "lamp"))
def test_only_a_lit_lamps_shade_glows_in_the_lights_hue(kind, builder):
    lamp = samples(kind, builder)[0]
    lit = switched_on(lamp, (4.0, 2.0, 0.0))
    assert not any(material.emission for material in lamp.mesh.materials)
    glowing = [material for material in lit.mesh.materials if material.emission]
    assert glowing
    assert all(
        not material.casts_shadow and material.palette[0][2] == 0 < material.palette[0][0] <= 1 for material in glowing
    )
    assert lit.anchors == lamp.anchors


def test_screens_are_sometimes_on_and_sometimes_off():
    rng = np.random.default_rng(0)
    finishes = Finishes(rng)
    sets = [build_furniture("tv", rng, finishes) for _ in range(20)]
    assert {any(material.emission for material in piece.mesh.materials) for piece in sets} == {True, False}
