"""`load_bots`, and the bots that it gives."""

import os
import secrets
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from ...engine.engine import Engine, default_engine
from ...notation.arguments import GameLike, as_position
from ...rules.position import Position
from ...rules.terms import Move
from ...support import printing
from ...support.arguments import check_seconds, whole_number
from ...support.batch import as_they_finish, copier, stop_of_this_task
from ...support.host import IN_BROWSER
from ...support.quotas import usable_cores
from ...support.steps import Steps, finish
from ..player import Choice, Player
from ..textbook.settings import DEPTH
from .bot import BOT_SECONDS, Bot, BotError, BotPlayer, limit_of, name_of
from .process import BotProcess
from .submissions import Script, Workspace, script_in, students_in
from .worker import run_file

LOAD_SECONDS = 30.0
COULD_NOT_LOAD = "It could not be loaded. "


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
        self.load_time, self.function_name = 0.0, ""
        self.script: Script | None = None
        self.workspace: Workspace | None = None  # which lasts as long as this does

    @property
    def error(self) -> str | None:
        """Why its file could not be loaded."""
        return self.load_fault.reason if self.load_fault else None

    def __call__(self, position: GameLike) -> Move:
        """It may go on with the game of the last call."""
        with closing(FilePlayer(self, BOT_SECONDS, process=self.take_idle())) as player:
            return finish(player.choose(as_position(position), default_engine())).move

    def try_loading(self) -> None:
        def keep(_: str, text: str) -> bool:
            self.load_output = (self.load_output + text)[-printing.KEPT_CHARACTERS :]
            return True

        if self.load_fault:
            return
        process = BotProcess()
        with printing.caught(keep):
            loading = process.load(self._make_bot, self._load_seconds, 0)
            reply = finish(loading, stop_of_this_task())
        answer, self.load_time, self.load_used_engine, self.function_name = reply
        self.load_fault = answer if isinstance(answer, BotError) else None
        self.give_back(process)

    def afresh(self, used: BotProcess | None, seed: int) -> Steps[BotProcess]:
        """A process with a new bot. A fault in a `used` one does not count: a new one tries."""
        if not (fault := self.load_fault):
            process = used or BotProcess()
            answer, *_ = yield from process.load(self._make_bot, self._load_seconds, seed)
            if not isinstance(answer, BotError):
                return process
            if used:
                return (yield from self.afresh(None, seed))
            fault = answer
        raise BotError(COULD_NOT_LOAD + fault.reason, fault.trace)

    def take_idle(self) -> BotProcess | None:
        with suppress(IndexError):
            return self._idle.pop()
        return None

    def give_back(self, process: BotProcess | None) -> None:
        if process and process.is_open:
            self._idle.append(process)

    def end_idle_processes(self) -> None:
        idle, self._idle = self._idle, []
        for process in idle:
            process.close()

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            f"{self.__name__} has a process of its own already, so use a ThreadPoolExecutor"
        )

    def __repr__(self) -> str:
        return f"<bot {self.__name__}{f', not loaded. {self.error}' if self.error else ''}>"


class FilePlayer(BotPlayer):
    """It has a process to itself until it is closed or dropped.

    A bot may remember its game, so it is made anew for the first move, and whenever the position
    does not follow from its last answer.
    """

    def __init__(
        self,
        bot: IsolatedBot,
        seconds: float | None,
        seed: int | None = None,
        process: BotProcess | None = None,
    ) -> None:
        self._bot, self._process = bot, process
        super().__init__(bot, seconds, seed)

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        seed = self._seed_at(position)
        process, self._process = self._process, None  # a call that was cancelled may not have ended
        if not (process and process.expects(position)):
            luck = secrets.randbits(32) if seed is None else seed
            process = yield from self._bot.afresh(process or self._bot.take_idle(), luck)
        answer, seconds, used_engine, _ = yield from process.move(position, self.seconds, seed)
        self._process = process if process.is_open else None
        self.times.append(seconds)
        self.used_engine |= used_engine
        if isinstance(answer, BotError):
            raise answer
        assert answer
        return answer

    def close(self) -> None:
        process, self._process = self._process, None
        self._bot.give_back(process)

    __del__ = close


def isolated(chosen: str | Bot) -> str | Bot:
    """In a form that cannot take this process with it, after an executor has lost a worker."""
    if isinstance(chosen, str | Player | IsolatedBot):
        return chosen
    return IsolatedBot(name_of(chosen), copier(chosen))


def load_bots(
    folder: str | os.PathLike[str], *, load_seconds: float | None = LOAD_SECONDS, depth: int = DEPTH
) -> dict[str, IsolatedBot]:
    """A bot for each student in a folder or an archive, who is a file, a folder or an archive.

    Their code defines `bot(position)`, a Kaggle agent, or `evaluate(position)`, which alpha-beta
    plays to `depth`. Each runs in a process of its own, which contains accidents. It is no sandbox:
    the files can do all that you can. One that fails to load within `load_seconds` has an `error`,
    and so has all else in the folder, unless its name starts with `_` or a dot.
    """
    check_seconds(load_seconds)
    depth = whole_number("depth", depth, 1)
    if IN_BROWSER:
        raise RuntimeError("Python in a browser has no processes: import the bots' files instead")
    students = students_in(Path(folder).expanduser(), workspace := Workspace())
    bots = {
        name: student_bot(name, paths, workspace, depth, load_seconds)
        for name, paths in students.items()
    }
    tasks = [bot.try_loading for bot in bots.values()]
    with ThreadPoolExecutor(usable_cores()) as pool, closing(as_they_finish(tasks, pool)) as loads:
        list(loads)
    return bots


def student_bot(
    name: str, paths: list[Path], workspace: Workspace, depth: int, load_seconds: float | None
) -> IsolatedBot:
    """From all that one student has handed in. It has yet to `try_loading`."""
    try:
        script, fault = script_in(paths, workspace), None
    except (ValueError, RecursionError) as error:
        script, fault = Script(paths[0].parent, paths[0], b""), BotError(str(error))
    is_alone = script.home != paths[0].parent
    bot = IsolatedBot(name, partial(run_file, script, is_alone, depth), load_seconds)
    bot.load_fault, bot.script, bot.workspace = fault, script, workspace
    return bot
