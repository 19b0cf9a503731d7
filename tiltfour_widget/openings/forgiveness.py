"""How forgiving a move is: how many of the winner's next moves keep the win."""

from typing import NamedTuple

from ..coaching.mistakes import WON, prospect_of_move
from ..engine.engine import Engine
from ..engine.evaluation import Evaluation
from ..engine.limits import Limits
from ..rules.position import Position
from ..support.steps import Steps
from .tree import entry_at


class Forgiveness(NamedTuple):
    winning: int
    unproved: int
    moves: int


def forgiveness(
    engine: Engine, after: Position, value: Evaluation, limits: Limits
) -> Steps[Forgiveness | None]:
    """Of the move with this `value` that led to `after`. A winning move meets the best defence.

    None if nobody is proved to win, if the game ends first, or if that defence is not found.
    Each of its searches has the `limits`.
    """
    if after.outcome or value.result not in ("win", "loss"):
        return None
    if value.result == "win":
        defence = yield from engine.solve(after, limits)
        if defence.plies is None or not defence.best_move:
            return None
        after = after.play(defence.best_move)
    if after.outcome:
        return None
    moves = after.legal_moves
    if entry := entry_at(after):
        return Forgiveness(len(entry.winning), 0, len(moves))
    winning = unproved = 0
    for move in moves:
        worst, best = yield from prospect_of_move(engine, after, move, limits)
        winning, unproved = winning + (worst == WON), unproved + (worst < best == WON)
    return Forgiveness(winning, unproved, len(moves))
