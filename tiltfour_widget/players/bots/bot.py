"""What functions and files share as players: a name, a time limit, and faults."""

import math
import random
import traceback
from collections.abc import Callable, Iterable, Mapping
from functools import cache, partial
from pathlib import Path
from typing import Any

from ...rules.position import MoveLike, Position
from ...support.host import IN_BROWSER
from ...support.printing import printable
from ..player import Player

BotChoice = MoveLike | Mapping[Any, float] | Iterable[float]
Bot = Callable[[Position], BotChoice]

BOT_ID = "custom"
BOT_SECONDS = 10.0

_CAUTION = "(If your bot ever hangs, restart the kernel: a browser cannot stop it.)"
_DEEPEST_TRACE = 20
_LONGEST_REASON = 1000
_LONGEST_TRACE = 20_000
_PACKAGE = str(Path(__file__).parents[2])


class BotPlayer(Player):
    """A user's bot on one side of the board. `choose` raises `BotError` at any fault.

    A `seed` makes it a contestant: each of its moves then has the global generators, seeded.
    """

    def __init__(self, bot: Bot, seconds: float | None, seed: int | None) -> None:
        super().__init__(BOT_ID, name_of(bot), seed or 0)
        self.seconds = limit_of(seconds)
        self._is_contestant = seed is not None
        self.times: list[float] = []  # of its moves, in seconds
        self.used_engine = False

    def _seed_at(self, position: Position) -> int | None:
        return self._rng(position).getrandbits(32) if self._is_contestant else None


def name_of(bot: object) -> str:
    if isinstance(bot, partial):
        settings = ", ".join(f"{name}={value!r}" for name, value in bot.keywords.items())
        name = name_of(bot.func)
        return f"{name}({settings})" if 0 < len(settings) <= 30 else name
    name = str(getattr(bot, "__name__", type(bot).__name__))
    return "Your bot" if name == "<lambda>" else printable(name)[:40]


def limit_of(seconds: float | None) -> float:
    return math.inf if seconds is None else seconds


def seed_generators(seed: int) -> None:
    import numpy as np

    random.seed(seed)
    np.random.seed(seed)


def caution_about(*players: object) -> str:
    """It has to be said beforehand, as Python can say nothing while such a bot runs."""
    has_bot = any(
        isinstance(each, BotPlayer) or (callable(each) and not isinstance(each, Player))
        for each in players
    )
    return _CAUTION if IN_BROWSER and has_bot else ""


class BotError(Exception):
    """A bot gave no legal move in time. `trace` shows where it was, if it was anywhere."""

    def __init__(self, reason: str, trace: str = "") -> None:
        self.reason, self.trace = printable(reason)[:_LONGEST_REASON], printable(trace)
        super().__init__(self.reason)


def late(seconds: float, frames: Iterable[traceback.FrameSummary] = ()) -> BotError:
    """`frames` is where the bot was, from the outermost call."""
    theirs = _from_their_code(frames)
    trace = "".join(["It was here:\n", *traceback.format_list(theirs)]) if theirs else ""
    return BotError(f"It took more than {seconds:g} s.", trace)


def raised(error: BaseException) -> BotError:
    try:
        report = traceback.TracebackException.from_exception(error, lookup_lines=False)
        report.stack[:] = _from_their_code(report.stack)
        what = [*report.format_exception_only()]
        what = what[-1:] if isinstance(error, SyntaxError) else what  # after its line of source
        trace = "".join(report.format())[-_LONGEST_TRACE:]
        return BotError(f"It raised {''.join(what).strip()}", trace)
    except Exception:  # noqa: BLE001 - the error's own attributes may raise
        return BotError(f"It raised {type(error).__name__}")


def is_ours(filename: str) -> bool:
    return Path(filename).is_relative_to(_PACKAGE)


def is_users(filename: str) -> bool:
    """Neither this package's, nor Python's, nor an installed library's."""
    is_inside = Path(filename).is_relative_to
    return not (filename.startswith("<frozen") or any(map(is_inside, _libraries())))


@cache
def _libraries() -> list[str]:
    import sysconfig

    return [_PACKAGE, *map(sysconfig.get_path, ("stdlib", "purelib", "platlib"))]


def _from_their_code(frames: Iterable[traceback.FrameSummary]) -> list[traceback.FrameSummary]:
    """Without the calls that lead to this package and from it to the bot."""
    rest = [*frames]
    for wanted in True, False:
        while rest and is_ours(rest[0].filename) != wanted:
            del rest[0]
    return rest[-_DEEPEST_TRACE:]
