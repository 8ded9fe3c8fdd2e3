"""What earlier releases stored still opens. The datasets here were written by those releases, and never change."""

import hashlib
import json
import shutil
from pathlib import Path

import pytest

import theodore_gen as tg


@pytest.fixture
def released(tmp_path):
    shutil.unpack_archive(Path(__file__).with_name("dataset-format-1.zip"), tmp_path / "data")
    return tg.open_dataset(tmp_path / "data")


def test_a_dataset_opens_whole_and_exports(released, tmp_path):
    assert [(frame.image.shape, frame.depth.shape) for frame in released] == [((48, 64, 3), (48, 64))] * 2
    assert tg.check(released, workers=1, progress=False).ok
    tg.export(released, tmp_path / "voc", "voc", workers=1)
    assert len(list((tmp_path / "voc").rglob("*.xml"))) == 2
    assert tg.report(released).stat().st_size


def test_its_config_still_loads_but_it_is_not_continued_with_other_scenes(released):
    with pytest.raises(tg.TheodoreError, match="content version: 1 in the dataset"):
        tg.generate(released.root, 4, config=tg.load_config(config=released.manifest.config), progress=False)


@pytest.mark.slow
def test_the_default_networks_have_the_weights_that_model_format_1_stores():
    pytest.importorskip("torch")
    from theodore_gen.learn.people.detector import PeopleNetwork
    from theodore_gen.panoroom.networks.default import DefaultNetwork

    def digest(network):
        shapes = sorted((name, list(tensor.shape)) for name, tensor in network.state_dict().items())
        return hashlib.sha256(json.dumps(shapes).encode()).hexdigest()[:16]

    assert (digest(PeopleNetwork()), digest(DefaultNetwork(False))) == ("6cb497eac0cece0b", "3f49d3860928301c")
