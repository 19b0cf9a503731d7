"""The public `solve`, `solve_many` and `evaluate_moves`, which block on the default engine."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import replace
from functools import partial

from ..notation.arguments import GameLike, VariantLike, as_position, as_positions
from ..rules.position import Position
from ..rules.terms import Move
from ..support.batch import run_all, stop_of_this_task
from ..support.steps import finish
from .engine import default_engine
from .evaluation import Evaluation
from .limits import Limits
from .progress_bar import with_progress_bar
from .search.analysis import RootMoves
from .search.bounds import LOSS, NEVER, WIN, Bounds


def solve(
    position: GameLike,
    seconds: float | None = None,
    threads: int | None = None,
    book: bool = True,
    *,
    variant: VariantLike = None,
    progress: bool = True,
) -> Evaluation:
    """The value of a position for the player to move.

    If `seconds` run out, `plies` is None, and so is `result` unless it is proved. `threads` is all
    cores by default. A long solve shows a bar, unless `progress` is false.
    """
    limits = Limits(seconds=seconds, threads=threads, book=book)
    latest: deque[Bounds] = deque(maxlen=1)
    steps = default_engine().solve(as_position(position, variant), limits, latest.append)
    return finish(
        with_progress_bar(steps, lambda: _proved(*latest), seconds) if progress else steps
    )


def solve_many(
    positions: Iterable[GameLike],
    seconds: float | None = None,
    threads: int | None = None,
    book: bool = True,
    *,
    variant: VariantLike = None,
    executor: Executor | None = None,
    progress: bool = True,
) -> list[Evaluation]:
    """`solve` for each position, in their order. Each has the `seconds`.

    On an `executor` each takes one thread by default.
    """
    limits = Limits(seconds=seconds, threads=threads, book=book)
    limits = replace(limits, threads=limits.threads or (1 if executor else None))
    tasks = [partial(_solve_one, each, limits) for each in as_positions(positions, variant)]
    return run_all(tasks, executor, "position", progress)


def _solve_one(position: Position, limits: Limits) -> Evaluation:
    return finish(default_engine().solve(position, limits), stop_of_this_task())


def evaluate_moves(
    position: GameLike,
    seconds: float | None = None,
    threads: int | None = None,
    book: bool = True,
    *,
    variant: VariantLike = None,
    progress: bool = True,
) -> dict[Move, Evaluation]:
    """The value of every legal move for the player who makes it, counting that move.

    The moves share the `seconds`, and the easy ones are proved first.
    """
    limits = Limits(seconds=seconds, threads=threads, book=book)
    latest: deque[RootMoves] = deque(maxlen=1)
    steps = default_engine().evaluate_moves(as_position(position, variant), limits, latest.append)
    return finish(with_progress_bar(steps, lambda: _open(*latest), seconds) if progress else steps)


def _proved(bounds: Bounds | None = None) -> str:
    if bounds is None:
        return "Solving"
    for about, word in ((WIN, "win"), (LOSS, "loss")):
        if bounds.upper[about] < NEVER:
            return f"A {word} within {bounds.upper[about]} plies; finding the exact distance"
    no_win, no_loss = bounds.ruled_out(WIN), bounds.ruled_out(LOSS)
    return f"No win within {no_win} plies, no loss within {no_loss}"


def _open(moves: RootMoves | None = None) -> str:
    return f"Moves still to solve: {' '.join(moves.open_moves())}" if moves else "Solving"
