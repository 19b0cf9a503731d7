"""What the modes of one widget share."""

from ..players.bot import BOT_SECONDS
from ..players.roster import seed_or_random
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
    ) -> None:
        check_seconds(bot_seconds)
        self.seed = None if seed is None else seed_or_random(seed)
        self.bot_seconds = bot_seconds
        self.has_tabs = has_tabs
        self.progress = Progress()
        self.shelf = Shelf(self.progress.path.with_name("unfinished"))

    @property
    def previews_tilts(self) -> bool:
        return self.progress.settings.get(_PREVIEW_SETTING) != "off"

    @previews_tilts.setter
    def previews_tilts(self, on: bool) -> None:
        self.progress.change_setting(_PREVIEW_SETTING, "on" if on else "off")
