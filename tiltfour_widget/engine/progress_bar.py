"""A bar for the default engine's searches that take long enough to need one."""

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

from ..support.bars import new_bar
from ..support.steps import Steps
from .search.workers import DEFAULT_POOL

T = TypeVar("T")

_QUIET_SECONDS = 2.0
_SHORTEST_SHOWING = 0.75  # importing tqdm just before a deadline would overrun it


def with_progress_bar(
    steps: Steps[T], describe: Callable[[], str], seconds: float | None = None
) -> Steps[T]:
    """`seconds` is the longest that the steps will take."""
    bar: Any = None
    started, nodes_before = time.monotonic(), DEFAULT_POOL.nodes
    latest = math.inf if seconds is None else seconds - _SHORTEST_SHOWING
    try:
        while True:
            try:
                delay = next(steps)
            except StopIteration as end:
                result: T = end.value
                return result
            if bar is not None:
                bar.set_description_str(describe(), refresh=False)
                bar.update(DEFAULT_POOL.nodes - nodes_before - bar.n)
            elif _QUIET_SECONDS < time.monotonic() - started < latest:
                bar = _counter(describe())
            yield delay
    finally:
        steps.close()
        if bar is not None:
            bar.close()


def _counter(description: str) -> Any:
    layout = "{desc} [{n_fmt} positions, {elapsed}]"
    return new_bar(desc=description, bar_format=layout, unit_scale=True, miniters=0)
