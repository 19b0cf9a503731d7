"""Runs one job at a time beside the kernel."""

import threading
from collections.abc import Callable
from functools import partial

from ..stop import Stop
from .mode import Job


class Worker:
    """Call `want` under `lock`. `changed` is called under it when a job has ended."""

    def __init__(self, lock: threading.RLock, changed: Callable[[], None]) -> None:
        self._lock = lock
        self._changed = changed
        self._running: tuple[Job, Stop] | None = None

    @property
    def busy(self) -> bool:
        return self._running is not None

    def want(self, job: Job | None) -> None:
        """Stop any other job, and start this one unless it is running already."""
        if self._running:
            running, stop = self._running
            if job and job.key == running.key:
                return
            stop.set()
            self._running = None
        if job:
            self._running = job, Stop()
            threading.Thread(
                target=self._run, args=self._running, name="tiltfour-worker", daemon=True
            ).start()

    def _run(self, job: Job, stop: Stop) -> None:
        try:
            conclude = partial(job.done, job.work(stop))
        except BaseException as error:  # noqa: BLE001 - a user's bot may raise anything
            conclude = partial(job.failed, error)
        with self._lock:
            if stop.is_set:
                return
            self._running = None
            try:
                conclude()
            except Exception as error:  # noqa: BLE001 - a thread's exceptions show nowhere
                job.failed(error)
            finally:
                self._changed()
