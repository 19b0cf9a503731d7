"""What the modes of one widget share."""

import secrets

from ..players.bot import BOT_ID, BOT_SECONDS, name_of
from ..players.player import Player
from ..players.roster import PROFILES, Opponent, Profile, seed_or_random
from ..rules.terms import Variant
from ..storage.location import PROGRESS_FILE, data_folder, has_visitors
from ..storage.progress import Progress
from ..storage.shelf import Shelf
from ..support.arguments import check_seconds
from .mode import CommandError

_PREVIEW_SETTING = "tilt_preview"
_GAMES_FOLDER = "unfinished"


class Household:
    def __init__(
        self,
        seed: int | None = None,
        bot_seconds: float | None = BOT_SECONDS,
        has_tabs: bool = False,
        opponent: Opponent | None = None,
    ) -> None:
        """If the first `opponent` is the user's own bot, it stays on offer."""
        check_seconds(bot_seconds)
        self.seed = None if seed is None else seed_or_random(seed)
        self.bot_seconds = bot_seconds
        self.has_tabs = has_tabs
        self.has_visitors = self._awaits_visitor = has_visitors()
        # Until a visitor's browser gives its key, theirs is a folder that nobody else has.
        folder = data_folder(secrets.token_hex(16) if self.has_visitors else None)
        self.progress = Progress(folder / PROGRESS_FILE)
        self.shelf = Shelf(folder / _GAMES_FOLDER)
        self._bot = opponent if callable(opponent) and not isinstance(opponent, Player) else None

    def admit(self, visitor: str) -> bool:
        """Take up the data of the first visitor to come, and say whether this was the first."""
        if not self._awaits_visitor:
            return False
        self._awaits_visitor, folder = False, data_folder(visitor)
        self.progress.move_to(folder / PROGRESS_FILE)
        self.shelf.folder = folder / _GAMES_FOLDER
        return True

    @property
    def opponents(self) -> list[Profile]:
        if self._bot is None:
            return [*PROFILES.values()]
        about = "A player written in Python."
        own = Profile(BOT_ID, name_of(self._bot), "Yours", about, tuple(Variant), None)
        return [*PROFILES.values(), own]

    def opponent_with(self, id: str) -> Opponent:
        if id == BOT_ID and self._bot is not None:
            return self._bot
        if id not in PROFILES:
            raise CommandError(f"there is no opponent {id!r:.40}")
        return id

    def opponent_called(self, name: str) -> Opponent | None:
        """By the name or the id that a game's tag gives."""
        wanted = name.removeprefix(f"{BOT_ID}:").strip().casefold()
        known = reversed(self.opponents)  # the user's bot may have a character's name
        found = next((each for each in known if wanted in (each.id, each.name.casefold())), None)
        return self.opponent_with(found.id) if found else None

    @property
    def problem(self) -> str | None:
        """Why something is not being saved."""
        return self.progress.problem or self.shelf.problem

    @property
    def previews_tilts(self) -> bool:
        return self.progress.settings.get(_PREVIEW_SETTING) != "off"

    @previews_tilts.setter
    def previews_tilts(self, on: bool) -> None:
        self.progress.change_setting(_PREVIEW_SETTING, "on" if on else "off")
