"""A user's function as a player, with a time limit and a clear account of its faults."""

import contextvars
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, nullcontext
from functools import partial

from ...engine import usage
from ...engine.engine import Engine
from ...rules.position import Position
from ...support.host import IN_BROWSER
from ...support.printing import printable
from ...support.steps import Steps
from ..player import Choice, Player
from .answer import BOT_SECONDS as BOT_SECONDS
from .answer import Bot as Bot
from .answer import BotError as BotError
from .answer import ask, late, limit_of
from .files import IsolatedBot, Lease
from .global_random import seeded
from .thread import UNSTOPPABLE, BotThread, is_unstoppable, leaving_no_threads

BOT_ID = "custom"

_CAUTION = "(If your bot ever hangs, restart the kernel: a browser cannot stop it.)"


def name_of(bot: object) -> str:
    if isinstance(bot, partial):
        settings = ", ".join(f"{name}={value!r}" for name, value in bot.keywords.items())
        name = name_of(bot.func)
        return f"{name}({settings})" if 0 < len(settings) <= 30 else name
    name = str(getattr(bot, "__name__", type(bot).__name__))
    return "Your bot" if name == "<lambda>" else printable(name)[:40]


class BotPlayer(Player):
    """A `seed` is for contests: each call has the global generators, and may leave no thread."""

    def __init__(self, bot: Bot, seconds: float | None, seed: int | None = None) -> None:
        super().__init__(BOT_ID, name_of(bot), seed or 0)
        self._bot = bot
        self._seconds = limit_of(seconds)
        self._is_seeded = seed is not None
        self._lease = Lease(bot) if isinstance(bot, IsolatedBot) else None
        self._used_engine = False
        self.seconds_taken: float | None = None  # by the last call; None if that says nothing

    @property
    def is_isolated(self) -> bool:
        return self._lease is not None

    @property
    def is_unstoppable(self) -> bool:
        return is_unstoppable(self._bot)

    @property
    def used_engine(self) -> bool:
        return self._lease.used_engine if self._lease else self._used_engine

    @contextmanager
    def for_one_game(self) -> Iterator[None]:
        with closing(self._lease) if self._lease else nullcontext():
            yield

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        seed = self._rng(position).getrandbits(32) if self._is_seeded else None
        self.seconds_taken = None
        if self._lease:
            try:
                return (yield from self._lease.choose(position, self._seconds, seed))
            finally:
                self.seconds_taken = self._lease.seconds_taken
        with ExitStack() as stack:
            if seed is not None:
                stack.enter_context(seeded(seed))
                stack.enter_context(leaving_no_threads())
            if self.is_unstoppable:
                raise BotError(UNSTOPPABLE)
            variables = contextvars.copy_context()
            variables.run(usage.listener.set, self._note_engine)
            started = time.perf_counter()
            try:
                if engine.has_threads:
                    thread = BotThread(self._bot, position, variables)
                    return (yield from thread.answer(self._seconds))
                answer = variables.run(ask, self._bot, position)
            finally:
                self.seconds_taken = min(time.perf_counter() - started, self._seconds)
        # Nothing can stop a bot without threads, so it is judged once it returns.
        if self.seconds_taken == self._seconds:
            raise late(self._seconds)
        if isinstance(answer, BotError):
            raise answer
        return answer

    def _note_engine(self) -> None:
        self._used_engine = True


def caution_about(*players: object) -> str:
    """It has to be said beforehand, as Python can say nothing while such a bot runs."""
    has_bot = any(
        isinstance(each, BotPlayer) or (callable(each) and not isinstance(each, Player))
        for each in players
    )
    return _CAUTION if IN_BROWSER and has_bot else ""
