import math

import numpy as np
import pytest
import shapely
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from theodore_gen.errors import TheodoreError
from theodore_gen.rooms.config import SMALLEST_AREAS, RoomsConfig
from theodore_gen.rooms.footprint import Footprint, FootprintIndex
from theodore_gen.rooms.kinds import KINDS
from theodore_gen.rooms.outlines import draw_plan
from theodore_gen.rooms.plan import Plan
from theodore_gen.rooms.walkways import Walkways

SQUARE = np.array([(0.0, 0.0), (4, 0), (4, 4), (0, 4)])
footprints = st.builds(
    lambda x, y, width, depth, yaw: Footprint(x, y, width, depth, math.cos(yaw), math.sin(yaw)),
    *[st.floats(-3, 3)] * 2,
    *[st.floats(0.05, 1.5)] * 2,
    st.floats(-4, 4),
)


@settings(derandomize=True, deadline=None, max_examples=200)
@given(footprints, footprints)
def test_overlap_agrees_with_shapely(first, second):
    one, other = shapely.Polygon(first.corners()), shapely.Polygon(second.corners())
    assume(one.distance(other) > 1e-3 or one.buffer(-1e-3).intersects(other))
    index = FootprintIndex()
    index.add(first, None)
    assert first.overlaps(second) == index.hits(second) == one.intersects(other)


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.sampled_from(list(SMALLEST_AREAS)), st.sampled_from(list(KINDS)), st.floats(0, 1), st.integers(0), footprints)
def test_plans_have_the_area_and_shape_asked_for(shape, kind, share, seed, footprint):
    area = SMALLEST_AREAS[shape] + share * (200 - SMALLEST_AREAS[shape])
    plan = draw_plan(np.random.default_rng(seed), RoomsConfig(plans={shape: 1}, area=area), KINDS[kind], 3.2)
    floor, outline = shapely.Polygon(plan.corners), shapely.Polygon(footprint.corners())
    assert floor.is_valid and floor.exterior.is_ccw and floor.area == pytest.approx(area)
    assert len(plan.corners) == int({"rectangle": 4, "L": 6, "T": 8, "U": 8}.get(shape, shape.removeprefix("corners_")))
    assert ((plan.corners != np.roll(plan.corners, 1, axis=0)).sum(axis=1) == 1).all()
    assert 3.2 <= plan.height <= 5
    assert all(floor.contains(shapely.Point(wall.point(wall.length / 2, 0.01)[:2])) for wall in plan.walls)
    bays = [shapely.Polygon(bay.corners()) for bay in plan.bays]
    assert sum(bay.area for bay in bays) == pytest.approx(area, 1e-5)
    assert sum(bay.intersection(floor).area for bay in bays) == pytest.approx(area, 1e-5)
    assert plan.holds(footprint) == floor.contains(outline)


@pytest.mark.parametrize(
    ("corners", "message"),
    [
        (SQUARE[::-1], "counter-clockwise"),
        (SQUARE[:2], "three corners"),
        (SQUARE[[0, 1, 1, 2]], "each corner once"),
        (np.array([(0, 0), (6, 0), (6, 6), (2, 6), (2, -1), (0, -1)]), "cross"),
    ],
)
def test_a_polygon_that_is_no_plan_is_refused(corners, message):
    with pytest.raises(TheodoreError, match=message):
        Plan(corners, 2.5)


@pytest.mark.parametrize(("gap", "allowed"), [(0.0, False), (0.65, False), (0.85, True)])
def test_a_partition_must_leave_a_walkway(gap, allowed):
    walkways = Walkways(Plan(SQUARE, 2.5))
    walkways.enter_at((0.6, 0.6))
    assert walkways.block([Footprint(2.0, 2.0 - gap / 2, 0.05, 2.0 - gap / 2)]) == allowed
    assert walkways.leads_to(((3.4, 0.6), 0.0))
