"""A day's results and the archive, as a `PuzzleScreen` of `js/src/protocol.ts` has them."""

import datetime
from calendar import monthrange

from ...puzzles import puzzle as calendar
from ...storage.progress import Mark, Progress
from ..mode import Json

_SIGNS = {Mark.NONE: "·", Mark.TRIED: "·", Mark.SHOWN: "✕", Mark.SOLVED: "✓", Mark.CLEAN: "★"}
_ONE_DAY = datetime.timedelta(days=1)


def marks_on(progress: Progress, date: datetime.date) -> list[Mark]:
    return [progress.mark_of(date, number) for number in range(calendar.PER_DAY)]


def day(progress: Progress, date: datetime.date) -> Json:
    marks, today = marks_on(progress, date), calendar.today()
    streak = progress.streak(today)
    signs = " ".join(_SIGNS[mark] for mark in marks)
    boast = f", streak {streak}" if streak > 1 and date == today else ""
    return {
        "date": date.isoformat(),
        "label": "Today" if date == today else f"{date.day} {date:%b %Y}",
        "isToday": date == today,
        "marks": [mark.name.lower() for mark in marks],
        "streak": streak,
        "result": f"Tilt Four {date}\n{signs}  {_solved(marks)}/{len(marks)}{boast}",
    }


def month(progress: Progress, first: datetime.date) -> Json:
    """Only days from the first set to today can be opened."""
    today = calendar.today()
    weekday, length = monthrange(first.year, first.month)
    dates = [first.replace(day=number + 1) for number in range(length)]
    return {
        "label": f"{first:%B %Y}",
        "weekday": weekday,
        "earlier": (first - _ONE_DAY).isoformat() if first > calendar.FIRST_DAY else None,
        "later": (dates[-1] + _ONE_DAY).isoformat() if dates[-1] < today else None,
        "days": [
            {
                "date": date.isoformat(),
                "solved": _solved(marks_on(progress, date)),
                "open": calendar.FIRST_DAY <= date <= today,
            }
            for date in dates
        ],
    }


def _solved(marks: list[Mark]) -> int:
    return sum(mark >= Mark.SOLVED for mark in marks)
