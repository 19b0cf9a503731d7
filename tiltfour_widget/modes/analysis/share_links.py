"""The links that the Share pane offers, where a site is known."""

from ...notation.link_writer import GameLink, game_link, position_link
from ...support.data import Data
from ..context import Context
from ..protocol import Notice
from .study import Study


class Links(Data):
    position: str
    game: str
    is_whole: bool  # else the game's link has only the main line


class ShareLinks:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._made: dict[tuple[str, str], GameLink] = {}  # the latest, as a large game is slow

    def view(self, study: Study) -> Links | None:
        if not (site := self._context.site_for_links().address):
            return None
        if (key := (site, study.text)) not in self._made:
            self._made = {key: game_link(site, study.shared())}
        return Links(position_link(site, study.history.position), *self._made[key])

    def notices(self) -> list[Notice]:
        problem = self._context.site_for_links().problem
        return [Notice("warning", f"There are no links to share: {problem}.")] if problem else []
