"""Minimax, and the same search with alpha-beta pruning.

MAX is the player to move where the search begins, and every value is from MAX's point of view.
"""

from collections.abc import Generator
from math import inf
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move
from .scoring import Evaluate, score


class Scored(NamedTuple):
    """The search has reached a position, and goes no deeper."""

    position: Position
    value: float


class Opened(NamedTuple):
    """The search has reached a position, and will try its legal moves in their order."""

    position: Position
    alpha: float = -inf
    beta: float = inf


class Compared(NamedTuple):
    """A move's value has come back up."""

    value: float
    best: float
    best_move: Move | None
    alpha: float = -inf
    beta: float = inf


class CutOff(NamedTuple):
    """The position's other moves, if it has any, are skipped."""


Report = Scored | Opened | Compared | CutOff
Search = Generator[Report, None, tuple[float, Move | None]]


def minimax(position: Position, depth: int, evaluate: Evaluate, is_max: bool = True) -> Search:
    """The position's value for MAX, and the best move."""
    if position.outcome or depth == 0:
        value = score(position, depth, evaluate, is_max)
        yield Scored(position, value)
        return value, None

    yield Opened(position)
    best, best_move = -inf if is_max else inf, None
    for move in position.legal_moves:
        after = position.play(move)
        value, _ = yield from minimax(after, depth - 1, evaluate, not is_max)
        if (is_max and value > best) or (not is_max and value < best):
            best, best_move = value, move
        yield Compared(value, best, best_move)
    return best, best_move


def alphabeta(
    position: Position,
    depth: int,
    evaluate: Evaluate,
    is_max: bool = True,
    alpha: float = -inf,  # MAX can already get at least this
    beta: float = inf,  # MIN can already hold MAX to this
) -> Search:
    """What minimax finds, without the moves that cannot change it."""
    if position.outcome or depth == 0:
        value = score(position, depth, evaluate, is_max)
        yield Scored(position, value)
        return value, None

    yield Opened(position, alpha, beta)
    best, best_move = -inf if is_max else inf, None
    for move in position.legal_moves:
        after = position.play(move)
        value, _ = yield from alphabeta(after, depth - 1, evaluate, not is_max, alpha, beta)
        if is_max and value > best:
            best, best_move, alpha = value, move, max(alpha, value)
        if not is_max and value < best:
            best, best_move, beta = value, move, min(beta, value)
        yield Compared(value, best, best_move, alpha, beta)
        if alpha >= beta:
            yield CutOff()
            break
    return best, best_move
