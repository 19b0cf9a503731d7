"""Forced wins, counted in the winner's own moves.

Wins in one and two are worked out in plain Python, so the daily puzzles never wait for the engine.
"""

from collections.abc import Sequence
from functools import lru_cache

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps

PLAIN_PYTHON_MOVES = 2

_ONE_THREAD = Limits(threads=1)


@lru_cache(maxsize=4096)
def short_wins(position: Position, moves: int) -> tuple[Move, ...]:
    """Every move that wins within one or two `moves` against any defence, with no engine."""
    if moves > PLAIN_PYTHON_MOVES:
        raise ValueError(f"a win in {moves} needs the engine")

    def wins(after: Position) -> bool:
        if after.outcome or moves == 1:
            return has_won(after, position)
        replies = map(after.play, after.legal_moves)
        return all(has_won(reply, position) or short_wins(reply, 1) for reply in replies)

    return tuple(move for move in position.legal_moves if moves > 0 and wins(position.play(move)))


def can_win_now(position: Position) -> bool:
    return bool(short_wins(position, 1))


def has_won(later: Position, start: Position) -> bool:
    """Whether the player to move at `start` has won."""
    return bool(later.outcome and later.outcome.winner is start.turn)


def winning_moves(
    engine: Engine,
    position: Position,
    moves: int,
    among: Sequence[Move] | None = None,
    most: int | None = None,
) -> Steps[tuple[Move, ...]]:
    """The moves that win within `moves`, themselves included: all, or the first `most`."""
    among = position.legal_moves if among is None else among
    if moves > PLAIN_PYTHON_MOVES:
        found = yield from engine.good_moves(position, among, 2 * moves - 1, _ONE_THREAD, most)
        return tuple(found)
    yield None
    wins = short_wins(position, moves)
    return tuple(move for move in among if move in wins)[:most]


def quickest_wins(
    engine: Engine, position: Position, moves: int
) -> Steps[tuple[int, tuple[Move, ...]]]:
    """The fewest moves in which the mover wins, and the ways; `moves + 1` and none if too many."""
    for count in range(1, moves + 1):
        if found := (yield from winning_moves(engine, position, count)):
            return count, found
    return moves + 1, ()


def most_testing_reply(engine: Engine, position: Position, moves: int) -> Steps[Move]:
    """For a defender who loses to `moves` more: last longest, and leave the least obvious win."""
    difficulty = dict.fromkeys(position.legal_moves, (0, False, 0))
    for reply in position.legal_moves:
        if not (after := position.play(reply)).outcome:
            count, ways = yield from quickest_wins(engine, after, moves)
            difficulty[reply] = count, all(way.is_tilt for way in ways), -len(ways)
    return max(difficulty, key=difficulty.__getitem__)
