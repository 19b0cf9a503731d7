"""All that one widget keeps for its user."""

import hashlib
import secrets
from pathlib import Path

from .location import PROGRESS_FILE
from .progress import Progress
from .unfinished import UnfinishedGames

_GAMES_FOLDER = "unfinished"
_PREVIEW_SETTING = "tilt_preview"


class Store:
    """In a served app each visitor has a folder inside `home`, named by their browser's key."""

    def __init__(self, home: Path, has_visitors: bool = False) -> None:
        self._home = home
        self.has_visitors = self._awaits_visitor = has_visitors
        # Until a visitor's browser gives its key, theirs is a folder that nobody else has.
        folder = self._folder_of(secrets.token_hex(16)) if has_visitors else home
        self.progress = Progress(folder / PROGRESS_FILE)
        self.unfinished = UnfinishedGames(folder / _GAMES_FOLDER)

    def admit(self, visitor: str) -> bool:
        """Take up the data of the first visitor to come, and say whether this was the first."""
        if not self._awaits_visitor:
            return False
        self._awaits_visitor, folder = False, self._folder_of(visitor)
        self.progress.move_to(folder / PROGRESS_FILE)
        self.unfinished.folder = folder / _GAMES_FOLDER
        return True

    def _folder_of(self, visitor: str) -> Path:
        return self._home / "visitors" / hashlib.sha256(ascii(visitor).encode()).hexdigest()[:32]

    @property
    def problem(self) -> str | None:
        """Why something is not being saved."""
        return self.progress.problem or self.unfinished.problem

    @property
    def previews_tilts(self) -> bool:
        return self.progress.settings.get(_PREVIEW_SETTING) != "off"

    @previews_tilts.setter
    def previews_tilts(self, on: bool) -> None:
        self.progress.change_setting(_PREVIEW_SETTING, "on" if on else "off")
