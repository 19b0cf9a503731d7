"""The transposition table, which holds proofs. `kernels.transpositions` gives its format."""

import operator
import os
import threading

from ..support.steps import LONGEST_WAIT_SECONDS
from .backend import Backend
from .default_backend import DEFAULT_BACKEND
from .kernels.workspace import NEAR_BUCKETS

DEFAULT_MEGABYTES = 256
SMALLEST_MEGABYTES = 4  # fewer buckets would let two positions share an entry
LARGEST_MEGABYTES = 16_384  # a hash picks among at most 2**28 buckets

_PART_BYTES = 2 << 20
_BUCKET_BYTES = 64
_NEAR_BYTES = NEAR_BUCKETS * _BUCKET_BYTES


class Table:
    """A near part that stays in the processor's cache, for the many short searches, and a far one.

    The system can take a second to provide the far part's pages, and a search that waited for
    them would miss its deadline. So they are touched first, while searches make do with the near
    part. The word before `address` then tells the kernels how many far buckets there are.
    """

    def __init__(self, backend: Backend, megabytes: int) -> None:
        self._size = _BUCKET_BYTES + (megabytes << 20)  # a whole bucket keeps the rest aligned
        try:
            self._memory = backend.allocate(self._size)
        except MemoryError as error:
            advice = "choose a smaller one with set_table_size"
            raise MemoryError(
                f"there is no room for a table of {megabytes} MiB: {advice}"
            ) from error
        self.address = self._memory.address + _BUCKET_BYTES
        self.is_ready = False
        self._touched = _BUCKET_BYTES + _NEAR_BYTES
        self._touching = threading.Lock()
        self._has_thread = False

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
                far_buckets = (self._size - _NEAR_BYTES) // _BUCKET_BYTES - 1
                self._memory.words[_BUCKET_BYTES // 8 - 1] = far_buckets
                self.is_ready = True
        finally:
            self._touching.release()

    def clear(self) -> None:
        """Forget everything. No search may be using the table."""
        self.wait_until_ready()
        self._memory.zero(_BUCKET_BYTES, self._size - _BUCKET_BYTES)


_lock = threading.Lock()
_megabytes = DEFAULT_MEGABYTES
_shared: dict[Backend, Table] = {}


def shared_table(backend: Backend = DEFAULT_BACKEND) -> Table:
    """The table of all analysis in this process."""
    if table := _shared.get(backend):
        return table
    with _lock:
        if backend not in _shared:
            _shared[backend] = Table(backend, _megabytes)
        return _shared[backend]


def _finish_before_fork() -> None:
    for table in list(_shared.values()):
        table.wait_until_ready()  # the child would have no thread to finish it


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_before_fork)


def set_table_size(megabytes: int = DEFAULT_MEGABYTES) -> None:
    """Empty the solver's table, and give it this many MiB when it is next needed.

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
