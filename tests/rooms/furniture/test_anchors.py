"""People sit, lie, lean and grip by anchors, so each is measured against its mesh."""

import numpy as np
import pytest

from tests.rooms.furniture.probing import DOWN, Caster, build, for_every_build, levels, reach, samples, spread
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.rooms.furniture.table_parts import KNEE_DEPTH
from theodore_gen.scene.anchors import Berth, Bulb, Desk, Grip, Hook, Seat, Station, Surface

FORWARD, BACKWARD = (0, 1, 0), (0, -1, 0)


def kinds_of(*class_names):
    return [kind for kind, entry in FURNITURE.items() if entry.class_name in class_names]


def check_seat(piece, seat):
    # Slats have gaps, so the highest of a few neighbouring rays counts.
    assert levels(piece, seat, spread(0.04, 3), spread(0.04, 3)).max() == pytest.approx(0, abs=0.017), "height"
    assert levels(piece, seat, spread(min(0.3, 0.6 * seat.width)), spread(0.5 * seat.depth), 0.6).max() < 0.05, "free"
    edge = reach(piece, seat, [0], [seat.depth / 2 + 0.1], np.linspace(-0.08, -0.005, 16), BACKWARD).min()
    assert edge == pytest.approx(0.1, abs=0.035), "front edge"
    if seat.back_height:
        check_backrest(piece, seat)
    if seat.arm_height:
        for side in (1, -1):
            xs = side * (seat.width / 2 + np.linspace(-0.02, 0.2, 45))
            assert levels(piece, seat, xs, [0], 0.4).max() == pytest.approx(seat.arm_height, abs=0.02), "arm"


def check_backrest(piece, seat):
    heights = np.linspace(0.12, seat.back_height + 0.2, 100)
    distances = reach(piece, seat, spread(0.2, 21), [0], heights, BACKWARD).reshape(21, -1).min(axis=0)
    off_plane = distances - seat.depth / 2 - heights * np.tan(seat.recline)
    assert off_plane.min() == pytest.approx(0, abs=0.03), "backrest's face"
    assert heights[np.isfinite(distances)].max() == pytest.approx(seat.back_height, abs=0.035), "backrest's top"


def check_desk(piece, desk):
    assert levels(piece, desk, [0], [0.02, desk.depth - 0.03], 0.2) == pytest.approx(0, abs=0.005), "top"
    assert levels(piece, desk, [0], [-0.025], 0.2) < -0.3, "edge"
    height = desk.position[2]
    xs, knees = spread(desk.width - 0.01, 25), np.linspace(0.13, desk.clearance - 0.005, 12) - height
    assert reach(piece, desk, xs, [-0.2], knees, FORWARD).min() > 0.2 + KNEE_DEPTH, "knee room"
    underside = reach(piece, desk, xs, [-0.2], [desk.clearance + 0.004 - height], FORWARD)
    assert underside.min() < 0.2 + desk.depth, "clearance is understated"
    assert desk.width >= 0.45
    assert desk.clearance >= 0.58


def check_berth(piece, berth):
    body = levels(piece, berth, spread(0.3), np.linspace(0.5 - berth.length / 2, berth.length / 2 - 0.1, 30))
    assert np.median(body) == pytest.approx(0, abs=0.02)
    assert body.max() < 0.025
    assert body.min() > -0.08


def check_surface(piece, surface):
    xs, ys = spread(surface.width - 0.01, 6) + 0.002, spread(surface.depth - 0.01, 6) + 0.002
    assert levels(piece, surface, xs, ys, surface.headroom - 0.004) == pytest.approx(0, abs=0.005)


def check_station(piece, station):
    assert station.position[2] == 0
    assert np.isinf(reach(piece, station, spread(0.3), spread(0.3), [2.5], DOWN)).all(), "the spot is taken"
    if FURNITURE[piece.name.replace(" ", "_")].mount == "floor":
        ahead = reach(piece, station, spread(0.5, 21), [0], np.linspace(0.02, station.heights[1], 90), FORWARD)
        assert ahead.min() == pytest.approx(station.distance, abs=0.07)


def check_grip(piece, grip):
    assert levels(piece, grip, spread(grip.span, 2), [0], 0.1) == pytest.approx(0.018, abs=0.008)
    assert grip.position[1] < 0.05
    assert grip.yaw == 0
    assert 0.78 < grip.position[2] < 1.1


def check_hook(piece, hook):
    assert levels(piece, hook, [0.001], [0], 0.02) == pytest.approx(0, abs=0.005)


def check_bulb(piece, bulb):
    """Light must get out past the parts that cast shadows."""
    mesh = piece.mesh
    opaque = np.array([material.casts_shadow for material in mesh.materials])[mesh.material_ids]
    directions = np.random.default_rng(0).normal(size=(300, 3))
    directions[:, 2] = -np.abs(directions[:, 2]) if bulb.downwards else directions[:, 2]
    distances, _ = Caster(mesh.positions, mesh.triangles[opaque]).cast(bulb.position, directions)
    assert np.isinf(distances).mean() > 0.55


CHECKS = {
    Seat: check_seat,
    Desk: check_desk,
    Berth: check_berth,
    Surface: check_surface,
    Station: check_station,
    Grip: check_grip,
    Hook: check_hook,
    Bulb: check_bulb,
}
NEEDED = {
    Seat: [*kinds_of("chair", "armchair", "sofa"), "bench", "pouf"],
    Desk: ["dining_table", "round_table", "desk", "school_desk", "meeting_table"],
    Berth: kinds_of("bed"),
    Surface: [*(kind for kind in kinds_of("table") if kind != "display_table"), "nightstand", "tv_stand", "sideboard"],
    Station: [
        *kinds_of("fridge"),
        "bookcase",
        "shop_shelf",
        "shop_gondola",
        "kitchen_counter",
        "whiteboard",
        "checkout",
    ],
    Grip: ["wheeled_walker", "trolley", "pushchair", "wheelchair"],
    Hook: ["coat_rail"],
    Bulb: kinds_of("lamp"),
}


@for_every_build()
def test_anchors_are_there_and_agree_with_the_mesh(kind, builder):
    for piece in samples(kind, builder):
        assert {sort for sort, kinds in NEEDED.items() if kind in kinds} <= {type(anchor) for anchor in piece.anchors}
        for anchor in piece.anchors:
            CHECKS[type(anchor)](piece, anchor)


@for_every_build()
def test_anchors_agree_with_the_mesh_at_wished_sizes(kind, builder):
    low, high = samples(kind, builder)[0].bounds
    for seed, factors in enumerate(((0.7, 0.9), (1.8, 1.2))):
        piece = build(kind, builder, seed, *((high - low)[:2] * factors).tolist())
        for anchor in piece.anchors:
            CHECKS[type(anchor)](piece, anchor)


@for_every_build("desk", "school_desk")
def test_desks_are_used_from_the_front(kind, builder):
    for piece in samples(kind, builder):
        for desk in piece.anchors_of(Desk):
            assert desk.forward == pytest.approx((0, -1))


@for_every_build("sofa", "corner_sofa")
def test_a_long_sofa_seats_several_and_sleeps_one(kind, builder):
    piece = build(kind, builder, 0, width=2.8)
    assert len(piece.anchors_of(Seat)) >= 3
    assert piece.anchors_of(Berth)


@for_every_build("wheelchair")
def test_foot_rests_are_a_decimetre_above_the_floor(kind, builder):
    for piece in samples(kind, builder):
        (seat,) = piece.anchors_of(Seat)
        rests = levels(piece, seat, [-0.1, 0.1], [seat.depth / 2 + 0.18]) + seat.position[2]
        assert rests == pytest.approx(0.10, abs=0.002)


@for_every_build("wheeled_walker")
def test_a_walker_leaves_room_for_its_users_legs(kind, builder):
    for piece in samples(kind, builder):
        (grip,) = piece.anchors_of(Grip)
        shins = np.linspace(0.03, 0.5, 20) - grip.position[2]
        assert reach(piece, grip, spread(0.3), [-0.4], shins, FORWARD).min() > 0.5
