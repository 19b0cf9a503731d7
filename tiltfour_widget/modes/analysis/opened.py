"""The games of the text that was opened last, to pick from."""

from collections.abc import Sequence

from ...notation.common.source import Reading
from ...notation.reader import game_of
from ...render.move_list import excerpt
from ...rules.errors import summarise
from ...rules.game import Game
from ...support.data import Data
from ..notices import CommandError

_MOST_LISTED = 1000
_LONGEST_LABEL = 50


class GameChoice(Data):
    labels: list[str]
    index: int


class Opened:
    def __init__(self, readings: Sequence[Reading]) -> None:
        parts = readings[0].parts
        self._count = len(parts or readings)
        self._readings = [*readings, *parts][: _MOST_LISTED + bool(parts)]
        self._has_whole = bool(parts)
        self._labels = [self._label(index) for index in range(len(self._readings))]
        self.index = 0

    def game(self, index: int) -> Game:
        if index not in range(len(self._readings)):
            raise CommandError(f"there is no game {index} to pick")
        return game_of(self._readings[index])

    def guesses(self) -> list[str]:
        guesses = summarise(self._readings[self.index].guesses)
        if self._count > 1 and not self.index:
            which = "one of its lines" if self._has_whole else "another"
            start = (
                ""
                if self._has_whole
                else f"the text holds {self._count:,} games, and this is the first. "
            )
            limit = f" of the first {_MOST_LISTED:,}" * (self._count > _MOST_LISTED)
            guesses.append(f"{start}Under Share you can pick {which}{limit}")
        return guesses

    def view(self) -> GameChoice | None:
        return GameChoice(self._labels, self.index) if self._count > 1 else None

    def _label(self, index: int) -> str:
        if self._has_whole and not index:
            return "All the lines as one game"
        game = game_of(self._readings[index])
        names = " v ".join(filter(None, (game.tags.get(side) for side in ("Coral", "Gold"))))
        what = game.moves or f"a board of {game.start.occupied.bit_count()} discs"
        text = f"Game {index + (not self._has_whole)}: {f'{names}, ' if names else ''}{what}"
        return excerpt(text, _LONGEST_LABEL)
