"""The values of a game's positions, found in one shared time."""

import math
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from ..rules.position import Position
from ..rules.tree import Node, walk
from ..support.steps import Steps, finish
from .engine import Engine, default_engine
from .evaluation import Evaluation, ended
from .limits import Limits
from .search.bounds import plies_left

_FIRST_TURN_SECONDS = 0.02
_DISTANCE_SHARE = 1 / 16  # of a turn, while any position has no result


def evaluate_tree(root: Node, seconds: float | None) -> dict[Position, Evaluation]:
    positions = [*dict.fromkeys(node.position for node in walk(root))]
    return finish(evaluate_positions(default_engine(), positions, {}, Limits(seconds=seconds)))


def evaluate_positions(
    engine: Engine,
    positions: Sequence[Position],
    known: Mapping[Position, Evaluation],
    limits: Limits,
    progress: Callable[[Position, Evaluation], None] | None = None,
    with_distances: bool = True,
) -> Steps[dict[Position, Evaluation]]:
    """The value of each position, from `known` where that is exact. All share the `seconds`.

    It works back from the end, as the table's proofs of later positions help with earlier ones,
    and then returns to those that need more time, for their results before their distances.
    `progress` hears of each value as it is found.
    """
    best = {position: known[position] for position in positions if position in known}

    def note(position: Position, found: Evaluation) -> None:
        best[position] = max(found, best.get(position, found), key=_certainty)
        if progress:
            progress(position, best[position])

    for position in positions:
        if position.outcome:
            note(position, ended(position))
    engine.load()  # before the clock starts
    end = time.monotonic() + (math.inf if limits.seconds is None else limits.seconds)
    going_on = [position for position in reversed(positions) if not position.outcome]

    def give_turns(waiting: list[Position], turn: float, with_distance: bool) -> Steps[None]:
        for count, position in enumerate(waiting):
            share = max(0, end - time.monotonic()) / (len(waiting) - count)
            its_limits = replace(limits, seconds=min(turn, share))
            note(position, (yield from engine.solve(position, its_limits, None, with_distance)))

    def inexact() -> list[Position]:
        return [each for each in going_on if each not in best or best[each].plies is None]

    def undecided() -> list[Position]:
        return [each for each in inexact() if not best[each].result]

    turn, wanted = _FIRST_TURN_SECONDS, inexact if with_distances else undecided
    yield from give_turns(inexact(), turn, with_distances)
    while wanted() and end - time.monotonic() > _FIRST_TURN_SECONDS * len(wanted()):
        turn *= 4
        yield from give_turns(undecided(), turn, with_distance=False)
        hard = undecided()
        decided = [each for each in wanted() if each not in hard]
        yield from give_turns(decided, turn * _DISTANCE_SHARE if hard else turn, with_distance=True)
    return best


def proved_range(evaluation: Evaluation) -> tuple[int, int]:
    """The worst and the best that the result can be: -1 is a loss, 0 a draw and 1 a win."""
    if evaluation.result:
        return round(evaluation.estimate), round(evaluation.estimate)
    left = plies_left(evaluation.position)
    return -(evaluation.no_loss_within < left), int(evaluation.no_win_within < left)


def _certainty(evaluation: Evaluation) -> tuple[bool, int]:
    worst, best = proved_range(evaluation)
    return evaluation.plies is not None, worst - best
