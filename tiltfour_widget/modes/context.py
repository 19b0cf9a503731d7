"""What the modes of one widget share."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, TypeVar

from ..engine.engine import Engine
from ..players.bots.bot import BOT_SECONDS
from ..players.roster import Opponent, seed_or_random
from ..storage.store import Store
from ..support.arguments import check_seconds
from ..support.host import Clock
from ..support.scheduler import Scheduler
from .opponents import Opponents
from .protocol import Notice
from .reviewer import Reviewer

if TYPE_CHECKING:
    from ..network.services import KnownSite

T = TypeVar("T")


@dataclass(frozen=True)
class Platform:
    """All that differs between a kernel, a browser and a test."""

    scheduler: Scheduler
    engine: Engine
    store: Store
    clock: Clock
    site: str | None = None  # the address of the site, if this is its game and no notebook


class Context:
    """The platform, and the widget's own arguments."""

    def __init__(
        self,
        platform: Platform,
        seed: int | None = None,
        bot_seconds: float | None = BOT_SECONDS,
        has_tabs: bool = False,
        opponent: Opponent | None = None,
    ) -> None:
        check_seconds(bot_seconds)
        self.scheduler, self.engine = platform.scheduler, platform.engine
        self.store, self.clock, self.site = platform.store, platform.clock, platform.site
        self.seed = None if seed is None else seed_or_random(seed)
        self.bot_seconds = bot_seconds
        self.has_tabs = has_tabs
        self.opponents = Opponents(opponent)
        self.reviewer = Reviewer(self.engine, self.store.library, self.clock)
        # What modes have said to the latest command. The session empties it at the next one.
        self.replies: list[Notice] = []
        self._singles: dict[object, Any] = {}

    def site_for_links(self) -> "KnownSite":
        from ..network.services import KnownSite  # which a first game need not wait for

        if self.site:
            return KnownSite(self.site)
        return KnownSite.configured(self.store.progress.settings)

    def single(self, make: Callable[["Context"], T]) -> T:
        """The widget's only one of its kind, such as its analysis board."""
        if make not in self._singles:
            self._singles[make] = make(self)
        single: T = self._singles[make]
        return single
