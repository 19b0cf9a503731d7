"""What Python and the kernels agree on, above all one thread's private memory, `space`.

It needs no numba, so that every back end can share it.
"""

from .network_layout import MOST_INPUTS, WIDTH

MY_TILT, THEIR_TILT = 1, 2  # the bits of `tilts`
NEAR_BUCKETS = 1 << 15  # of the exact search's table
FAR_BUCKETS, MOVED_BUCKETS = -1, -2  # the words before that table; see `growth` for the second
CLAIM_COUNT = 1 << 12
HEURISTIC_ENTRIES = 1 << 16
NEVER = 63  # the distance of a win that cannot be forced
UNFINISHED = 1 << 30  # in place of a score

(
    BOARD,  # every space of the variant
    NODES,
    NODE_LIMIT,
    STOP,  # another thread makes it non-zero when the search must end
    TABLE,  # an address
    WEIGHTS,  # the address of the move order's weights, or of an evaluation's
    CLAIMS,  # the address of the positions that threads are working on; 0 for a lone thread
    UNWIND_TO,  # the frame at which an abandoned search goes on; 0 if it ends
    PAUSED_IN,  # the deepest frame of a search that is to be resumed; 0 for a new search
    NETWORK,  # an address
) = range(10)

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
    RANK,  # see `ranks`
    SEARCHING,  # no row, but two words: the slot being searched, and its plies
) = range(0, 10 * SLOTS, SLOTS)

PAUSED = SEARCHING + 2  # three words: the answer so far, the moves left, and a count of nodes
RANKED = PAUSED + 3  # the set of moves that the table left open
LAST_MOVES = RANKED + 1  # see `history.note_move`
COST = LAST_MOVES + 1  # the latest that `forecasts` gave for a position on the way here

FRAME_BYTES = 8 * (SEARCHING + SLOTS)
FIRST_FRAME = 8 * SLOTS

# After the frames, of which a game fills at most 51, come the records of `history`.
HISTORY = FIRST_FRAME + 54 * FRAME_BYTES
HISTORY_RECORDS = 160  # for each holder of tilts and each role
SCRATCH = HISTORY + 8 * 64 * HISTORY_RECORDS  # for the network
WORKSPACE_BYTES = SCRATCH + 2 * WIDTH + 8 * MOST_INPUTS

# The words of a game in `stepping`. Its player is to move: 0 for Coral, 1 for Gold.
GAME_WORDS = "mine", "occupied", "tilts", "player", "over"
