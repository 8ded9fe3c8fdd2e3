import itertools
import pickle

import numpy as np
import pytest

from theodore_gen.assets.bodies.inert_pickle import pickled_arrays
from theodore_gen.assets.stores import UnreadableError


@pytest.mark.parametrize("protocol", range(6))
def test_arrays_come_back_in_every_order_of_their_axes(protocol):
    for axes in itertools.permutations(range(3)):
        array = np.arange(24.0).reshape(2, 3, 4).transpose(axes)
        assert np.array_equal(pickled_arrays(pickle.dumps({"a": array}, protocol), ["a"])["a"], array)


@pytest.mark.parametrize("content", [b"", b"<!DOCTYPE html>", b"version https://git-lfs", pickle.dumps({}, 2)[:-1]])
def test_a_failed_download_is_called_that(content):
    with pytest.raises(UnreadableError, match="Download it again"):
        pickled_arrays(content, ["a"])
