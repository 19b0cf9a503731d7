"""The arguments of `SearchTree`, checked, as a function that records a search."""

from collections.abc import Callable

from ..players.roster import seed_or_random
from ..players.textbook.scoring import Evaluate
from ..rules.position import Position
from ..support.arguments import whole_number
from .evaluation import CheckedEvaluation
from .mcts_story import MOST_SIMULATIONS, MonteCarloStory
from .minimax_story import MinimaxStory
from .script import Recorded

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
    checked, chance = CheckedEvaluation(evaluate), seed_or_random(seed)
    plies = _DEPTH if depth is None else whole_number("depth", depth, int(algorithm != "mcts"))
    if algorithm != "mcts":
        if simulations is not None:
            raise TypeError(f"simulations is for mcts: {algorithm} takes a depth")
        return lambda root: MinimaxStory(root, algorithm == "alphabeta", plies, checked).record()
    count = _SIMULATIONS if simulations is None else simulations
    count = whole_number("simulations", count, 1, MOST_SIMULATIONS)
    longest = None if depth is None and evaluate is None else plies
    return lambda root: MonteCarloStory(root, count, chance, longest, checked).record()
