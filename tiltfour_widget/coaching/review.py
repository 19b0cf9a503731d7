"""A verdict on each move of a game."""

from collections.abc import Mapping
from typing import NamedTuple

from ..engine.engine import default_engine
from ..engine.evaluation import Evaluation
from ..engine.game_values import evaluate_positions, proved_range
from ..engine.limits import Limits
from ..notation.arguments import GameLike, VariantLike, as_history
from ..notation.moves import variant_for
from ..rules.errors import warn
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import WIDTH, Color, Move, Variant
from ..storage.mistakes import Blunder
from ..support.pickling import stored
from ..support.rows import Records
from ..support.steps import finish
from .blunders import Tactic, Tactics, find_tactics

REVIEW_SECONDS = 20.0
THREW_A_WIN, THREW_A_DRAW, UNPROVEN = "threw away a win", "threw away a draw", "unproven"
QUICKER_LOSS = "quicker loss"

_OPPOSITE = {"win": "loss", "draw": "draw", "loss": "win", None: None}


@stored
class MoveReview(NamedTuple):
    """`before` and `after` are the result for `player`, or None where it is not proved."""

    ply: int
    player: str
    move: str
    before: str | None
    after: str | None
    verdict: str
    better_move: str | None
    coral_value: float  # after the move, from -1 to 1; a guess unless `after` is given
    blunder: Blunder | None = None


def review(
    game: GameLike,
    seconds: float | None = REVIEW_SECONDS,
    threads: int | None = None,
    *,
    variant: VariantLike = None,
) -> Records[MoveReview]:
    """A row for each move of the main line. All the positions share the `seconds`."""
    limits = Limits(seconds=seconds, threads=threads)
    history = as_history(game, variant)
    if (
        isinstance(game, str)
        and not variant_for(game, variant)
        and _could_be_classic(game, history)
    ):
        warn(["a game with no tilt was reviewed as Tilt Four: pass variant='classic' or 'tilt'"])
    tactics = finish(find_tactics(default_engine(), history))
    values = evaluate_positions(default_engine(), history.positions, {}, limits)
    return judge(history, finish(values), tactics)


def _could_be_classic(text: str, history: History) -> bool:
    """As a classic match's moves look once they have been through a table or a file."""
    end = history.position
    is_finished = end.outcome or end.ply == WIDTH * Variant.CLASSIC.height
    return bool(text.strip().isdigit() and is_finished and not end.rows()[0].strip("."))


def judge(
    history: History, values: Mapping[Position, Evaluation], tactics: Tactics
) -> Records[MoveReview]:
    """The moves whose two positions are both in `values`."""
    steps = zip(history.positions, history.moves, history.positions[1:], strict=False)
    return Records(
        _judge_move(move, values[before], values[after], tactics.get((before, move)))
        for before, move, after in steps
        if before in values and after in values
    )


def for_coral(evaluation: Evaluation) -> float:
    return (
        evaluation.estimate if evaluation.position.turn is Color.CORAL else -evaluation.estimate
    ) + 0


def _judge_move(
    move: Move, before: Evaluation, reply: Evaluation, tactic: Tactic | None
) -> MoveReview:
    had, could_have = proved_range(before)
    at_most, at_least = (-each for each in proved_range(reply))
    if at_most < had:
        verdict = THREW_A_WIN if had == 1 else THREW_A_DRAW
    elif at_least < could_have:
        verdict = UNPROVEN
    elif before.result == "draw":
        verdict = "best"  # a draw has no distance
    elif before.plies is None or reply.plies is None:
        verdict = "good"
    elif reply.plies == before.plies - 1:
        verdict = "best"
    else:
        verdict = "slower win" if before.result == "win" else QUICKER_LOSS
    better = None if verdict in ("best", "good", UNPROVEN) else before.best_move
    if tactic and tactic.blunder and better not in tactic.answers:
        better = tactic.answers[0]
    return MoveReview(
        ply=before.position.ply + 1,
        player=str(before.position.turn),
        move=str(move),
        before=before.result,
        after=_OPPOSITE[reply.result],
        verdict=verdict,
        better_move=str(better) if better else None,
        coral_value=for_coral(reply),
        blunder=tactic.blunder if tactic else None,
    )
