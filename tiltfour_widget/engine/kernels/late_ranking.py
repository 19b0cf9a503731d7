"""The move order, worked out for one move at a time after the table has been consulted.

WebAssembly's vectors hold two words and cannot count their bits. There it is cheaper to weigh just
the moves that are still open than all of them at once, as `successors` does. The order is the same.
"""

from .boards import gold_to_move
from .jit import inline, is_for_wasm
from .lanes import lowest_bit
from .memory import load, store
from .move_order import drop_merit, own_rows, shape_merit, tilt_merit, tilted_merit, weights_for
from .workspace import BOARD, DANGER, LEFT, MERIT, MINE, OCCUPIED, OUTLINE, RIGHT, TILT_SLOT

RANKS_LATE = is_for_wasm


@inline
def add_merits(space: int, frame: int, moves: int, occupied: int, tilts: int, plies: int) -> None:
    """To the ranks of `moves`, which lead from a position with these `occupied` spaces."""
    if plies <= 3 or not moves & moves - 1:
        return
    weights, rows = weights_for(space, tilts, plies), own_rows(gold_to_move(occupied, tilts))
    board = load(space, BOARD)
    while moves:
        slot = lowest_bit(moves)
        moves &= moves - 1
        after = load(frame, OCCUPIED + slot)
        own = load(frame, MINE + slot) ^ after
        merit = shape_merit(weights, own, after, load(frame, DANGER + slot), board, rows)
        if slot >= TILT_SLOT:
            merit += tilt_merit(weights, occupied, plies)
        else:
            merit += drop_merit(weights, slot, after ^ occupied, rows)
            if tilts:
                outline = load(frame, OUTLINE + slot)
                left = load(frame, LEFT + slot) ^ outline
                right = load(frame, RIGHT + slot) ^ outline
                merit += tilted_merit(weights, left, right, outline, tilts)
        store(frame, MERIT + slot, load(frame, MERIT + slot) + (merit << 4))
