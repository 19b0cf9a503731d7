"""What each move in a position is worth."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.api import evaluate_moves
from ..engine.evaluation import Evaluation
from ..notation.arguments import GameLike, VariantLike
from ..render.wording import in_words
from ..rules.terms import Move
from ..support.pickling import stored
from ..support.rows import Records


@stored
class MoveValue(NamedTuple):
    move: str
    value: str  # in words
    result: str | None
    plies: int | None
    estimate: float
    depth: int | None


def analyse(
    position: GameLike,
    seconds: float | None = 10.0,
    threads: int | None = None,
    *,
    variant: VariantLike = None,
) -> Records[MoveValue]:
    """A row for each legal move in a position, or at the end of some moves or of a game."""
    return value_records(evaluate_moves(position, seconds, threads, variant=variant))


def value_records(values: Mapping[Move, Evaluation]) -> Records[MoveValue]:
    return Records(
        MoveValue(str(move), in_words(each), each.result, each.plies, each.estimate, each.depth)
        for move, each in values.items()
    )
