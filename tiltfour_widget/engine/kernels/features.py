"""What the move order weighs, in the order of its weights. It needs no numba.

"Own" is the player who has just moved.
"""

from typing import NamedTuple


class Shape(NamedTuple):
    """Of any move. "Soon" and "near" mean within two and three spaces of a column's surface."""

    forces_a_block: int
    replies: int
    one_reply: int
    threats: int
    threats_in_own_rows: int
    threats_soon: int
    towers: int
    lines_now: int
    twos_soon: int
    twos_near: int
    twos_in_own_rows: int
    their_twos_soon: int
    their_lines_near: int


class Drop(NamedTuple):
    central: int
    on_the_floor: int
    in_own_rows: int


class Tilted(NamedTuple):
    """Of the two boards that a tilt would give after a drop."""

    tilt_wins: int
    both_tilts_win: int
    tilts_that_force: int
    own_threats: int
    their_threats: int


class Tilt(NamedTuple):
    is_tilt: int
    plies: int
    discs: int


FEATURES = (*Shape._fields, *Drop._fields, *Tilted._fields, *Tilt._fields)
FEATURE_COUNT = len(FEATURES)
# The weights have a row for each of these, by who holds a tilt and whether the mover attacks.
SITUATIONS = tuple(
    f"{holders}, {role}"
    for holders in ("no tilt", "own tilt", "their tilt", "both tilts", "classic")
    for role in ("defending", "attacking")
)
