"""Guesses at the moves that are not proved: the network's without tilts, else the heuristic's."""

from collections.abc import Sequence
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move
from ...support.steps import Steps
from .ranking import EVERY_SCORE, rank_moves
from .runner import SearchRunner

_DEEPEST = 5  # each ply takes five times as long as the last


class Estimates(NamedTuple):
    values: dict[Move, float]  # best first. They never reach -1 or 1, which stand for proofs.
    depth: int


def estimate_moves(
    runner: SearchRunner,
    position: Position,
    moves: Sequence[Move],
    deadline: float,
    margin: int = EVERY_SCORE,
) -> Steps[Estimates]:
    """One ply is searched whatever the limits. `margin` is as `rank_moves` takes it."""
    if position.tilts:
        ranking = yield from rank_moves(runner, position, moves, deadline, margin=margin)
        return Estimates({move: ranking.estimate(move) for move in ranking.scores}, ranking.depth)
    estimates = Estimates({}, 0)
    for choices in range(min(runner.limits.depth or _DEEPEST, _DEEPEST)):
        leads = {}
        for move in moves:
            if choices and runner.elapsed() >= deadline:
                return estimates
            leads[move] = yield from _lead(runner, position.play(move), choices)
        best_first = sorted(moves, key=lambda move: -leads[move])
        estimates = Estimates({m: round(0.99 * leads[m], 2) for m in best_first}, choices + 1)
    return estimates


def _lead(runner: SearchRunner, after: Position, choices: int) -> Steps[float]:
    """The chance that the player who has just moved wins, less the chance that they lose."""
    if after.outcome:
        return 1 if after.outcome.winner else 0
    their_loss, their_win = yield from runner.forecast(after, choices)
    return their_loss - their_win
