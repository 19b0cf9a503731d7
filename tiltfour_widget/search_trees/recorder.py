"""The arguments of `SearchTree`, checked, as a function that records a search."""

from collections.abc import Callable

from ..players.bots.bot import name_of
from ..players.roster import seed_or_random
from ..players.textbook.minimax import Evaluate
from ..players.textbook.settings import DEPTH, OrderLike, checked_evaluation, checked_order
from ..rules.position import Position
from ..support.arguments import whole_number
from .mcts_story import MOST_SIMULATIONS, MonteCarloStory
from .minimax_story import MinimaxStory
from .script import Recorded

_ALGORITHMS = ("minimax", "alphabeta", "mcts")
_SIMULATIONS = 200


def recorder(
    algorithm: str,
    depth: int | None,
    evaluate: Evaluate | None,
    order: OrderLike | None,
    simulations: int | None,
    seed: int | None,
) -> Callable[[Position], Recorded]:
    if not isinstance(algorithm, str) or algorithm not in _ALGORITHMS:
        raise ValueError(
            f"there is no algorithm {algorithm!r:.40}: choose from {', '.join(_ALGORITHMS)}"
        )
    checked, in_order = checked_evaluation(evaluate), checked_order(order)
    name, chance = _name(evaluate), seed_or_random(seed)
    plies = DEPTH if depth is None else whole_number("depth", depth, int(algorithm != "mcts"))
    if algorithm != "mcts":
        if simulations is not None:
            raise TypeError(f"simulations is for mcts: {algorithm} takes a depth")
        return lambda root: MinimaxStory(
            root, algorithm == "alphabeta", plies, checked, in_order, name
        ).record()
    if order is not None:
        raise TypeError("order is for minimax and alphabeta: mcts chooses its own")
    count = _SIMULATIONS if simulations is None else simulations
    count = whole_number("simulations", count, 1, MOST_SIMULATIONS)
    longest = None if depth is None and evaluate is None else plies
    return lambda root: MonteCarloStory(root, count, chance, longest, checked, name).record()


def _name(evaluate: Evaluate | None) -> str:
    if evaluate is None:
        return "the default evaluation"
    return "evaluate" if getattr(evaluate, "__name__", "") == "<lambda>" else name_of(evaluate)
