"""Games as the records of an array, in the terms of `kernels.boards`."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ...rules.position import Position
from ...rules.terms import Color, Variant
from ..kernels.workspace import MY_TILT, THEIR_TILT
from ..searchers import encode

# `player` is to move: 0 for Coral, 1 for Gold. A game is also `over` after an illegal action.
GAME = np.dtype([(name, np.int64) for name in ("mine", "occupied", "tilts", "player", "over")])
Games: TypeAlias = NDArray[np.void]

_COLORS = tuple(Color)
_HOLDERS = {
    (player, tilts): frozenset(
        color for color, bit in ((mover, MY_TILT), (mover.other, THEIR_TILT)) if tilts & bit
    )
    for player, mover in enumerate(Color)
    for tilts in range(4)
}


def pack(positions: Iterable[Position]) -> Games:
    records = [(*encode(each), _COLORS.index(each.turn), bool(each.outcome)) for each in positions]
    return np.array(records, GAME)


def unpack(games: Games, variant: Variant) -> list[Position]:
    empty, positions = Position(variant), []
    for mine, occupied, tilts, player, _ in games.tolist():
        coral = mine ^ occupied if player else mine
        # These boards came from play, and the checks of `from_rows` would take most of the time.
        held = _HOLDERS[player, tilts]
        positions.append(empty._with(coral, coral ^ occupied, _COLORS[player], held, tilted=True))
    return positions
