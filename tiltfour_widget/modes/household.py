"""What the modes of one widget share."""

from ..players.bot import BOT_ID, BOT_SECONDS, name_of
from ..players.player import Player
from ..players.roster import PROFILES, Opponent, Profile, seed_or_random
from ..rules.terms import Variant
from ..storage.progress import Progress
from ..storage.shelf import Shelf
from ..support.arguments import check_seconds

_PREVIEW_SETTING = "tilt_preview"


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
        self.progress = Progress()
        self.shelf = Shelf(self.progress.path.with_name("unfinished"))
        self._bot = opponent if callable(opponent) and not isinstance(opponent, Player) else None

    @property
    def opponents(self) -> list[Profile]:
        if self._bot is None:
            return [*PROFILES.values()]
        about = "A player written in Python."
        own = Profile(BOT_ID, name_of(self._bot), "Yours", about, tuple(Variant), None)
        return [*PROFILES.values(), own]

    def opponent_with(self, id: str) -> Opponent:
        return self._bot if id == BOT_ID and self._bot is not None else id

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
