"""What can be proved about a move on a small budget: did the choice matter, and was it right?"""

from typing import NamedTuple

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..rules.position import Position
from ..rules.terms import Move
from ..support.steps import Steps

LOST, DRAWN, WON = -1, 0, 1

# Nodes and not seconds, so that a slow or busy machine proves as much as any other.
_GLANCE, _LOOK = Limits(threads=1, nodes=2_000), Limits(threads=1, nodes=200_000)


class Prospect(NamedTuple):
    """The result of best play lies between these two."""

    worst: int
    best: int


class Decision(NamedTuple):
    """A move in a position where some move keeps the win or the draw, and some other does not."""

    was_found: bool


def prospect(engine: Engine, position: Position, limits: Limits = _LOOK) -> Steps[Prospect]:
    """For the player to move."""
    if outcome := position.outcome:
        result = DRAWN if not outcome.winner else WON if outcome.winner is position.turn else LOST
        return Prospect(result, result)
    yield None  # the book answers without a pause
    return Prospect(*(yield from engine.bounds(position, limits)).result_range)


def prospect_of_move(
    engine: Engine, position: Position, move: Move, limits: Limits = _LOOK
) -> Steps[Prospect]:
    """For the player who makes it."""
    theirs = yield from prospect(engine, position.play(move), limits)
    return Prospect(-theirs.best, -theirs.worst)


def decide(engine: Engine, position: Position, played: Move) -> Steps[Decision | None]:
    """None if the choice did not matter, or if that or the move's own worth is not proved."""
    after = yield from prospect_of_move(engine, position, played)
    if after == (LOST, WON):
        return None
    before = after if after.worst == WON else (yield from prospect(engine, position))
    if after.best < before.worst:
        return Decision(was_found=False)
    if after.worst < before.best or after.worst == LOST:
        return None
    for limits in _GLANCE, _LOOK:  # one bad move is enough, and most are quick to refute
        for move in position.legal_moves:
            if (yield from prospect_of_move(engine, position, move, limits)).best < after.worst:
                return Decision(was_found=True)
    return None
