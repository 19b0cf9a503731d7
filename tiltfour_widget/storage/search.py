"""Which games of the library a filter lets through."""

import re
import unicodedata
from collections.abc import Callable
from typing import Literal, NamedTuple

from ..notation.common.trees import unescape
from ..notation.game_writer import OWN_TAGS
from ..rules.terms import Variant
from ..support.data import Data
from .library import Library
from .record import PLAYED_KINDS, WHO

Outcome = Literal["any", "win", "loss", "draw", "coral", "gold", "unfinished"]
AGAINST = "against:"

_OUTCOMES: dict[Outcome, str] = {
    "any": "1",
    "win": "side != '' AND ending = side",
    "loss": "side != '' AND ending NOT IN (side, 'draw', '')",
    "draw": "ending = 'draw'",
    "coral": "ending = 'coral'",
    "gold": "ending = 'gold'",
    "unfinished": "ending = ''",
}
# A tag's name and value, or a comment, as the game writer sets them out.
_WRITTEN = re.compile(r'^\[(\w+) "(.*)"\]$|\{((?:[^}\\]|\\.)*+)\}', re.MULTILINE)


class GameFilter(Data):
    who: str  # "all", "played", a kind, or `AGAINST` and an opponent
    outcome: Outcome
    variant: Variant | None
    with_notes: bool
    deleted: bool
    text: str  # each of its words must be in a name, a tag or a comment


NO_FILTER = GameFilter("all", "any", None, False, False, "")


class Found(NamedTuple):
    id: str
    is_deleted: bool


def search(library: Library, wanted: GameFilter) -> list[Found]:
    """The newest first, deleted or not."""
    conditions, values = [_OUTCOMES[wanted.outcome]], []
    if wanted.who.startswith(AGAINST):
        conditions.append(f"{WHO} = ?")
        values.append(wanted.who.removeprefix(AGAINST))
    elif wanted.who != "all":
        values += PLAYED_KINDS if wanted.who == "played" else [wanted.who]
        conditions.append(f"kind IN ({', '.join('?' * len(values))})")
    if wanted.variant:
        conditions.append("variant = ?")
        values.append(str(wanted.variant))
    if wanted.with_notes:
        conditions.append("notes != ''")
    words = _folded(wanted.text).split()
    columns = ["id", "is_deleted", *["coral", "gold", "notes"] * bool(words)]
    query = f"SELECT {', '.join(columns)} FROM games WHERE {' AND '.join(conditions)}"
    rows = library.query_many(f"{query} ORDER BY began DESC, rowid DESC", len(columns), values)
    matches = _matcher(words)
    return [Found(row[0], bool(row[1])) for row in rows if not words or matches(*row[2:])]


def opponents_met(library: Library) -> list[str]:
    """The most often met first."""
    query = f"SELECT {WHO} FROM games WHERE opponent != '' GROUP BY 1 ORDER BY count(*) DESC, 1"
    return [opponent for (opponent,) in library.query(query)]


def _matcher(words: list[str]) -> Callable[[str, str, str], bool]:
    """Not SQL's LIKE, which has wildcards, knows only ASCII's cases and would search the moves."""

    def has_all(*texts: str) -> bool:
        folded = _folded(" ".join(texts))
        return all(word in folded for word in words)

    def matches(coral: str, gold: str, notes: str) -> bool:
        if not has_all(coral, gold, unescape(notes) if "\\" in notes else notes):
            return False
        parts = (
            unescape(value or comment)
            for name, value, comment in _WRITTEN.findall(notes)
            if name.lower() not in OWN_TAGS
        )
        return not notes or has_all(coral, gold, *parts)

    return matches


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
