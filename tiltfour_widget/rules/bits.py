"""Sets of spaces as integers. The engine uses the same layout.

One byte a column, bit 0 the floor. The top bit stays empty so that lines cannot wrap:

    6 14 22 30 38 46 54
    5 13 21 29 37 45 53
    4 12 20 28 36 44 52
    3 11 19 27 35 43 51
    2 10 18 26 34 42 50
    1  9 17 25 33 41 49
    0  8 16 24 32 40 48
"""

from collections.abc import Iterator
from functools import cache, lru_cache, partial

from .terms import WIDTH, Line, Move, Space, Variant

FLOOR = 0x01010101010101
BOARDS = {variant: FLOOR * ((1 << variant.height) - 1) for variant in Variant}

_STEPS = (8, 1, 9, 7)  # across, up, and the two diagonals
_LANE = 84  # room for a board that is moved three steps
_UNMOVED, _MOVED_ONCE, _MOVED_TWICE, _MOVED_THRICE = (
    sum(1 << _LANE * lane + times * step for lane, step in enumerate(_STEPS)) for times in range(4)
)
_SPACES = tuple(Space(index // 8 + 1, index % 8 + 1) for index in range(8 * WIDTH))


def bit(space: Space) -> int:
    return 1 << 8 * (space.column - 1) + space.row - 1


def indices(discs: int) -> Iterator[int]:
    while discs:
        yield (discs & -discs).bit_length() - 1
        discs &= discs - 1


def spaces(discs: int) -> Iterator[Space]:
    return (_SPACES[index] for index in indices(discs))


def heights(occupied: int) -> list[int]:
    return [column.bit_length() for column in occupied.to_bytes(WIDTH, "little")]


def rows(coral: int, gold: int, height: int) -> list[str]:
    """From the top down, of "C", "G" and "."."""
    return [
        "".join(".CG"[(coral >> at & 1) + 2 * (gold >> at & 1)] for at in range(row, 8 * WIDTH, 8))
        for row in reversed(range(height))
    ]


def mirror(discs: int) -> int:
    return int.from_bytes(discs.to_bytes(WIDTH, "little"), "big")


def fours(discs: int) -> int:
    """The last space of every four, with a lane for each direction; 0 if there is none.

    A product copies the discs into every lane, moved on by that lane's step 0 to 3 times.
    """
    return discs * _UNMOVED & discs * _MOVED_ONCE & discs * _MOVED_TWICE & discs * _MOVED_THRICE


def lines(discs: int) -> tuple[Line, ...]:
    """Every unbroken run of four or more."""
    return lines_of(fours(discs))


@lru_cache(4096)
def lines_of(found: int) -> tuple[Line, ...]:
    """The runs that the answer of `fours` stands for. A run of five holds two fours."""
    runs = []
    for lane, step in enumerate(_STEPS):
        ends = found >> _LANE * lane & (1 << _LANE) - 1
        for end in indices(ends & ~(ends << step)):
            first = end - 3 * step
            while ends >> end & 1:
                end += step
            runs.append(_SPACES[first:end:step])
    return tuple(runs)


def tilt_falls(occupied: int, way: Move) -> Iterator[tuple[int, int]]:
    """Each disc's bit index before and after a tilt, which stands every row on end."""
    columns = list(enumerate(heights(occupied)))
    if way is Move.LEFT:
        landing = list(range(8 * (WIDTH - 1), -1, -8))
    else:
        landing = list(range(0, 8 * WIDTH, 8))
        columns.reverse()
    for column, height in columns:
        for row in range(height):
            yield 8 * column + row, landing[row]
            landing[row] += 1


def tilt(coral: int, gold: int, way: Move) -> tuple[int, int]:
    """As `tilt_falls` has it, but a row at a time, with Gold's discs 64 bits above Coral's."""
    both, tilted = coral | gold << 64, 0
    stand_up, shifts = _TILTS[way]
    for shift in shifts:
        tilted |= stand_up(both & _BOTH_FLOORS) << shift
        both >>= 1
    return tilted & _CORAL_HALF, tilted >> 64


def _stood_up(way: Move, row: int) -> int:
    """What the bottom row becomes, as column 1."""
    column = 0
    for before, after in tilt_falls((row | row >> 64) & FLOOR, way):
        column |= (row >> before & _BOTH_CORNERS) << after % 8
    return column


_CORAL_HALF, _BOTH_FLOORS, _BOTH_CORNERS = (1 << 64) - 1, FLOOR | FLOOR << 64, 1 | 1 << 64
_TILTS = {  # there are 2,187 different rows
    Move.LEFT: (cache(partial(_stood_up, Move.LEFT)), range(8 * (WIDTH - 1), -1, -8)),
    Move.RIGHT: (cache(partial(_stood_up, Move.RIGHT)), range(0, 8 * WIDTH, 8)),
}
