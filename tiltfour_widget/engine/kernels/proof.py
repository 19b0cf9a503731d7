"""The exact search: can the attacker force a win within so many plies?

With an odd number of plies the attacker is the player to move, and with an even number the other.
"""

from .boards import both_tilts, threats, tilts_after, wins_at_once
from .forecasts import HIGHEST_COST, SURE, add_forecasts, forecast_move, unpacked
from .history import add_history, note_move, note_success
from .jit import inline, kernel
from .lanes import bit_length, count, greatest_half, lowest_bit, without_half
from .memory import count_node, load, must_stop, store
from .move_order import WEIGHED_PLIES, add_features
from .ranks import add_merit, ranks_in_halves
from .successors import TABLE_PLIES, successors
from .transpositions import NEAR_PLIES, bucket_of, hash_of, look_up, record
from .work_sharing import SHARED_PLIES, claim, is_claimed, known_answer, overtaken_frame, release
from .workspace import (
    BOARD,
    BUCKET,
    CLAIMS,
    COST,
    DANGER,
    FIRST_FRAME,
    FRAME_BYTES,
    HASH,
    LEFT,
    MINE,
    NEVER,
    NODES,
    OCCUPIED,
    OUTLINE,
    PAUSED,
    PAUSED_IN,
    RANK,
    RANKED,
    RIGHT,
    SEARCHING,
    SLOTS,
    UNWIND_TO,
)

ABANDONED = 0

_NODES_BETWEEN_LOOKS = 64
_HISTORY_PLIES = 4
# Merit for a move that the table knows to win in the end, or to hold out for a while.
_WINS_LATER, _HOLDS_A_WHILE = 100, 20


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
            store(frame, RANK + slot, 0)
        elif plies & 1:
            add_merit(frame, slot, (upper < NEVER) * _WINS_LATER)
        else:
            add_merit(frame, slot, (lower > 0) * _HOLDS_A_WHILE)
    return answer, moves


@inline
def _open_moves(space: int, parent: int, slot: int, tilts: int, plies: int) -> tuple[int, int]:
    """As `successors`, less what the table answers, and with their ranks."""
    frame, occupied = parent + FRAME_BYTES, load(parent, OCCUPIED + slot)
    answer, moves = successors(space, parent, slot, tilts, plies)
    # The near part of the table answers at once, and may save the ranking. The far part's
    # buckets take about as long to arrive as the ranking does.
    is_far = plies - 1 > NEAR_PLIES
    if plies >= TABLE_PLIES and not is_far:
        answer, moves = _consult_table(frame, moves, answer, plies)
    if not moves or _satisfies_mover(answer, plies):
        return answer, 0
    if moves & moves - 1 and plies >= _HISTORY_PLIES:
        if plies >= WEIGHED_PLIES:
            add_features(space, frame, moves, occupied, tilts, plies)
        add_history(space, frame, moves, occupied, tilts, plies)
    if is_far:
        answer, moves = _consult_table(frame, moves, answer, plies)
        if _satisfies_mover(answer, plies):
            return answer, 0
    store(frame, RANKED, moves)
    store(frame, COST, load(parent, COST))
    if moves & moves - 1 and not tilts:
        add_forecasts(space, parent, slot, moves, plies)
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
            store(frame, RANK + slot, 0)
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
    frame, occupied = parent + FRAME_BYTES, load(parent, OCCUPIED + slot)
    if frame <= load(space, PAUSED_IN):
        answer, moves = _resume(space, frame)
    else:
        if count_node(space) % _NODES_BETWEEN_LOOKS == 0 and _should_abandon(space, parent):
            return ABANDONED
        answer, moves = _open_moves(space, parent, slot, tilts, plies)
        if not moves:
            return answer

    shared = plies > SHARED_PLIES and load(space, CLAIMS) != 0
    ranks, all_moves, put_off = ranks_in_halves(frame), moves, 0
    while moves | put_off and not _satisfies_mover(answer, plies):
        if moves:
            best = greatest_half(ranks)
            ranks = without_half(ranks, best)
            slot, is_first = best & 15, moves == all_moves
            moves ^= 1 << slot
            if shared and not is_first and is_claimed(space, load(frame, HASH + slot)):
                put_off |= 1 << slot
                continue
        else:
            slot = lowest_bit(put_off)
            put_off &= put_off - 1

        hashed, nodes_before = load(frame, HASH + slot), load(space, NODES)
        note_move(frame, slot, occupied)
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
            elif plies >= TABLE_PLIES:
                work = bit_length(load(space, NODES) - nodes_before)
                record(load(frame, BUCKET + slot), hashed, plies - 1, successor, work)
        answer = _better(answer, successor, plies)

    ranked = load(frame, RANKED)
    if ranked & ranked - 1 and plies >= _HISTORY_PLIES and _satisfies_mover(answer, plies):
        tried = ranked & ~moves & ~put_off
        note_success(space, frame, ranked, tried, slot, occupied, tilts, plies)
    return answer


@inline
def enter_root(space: int, mine: int, occupied: int) -> int:
    """Put a position in the first slot of the first frame, and return the frame."""
    root = space + FIRST_FRAME
    left, right, outline = both_tilts(mine, occupied)
    store(root, MINE, mine)
    store(root, OCCUPIED, occupied)
    store(root, DANGER, threats(mine ^ occupied, load(space, BOARD) ^ occupied))
    store(root, COST, HIGHEST_COST)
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
    answer = search(space, enter_root(space, mine, occupied), 0, tilts, plies)
    if answer != ABANDONED and plies >= TABLE_PLIES:  # for the search of a game's previous position
        hashed = hash_of(space, mine, occupied, tilts, plies)
        record(bucket_of(space, hashed, plies), hashed, plies, answer, plies >> 1)
    return answer if answer <= plies_left else NEVER


@kernel
def forecast(space: int, mine: int, occupied: int, plies: int, choices: int) -> int:
    """The odds that the attacker wins, as `forecasts` sees them, in a game without tilts.

    The game must go on, and last no fewer than the `plies`.
    """
    if wins_at_once(mine, occupied, plies & 0, load(space, BOARD)):
        return SURE if plies & 1 else -SURE
    root = enter_root(space, mine, occupied)
    opponents_odds, _, _ = unpacked(forecast_move(space, root, plies & 0, plies, choices))
    return -opponents_odds if plies & 1 else opponents_odds
