"""Forced wins, counted in the winner's own moves.

Wins in one and two are worked out in plain Python, so the daily puzzles never wait for the engine.
"""

from functools import lru_cache

from ..engine.solver import Solver
from ..rules.position import Position
from ..rules.terms import Move
from ..support.stop import Stop

PLAIN_PYTHON_MOVES = 2


def winning_moves(position: Position, moves: int, stop: Stop | None = None) -> tuple[Move, ...]:
    """Every move that wins within `moves` against any defence."""
    if moves <= PLAIN_PYTHON_MOVES or position.outcome:
        return _short_wins(position, moves)
    return tuple(m for m in position.legal_moves if wins_in_time(position, m, moves, stop))


def wins_in_time(position: Position, move: Move, moves: int, stop: Stop | None = None) -> bool:
    """Whether `move` wins within `moves`, that one included."""
    if moves <= PLAIN_PYTHON_MOVES:
        return move in _short_wins(position, moves)
    solver = Solver.for_analysis(position.variant, stop or Stop(), threads=1)
    return bool(solver.meets(position, move, 2 * moves - 1))


@lru_cache(maxsize=4096)
def _short_wins(position: Position, moves: int) -> tuple[Move, ...]:
    def wins(after: Position) -> bool:
        if after.outcome or moves == 1:
            return has_won(after, position)
        replies = map(after.play, after.legal_moves)
        return all(has_won(reply, position) or _short_wins(reply, 1) for reply in replies)

    return tuple(move for move in position.legal_moves if moves > 0 and wins(position.play(move)))


def has_won(later: Position, start: Position) -> bool:
    """Whether the player to move at `start` has won."""
    return bool(later.outcome and later.outcome.winner is start.turn)


def quickest_wins(position: Position, moves: int, stop: Stop) -> tuple[int, tuple[Move, ...]]:
    """The fewest moves in which the mover wins, and the ways; `moves + 1` and none if too many."""
    for count in range(1, moves + 1):
        if found := winning_moves(position, count, stop):
            return count, found
    return moves + 1, ()


def most_testing_reply(position: Position, moves: int, stop: Stop) -> Move:
    """For a defender who loses to `moves` more: last longest, and leave the least obvious win."""

    def difficulty(reply: Move) -> tuple[int, bool, int]:
        after = position.play(reply)
        if after.outcome:
            return 0, False, 0
        count, ways = quickest_wins(after, moves, stop)
        return count, all(way.is_tilt for way in ways), -len(ways)

    return max(position.legal_moves, key=difficulty)


def can_win_now(position: Position) -> bool:
    return bool(_short_wins(position, 1))
