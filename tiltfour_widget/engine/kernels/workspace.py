"""The words of one thread's private memory, which every search kernel gets as `space`."""

from .jit import inline
from .memory import load, load_fresh, store

(
    BOARD,  # every space of the variant
    NODES,
    NODE_LIMIT,
    STOP,  # the address of a word that turns non-zero when the search must end
    TABLE,  # an address
    WEIGHTS,  # the address of the move order's weights, or of an evaluation's
    CLAIMS,  # the address of the positions that threads are working on; 0 for a lone thread
    UNWIND_TO,  # the frame at which an abandoned search goes on; 0 if it ends
) = range(8)

# After those words comes a frame for each ply, which describes the successors of one position.
# A row has a slot for each move: 0 to 6 are the drops, and TILT_SLOT and the next the tilts.
SLOTS, TILT_SLOT = 16, 8
(
    MINE,
    OCCUPIED,
    DANGER,  # the threats of the player who has just moved
    LEFT,  # this row and the next two are `both_tilts` for the player to move
    RIGHT,
    OUTLINE,
    HASH,
    BUCKET,
    MERIT,  # see `move_order.rank`
    SEARCHING,  # no row, but two words: the slot being searched, and its plies
) = range(0, 10 * SLOTS, SLOTS)

FRAME_BYTES = 8 * (SEARCHING + SLOTS)
FIRST_FRAME = 8 * SLOTS
WORKSPACE_BYTES = FIRST_FRAME + 54 * FRAME_BYTES  # a game has at most 51 plies


@inline
def count_node(space: int) -> int:
    nodes = load(space, NODES) + 1
    store(space, NODES, nodes)
    return nodes


@inline
def must_stop(space: int) -> bool:
    return load(space, NODES) > load(space, NODE_LIMIT) or load_fresh(load(space, STOP)) != 0
