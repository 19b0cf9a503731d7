"""The network of `kernels.network` in floating point, with its gradients and its file."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...engine.kernels import network_layout as layout
from ...engine.kernels.jit import on_arrays
from ...engine.kernels.network_layout import HIDDEN, INPUTS, OUTPUTS, SITUATIONS, UNIT, WIDTH

Floats = NDArray[np.float32]
Integers = NDArray[np.int64]

_LARGEST_ROW_WEIGHT = 127 / UNIT


class Batch(NamedTuple):
    """Positions as the network sees them."""

    inputs: Integers
    sizes: Integers  # how many of each one's inputs count
    situations: Integers  # -1 where there is no position


class Weights(NamedTuple):
    rows: Floats
    hidden: Floats
    hidden_biases: Floats
    output: Floats
    output_biases: Floats


def _zeros() -> Weights:
    shapes: list[tuple[int, ...]] = [(INPUTS, WIDTH)]
    for size, outputs in (WIDTH, HIDDEN), (HIDDEN, OUTPUTS):
        shapes += [(SITUATIONS, size, outputs), (SITUATIONS, outputs)]
    return Weights(*(np.zeros(shape, np.float32) for shape in shapes))


class Model:
    def __init__(self, rng: np.random.Generator) -> None:
        self.weights, self._slopes, self._momenta, self._energies = (_zeros() for _ in range(4))
        rows, hidden, _, output, _ = self.weights
        # Most rows start at zero, so those that no game uses stay so, and the file packs well.
        rows[layout.TOPS : layout.THREATS] = rng.normal(0.02, 0.1, (7 * 64, WIDTH))
        hidden[:] = rng.normal(0, WIDTH**-0.5, hidden.shape[1:])
        output[:] = rng.normal(0, HIDDEN**-0.5, output.shape[1:])

    def predict(self, batch: Batch) -> Floats:
        outputs = np.zeros((len(batch.sizes), OUTPUTS), np.float32)
        for situation in range(SITUATIONS):
            chosen = np.flatnonzero(batch.situations == situation)
            outputs[chosen] = self._layers(batch, chosen, situation)[-1]
        return outputs

    def _layers(self, batch: Batch, chosen: Integers, situation: int) -> tuple[Floats, ...]:
        rows, hidden, hidden_biases, output, output_biases = self.weights
        first = _add_rows(rows, batch.inputs, batch.sizes, chosen)
        second = np.maximum(first @ hidden[situation] + hidden_biases[situation], 0)
        return first, second, second @ output[situation] + output_biases[situation]

    def learn(self, batch: Batch, slopes: Floats, rate: float) -> None:
        """One step of Adam. `slopes` are those of the loss, for each output."""
        weights, found = self.weights, self._slopes
        for situation in range(SITUATIONS):
            chosen = np.flatnonzero(batch.situations == situation)
            first, second, _ = self._layers(batch, chosen, situation)
            back = slopes[chosen]
            found.output[situation], found.output_biases[situation] = second.T @ back, back.sum(0)
            back = back @ weights.output[situation].T * (second > 0)
            found.hidden[situation], found.hidden_biases[situation] = first.T @ back, back.sum(0)
            back = back @ weights.hidden[situation].T * (first > 0)
            _share_among_rows(found.rows, batch.inputs, batch.sizes, chosen, back)
        for arrays in zip(weights, found, self._momenta, self._energies, strict=True):
            limit = _LARGEST_ROW_WEIGHT if arrays[0] is weights.rows else 8
            values, slopes, momenta, energies = (each.ravel() for each in arrays)
            _adam(values, slopes, momenta, energies, np.float32(rate), np.float32(limit))

    def to_bytes(self) -> bytes:
        rows, *dense = self.weights
        parts = [np.rint(rows * UNIT).astype("i1")]
        scale = 1 << layout.DENSE_BITS
        for situation in range(SITUATIONS):
            for weights, biases in dense[:2], dense[2:]:
                pairs = weights[situation].reshape(-1, 2, biases.shape[1]).transpose(0, 2, 1)
                parts.append(np.rint((biases[situation] * UNIT + 0.5) * scale).astype("<i4"))
                parts.append(np.rint(pairs * scale).astype("<i2"))
        return b"".join(part.tobytes() for part in parts)


@on_arrays
def _add_rows(rows: Floats, inputs: Integers, sizes: Integers, chosen: Integers) -> Floats:
    sums = np.zeros((len(chosen), WIDTH), np.float32)
    for index, position in enumerate(chosen):
        total, numbers, size = sums[index], inputs[position], sizes[position]
        for at in range(0, size - 3, 4):
            a, b, c, d = numbers[at], numbers[at + 1], numbers[at + 2], numbers[at + 3]
            for unit in range(WIDTH):
                total[unit] += rows[a, unit] + rows[b, unit] + rows[c, unit] + rows[d, unit]
        for at in range(size & -4, size):
            a = numbers[at]
            for unit in range(WIDTH):
                total[unit] += rows[a, unit]
        for unit in range(WIDTH):
            total[unit] = max(total[unit], np.float32(0))
    return sums


@on_arrays
def _share_among_rows(
    rows: Floats, inputs: Integers, sizes: Integers, chosen: Integers, slopes: Floats
) -> None:
    for index, position in enumerate(chosen):
        for at in range(sizes[position]):
            number = inputs[position, at]
            for unit in range(WIDTH):
                rows[number, unit] += slopes[index, unit]


@on_arrays
def _adam(
    weights: Floats,
    slopes: Floats,
    momenta: Floats,
    energies: Floats,
    rate: np.float32,
    limit: np.float32,
) -> None:
    """It also clears the `slopes`."""
    tiny = np.float32(1e-12)  # keeps the averages of unused rows out of the slow subnormal numbers
    for index in range(len(weights)):
        slope, slopes[index] = slopes[index] + tiny, 0
        momentum = momenta[index] + np.float32(0.1) * (slope - momenta[index])
        energy = energies[index] + np.float32(0.002) * (slope * slope - energies[index])
        momenta[index], energies[index] = momentum, energy
        moved = weights[index] - rate * momentum / (np.sqrt(energy) + np.float32(0.02))
        weights[index] = min(max(moved, -limit), limit)
