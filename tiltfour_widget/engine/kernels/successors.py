"""One step of the proof search: settle a position at a glance, or list the moves to search.

The position's mover must have no win at once. Moves that lose at once are left out, so the
successors meet the same condition.
"""

from .boards import (
    TILT_BOARD,
    both_tilts_after,
    columns,
    fours,
    lowest,
    playable,
    safe_drops,
    threats,
    tilt_right,
    tilts_after,
    transpose,
)
from .jit import inline
from .lanes import Lanes, count, lane_numbers, least_small, lowest_bit, set_lanes, where
from .memory import load, prefetch, store_lanes
from .pairing import follow_up
from .ranks import start_ranks
from .transpositions import bucket_of, hash_of
from .workspace import (
    BOARD,
    BUCKET,
    DANGER,
    FRAME_BYTES,
    HASH,
    LEFT,
    MINE,
    MY_TILT,
    NEVER,
    OCCUPIED,
    OUTLINE,
    RIGHT,
    THEIR_TILT,
    TILT_SLOT,
)

TABLE_PLIES = 5  # below this, searching the successors is cheaper than looking them up
_PAIRING_REACH = 8  # a win by pairing nearly fills the board: try it only with plies for that


@inline
def successors(space: int, parent: int, slot: int, tilts: int, plies: int) -> tuple[int, int]:
    """An answer (see `proof.search`), and the set of the next frame's slots that may change it."""
    if tilts:
        return _with_tilts(space, parent, slot, parent + FRAME_BYTES, tilts, plies)
    return _without_tilts(space, parent, slot, parent + FRAME_BYTES, plies)


@inline
def play_forced_drops(space: int, parent: int, slot: int, plies: int) -> tuple[int, int, int, int]:
    """In a position without tilts. Returns the frame, slot and plies where the mover has a choice.

    The last number is 0, unless the question is settled there: 1 in that mover's favour, or -1.
    """
    while True:
        answer, moves = _without_tilts(space, parent, slot, parent + FRAME_BYTES, plies)
        if not moves:
            return parent, slot, plies, 1 if (answer <= plies) == (plies & 1) else -1
        if moves & moves - 1:
            return parent, slot, plies, 0
        parent, slot, plies = parent + FRAME_BYTES, lowest_bit(moves), plies - 1


@inline
def _without_tilts(space: int, parent: int, slot: int, frame: int, plies: int) -> tuple[int, int]:
    board, occupied = load(space, BOARD), load(parent, OCCUPIED + slot)
    empty_count = count(board ^ occupied)
    safe = safe_drops(playable(occupied, board), load(parent, DANGER + slot))
    if not safe and empty_count > 1:
        return _mover_loses(plies), 0
    if empty_count <= 2:
        return NEVER, 0
    if plies <= 2:
        return plies + 2, 0

    drop = safe & columns()
    moves = set_lanes(drop)
    own, after = load(parent, MINE + slot) | drop, occupied | drop
    own_threats = threats(own, board ^ after)
    if moves & ~set_lanes(safe_drops(playable(after, board), own_threats)):
        return _mover_wins_next(plies), 0
    if plies == 3:
        return 5, 0
    answer = _by_pairing(drop, own, after, own_threats, board, empty_count, plies)
    if answer:
        return answer, 0

    _enter(space, frame, moves, own, after, own_threats, 0, plies)
    start_ranks(frame, moves, 0)
    return _answer_so_far(plies), moves


@inline
def _with_tilts(
    space: int, parent: int, slot: int, frame: int, tilts: int, plies: int
) -> tuple[int, int]:
    board, occupied = TILT_BOARD, load(parent, OCCUPIED + slot)
    empty_count = count(board ^ occupied)
    if empty_count == 0 or (empty_count == 1 and not tilts & MY_TILT):
        return NEVER, 0  # a full board is a draw, whoever holds a tilt
    left, right = load(parent, LEFT + slot), load(parent, RIGHT + slot)
    outline = load(parent, OUTLINE + slot)

    drop = safe_drops(playable(occupied, board), load(parent, DANGER + slot)) & columns()
    own, after = load(parent, MINE + slot) | drop, occupied | drop
    own_left, own_right, after_outline = both_tilts_after(drop, occupied, left, right, outline)
    their_left, their_right = own_left ^ after_outline, own_right ^ after_outline
    if tilts & THEIR_TILT and empty_count > 1:
        drop = where(fours(their_left) | fours(their_right), 0, drop)
    drops = set_lanes(drop)
    if drops and plies <= 2:
        return plies + 2, 0

    tilted = where(lane_numbers(), right, left)
    ways = _safe_tilts(frame + 8 * TILT_SLOT, tilted, outline, tilts) if occupied else 0
    if not drops | ways:
        return _mover_loses(plies), 0
    if plies <= 2:
        return plies + 2, 0

    own_threats, tilted_threats = threats(own, board ^ after), threats(tilted, board ^ outline)
    replies = safe_drops(playable(after, board), own_threats)
    # A tilt escapes double threats and breaks pairings, so these need the opponent's to be spent.
    if not tilts & THEIR_TILT and empty_count > 1:
        if drops & ~set_lanes(replies):
            return _mover_wins_next(plies), 0
        answer = _by_pairing(drop, own, after, own_threats, board, empty_count, plies)
        if answer:
            return answer, 0
    if plies == 3:  # one safe reply refutes a move, and the first one tried usually is safe
        reply = lowest(replies)
        if tilts & MY_TILT:
            one, other, full = both_tilts_after(
                reply, after, their_left, their_right, after_outline
            )
            reply = where(fours(one ^ full) | fours(other ^ full), 0, reply)
        drops &= ~set_lanes(reply)
        ways &= ~set_lanes(safe_drops(playable(outline, board), tilted_threats))
        if not drops | ways:
            return 5, 0

    _enter(space, frame, drops, own, after, own_threats, tilts_after(tilts, 0), plies)
    _enter_tilts(frame, their_left, their_right, after_outline)
    if ways:
        tilt_slots, left_over = frame + 8 * TILT_SLOT, tilts_after(tilts, 1)
        _enter(
            space, tilt_slots, ways, tilted, tilted & 0 | outline, tilted_threats, left_over, plies
        )

    start_ranks(frame, drops, ways)
    return _answer_so_far(plies), drops | ways << TILT_SLOT


@inline
def _mover_loses(plies: int) -> int:
    return NEVER if plies & 1 else 2


@inline
def _mover_wins_next(plies: int) -> int:
    return 3 if plies & 1 else NEVER


@inline
def _answer_so_far(plies: int) -> int:
    """What the moves that were left out amount to. With 3 plies, they may yet win in 5."""
    if plies & 1:
        return 5 if plies == 3 else NEVER
    return 2


@inline
def _by_pairing(
    drop: Lanes,
    own: Lanes,
    after: Lanes,
    own_threats: Lanes,
    board: int,
    empty_count: int,
    plies: int,
) -> int:
    """The answer, if the mover can drop and then follow up; else 0."""
    attacking = plies & 1
    if attacking and plies < empty_count - _PAIRING_REACH:
        return 0
    may_lose, wins_within = follow_up(own, after, own_threats, board, empty_count - 1)
    works = where(may_lose, 0, drop)
    if not set_lanes(works):
        return 0
    if not attacking:
        return NEVER
    distance = least_small(where(works, wins_within, NEVER)) | 1  # a follower wins on even plies
    return distance if distance <= plies else 0


@inline
def _safe_tilts(tilt_slots: int, tilted: Lanes, outline: int, tilts: int) -> int:
    """The set of tilts that do not lose at once. Fills in the opponent's tilts after them."""
    if not tilts & MY_TILT:
        return 0
    theirs = tilted ^ outline
    ways = 0b11 & ~set_lanes(fours(theirs) | threats(theirs, playable(outline, TILT_BOARD)))
    if ways and tilts & THEIR_TILT:
        # The rows now start at the left wall and have no gaps, so a left tilt moves no disc.
        left, right = transpose(theirs), tilt_right(theirs, outline)
        _enter_tilts(tilt_slots, left, right, transpose(outline))
        ways &= ~set_lanes(fours(left) | fours(right))
    return ways


@inline
def _enter_tilts(slots: int, left: Lanes, right: Lanes, outline: Lanes) -> None:
    store_lanes(slots, LEFT, left)
    store_lanes(slots, RIGHT, right)
    store_lanes(slots, OUTLINE, outline)


@inline
def _enter(
    space: int,
    slots: int,
    moves: int,
    own: Lanes,
    occupied: Lanes,
    own_threats: Lanes,
    tilts: int,
    plies: int,
) -> None:
    """Write the successors, and have their buckets fetched while the moves are being ranked."""
    store_lanes(slots, MINE, own ^ occupied)
    store_lanes(slots, OCCUPIED, occupied)
    store_lanes(slots, DANGER, own_threats)
    if plies >= TABLE_PLIES:
        hashed = hash_of(space, own ^ occupied, occupied, tilts, plies - 1)
        store_lanes(slots, HASH, hashed)
        store_lanes(slots, BUCKET, bucket_of(space, hashed, plies - 1))
        while moves:
            prefetch(load(slots, BUCKET + lowest_bit(moves)))
            moves &= moves - 1
