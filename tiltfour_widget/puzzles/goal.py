"""What a puzzle asks for, and how that is found for any position."""

from typing import NamedTuple

from ..engine.interface import Engine
from ..engine.limits import Limits
from ..game.wording import own_moves
from ..rules.position import Position
from ..rules.terms import Variant
from ..support.steps import Steps
from .tactics import PLAIN_PYTHON_MOVES, quickest_wins

SEARCH_SECONDS = 10.0


class Goal(NamedTuple):
    moves: int  # to win in; 0 if no win is known
    is_proved: bool = True  # that there is no quicker win
    obstacle: str = ""  # why there is nothing to solve


def find_goal(engine: Engine, start: Position) -> Steps[Goal]:
    """The quickest win for the player to move, as far as a limited search can tell."""
    solver, rival = start.turn.label, start.turn.other.label
    if start.outcome:
        return Goal(0, obstacle=f"{start.caption()} on this board.")
    moves, ways = yield from quickest_wins(engine, start, PLAIN_PYTHON_MOVES)
    if ways:
        return Goal(moves)
    found = yield from engine.solve(start, Limits(seconds=SEARCH_SECONDS))
    if found.wins_within:
        return Goal(own_moves(found.wins_within), found.result is not None)
    if found.loses_within or found.result:
        end = f"{rival} wins" if found.loses_within else "it is a draw"
        return Goal(0, obstacle=f"With best play, {end}.")
    return Goal(0, False, f"If {solver} has a win, it is too long to find. Analyse looks further.")


def title_of(start: Position, goal: Goal | None) -> str:
    if start.outcome:
        return "The game is over"
    if goal is None:
        aim = "Your position"
    elif goal.moves:
        aim = f"Win {'in' if goal.is_proved else 'within'} {goal.moves}"
    else:
        aim = f"No {'forced win' if goal.is_proved else 'win found'} for {start.turn.label}"
    return f"{aim} ({_rules(start)})"


def _rules(start: Position) -> str:
    if start.variant is Variant.CLASSIC:
        return "classic"
    if start.turn in start.tilts:
        return "tilts allowed"
    return "your tilt is spent" if start.tilts else "no tilts left"
