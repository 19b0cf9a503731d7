"""Moves a table's entries to the buckets that they have in a larger table.

An entry holds 46 bits of its hash, and its bucket gives the other 14 (see `transpositions`), so
it goes just where a search of the larger table would have put it.
"""

from .jit import inline, kernel
from .lanes import lowest_bit, set_lanes
from .memory import load, load_lanes, store
from .transpositions import bucket_number, hash_in
from .workspace import FAR_BUCKETS, MOVED_BUCKETS, NEAR_BUCKETS


@inline
def _far_bucket(table: int, number: int) -> int:
    return table + (NEAR_BUCKETS + number << 6)


@inline
def _move_bucket(old: int, number: int, old_size: int, new: int, new_size: int) -> None:
    """An entry that stays in its bucket takes a way that has been read, so none is read twice."""
    source = _far_bucket(old, number)
    for way in range(8):
        entry = load(source, way)
        if entry:
            if old == new:
                store(source, way, 0)
            target = _far_bucket(new, bucket_number(hash_in(entry, number, old_size), new_size))
            free_way = lowest_bit(~set_lanes(load_lanes(target, 0)))
            if free_way < 8:
                store(target, free_way, entry)


@kernel
def grow(old: int, new: int, new_size: int, most: int) -> int:
    """Move the `most` next far buckets, and say if that was all.

    `new` is an empty table, or `old` itself with zeros added: no entry moves down, so the work goes
    from the last bucket to the first. The table keeps the count, and an interrupt cannot spoil it.
    Threads may search any table but `new` meanwhile, as each entry is read as one word.
    """
    if load(new, FAR_BUCKETS) == new_size:
        return 1
    old_size = load(old, FAR_BUCKETS)
    left = old_size - load(old, MOVED_BUCKETS)
    first = max(left - most, 0)
    for number in range(left - 1, first - 1, -1):
        _move_bucket(old, number, old_size, new, new_size)
    store(old, MOVED_BUCKETS, old_size - first)
    if first:
        return 0
    for word in range(8 * NEAR_BUCKETS):
        store(new, word, load(old, word))
    store(new, MOVED_BUCKETS, 0)
    store(new, FAR_BUCKETS, new_size)
    return 1
