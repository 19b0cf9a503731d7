"""The table of what has been proved about the attacker's distance to a win.

An entry is one word, so threads cannot tear it, and a bucket of eight is one cache line:

    work (5 bits) | the low 46 bits of the hash | NEVER - upper bound (6) | lower bound (6)

The hash is a one-to-one map of a 60-bit key. Hashes that agree in their low 46 bits differ in
the top 14, and so fall in different buckets as long as each part has 2**14 or more. An entry can
therefore never be taken for another position's. A zero word claims nothing.
"""

from .boards import TILT_BOARD, mirror
from .jit import inline
from .lanes import lane_numbers, least_small, lesser, lowest_bit, set_lanes, times_small, where
from .memory import load, load_fresh, load_lanes, store
from .workspace import BOARD, FAR_BUCKETS, NEAR_BUCKETS, NEVER, TABLE

NEAR_PLIES = 19  # searches up to this length use the near part of the table

_HASH_BITS, _CHECK_BITS = (1 << 60) - 1, (1 << 46) - 1
_ODD_MULTIPLIER = 0x0E3779B97F4A7C15


@inline
def hash_of(space: int, mine: int, occupied: int, tilts: int, plies: int) -> int:
    """The same for a position and its mirror image; different for the two possible attackers."""
    discs = mine + occupied  # one number for each way of filling a column
    context = tilts << 2 | (plies & 1) << 1 | (load(space, BOARD) == TILT_BOARD)
    return (lesser(discs, mirror(discs)) | context << 56) * _ODD_MULTIPLIER & _HASH_BITS


@inline
def bucket_number(hashed: int, size: int) -> int:
    return times_small(hashed >> 32, size) >> 28


@inline
def hash_in(entry: int, number: int, size: int) -> int:
    """The whole hash of an entry in that bucket, whose hashes span less than 2**46."""
    least_hash = ((number << 28) + size - 1) // size << 32
    return least_hash + ((entry >> 12) - least_hash & _CHECK_BITS)


@inline
def bucket_of(space: int, hashed: int, plies: int) -> int:
    table = load(space, TABLE)
    first, size = 0, NEAR_BUCKETS
    far_buckets = load_fresh(table + 8 * FAR_BUCKETS)
    if plies > NEAR_PLIES and far_buckets:
        first, size = NEAR_BUCKETS, far_buckets
    return table + (first + bucket_number(hashed, size) << 6)


@inline
def _differs(entry: int, hashed: int) -> int:
    return (entry >> 12 ^ hashed) & _CHECK_BITS


@inline
def _entry_at(bucket: int, way: int, hashed: int) -> int:
    entry = load(bucket, way & 7)  # read again as one word, which a load of lanes does not promise
    return where(_differs(entry, hashed), 0, entry)


@inline
def look_up(bucket: int, hashed: int) -> tuple[int, int]:
    """A lower and an upper bound."""
    way = lowest_bit(~set_lanes(_differs(load_lanes(bucket, 0), hashed)))
    entry = _entry_at(bucket, way, hashed)
    return entry & 63, NEVER - (entry >> 6 & 63)


@inline
def record(bucket: int, hashed: int, plies: int, answer: int, work: int) -> None:
    """Add an answer to the position's entry, or else replace the one that took least work."""
    entries = load_lanes(bucket, 0)
    worth = where(_differs(entries, hashed), (entries >> 58) + 1, 0)
    way = least_small(worth << 3 | lane_numbers()) & 7
    old = _entry_at(bucket, way, hashed)
    lower = max(old & 63, answer if answer > plies else 0)
    upper = max(old >> 6 & 63, NEVER - answer if answer <= plies else 0)
    work = max(min(work, 31), old >> 58)
    store(bucket, way, work << 58 | (hashed & _CHECK_BITS) << 12 | upper << 6 | lower)
