"""Trains the network anew: `python -m tiltfour_widget.workshop.training [STEPS]`.

The shipped one took the usual number of steps, in half an hour on one core. Processors round
differently, so another run gives other weights of the same quality.
"""

import sys

from tqdm import tqdm

from ...engine.search.workers import NETWORK_FILE
from .fitting import new_model, rates, train

_STEPS = 150_000

if __name__ == "__main__":
    model = new_model()
    train(model, tqdm(rates(int(sys.argv[1]) if sys.argv[1:] else _STEPS), unit="step"))
    NETWORK_FILE.write_bytes(model.to_bytes())
