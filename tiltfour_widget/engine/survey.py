"""The values of all the moves in one position, found a little at a time."""

import copy
from collections.abc import Iterator

from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop
from .evaluation import Evaluation, ended, solved, unfinished
from .knowledge import LOSS, NEVER, WIN, Knowledge
from .ranking import Budget, Ranking, rank_moves
from .solver import Solver, in_tie_order

_FIRST_TURN_NODES = 2_000


class Survey:
    """For a game that is not over. Call `estimate` once before asking for evaluations."""

    def __init__(self, position: Position) -> None:
        self.position = position
        afters = {move: position.play(move) for move in position.legal_moves}
        self._replies = {m: Knowledge(after) for m, after in afters.items() if not after.outcome}
        self._own = Knowledge(position)
        self._ranking = Ranking({}, 0)

    def copy(self) -> "Survey":
        """One that another thread may go on with."""
        other = copy.copy(self)
        other._replies = {move: known.copy() for move, known in self._replies.items()}
        other._own = self._own.copy()
        return other

    def open_moves(self) -> list[Move]:
        return [move for move, known in self._replies.items() if known.next_question()]

    def glance(self, solver: Solver) -> None:
        for known in self._own, *self._replies.values():
            solver.glance(known)

    def prove(self, solver: Solver) -> Iterator[None]:
        """Yields after each turn. The moves take turns, so a hard one does not starve the rest."""
        nodes = _FIRST_TURN_NODES
        while moves := self.open_moves():
            for move in moves:
                solver.study(self._replies[move], nodes)
                yield
            nodes *= 4

    def estimate(self, stop: Stop, deadline: float) -> None:
        if moves := self.open_moves():
            ranking = rank_moves(self.position, moves, stop, Budget(deadline=deadline))
            self._ranking = max(ranking, self._ranking, key=lambda each: each.depth)

    def evaluations(self) -> dict[Move, Evaluation]:
        return {move: self._evaluation(move) for move in self.position.legal_moves}

    def _evaluation(self, move: Move) -> Evaluation:
        if move not in self._replies:
            return ended(self.position, move)
        seen = self._replies[move].seen_from(self.position)
        if not self._replies[move].next_question():
            return solved(seen, move)
        return unfinished(seen, move, self._ranking.estimate(move), self._ranking.depth)

    def overall(self) -> Evaluation:
        """What the moves add up to, with the move that is the best as far as is known."""
        values = self.evaluations()
        best = max((values[move] for move in in_tie_order(self.position)), key=_promise)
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
        if known.next_question():
            return unfinished(known, best.best_move, best.estimate, self._ranking.depth)
        return solved(known, best.best_move)


def _promise(value: Evaluation) -> tuple[float, int]:
    return value.estimate, -(value.wins_within or 0) + (
        value.no_loss_within * (value.estimate == -1)
    )
