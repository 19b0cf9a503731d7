"""What the network should say of a position, given what it says of those that follow.

Where the search would settle a position at a glance, the truth takes the network's place. So the
truth spreads up from the ends of games, and nothing needs to be searched.
"""

import math

import numpy as np
from numpy.typing import NDArray

from ...engine.kernels.jit import on_arrays
from ...engine.kernels.network_layout import FAILURE_COST, ODDS, SUCCESS_COST
from ...rules.terms import WIDTH
from .model import Floats, Integers
from .walks import Branches

_SUREST_ODDS, _HIGHEST_COST = 12.0, 30.0
_COST_WEIGHT = 0.1  # of the costs' loss, beside the cross-entropy of the odds
# Sibling moves mostly succeed or fail together. This is how far each fails on its own account.
_INDEPENDENCE = 0.5


@on_arrays
def _chance(odds: float) -> float:
    return 1 / (1 + math.exp(-min(max(odds, -_SUREST_ODDS), _SUREST_ODDS)))


@on_arrays
def _nodes(cost: float) -> float:
    return math.exp(min(max(cost, 0.0), _HIGHEST_COST))


@on_arrays
def _weigh_moves(steps: Branches, later: Floats, first: int, moves: NDArray[np.float64]) -> None:
    """For each move: its chance of success, its nodes if so and if not, and its merit."""
    for slot in range(WIDTH):
        index, length = first + slot, steps.lengths[first + slot]
        if not length:
            moves[slot] = 0
            continue
        chance, good, bad = _chance(_SUREST_ODDS * steps.settled[index]), 1.0, 1.0
        if not steps.settled[index]:
            chance = _chance(later[index, ODDS])
            good, bad = _nodes(later[index, SUCCESS_COST]), _nodes(later[index, FAILURE_COST])
        if length & 1:
            chance, good, bad = 1 - chance, bad, good
        good, bad = good + length - 1, bad + length - 1
        moves[slot] = chance, good, bad, chance / (chance * good + (1 - chance) * bad)


@on_arrays
def _back_up(moves: NDArray[np.float64], weights: Floats) -> tuple[float, float, float]:
    """The mover's chance of success and the nodes if so and if not, when moves go by merit.

    `weights` gets each move's pull on the walk: mostly its share of the work.
    """
    best, success, failure, ends = moves[:, 0].max(), 0.0, 0.0, 0.0
    for slot in range(WIDTH):
        chance, good, bad, merit = moves[slot]
        reached, likeliest = 1.0, 0.0
        for other in range(WIDTH):
            if (moves[other, 3], slot) > (merit, other):
                reached *= 1 - _given_success(moves[other, 0], best)
                likeliest = max(likeliest, moves[other, 0])
        works = _given_success(chance, best)
        success += reached * (works * good + (1 - works) * bad)
        ends += reached * works
        failure += bad
        weights[slot] = (1.04 - likeliest) * (chance * good + (1 - chance) * bad) ** 0.6
    return best, 1 + success / ends, 1 + failure


@on_arrays
def _given_success(chance: float, best: float) -> float:
    """The chance of a move in a position where some move succeeds."""
    return chance / best * (1 - _INDEPENDENCE * (1 - chance))


@on_arrays
def _cost_slope(cost: float, nodes: float) -> float:
    """Zero at the mean of the nodes. The mean of their log would hide the rare long search."""
    return _COST_WEIGHT * (1 - math.exp(min(math.log(nodes) - cost, 2.0)))


@on_arrays
def slopes_and_weights(
    situations: Integers, outputs: Floats, steps: Branches, later: Floats
) -> tuple[Floats, Floats]:
    """The slope of the loss for each of the `outputs`, and the weights for `Walks.move_on`."""
    slopes, weights = np.zeros_like(outputs), np.zeros(len(later), np.float32)
    moves = np.zeros((WIDTH, 4))
    for walk in range(len(outputs)):
        first, out, slope = WIDTH * walk, outputs[walk], slopes[walk]
        _weigh_moves(steps, later, first, moves)
        if situations[walk] < 0:  # it starts anew, and leans to the harder questions
            for slot in range(WIDTH):
                chance, good, bad, _ = moves[slot]
                weights[first + slot] = (chance * good + (1 - chance) * bad) ** 0.3
            continue
        chance, success, failure = _back_up(moves, weights[first:])
        slope[ODDS] = _chance(out[ODDS]) - chance
        slope[SUCCESS_COST] = (0.02 + chance) * _cost_slope(out[SUCCESS_COST], success)
        slope[FAILURE_COST] = (1.02 - chance) * _cost_slope(out[FAILURE_COST], failure)
    return slopes, weights
