"""The values of all the moves in one position, found a little at a time."""

import copy
from collections.abc import Iterator

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..evaluation import Evaluation, ended, solved, unfinished
from ..tie_order import in_tie_order
from .bounds import LOSS, NEVER, WIN, Bounds
from .estimates import Estimates, estimate_moves
from .exact_search import FIRST_TURN_NODES, ExactSearch
from .runner import SearchRunner

_DISTANCE_SHARE = 16  # while any move has no result, a distance gets one part in this


class RootMoves:
    """For a game that is not over. Call `estimate` once before asking for evaluations."""

    def __init__(self, position: Position) -> None:
        self.position = position
        afters = {move: position.play(move) for move in position.legal_moves}
        self._replies = {m: Bounds(after) for m, after in afters.items() if not after.outcome}
        self._own = Bounds(position)
        self._estimates = Estimates({}, 0)

    def copy(self) -> "RootMoves":
        """One that another thread may go on with."""
        other = copy.copy(self)
        other._replies = {move: known.copy() for move, known in self._replies.items()}
        other._own = self._own.copy()
        return other

    def open_moves(self) -> list[Move]:
        return [move for move, known in self._replies.items() if not known.is_exact]

    def news(self) -> list[tuple[bool, bool]]:
        """It changes when a move's result or distance is found."""
        return [(known.has_result, known.is_exact) for known in self._replies.values()]

    def probe(self, search: ExactSearch) -> Steps[None]:
        replies = self._replies.values()
        if not all(search.book_entry(known.position) for known in replies):
            # Else it follows from theirs, with no back end. The cache's may have no move to show.
            yield from search.without_cache().probe(self._own)
        for known in replies:
            yield from search.probe(known)

    def turns(self) -> Iterator[tuple[Bounds, int, bool]]:
        """What to narrow next, with how many nodes, and whether as far as its distance.

        Results come first, and a hard move does not starve the rest.
        """
        nodes, replies = FIRST_TURN_NODES, self._replies.values()
        while self.open_moves():
            for known in replies:
                if not known.has_result:
                    yield known, nodes, False
            share = 1 if all(known.has_result for known in replies) else _DISTANCE_SHARE
            for known in replies:
                if known.has_result and not known.is_exact:
                    yield known, nodes // share, True
            nodes *= 4

    def estimate(self, runner: SearchRunner, deadline: float) -> Steps[None]:
        if moves := self.open_moves():
            found = yield from estimate_moves(runner, self.position, moves, deadline)
            self._estimates = max(found, self._estimates, key=lambda each: each.depth)

    def evaluations(self) -> dict[Move, Evaluation]:
        return {move: self._evaluation(move) for move in self.position.legal_moves}

    def _evaluation(self, move: Move) -> Evaluation:
        if move not in self._replies:
            return ended(self.position, move)
        seen = self._replies[move].seen_from(self.position)
        if self._replies[move].is_exact:
            return solved(seen, move)
        return unfinished(seen, move, self._estimates.values[move], self._estimates.depth)

    def overall(self) -> Evaluation:
        """What the moves add up to, with the move that is the best as far as is known."""
        values = self.evaluations()
        best = max((values[move] for move in in_tie_order(self.position)), key=_merit)
        assert best.best_move
        known, each = self._own.copy(), values.values()
        known.learn_bounds(
            WIN,
            min(value.no_win_within for value in each) + 1,
            min(value.wins_within or NEVER for value in each),
        )
        known.learn_bounds(
            LOSS,
            max(value.no_loss_within for value in each) + 1,
            max(value.loses_within or NEVER for value in each),
        )
        if not known.is_exact:
            return unfinished(known, best.best_move, best.estimate, self._estimates.depth)
        return solved(known, best.best_move)


def _merit(value: Evaluation) -> tuple[float, int]:
    return value.estimate, -(value.wins_within or 0) + (
        value.no_loss_within * (value.estimate <= 0)
    )
