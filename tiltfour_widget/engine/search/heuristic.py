"""Guesses at the worth of moves: the heuristic search's scores, and the network's estimates."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from ..kernels.features import WIN_SCORE, Style
from .bounds import plies_left
from .exact import Search
from .workers import HeuristicWorker

EVERY_SCORE = 2 * WIN_SCORE  # a margin that no move falls outside

_SLICE_NODES = 20_000  # seeded games depend on it, as each slice starts again from the move
_EVEN_ODDS_SCALE = 300  # a lead of two tilts' worth reads as 0.76
_DEEPEST_FORECAST = 5  # each ply takes five times as long as the last


class Ranking(NamedTuple):
    scores: dict[Move, int]  # best first
    depth: int


class Estimates(NamedTuple):
    values: dict[Move, float]  # best first. They never reach -1 or 1, which stand for proofs.
    depth: int


def rank_moves(
    search: Search, position: Position, moves: Sequence[Move], style: Style, margin: int
) -> Steps[Ranking]:
    """Scores are exact within `margin` of the best. One ply is searched whatever the limits."""
    search.load()
    worker = HeuristicWorker(search.pool.backend, style, position.turn)
    nodes, deepest = search.limits.nodes or math.inf, plies_left(position)

    def score(move: Move, depth: int, floor: int) -> Steps[int | None]:
        after = position.play(move)
        if after.outcome:
            winner = after.outcome.winner
            return 0 if winner is None else WIN_SCORE if winner is position.turn else -WIN_SCORE
        while depth == 1 or (worker.nodes < nodes and search.has_time()):
            yield None
            reply = worker.score(after, depth - 1, -floor, _SLICE_NODES)
            if reply is not None:
                return -reply
        return None

    ranking = Ranking(dict.fromkeys(moves, 0), 0)
    for depth in range(1, min(search.limits.depth or deepest, deepest) + 1):
        scores: dict[Move, int] = {}
        for move in ranking.scores:
            floor = max(scores.values(), default=-WIN_SCORE) - margin - 1
            found = yield from score(move, depth, floor)
            if found is None:
                return ranking
            scores[move] = found
        ranking = Ranking(dict(sorted(scores.items(), key=lambda item: -item[1])), depth)
    return ranking


def estimate_moves(
    search: Search, position: Position, moves: Sequence[Move], margin: int = EVERY_SCORE
) -> Steps[Estimates]:
    """From `rank_moves` while a tilt is held, and else from the network."""
    if position.tilts:
        scores, depth = yield from rank_moves(search, position, moves, Style(), margin)
        return _estimates({m: math.tanh(scores[m] / _EVEN_ODDS_SCALE) for m in scores}, depth)
    estimates = Estimates({}, 0)
    for choices in range(min(search.limits.depth or _DEEPEST_FORECAST, _DEEPEST_FORECAST)):
        leads = {}
        for move in moves:
            if choices and not search.has_time():
                return estimates
            leads[move] = yield from _lead(search, position.play(move), choices)
        estimates = _estimates(leads, choices + 1)
    return estimates


def _estimates(leads: dict[Move, float], depth: int) -> Estimates:
    best_first = sorted(leads, key=lambda move: -leads[move])
    return Estimates({move: round(0.99 * leads[move], 2) for move in best_first}, depth)


def _lead(search: Search, after: Position, choices: int) -> Steps[float]:
    """The chance that the player who has just moved wins, less the chance that they lose."""
    if after.outcome:
        return 1 if after.outcome.winner else 0
    their_loss, their_win = yield from search.forecast(after, choices)
    return their_loss - their_win
