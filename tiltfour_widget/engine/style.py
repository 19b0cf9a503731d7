"""What a player who cannot see to the end values in a position."""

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
    own: Taste = Taste()
    rival: Taste = Taste()
