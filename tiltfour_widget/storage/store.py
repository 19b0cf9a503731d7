"""All that one widget keeps for its user."""

import datetime
import hashlib
import secrets
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from ..rules.game import Game
from ..rules.terms import Color
from ..rules.tree import line_through
from .library import Library
from .location import database_in
from .progress import PREVIEW_SETTING, Progress
from .record import Record, stamp


class Store:
    """In a served app each visitor has a folder inside `home`, named by their browser's key."""

    def __init__(self, home: Path, has_visitors: bool = False) -> None:
        self._home = home
        self.has_visitors = self._awaits_visitor = has_visitors
        # Until a visitor's browser gives its key, theirs is a folder that nobody else has.
        folder = self._folder_of(secrets.token_hex(16)) if has_visitors else home
        self._database = database_in(folder)
        self.library, self.progress = Library(self._database), Progress(self._database)
        self._loads = self._database.loads
        _take_in_unfinished(self.library)

    def admit(self, visitor: str) -> bool:
        """Take up the data of the first visitor to come, and say whether this was the first."""
        if not self._awaits_visitor:
            return False
        self._awaits_visitor, folder = False, self._folder_of(visitor)
        self._database = database_in(folder)
        self.library.move_to(self._database)
        self.progress.move_to(self._database)
        _take_in_unfinished(self.library)
        return True

    @property
    def is_loading(self) -> bool:
        return self._database.is_loading

    def take_up_loaded(self) -> bool:
        """Take up a browser's data if it has been loaded since the last call, and say if so."""
        if self._loads == self._database.loads:
            return False
        self._loads = self._database.loads
        self.progress.refresh()
        return True

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method, while its object lives, when another widget or browser tab saves."""
        self.progress.watch(method)
        self.library.watch(method)

    def refresh(self) -> None:
        """Write what is still unsaved, and read what other kernels have written."""
        self._database.catch_up()
        self.progress.refresh()

    def _folder_of(self, visitor: str) -> Path:
        return self._home / "visitors" / hashlib.sha256(ascii(visitor).encode()).hexdigest()[:32]

    @property
    def problem(self) -> str | None:
        """Why something is not being saved."""
        return self.library.problem

    @property
    def cause(self) -> str | None:
        """Why games cannot be read or saved, as part of a sentence."""
        return self.library.cause or self._database.cause

    @property
    def previews_tilts(self) -> bool:
        return self.progress.settings.get(PREVIEW_SETTING) != "off"

    @previews_tilts.setter
    def previews_tilts(self, on: bool) -> None:
        self.progress.change_setting(PREVIEW_SETTING, "on" if on else "off")


def _take_in_unfinished(library: Library) -> None:
    """Earlier releases kept a file for each. It is removed once the library has its game."""
    found = []
    with suppress(OSError):
        for path in library.path.with_name("unfinished").glob("*.t4"):
            with suppress(OSError, ValueError, KeyError, OverflowError):
                found.append((path.stat().st_mtime_ns, path, _unfinished_game(path)))
    if found:
        library.add(record for *_, record in sorted(found))  # the oldest first
    for _, path, _ in () if library.cause else found:
        with suppress(OSError):
            path.unlink()


def _unfinished_game(path: Path) -> Record:
    game = Game.load(path)
    opponent, side = game.tags["Opponent"], Color(game.tags["Side"])
    record = Record(
        # The same each time, so that a file which cannot be removed is taken in only once.
        id=hashlib.sha256(f"{path.name!a}{game}".encode()).hexdigest()[:16],
        kind="computer" if opponent else "friend",
        began=stamp(datetime.datetime.fromtimestamp(path.stat().st_mtime, datetime.UTC)),
        help="unknown" if game.tags["Helped"] == "yes" else "",
        from_empty_board=game.tags["FromEmptyBoard"] == "yes",
    ).with_line(line_through(game.root))
    return record.against(opponent, side) if opponent else record
