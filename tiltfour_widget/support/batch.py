"""Independent tasks, run here or on any `concurrent.futures.Executor`."""

import io
import random
import sys
import warnings
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from contextvars import ContextVar
from functools import cache, partial
from threading import Event
from typing import Any, Generic, TypeVar

import cloudpickle

from .bars import new_bar
from .host import IN_BROWSER
from .quotas import usable_cores

MOST_AT_ONCE = 1_000_000  # games or positions, which all lie in memory

T = TypeVar("T")
Task = Callable[[], T]
Retry = Callable[[list[int]], Sequence[Task[T]]]  # gives the tasks of these indices anew
_stop: ContextVar[Event | None] = ContextVar("stop", default=None)
_WORKER_DIED = (
    "A worker of the executor died. The finished work is kept, and the rest runs on this machine. "
    "Make a new executor for the next call."
)


def stop_of_this_task() -> Event:
    """Set once nobody waits for the task, if it runs on a thread of the process that asked."""
    return _stop.get() or Event()


class _Portable(Generic[T]):
    """Pickles by value, so that a lambda or a cell's function reaches a process of any kind."""

    def __init__(self, task: Task[T], stop: Event) -> None:
        self._task = task
        self._stop = stop

    def __call__(self) -> T:
        token = _stop.set(self._stop)
        try:
            return self._task()
        finally:
            _stop.reset(token)

    def __reduce__(self) -> tuple[Any, ...]:
        return partial, (_run_pickled, _pickled(self._task))


def _pickled(value: object) -> bytes:
    file = io.BytesIO()
    try:
        _Pickler(file).dump(value)
    except Exception as error:
        raise TypeError(f"a player cannot be sent to another process: {error}") from error
    return file.getvalue()


def copier(value: T) -> Task[T]:
    """A task that gives a copy of the value, in any process."""
    return partial(cloudpickle.loads, _pickled(value))


class _Pickler(cloudpickle.Pickler):  # type: ignore[misc]
    """After `from random import choice`, a copied generator would deal every game the same."""

    def reducer_override(self, obj: object) -> Any:
        for index, generator in enumerate(_global_generators()):
            if obj is generator:
                return _global_generator, (index,)
        return super().reducer_override(obj)


@cache
def _global_generators() -> list[object]:
    import numpy as np

    return [each.choice.__self__ for each in (random, np.random)]


def _global_generator(index: int) -> object:
    return _global_generators()[index]


def _run_pickled(task: bytes) -> Any:
    # A Dask worker samples each message to size it, which would take a seeded bot's numbers.
    if sizeof := sys.modules.get("dask.sizeof"):
        vars(sizeof)["random"] = random.Random()
    return cloudpickle.loads(task)()


def check_executor(executor: object) -> None:
    if not isinstance(executor, Executor | None):
        advice = ": pass client.get_executor()" if hasattr(executor, "get_executor") else ""
        raise TypeError(
            f"executor must be a concurrent.futures.Executor, not {type(executor).__name__}{advice}"
        )
    if IN_BROWSER and executor is not None:
        raise ValueError("Python in a browser has no threads or processes: leave out `executor`")


def as_they_finish(
    tasks: Sequence[Task[T]], executor: Executor | None, retry: Retry[T] | None = None
) -> Generator[tuple[int, T], None, None]:
    """Every task's index and result. Closing it cancels the tasks that have not begun.

    The tasks that a worker's death takes with it are run in this process, with a warning. If they
    call a user's code, which may be what killed it, `retry` must give them in a form that cannot.
    """
    check_executor(executor)
    if executor is None:
        yield from ((index, task()) for index, task in enumerate(tasks))
        return
    if lost := (yield from _on(executor, dict(enumerate(tasks)))):
        warnings.warn(_WORKER_DIED, RuntimeWarning, 2)
        again = retry(lost) if retry else [tasks[index] for index in lost]
        with ThreadPoolExecutor(usable_cores()) as pool:
            if (yield from _on(pool, dict(zip(lost, again, strict=True)))):
                raise BrokenExecutor("a task lost its worker twice")


def _on(executor: Executor, tasks: dict[int, Task[T]]) -> Generator[tuple[int, T], None, list[int]]:
    """Returns the indices of the tasks that were lost."""
    indices: dict[Future[T], int] = {}
    lost, stop = set(tasks), Event()
    try:
        with suppress(BrokenExecutor):
            for index, task in tasks.items():
                indices[executor.submit(_Portable(task, stop))] = index
        for future in as_completed(indices):
            if not _is_death(future.exception()):
                lost.remove(indices[future])
                yield indices[future], future.result()
    finally:
        stop.set()
        for future in indices:
            future.cancel()
    return sorted(lost)


def _is_death(error: BaseException | None) -> bool:
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"  # Dask's


def run_all(
    tasks: Sequence[Task[T]],
    executor: Executor | None,
    unit: str,
    progress: bool,
    note: str = "",
    retry: Retry[T] | None = None,
) -> list[T]:
    """The results in the order of the tasks. The `note` stands beside the progress bar."""
    check_executor(executor)  # before a bar shows
    with closing(as_they_finish(tasks, executor, retry)) as finished:
        options = {"total": len(tasks), "unit": unit, "postfix": note}
        results = dict(new_bar(finished, **options) if progress else finished)
    return [results[index] for index in range(len(tasks))]
