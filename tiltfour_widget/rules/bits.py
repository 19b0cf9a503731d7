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

from .terms import WIDTH, Line, Move, Space, Variant

FLOOR = 0x01010101010101
BOARDS = {variant: FLOOR * ((1 << variant.height) - 1) for variant in Variant}

_STEPS = (8, 1, 9, 7)  # across, up, and the two diagonals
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


def has_four(discs: int) -> bool:
    for step in _STEPS:
        pairs = discs & discs >> step
        if pairs & pairs >> 2 * step:
            return True
    return False


def lines(discs: int) -> tuple[Line, ...]:
    """Every unbroken run of four or more."""
    found = []
    for step in _STEPS:
        pairs = discs & discs >> step
        for first in indices(pairs & pairs >> 2 * step & ~(discs << step)):
            end = first + 4 * step
            while discs >> end & 1:
                end += step
            found.append(_SPACES[first:end:step])
    return tuple(found)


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
    new_coral = new_gold = 0
    for before, after in tilt_falls(coral | gold, way):
        if coral >> before & 1:
            new_coral |= 1 << after
        else:
            new_gold |= 1 << after
    return new_coral, new_gold
