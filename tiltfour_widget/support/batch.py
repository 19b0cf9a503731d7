"""Independent tasks, run here or on any `concurrent.futures.Executor`."""

import io
import random
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, as_completed
from contextlib import closing, nullcontext, suppress
from contextvars import ContextVar
from functools import cache, partial
from typing import Any, Generic, TypeVar

import cloudpickle

from .bars import new_bar
from .host import IN_BROWSER
from .stop import Stop

T = TypeVar("T")
Task = Callable[[], T]
_stop: ContextVar[Stop | None] = ContextVar("stop", default=None)


def stop_of_this_task() -> Stop:
    """Set once nobody waits for the task, if it runs on a thread of the process that asked."""
    return _stop.get() or Stop()


class _Portable(Generic[T]):
    """Pickles by value, so that a lambda or a cell's function reaches a process of any kind."""

    def __init__(self, task: Task[T], stop: Stop) -> None:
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
    tasks: Sequence[Task[T]], executor: Executor | None, skip_lost: bool = False
) -> Generator[tuple[int, T], None, None]:
    """Each task's index and result. Closing it cancels the tasks that have not begun.

    With `skip_lost`, it leaves out the tasks that a worker's death took with it.
    """
    check_executor(executor)
    if executor is None:
        yield from ((index, task()) for index, task in enumerate(tasks))
        return
    indices: dict[Future[T], int] = {}
    stop = Stop()
    try:
        with suppress(BrokenExecutor) if skip_lost else nullcontext():
            for index, task in enumerate(tasks):
                indices[executor.submit(_Portable(task, stop))] = index
        for future in as_completed(indices):
            if not (skip_lost and _is_death(future.exception())):
                yield indices[future], future.result()
    finally:
        stop.set()
        for future in indices:
            future.cancel()


def _is_death(error: BaseException | None) -> bool:
    return isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"  # Dask's


def run_all(
    tasks: Sequence[Task[T]], executor: Executor | None, unit: str, progress: bool, note: str = ""
) -> list[T]:
    """The results in the order of the tasks. The `note` stands beside the progress bar."""
    check_executor(executor)  # before a bar shows
    with closing(as_they_finish(tasks, executor)) as finished:
        options = {"total": len(tasks), "unit": unit, "postfix": note}
        results = dict(new_bar(finished, **options) if progress else finished)
    return [results[index] for index in range(len(tasks))]
