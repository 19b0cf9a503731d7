"""A bar for solves that take long enough to need one."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .team import Team

_QUIET_SECONDS = 2.0
_SHORTEST_SHOWING = 0.5  # importing tqdm just before a deadline would overrun it


@contextmanager
def progress_bar(team: Team, describe: Callable[[], str], wanted: bool = True) -> Iterator[None]:
    bar: Any = None

    def update() -> None:
        nonlocal bar
        if bar is None:
            now = time.monotonic()
            if not team.started + _QUIET_SECONDS < now < team.deadline - _SHORTEST_SHOWING:
                return
            from tqdm.auto import tqdm

            layout = "{desc} [{n_fmt} positions, {elapsed}]"
            bar = tqdm(desc=describe(), bar_format=layout, unit_scale=True, leave=False, miniters=0)
        bar.set_description_str(describe(), refresh=False)
        bar.update(team.nodes - bar.n)

    if wanted:
        team.on_wait = update
    try:
        yield
    finally:
        if bar is not None:
            bar.close()
