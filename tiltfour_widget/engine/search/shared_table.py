"""The table that all analysis in this process shares: how large it gets, and when it goes."""

import operator
import os
import threading
import time
import weakref

from ...support.quotas import usable_bytes, whole_variable
from ..backends.backend import Backend, setting_up
from ..backends.default import DEFAULT_BACKEND
from .table import LARGEST_MEGABYTES, SMALLEST_MEGABYTES, TranspositionTable

FIRST_MEGABYTES, USUAL_MEGABYTES = 16, 256
IDLE_SECONDS = 300.0

_SHARE_OF_QUOTA = 1 / 8  # Python and the user's own work need the rest

_megabytes: int | None = None
_shared: dict[Backend, TranspositionTable] = {}


def shared_table(backend: Backend = DEFAULT_BACKEND) -> TranspositionTable:
    if table := _shared.get(backend):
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
