"""Which moves of a game changed its result."""

import math
import time
from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from ..engine.bounds import plies_left
from ..engine.evaluation import Evaluation, ended
from ..engine.interface import Engine, default_engine
from ..engine.limits import Limits
from ..game.game import Game, as_game
from ..rules.errors import warn
from ..rules.history import History
from ..rules.move_text import variant_for
from ..rules.position import Position
from ..rules.terms import WIDTH, Color, Move, Variant
from ..rules.tree import end_of_line, history_of
from ..support.steps import Steps, finish
from .records import Records

REVIEW_SECONDS = 20.0
THREW_A_WIN, THREW_A_DRAW, UNPROVEN = "threw away a win", "threw away a draw", "unproven"
QUICKER_LOSS = "quicker loss"

_FIRST_TURN_SECONDS = 0.05
_RESULTS = {1: "win", 0: "draw", -1: "loss"}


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


def review(
    game: Game | str,
    seconds: float | None = REVIEW_SECONDS,
    threads: int | None = None,
    *,
    variant: Variant | str | None = None,
) -> Records[MoveReview]:
    """A row for each move of the main line. All the positions share the `seconds`."""
    limits = Limits(seconds=seconds, threads=threads)
    history = history_of(end_of_line(as_game(game, variant).root))
    if (
        isinstance(game, str)
        and not variant_for(game, variant)
        and _could_be_classic(game, history)
    ):
        warn(["a game with no tilt was reviewed as Tilt Four: pass variant='classic' or 'tilt'"])
    return judge(history, finish(evaluate_game(default_engine(), history, {}, limits)))


def _could_be_classic(text: str, history: History) -> bool:
    """As a classic match's moves look once they have been through a table or a file."""
    end = history.position
    is_finished = end.outcome or end.ply == WIDTH * Variant.CLASSIC.height
    return bool(text.strip().isdigit() and is_finished and not end.rows()[0].strip("."))


def evaluate_game(
    engine: Engine,
    history: History,
    known: Mapping[Position, Evaluation],
    limits: Limits,
    progress: Callable[[Position, Evaluation], None] | None = None,
) -> Steps[dict[Position, Evaluation]]:
    """The value of each position, from `known` where that is exact. All share the `seconds`.

    It works back from the end, as the table's proofs of later positions help with earlier ones,
    and then returns to those that need more time. `progress` hears of each value as it is found.
    """
    best = {position: known[position] for position in history.positions if position in known}

    def note(position: Position, found: Evaluation) -> None:
        best[position] = max(found, best.get(position, found), key=_certainty)
        if progress:
            progress(position, best[position])

    if history.position.outcome:
        note(history.position, ended(history.position))
    yield from engine.load()  # before the clock starts
    end = time.monotonic() + (math.inf if limits.seconds is None else limits.seconds)
    going_on = [position for position in reversed(history.positions) if not position.outcome]
    waiting = [each for each in going_on if each not in best or not best[each].result]
    turn = _FIRST_TURN_SECONDS
    while waiting:
        for count, position in enumerate(waiting):
            share = max(0, end - time.monotonic()) / (len(waiting) - count)
            one_turn = replace(limits, seconds=min(turn, share))
            note(position, (yield from engine.solve(position, one_turn)))
        has_time = end - time.monotonic() > turn
        waiting, turn = [each for each in waiting if has_time and not best[each].result], 8 * turn
    return best


def judge(history: History, values: Mapping[Position, Evaluation]) -> Records[MoveReview]:
    """The moves whose two positions are both in `values`."""
    steps = zip(history.positions, history.moves, history.positions[1:], strict=False)
    return Records(
        _judge_move(move, values[before], values[after])
        for before, move, after in steps
        if before in values and after in values
    )


def proved_range(evaluation: Evaluation) -> tuple[int, int]:
    """The worst and the best that the result can be: -1 is a loss, 0 a draw and 1 a win."""
    if evaluation.result:
        return round(evaluation.estimate), round(evaluation.estimate)
    if evaluation.wins_within or evaluation.loses_within:
        return (1, 1) if evaluation.wins_within else (-1, -1)
    left = plies_left(evaluation.position)
    return -(evaluation.no_loss_within < left), int(evaluation.no_win_within < left)


def for_coral(evaluation: Evaluation) -> float:
    return (
        evaluation.estimate if evaluation.position.turn is Color.CORAL else -evaluation.estimate
    ) + 0


def _certainty(evaluation: Evaluation) -> tuple[bool, int]:
    worst, best = proved_range(evaluation)
    return evaluation.result is not None, worst - best


def _judge_move(move: Move, before: Evaluation, reply: Evaluation) -> MoveReview:
    had, could_have = proved_range(before)
    at_most, at_least = (-each for each in proved_range(reply))
    if at_most < had:
        verdict = THREW_A_WIN if had == 1 else THREW_A_DRAW
    elif at_least < could_have:
        verdict = UNPROVEN
    elif before.plies is None or reply.plies is None:
        verdict = "good"
    elif before.result == "draw" or reply.plies == before.plies - 1:
        verdict = "best"
    else:
        verdict = "slower win" if before.result == "win" else QUICKER_LOSS
    has_better = verdict not in ("best", "good", UNPROVEN)
    return MoveReview(
        ply=before.position.ply + 1,
        player=str(before.position.turn),
        move=str(move),
        before=_RESULTS[had] if had == could_have else None,
        after=_RESULTS[at_least] if at_least == at_most else None,
        verdict=verdict,
        better_move=str(before.best_move) if has_better else None,
        coral_value=for_coral(reply),
    )
