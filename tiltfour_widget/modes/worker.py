"""Runs a mode's jobs beside the kernel, each on a thread."""

import threading
from collections.abc import Callable, Hashable, Sequence
from functools import partial

from ..support.stop import Stop
from .mode import Job


class Worker:
    """Call `want` under `lock`. `changed` is called under it whenever a job has reported."""

    def __init__(self, lock: threading.RLock, changed: Callable[[], None]) -> None:
        self._lock = lock
        self._changed = changed
        self._running: dict[Hashable, Stop] = {}

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def want(self, jobs: Sequence[Job]) -> None:
        """Stop all other jobs, and start those of these that are not running already."""
        for key in self._running.keys() - {job.key for job in jobs}:
            self._running.pop(key).set()
        for job in jobs:
            if job.key not in self._running:
                self._start(job)

    def _start(self, job: Job) -> None:
        stop = Stop()
        try:
            threading.Thread(None, self._run, "tiltfour-worker", (job, stop), daemon=True).start()
        except (RuntimeError, MemoryError) as error:  # the system has no thread to give
            job.failed(error)
        else:
            self._running[job.key] = stop

    def _run(self, job: Job, stop: Stop) -> None:
        try:
            for result in job.work(stop):
                self._report(partial(job.take, result), stop)
                stop.check()
        except BaseException as error:  # noqa: BLE001 - a user's bot may raise anything
            self._report(partial(job.failed, error), stop)

    def _report(self, tell: Callable[[], None], stop: Stop) -> None:
        with self._lock:
            if not stop.is_set:
                tell()
                self._changed()
