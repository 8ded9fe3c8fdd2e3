import numpy as np

from theodore_gen.kernels import cache


def test_digest_follows_imports_and_nothing_else(tmp_path, monkeypatch):
    def digest(**sources):
        for name, text in sources.items():
            (package / f"{name}.py").write_text(text)
        return cache.source_digest.__wrapped__("theodore_gen.top")

    package = tmp_path / "theodore_gen"
    package.mkdir()
    monkeypatch.setattr(cache, "_SOURCE_ROOT", tmp_path)
    monkeypatch.setattr(cache, "_source_and_imports", cache._source_and_imports.__wrapped__)
    first = digest(top="from theodore_gen.middle import (\n a,\n)", middle="from theodore_gen import low", low="1")
    assert digest(unrelated="2") == first
    assert digest(low="2") != first


def test_arrays_are_baked_once_and_read_only(tmp_path, monkeypatch):
    def bake():
        calls.append(1)
        return {"squares": np.arange(5) ** 2}

    calls = []
    monkeypatch.setenv("THEODORE_CACHE", str(tmp_path / "größer cache"))
    for _ in range(2):
        squares = cache.cached_arrays("test", bake)["squares"]
        assert squares.tolist() == [0, 1, 4, 9, 16]
        assert not squares.flags.writeable
    assert len(calls) == 1
