import pytest
from pydantic import ValidationError

from theodore_gen.errors import TheodoreError
from theodore_gen.randomness import Streams
from theodore_gen.rooms.build import build_room
from theodore_gen.rooms.config import RoomsConfig


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"kinds": {"ofice": 1}}, "did you mean 'office'"),
        ({"kinds": {"office": 0}}, "at least one kind of room"),
        ({"kinds": {}}, "at least one kind of room"),
        ({"kinds": {"office": -1}}, "greater than or equal to 0"),
        ({"kinds": {"office": 1e308, "shop": 1e308}}, "less than or equal"),
        ({"plans": {"Z": 1}}, "choose from rectangle, L, T, U"),
        ({"plans": {"U": 1}, "area": [10, 20]}, "at least 28 square metres"),
        ({"area": 5}, "10 to 200 square metres"),
        ({"area": [50, 20]}, "from low to high"),
        ({"ceiling": [2.0, 3.0]}, "2.3 to 5 m"),
        ({"classes": {"person": 2}}, "no class of furnishing"),
        ({"classes": {"chair": 50}}, "less than or equal to 5"),
        ({"clutter": float("nan")}, "finite"),
        ({"infrared": 1.5}, "less than or equal to 1"),
    ],
)
def test_impossible_settings_are_refused_with_the_remedy(fields, message):
    with pytest.raises(ValidationError, match=message):
        RoomsConfig(**fields)


def test_the_order_of_weights_means_nothing():
    first, second = RoomsConfig(kinds={"shop": 1, "office": 2}), RoomsConfig(kinds={"office": 2, "shop": 1})
    assert first.model_dump_json() == second.model_dump_json()


def test_a_config_survives_its_own_json():
    config = RoomsConfig(area=30, classes={"bed": 0})
    assert RoomsConfig.model_validate_json(config.model_dump_json()) == config


def test_a_ceiling_below_the_camera_is_refused():
    with pytest.raises(TheodoreError, match="Lower the camera"):
        build_room(RoomsConfig(ceiling=2.5), Streams(0, 0), min_ceiling=3.0)
