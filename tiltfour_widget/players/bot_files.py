"""`load_bots`, and the bots that it gives."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import partial
from itertools import chain, count
from pathlib import Path
from typing import NoReturn

from ..rules.position import Position, checked_position
from ..rules.terms import Move
from ..support import printing
from ..support.arguments import check_seconds
from ..support.batch import as_they_finish, stop_of_this_task
from ..support.host import IN_BROWSER
from ..support.quotas import usable_cores
from ..support.steps import Steps, finish
from .bot_answer import BOT_SECONDS, Bot, BotError, limit_of
from .bot_process import BotProcess
from .bot_worker import run_file
from .player import Choice

LOAD_SECONDS = 30.0


class IsolatedBot:
    """A bot that runs in processes of its own: one for each game that it plays at a time."""

    def __init__(
        self, name: str, make_bot: Callable[[], Bot], load_seconds: float | None = LOAD_SECONDS
    ) -> None:
        self.__name__ = name
        self._make_bot = make_bot
        self._load_seconds = limit_of(load_seconds)
        self._idle: list[BotProcess] = []
        self.load_fault: BotError | None = None
        self.load_output = ""
        self.load_used_engine = False

    @property
    def error(self) -> str | None:
        """Why its file could not be loaded."""
        return self.load_fault.reason if self.load_fault else None

    def __call__(self, position: Position) -> Move:
        return finish(Lease(self).choose(checked_position(position), BOT_SECONDS, None)).move

    def try_loading(self) -> None:
        def keep(_: str, text: str) -> bool:
            self.load_output = (self.load_output + text)[-printing.KEPT_CHARACTERS :]
            return True

        try:
            with printing.caught(keep):
                self.give_back(finish(self._start(), stop_of_this_task()))
        except BotError as error:
            self.load_fault = BotError(error.reason, error.trace)  # without this call's frames

    def take_process(self) -> Steps[BotProcess]:
        if self.load_fault:
            raise _not_loaded(self.load_fault)
        with suppress(IndexError):
            return self._idle.pop()
        try:
            return (yield from self._start())
        except BotError as error:
            raise _not_loaded(error) from None

    def _start(self) -> Steps[BotProcess]:
        process = BotProcess()
        yield from process.load(self._make_bot, self._load_seconds)
        self.load_used_engine = process.used_engine
        return process

    def give_back(self, process: BotProcess) -> None:
        if process.is_open:
            self._idle.append(process)

    def end_idle_processes(self) -> None:
        """Its next move starts afresh."""
        idle, self._idle = self._idle, []
        for process in idle:
            process.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"{self.__name__} has a process of its own already, so use a ThreadPoolExecutor"
        )

    def __repr__(self) -> str:
        return f"<bot {self.__name__}{f', not loaded. {self.error}' if self.error else ''}>"


def _not_loaded(error: BotError) -> BotError:
    return BotError(f"It could not be loaded. {error.reason}", error.trace)


class Lease:
    """One player's use of a bot's processes."""

    def __init__(self, bot: IsolatedBot) -> None:
        self._bot = bot
        self._process: BotProcess | None = None
        self._is_held = False
        self.used_engine = False
        self.seconds_taken: float | None = None  # by the last move

    @contextmanager
    def held(self) -> Iterator[None]:
        """One process makes all these moves and no others, as a bot may remember its game."""
        self._is_held = True
        try:
            yield
        finally:
            self._is_held = False
            self._release()

    def choose(self, position: Position, seconds: float, seed: int | None) -> Steps[Choice]:
        self.seconds_taken = None
        if not (self._process and self._process.is_open):
            self._process = yield from self._bot.take_process()
        process = self._process
        try:
            choice = (yield from process.move(position, seconds, seed)).choice
        finally:
            self.used_engine |= process.used_engine
            self.seconds_taken = process.seconds_taken
            if not self._is_held:
                self._release()
        assert choice
        return choice

    def _release(self) -> None:
        process, self._process = self._process, None
        if process:
            self._bot.give_back(process)


def load_bots(
    folder: str | os.PathLike[str], *, load_seconds: float | None = LOAD_SECONDS
) -> dict[str, IsolatedBot]:
    """The function `bot(position)` of each Python file in a folder, by the file's stem.

    Each runs in a process of its own, which contains accidents. It is no sandbox: the files can do
    all that you can. One that fails to load within `load_seconds` has an `error`, and so has all
    else in the folder, unless its name starts with `_` or a dot.
    """
    check_seconds(load_seconds)
    if IN_BROWSER:
        raise RuntimeError("Python in a browser has no processes: import the bots' files instead")
    entries = _entries(Path(folder).expanduser())
    bots = {name: _bot_in(entries[name], name, load_seconds) for name in sorted(entries)}
    tasks = [bot.try_loading for bot in bots.values() if not bot.load_fault]
    with ThreadPoolExecutor(usable_cores()) as pool, closing(as_they_finish(tasks, pool)) as loads:
        list(loads)
    return bots


def _entries(folder: Path) -> dict[str, Path]:
    """Each under a name of its own. `ada.py` has the first claim to "ada"."""
    if not folder.is_dir():
        kind = NotADirectoryError if folder.exists() else FileNotFoundError
        raise kind(f"{folder} is not a folder")
    paths = [path for path in folder.absolute().iterdir() if path.name[0] not in "._"]
    if not paths:
        raise ValueError(f"{folder} has no .py files, apart from any that start with _ or a dot")
    entries: dict[str, Path] = {}
    for path in sorted(paths, key=lambda path: (path.suffix != ".py", path.name)):
        plain = [path.stem, path.name] if _is_python(path) else [path.name]
        names = map(printing.printable, chain(plain, (f"{path.name} {n}" for n in count(2))))
        entries[next(name for name in names if name not in entries)] = path
    return entries


def _is_python(path: Path) -> bool:
    return path.suffix.lower() == ".py" and not path.is_dir()


def _bot_in(path: Path, name: str, load_seconds: float | None) -> IsolatedBot:
    if _is_python(path):
        try:
            return IsolatedBot(name, partial(run_file, path, path.read_bytes()), load_seconds)
        except OSError as error:
            reason = f"Its file cannot be read: {error.strerror}."
    else:
        what = "a folder" if path.is_dir() else "not a .py file"
        reason = f"It is {what}. A bot is one .py file, directly in the folder of bots."
    bot = IsolatedBot(name, partial(run_file, path, b""))
    bot.load_fault = BotError(reason)
    return bot
