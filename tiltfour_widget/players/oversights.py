"""A beginner's mistakes: some threats are easier to spot than others."""

import random
from typing import NamedTuple

from ..rules.position import Position
from ..rules.terms import Line, Move


class Attention(NamedTuple):
    """The chance of noticing that the opponent could win next in each way."""

    straight: float
    diagonal: float
    tilt: float


def moves_that_look_safe(
    position: Position, moves: list[Move], attention: Attention, rng: random.Random
) -> list[Move]:
    # One draw for each reply, so that a threat is seen or missed whichever move is weighed.
    draws = {reply: rng.random() for reply in Move}

    def looks_safe(after: Position) -> bool:
        for reply in after.legal_moves:
            outcome = after.play(reply).outcome
            wins = outcome and outcome.winner is after.turn
            if outcome and wins and draws[reply] < _chance(attention, reply, outcome.lines[0]):
                return False
        return True

    return [move for move in moves if looks_safe(position.play(move))]


def _chance(attention: Attention, reply: Move, line: Line) -> float:
    if reply.is_tilt:
        return attention.tilt
    is_straight = line[0].row == line[1].row or line[0].column == line[1].column
    return attention.straight if is_straight else attention.diagonal
