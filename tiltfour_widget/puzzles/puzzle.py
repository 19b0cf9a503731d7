"""A puzzle, and the ones for each day."""

import datetime
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from ..rules.position import Position
from ..rules.terms import Move
from ..support.host import Clock
from ..support.pickling import stored

PER_DAY = 5
# Neither of these may ever change: players on every release must share each day's puzzles.
POOL = Path(__file__).with_name("daily.txt")
FIRST_DAY = datetime.date(2026, 12, 1)


@stored
class Puzzle(NamedTuple):
    """`solutions` are the first moves that win in time."""

    position: Position
    solutions: tuple[Move, ...]

    def to_html(self) -> str:
        """A whole web page on which to find the quickest win. It needs no Python and no network."""
        from .page import puzzle_page  # which loads the engine

        return puzzle_page(self.position, self.solutions)


def as_date(date: datetime.date | str | None) -> datetime.date:
    """The UTC date. A datetime without a time zone is taken to be in UTC."""
    if date is None:
        return Clock().today()
    if isinstance(date, datetime.datetime):
        return (date.astimezone(datetime.UTC) if date.tzinfo else date).date()
    if isinstance(date, datetime.date):
        return date
    if not isinstance(date, str):
        advice = ": pass positions as positions=[...]" * isinstance(date, Iterable | Position)
        raise TypeError(f"expected a date, not {type(date).__name__}{advice}")
    try:
        return datetime.date.fromisoformat(date.strip())
    except ValueError:
        raise ValueError(f"a date is written like 2027-01-31, not {date!r:.40}") from None


def daily_puzzles(date: datetime.date | str | None = None) -> tuple[Puzzle, ...]:
    """A day's five wins in two, from easy to hard. By default, today's in UTC."""
    days = pool_days()
    games = days[(as_date(date) - FIRST_DAY).days % len(days)].split()
    return tuple(Puzzle(Position.from_moves([*game[:-1]]), (Move(game[-1]),)) for game in games)


@cache
def pool_days() -> list[str]:
    """A line a day, of five games whose last move is the solution."""
    return POOL.read_text(encoding="utf-8").splitlines()
