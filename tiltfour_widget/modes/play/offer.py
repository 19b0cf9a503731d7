"""The unfinished game that an empty board offers to resume."""

from dataclasses import replace

from ...players.rival import RIVAL, rating_in
from ...players.roster import PROFILES, Opponent
from ...render.wording import counted
from ...rules.terms import Variant
from ...storage.record import RESUMABLE, WHO, Record, opponent_name
from ..context import Context
from ..opponents import stored_name

_OPEN = f"{RESUMABLE} AND moves != '' AND is_offered"


class Offers:
    """A widget with tabs takes any game that it can seat; any other, one like its own."""

    def __init__(self, context: Context, opponent: Opponent | None, variant: Variant) -> None:
        self._library = context.store.library
        if not context.has_tabs:
            self._which = f"{_OPEN} AND {WHO} = ? AND variant = ?"
            name = stored_name(opponent)
            self._values = [RIVAL if rating_in(name) else name, str(variant)]
        else:
            self._values = ["", *PROFILES] if opponent else [""]
            self._which = f"{_OPEN} AND {WHO} IN ({', '.join('?' * len(self._values))})"

    def latest(self) -> Record | None:
        return self._library.latest(self._which, self._values)

    def hide(self) -> None:
        """Each comes back with its next move, and stays in My games meanwhile."""
        offered = self._library.find(self._which, self._values)
        self._library.save_all((each, replace(each, is_offered=False)) for each in offered)


def offer_in_words(record: Record) -> str:
    what = "Retry" if record.retry else "Unfinished"
    return f"{what}: {in_words(len(record.retry or record.moves), record.opponent)}"


def in_words(count: int, opponent: str) -> str:
    return f"{counted(count, 'move')} against {opponent_name(opponent) or 'a friend'}"
