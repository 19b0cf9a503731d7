"""The loops over many games, which numba compiles as each process imports them.

That is quick enough to need no cache, and so no folder that can be written.
"""

from collections.abc import Callable
from typing import cast

import numba
import numpy as np
from numpy.typing import NDArray

from ...rules.bits import FLOOR
from ...rules.terms import WIDTH
from ..kernels.boards import fours, mirror, playable, tilt_right, tilts_after
from ..kernels.jit import Function, inline
from ..kernels.workspace import MY_TILT
from .games import GAME, Games

_LEFT, _RIGHT = WIDTH, WIDTH + 1
_GAMES = numba.from_dtype(GAME)[::1]


def _compiled(*arguments: object) -> Callable[[Function], Function]:
    compiler = numba.njit(numba.void(*arguments), nogil=True, error_model="numpy", _nrt=False)
    return cast(Callable[[Function], Function], compiler)


@inline
def _may_tilt(occupied: int, tilts: int) -> bool:
    return (tilts & MY_TILT != 0) & (occupied != 0)


@_compiled(_GAMES, _GAMES, numba.int64, numba.int64[::1], numba.float64[::1], numba.bool_[::1])
def advance(
    games: Games,
    starts: Games,
    height: int,
    actions: NDArray[np.int64],
    rewards: NDArray[np.float64],
    illegal: NDArray[np.bool_],
) -> None:
    """`rewards` and `illegal` must hold zeros."""
    board = FLOOR * ((1 << height) - 1)
    for index in range(len(games)):
        game, action = games[index], actions[index]
        if game["over"]:
            games[index] = starts[index]
            continue
        mine, occupied, tilts = game["mine"], game["occupied"], game["tilts"]
        tilted = int(action >= _LEFT)
        drop = 0 if tilted else playable(occupied, board) & 0xFF << 8 * action
        if drop:
            mine, occupied = mine | drop, occupied | drop
        elif tilted and _may_tilt(occupied, tilts):
            if action == _LEFT:  # a right tilt, seen in a mirror
                mine, occupied = mirror(mine), mirror(occupied)
            mine, occupied = tilt_right(mine, occupied), tilt_right(occupied, occupied)
            if action == _LEFT:
                mine, occupied = mirror(mine), mirror(occupied)
        else:
            game["over"], rewards[index], illegal[index] = 1, -1, True
            continue
        theirs = mine ^ occupied
        reward = 1 if fours(mine) else -1 if tilted and fours(theirs) else 0
        game["mine"], game["occupied"], game["tilts"] = theirs, occupied, tilts_after(tilts, tilted)
        game["player"] ^= 1
        game["over"] = reward != 0 or occupied == board
        rewards[index] = reward


@_compiled(_GAMES, numba.int64, numba.int32[:, :, ::1], numba.int8[:, ::1])
def observe(games: Games, height: int, spaces: NDArray[np.int32], masks: NDArray[np.int8]) -> None:
    """A word of `spaces` holds one space's four planes, the first in its lowest byte."""
    board = FLOOR * ((1 << height) - 1)
    for index in range(len(games)):
        game = games[index]
        mine, occupied, tilts = game["mine"], game["occupied"], game["tilts"]
        theirs, rights = mine ^ occupied, (tilts & MY_TILT) << 16 | tilts >> 1 << 24
        for row in range(height):
            level = height - 1 - row
            # With a byte a column, their discs go in the bit above mine.
            both = mine >> level & FLOOR | (theirs >> level & FLOOR) << 1
            for column in range(WIDTH):
                pair = both >> 8 * column
                spaces[index, row, column] = pair & 1 | (pair & 2) << 7 | rights
        drops = 0 if game["over"] else playable(occupied, board)
        for column in range(WIDTH):
            masks[index, column] = drops >> 8 * column & 0xFF != 0
        masks[index, _LEFT] = masks[index, _RIGHT] = drops != 0 and _may_tilt(occupied, tilts)
