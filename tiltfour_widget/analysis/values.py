"""What each move in a position is worth."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.evaluation import Evaluation
from ..engine.solving import evaluate_moves
from ..game.game import Game, as_game
from ..rules.position import Position
from ..rules.terms import Move, Variant
from .records import Records

_CLEAR_LEAD = 0.25


class MoveValue(NamedTuple):
    move: str
    value: str  # in words
    result: str | None
    plies: int | None
    estimate: float
    depth: int | None


def analyse(
    position: Position | Game | str,
    seconds: float | None = 10.0,
    threads: int | None = None,
    *,
    variant: Variant | str | None = None,
) -> Records[MoveValue]:
    """A row for each legal move in a position, or at the end of some moves or of a game."""
    return value_records(evaluate_moves(as_game(position, variant).position, seconds, threads))


def value_records(values: Mapping[Move, Evaluation]) -> Records[MoveValue]:
    return Records(
        MoveValue(str(move), in_words(each), each.result, each.plies, each.estimate, each.depth)
        for move, each in values.items()
    )


def own_moves(plies: int) -> int:
    """How many of these plies are the first player's. People count so, as in "Win in 2"."""
    return (plies + 1) // 2


def span(evaluation: Evaluation, plies: int) -> str:
    """Such as "in 4 moves", or "within 4 moves" if a shorter way may exist."""
    moves = own_moves(plies)
    return f"{'in' if evaluation.result else 'within'} {moves} move{'s' * (moves != 1)}"


def outlook(estimate: float) -> str:
    return "good" if estimate > _CLEAR_LEAD else "bad" if estimate < -_CLEAR_LEAD else "even"


def in_words(evaluation: Evaluation) -> str:
    if evaluation.wins_within:
        return f"wins {span(evaluation, evaluation.wins_within)}"
    if evaluation.loses_within:
        return f"loses {span(evaluation, evaluation.loses_within)}"
    if evaluation.result == "draw":
        return "draw"
    return f"looks {outlook(evaluation.estimate)} (estimate, depth {evaluation.depth})"
