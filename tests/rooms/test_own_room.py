"""The user's room, as the config describes it."""

import math
import re
from pathlib import Path

import numpy as np
import pytest
import shapely
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from theodore_gen import TheodoreError, load_config
from theodore_gen.pipeline.film import Shoot
from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.clutter.catalogue import CLUTTER
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.rooms.furniture.catalogue import FURNITURE
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.own.camera_place import CameraPlace

BOX = {"floor": [[0, 0], [6, 0], [6, 4], [0, 4]], "ceiling": 2.6}
SLIT = [[0, 0], [6, 0], [6, 4], [3.1, 4], [3.1, 1.5], [2.9, 1.5], [2.9, 4], [0, 4]]


def room_of(scene=0, camera=None, kind="office", **own):
    config = RoomsConfig(kinds={kind: 1}, clutter=0, own=BOX | own)
    return build_room(config, Streams(0, scene), camera=camera)


def named(room, name):
    return [instance for instance in room.instances if instance.piece.name == name]


@pytest.mark.parametrize(
    "floor",
    [
        BOX["floor"][::-1],
        [*BOX["floor"], [0, 0]],
        [[3, 0], [6, 0], [6, 0], [6, 4], [0, 4], [0, 0]],
    ],
)
def test_an_outline_means_the_same_however_it_is_written(floor):
    room, clean = room_of(floor=floor), room_of()
    assert room.floor.tolist() == clean.floor.tolist() and sorted(room.floor.tolist()) == sorted(BOX["floor"])
    assert [each.placement for each in room.instances] == [each.placement for each in clean.instances]
    assert room.ceiling_height == 2.6


@pytest.mark.parametrize("scene", range(4))
def test_doors_windows_and_furniture_are_where_they_were_measured(scene):
    desk = {"kind": "desk", "at": [3, 2], "facing": 180, "width": 1.5, "depth": 0.7, "height": 0.74}
    room = room_of(
        scene,
        doors=[{"at": [1, -0.1], "width": 1.0, "open": True}, {"at": [6, 3], "open": False}],
        windows=[{"at": [2, 4], "width": 2, "sill": 1.0, "head": 2.2}],
        furniture=[desk | {"chairs": "office_chair", "computers": True}, {"kind": "bookcase", "at": [4, 0]}],
        furnish=False,
    )
    (doorway,), (closed,), (view,) = room.doorways, named(room, "closed door"), named(room, "view")
    assert (*doorway.position, doorway.width, *doorway.forward) == pytest.approx((1, 0, 0, 1, 0, 1))
    assert closed.placement.position == pytest.approx((6, 3, 0))
    assert np.ravel(view.world_mesh().bounds())[[0, 2, 3, 5]] == pytest.approx((1, 1, 3, 2.2), abs=0.011)
    (table,), (bookcase,) = named(room, "desk"), named(room, "bookcase")
    assert np.ravel(table.world_mesh().bounds()) == pytest.approx((2.65, 1.25, 0, 3.35, 2.75, 0.74), abs=1e-4)
    assert table.placement.forward == pytest.approx((-1, 0))
    assert bookcase.placement.forward == pytest.approx((0, 1)) and 0 < bookcase.world_mesh().bounds()[0][1] < 0.1
    assert {each.piece.name for each in room.instances if each.piece.class_name in ("table", "chair")} == {
        "desk",
        "office chair",
    }
    assert named(room, "monitor") and room.sittings


def test_an_empty_list_means_none_and_null_means_drawn():
    closed, drawn = room_of(doors=[], windows=[], kind="living_room"), room_of(kind="living_room")
    assert not {"door", "background"} & {each.piece.class_name for each in closed.instances} and closed.sittings
    assert {"door", "background"} <= {each.piece.class_name for each in drawn.instances}


@pytest.mark.slow
@pytest.mark.parametrize("kind", [kind for kind in (*FURNITURE, *CLUTTER) if not kind.startswith("hanging_")])
def test_every_kind_can_be_fixed(kind):
    room = room_of(furniture=[{"kind": kind, "at": [3, 0.2]}], furnish=False, doors=[], windows=[], ceiling=3.2)
    low, high = room.instances[0].world_mesh().bounds()
    assert room.instances[0].piece.name == kind.replace("_", " ")
    assert (low >= -1e-4).all() and (high <= (6, 4, 3.2)).all()


def test_nothing_is_placed_round_a_given_camera():
    for scene in range(4):
        room = room_of(scene, CameraPlace((0.4, 3.6), (1.6, 1.6)), "shop", doors=[], windows=[])
        tall = [shapely.Polygon(each.outline) for each in room.obstacles if each.top > 1.25 and each.bottom < 1.9]
        assert tall and shapely.union_all(tall).distance(shapely.Point(0.4, 3.6)) > 0.35


@pytest.mark.parametrize(("lens", "axis"), [("equidistant", (0, -1, 0)), ("equirectangular", (0, 0, 1))])
def test_the_camera_hangs_still_where_it_was_put(lens, axis):
    camera = {"lens": lens, "position": [1.5, 3], "height": 2.55, "heading": 30, "tilt": 0}
    path = Shoot(load_config(config={"rooms": {"own": BOX}, "camera": camera}, size=64, people=0), 0).path
    assert path.at(0).position.tolist() == path.at(9).position.tolist() == [1.5, 3, 2.55]
    assert path.world_from_camera @ axis == pytest.approx((math.sqrt(3) / 2, 0.5, 0))


@pytest.mark.parametrize(
    ("own", "camera", "message"),
    [
        (BOX, {"position": [7, 2]}, "is not inside the room"),
        (BOX | {"furniture": [{"kind": "pillar", "at": [3, 2]}]}, {"position": [3, 2]}, "inside furniture item 1"),
        (BOX, {"height": 2.6}, "at most 2.58 m"),
        (None, {"position": [0, 0]}, "the same in every scene"),
    ],
)
def test_a_camera_that_does_not_fit_is_refused(own, camera, message):
    with pytest.raises(TheodoreError, match=message):
        load_config(config={"rooms": {"own": own}, "camera": camera})


def test_the_example_in_the_docs_is_a_room():
    page = (Path(__file__).parents[2] / "docs" / "rooms.md").read_text(encoding="utf-8")
    config = load_config(
        config=yaml.safe_load(page.partition("## Your own room")[2].split("```")[1].removeprefix("yaml"))
    )
    room = build_room(config.rooms, Streams(0, 0), camera=config.camera_place)
    assert len(room.floor) == 5 and all(named(room, name) for name in ("desk", "sofa", "tv", "whiteboard", "pillar"))


@settings(derandomize=True, deadline=None, max_examples=25)
@given(st.lists(st.floats(1.6, 7), min_size=3, max_size=14), st.floats(0, 6), st.sampled_from(list(KINDS)))
def test_any_simple_polygon_is_furnished_and_lit(radii, turn, kind):
    angles = turn + np.arange(len(radii)) * math.tau / len(radii)
    floor = 1.3 * np.array(radii)[:, None] * np.column_stack([np.cos(angles), np.sin(angles)])
    room, inside = room_of(kind=kind, floor=floor.tolist()), shapely.Polygon(floor).buffer(0.03)
    assert shapely.Polygon(room.floor).symmetric_difference(shapely.Polygon(floor)).area < 0.02
    assert room.lighting.lights and all(np.isfinite(light.intensity).all() for light in room.lighting.lights)
    for instance in room.instances:
        if instance.piece.class_name not in ("wall", "floor", "background", "door", "ceiling"):
            assert shapely.contains_xy(inside, instance.world_mesh().positions[:, :2]).all(), instance.piece.name


@pytest.mark.parametrize(
    ("own", "message"),
    [
        ({"floor": [[0, 0], [6, 4], [6, 0], [0, 4]]}, "cross or touch near (3, 2)"),
        ({"floor": [[0, 0], [600, 0], [600, 400]]}, "in metres"),
        ({"floor": [[0, 0], [1, 1], [2, 2]]}, "has 0 square metres"),
        ({"floor": [[0, 0], [40, 0], [40, 0.3], [0, 0.3]]}, "no floor left to walk on"),
        ({"floor": [[0, 0], [6, 0]]}, "at least 3"),
        ({"floor": [[0, 0], [6, 0, 1], [3, 3]]}, "`floor`, item 2: give a point as [x, y]"),
        ({"floor": [[math.cos(n), math.sin(n)] for n in range(5000)]}, "at most 200"),
        ({"ceiling": 260}, "`ceiling`: it should be less than or equal to 12"),
        ({"windws": []}, "Did you mean `windows`?"),
        (
            {"doors": [{"at": [1, 0], "widht": 1}]},
            "`doors`, item 1, `widht`: there is no such key. Did you mean `width`?",
        ),
        ({"doors": [{"width": 1}]}, "`at` is missing"),
        ({"doors": [[1, 0]]}, "takes the keys at, width, open"),
        ({"doors": [{"at": [3, 2]}]}, "Door 1 at (3, 2) is 2.00 m from the nearest wall"),
        ({"doors": [{"at": [0.1, 0], "width": 2}]}, "past the end of its wall"),
        ({"doors": [{"at": [2, 0]}, {"at": [2.5, 0]}]}, "overlaps door 2"),
        ({"doors": [{"at": [2, 0], "open": False}], "windows": [{"at": [2.5, 0]}]}, "overlaps window 1"),
        ({"floor": SLIT, "doors": [{"at": [2.9, 3], "open": True}]}, "cannot be open"),
        ({"floor": SLIT, "windows": [{"at": [2.9, 3]}]}, "another part of the room"),
        ({"windows": [{"at": [2, 0], "head": 2.7}]}, "below the ceiling"),
        ({"furniture": [{"kind": "dsk", "at": [3, 2]}]}, "did you mean 'desk'"),
        ({"furniture": [{"kind": "desk", "at": [9, 2]}]}, "reaches outside the floor"),
        ({"furniture": [{"kind": "desk", "at": [3, 2], "level": 1}]}, "does not hang on a wall"),
        ({"furniture": [{"kind": "office_chair", "at": [3, 2], "width": 3}]}, "cannot have a width of 3 m"),
        ({"furniture": [{"kind": "wardrobe", "at": [3, 2], "height": 2.9}]}, "under the ceiling"),
        ({"furniture": [{"kind": "sofa", "at": [3, 2], "chairs": "stool"}]}, "no places for `chairs`"),
        (
            {"furniture": [{"kind": "sofa", "at": [3, 2]}, {"kind": "desk", "at": [3, 2.2]}]},
            "overlaps furniture item 2",
        ),
        ({"furniture": [{"kind": "sofa", "at": [3, 0.5]}], "doors": [{"at": [3, 0]}]}, "blocks door 1"),
    ],
)
def test_an_impossible_room_is_refused_with_the_cause(own, message):
    with pytest.raises(TheodoreError, match=re.escape(message)):
        load_config(config={"rooms": {"own": BOX | own}})


def test_a_described_room_survives_its_own_json():
    config = RoomsConfig(own=BOX | {"doors": [{"at": [1, 0]}], "furniture": [{"kind": "desk", "at": [3, 2]}]})
    assert RoomsConfig.model_validate_json(config.model_dump_json()) == config
