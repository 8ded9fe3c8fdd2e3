import pytest

from theodore_gen import cores, workers


@pytest.mark.parametrize(
    ("membership", "files", "quotas"),
    [
        ("0::/", {"cpu.max": "max 100000\n"}, []),
        ("0::/", {"cpu.max": "150000 100000\n"}, [1.5]),
        ("0::/slurm/job", {"slurm/cpu.max": "400000 100000\n", "slurm/job/cpu.max": "max 100000\n"}, [4]),
        (
            "3:cpu,cpuacct:/docker/a",
            {"cpu,cpuacct/cpu.cfs_quota_us": "200\n", "cpu,cpuacct/cpu.cfs_period_us": "100\n"},
            [2],
        ),
        ("3:cpu:/\n2:memory:/", {"cpu/cpu.cfs_quota_us": "-1\n", "cpu/cpu.cfs_period_us": "100000\n"}, []),
    ],
)
def test_quotas_of_control_groups(tmp_path, membership, files, quotas):
    for name, text in (files | {"membership": membership}).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    assert list(cores.cpu_quotas(tmp_path, tmp_path / "membership")) == quotas


def test_a_fraction_of_a_core_still_gives_one_worker(monkeypatch):
    monkeypatch.setattr(cores, "cpu_quotas", lambda: [0.3])
    assert cores.usable_cores() == 1


@pytest.mark.parametrize(
    ("membership", "name", "text", "limits"),
    [
        ("0::/job", "job/memory.max", "2000000000\n", [2e9]),
        ("0::/job", "job/memory.max", "max\n", []),
        ("3:cpu:/\n2:memory:/docker/a", "memory/memory.limit_in_bytes", "4096\n", [4096]),
    ],
)
def test_memory_limits_of_control_groups(tmp_path, membership, name, text, limits):
    (tmp_path / name).parent.mkdir()
    (tmp_path / name).write_text(text)
    (tmp_path / "membership").write_text(membership)
    assert list(cores.memory_limits(tmp_path, tmp_path / "membership")) == limits


def test_workers_default_to_what_slurm_grants_and_memory_holds(monkeypatch):
    monkeypatch.setattr(cores.os, "sched_getaffinity", lambda pid: range(32), raising=False)
    monkeypatch.setattr(cores, "cpu_quotas", list)
    monkeypatch.setenv("SLURM_CPUS_PER_TASK", "8")
    monkeypatch.setattr(workers, "usable_memory", lambda: 64e9)
    assert workers.worker_count(None, 100) == 8
    monkeypatch.setattr(workers, "usable_memory", lambda: 4e9)
    assert (workers.worker_count(None, 100), workers.worker_count(12, 100)) == (5, 12)
