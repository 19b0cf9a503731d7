"""Fits the weights of the move order: `python -m tiltfour_widget.workshop.tuning MINUTES`.

It walks down proofs of seeded random positions, notes at each step which moves succeed and what
each costs to search, and then picks the weights under which a success is found most cheaply.
"""

import json
import random
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.engine import default_engine
from ..engine.kernels.features import FEATURES, SITUATIONS
from ..engine.limits import Limits
from ..engine.search.bounds import LOSS, deepest_question
from ..engine.search.table import SMALLEST_MEGABYTES
from ..engine.search.workers import WEIGHTS_FILE
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.steps import finish

Floats = NDArray[np.float64]

_ROOT_NODES = 100_000
_FEWEST_SAMPLES = 100
_WEIGHT_UNITS = 32  # integer steps to one unit of the fitted logit


class Sample(NamedTuple):
    """An array entry for each `Move`. A cost of 0 marks one that is illegal or loses at once."""

    features: Floats
    costs: Floats
    succeeds: NDArray[np.bool_]


class Sampler:
    def __init__(self, seed: int) -> None:
        self._rng = random.Random(seed)
        self._engine = default_engine().separate(table_megabytes=SMALLEST_MEGABYTES)

    def walk(self) -> Iterator[tuple[int, Sample]]:
        """Samples along one path, each with its row of the weights."""
        from ..engine.kernels.move_order import WEIGHED_PLIES  # these compile the search
        from .tuning_features import move_features, situation_of

        position, plies = self._question()
        _, cost = self._try(position, plies, _ROOT_NODES)
        while (
            plies >= WEIGHED_PLIES
            and 3 <= cost <= _ROOT_NODES
            and (features := move_features(position, plies))
        ):
            tries = {m: self._try(position.play(m), plies - 1, 3 * cost + 300) for m in features}
            good = [move for move, (refuted, _) in tries.items() if refuted]
            if good and len(tries) > 1:
                nothing = np.zeros_like(features[good[0]])
                rows = np.array([features.get(move, nothing) for move in Move], np.float64)
                costs = np.array([tries.get(move, (0, 0))[1] for move in Move], np.float64)
                yield situation_of(position, plies), Sample(rows, costs, np.isin(list(Move), good))
            if good and self._rng.random() < 0.75:  # as a search mostly does
                odds = {move: 1 / tries[move][1] for move in good}
            else:
                odds = {move: min(spent, cost) ** 0.7 for move, (_, spent) in tries.items()}
            (move,) = self._rng.choices(list(odds), list(odds.values()))
            position, plies, cost = position.play(move), plies - 1, tries[move][1]

    def _try(self, position: Position, plies: int, nodes: int) -> tuple[bool, int]:
        """Whether the question goes against the mover, and the nodes it takes to find out."""
        self._engine.clear_table()
        before = self._engine.nodes
        wins = finish(self._engine.wins_within(position, plies, _limits(nodes)))
        return wins == (plies % 2 == LOSS), self._engine.nodes - before + 1

    def _question(self) -> tuple[Position, int]:
        """A position from play that avoids losing at once, and a question near its value."""
        position = Position(self._rng.choices(list(Variant), [3, 1])[0])
        tilt_odds = self._rng.choice([0.1, 0.5, 2])
        for _ in range(self._rng.randint(4, 24)):
            safe = finish(self._engine.good_moves(position, position.legal_moves, 2, _limits()))
            if moves := [move for move in safe if not position.play(move).outcome]:
                odds = [tilt_odds if move.is_tilt else 2 - abs(int(move) - 4) / 3 for move in moves]
                position = position.play(self._rng.choices(moves, odds)[0])
        bounds = finish(self._engine.bounds(position, _limits(_ROOT_NODES)))
        if bounds.is_exact and bounds.distance:
            plies = bounds.distance + self._rng.choice([0, 0, 0, 0, -2, -2, 2, 4, -3, 30])
        else:
            plies = self._rng.randint(11, 60)
        return position, max(1, min(plies, deepest_question(position, plies % 2)))


def _limits(nodes: int | None = None) -> Limits:
    return Limits(threads=1, book=False, nodes=nodes)


def fit(samples: list[Sample], steps: int = 150) -> Floats:
    """Minimise the log of the expected cost, when moves are tried in a softmax-random order."""
    features, costs, succeeds = map(np.array, zip(*samples, strict=True))
    legal = costs > 0
    mean = features.sum(1, keepdims=True) / legal.sum(1)[:, None, None]
    features = (features - mean) * legal[..., None]
    scale = np.sqrt((features**2).sum((0, 1)) / legal.sum()) + 1e-6
    features /= scale
    cheapest = np.where(succeeds, costs, np.inf).min(1, keepdims=True)
    importance = np.minimum(cheapest, 3000) ** 0.25
    ideal = succeeds * (cheapest / np.maximum(costs, 1)) ** 3

    def shares(values: Floats) -> Floats:
        return values / values.sum(1, keepdims=True)  # type: ignore[no-any-return]

    weights, momentum, energy = np.zeros((3, len(scale)))
    for step in range(1, steps + 1):
        odds = np.exp(np.clip(features @ weights, -30, 30)) * legal
        first_success = shares(odds * succeeds)
        tried_in_vain = ~succeeds * odds / (odds + (odds * succeeds).sum(1, keepdims=True))
        success_cost = (first_success * costs).sum(1, keepdims=True)
        waste = costs * tried_in_vain * (1 - tried_in_vain)
        slope = first_success * (costs - success_cost - waste.sum(1, keepdims=True)) + waste
        slope /= success_cost + (tried_in_vain * costs).sum(1, keepdims=True)
        slope += 0.1 * (shares(odds) - shares(ideal))  # a convex term keeps it out of poor minima
        gradient = np.tensordot(slope * importance / importance.sum(), features) + 1e-3 * weights
        momentum = 0.9 * momentum + 0.1 * gradient  # Adam
        energy = 0.99 * energy + 0.01 * gradient**2
        direction = momentum / (1 - 0.9**step) / (np.sqrt(energy / (1 - 0.99**step)) + 1e-7)
        weights -= 0.06 * (1 - 0.9 * step / steps) * direction
    return weights / scale  # type: ignore[no-any-return]


def main(minutes: float) -> None:
    sampler, end = Sampler(seed=0), time.monotonic() + 60 * minutes
    samples = defaultdict(list)
    while time.monotonic() < end:
        for situation, sample in sampler.walk():
            samples[SITUATIONS[situation]].append(sample)
    tuned = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    for name, found in sorted(samples.items()):
        print(f"{name}: {len(found):,} samples")
        if len(found) >= _FEWEST_SAMPLES:
            rounded = (round(_WEIGHT_UNITS * weight) for weight in fit(found))
            tuned[name] = {
                key: value for key, value in zip(FEATURES, rounded, strict=True) if value
            }
    WEIGHTS_FILE.write_text(json.dumps(tuned, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(float(sys.argv[1]))
