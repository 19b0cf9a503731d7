"""The transposition table, which holds proofs. `kernels.transpositions` gives its format."""

import operator
import os
import threading
from typing import NamedTuple

from ..support.steps import LONGEST_WAIT_SECONDS
from .backend import Backend, Memory
from .default_backend import DEFAULT_BACKEND
from .kernels.workspace import FAR_BUCKETS, NEAR_BUCKETS

DEFAULT_MEGABYTES = 256
SMALLEST_MEGABYTES = 4  # fewer buckets would let two positions share an entry
LARGEST_MEGABYTES = 16_384  # a hash picks among at most 2**28 buckets

_PART_BYTES = 2 << 20
_BUCKET_BYTES = 64
_NEAR_BYTES = NEAR_BUCKETS * _BUCKET_BYTES
_HEADER_WORDS = _BUCKET_BYTES // 8  # a whole bucket keeps the rest aligned

# It grows once half of the sampled buckets use this way, the sixth. They fill from the first.
_CROWDED_WAY, _SAMPLED_BUCKETS, _SLICES_BETWEEN_SAMPLES = 5, 64, 8
_GROWTH_PART_BUCKETS = 1 << 13


class _Growth(NamedTuple):
    memory: Memory  # the present one, if that could be extended
    megabytes: int
    cleared: int  # bytes from its start that hold zeros or the present table


def _bytes_for(megabytes: int) -> int:
    return _BUCKET_BYTES + (megabytes << 20)


def _far_buckets(megabytes: int) -> int:
    return (megabytes << 20) // _BUCKET_BYTES - NEAR_BUCKETS


class Table:
    """A near part that stays in the processor's cache, for the many short searches, and a far one.

    The system can take a second to provide the far part's pages, and a search that waited for
    them would miss its deadline. So they are touched first, while searches make do with the near
    part. The word before `address` then tells the kernels how many far buckets there are.

    Given a `largest` size, it doubles whenever it is crowded. That is only for searches that take
    turns on one thread. None may run while it `is_growing`, and one that was paused before
    `megabytes` changed must start again, as it holds the addresses of buckets.
    """

    def __init__(self, backend: Backend, megabytes: int, largest: int | None = None) -> None:
        self._backend = backend
        self.megabytes, self._largest = megabytes, largest or megabytes
        self._growth: _Growth | None = None
        self._slices = 0
        try:
            self._memory = backend.allocate(self._size)
        except MemoryError as error:
            advice = "choose a smaller one with set_table_size"
            raise MemoryError(
                f"there is no room for a table of {megabytes} MiB: {advice}"
            ) from error
        self.is_ready = False
        self._touched = _BUCKET_BYTES + _NEAR_BYTES
        self._touching = threading.Lock()
        self._has_thread = False

    @property
    def address(self) -> int:
        return self._memory.address + _BUCKET_BYTES

    @property
    def _size(self) -> int:
        return _bytes_for(self.megabytes)

    def prepare_in_background(self) -> None:
        if not self._has_thread:
            threading.Thread(None, self.wait_until_ready, "tiltfour-table", daemon=True).start()
            self._has_thread = True

    def prepare_a_part(self) -> None:
        self._touch(_PART_BYTES, LONGEST_WAIT_SECONDS)

    def wait_until_ready(self) -> None:
        """Does whatever no other thread is doing."""
        if not self.is_ready:
            self._touch(self._size, timeout=-1)

    def _touch(self, most: int, timeout: float) -> None:
        if not self._touching.acquire(timeout=timeout):
            return
        try:
            size = min(most, self._size - self._touched)
            self._memory.zero(self._touched, size)
            self._touched += size
            if self._touched == self._size:
                self._memory.words[_HEADER_WORDS + FAR_BUCKETS] = _far_buckets(self.megabytes)
                self.is_ready = True
        finally:
            self._touching.release()

    @property
    def is_growing(self) -> bool:
        return self._growth is not None

    def note_a_long_search(self) -> None:
        """After each slice that left its question open. This may start the growth."""
        if self.megabytes < self._largest and self.is_ready:
            self._slices += 1
            if self._slices % _SLICES_BETWEEN_SAMPLES == 0 and self._is_crowded():
                self._start_growing(min(2 * self.megabytes, self._largest))

    def _is_crowded(self) -> bool:
        words, first = self._memory.words, _HEADER_WORDS + 8 * NEAR_BUCKETS + _CROWDED_WAY
        crowded = sum(words[first + 8 * bucket] != 0 for bucket in range(_SAMPLED_BUCKETS))
        return 2 * crowded >= _SAMPLED_BUCKETS

    def _start_growing(self, megabytes: int) -> None:
        size = _bytes_for(megabytes)
        try:
            if self._memory.extend(size):
                self._growth = _Growth(self._memory, megabytes, self._size)
            else:
                self._growth = _Growth(self._backend.allocate(size, False), megabytes, 0)
        except MemoryError:
            self._largest = self.megabytes

    def grow_a_part(self) -> None:
        """First it clears the new memory, and then it moves the entries."""
        if not self._growth:
            return
        memory, megabytes, cleared = self._growth
        address, buckets = memory.address + _BUCKET_BYTES, _far_buckets(megabytes)
        if size := min(_PART_BYTES, _bytes_for(megabytes) - cleared):
            memory.zero(cleared, size)
            self._growth = _Growth(memory, megabytes, cleared + size)
        elif self._backend.grow(self.address, address, buckets, _GROWTH_PART_BUCKETS):
            self._memory, self.megabytes, self._growth = memory, megabytes, None

    def clear(self) -> None:
        """Forget everything. No search may be using the table."""
        self.wait_until_ready()
        while self.is_growing:
            self.grow_a_part()
        self._memory.zero(_BUCKET_BYTES, self._size - _BUCKET_BYTES)


_lock = threading.Lock()
_megabytes: int | None = None
_shared: dict[Backend, Table] = {}


def shared_table(backend: Backend = DEFAULT_BACKEND) -> Table:
    """The table of all analysis in this process."""
    if table := _shared.get(backend):
        return table
    with _lock:
        if backend not in _shared:
            sizes = backend.table_sizes()
            largest = _megabytes or min(sizes.bearable or DEFAULT_MEGABYTES, DEFAULT_MEGABYTES)
            _shared[backend] = Table(backend, min(sizes.first or largest, largest), largest)
        return _shared[backend]


def _finish_before_fork() -> None:
    for table in list(_shared.values()):
        table.wait_until_ready()  # the child would have no thread to finish it


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_before_fork)


def set_table_size(megabytes: int = DEFAULT_MEGABYTES) -> None:
    """Empty the solver's table, and give it this many MiB when it is next needed.

    In a browser it starts small, and grows with need up to this size.
    Searches that are running keep the old table until they end.
    """
    global _megabytes
    if not SMALLEST_MEGABYTES <= operator.index(megabytes) <= LARGEST_MEGABYTES:
        raise ValueError(
            f"the table takes {SMALLEST_MEGABYTES} to {LARGEST_MEGABYTES:,} MiB, not {megabytes}"
        )
    with _lock:
        _megabytes = operator.index(megabytes)
        _shared.clear()
