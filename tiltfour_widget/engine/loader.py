"""Loads the kernels on a background thread, compiling them unless they are in the cache."""

import atexit
import os
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from itertools import islice
from traceback import walk_stack

from ..support.stop import Stop
from . import compile_cache

# These fork only to start another program. IPython's `!command` uses the first.
_PROGRAM_STARTERS = {
    ("ptyprocess.ptyprocess", "spawn"),
    ("subprocess", "_execute_child"),
    ("pty", "spawn"),
    ("os", "_spawnvef"),
}

_lock = threading.Lock()
_thread: threading.Thread | None = None
_loaded = threading.Event()
_compiling = False
_failure: BaseException | None = None
_watchers: list[weakref.WeakMethod[Callable[[], None]]] = []


class EngineUnavailableError(RuntimeError):
    """The kernels cannot be loaded in this process."""


def warm_up() -> None:
    """Start loading, and return at once."""
    global _thread
    with _lock:
        if _thread is None:
            _thread = threading.Thread(target=_load, name="tiltfour-loader", daemon=True)
            try:
                _thread.start()
            except RuntimeError:  # the system has no thread to give, so the next call tries again
                _thread = None
                raise
            atexit.register(_finish, "exiting")  # LLVM crashes if the process ends under it
            if hasattr(os, "register_at_fork"):
                os.register_at_fork(before=_before_fork, after_in_child=_after_fork_in_child)


def load(stop: Stop | None = None) -> None:
    """Wait until `kernels.searchers` can be imported at no cost."""
    if not _loaded.is_set():
        warm_up()
        while not _loaded.wait(0.01):
            if stop:
                stop.check()
    if _failure:
        cause = _failure if isinstance(_failure, EngineUnavailableError) else repr(_failure)
        raise EngineUnavailableError(f"the engine could not be loaded: {cause}") from _failure


def is_loading() -> bool:
    return _thread is not None and not _loaded.is_set()


def is_compiling() -> bool:
    return _compiling


def watch(method: Callable[[], None]) -> None:
    """Call a method, for as long as its object lives, when compiling starts and when it ends."""
    with _lock:
        if not _loaded.is_set():
            _watchers.append(weakref.WeakMethod(method))


def _finish(before: str) -> None:
    """Wait for the loading thread, and say why if that will be long."""
    if threading.current_thread() is _thread:
        return
    with suppress(KeyboardInterrupt):
        while not (_compiling or _loaded.is_set()):
            _loaded.wait(0.01)
        if not _loaded.is_set():
            with suppress(OSError, ValueError):  # stderr may be closed by now
                text = f"tiltfour: finishing the engine's one-time compile before {before}"
                print(text, file=sys.stderr, flush=True)
            _loaded.wait()


def _before_fork() -> None:
    """A child has no thread to finish loading, which matters only if it goes on in Python."""
    nearest = islice(walk_stack(sys._getframe()), 3)  # this, the fork, and a `pty.fork` between
    callers = {(frame.f_globals.get("__name__"), frame.f_code.co_name) for frame, _ in nearest}
    if callers.isdisjoint(_PROGRAM_STARTERS):
        _finish("starting another process")


def _after_fork_in_child() -> None:
    """If the parent did not wait, as after an interrupt, the child must not wait for ever."""
    global _lock, _loaded, _compiling, _failure
    _lock, _compiling = threading.Lock(), False
    if not _loaded.is_set():
        _failure = EngineUnavailableError(
            "this process was forked before its parent had loaded it. Start the process again."
        )
        _loaded = threading.Event()  # one of the parent's threads may hold the old one's lock
        _loaded.set()


def _load() -> None:
    global _failure
    try:
        _check_that_numba_compiles()
        with compile_cache.in_use(on_miss=lambda: _announce(compiling=True)):
            import_module(".kernels.searchers", __package__)
    except BaseException as error:  # noqa: BLE001 - raised again to each caller of `load`
        _failure = error
    _loaded.set()
    if _compiling:
        _announce(compiling=False)
    _watchers.clear()


def _check_that_numba_compiles() -> None:
    import numba

    if numba.config.DISABLE_JIT:  # the kernels use intrinsics, which plain Python cannot run
        raise EngineUnavailableError(
            "NUMBA_DISABLE_JIT is set, and the engine only runs compiled. "
            "Unset it, then restart Python or the kernel."
        )


def _announce(compiling: bool) -> None:
    global _compiling
    _compiling = compiling
    with _lock:
        methods = [watcher() for watcher in _watchers]
    for method in filter(None, methods):
        # Not on this thread: a watcher may need a lock whose holder is waiting for the engine.
        with suppress(RuntimeError):  # with no thread to spare, the view's next poll finds out
            threading.Thread(target=method, name="tiltfour-watcher", daemon=True).start()
