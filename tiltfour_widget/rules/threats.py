"""Where a player is one disc, or one tilt, from four."""

from typing import Literal, NamedTuple, get_args

from . import bits
from .base_position import BasePosition
from .terms import Color, Move, Space

ThreatKind = Literal["winning", "hidden", "loaded"]  # the fields of `Threats`


class Threat(NamedTuple):
    color: Color
    space: Space
    kind: ThreatKind


class Threats(NamedTuple):
    """Sets of spaces. The last two are empty unless the player holds a tilt."""

    winning: int  # a disc here completes a four
    hidden: int  # after a drop here, the player's tilt would make four
    loaded: int  # the discs that the player's tilt would line up now


def all_threats(position: BasePosition) -> tuple[Threat, ...]:
    return tuple(
        Threat(color, space, kind)
        for color in (() if position.outcome else Color)
        for kind, found in zip(get_args(ThreatKind), threats_of(position, color), strict=True)
        for space in bits.spaces(found)
    )


def threats_of(position: BasePosition, color: Color) -> Threats:
    own, occupied = position.bitboard(color), position.occupied
    empty = bits.BOARDS[position.variant] ^ occupied
    winning = sum(1 << index for index in bits.indices(empty) if bits.fours(own | 1 << index))
    if color not in position.tilts:
        return Threats(winning, 0, 0)
    if loaded := _lined_up_by_a_tilt(own, occupied):
        return Threats(winning, 0, loaded)
    drops = [1 << index for index in bits.indices((occupied + bits.FLOOR) & empty & ~winning)]
    hidden = sum(drop for drop in drops if _lined_up_by_a_tilt(own | drop, occupied | drop))
    return Threats(winning, hidden, 0)


def _lined_up_by_a_tilt(own: int, occupied: int) -> int:
    found = 0
    for way in Move.LEFT, Move.RIGHT:
        lines = bits.lines(bits.tilt(own, occupied ^ own, way)[0])
        in_line = {bits.bit(space) for line in lines for space in line}
        for before, after in bits.tilt_falls(occupied, way):
            found |= (1 << after in in_line) << before
    return found
