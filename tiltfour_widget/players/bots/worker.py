"""The inside of a bot's own process. `process.py` starts it and calls these functions."""

import faulthandler
import gc
import inspect
import multiprocessing
import os
import signal
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from io import TextIOWrapper
from pathlib import Path
from types import ModuleType
from typing import Any, BinaryIO, NamedTuple

from ...engine.engine import process_listeners
from ...rules.position import Position
from ..player import Choice
from ..textbook.opponents import AlphaBetaPlayer, Searcher
from .answer import ask, takes
from .bot import Bot, BotError, is_users, name_of, raised, seed_generators
from .kaggle import from_kaggle
from .process_group import lead_group
from .submissions import Script

_SHORTEST_TIMER, _LONGEST_TIMER = 1e-6, 1e6  # seconds; faulthandler takes neither 0 nor infinity

_bot: Bot | None = None
_overrun: BinaryIO
_used_engine = threading.Event()


class Reply(NamedTuple):
    """Nothing in it is an object of the bot's, so reading it runs none of the bot's code."""

    answer: Choice | BotError | None  # None after a load without a fault
    seconds: float
    used_engine: bool = False
    name: str = ""  # of the function that has been loaded


def prepare(output: Path, overrun: Path) -> None:
    """`overrun` stays empty until the time is up, and then says where each thread was."""
    global _overrun
    lead_group()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl+C reaches this process too
    with output.open("ab") as file:
        for descriptor in 1, 2:
            os.dup2(file.fileno(), descriptor)
    _overrun = overrun.open("wb", buffering=0)
    process_listeners.append(_used_engine.set)
    seed_generators(0)  # which imports numpy
    gc.freeze()  # so that collecting before each game is quick


def load(make_bot: Callable[[], Bot], seconds: float, seed: int) -> Reply:
    import psutil

    def keep() -> None:
        global _bot
        _bot = make_bot()

    global _bot
    if _bot is not None and (threading.active_count() > 1 or psutil.Process().children()):
        return Reply(BotError("Its last game left something running."), 0)
    _bot = None
    multiprocessing.set_start_method(None, force=True)  # loky has put its own in place
    # New ones: those of a Windows console cannot write to a file, and a bot may have closed them.
    sys.stdout = sys.__stdout__ = _stream(1)  # type: ignore[misc]
    sys.stderr = sys.__stderr__ = _stream(2)  # type: ignore[misc]
    return _timed(keep, seconds, seed)._replace(name=name_of(_bot))


def _stream(descriptor: int) -> TextIOWrapper:
    return open(descriptor, "w", 1, "utf-8", "backslashreplace", newline="\n", closefd=False)


def move(position: Position, seconds: float, seed: int | None) -> Reply:
    assert _bot is not None
    return _timed(partial(ask, _bot, position), seconds, seed)


def _timed(work: Callable[[], Choice | BotError | None], seconds: float, seed: int | None) -> Reply:
    """faulthandler's timer is a thread in C, which ends this process whatever the bot is doing."""
    if seed is not None:
        seed_generators(seed)
    _used_engine.clear()
    started = time.perf_counter()
    if seconds < _LONGEST_TIMER:
        faulthandler.dump_traceback_later(max(seconds, _SHORTEST_TIMER), file=_overrun, exit=True)
    try:
        answer = work()
    except BotError as error:
        answer = BotError(error.reason, error.trace)
    except BaseException as error:  # noqa: BLE001 - a bot may raise anything
        answer = raised(error)
    faulthandler.cancel_dump_traceback_later()
    taken = min(time.perf_counter() - started, seconds)
    for stream in sys.__stdout__, sys.__stderr__:
        with suppress(AttributeError, OSError, ValueError):  # the bot may have closed it
            stream.flush()  # type: ignore[union-attr]
    return Reply(answer, taken, _used_engine.is_set())


def run_file(script: Script, is_alone: bool, depth: int) -> Bot:
    """As multiprocessing runs a script: its `if __name__ == "__main__":` part does not run.

    Yet its pickles, and its own worker processes, find its classes and functions in `__main__`.
    Unless it `is_alone`, it shares its folder with other students.
    """
    home, path, source = script
    os.chdir(home)
    if str(home) not in sys.path:  # a student's random.py must not reach the others
        sys.path.insert(0 if is_alone else len(sys.path), str(home))
    _forget_modules_in(home)
    sys.argv = [str(path)]
    module = sys.modules["__main__"] = sys.modules["__mp_main__"] = ModuleType("__mp_main__")
    module.__file__ = str(path)
    gc.collect()  # the last game's tables
    exec(compile(source, path, "exec", dont_inherit=True), vars(module))
    return _player_among({k: v for k, v in vars(module).items() if callable(v)}, depth)


def _player_among(callables: dict[str, Any], depth: int) -> Bot:
    """`bot`; else the last, as on Kaggle, unless that is plainly no agent; else `evaluate`."""
    bot: Bot | None = callables.get("bot")
    if bot and takes(bot, 1):
        return bot
    name, last = next(reversed(callables.items()), ("", None))
    first_parameter = ""
    with suppress(TypeError, ValueError):
        first_parameter = next(iter(inspect.signature(last).parameters), "")  # type: ignore[arg-type]
    is_for_us = first_parameter.startswith("pos")
    if last and not is_for_us and ("agent" in name or first_parameter.startswith("obs")):
        return from_kaggle(last)
    if (evaluate := callables.get("evaluate")) and takes(evaluate, 1):
        return Searcher(AlphaBetaPlayer, evaluate, depth)
    if last and not is_for_us and takes(last, 2):
        return from_kaggle(last)
    advice = (
        f" If {name} should play, add the line: bot = {name}" if last and takes(last, 1) else ""
    )
    raise BotError(f"It defines no bot(position), evaluate(position) or Kaggle agent.{advice}")


def _forget_modules_in(folder: Path) -> None:
    """A file's helpers run afresh with it. Installed libraries stay, as they are slow to import."""
    inside = f"{folder}{os.sep}", f"{folder.resolve()}{os.sep}"

    def is_helper(module: object) -> bool:
        fields = getattr(module, "__dict__", {})
        place = str(fields.get("__file__") or next(iter(fields.get("__path__") or ()), ""))
        return place.startswith(inside) and is_users(place)

    for name in [name for name, module in sys.modules.copy().items() if is_helper(module)]:
        del sys.modules[name]
