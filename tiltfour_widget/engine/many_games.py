"""Many games as the records of an array, which `kernels.stepping` steps at once."""

from collections.abc import Iterable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from ..rules.position import Position
from ..rules.terms import Color, Variant
from .backends import DEFAULT_BACKEND
from .kernels.workspace import GAME_WORDS, MY_TILT, THEIR_TILT
from .search.workers import encode

# A game is also `over` after an illegal action.
GAME = np.dtype([(name, np.int64) for name in GAME_WORDS])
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


def advance(
    games: Games, starts: Games, variant: Variant, actions: NDArray[np.int64]
) -> tuple[NDArray[np.float64], NDArray[np.bool_]]:
    """Move in each game, or start it again if it is over. Gives `rewards` and `illegal`."""
    rewards, illegal = np.zeros(len(games)), np.zeros(len(games), np.bool_)
    arrays = games, starts, actions, rewards, illegal
    DEFAULT_BACKEND.call_on(DEFAULT_BACKEND.load().advance, arrays, len(games), variant.height)
    return rewards, illegal


def observe(
    games: Games, variant: Variant, planes: NDArray[np.int8], masks: NDArray[np.int8]
) -> None:
    """Fill each game's four planes, and its mask of legal actions."""
    arrays = games, planes, masks
    DEFAULT_BACKEND.call_on(DEFAULT_BACKEND.load().observe, arrays, len(games), variant.height)
