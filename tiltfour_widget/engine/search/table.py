"""The transposition table, which holds proofs. `kernels.transpositions` gives its format."""

import operator
import os
import threading
import time
import weakref
from collections.abc import Callable
from typing import NamedTuple

from ...support.quotas import usable_bytes, whole_variable
from ...support.steps import LONGEST_WAIT_SECONDS
from ..backends import DEFAULT_BACKEND
from ..backends.backend import Backend, Memory, setting_up
from ..kernels.workspace import FAR_BUCKETS, NEAR_BUCKETS

SMALLEST_MEGABYTES = 4  # fewer buckets would let two positions share an entry
LARGEST_MEGABYTES = 16_384  # a hash picks among at most 2**28 buckets
FIRST_MEGABYTES, USUAL_MEGABYTES = 16, 256
IDLE_SECONDS = 300.0

_SHARE_OF_QUOTA = 1 / 8  # Python and the user's own work need the rest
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


def address_in(memory: Memory) -> int:
    """Of the table, as the kernels take it."""
    return memory.address + _BUCKET_BYTES


def _bytes_for(megabytes: int) -> int:
    return _BUCKET_BYTES + (megabytes << 20)


def _far_buckets(megabytes: int) -> int:
    return (megabytes << 20) // _BUCKET_BYTES - NEAR_BUCKETS


class TranspositionTable:
    """A near part that stays in the processor's cache, for the many short searches, and a far one.

    The system can take a second to provide the far part's pages, and a search that waited for
    them would miss its deadline. So they are touched first, while searches make do with the near
    part. The word before the table then tells the kernels how many far buckets there are.

    Given a `largest` size, it grows whenever it is crowded, and keeps its proofs. A search holds
    the addresses of buckets, so it should start again once `megabytes` has changed. Native memory
    is copied, and threads may search the old copy meanwhile. A browser's may be extended in place,
    so without threads no search may run while it `is_growing`.

    `before_growing` is called as a thread is given that work.
    """

    def __init__(
        self,
        backend: Backend,
        megabytes: int,
        largest: int | None = None,
        before_growing: Callable[["TranspositionTable"], None] = lambda _: None,
    ) -> None:
        self._backend, self._before_growing = backend, before_growing
        self.last_used = time.monotonic()
        self.megabytes, self._largest = megabytes, largest or megabytes
        self._growth: _Growth | None = None
        self._slices = 0
        try:
            self.memory = backend.allocate(self._size)
        except MemoryError as error:
            advice = "choose a smaller one with set_table_size"
            raise MemoryError(
                f"there is no room for a table of {megabytes} MiB: {advice}"
            ) from error
        self.is_ready = False
        self._touched = _BUCKET_BYTES + _NEAR_BYTES
        self._touching = threading.Lock()
        self._thread: threading.Thread | None = None

    @property
    def _size(self) -> int:
        return _bytes_for(self.megabytes)

    def prepare_in_background(self) -> None:
        if not (self._thread and self._thread.is_alive()):
            thread = threading.Thread(None, self.wait_until_ready, "tiltfour-table", daemon=True)
            thread.start()
            self._thread = thread

    def prepare_a_part(self) -> None:
        self._touch(_PART_BYTES, LONGEST_WAIT_SECONDS)

    def wait_until_ready(self) -> None:
        """Does whatever no other thread is doing."""
        if not self.is_ready:
            self._touch(self._size, timeout=-1)
        while self.is_growing:
            self.grow_a_part()

    def _touch(self, most: int, timeout: float) -> None:
        if not self._touching.acquire(timeout=timeout):
            return
        try:
            if self.is_ready:
                return
            size = min(most, self._size - self._touched)
            self.memory.zero(self._touched, size)
            self._touched += size
            if self._touched == self._size:
                self.memory.words[_HEADER_WORDS + FAR_BUCKETS] = _far_buckets(self.megabytes)
                self.is_ready = True
        finally:
            self._touching.release()

    @property
    def is_growing(self) -> bool:
        return self._growth is not None

    def note_a_long_search(self, has_threads: bool) -> None:
        """Every few milliseconds while a question is open. This may start the growth."""
        self.last_used = time.monotonic()
        self._slices += 1
        if self.megabytes == self._largest or self._slices % _SLICES_BETWEEN_SAMPLES:
            return
        if not self._touching.acquire(blocking=False):
            return
        try:
            if self.is_ready and not self.is_growing and self._is_crowded():
                factor = 4 if has_threads else 2  # a copy needs room for both, so make few
                self._start_growing(min(factor * self.megabytes, self._largest))
                if has_threads and self.is_growing:
                    self._before_growing(self)
        finally:
            self._touching.release()
        if has_threads and self.is_growing:
            self.prepare_in_background()

    def _is_crowded(self) -> bool:
        words, first = self.memory.words, _HEADER_WORDS + 8 * NEAR_BUCKETS + _CROWDED_WAY
        crowded = sum(words[first + 8 * bucket] != 0 for bucket in range(_SAMPLED_BUCKETS))
        return 2 * crowded >= _SAMPLED_BUCKETS

    def _start_growing(self, megabytes: int) -> None:
        size = _bytes_for(megabytes)
        try:
            if self.memory.extend(size):
                self._growth = _Growth(self.memory, megabytes, self._size)
            else:
                self._growth = _Growth(self._backend.allocate(size, False), megabytes, 0)
        except MemoryError:
            self._largest = self.megabytes

    def grow_a_part(self) -> None:
        """First it clears the new memory, and then it moves the entries."""
        with self._touching:
            if not self._growth:
                return
            memory, megabytes, cleared = self._growth
            old, new, buckets = address_in(self.memory), address_in(memory), _far_buckets(megabytes)
            if size := min(_PART_BYTES, _bytes_for(megabytes) - cleared):
                memory.zero(cleared, size)
                self._growth = _Growth(memory, megabytes, cleared + size)
            elif self._backend.load().grow(old, new, buckets, _GROWTH_PART_BUCKETS):
                self.memory, self.megabytes, self._growth = memory, megabytes, None

    def clear(self) -> None:
        """Forget everything. No search may be using the table."""
        self.wait_until_ready()
        self.memory.zero(_BUCKET_BYTES, self._size - _BUCKET_BYTES)


# The table that all analysis in this process shares: how large it gets, and when it goes.
_megabytes: int | None = None
_shared: dict[Backend, TranspositionTable] = {}


def shared_table(backend: Backend = DEFAULT_BACKEND) -> TranspositionTable:
    if table := _shared.get(backend):
        table.last_used = time.monotonic()
        return table
    with setting_up:
        if backend not in _shared:
            largest = _megabytes or _largest_megabytes(backend)
            _shared[backend] = TranspositionTable(
                backend, min(FIRST_MEGABYTES, largest), largest, _on_growth
            )
        return _shared[backend]


def _largest_megabytes(backend: Backend) -> int:
    if chosen := whole_variable("TILTFOUR_TABLE_MIB", SMALLEST_MEGABYTES, LARGEST_MEGABYTES):
        return chosen
    allowed = usable_bytes() * _SHARE_OF_QUOTA / (1 << 20)
    return max(int(min(USUAL_MEGABYTES, allowed, backend.bearable_megabytes())), SMALLEST_MEGABYTES)


def _on_growth(table: TranspositionTable) -> None:
    """A table of the first size is not worth a thread, so only one that has grown is given back."""
    if table.megabytes == FIRST_MEGABYTES:
        has_gone = threading.Event()
        weakref.finalize(table, has_gone.set).atexit = False
        given = weakref.ref(table), has_gone
        threading.Thread(None, _release_once_idle, "tiltfour-idle", given, daemon=True).start()


def _release_once_idle(table: weakref.ref[TranspositionTable], has_gone: threading.Event) -> None:
    while (seconds := _seconds_until_idle(table())) > 0:
        has_gone.wait(seconds)
    with setting_up:
        for backend in [backend for backend in _shared if _shared[backend] is table()]:
            del _shared[backend]


def _seconds_until_idle(table: TranspositionTable | None) -> float:
    return table.last_used + IDLE_SECONDS - time.monotonic() if table else 0


def _finish_before_fork() -> None:
    """The child would have no thread to finish either."""
    setting_up.acquire()
    for table in _shared.values():
        table.wait_until_ready()


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_finish_before_fork,
        after_in_parent=setting_up.release,
        after_in_child=setting_up.release,
    )


def set_table_size(megabytes: int | None = None) -> None:
    """Empty the solver's table, and let it grow with need up to this many MiB.

    The default is 256, or less under a memory limit. Searches that are running keep the old table
    until they end.
    """
    global _megabytes
    if megabytes is not None:
        megabytes = operator.index(megabytes)
        if not SMALLEST_MEGABYTES <= megabytes <= LARGEST_MEGABYTES:
            sizes = f"{SMALLEST_MEGABYTES} to {LARGEST_MEGABYTES:,} MiB"
            raise ValueError(f"the table takes {sizes}, not {megabytes}")
    with setting_up:
        _megabytes = megabytes
        _shared.clear()
