"""The slow work that a mode asks for, and keeping just that work running."""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from ..support.scheduler import Cancel, Scheduler
from ..support.steps import Steps


@dataclass(frozen=True)
class Job:
    """`work` runs without the lock, so it must not touch the mode.

    Its result goes to `take` with the lock, as long as the mode wants a job with this `key`.
    After that, and after `failed`, the mode must no longer want it. If the job has a `progress`,
    `work` gets a keyword argument of that name, which passes early results on in the same way.
    """

    key: Hashable
    work: Callable[..., Steps[Any]]
    take: Callable[[Any], None]
    failed: Callable[[BaseException], None]
    progress: Callable[..., None] | None = None


class JobRunner:
    """Call `want` under `lock`. `changed` is called under it whenever a job has reported."""

    def __init__(
        self, scheduler: Scheduler, lock: threading.RLock, changed: Callable[[], None]
    ) -> None:
        self._scheduler = scheduler
        self._lock = lock
        self._changed = changed
        self._running: dict[Hashable, tuple[Job, Cancel]] = {}

    @property
    def busy(self) -> bool:
        return bool(self._running)

    def want(self, jobs: Sequence[Job]) -> None:
        """Stop all other jobs, and start those of these that are not running already."""
        for key in self._running.keys() - {job.key for job in jobs}:
            _, cancel = self._running.pop(key)
            cancel()
        for job in jobs:
            if job.key not in self._running:
                try:
                    self._running[job.key] = job, self._scheduler.start(self._run(job))
                except (RuntimeError, MemoryError) as error:  # the system has no thread to give
                    job.failed(error)

    def _run(self, job: Job) -> Steps[None]:
        early = {"progress": partial(self._report, job, job.progress)} if job.progress else {}
        try:
            self._report(job, job.take, (yield from job.work(**early)))
        except GeneratorExit:
            raise
        except BaseException as error:  # noqa: BLE001 - a user's bot may raise anything
            self._report(job, job.failed, error)

    def _report(self, job: Job, tell: Callable[..., None], *results: object) -> None:
        with self._lock:
            # A job with the same key may have been started since this one was stopped.
            if job.key in self._running and self._running[job.key][0] is job:
                tell(*results)
                self._changed()
