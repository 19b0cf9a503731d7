"""Scores moves by feel, looking deeper until a budget runs out."""

import math
import time
from collections.abc import Sequence
from typing import NamedTuple

from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop
from . import loader
from .knowledge import plies_left
from .style import WIN_SCORE, Style

_SLICE_NODES = 20_000  # between looks at the clock
_EVEN_ODDS_SCALE = 300  # a lead of two tilts' worth reads as 0.76


class Ranking(NamedTuple):
    scores: dict[Move, int]  # best first
    depth: int

    def estimate(self, move: Move) -> float:
        """From -1 to 1, but never quite either, as those stand for proofs."""
        return round(0.99 * math.tanh(self.scores[move] / _EVEN_ODDS_SCALE), 2)


class Budget(NamedTuple):
    """The first limit reached ends the search. Without a deadline, it is repeatable."""

    depth: int = 99
    nodes: float = math.inf
    deadline: float = math.inf


def rank_moves(
    position: Position,
    moves: Sequence[Move],
    stop: Stop,
    budget: Budget,
    style: Style = Style(),  # noqa: B008 - immutable
    margin: int = 2 * WIN_SCORE,
) -> Ranking:
    """Scores are exact within `margin` of the best. One ply is searched whatever the budget."""
    loader.load(stop)
    from .kernels.searchers import Judge

    judge = Judge(style, position.turn)

    def score(move: Move, depth: int, floor: int) -> int | None:
        after = position.play(move)
        if after.outcome:
            winner = after.outcome.winner
            return 0 if winner is None else WIN_SCORE if winner is position.turn else -WIN_SCORE
        while depth == 1 or (judge.nodes < budget.nodes and time.monotonic() < budget.deadline):
            stop.check()
            reply = judge.score(after, depth - 1, -floor, stop, _SLICE_NODES)
            if reply is not None:
                return -reply
        return None

    ranking = Ranking(dict.fromkeys(moves, 0), 0)
    for depth in range(1, min(budget.depth, plies_left(position)) + 1):
        scores: dict[Move, int] = {}
        for move in ranking.scores:
            found = score(move, depth, max(scores.values(), default=-WIN_SCORE) - margin - 1)
            if found is None:
                return ranking
            scores[move] = found
        ranking = Ranking(dict(sorted(scores.items(), key=lambda item: -item[1])), depth)
    return ranking
