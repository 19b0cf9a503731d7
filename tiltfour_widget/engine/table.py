"""The memory that holds proofs. `kernels.bounds` gives its format."""

import ctypes
import mmap
import operator
import os
import threading
from contextlib import suppress

DEFAULT_MEGABYTES = 256
SMALLEST_MEGABYTES = 4  # fewer buckets would let two positions share an entry
LARGEST_MEGABYTES = 16_384  # a hash picks among at most 2**28 buckets
NEAR_BUCKETS = 1 << 15

_HUGE_PAGE = 2 << 20
_BUCKET_BYTES = 64
_NEAR_BYTES = NEAR_BUCKETS * _BUCKET_BYTES


class Table:
    """A near part that stays in the processor's cache, for the many short searches, and a far one.

    The system can take a second to provide the far part's pages, and a search that waited for
    them would miss its deadline. So a thread touches them first, while searches make do with the
    near part. The word before `address` then tells the kernels how many far buckets there are.
    """

    def __init__(self, megabytes: int) -> None:
        size = megabytes << 20
        try:
            self._memory = mmap.mmap(-1, size + _HUGE_PAGE, access=mmap.ACCESS_COPY)
        except OSError as error:
            advice = "choose a smaller one with set_table_size"
            raise MemoryError(
                f"there is no room for a table of {megabytes} MiB: {advice}"
            ) from error
        with suppress(AttributeError, OSError):  # only Linux has huge pages for the asking
            self._memory.madvise(mmap.MADV_HUGEPAGE)
        start = ctypes.addressof(ctypes.c_char.from_buffer(self._memory))
        self.address = start + _HUGE_PAGE - start % _HUGE_PAGE
        self._far_bytes = size - _NEAR_BYTES
        self._toucher = threading.Thread(None, self._open_far_part, "tiltfour-table", daemon=True)
        self._toucher.start()

    def _open_far_part(self) -> None:
        ctypes.memset(self.address + _NEAR_BYTES, 0, self._far_bytes)
        ctypes.c_int64.from_address(self.address - 8).value = self._far_bytes // _BUCKET_BYTES

    @property
    def is_ready(self) -> bool:
        return not self._toucher.is_alive()

    def wait_until_ready(self) -> None:
        self._toucher.join()

    def clear(self) -> None:
        """Forget everything. No search may be using the table."""
        self.wait_until_ready()
        ctypes.memset(self.address, 0, _NEAR_BYTES + self._far_bytes)


_lock = threading.Lock()
_megabytes = DEFAULT_MEGABYTES
_shared: Table | None = None


def shared_table() -> Table:
    """The table of all analysis in this process."""
    global _shared
    with _lock:
        _shared = _shared or Table(_megabytes)
        return _shared


def _finish_before_fork() -> None:
    if _shared:
        _shared.wait_until_ready()  # the child would have no thread to finish it


if hasattr(os, "register_at_fork"):
    os.register_at_fork(before=_finish_before_fork)


def set_table_size(megabytes: int = DEFAULT_MEGABYTES) -> None:
    """Empty the solver's table, and give it this many MiB when it is next needed.

    Searches that are running keep the old table until they end.
    """
    global _megabytes, _shared
    if not SMALLEST_MEGABYTES <= operator.index(megabytes) <= LARGEST_MEGABYTES:
        raise ValueError(
            f"the table takes {SMALLEST_MEGABYTES} to {LARGEST_MEGABYTES:,} MiB, not {megabytes}"
        )
    with _lock:
        _megabytes, _shared = operator.index(megabytes), None
