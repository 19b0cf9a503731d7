"""A position as arrays, for reinforcement learning."""

import numpy as np
from numpy.typing import NDArray

from ..rules.position import Position, checked_position
from ..rules.terms import Color, Move


def observe(position: Position, color: Color | str | None = None) -> dict[str, NDArray[np.int8]]:
    """A position as the environment shows it to `color`, by default the player to move.

    The planes are their discs, the other's discs, their tilt right and the other's.
    """
    grid = checked_position(position).to_numpy()
    me = position.turn if color is None else Color(color)
    mine = 1 if me is Color.CORAL else -1
    rights = [np.full(grid.shape, each in position.tilts) for each in (me, me.other)]
    legal = position.legal_moves if me is position.turn else ()
    return {
        "observation": np.stack([grid == mine, grid == -mine, *rights], axis=-1).astype(np.int8),
        "action_mask": np.array([move in legal for move in Move], np.int8),
    }
