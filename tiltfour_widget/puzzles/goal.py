"""What a puzzle asks for, and how that is found for any position."""

from typing import Literal, NamedTuple

from ..engine.engine import Engine
from ..engine.limits import Limits
from ..engine.search.bounds import plies_left
from ..engine.search.exact import in_tie_order
from ..render.wording import own_moves
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.steps import Steps
from .tactics import PLAIN_PYTHON_MOVES, quickest_wins

SEARCH_SECONDS = 10.0
SHORT_MOVES = 5  # nearly every position is a forced win, but a learner can see only a short one

# With "no loss" there may be a win. With "survival" only a loss that comes soon counts.
Aim = Literal["win", "draw", "no loss", "survival"]
_TITLES: dict[Aim, str] = {
    "win": "Keep the win",
    "draw": "Hold the draw",
    "no loss": "Avoid the loss",
    "survival": "Avoid a quick loss",
}


class Hold(NamedTuple):
    """To make one move that meets the aim. A move in neither list is not proved either way."""

    aim: Aim
    holding: tuple[Move, ...]
    losing: tuple[Move, ...]


class Goal(NamedTuple):
    moves: int  # to win in; 0 if no win is known
    is_proved: bool = True  # that there is no quicker win
    obstacle: str = ""  # why there is nothing to solve
    hold: Hold | None = None  # what it asks for in place of a win


def find_goal(engine: Engine, start: Position) -> Steps[Goal]:
    """A win if one is found, and else a way not to lose, if the choice is proved to matter."""
    goal = yield from find_win(engine, start)
    if goal.moves or start.outcome:
        return goal
    limits = Limits(seconds=SEARCH_SECONDS / 2)
    if goal.is_proved and (yield from engine.solve(start, limits)).result == "loss":
        return goal
    values = yield from engine.evaluate_moves(start, limits)
    if wins := [value.wins_within for value in values.values() if value.wins_within]:
        return Goal(own_moves(min(wins)), is_proved=False)
    to_the_end, moves = plies_left(start), in_tie_order(start)
    holding = tuple(move for move in moves if values[move].no_loss_within >= to_the_end)
    losing = tuple(move for move in moves if values[move].result == "loss")
    aim: Aim = "draw" if goal.is_proved else "no loss"
    return Goal(0, hold=Hold(aim, holding, losing)) if holding and losing else goal


def find_win(engine: Engine, start: Position) -> Steps[Goal]:
    """The quickest win for the player to move, as far as a limited search can tell."""
    solver, rival = start.turn.label, start.turn.other.label
    if start.outcome:
        return Goal(0, obstacle=f"{start.caption()} on this board.")
    moves, ways = yield from quickest_wins(engine, start, PLAIN_PYTHON_MOVES)
    if ways:
        return Goal(moves)
    found = yield from engine.solve(start, Limits(seconds=SEARCH_SECONDS))
    if found.wins_within:
        return Goal(own_moves(found.wins_within), found.plies is not None)
    if found.result:
        end = f"{rival} wins" if found.result == "loss" else "it is a draw"
        return Goal(0, obstacle=f"With best play, {end}.")
    return Goal(0, False, f"If {solver} has a win, it is too long to find. Analyse looks further.")


def title_of(start: Position, goal: Goal | None) -> str:
    if start.outcome:
        return "The game is over"
    if goal is None:
        aim = "Your position"
    elif goal.hold:
        aim = _TITLES[goal.hold.aim]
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
    if start.turn not in start.first_tilts:
        return "you have no tilt"
    return "your tilt is spent" if start.tilts else "no tilts left"
