"""The person's own results from the position on the analysis board."""

from functools import partial

from ...coaching.results import Tally, has_finished_games, results_from
from ...rules.position import Position
from ...rules.terms import Color
from ...storage.library import Library
from ..jobs import Job
from ..notices import log


class OwnResults:
    def __init__(self, library: Library) -> None:
        self._library = library
        self._position: Position | None = None
        self._words = ""
        self._is_current = self._has_games = False

    def refresh(self) -> None:
        self._has_games, self._is_current = has_finished_games(self._library), False

    def jobs(self, position: Position) -> list[Job]:
        if not self._has_games or (self._is_current and position == self._position):
            return []
        count = partial(results_from, self._library, position)
        take, fail = partial(self._take, position), partial(self._fail, position)
        return [Job((self, position), count, take, fail)]

    def shown(self, position: Position) -> str | None:
        """None for someone who has finished no game."""
        return self._words * (position == self._position) if self._has_games else None

    def _take(self, position: Position, tally: Tally) -> None:
        self._position, self._words, self._is_current = position, _in_words(tally), True

    def _fail(self, position: Position, error: BaseException) -> None:
        log.error("The results could not be counted", exc_info=error)
        self._position, self._is_current = position, True
        self._words = "Your own results could not be counted."


def _in_words(tally: Tally) -> str:
    parts = []
    for color in Color:
        endings = {"won": color, "drawn": "draw", "lost": color.other}
        if counts := _counts(tally, color, endings):
            parts.append(f"{counts} as {color.label}")
    endings = {"to Coral": Color.CORAL, "drawn": "draw", "to Gold": Color.GOLD}
    if counts := _counts(tally, "", endings):
        parts.append(f"{counts} at one device")
    return f"Your games from here: {'; '.join(parts) or 'none'}."


def _counts(tally: Tally, side: str, endings: dict[str, str]) -> str:
    counts = {word: tally[side, ending] for word, ending in endings.items()}
    return ", ".join(f"{count} {word}" for word, count in counts.items() if count)
