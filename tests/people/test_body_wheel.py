import hashlib
import os
import zipfile

import pytest

from theodore_gen.errors import TheodoreError
from theodore_gen.people.body import wheel
from theodore_gen.people.body.makehuman import makehuman


@pytest.fixture
def shelf(tmp_path, monkeypatch):
    """An empty cache, and a folder that is pip's only source."""
    folder = tmp_path / "shelf"
    folder.mkdir()
    for name in [name for name in os.environ if name.startswith("PIP_")]:
        monkeypatch.delenv(name)
    monkeypatch.delenv(wheel.VARIABLE, raising=False)
    monkeypatch.setenv("THEODORE_CACHE", str(tmp_path / "my cachè"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", folder.as_uri())
    return folder


def put_wheel(folder):
    path = folder / wheel.FILE_NAME
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("anny-0.6.2.dist-info/METADATA", "Metadata-Version: 2.1\nName: anny\nVersion: 0.6.2\n")
        archive.writestr("anny-0.6.2.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
    return path


def trust(path, monkeypatch):
    monkeypatch.setattr(wheel, "SHA256", hashlib.sha256(path.read_bytes()).hexdigest())


def test_a_damaged_copy_is_replaced_and_a_sound_one_is_reused(shelf, monkeypatch):
    source = put_wheel(shelf)
    trust(source, monkeypatch)
    cached = wheel.cache_folder() / "downloads" / wheel.FILE_NAME
    cached.parent.mkdir(parents=True)
    cached.write_bytes(b"cut short")
    assert wheel.body_wheel().read_bytes() == source.read_bytes()
    source.unlink()
    assert wheel.body_wheel() == cached


def test_a_download_with_another_checksum_is_not_kept(shelf):
    put_wheel(shelf)
    with pytest.raises(TheodoreError, match="wrong checksum"):
        wheel.body_wheel()
    assert not list(wheel.cache_folder().rglob("*.whl"))


def test_a_failed_download_names_the_cause_and_the_remedy_in_one_line(shelf):
    with pytest.raises(TheodoreError, match=r"^[^\n]*No matching distribution[^\n]*THEODORE_BODY_WHEEL[^\n]*$"):
        wheel.body_wheel()


def test_the_users_own_wheel_is_checked_and_used_in_place(shelf, monkeypatch):
    monkeypatch.setenv(wheel.VARIABLE, str(shelf / wheel.FILE_NAME))
    with pytest.raises(TheodoreError, match="not a readable file"):
        wheel.body_wheel()
    own = put_wheel(shelf)
    with pytest.raises(TheodoreError, match="checksum"):
        wheel.body_wheel()
    trust(own, monkeypatch)
    assert wheel.body_wheel() == own


def test_a_baked_body_needs_no_wheel(tmp_path, monkeypatch):
    baked = makehuman()
    monkeypatch.setenv(wheel.VARIABLE, str(tmp_path / "absent.whl"))
    assert (makehuman.__wrapped__().average.positions == baked.average.positions).all()
