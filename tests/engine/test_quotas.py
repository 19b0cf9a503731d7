"""Threads and the table under a container's, JupyterHub's or an administrator's limits."""

import os

import pytest

import tiltfour_widget as t4
from tiltfour_widget.engine.search.table import shared_table
from tiltfour_widget.engine.search.workers import default_threads
from tiltfour_widget.support import quotas

GIB = 1 << 30
V1 = "4:memory:/docker/a\n2:cpu,cpuacct:/docker/a\n1:name=systemd:/docker/a\n"
V1_CPU = {"cpu/cpu.cfs_period_us": "100000\n"}


@pytest.fixture
def limited(tmp_path, monkeypatch):
    """On a machine with 16 cores. Gives the threads, and the most MiB for the table."""

    def forget():
        quotas._cgroup.cache_clear()
        t4.set_table_size()

    def limited(memberships="", files=(), **variables):
        for name, text in {"self": memberships, **dict(files)}.items():
            (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name).write_text(str(text))
        for name, value in variables.items():
            monkeypatch.setenv(name, str(value))
        forget()
        return default_threads(), shared_table()._largest

    for name in "CPU_LIMIT", "MEM_LIMIT", "TILTFOUR_THREADS", "TILTFOUR_TABLE_MIB":
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(16), raising=False)
    monkeypatch.setattr(quotas, "_MEMBERSHIPS", tmp_path / "self")
    monkeypatch.setattr(quotas, "_CGROUPS", tmp_path)
    yield limited
    forget()


@pytest.mark.parametrize(
    ("memberships", "files", "expected"),
    [
        ("", {}, (16, 256)),
        ("0::/\n", {"cpu.max": "max 100000\n", "memory.max": "max\n"}, (16, 256)),
        ("0::/\n", {"cpu.max": "250000 100000\n", "memory.max": GIB}, (2, 128)),
        ("0::/\n", {"cpu.max": "50000 100000\n", "memory.max": 1 << 20}, (1, 4)),
        (
            "0::/hub.slice/ada:1\n",
            {
                "hub.slice/cpu.max": "400000 100000",
                "hub.slice/ada:1/cpu.max": "800000 100000",
                "hub.slice/memory.max": 8 * GIB,
                "hub.slice/ada:1/memory.high": GIB // 2,
                "other.slice/memory.max": 1,
            },
            (4, 64),
        ),
        (
            V1,
            V1_CPU | {"cpu/cpu.cfs_quota_us": 300000, "memory/memory.limit_in_bytes": GIB},
            (3, 128),
        ),
        (
            V1,
            V1_CPU | {"cpu/cpu.cfs_quota_us": -1, "memory/memory.limit_in_bytes": 2**63 - 4096},
            (16, 256),
        ),
        ("0::/\nnonsense", {"cpu.max": "1 0", "memory.max": "lots"}, (16, 256)),
    ],
)
def test_a_control_group_and_those_above_it_set_limits(limited, memberships, files, expected):
    assert limited(memberships, files) == expected


@pytest.mark.parametrize(
    ("variables", "expected"),
    [
        ({"CPU_LIMIT": "0.5", "MEM_LIMIT": GIB // 2}, (1, 64)),
        ({"CPU_LIMIT": "64.0", "MEM_LIMIT": 64 * GIB}, (4, 128)),
        ({"CPU_LIMIT": "nan", "MEM_LIMIT": "", "TILTFOUR_THREADS": " "}, (4, 128)),
        ({"CPU_LIMIT": 1, "TILTFOUR_THREADS": 6, "TILTFOUR_TABLE_MIB": 1000}, (6, 1000)),
    ],
)
def test_jupyterhub_may_lower_them_and_an_administrator_decides(limited, variables, expected):
    files = {"cpu.max": "400000 100000", "memory.max": GIB}
    assert limited("0::/", files, **variables) == expected


def test_a_size_that_code_asks_for_holds(limited):
    limited(TILTFOUR_TABLE_MIB=8)
    assert shared_table().megabytes == 8
    t4.set_table_size(512)
    assert (shared_table().megabytes, shared_table()._largest) == (16, 512)


@pytest.mark.parametrize("name", ["TILTFOUR_THREADS", "TILTFOUR_TABLE_MIB"])
@pytest.mark.parametrize("value", ["0", "-2", "1.5", "64M", "²", "9" * 5000])
def test_a_wrong_setting_is_named(limited, name, value):
    with pytest.raises(ValueError, match=f"{name} must be a whole number from"):
        limited(**{name: value})
