"""How many cores and how much memory this process may use, on a machine that it may share."""

import math
import os
from contextlib import suppress
from functools import cache
from pathlib import Path

_MEMBERSHIPS, _CGROUPS = Path("/proc/self/cgroup"), Path("/sys/fs/cgroup")


def usable_cores() -> int:
    """A quota of 1.5 cores counts as one, as a second thread would only get the first throttled.

    loky's count rounds up, and misses a group below the topmost, such as systemd gives each user.
    """
    own = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    groups = _cgroup("", "cpu.max"), _cgroup("cpu", "cpu.cfs_quota_us", "cpu.cfs_period_us")
    return max(int(min(own or 1, *groups, _limit(os.environ.get("CPU_LIMIT", "")))), 1)


def usable_bytes() -> float:
    """Infinite where nothing sets a limit."""
    files = ("", "memory.max"), ("", "memory.high"), ("memory", "memory.limit_in_bytes")
    return min(_limit(os.environ.get("MEM_LIMIT", "")), *(_cgroup(*each) for each in files))


def whole_variable(name: str, least: int, most: int) -> int | None:
    """One of our own environment variables, or None if it is not set."""
    if not (text := os.environ.get(name, "").strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 10 and least <= int(text) <= most):
        raise ValueError(f"{name} must be a whole number from {least} to {most}, not {text!r:.40}")
    return int(text)


@cache
def _cgroup(controller: str, *names: str) -> float:
    """The lowest limit in these files, of our group or one above. Version 2 has no controller."""
    lowest = math.inf
    with suppress(OSError):
        for line in _MEMBERSHIPS.read_text("utf-8", "replace").splitlines():
            controllers, _, group = line.partition(":")[2].partition(":/")
            if controller in controllers.split(","):
                for folder in Path(group), *Path(group).parents:
                    with suppress(OSError):  # a container shows its own group as the topmost
                        files = (_CGROUPS / controller / folder / name for name in names)
                        lowest = min(lowest, _limit(" ".join(map(Path.read_text, files))))
    return lowest


def _limit(text: str) -> float:
    """An amount, or a quota and its period. Others write "max", -1, 0 or nothing for no limit."""
    with suppress(ValueError, ZeroDivisionError):
        amount, period, *_ = *map(float, text.split()), 1
        if amount > 0:
            return amount / period
    return math.inf
