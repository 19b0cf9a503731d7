"""A daily puzzle on the board, and the day that it counts for."""

import datetime

from ...puzzles import puzzle as calendar
from ...storage.progress import Mark, Progress


class Daily:
    def __init__(self, progress: Progress, date: datetime.date, index: int) -> None:
        self.index = index
        self._progress, self._date = progress, date
        self._opened_on = calendar.today()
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
        return self._touched_on == calendar.today() or not self._is_solved

    def note(self, mark: Mark) -> None:
        """Call it for every move and hint; with NONE for a right move."""
        today = self._touched_on = calendar.today()
        self._is_solved = mark is Mark.CLEAN
        # Midnight in the middle of a puzzle does not cost the streak.
        ran_over = self._opened_on == self._date and (today - self._date).days == 1
        self._progress.mark_puzzle(self._date, self.index, mark, self._date if ran_over else today)
