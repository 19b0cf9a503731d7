"""Unfinished games, kept as game files so that they outlive their kernel."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..game.game import Game
from ..rules.history import History
from ..rules.terms import Color

_MOST_KEPT = 10


@dataclass(frozen=True)
class Unfinished:
    """`opponent` is a character's id, "custom:" and a bot's name, or empty for two people."""

    history: History
    opponent: str
    person: Color
    helped: bool  # by an undo or a hint
    from_empty_board: bool
    path: Path | None = field(default=None, compare=False)

    def as_game(self) -> Game:
        tags = {"Opponent": self.opponent, "Side": str(self.person)}
        tags |= {"Helped": _word(self.helped), "FromEmptyBoard": _word(self.from_empty_board)}
        return Game(self.history.moves, self.history.start, tags)

    @classmethod
    def load(cls, path: Path) -> "Unfinished":
        game = Game.load(path)
        history, tags = History.of(game.start, game.moves), game.tags
        flags = tags["Helped"] == "yes", tags["FromEmptyBoard"] == "yes"
        return cls(history, tags["Opponent"], Color(tags["Side"]), *flags, path)


def _word(flag: bool) -> str:
    return "yes" if flag else "no"


class UnfinishedGames:
    """A file for each game. A widget follows one game at a time, and can take up any other.

    It never raises over its files, and leaves alone those that it cannot read.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._followed: Unfinished | None = None
        self.problem: str | None = None

    def follows(self, history: History) -> bool:
        return self._followed is not None and self._followed.history == history

    def keep(self, before: History, game: Unfinished) -> None:
        """Save a game that was `before` until now."""
        path = self._followed.path if self._followed and self.follows(before) else None
        if game.history.position.outcome:
            self.drop(before)
        elif not path or game != self._followed:
            self._write(game, path)

    def drop(self, history: History) -> None:
        if self._followed and self.follows(history):
            self.remove(self._followed)
            self._followed = self.problem = None

    def remove(self, game: Unfinished) -> None:
        if game.path:
            with suppress(OSError):
                game.path.unlink()

    def take_up(self, game: Unfinished) -> None:
        """In a new file, as the widget that saved it may still be writing to the old one."""
        self._write(game, None)
        if not self.problem:
            self.remove(game)

    def _write(self, game: Unfinished, path: Path | None) -> None:
        target = path or self.folder / f"{secrets.token_hex(8)}.t4"
        self._followed, self.problem = replace(game, path=target), None
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            game.as_game().save(target)
        except OSError as error:
            why = f"{self.folder} cannot be written ({error.strerror})"
            self.problem = f"This game cannot be resumed after a restart: {why}."
        if not path:
            for old in self.games()[_MOST_KEPT:]:
                self.remove(old)

    def games(self) -> list[Unfinished]:
        """The latest first."""
        found = []
        with suppress(OSError):
            for path in self.folder.glob("*.t4"):
                with suppress(OSError, ValueError, KeyError):
                    found.append((path.stat().st_mtime_ns, Unfinished.load(path)))
        return [game for _, game in sorted(found, key=lambda each: -each[0])]
