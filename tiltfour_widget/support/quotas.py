"""How many cores and how much memory this process may use, on a machine that it may share."""

import math
import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

_MEMBERSHIPS, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """A quota of 1.5 cores counts as one, as a second thread would only get the first throttled."""
    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return max(int(min(own or 1, _cgroup_cores(), _number(os.environ.get("CPU_LIMIT")))), 1)


def usable_bytes() -> float:
    """Infinite where nothing sets a limit."""
    return min(_cgroup_bytes(), _number(os.environ.get("MEM_LIMIT")))


def whole_variable(name: str, least: int, most: int) -> int | None:
    """One of our own environment variables, or None if it is not set."""
    if not (text := os.environ.get(name, "").strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {text!r:.40}")
    return int(text)


@cache
def _cgroup_cores() -> float:
    quotas = [_read(folder / "cpu.max").split() for folder in _cgroup_folders("")]
    quotas += [
        [_read(folder / f"cpu.cfs_{name}_us") for name in ("quota", "period")]
        for folder in _cgroup_folders("cpu")
    ]
    periods = [(_number(each[0]), _number(each[1])) for each in quotas if len(each) == 2]
    return min((quota / whole for quota, whole in periods if whole < math.inf), default=math.inf)


@cache
def _cgroup_bytes() -> float:
    files = [folder / f"memory.{end}" for folder in _cgroup_folders("") for end in ("max", "high")]
    files += [folder / "memory.limit_in_bytes" for folder in _cgroup_folders("memory")]
    return min((_number(_read(file)) for file in files), default=math.inf)


def _cgroup_folders(controller: str) -> Iterator[Path]:
    """This process's group and all above it, whose limits hold too. Version 2 has no controller.

    In a container the group's own folder may be mounted as the topmost.
    """
    for line in _read(_MEMBERSHIPS).splitlines():
        controllers, _, group = line.partition(":")[2].partition(":/")
        if controller in controllers.split(","):
            path = PurePosixPath(group)
            yield from (_CGROUPS / controller / each for each in (path, *path.parents))


def _read(file: Path) -> str:
    with suppress(OSError):
        return file.read_text(encoding="utf-8", errors="replace")
    return ""


def _number(text: str | None) -> float:
    """Other programs write these, and say "max", -1, 0 or nothing for no limit."""
    with suppress(ValueError):
        if (number := float(text or "")) > 0:
            return number
    return math.inf
