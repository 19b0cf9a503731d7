"""The exact search: can the attacker force a win within so many plies?

With an odd number of plies the attacker is the player to move, and with an even number the other.
"""

from ..bounds import NEVER
from .boards import both_tilts, threats, tilts_after, wins_at_once
from .jit import inline, kernel
from .lanes import bit_length, count, greatest, lesser, lowest_bit, where
from .late_ranking import RANKS_LATE, add_merits
from .memory import load, load_lanes, store
from .node_count import count_node, must_stop
from .successors import TABLE_PLIES, successors
from .transpositions import look_up, record
from .work_sharing import SHARED_PLIES, claim, is_claimed, known_answer, overtaken_frame, release
from .workspace import (
    BOARD,
    BUCKET,
    CLAIMS,
    DANGER,
    FIRST_FRAME,
    FRAME_BYTES,
    HASH,
    LEFT,
    MERIT,
    MINE,
    NODES,
    OCCUPIED,
    OUTLINE,
    PAUSED,
    PAUSED_IN,
    RIGHT,
    SEARCHING,
    SLOTS,
    TILT_SLOT,
    UNWIND_TO,
)

ABANDONED = 0

_NODES_BETWEEN_LOOKS = 64
# Merit for a move that the table knows to win in the end, or to hold out for a while.
_WINS_LATER, _HOLDS_A_WHILE = 200 << 4, 60 << 4


@inline
def _better(answer: int, successor: int, plies: int) -> int:
    """The mover's choice between an answer so far and a successor's."""
    distance = min(successor + 1, NEVER)
    return min(answer, distance) if plies & 1 else max(answer, distance)


@inline
def _satisfies_mover(answer: int, plies: int) -> bool:
    return (answer <= plies) == (plies & 1)


@inline
def _consult_table(frame: int, moves: int, answer: int, plies: int) -> tuple[int, int]:
    """Take in the successors that the table answers, and return the rest."""
    unseen = moves
    while unseen:
        slot = lowest_bit(unseen)
        unseen &= unseen - 1
        lower, upper = look_up(load(frame, BUCKET + slot), load(frame, HASH + slot))
        if upper < plies or lower >= plies:
            answer = _better(answer, upper if upper < plies else lower, plies)
            moves ^= 1 << slot
            store(frame, MERIT + slot, 0)
        elif plies & 1:
            store(frame, MERIT + slot, load(frame, MERIT + slot) + (upper < NEVER) * _WINS_LATER)
        else:
            store(frame, MERIT + slot, load(frame, MERIT + slot) + (lower > 0) * _HOLDS_A_WHILE)
    return answer, moves


@inline
def _should_abandon(space: int, parent: int) -> bool:
    if must_stop(space):
        store(space, UNWIND_TO, 0)
        store(space, PAUSED_IN, parent)
        return True
    frame = overtaken_frame(space, parent) if load(space, CLAIMS) else 0
    store(space, UNWIND_TO, frame)
    return frame != 0


@inline
def _pause(frame: int, answer: int, moves: int, nodes: int) -> None:
    store(frame, PAUSED, answer)
    store(frame, PAUSED + 1, moves)
    store(frame, PAUSED + 2, nodes)


@inline
def _resume(space: int, frame: int) -> tuple[int, int]:
    """The frame's answer and moves, as they were just before the move that was cut short.

    The count of nodes goes back too, so the table credits that move with all of its work. The
    deepest frame brings the count up to date again.
    """
    moves = load(frame, PAUSED + 1)
    for slot in range(SLOTS):
        if not moves >> slot & 1:
            store(frame, MERIT + slot, 0)
    store(space, NODES, load(frame, PAUSED + 2))
    if frame == load(space, PAUSED_IN):
        store(space, PAUSED_IN, 0)
    return load(frame, PAUSED), moves


@kernel
def search(space: int, parent: int, slot: int, tilts: int, plies: int) -> int:
    """A bound on the attacker's distance to a win, or ABANDONED.

    An answer up to `plies` is an upper bound, and a greater one is a lower bound.
    The position is in a slot of the `parent` frame, and its mover must have no win at once.
    """
    frame = parent + FRAME_BYTES
    uses_table = plies >= TABLE_PLIES
    if frame <= load(space, PAUSED_IN):
        answer, moves = _resume(space, frame)
    else:
        if count_node(space) % _NODES_BETWEEN_LOOKS == 0 and _should_abandon(space, parent):
            return ABANDONED
        answer, moves = successors(space, parent, slot, tilts, plies)
        if not moves:
            return answer
        if uses_table:
            answer, moves = _consult_table(frame, moves, answer, plies)
        if RANKS_LATE and not _satisfies_mover(answer, plies):
            add_merits(space, frame, moves, load(parent, OCCUPIED + slot), tilts, plies)

    shared = plies > SHARED_PLIES and load(space, CLAIMS) != 0
    drop_ranks, tilt_ranks = load_lanes(frame, MERIT), load_lanes(frame, MERIT + TILT_SLOT)
    all_moves, put_off = moves, 0
    while moves | put_off and not _satisfies_mover(answer, plies):
        if moves:
            best = greatest(drop_ranks + tilt_ranks - lesser(drop_ranks, tilt_ranks))
            drop_ranks = where(drop_ranks ^ best, drop_ranks, 0)
            tilt_ranks = where(tilt_ranks ^ best, tilt_ranks, 0)
            slot, is_first = best & 15, moves == all_moves
            moves ^= 1 << slot
            if shared and not is_first and is_claimed(space, load(frame, HASH + slot)):
                put_off |= 1 << slot
                continue
        else:
            slot = lowest_bit(put_off)
            put_off &= put_off - 1

        hashed, nodes_before = load(frame, HASH + slot), load(space, NODES)
        store(frame, SEARCHING, slot)
        store(frame, SEARCHING + 1, plies - 1)
        successor = known_answer(frame, slot, plies - 1) if shared else ABANDONED
        while successor == ABANDONED:
            if shared:
                claim(space, hashed)
            successor = search(space, frame, slot, tilts_after(tilts, slot >> 3), plies - 1)
            if shared:
                release(space, hashed)
            if successor == ABANDONED:
                if load(space, UNWIND_TO) != frame:
                    _pause(frame, answer, moves | 1 << slot, nodes_before)
                    return ABANDONED
                successor = known_answer(frame, slot, plies - 1)  # unless it was just replaced
            elif uses_table:
                work = bit_length(load(space, NODES) - nodes_before)
                record(load(frame, BUCKET + slot), hashed, plies - 1, successor, work)
        answer = _better(answer, successor, plies)
    return answer


@inline
def enter_root(space: int, mine: int, occupied: int) -> int:
    """Put a position in the first slot of the first frame, and return the frame."""
    root = space + FIRST_FRAME
    left, right, outline = both_tilts(mine, occupied)
    store(root, MINE, mine)
    store(root, OCCUPIED, occupied)
    store(root, DANGER, threats(mine ^ occupied, load(space, BOARD) ^ occupied))
    store(root, LEFT, left)
    store(root, RIGHT, right)
    store(root, OUTLINE, outline)
    return root


@kernel
def ask(space: int, mine: int, occupied: int, tilts: int, plies: int) -> int:
    """`search` for any position in which the game goes on. It is NEVER past the game's end."""
    board = load(space, BOARD)
    if wins_at_once(mine, occupied, tilts, board):
        return 1 if plies & 1 else NEVER
    plies_left = count(board ^ occupied) + count(tilts)
    if plies > plies_left:
        plies = plies_left - ((plies_left ^ plies) & 1)
    first_slot = plies & 0  # not a literal: see `kernel`
    answer = search(space, enter_root(space, mine, occupied), first_slot, tilts, plies)
    return answer if answer <= plies_left else NEVER
