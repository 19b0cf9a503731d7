"""Moves, and what may stand between and after them."""

import re
from typing import NamedTuple

from ...rules.errors import NotationError, UnknownFormError
from ...rules.position import MOVE_FORMS
from ...rules.terms import WIDTH, Color, Move
from ..text import error_at

FROM_ZERO = "pass first_column=0 to parse, load or from_moves"

_NAME = (
    r"coral|gold|red|yellow|blue|black|white|player ?[12]|p[12]|[xo\U0001f534\U0001f535\U0001f7e1]"
)
_VERB = r"(?:plays?|played|drops?|dropped|tilts?|tilted)\b"
_ANYONE = r"(?:player ?[12] |(?!(?:[lr]++|left|right|tilt\w*|rotat\w*)\b)[^\W\d]{1,30} )?"
# The kinds of token, of which the first that matches is taken. CLOSE is the bracket of "1)",
# which in a variation closes the variation instead.
_PARTS = (
    r"(?P<result>(?<![^\s,;])(?:1-0|0-1|1/2-1/2|½-½|\*)(?=[ \t]*+(?:\n|\{|\Z)))",
    r"(?P<gap>(?:->|\*\*|[\s,;\"'`\u2192-]|\$[0-9]{1,3}+(?![0-9]))++)",
    r"(?<![0-9])(?:(?:move|turn|ply) ?)?(?P<number>[0-9]{1,2})(?:\. ?(?:\.{3}|…)|\.++|…)"
    r"(?=\s*+\S)",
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
_ENDS_IN_VERB = re.compile(rf"\b{_VERB}\Z", re.IGNORECASE)
_NO_MOVE = re.compile(
    r"(?<![^\s(])--(?![^\s){])|[,;][ \t\"']*+[,;](?![ \t,;\"']*+\n)"
)  # 4 -- 5, 4,,5
_MINUS = re.compile(r"(?<=[ \t,;]-)[0-9]")
_LAST_PAIR = re.compile(r"(?<=[ \t,;])([0-9]-[0-9])[\s.]*+\Z")
_GAP_AFTER = re.compile(r"[ \t]*+(?:->|[,;\u2192-])?[ \t]*+(?P<is_break>[\n{])?")
_MOVES = ("move", "column", "square")
_MOST_TOKENS = 1000  # enough to tell what a line is, as no game has so many
_MOVES_IN_THREE_ROWS = 7  # up to the count of the third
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
    kinds, index = list[str](), 0
    while index < len(line) and len(kinds) < _MOST_TOKENS:
        if not (token := _TOKEN.match(line, index)):
            return None
        kinds.append("move" if token.lastgroup in _MOVES else token.lastgroup or "")
        index = token.end()
    return kinds


class Scanner:
    """Steps through one game. Each word or sign that stands for a move must be given one."""

    def __init__(self, text: str, end: int, columns: Columns, plies_before: int = 0) -> None:
        self._text, self._end = text, end
        self._columns = columns
        self._plies_before = plies_before
        self._is_numbered = self._follows_number = self._has_dash = False
        # A game numbers its moves in one way: (the plies before it, the plies to a number).
        self._numberings = {(plies_before, 2), (plies_before % 2, 2), (0, 2), (0, 1)}
        self._sides: dict[str, int] = {Color.CORAL: 0, Color.GOLD: 1}
        self._named_at: int | None = None
        self._verb: re.Match[str] | None = None  # that still lacks its move
        self._no_move: re.Match[str] | None = None  # a pass or an empty cell
        self._bare_tilt_end: int | None = None  # of a "left" that may go on as "left tilt"
        self._opening: list[tuple[str, str]] = []  # the first moves, each with the gap after it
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
            raise self._error(index, f"{found!r} is not a move: {MOVE_FORMS}", not played)
        kind = token.lastgroup or ""
        if kind in _MOVES:
            return self._take_move(token, kind, played, in_variation), token
        if kind in ("number", "listed"):
            self._check_number(token, int(token[kind]), played)
        elif kind in ("name", "filler"):
            self._take_words(token, played)
        elif kind in ENDINGS:
            self.ending = kind
            self.resignation = token[0].strip("().!") if kind == "resigns" else self.resignation
            if not self._columns.first and token[0] in ("1-0", "0-1"):
                self.say(f"{token[0]!r} was read as the result, and not as two moves")
        elif (gap := _NO_MOVE.search(self._text, *token.span())) and (played or "-" in gap[0]):
            self._no_move = gap
        elif played and _MINUS.match(self._text, token.end()):
            self.say("a number with a minus sign was read as a move")
        elif (score := _LAST_PAIR.match(self._text, index - 1, self._end)) and not self._has_dash:
            self.say(f"{score[1]!r} was read as two moves, but could be a score")
        else:
            self._has_dash |= "-" in token[0]
        return None, token

    def end_line(self) -> None:
        """At a variation's bracket, and at the end of the game."""
        if self._verb:
            is_tilt = self._verb[0].lower().startswith("tilt")
            lack = "a direction: write L or R" if is_tilt else "a column from 1 to 7"
            raise self._error(self._verb.start(), f"{self._verb[0]!r} needs {lack}")

    def finish(self) -> None:
        self.end_line()
        texts, gaps = ([each[part] for each in self._opening] for part in (0, 1))
        if len(gaps) in (2, 3) and self._opening[0] == ("1", " - ") and gaps[1:-1] != [" - "]:
            self.guesses.append("the 1 before the dash was read as a move, but could count it")
        columns, rows = texts[::2], texts[1::2]
        are_rows = all(row == str(columns[: n + 1].count(columns[n])) for n, row in enumerate(rows))
        if rows[1:] and are_rows and gaps[0] and gaps[0] == gaps[2] != gaps[1]:
            self.guesses.append("each pair was read as two moves, but could be a column and a row")

    def _error(self, index: int, cause: str, is_at_start: bool = False) -> NotationError:
        error = error_at(self._text, index, cause)
        return UnknownFormError(*error.args) if is_at_start else error

    def _take_move(self, token: re.Match[str], kind: str, played: int, in_variation: bool) -> Move:
        if self.ending:
            raise self._error(token.start(), "a move follows the end of the game")
        if self._no_move:
            cause = f"{self._no_move[0]!r:.20} leaves out a move, but a player cannot pass"
            raise self._error(self._no_move.start(), cause)
        if not in_variation and self._numberings == {(0, 1)} and not self._follows_number:
            cause = "this move has no number, though the others have one each: is one left out?"
            raise self._error(token.start(), cause)
        if not (self._is_numbered or in_variation) and len(self._opening) < _MOVES_IN_THREE_ROWS:
            self._check_rows(token)
        try:
            move = self._move(token[kind].upper())
        except NotationError as error:
            raise self._error(token.start(), str(error)) from None
        verb = self._verb[0][:4].lower() if self._verb else ""
        if verb == ("drop" if move.is_tilt else "tilt"):
            self.end_line()
        self._bare_tilt_end = token.end() if move.is_tilt and verb != "tilt" else None
        self._verb, self._follows_number = None, False
        return move

    def _move(self, text: str) -> Move:
        if text.isdigit():
            return self._columns.move(int(text))
        return Move(str(ord(text[0]) - ord("A") + 1) if len(text) == 2 else text[0])

    def _take_words(self, token: re.Match[str], played: int) -> None:
        verb = _ENDS_IN_VERB.search(self._text, *token.span())
        if verb and (token[0].lower(), token.start() - 1) != ("tilt", self._bare_tilt_end):
            if self._verb and not self._verb[0].lower().startswith("play"):  # "plays tilt left"
                self.end_line()
            self._verb = verb
        if name := token["name"]:
            side = (self._plies_before + played) % 2
            if self._named_at is not None and played > self._named_at + 1:
                cause = "a name must come before each move, as the players take turns"
                raise self._error(token.start(), cause)
            if self._named_at is None and played and len(name) == 1:
                self.say(f"{name!r} was read as the name of the player to move")
            self._named_at = played
            if self._sides.setdefault(name.lower(), side) != side:
                self.end_line()
                raise self._error(token.start(), f"it is not {name}'s turn")

    def _check_number(self, token: re.Match[str], number: int, played: int) -> None:
        """Keeps "4. 5. 3" from losing moves in silence."""
        ply = self._plies_before + played
        self._is_numbered |= not played
        self._numberings = {
            (before, step)
            for before, step in self._numberings
            if number == (before + played) // step + 1
        }
        is_stray = token.lastgroup == "listed" and not self._is_numbered
        is_reply = token[0].endswith(("..", "…"))
        if is_stray or (self._follows_number and not is_reply) or not self._numberings:
            cause = f"{token[0]!r} reads as a move number, but this is move {ply // 2 + 1}"
            raise self._error(token.start(), cause, not played)
        if is_reply and not ply % 2:
            cause = f"{token[0]!r} stands before a move of Gold's, but it is Coral's turn"
            raise self._error(token.start(), cause)
        if not self._is_numbered and _LINE_END.match(self._text, token.end()):
            self.say(f"{token[0]!r:.20} was read as a move number, and not as a move")
        self._follows_number = True

    def _check_rows(self, token: re.Match[str]) -> None:
        """In "1 - 4, 2 - 4" the gaps make rows of the digits, and each opens with its count."""
        gap = _GAP_AFTER.match(self._text, token.end(), self._end)
        self._opening.append((token[0], "" if not gap or gap["is_break"] else gap[0]))
        first, sign = self._opening[0][0], self._opening[0][1].strip()
        for width in (2, 3) if first in ("0", "1") else ():
            rows, rest = divmod(len(self._opening) - 1, width)
            counts, ends = self._opening[::width], self._opening[width - 1 :: width]
            if (
                rest
                or not rows
                or any(text != str(int(first) + row) for row, (text, _) in enumerate(counts))
                or any(not after or after.strip() != sign for _, after in counts)
                or any(after and after.strip() == sign for _, after in ends)
            ):
                continue
            if rows > 1 or sign not in ("", ",", ";"):
                cause = f"{token[0]!r} seems to count the moves: number them as in '1. 4 4 2. 5'"
                raise self._error(token.start(), cause, is_at_start=True)
            self.guesses.append(
                f"the {first} and {token[0]} that open the rows were read as moves, "
                "but could count them"
            )

    def say(self, guess: str) -> None:
        if guess not in self.guesses:
            self.guesses.append(guess)
