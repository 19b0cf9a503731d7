"""Minimax, and the same search with alpha-beta pruning.

MAX is the player to move where the search begins, and every value is from MAX's point of view.
"""

from collections.abc import Callable, Generator, Sequence
from math import inf
from typing import NamedTuple

from ...rules.position import Position
from ...rules.terms import Move

Evaluate = Callable[[Position], float]  # for the player to move, in a game that is not over
Order = Callable[[Position], Sequence[Move]]  # every legal move, as the search should try them

WIN = 1e12  # more than any evaluation

_COLUMN_POINTS = (1, 2, 3, 4, 3, 2, 1)
_TILT_POINTS = 5


class Scored(NamedTuple):
    """The search has reached a position, and goes no deeper."""

    position: Position
    value: float


class Opened(NamedTuple):
    """The search has reached a position, and will try these moves in turn."""

    position: Position
    moves: Sequence[Move]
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


def minimax(
    position: Position, depth: int, evaluate: Evaluate, order: Order, is_max: bool = True
) -> Search:
    """The position's value for MAX, and the best move."""
    if position.outcome or depth == 0:
        value = score(position, depth, evaluate, is_max)
        yield Scored(position, value)
        return value, None

    moves = order(position)
    yield Opened(position, moves)
    best, best_move = -inf if is_max else inf, None
    for move in moves:
        after = position.play(move)
        value, _ = yield from minimax(after, depth - 1, evaluate, order, not is_max)
        if (is_max and value > best) or (not is_max and value < best):
            best, best_move = value, move
        yield Compared(value, best, best_move)
    return best, best_move


def alphabeta(
    position: Position,
    depth: int,
    evaluate: Evaluate,
    order: Order,
    is_max: bool = True,
    alpha: float = -inf,  # MAX can already get at least this
    beta: float = inf,  # MIN can already hold MAX to this
) -> Search:
    """What minimax finds, without the moves that cannot change it."""
    if position.outcome or depth == 0:
        value = score(position, depth, evaluate, is_max)
        yield Scored(position, value)
        return value, None

    moves = order(position)
    yield Opened(position, moves, alpha, beta)
    best, best_move = -inf if is_max else inf, None
    for move in moves:
        after = position.play(move)
        value, _ = yield from alphabeta(after, depth - 1, evaluate, order, not is_max, alpha, beta)
        if is_max and value > best:
            best, best_move, alpha = value, move, max(alpha, value)
        if not is_max and value < best:
            best, best_move, beta = value, move, min(beta, value)
        yield Compared(value, best, best_move, alpha, beta)
        if alpha >= beta:
            yield CutOff()
            break
    return best, best_move


def score(position: Position, depth: int, evaluate: Evaluate, is_max: bool) -> float:
    """For MAX, where a search stops. A win with more `depth` left is sooner, and worth more."""
    if not position.outcome:
        for_mover = evaluate(position)
    elif position.outcome.winner is None:
        for_mover = 0
    elif position.outcome.winner == position.turn:
        for_mover = WIN + depth
    else:
        for_mover = -WIN - depth
    return for_mover if is_max else -for_mover


def centre(position: Position) -> float:
    """The default evaluation. It likes discs near the middle, and a tilt in hand."""
    for_coral = _TILT_POINTS * (("coral" in position.tilts) - ("gold" in position.tilts))
    for row in position.rows():
        for points, cell in zip(_COLUMN_POINTS, row, strict=True):
            for_coral += points * ((cell == "C") - (cell == "G"))
    return for_coral if position.turn == "coral" else -for_coral
