"""What the heuristic and the move order weigh, in the order of their weights. It needs no numba.

In the move order, "own" is the player who has just moved.
"""

from typing import NamedTuple

WIN_SCORE = 100_000  # less the number of the winning move, so that quick wins score best


class Taste(NamedTuple):
    """Points for each thing that one side has."""

    open_lines: int = 4
    twos: int = 8
    towers: int = 2
    threats: int = 25
    threats_in_own_rows: int = 45  # odd rows for Coral and even for Gold, which decide endgames
    tilt_in_hand: int = 150
    threats_after_a_tilt: int = 10


class Style(NamedTuple):
    """What a player who cannot see to the end values in a position."""

    own: Taste = Taste()
    rival: Taste = Taste()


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
