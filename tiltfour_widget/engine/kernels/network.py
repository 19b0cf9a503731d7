"""A small neural network that forecasts a question about a position without tilts.

It gives the log odds that the mover gets their way, and the log of the nodes that the search will
take if so and if not. `workshop.training` fits it. No proof depends on it.
"""

import numpy as np

from ...rules.bits import FLOOR
from .boards import (
    ACROSS,
    EVEN_ROWS,
    FALLING,
    ODD_ROWS,
    RISING,
    TILT_BOARD,
    at_or_above,
    lines_within,
    playable,
    threats,
)
from .jit import inline
from .lanes import count, lowest_bit
from .layers import hidden_layer, input_layer, output_layer
from .memory import load, load_small, store
from .network_layout import (
    CLAIMED_LINES,
    FAILURE_COST,
    FIRST_SITUATION,
    HIDDEN_BYTES,
    ODDS,
    OWN_LINES,
    PATTERNS,
    PLIES,
    SITUATION_BYTES,
    SLACK,
    SUCCESS_COST,
    THEIR_LINES,
    THREATS,
    TOPS,
    WIDTH,
)
from .workspace import BOARD, NETWORK, SCRATCH


def _line(number: int) -> tuple[int, int]:
    """The spaces of a line that `lines_within` numbers, and a factor that reads them in base 3.

    It moves the digits, times 1, 3, 9 and 27, to a product's top seven bits. The spaces lie seven
    or more bits apart, so the other terms overflow or stay below.
    """
    if number < 32:
        first, step = number, ACROSS
    else:
        first, step = (number - 32, RISING) if number % 8 < 4 else (number - 33, FALLING)
    bits = [first + digit * step for digit in range(4)]
    factor = sum(3**digit << 57 - bit for digit, bit in enumerate(bits))
    return sum(1 << bit for bit in bits), factor


_LINES = np.array([_line(number) for number in range(64)], np.int64)


@inline
def _list_lines(out: int, size: int, first_row: int, lines: int, discs: int, now: int) -> int:
    while lines:
        line = lowest_bit(lines)
        lines &= lines - 1
        spaces, factor = _LINES[line, 0], _LINES[line, 1]
        pattern = ((discs & spaces) + 2 * (now & spaces)) * factor >> 57 & 127
        store(out, size, first_row + PATTERNS * line + pattern)
        size += 1
    return size


@inline
def _claimed_lines(discs: int, danger: int, empty: int, now: int, rows: int) -> int:
    """How many lines are left if the opponent, whose threats are `danger`, claims these `rows`."""
    in_play = empty & ~at_or_above(danger & rows & ~now, TILT_BOARD)
    return min(31, count(lines_within(discs | in_play & (now | ~rows))))


@inline
def list_inputs(out: int, mine: int, occupied: int, board: int, plies: int) -> int:
    """Writes a word for each input that is set, and returns how many there are.

    They are each column's height with its top discs and with its lowest threats; the plies, and how
    far they fall short of a full board; what pairing would leave each player; and each line that
    a player can still complete, with which of its spaces are filled and which are playable.
    The classic board counts as standing on a dead row.
    """
    theirs, is_classic = mine ^ occupied, board != TILT_BOARD
    if is_classic:
        mine, theirs, occupied = mine << 1, theirs << 1, occupied << 1 | FLOOR
    empty, now = TILT_BOARD ^ occupied, playable(occupied, TILT_BOARD)
    own_threats, their_threats = threats(mine, empty), threats(theirs, empty)
    for column in range(7):
        height = count(occupied >> 8 * column & 0xFF)
        top = (mine >> 8 * column & 0xFF) << 3 >> height
        own = lowest_bit(own_threats >> 8 * column | 0x80)
        their = lowest_bit(their_threats >> 8 * column | 0x80)
        store(out, column, TOPS + 64 * column + 8 * height + top)
        store(out, 7 + column, THREATS + 512 * column + 64 * height + 8 * own + their)
    store(out, 14, PLIES + plies)
    store(out, 15, SLACK + 64 * is_classic + count(empty) - plies)
    for case in range(4):
        discs, danger = (theirs, own_threats) if case & 2 else (mine, their_threats)
        lines = _claimed_lines(discs, danger, empty, now, EVEN_ROWS if case & 1 else ODD_ROWS)
        store(out, 16 + case, CLAIMED_LINES + 32 * case + lines)
    size = _list_lines(out, 20, OWN_LINES, lines_within(mine | empty), mine, now)
    begun = lines_within(theirs | empty) & ~lines_within(empty)  # the empty ones are listed already
    return _list_lines(out, size, THEIR_LINES, begun, theirs, now)


@inline
def situation_of(occupied: int, board: int, plies: int) -> int:
    return 2 * (plies & 1) + (count(board ^ occupied) & 1)


@inline
def run_network(space: int, mine: int, occupied: int, plies: int) -> tuple[int, int, int]:
    """The odds, and the costs of success and of failure. `plies` must not outlast the game."""
    board, network, values = load(space, BOARD), load(space, NETWORK), space + SCRATCH
    inputs = values + 2 * WIDTH
    input_layer(network, inputs, list_inputs(inputs, mine, occupied, board, plies), values)
    layers = network + FIRST_SITUATION + SITUATION_BYTES * situation_of(occupied, board, plies)
    hidden_layer(layers, values, values)
    output_layer(layers + HIDDEN_BYTES, values, values)
    odds = load_small(values, ODDS)
    return odds, load_small(values, SUCCESS_COST), load_small(values, FAILURE_COST)
