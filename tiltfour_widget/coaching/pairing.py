"""Odd and even threats: wins that need no search, by the rule of `engine/kernels/pairing.py`.

The player who has just moved answers each drop on top of it, and so gets every second space,
counted from the top. The lowest spaces that this leaves over pair with each other. If there is an
odd number of them, one column is counted from a threat instead, as nobody will get above that.
"""

from ..rules import bits
from ..rules.position import Position
from .claims import GivingWay
from .fours import threat_spaces


def giving_way(position: Position, path: str) -> GivingWay | None:
    """If the rule proves that the player to move loses."""
    if position.outcome or position.turn in position.tilts:
        return None
    winner, height = position.turn.other, position.variant.height
    empty = bits.BOARDS[position.variant] ^ position.occupied
    covered = empty & ~(position.occupied + bits.FLOOR)
    claimed = covered & bits.FLOOR * sum(1 << row for row in range(height - 1, -1, -2))
    threats = [*map(bits.bit, threat_spaces(position, winner))]
    shares = [claimed]
    if empty.bit_count() % 2:
        spare = (threat for threat in threats if threat & covered & ~claimed)
        shares = [claimed ^ covered & _column(threat) for threat in spare]
    for share in shares:
        held = [threat for threat in threats if threat & share]
        out_of_play = 0
        for threat in held:
            out_of_play |= _column(threat) & -threat
        if bits.fours(position.bitboard(position.turn) | empty & ~share & ~out_of_play):
            continue
        own = position.bitboard(winner)
        gained = min(held, key=_row) if held else share
        fours = (
            line[at : at + 4] for line in bits.lines(own | gained) for at in range(len(line) - 3)
        )
        if four := max(
            fours, key=lambda each: sum(bool(bits.bit(at) & own) for at in each), default=()
        ):
            spaces = tuple(space for space in four if bits.bit(space) & empty)
            return GivingWay(
                path, winner, spaces, tuple(each for each in four if each not in spaces)
            )
    return None


def _column(space: int) -> int:
    return 0xFF << (space.bit_length() - 1 & ~7)


def _row(space: int) -> int:
    return (space.bit_length() - 1) % 8
