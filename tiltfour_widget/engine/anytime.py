"""Answers for any limit: proofs for as long as it allows, and then estimates."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps
from .bounds import Bounds
from .estimates import estimate_moves
from .evaluation import Evaluation, ended, solved, unfinished
from .exact_search import ExactSearch
from .root_moves import FIRST_TURN_NODES, RootMoves
from .runner import LimitReachedError
from .tie_order import in_tie_order

_ESTIMATE_SHARE, _LONGEST_ESTIMATE_SECONDS = 0.1, 0.25
_OVERTIME_SECONDS = 0.015


def solve(
    search: ExactSearch,
    position: Position,
    progress: Callable[[Bounds], None] | None,
    with_distance: bool,
) -> Steps[Evaluation]:
    if position.outcome:
        return ended(position)
    bounds, proofs, runner = Bounds(position), _for_proofs(search), search.runner
    with suppress(LimitReachedError):
        yield from proofs.probe(bounds)
        yield from proofs.narrow(bounds, progress=progress, with_distance=with_distance)
        if progress:
            progress(bounds)
        if bounds.is_exact:
            return solved(bounds, (yield from proofs.best_move(position, bounds.distance)))

    moves = in_tie_order(position)
    # A proved result leaves only the choice among moves to an estimate.
    deadline = search.deadline if with_distance or not bounds.has_result else 0
    values, depth = yield from estimate_moves(runner, position, moves, deadline, margin=0)
    overtime = search.until(runner.elapsed() + _OVERTIME_SECONDS)
    if not (move := (yield from _best_proved(overtime, bounds, list(values)))):
        move = next(iter(values))
        if search.cache and search.cache.has_answered:
            bounds = Bounds(position)  # or it would seem that this move keeps them
    return unfinished(bounds, move, values[move], depth)


def evaluate_moves(
    search: ExactSearch, position: Position, progress: Callable[[RootMoves], None] | None
) -> Steps[dict[Move, Evaluation]]:
    if position.outcome:
        return {}
    moves, proofs = RootMoves(position), _for_proofs(search)
    with suppress(LimitReachedError):
        yield from moves.probe(proofs)
        for bounds, nodes, with_distance in moves.turns():
            if progress:
                progress(moves)
            yield from proofs.narrow(bounds, nodes, with_distance=with_distance)
    yield from moves.estimate(search.runner, search.deadline)
    return moves.evaluations()


def _for_proofs(search: ExactSearch) -> ExactSearch:
    """With all but the time for an estimate."""
    seconds = search.deadline
    return search.until(seconds - min(_ESTIMATE_SHARE * seconds, _LONGEST_ESTIMATE_SECONDS))


def _best_proved(search: ExactSearch, bounds: Bounds, moves: Sequence[Move]) -> Steps[Move | None]:
    """The first of `moves` that keeps what is proved. The table knows one for its own proofs."""
    nodes = FIRST_TURN_NODES
    with suppress(LimitReachedError):
        while True:
            if move := (
                yield from search.first_meeting(bounds.position, moves, bounds.goal, nodes)
            ):
                return move
            nodes *= 4
    return None
