import numpy as np
import pytest

from theodore_gen.materials.finishes import Finishes
from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.config import RoomsConfig
from theodore_gen.rooms.layout import HEADROOM
from theodore_gen.rooms.overhead import OVERHEAD
from theodore_gen.scene.mesh import merge

NAMES = {f"hanging {kind}" for kind in OVERHEAD}


def hanging(**settings):
    rooms = (build_room(RoomsConfig(kinds={"lobby": 1}, area=60, **settings), Streams(2, index)) for index in range(4))
    return [instance for room in rooms for instance in room.instances if instance.piece.name in NAMES]


@pytest.mark.parametrize("kind", OVERHEAD)
def test_it_reaches_from_the_ceiling_to_no_further_than_its_drop(kind):
    rng = np.random.default_rng(0)
    for drop in rng.uniform(0.4, 1.3, 25):
        low, high = merge(OVERHEAD[kind](rng, Finishes(rng), drop)).bounds()
        assert -drop - 1e-3 <= low[2] < -0.2 and -0.04 < high[2] < 2e-3


def test_people_pass_under_it():
    found = hanging(ceiling=2.8)
    assert found and all(each.placement.position[2] + each.piece.bounds[0][2] > HEADROOM for each in found)


@pytest.mark.parametrize("settings", [{"ceiling": 2.3}, {"clutter": 0}])
def test_low_and_tidy_rooms_have_none(settings):
    assert not hanging(**settings)
