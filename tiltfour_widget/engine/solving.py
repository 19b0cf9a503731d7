"""`solve` and `evaluate_moves`: proofs for as long as time allows, and then an estimate."""

import math
import time
from collections.abc import Iterable
from concurrent.futures import Executor
from contextlib import suppress
from functools import partial

from ..rules.position import Position, as_positions, checked_position
from ..rules.terms import Move, Variant
from ..support.arguments import check_seconds, whole_number
from ..support.batch import run_all
from ..support.stop import Stop
from .evaluation import Evaluation, ended, solved, unfinished
from .knowledge import LOSS, NEVER, WIN, Knowledge
from .progress_bar import progress_bar
from .ranking import Budget, Ranking, rank_moves
from .solver import Solver, in_tie_order
from .survey import Survey
from .team import OutOfTimeError

MOST_THREADS = 1024

_ESTIMATE_SHARE, _LONGEST_ESTIMATE_SECONDS = 0.1, 0.25
_OVERTIME_SECONDS = 0.015
_FIRST_TURN_NODES = 2_000


def solve(
    position: Position,
    seconds: float | None = None,
    threads: int | None = None,
    book: bool = True,
    *,
    progress: bool = True,
) -> Evaluation:
    """The value of a position for the player to move.

    If `seconds` run out, `result` is None and the rest says what is known. `threads` is all cores
    by default. A long solve shows a bar, unless `progress` is false.
    """
    check_limits(seconds, threads)
    if checked_position(position).outcome:
        return ended(position)
    solver = Solver.for_analysis(position.variant, Stop(), threads, book)
    return solve_with(solver, position, seconds, progress)


def solve_many(
    positions: Iterable[Position | str],
    seconds: float | None = None,
    threads: int | None = None,
    book: bool = True,
    *,
    variant: Variant | str = Variant.TILT,
    executor: Executor | None = None,
    progress: bool = True,
) -> list[Evaluation]:
    """`solve` for each position or text, in their order. Each has the `seconds`.

    On an `executor` each takes one thread by default.
    """
    check_limits(seconds, threads)
    one = partial(solve, seconds=seconds, threads=threads or (1 if executor else None), book=book)
    tasks = [partial(one, each, progress=False) for each in as_positions(positions, variant)]
    return run_all(tasks, executor, "position", progress)


def solve_until(
    position: Position, seconds: float, stop: Stop, threads: int | None = None
) -> Evaluation:
    """`solve` for a job: quiet, stoppable, and for a game that is not over."""
    return solve_with(Solver.for_analysis(position.variant, stop, threads), position, seconds)


def solve_with(
    solver: Solver, position: Position, seconds: float | None, progress: bool = False
) -> Evaluation:
    knowledge, deadline = Knowledge(position), _set_deadline(solver, seconds)
    with suppress(OutOfTimeError), progress_bar(solver.team, lambda: _news(knowledge), progress):
        solver.glance(knowledge)
        solver.study(knowledge)
        return solved(knowledge, solver.best_move(position, knowledge.distance))

    budget = Budget(deadline=deadline)
    ranking = rank_moves(position, in_tie_order(position), solver.team.stop, budget, margin=0)
    solver.team.deadline = time.monotonic() + _OVERTIME_SECONDS
    move = _best_proved(solver, knowledge, ranking)
    return unfinished(knowledge, move, ranking.estimate(move), ranking.depth)


def evaluate_moves(
    position: Position,
    seconds: float | None = None,
    threads: int | None = None,
    book: bool = True,
    *,
    progress: bool = True,
) -> dict[Move, Evaluation]:
    """The value of every legal move for the player who makes it, counting that move.

    The moves share the `seconds`, and the easy ones are proved first.
    """
    check_limits(seconds, threads)
    if checked_position(position).outcome:
        return {}
    solver = Solver.for_analysis(position.variant, Stop(), threads, book)
    deadline = _set_deadline(solver, seconds)
    survey = Survey(position)

    def news() -> str:
        return f"Moves still to solve: {' '.join(survey.open_moves())}"

    with suppress(OutOfTimeError), progress_bar(solver.team, news, progress):
        survey.glance(solver)
        for _ in survey.prove(solver):
            pass
    survey.estimate(solver.team.stop, deadline)
    return survey.evaluations()


def _set_deadline(solver: Solver, seconds: float | None) -> float:
    """Give the proofs all but the time for an estimate, and return the end of that."""
    if seconds is None:
        return math.inf
    deadline = solver.team.started + seconds
    solver.team.deadline = deadline - min(_ESTIMATE_SHARE * seconds, _LONGEST_ESTIMATE_SECONDS)
    return deadline


def _best_proved(solver: Solver, knowledge: Knowledge, ranking: Ranking) -> Move:
    """The best-looking move that keeps what is proved. The table knows at least one."""
    moves, nodes = list(ranking.scores), _FIRST_TURN_NODES
    with suppress(OutOfTimeError):
        while not (move := solver.first_meeting(knowledge.position, moves, knowledge.goal, nodes)):
            nodes *= 4
        return move
    return moves[0]


def _news(knowledge: Knowledge) -> str:
    for about, word in ((WIN, "win"), (LOSS, "loss")):
        if knowledge.upper[about] < NEVER:
            return f"A {word} within {knowledge.upper[about]} plies; finding the exact distance"
    no_win, no_loss = knowledge.ruled_out(WIN), knowledge.ruled_out(LOSS)
    return f"No win within {no_win} plies, no loss within {no_loss}"


def check_limits(seconds: float | None, threads: int | None) -> None:
    check_seconds(seconds)
    if threads is not None:
        whole_number("threads", threads, 1, MOST_THREADS)
