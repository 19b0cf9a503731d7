"""Trains the network anew: `python -m tiltfour_widget.workshop.training [STEPS]`.

The shipped one took the usual number of steps. Processors round differently, so another run gives
other weights of the same quality.
"""

import sys
from collections.abc import Iterable

import numpy as np
from tqdm import tqdm

from ...engine.search.workers import NETWORK_FILE
from .model import Model
from .targets import slopes_and_weights
from .walks import Walks

_STEPS, _WALKS = 150_000, 1024
_TOP_RATE, _WARM_UP_STEPS = 0.004, 300


def rates(steps: int) -> list[float]:
    return [_TOP_RATE * min(step / _WARM_UP_STEPS, 1 - step / steps) for step in range(steps)]


def train(model: Model, rates: Iterable[float], walks: int = _WALKS) -> None:
    """For each rate, every walk teaches the model its position and takes a step."""
    walking = Walks(walks, seed=0)
    for rate in rates:
        here, later = walking.look()
        slopes, weights = slopes_and_weights(
            here.situations, model.predict(here), walking.steps, model.predict(later)
        )
        model.learn(here, slopes, rate)
        walking.move_on(weights)


def new_model() -> Model:
    return Model(np.random.default_rng(0))


if __name__ == "__main__":
    model = new_model()
    train(model, tqdm(rates(int(sys.argv[1]) if sys.argv[1:] else _STEPS), unit="step"))
    NETWORK_FILE.write_bytes(model.to_bytes())
