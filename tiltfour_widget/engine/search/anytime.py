"""Answers for any limit: proofs for as long as it allows, and then estimates."""

from collections.abc import Callable
from contextlib import suppress

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..evaluation import Evaluation, ended, solved, unfinished
from ..tie_order import in_tie_order
from .bounds import Bounds
from .estimates import estimate_moves
from .exact_search import ExactSearch
from .root_moves import RootMoves
from .runner import LimitReachedError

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
    is_done = bounds.has_result and not with_distance  # and its time is better spent on the move
    deadline = 0 if is_done else search.deadline
    values, depth = yield from estimate_moves(runner, position, moves, deadline, margin=0)
    overtime = search.until(max(search.deadline, runner.elapsed() + _OVERTIME_SECONDS))
    try:
        move = yield from overtime.first_keeping(bounds, list(values))
    except LimitReachedError:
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
