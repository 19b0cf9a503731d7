"""The arguments of `SearchTree`, checked, as a function that records a search."""

import math
import numbers
from collections.abc import Callable
from functools import partial

from ..players.bots.bot import name_of
from ..players.roster import seed_or_random
from ..players.textbook.minimax import WIN, Evaluate, centre
from ..rules.position import Position
from ..support.arguments import as_plain, whole_number
from ..support.printing import printable
from .mcts_story import MOST_SIMULATIONS, MonteCarloStory
from .minimax_story import MinimaxStory
from .script import Recorded

_LARGEST = WIN / 10
_ALGORITHMS = ("minimax", "alphabeta", "mcts")
_DEPTH, _SIMULATIONS = 3, 200


def recorder(
    algorithm: str,
    depth: int | None,
    evaluate: Evaluate | None,
    simulations: int | None,
    seed: int | None,
) -> Callable[[Position], Recorded]:
    if not isinstance(algorithm, str) or algorithm not in _ALGORITHMS:
        raise ValueError(
            f"there is no algorithm {algorithm!r:.40}: choose from {', '.join(_ALGORITHMS)}"
        )
    if evaluate is not None and not callable(evaluate):
        raise TypeError(
            "evaluate must be a function from a Position to a number, "
            f"not {type(evaluate).__name__}"
        )
    checked = partial(_checked_value, centre if evaluate is None else evaluate)
    name, chance = _name(evaluate), seed_or_random(seed)
    plies = _DEPTH if depth is None else whole_number("depth", depth, int(algorithm != "mcts"))
    if algorithm != "mcts":
        if simulations is not None:
            raise TypeError(f"simulations is for mcts: {algorithm} takes a depth")
        return lambda root: MinimaxStory(
            root, algorithm == "alphabeta", plies, checked, name
        ).record()
    count = _SIMULATIONS if simulations is None else simulations
    count = whole_number("simulations", count, 1, MOST_SIMULATIONS)
    longest = None if depth is None and evaluate is None else plies
    return lambda root: MonteCarloStory(root, count, chance, longest, checked, name).record()


def _name(evaluate: Evaluate | None) -> str:
    if evaluate is None:
        return "the default evaluation"
    return "evaluate" if getattr(evaluate, "__name__", "") == "<lambda>" else name_of(evaluate)


def _checked_value(evaluate: Evaluate, position: Position) -> float:
    """A fault in a student's function names the position, so that they can repeat it."""

    def fault(what: str) -> str:
        return printable(f"evaluate {what} for t4.{position!r}")

    try:
        value: object = evaluate(position)
    except Exception as error:
        raise ValueError(fault(f"raised {type(error).__name__} ({error!s:.200})")) from error
    value = as_plain(value)
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        advice = ". Is a return missing?" if value is None else ""
        raise TypeError(fault(f"returned {value!r:.40}, not a number,") + advice)
    if not abs(value) <= _LARGEST:  # type: ignore[operator]
        allowed = f"a number from {-_LARGEST:.0e} to {_LARGEST:.0e}".replace("+", "")
        advice = ". The search scores wins itself." if abs(value) == math.inf else ""
        raise ValueError(fault(f"returned {value!r:.40}, not {allowed},") + advice)
    return float(value)
