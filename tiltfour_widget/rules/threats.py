"""Where a player is one disc, or one tilt, from four."""

from typing import Literal, NamedTuple

from ..support.pickling import stored
from . import bits
from .terms import Color, Move, Space, Variant


@stored
class Threat(NamedTuple):
    color: Color
    space: Space
    kind: Literal["winning", "hidden", "loaded"]


def threats_of(
    color: Color, own: int, occupied: int, variant: Variant, holds_tilt: bool
) -> list[Threat]:
    empty = bits.BOARDS[variant] ^ occupied
    winning = sum(1 << index for index in bits.indices(empty) if bits.fours(own | 1 << index))
    threats = [Threat(color, space, "winning") for space in bits.spaces(winning)]
    if not holds_tilt:
        return threats
    if loaded := _lined_up_by_a_tilt(own, occupied):
        return threats + [Threat(color, space, "loaded") for space in bits.spaces(loaded)]
    drops = [1 << index for index in bits.indices((occupied + bits.FLOOR) & empty & ~winning)]
    hidden = sum(drop for drop in drops if _lined_up_by_a_tilt(own | drop, occupied | drop))
    return threats + [Threat(color, space, "hidden") for space in bits.spaces(hidden)]


def _lined_up_by_a_tilt(own: int, occupied: int) -> int:
    found = 0
    for way in Move.LEFT, Move.RIGHT:
        lines = bits.lines(bits.tilt(own, occupied ^ own, way)[0])
        in_line = {bits.bit(space) for line in lines for space in line}
        for before, after in bits.tilt_falls(occupied, way):
            found |= (1 << after in in_line) << before
    return found
