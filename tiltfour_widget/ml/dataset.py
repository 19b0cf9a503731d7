"""`dataset`: positions and the proved value of each move, as arrays to train on."""

import math
import random
from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ..players.roster import seed_or_random
from ..rules.position import Position
from ..rules.terms import Variant
from ..support.arguments import whole_number
from ..support.bars import new_bar
from ..support.batch import MOST_AT_ONCE, as_they_finish, check_executor
from .labelling import BATCH, Labelled, MoveLabel, labelled_batch
from .observation import ACTIONS, observe_all

_ILLEGAL = MoveLabel(-2, 0)  # below a loss, so that `max` and `argmax` pass it over


def dataset(
    n: int,
    seed: int | None = None,
    *,
    variant: Variant | str = Variant.TILT,
    mirror: bool = False,
    executor: Executor | None = None,
    progress: bool = True,
) -> dict[str, NDArray[Any]]:
    """`n` positions from random play, none the same as another or as its mirror image.

    Gives `observe`'s two arrays, each action's `value` for the mover (1, 0 or -1, and -2 if it is
    illegal) and `plies` to the end, and each `position` as text. With `mirror`, each row is
    followed by its mirror image. Positions that are slow to prove are left out.
    """
    count, variant = whole_number("n", n, 1, MOST_AT_ONCE), Variant(variant)
    rng = random.Random(f"dataset {seed_or_random(seed)}")
    if mirror not in (True, False):
        raise TypeError(f"mirror must be True or False, not {mirror!r:.40}")
    check_executor(executor)  # before a bar shows
    with new_bar(total=count, unit="position", disable=not progress) as bar:
        rows = _distinct(count, variant, rng, executor, lambda done: bar.update(done - bar.n))
    if mirror:
        rows = [each for row in rows for each in (row, row.mirror())]
    return _as_arrays(rows, variant)


def _distinct(
    count: int,
    variant: Variant,
    rng: random.Random,
    executor: Executor | None,
    report: Callable[[int], None],
) -> list[Labelled]:
    """The first `count` of the batches that `rng` deals, in whatever order those are finished."""
    rows: list[Labelled] = []
    seen: set[Position] = set()
    while len(rows) < count:
        batches = math.ceil((count - len(rows)) / BATCH)
        tasks = [partial(labelled_batch, variant, rng.getrandbits(64)) for _ in range(batches)]
        early: dict[int, list[Labelled]] = {}
        due = 0
        with closing(as_they_finish(tasks, executor)) as finished:
            for index, batch in finished:
                early[index] = batch
                while due in early:
                    for row in early.pop(due):
                        if row.position not in seen:
                            seen |= {row.position, row.position.mirror()}
                            rows.append(row)
                    due += 1
                report(min(len(rows), count))
    return rows[:count]


def _as_arrays(rows: Sequence[Labelled], variant: Variant) -> dict[str, NDArray[Any]]:
    values = np.array([[row.values.get(m, _ILLEGAL) for m in ACTIONS] for row in rows], np.int8)
    return {
        **observe_all([row.position for row in rows], variant),
        "value": values[..., 0].copy(),
        "plies": values[..., 1].copy(),
        "position": np.array([str(row.position) for row in rows]),
    }
