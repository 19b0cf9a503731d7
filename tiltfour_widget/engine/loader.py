"""Loads the numba kernels, compiling them unless they are in the cache."""

import atexit
import logging
import os
import sys
import threading
import weakref
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from importlib import import_module
from itertools import islice
from traceback import walk_stack

from ..support.steps import LONGEST_WAIT_SECONDS, Steps, finish
from . import compile_cache
from .backend import EngineUnavailableError as EngineUnavailableError

# These fork only to start another program. IPython's `!command` uses the first.
_PROGRAM_STARTERS = {
    ("ptyprocess.ptyprocess", "spawn"),
    ("subprocess", "_execute_child"),
    ("pty", "spawn"),
    ("os", "_spawnvef"),
}

_lock = threading.Lock()
_thread: threading.Thread | None = None  # the one that loads
_loaded = threading.Event()
_compiling = False
_failure: BaseException | None = None
_watchers: list[weakref.WeakMethod[Callable[[], None]]] = []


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
            _guard_exit_and_forks()


def load() -> None:
    """Wait until the kernels can be imported at no cost."""
    finish(loading(has_threads=True))


def loading(has_threads: bool) -> Steps[None]:
    """`load` in steps. Without threads, one of the steps does all the work."""
    while not _loaded.is_set():
        yield None
        if has_threads:
            warm_up()
        else:
            _load_here()
        _loaded.wait(LONGEST_WAIT_SECONDS)
    if _failure:
        cause = _failure if isinstance(_failure, EngineUnavailableError) else repr(_failure)
        raise EngineUnavailableError(f"the engine could not be loaded: {cause}") from _failure


def is_loaded() -> bool:
    return _loaded.is_set() and not _failure


def is_loading() -> bool:
    return _thread is not None and not _loaded.is_set()


def is_compiling() -> bool:
    return _compiling


def watch(method: Callable[[], None]) -> None:
    """Call a method, for as long as its object lives, when compiling starts and when it ends.

    It runs on the loading thread, so it must not wait for anyone who may be waiting for the engine.
    """
    with _lock:
        if not _loaded.is_set():
            _watchers.append(weakref.WeakMethod(method))


def _load_here() -> None:
    """Unless another thread is at it."""
    global _thread
    with _lock:
        if _thread:
            return
        _thread = threading.current_thread()
    try:
        _guard_exit_and_forks()
        _load()
    finally:
        if not _loaded.is_set():  # interrupted, so the next search tries again
            _thread = None


@cache
def _guard_exit_and_forks() -> None:
    atexit.register(_finish, "exiting")  # LLVM crashes if the process ends under it
    if hasattr(os, "register_at_fork"):
        os.register_at_fork(before=_before_fork, after_in_child=_after_fork_in_child)


def _finish(before: str) -> None:
    """Wait for the loading thread, and say why if that will be long."""
    if _thread in (None, threading.current_thread()):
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
    if is_loading():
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
            for name in "heuristic", "proof", "growth":
                import_module(f".kernels.{name}", __package__)
        _loaded.set()
    except KeyboardInterrupt:
        raise
    except BaseException as error:  # noqa: BLE001 - raised again to each caller of `load`
        _failure = error
        _loaded.set()
    finally:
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
        try:
            method()
        except Exception:  # a watcher's fault must not cost everyone the engine
            logging.getLogger(__name__).exception("a watcher of the engine failed")
