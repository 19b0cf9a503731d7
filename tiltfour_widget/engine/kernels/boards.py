"""The rules on bitboards, in the layout of `rules.bits`. Most take integers or `Lanes` alike.

A position is `mine` (the discs of the player to move), `occupied` and `tilts`. `board` is every
space of the variant.
"""

from ...rules.bits import BOARDS, FLOOR
from ...rules.terms import Variant
from .jit import inline
from .lanes import Lanes, count, lane_numbers, swap_bytes, where
from .workspace import MY_TILT

TILT_BOARD = BOARDS[Variant.TILT]
ACROSS, UP, RISING, FALLING = 8, 1, 9, 7  # from a space to its neighbour
ODD_ROWS, EVEN_ROWS = FLOOR * 0b1010101, FLOOR * 0b0101010


@inline
def columns() -> Lanes:
    return 0xFF << lane_numbers() * 8


@inline
def lowest(spaces: int) -> int:
    return spaces & ~(spaces - 1)


@inline
def at_or_above(spaces: int, board: int) -> int:
    """In each column, everything from the lowest of `spaces` up."""
    capped = spaces | FLOOR << 7
    return board & ~((capped - FLOOR) & ~capped)


@inline
def playable(occupied: int, board: int) -> int:
    return (occupied + FLOOR) & board


@inline
def gold_to_move(occupied: int, tilts: int) -> int:
    return (count(occupied) + count(tilts)) & 1


@inline
def tilts_after(tilts: int, tilted: int) -> int:
    """`tilts` as the next player sees them; `tilted` is 1 after a tilt and 0 after a drop."""
    return tilts >> 1 | (tilts & MY_TILT & ~tilted) << 1


@inline
def runs(spaces: int, step: int) -> int:
    """The first space of every four in a row that lies within `spaces`."""
    pairs = spaces & spaces >> step
    return pairs & pairs >> 2 * step


@inline
def fours(discs: int) -> int:
    """Not zero if there are four in a row."""
    return runs(discs, UP) | runs(discs, ACROSS) | runs(discs, RISING) | runs(discs, FALLING)


@inline
def _in_one_word(across: int, rising: int, falling: int) -> int:
    """Lines start in the first four columns: rising ones in four rows, falling in the top four."""
    return across | (rising | falling << 1) << 32


@inline
def lines_within(spaces: int) -> int:
    """A bit for each row and diagonal of four that lies within `spaces`."""
    return _in_one_word(runs(spaces, ACROSS), runs(spaces, RISING), runs(spaces, FALLING))


@inline
def count_lines(spaces: int) -> int:
    return count(lines_within(spaces))


@inline
def _half_built(discs: int, spaces: int, step: int) -> int:
    both, either = discs & discs >> step, discs | discs >> step
    two_or_more = both | both >> 2 * step | either & either >> 2 * step
    return two_or_more & runs(discs | spaces, step)


@inline
def count_half_built(discs: int, spaces: int) -> int:
    """How many rows and diagonals of four hold two or more `discs`, and only `spaces` besides."""
    rising, falling = _half_built(discs, spaces, RISING), _half_built(discs, spaces, FALLING)
    return count(_in_one_word(_half_built(discs, spaces, ACROSS), rising, falling))


@inline
def count_towers(discs: int, empty: int) -> int:
    """How many stacks of two or three have room to become four."""
    return count(runs(discs | empty, UP) & discs & discs >> 1)


@inline
def _completions(discs: int, step: int) -> int:
    two_before = discs << step & discs << 2 * step & (discs << 3 * step | discs >> step)
    two_after = discs >> step & discs >> 2 * step & (discs >> 3 * step | discs << step)
    return two_before | two_after


@inline
def threats(discs: int, empty: int) -> int:
    """The empty spaces that would complete a four."""
    diagonals = _completions(discs, RISING) | _completions(discs, FALLING)
    return empty & (discs << 1 & discs << 2 & discs << 3 | _completions(discs, ACROSS) | diagonals)


@inline
def safe_drops(open_spaces: int, danger: int) -> int:
    """The drops that no drop punishes at once, given the opponent's threats."""
    forced = open_spaces & danger
    return where(forced, where(forced & forced - 1, 0, forced), open_spaces) & ~(danger >> 1)


@inline
def mirror(discs: int) -> int:
    return swap_bytes(discs << 8)


@inline
def transpose(discs: int) -> int:
    swap = (discs ^ discs >> 7) & 0x00AA00AA00AA00AA
    discs ^= swap ^ swap << 7
    swap = (discs ^ discs >> 14) & 0x0000CCCC0000CCCC
    discs ^= swap ^ swap << 14
    swap = (discs ^ discs >> 28) & 0x00000000F0F0F0F0
    return discs ^ swap ^ swap << 28


@inline
def tilt_right(discs: int, occupied: int) -> int:
    """Where `discs` land: each row becomes a column, with its right-most disc at the bottom."""
    rows, filled = transpose(discs), transpose(occupied)
    landed = discs & 0
    for column in range(7):  # push this column's discs in under all those so far
        arriving = filled >> column & FLOOR
        landed += (landed & (arriving << 8) - arriving) + (rows >> column & FLOOR)
    return landed


@inline
def both_tilts(discs: int, occupied: int) -> tuple[int, int, int]:
    """`discs` after a left and after a right tilt, and the outline of all discs after either.

    The left tilt stays mirrored, which changes no value and gives the two one outline.
    """
    left = tilt_right(mirror(discs), mirror(occupied))
    return left, tilt_right(discs, occupied), tilt_right(occupied, occupied)


@inline
def both_tilts_after(
    drop: Lanes, occupied: int, left: int, right: int, outline: int
) -> tuple[Lanes, Lanes, Lanes]:
    """The dropper's `both_tilts` after each drop, from those before it.

    The new disc slips into the column that its row turns into, and lifts those above it.
    """
    row = count(drop - 1) & 7
    neighbours = occupied & FLOOR << row
    floor = 1 << row * 8
    column = (floor << 8) - floor
    in_left = floor << count(neighbours & drop - 1)
    in_right = floor << count(neighbours & ~(drop - 1))
    return (
        left + (left & column & ~(in_left - 1)) + in_left,
        right + (right & column & ~(in_right - 1)) + in_right,
        outline | (outline + FLOOR) & column,
    )


@inline
def wins_at_once(mine: int, occupied: int, tilts: int, board: int) -> int:
    """Not zero if the player to move has a winning drop or tilt. The board must not be full."""
    winning = threats(mine, playable(occupied, board))
    if tilts & MY_TILT:
        left, right, _ = both_tilts(mine, occupied)
        winning |= fours(left) | fours(right)
    return winning
