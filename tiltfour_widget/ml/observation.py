"""Positions as arrays, for machine learning."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import cast

import numpy as np
from numpy.typing import NDArray

from ..notation.arguments import GameLike, VariantLike, as_position, as_positions, is_several
from ..rules.position import Position
from ..rules.terms import WIDTH, Color, Move, Variant

Observation = dict[str, NDArray[np.int8]]

ACTIONS = tuple(Move)
PLANES = 4

_OTHER = {color: color.other for color in Color}


def observe(
    position: GameLike | Iterable[GameLike],
    color: Color | str | None = None,
    *,
    variant: VariantLike = None,
) -> Observation:
    """A position as the environments show it to `color`, by default the player to move.

    The planes are their discs, the other's discs, their tilt right and the other's.
    For a list of positions, each array has a leading axis.
    """
    viewer = None if color is None else Color(color)
    if not is_several(position):
        one = as_position(cast(GameLike, position), variant)
        return {name: rows[0] for name, rows in observe_all([one], one.variant, viewer).items()}
    positions = as_positions(cast(Iterable[GameLike], position), variant)
    variants = {each.variant for each in positions} or {Variant(variant or Variant.TILT)}
    if len(variants) > 1:
        raise ValueError("the positions mix the two variants, whose boards differ in height")
    return observe_all(positions, variants.pop(), viewer)


def observe_all(
    positions: Sequence[Position], variant: Variant, viewer: Color | None = None
) -> Observation:
    discs: list[int] = []
    rights: list[bool] = []
    masks = bytearray()
    for position in positions:
        turn, held = position.turn, position.tilts
        me = viewer or turn
        other = _OTHER[me]
        discs += position.bitboard(me), position.bitboard(other)
        rights += me in held, other in held
        masks += _mask_of(position.legal_moves if me is turn else ())
    # By position, player, column and row from the floor, as `rules.bits` lays them out.
    bits = np.unpackbits(np.array(discs, "<u8").view(np.uint8), bitorder="little")
    spaces = bits.reshape(-1, 2, 8, 8)[:, :, :WIDTH, variant.height - 1 :: -1]
    holders = np.array(rights).reshape(-1, 2, 1, 1)
    planes = np.empty((len(positions), variant.height, WIDTH, PLANES), np.int8)
    for player in range(2):
        planes[..., player] = spaces[:, player].swapaxes(1, 2)
        planes[..., 2 + player] = holders[:, player]
    return {
        "observation": planes,
        "action_mask": np.frombuffer(masks, np.int8).reshape(-1, len(ACTIONS)),
    }


@cache
def _mask_of(legal: tuple[Move, ...]) -> bytes:
    return bytes(move in legal for move in ACTIONS)
