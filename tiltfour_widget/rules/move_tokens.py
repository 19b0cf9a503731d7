"""Moves, and what may stand between and after them."""

import re
from typing import NamedTuple

from .errors import NotationError
from .terms import WIDTH, Color, Move
from .text import error_at

MOVE_FORMS = "a move is a column from 1 to 7, L or R"
FROM_ZERO = "pass first_column=0 to parse, load or from_moves"

_NAME = (
    r"coral|gold|red|yellow|blue|black|white|player ?[12]|p[12]|[xo\U0001f534\U0001f535\U0001f7e1]"
)
_VERB = r"(?:plays?|played|drops?|dropped|tilts?|tilted)\b"
_ANYONE = r"(?:player ?[12] |(?![lr]++\b|left\b|right\b)[^\W\d]{1,30} )?"
_PARTS = (
    r"(?P<result>(?<![^\s,;])(?:1-0|0-1|1/2-1/2|½-½|\*)(?=[ \t]*+(?:\n|\{|\Z)))",
    r"(?P<gap>(?:->|\*\*|[\s,;\"'`\u2192-])++)",
    r"(?<![0-9])(?:(?:move|turn|ply) ?)?(?P<number>[0-9]{1,2})(?:\.++|…)(?=\s*+\S)",
    r"(?<![^\s,;])(?:(?:move|turn|ply) ?)?(?P<listed>[0-9]{1,2})[:CLOSE](?![0-9]{2})(?=\s*+\S)",
    rf"(?P<resigns>\(?\b{_ANYONE}resign(?:s|ed|ation)?\b\)?[.!]?)",
    rf"(?P<verdict>\(?\b(?:{_ANYONE}(?:wins|won)|draw)\b\)?[.!]?)",
    rf"(?<!\w)(?P<name>{_NAME})(?: ?[:=]| {_VERB}|(?= ?[0-9]\b| col))",
    r"\b(?:in )?col(?:umn|\.)? ?(?P<column>[0-9])\b\.?",
    rf"(?P<filler>\b(?:{_VERB}|then\b|and\b))",
    r"(?P<square>[a-g][0-9])[!?+#]{0,2}",
    r"(?P<move>left|right|[0-9]|[lr](?!(?!left|right|[lr])[a-z]{2}))[!?]{0,2}",
    r"(?P<full_stop>(?<=[tlr])\.|\.\s*+\Z)",
)
_TOKEN = re.compile("|".join(_PARTS).replace("CLOSE", ")"), re.IGNORECASE)
_TOKEN_IN_VARIATION = re.compile("|".join(_PARTS).replace("CLOSE", ""), re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2,}")
_LINE_END = re.compile(r"[ \t]*+\n")
_MOVES = ("move", "column", "square")
ENDINGS = ("result", "resigns", "verdict")


class Columns(NamedTuple):
    """How the text counts columns, and how its reader can be told that they count from 0."""

    first: int = 1
    advice: str = FROM_ZERO

    @classmethod
    def checked(cls, first: object) -> "Columns":
        if isinstance(first, bool) or first not in (0, 1):
            raise ValueError(f"first_column must be 0 or 1, not {first!r:.40}")
        return cls(1 if first else 0)

    def doubts_about(self, name: str) -> list[str]:
        """For moves under a name that programs use, such as "action"."""
        doubt = f"{name!r} often counts columns from 0; if it does, {self.advice}"
        return [doubt] if self.first else []

    def move(self, number: int) -> Move:
        last = self.first + WIDTH - 1
        if self.first <= number <= last:
            return Move(str(number + 1 - self.first))
        if number == 0:
            cause = f"columns count from 1; if yours count from 0, {self.advice}"
        else:
            cause = f"columns run from {self.first} to {last}"
        raise NotationError(f"there is no column {number}: {cause}")


def kinds_in(line: str) -> list[str] | None:
    """What each token of a line is, or None if some of it is no token."""
    kinds, index = [], 0
    while index < len(line):
        if not (token := _TOKEN.match(line, index)):
            return None
        kinds.append("move" if token.lastgroup in _MOVES else token.lastgroup or "")
        index = token.end()
    return kinds


class Scanner:
    """Steps through one game, and checks its move numbers and its players' names."""

    def __init__(self, text: str, end: int, columns: Columns, plies_before: int = 0) -> None:
        self._text, self._end = text, end
        self._columns = columns
        self._plies_before = plies_before
        self._is_numbered = self._follows_number = False
        self._sides: dict[str, int] = {Color.CORAL: 0, Color.GOLD: 1}
        self._named_at: int | None = None
        self._has_doubt = False
        self.guesses: list[str] = []
        self.ending: str | None = None  # the kind of token that ended the game
        self.resignation = ""

    def token_at(self, index: int, in_variation: bool = False) -> re.Match[str] | None:
        return (_TOKEN_IN_VARIATION if in_variation else _TOKEN).match(self._text, index, self._end)

    def step(
        self, index: int, played: int, in_variation: bool = False
    ) -> tuple[Move | None, re.Match[str]]:
        """The token at `index`, which follows `played` moves, and its move if it is one."""
        token = self.token_at(index, in_variation)
        if not token:
            word = _WORD.match(self._text, index, index + 20)
            found = word[0] if word else self._text[index]
            raise error_at(self._text, index, f"{found!r} is not a move: {MOVE_FORMS}")
        try:
            return self._take(token, played), token
        except NotationError as error:
            raise error_at(self._text, index, str(error)) from None

    def _take(self, token: re.Match[str], played: int) -> Move | None:
        kind = token.lastgroup or ""
        if kind in _MOVES:
            if self.ending:
                raise NotationError("a move follows the end of the game")
            self._follows_number = False
            return self._move(token[kind].upper())
        if kind in ("number", "listed"):
            self._check_number(token, int(token[kind]), played)
        elif kind == "name":
            side, name = (self._plies_before + played) % 2, token["name"].lower()
            if self._named_at is not None and played > self._named_at + 1:
                raise NotationError("a name must come before each move, as the players take turns")
            self._named_at = played
            if self._sides.setdefault(name, side) != side:
                raise NotationError(f"it is not {token['name']}'s turn")
        elif kind in ENDINGS:
            self.ending = kind
            self.resignation = token[0].strip("().!") if kind == "resigns" else self.resignation
            if not self._columns.first and token[0] in ("1-0", "0-1"):
                self._doubt(token, "the result, and not as two moves")
        return None

    def _move(self, text: str) -> Move:
        if text.isdigit():
            return self._columns.move(int(text))
        return Move(str(ord(text[0]) - ord("A") + 1) if len(text) == 2 else text[0])

    def _check_number(self, token: re.Match[str], number: int, played: int) -> None:
        """Keeps "4. 5. 3" from losing moves in silence."""
        expected = (self._plies_before + played) // 2 + 1
        self._is_numbered |= not played
        is_stray = token.lastgroup == "listed" and not self._is_numbered
        # "1. ... 4" and "1. 1... 4" stand for a reply with no move before it.
        is_repeat = self._follows_number and not token[0].endswith(("..", "…"))
        if is_stray or is_repeat or number not in (expected, played // 2 + 1, played + 1):
            raise NotationError(f"{token[0]!r} reads as a move number, but this is move {expected}")
        if not self._is_numbered and _LINE_END.match(self._text, token.end()):
            self._doubt(token, "a move number, and not as a move")
        self._follows_number = True

    def _doubt(self, token: re.Match[str], reading: str) -> None:
        if not self._has_doubt:
            self._has_doubt = True
            self.guesses.append(f"{token[0]!r} was read as {reading}")
