"""Reads the move order's features out of the real search, for tuning."""

import numpy as np
from numpy.typing import NDArray

from ..engine.kernels import workspace
from ..engine.kernels.features import FEATURE_COUNT, SITUATIONS
from ..engine.kernels.jit import kernel
from ..engine.kernels.move_order import add_features
from ..engine.kernels.proof import enter_root
from ..engine.kernels.ranks import NEUTRAL_MERIT
from ..engine.kernels.successors import successors
from ..engine.search.workers import encode
from ..rules.bits import BOARDS
from ..rules.position import Position
from ..rules.terms import Move, Variant

_SLOTS = dict(zip(Move, [*range(7), workspace.TILT_SLOT, workspace.TILT_SLOT + 1], strict=True))
_MERITS = (workspace.FIRST_FRAME + workspace.FRAME_BYTES) // 8 + workspace.RANK


@kernel
def _expand(space: int, mine: int, occupied: int, tilts: int, plies: int) -> int:
    root = enter_root(space, mine, occupied)
    _, moves = successors(space, root, plies & 0, tilts, plies)
    add_features(space, root + workspace.FRAME_BYTES, moves, occupied, tilts, plies)
    return moves


def situation_of(position: Position, plies: int) -> int:
    holders = 4 if position.variant is Variant.CLASSIC else encode(position)[2]
    return 2 * holders + plies % 2


def move_features(position: Position, plies: int) -> dict[Move, NDArray[np.int64]]:
    """For each move that the search would try. One feature at a time gets a weight of 1."""
    words = np.zeros(workspace.WORKSPACE_BYTES // 8, np.int64)
    weights = np.zeros((len(SITUATIONS), FEATURE_COUNT), np.int64)
    words[workspace.BOARD] = BOARDS[position.variant]
    words[workspace.WEIGHTS] = weights.ctypes.data
    words[workspace.TABLE] = words.ctypes.data + words.nbytes  # only the word before it is read
    address, encoded = words.ctypes.data, encode(position)
    merits = np.zeros((FEATURE_COUNT, workspace.SLOTS), np.int64)
    for feature, unit in enumerate(np.eye(FEATURE_COUNT, dtype=np.int64)):
        weights[:] = unit
        moves = _expand(address, *encoded, plies)
        merits[feature] = (words[_MERITS : _MERITS + workspace.SLOTS] >> 4) - NEUTRAL_MERIT
    return {move: merits[:, slot] for move, slot in _SLOTS.items() if moves >> slot & 1}
