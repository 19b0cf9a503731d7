"""Merit for the moves that have lately settled a position in the mover's favour.

Sibling positions mostly have the same good move, and playing it again makes their trees meet in the
table. A record has a score of one byte for each space, so a lane for each column. The tilts use the
bytes above the first two columns.
"""

from .jit import inline
from .lanes import Lanes, count, lane_numbers, lowest_bit, where
from .memory import load, load_lanes, store, store_lanes
from .ranks import add_merits
from .workspace import FRAME_BYTES, HISTORY, HISTORY_RECORDS, LAST_MOVES, OCCUPIED, TILT_SLOT

_FAILED, _NEUTRAL, _SUCCEEDED = 0, 128, 216  # stored with the top bit flipped, so zeros are neutral
_TILT_SHIFT = 56


@inline
def note_move(frame: int, slot: int, occupied: int) -> None:
    """As the search takes it, from a position with these `occupied` spaces."""
    space = lowest_bit(load(frame, OCCUPIED + slot) ^ occupied)
    if slot >= TILT_SLOT:
        space = 8 * (slot - TILT_SLOT) + 7
    store(frame, LAST_MOVES, (load(frame - FRAME_BYTES, LAST_MOVES) & 63) << 6 | space)


@inline
def _records(space: int, frame: int, tilts: int, plies: int) -> tuple[int, int, int, int]:
    """The mover's: overall, with these plies, after the last move, and after their own last."""
    first = space + HISTORY + 64 * HISTORY_RECORDS * (2 * tilts + (plies & 1))
    moves = load(frame - FRAME_BYTES, LAST_MOVES)
    return (
        first,
        first + 64 * (1 + (plies >> 1)),
        first + 64 * (32 + (moves & 63)),
        first + 64 * (96 + (moves >> 6)),
    )


@inline
def _drop_shifts(occupied: int) -> Lanes:
    """Where in its lane each drop's byte is."""
    return count(occupied >> 8 * lane_numbers() & 0xFF) << 3


@inline
def _scores(record: int, shifts: Lanes) -> Lanes:
    return load_lanes(record, 0) >> shifts & 0xFF ^ _NEUTRAL


@inline
def _merits(records: tuple[int, int, int, int], shifts: Lanes) -> Lanes:
    total = _scores(records[0], shifts) + _scores(records[1], shifts)
    total += _scores(records[2], shifts) + _scores(records[3], shifts)
    return (total >> 1) + (total >> 3)


@inline
def add_history(space: int, frame: int, moves: int, occupied: int, tilts: int, plies: int) -> None:
    records = _records(space, frame, tilts, plies)
    add_merits(frame, 0, _merits(records, _drop_shifts(occupied)))
    if moves >> TILT_SLOT:
        add_merits(frame, TILT_SLOT, _merits(records, _TILT_SHIFT))


@inline
def _approach(record: int, shifts: Lanes, moves: Lanes, goals: Lanes) -> None:
    """By a quarter of the way, so the last few positions count the most."""
    old = _scores(record, shifts)
    new = old + old + old + goals + 2 >> 2
    store_lanes(record, 0, load_lanes(record, 0) ^ where(moves, old ^ new, 0) << shifts)


@inline
def _learn(
    records: tuple[int, int, int, int], shifts: Lanes, moves: int, tried: int, best: int
) -> None:
    lane = 1 << lane_numbers()
    goals = where(best & lane, _SUCCEEDED, where(tried & lane, _FAILED, _NEUTRAL))
    _approach(records[0], shifts, moves & lane, goals)
    _approach(records[1], shifts, moves & lane, goals)
    _approach(records[2], shifts, moves & lane, goals)
    _approach(records[3], shifts, moves & lane, goals)


@inline
def note_success(
    space: int, frame: int, moves: int, tried: int, slot: int, occupied: int, tilts: int, plies: int
) -> None:
    """Of the set of `moves`, those `tried` failed but for the one in the `slot`."""
    records, best = _records(space, frame, tilts, plies), 1 << slot
    _learn(records, _drop_shifts(occupied), moves, tried, best)
    if moves >> TILT_SLOT:
        _learn(records, _TILT_SHIFT, moves >> TILT_SLOT, tried >> TILT_SLOT, best >> TILT_SLOT)
