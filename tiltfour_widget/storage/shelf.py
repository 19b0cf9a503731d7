"""Unfinished games, kept as game files so that they outlive their kernel."""

import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from ..rules.game import Game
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


class Shelf:
    """Each widget keeps its own latest game in one file, and can take up any other's.

    It never raises over its files, and leaves alone those that it cannot read.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._own = folder / f"{secrets.token_hex(8)}.t4"
        self._kept: Unfinished | None = None
        self.problem: str | None = None

    def keep(self, game: Unfinished) -> None:
        if game.history.position.outcome:
            self.clear()
        elif game != self._kept:
            try:
                self._folder.mkdir(parents=True, exist_ok=True)
                game.as_game().save(self._own)
            except OSError as error:
                self.problem = (
                    f"This game cannot be resumed after a restart: {self._folder} cannot be "
                    f"written ({error.strerror})."
                )
                return
            if not self._kept:
                for old in self.games()[_MOST_KEPT:]:
                    self.remove(old)
            self._kept, self.problem = game, None

    def clear(self) -> None:
        self._kept = self.problem = None
        with suppress(OSError):
            self._own.unlink()

    def remove(self, game: Unfinished) -> None:
        if game.path == self._own:
            self.clear()
        elif game.path:
            with suppress(OSError):
                game.path.unlink()

    def take_up(self, game: Unfinished) -> None:
        self.keep(game)
        if game.path != self._own and not self.problem:
            self.remove(game)

    def games(self) -> list[Unfinished]:
        """The latest first."""
        found = []
        with suppress(OSError):
            for path in self._folder.glob("*.t4"):
                with suppress(OSError, ValueError, KeyError):
                    found.append((path.stat().st_mtime_ns, Unfinished.load(path)))
        return [game for _, game in sorted(found, key=lambda each: -each[0])]
