import pytest

from tests.exporters.awkward import write_awkward
from theodore_exporters import export


@pytest.fixture(scope="session")
def awkward(tmp_path_factory):
    """Shared, so no test may change it."""
    return write_awkward(tmp_path_factory.mktemp("awkward") / "Räume 1")


@pytest.fixture
def out(tmp_path):
    return tmp_path / "Übung 2"


@pytest.fixture
def exported(awkward, out):
    def run(format, **options):
        export(awkward, out, format, **options)
        return out

    return run
