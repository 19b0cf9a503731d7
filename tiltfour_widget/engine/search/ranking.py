"""Scores moves with the heuristic search, looking deeper until a limit is reached."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..style import WIN_SCORE, Style
from .bounds import plies_left
from .runner import SearchRunner
from .searchers import HeuristicSearcher

EVERY_SCORE = 2 * WIN_SCORE  # a margin that no move falls outside

_SLICE_NODES = 20_000  # seeded games depend on it, as each slice starts again from the move
_EVEN_ODDS_SCALE = 300  # a lead of two tilts' worth reads as 0.76


class Ranking(NamedTuple):
    scores: dict[Move, int]  # best first
    depth: int

    def estimate(self, move: Move) -> float:
        """From -1 to 1, but never quite either, as those stand for proofs."""
        return round(0.99 * math.tanh(self.scores[move] / _EVEN_ODDS_SCALE), 2)


class Budget(NamedTuple):
    """Only here so that the characters in released pickles load. `Limits` has its job."""

    depth: int
    nodes: float
    deadline: float


def rank_moves(
    runner: SearchRunner,
    position: Position,
    moves: Sequence[Move],
    deadline: float,
    style: Style = Style(),  # noqa: B008 - immutable
    margin: int = EVERY_SCORE,
) -> Steps[Ranking]:
    """Scores are exact within `margin` of the best. One ply is searched whatever the limits."""
    runner.load()
    searcher = HeuristicSearcher(runner.resources.backend, style, position.turn)
    nodes, deepest = runner.limits.nodes or math.inf, plies_left(position)

    def score(move: Move, depth: int, floor: int) -> Steps[int | None]:
        after = position.play(move)
        if after.outcome:
            winner = after.outcome.winner
            return 0 if winner is None else WIN_SCORE if winner is position.turn else -WIN_SCORE
        while depth == 1 or (searcher.nodes < nodes and runner.elapsed() < deadline):
            yield None
            reply = searcher.score(after, depth - 1, -floor, _SLICE_NODES)
            if reply is not None:
                return -reply
        return None

    ranking = Ranking(dict.fromkeys(moves, 0), 0)
    for depth in range(1, min(runner.limits.depth or deepest, deepest) + 1):
        scores: dict[Move, int] = {}
        for move in ranking.scores:
            floor = max(scores.values(), default=-WIN_SCORE) - margin - 1
            found = yield from score(move, depth, floor)
            if found is None:
                return ranking
            scores[move] = found
        ranking = Ranking(dict(sorted(scores.items(), key=lambda item: -item[1])), depth)
    return ranking
