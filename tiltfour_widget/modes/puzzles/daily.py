"""The daily puzzles: the one on the board, a day's results, and the archive."""

import datetime
from calendar import monthrange
from typing import Annotated, Literal

from msgspec import Meta

from ...notation.forms import links
from ...notation.link_writer import puzzles_link
from ...puzzles.puzzle import FIRST_DAY, PER_DAY
from ...storage.progress import Mark, Progress
from ...support.data import Data
from ...support.host import Clock
from ..homework import Event
from ..notices import CommandError, reading_input

_MarkName = Annotated[Literal["none", "tried", "shown", "solved", "clean"], Meta(title="Mark")]
_NAMES_AND_SIGNS: dict[Mark, tuple[_MarkName, str]] = {
    Mark.NONE: ("none", "·"),
    Mark.TRIED: ("tried", "·"),
    Mark.SHOWN: ("shown", "✕"),
    Mark.SOLVED: ("solved", "✓"),
    Mark.CLEAN: ("clean", "★"),
}
_MARKS: dict[Event, Mark] = {
    "right": Mark.NONE,
    "wrong": Mark.TRIED,
    "hint": Mark.TRIED,
    "shown": Mark.SHOWN,
    "solved": Mark.CLEAN,
}
_ONE_DAY = datetime.timedelta(days=1)


class Day(Data):
    date: datetime.date
    label: str
    is_today: bool
    marks: list[_MarkName]
    streak: int
    result: str  # to copy and share; it gives no move away
    link: str | None  # to this day at a site


class ArchiveDay(Data):
    date: datetime.date
    solved: int
    open: bool


class Month(Data):
    label: str
    weekday: int  # of its first day; 0 is Monday
    earlier: datetime.date | None  # a date in the month before, if that can be opened
    later: datetime.date | None
    days: list[ArchiveDay]


class Daily:
    """A daily puzzle on the board, and the day that it counts for."""

    def __init__(self, progress: Progress, clock: Clock, date: datetime.date, index: int) -> None:
        self.index = index
        self._progress, self._clock, self._date = progress, clock, date
        self._opened_on = clock.today()
        self._touched_on: datetime.date | None = None
        self._is_solved = False

    @property
    def mark(self) -> Mark:
        return self._progress.mark_of(self._date, self.index)

    @property
    def is_in_use(self) -> bool:
        """Whether to leave it on the board when the day changes."""
        if self._touched_on is None:
            return False
        return self._touched_on == self._clock.today() or not self._is_solved

    def note(self, event: Event) -> None:
        mark = _MARKS[event]
        today = self._touched_on = self._clock.today()
        self._is_solved = mark is Mark.CLEAN
        # Midnight in the middle of a puzzle does not cost the streak.
        ran_over = self._opened_on == self._date and (today - self._date).days == 1
        self._progress.mark_puzzle(self._date, self.index, mark, self._date if ran_over else today)


def marks_on(progress: Progress, date: datetime.date) -> list[Mark]:
    return [progress.mark_of(date, number) for number in range(PER_DAY)]


def is_out(date: datetime.date, today: datetime.date) -> bool:
    """Only days from the first set to today can be opened."""
    return FIRST_DAY <= date <= today or date == today


def linked_day(link: str, today: datetime.date) -> datetime.date | None:
    """None for today."""
    with reading_input():
        date = links.read_day(links.parts_of(link.partition("#")[2])["puzzles"])
    if not is_out(date, today):
        early = f"the puzzles of {date} are not out until that day, in UTC"
        raise CommandError(early if date > today else f"the daily puzzles began on {FIRST_DAY}")
    return None if date == today else date


def day(progress: Progress, date: datetime.date, today: datetime.date, site: str) -> Day:
    marks, streak = marks_on(progress, date), progress.streak(today)
    signs = " ".join(_NAMES_AND_SIGNS[mark][1] for mark in marks)
    boast = f", streak {streak}" if streak > 1 and date == today else ""
    result = f"Tilt Four {date}\n{signs}  {_solved(marks)}/{len(marks)}{boast}"
    link = puzzles_link(site, date) if site and is_out(date, today) else None
    return Day(
        date=date,
        label="Today" if date == today else f"{date.day} {date:%b %Y}",
        is_today=date == today,
        marks=[_NAMES_AND_SIGNS[mark][0] for mark in marks],
        streak=streak,
        result=f"{result}\n{link}" if link else result,
        link=link,
    )


def month(progress: Progress, first: datetime.date, today: datetime.date) -> Month:
    weekday, length = monthrange(first.year, first.month)
    dates = [first.replace(day=number + 1) for number in range(length)]
    return Month(
        label=f"{first:%B %Y}",
        weekday=weekday,
        earlier=first - _ONE_DAY if first > FIRST_DAY else None,
        later=dates[-1] + _ONE_DAY if dates[-1] < today else None,
        days=[
            ArchiveDay(date, _solved(marks_on(progress, date)), is_out(date, today))
            for date in dates
        ],
    )


def _solved(marks: list[Mark]) -> int:
    return sum(mark >= Mark.SOLVED for mark in marks)
