"""Words that say what a board cannot show: whose turn it is, who started, and who holds a tilt."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from ...rules.errors import NotationError
from ...rules.terms import TILT_HOLDERS, Color
from .cells import KNOWN, symbol_of

HOW_TO_SAY_TILTS = "write a line tilts=both, coral, gold or none, for who still holds one"

LONGEST_STATEMENT = 2000
# A word, a digit, an emoji or its :shortcode:.
_WHO = r"(?:player ?)?(-1|:\w{1,30}:|[^\W\d]{1,12}|[0-9]\b|[^\w\s,;/=:])"
# "turn=gold", "Next player: O", "X to move", "Red's turn".
_TURN = re.compile(
    rf"\b(?:turn|to[ _](?:move|play)|next(?:[ _]player)?|current[ _]player) ?[=:] ?{_WHO}[.,]?"
    rf"|\byour (?:turn|move), {_WHO}"
    rf"|(?<![\w'])(?<!not ){_WHO}(?: {{1,2}}(?:to (?:move|play)|moves next)|'s (?:turn|move)"
    r"|, your (?:turn|move))\b[.,]?",
    re.IGNORECASE,
)
# "first: O", "O started", "Red went first".
_STARTER = re.compile(
    rf"\b(?:first|starting)(?:[ _]player)? ?[=:] ?{_WHO}"
    rf"|(?<![\w']){_WHO} (?:start(?:s|ed)|beg[ia]ns?|(?:went|goes|move[sd]|play(?:s|ed)) first)\b",
    re.IGNORECASE,
)
# "tilts=none", "Tilts: Coral, Gold".
_TILTS = re.compile(
    r"\btilts(?: held)? ?[=:] ?(\w++)(?:(?:[ ,&+]|and){1,9}(coral|gold)\b(?! to ))?[.,]?",
    re.IGNORECASE,
)
_HAS_KEYWORD = re.compile("turn|move|play|next|first|start|beg|tilts", re.IGNORECASE)


class Said(NamedTuple):
    """From a text's lines or an object's keys. A player is named by a colour or by a symbol."""

    movers: frozenset[str] = frozenset()
    starters: frozenset[str] = frozenset()
    tilts: frozenset[frozenset[Color]] = frozenset()

    def and_also(self, other: "Said") -> "Said":
        return Said(
            self.movers | other.movers, self.starters | other.starters, self.tilts | other.tilts
        )

    @property
    def mover(self) -> str | None:
        return _one(self.movers, "be to move")

    @property
    def starter(self) -> str | None:
        return _one(self.starters, "have started")

    @property
    def holders(self) -> frozenset[Color] | None:
        if len(self.tilts) > 1:
            raise NotationError("the text says twice who holds a tilt, and differently")
        return next(iter(self.tilts), None)


NOTHING = Said()


def said_in(line: str) -> tuple[Said, str]:
    """With the line less its words on the turn and the tilts."""
    if len(line) > LONGEST_STATEMENT or not _HAS_KEYWORD.search(line):
        return NOTHING, line
    tilts = frozenset(holders_named(filter(None, names)) for names in _TILTS.findall(line))
    line = _TILTS.sub("", line)
    movers, line = _names(_TURN, line), _TURN.sub("", line)
    return Said(movers, _names(_STARTER, line), tilts), line


def without_starter(line: str) -> str:
    return _STARTER.sub("", line)


def holders_named(names: Iterable[str]) -> frozenset[Color]:
    """Who holds a tilt: one of the four words for that, or a list of colours."""
    given = {name.lower() for name in names}
    if given <= set(Color):
        return frozenset(map(Color, given))
    if (word := " ".join(sorted(given))) not in TILT_HOLDERS:
        raise NotationError(f"tilts must be both, coral, gold or none, not {word!r:.30}")
    return TILT_HOLDERS[word]


def _names(pattern: re.Pattern[str], line: str) -> frozenset[str]:
    return frozenset("".join(groups).lower() for groups in pattern.findall(line))


def _one(names: frozenset[str], to: str) -> str | None:
    """A colour or a symbol says more than a person's name beside it."""
    known = sorted(name for name in names if symbol_of(name) in KNOWN)
    if known[1:]:
        raise NotationError(f"both {known[0]!r} and {known[1]!r} are said to {to}")
    return min(known or names, default=None)
