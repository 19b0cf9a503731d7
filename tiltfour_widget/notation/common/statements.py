"""Words that say what a board cannot show: whose turn it is, who started, and who holds a tilt."""

import re
from typing import NamedTuple

from ...rules.errors import NotationError
from ...rules.terms import TILT_HOLDERS, Color

HOW_TO_SAY_TILTS = "write a line tilts=both, coral, gold or none, for who still holds one"

_LONGEST_LINE = 2000
_WHO = r"(?:player ?)?(-1|:\w{1,30}:|[^\W\d]{1,12}|[0-9]\b|[^\w\s,;/=:])"
_TURN = re.compile(
    rf"\b(?:turn|to[ _](?:move|play)|next(?:[ _]player)?|current[ _]player) ?[=:] ?{_WHO}[.,]?"
    rf"|\byour (?:turn|move), {_WHO}"
    rf"|(?<![\w'])(?<!not ){_WHO}(?: {{1,2}}(?:to (?:move|play)|moves next)|'s (?:turn|move)"
    r"|, your (?:turn|move))\b[.,]?",
    re.IGNORECASE,
)
_STARTER = re.compile(
    rf"\b(?:first|starting)(?:[ _]player)? ?[=:] ?{_WHO}"
    rf"|(?<![\w']){_WHO} (?:start(?:s|ed)|beg[ia]ns?|(?:went|goes|move[sd]|play(?:s|ed)) first)\b",
    re.IGNORECASE,
)
_TILTS = re.compile(
    r"\btilts(?: held)? ?[=:] ?(\w++)(?:(?:[ ,&+]|and){1,9}(coral|gold)\b(?! to ))?[.,]?",
    re.IGNORECASE,
)
_HAS_KEYWORD = re.compile("turn|move|play|next|first|start|beg|tilts", re.IGNORECASE)


class Said(NamedTuple):
    """A player is named by a colour or by a symbol."""

    movers: frozenset[str] = frozenset()
    starters: frozenset[str] = frozenset()
    tilts: frozenset[frozenset[Color]] = frozenset()

    def and_also(self, other: "Said") -> "Said":
        return Said(
            self.movers | other.movers, self.starters | other.starters, self.tilts | other.tilts
        )

    @property
    def holders(self) -> frozenset[Color] | None:
        if len(self.tilts) > 1:
            raise NotationError("the text says twice who holds a tilt, and differently")
        return next(iter(self.tilts), None)


NOTHING = Said()


def said_in(line: str) -> tuple[Said, str]:
    """With the line less its words on the turn and the tilts."""
    if len(line) > _LONGEST_LINE or not _HAS_KEYWORD.search(line):
        return NOTHING, line
    tilts, line = frozenset(_holders(*each) for each in _TILTS.findall(line)), _TILTS.sub("", line)
    movers, line = _names(_TURN, line), _TURN.sub("", line)
    return Said(movers, _names(_STARTER, line), tilts), line


def without_starter(line: str) -> str:
    return _STARTER.sub("", line)


def _names(pattern: re.Pattern[str], line: str) -> frozenset[str]:
    return frozenset("".join(groups).lower() for groups in pattern.findall(line))


def _holders(first: str, second: str) -> frozenset[Color]:
    name = "both" if {first.lower(), second.lower()} == set(Color) else first.lower()
    if name not in TILT_HOLDERS:
        raise NotationError(f"tilts must be both, coral, gold or none, not {name!r:.30}")
    return TILT_HOLDERS[name]
