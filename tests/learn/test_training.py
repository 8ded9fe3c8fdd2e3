import pytest

from tests.exporters.awkward import write_awkward
from theodore_gen import TheodoreError, train


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"model": "yolo"}, "no model 'yolo'"),
        ({"recipe": "paper"}, "--recipe is for ssd"),
        ({"model": "ssd", "size": 100}, "multiple of 32"),
        ({"model": "pspnet", "batch": 1}, "from 2"),
        ({"model": "ssd", "classes": "person,cat"}, "no class 'cat'"),
        ({"model": "ssd", "classes": "fridge"}, "shows no fridge"),
        ({"learning_rate": float("nan")}, "above 0"),
    ],
)
def test_a_mistake_is_named_before_anything_is_written(tmp_path, options, cause):
    with pytest.raises(TheodoreError, match=cause):
        train(write_awkward(tmp_path / "data", scenes=1), tmp_path / "run", **options)
    assert not (tmp_path / "run").exists()
