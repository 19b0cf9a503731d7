"""A user's function as a player, in this process."""

import contextvars
import os
import random
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

from ...engine.engine import Engine, search_listener
from ...rules.position import Position
from ...support.steps import Steps
from ..player import Choice
from .answer import ask
from .bot import Bot, BotError, BotPlayer, late, seed_generators
from .thread import UNSTOPPABLE, Call, has_runaway, leaving_no_threads

_locks: dict[int, threading.Lock] = {}  # by process, as a fork may inherit one that is held
_has_generators = contextvars.ContextVar("has_generators", default=False)


class FunctionPlayer(BotPlayer):
    def __init__(self, bot: Bot, seconds: float | None, seed: int | None = None) -> None:
        super().__init__(bot, seconds, seed)
        self._bot = bot

    @property
    def is_unstoppable(self) -> bool:
        return has_runaway(self._bot)

    def choose(self, position: Position, engine: Engine) -> Steps[Choice]:
        with ExitStack() as stack:
            if (seed := self._seed_at(position)) is not None:
                stack.enter_context(_lent_generators(seed))
                stack.enter_context(leaving_no_threads())
            if self.is_unstoppable:
                raise BotError(UNSTOPPABLE)
            variables = contextvars.copy_context()
            variables.run(search_listener.set, self._note_engine)
            started = time.perf_counter()
            try:
                if engine.has_threads:
                    return (yield from Call(self._bot, position, variables).answer(self.seconds))
                answer = variables.run(ask, self._bot, position)
            finally:
                self.times.append(min(time.perf_counter() - started, self.seconds))
        # Nothing can stop a bot without threads, so it is judged once it returns.
        if self.times[-1] == self.seconds:
            raise late(self.seconds)
        if isinstance(answer, BotError):
            raise answer
        return answer

    def _note_engine(self) -> None:
        self.used_engine = True


@contextmanager
def _lent_generators(seed: int) -> Iterator[None]:
    """The global generators of `random` and numpy, seeded, for one bot at a time."""
    import numpy as np

    with ExitStack() as stack:
        if not _has_generators.get():  # else a bot is running a match of its own
            stack.enter_context(_locks.setdefault(os.getpid(), threading.Lock()))
            stack.callback(_has_generators.reset, _has_generators.set(True))
        stack.callback(random.setstate, random.getstate())
        stack.callback(np.random.set_state, np.random.get_state())
        seed_generators(seed)
        yield
