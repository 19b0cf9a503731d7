"""The lines around a game or a board, which are left out only if they can hold nothing of it."""

import re
from collections.abc import Iterable

from ...rules.errors import NotationError
from ...rules.terms import Variant
from ..text import MOST_LINES, Line
from .cells import KNOWN, symbol_of
from .statements import HOW_TO_SAY_TILTS, LONGEST_STATEMENT, NOTHING, Said, said_in, without_starter

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\b\.?"
_DAY = r"(?:[12][0-9]|3[01]|0?[1-9])"
_YEAR = r"(?:19|20)[0-9]{2}"
# 2026-12-25, 25/12/26, 3rd of March, Mar 3, a year alone, or a time of day.
_DATE = re.compile(
    rf"(?<![\w./-])(?:{_YEAR}(?P<a>[-/.]){_DAY}(?P=a){_DAY}T?"
    rf"|{_DAY}(?P<b>[-/.]){_DAY}(?P=b)(?:{_YEAR}|[0-9]{{2}})"
    rf"|{_DAY}(?:st|nd|rd|th|\.)?[ -](?:of )?{_MONTH}(?:,?[ -](?:{_YEAR}|[0-9]{{2}}\b))?"
    rf"|{_MONTH} {_DAY}(?:st|nd|rd|th)?\b(?! [0-9]\b)|{_YEAR}\b)(?![-/.]?[0-9](?![0-9]:))"
    r"|(?<![0-9])[0-2]?[0-9]:[0-5][0-9](?::[0-5][0-9](?:\.[0-9]{1,9})?)?(?![0-9])"
    r"(?: ?[ap]m\b|Z\b|[+-][01][0-9]:?[0-5][0-9])?",
    re.IGNORECASE,
)
# A number that names the thing, as in "Game 12" or "Connect 4".
_COUNT = re.compile(
    r"(?:\b(?:game|round|puzzle|problem|exercise|lesson|example|diagram|figure|table|page|board"
    r"|match|week|day|level|part|step|no|connect|turn|ply|row|after move|player)\.?[ -]?#?"
    r"|#|\bwinner: ?|\bout ?\[)[0-9]{1,2}"
    r"(?:(?: of |/)[0-9]{1,2})?\b(?![ ,;-]{1,2}[0-9]\b)"
    r"|\b[0-9]{1,2}(?:st|nd|rd|th)\b|\b[67] ?[x\u00d7] ?[67]\b|\b4[ -]in[ -]a[ -]row"
    r"|\bresult: ?(?:1-0|0-1|1/2-1/2)|\(1 ?(?:-|to) ?7\)",
    re.IGNORECASE,
)
_DISCS = r"[\u25c9-\u25cf\u26aa\u26ab\U0001f534\U0001f535\U0001f7e0-\U0001f7eb]"
# A number that is no part of a word, a lone L or R, or a run of discs.
_COULD_BE_CONTENT = re.compile(
    rf"(?<![^\W\d]{{2}})(?<!\d)\d[\d ,;-]{{0,20}}|\d{{3}}|(?<![\w'.])[LR]\b(?![.'])|{_DISCS}{{3}}"
    r"|(?<![\w.])(?=[.XOCG]{0,6}[XOCG])(?=[XOCG]{0,6}\.)[.XOCG]{7}"
)
_NUMBER_WORD = r"(?:one|two|three|(?<!tilt.)(?<!connect.)four(?!.in.a)|five|six|seven)"
_MOVE_WORD = re.compile(rf"\b(?:left|right|{_NUMBER_WORD})\b", re.IGNORECASE)
_TILT_WORD = re.compile(r"(?<![^\W_])(?:tilt(?![ _-]?(?:four|4\b))|rotat)[a-z]*+", re.IGNORECASE)
_TURN_WORD = re.compile(r"start|first|second|last|next|turn|\bmove|\bplay|\bgo", re.IGNORECASE)
# Words that change a game wherever they stand, and that no reader obeys.
_UNOBEYED = re.compile(
    r"(?<![^\W_])(?:und(?:o|oes|id|one)|t(?:ake|akes|ook)[ -]?back|pass(?:e[sd])?|skip(?:s|ped)?"
    r"|flip(?:s|ped)?|mirror(?:ed)?|transposed|reversed|zero(?:based|indexed)?"
    rf"|{_NUMBER_WORD}\W{{1,3}}{_NUMBER_WORD})(?![^\W_])",
    re.IGNORECASE,
)
_SETTINGS = ("start", "first", "starter", "firstplayer", "startingplayer", "firstcolumn")
# The start of a tag, as in [Event "Club"] or [Variant classic].
_TAG = re.compile(r"\[ {0,9}(?:\w{1,99} {0,9}[\"']|(?:variant|start|tiltfour)\b[ :=]{1,9}\w)", re.I)
_VARIANT = re.compile(r"\W{0,4}variant\W{0,3}[:=,;\t]\W{0,4}(\w[\w -]{0,40}?)\W{0,9}", re.I)
_CLASSIC = re.compile(r"\bclassic\b|\bconnect[ _-]?(?:four|4|x)\b", re.IGNORECASE)
_TWO_LETTERS = re.compile(r"[^\W\d_]{2,}")
_TILTS = re.compile(r"(?:left|right|l|r)++", re.IGNORECASE)
_RULE = re.compile(r"\s*+(?:(?:```|~~~)\w*+|[=*_~#-]{3,}+|#|sep=.|(?:\w++ ?= ?)?[\"']{3})?[\s,;]*+")


def is_blank(line: str) -> bool:
    """Or an underline, a code fence or a spreadsheet's empty row."""
    return bool(_RULE.fullmatch(line))


def has_words(line: str) -> bool:
    return any(not _TILTS.fullmatch(word) for word in _TWO_LETTERS.findall(line))


def without_dates(line: str) -> str:
    return _DATE.sub(" ", line)


def is_date(line: str) -> bool:
    rest = without_dates(line)
    return rest != line and not any(map(str.isalnum, rest))


def is_comment(line: str) -> bool:
    return line.lstrip().startswith(("#", "//", "%"))


def is_prose(line: str) -> bool:
    return (
        has_words(line) or is_date(line) or is_comment(line) or bool(_COUNT.fullmatch(line.strip()))
    )


def tag_in(line: str) -> re.Match[str] | None:
    return _TAG.search(line)


def doubts_about_names(kind: str, names: Iterable[str]) -> list[str]:
    """For the keys or columns that a reader does not obey."""
    return [
        f"the {kind} {name!r:.40} does not change how the game was read"
        for name in names
        if could_change_a_game(name)
    ]


def could_change_a_game(name: str) -> bool:
    is_setting = re.sub(r"[\W_]", "", name.lower()) in _SETTINGS
    return is_setting or bool(re.search("tilt|rotat", name, re.I) or _UNOBEYED.search(name))


def mentions_classic(text: str) -> bool:
    return bool(_CLASSIC.search(text))


def variant_called(name: str) -> Variant:
    name = name.strip().lower()
    try:
        return Variant("classic" if _CLASSIC.fullmatch(name) else name.removesuffix(" four"))
    except ValueError as error:
        raise NotationError(f"{error!s:.120}") from None


class Titles:
    """Takes the lines that a reader leaves out, and keeps what they say or put in doubt."""

    def __init__(self) -> None:
        self.guesses: list[str] = []
        self.variant: Variant | None = None  # as a line such as "Variant: classic" states it
        self.mention_classic = False
        self.said = NOTHING
        self.about_tilts: Line | None = None  # the first that speaks of them, and was not read
        self.about_turns: dict[str, int] = {}  # likewise the line's number, by a symbol in it

    def leave_out(self, line: Line, is_above: bool = True) -> None:
        """A line that bears on the whole text."""
        self.said = self.said.and_also(self.take(line, is_above))

    def take(self, line: Line, is_above: bool) -> Said:
        """Note what the line puts in doubt, and return its words on the turn and the tilts."""
        if is_blank(line.text):
            return NOTHING
        if tag_in(line.text):
            raise NotationError(f"line {line.number}: tags go above moves, on lines of their own")
        if stated := _VARIANT.fullmatch(line.text):
            self._take_variant(line, stated[1])
            return NOTHING
        said, rest = said_in(line.text)
        unread = without_starter(rest[:LONGEST_STATEMENT])
        if said.tilts and has_words(unread):  # "tilts: both used"
            raise unread_tilts(line)
        if _TURN_WORD.search(unread):
            for symbol in KNOWN.intersection(map(symbol_of, re.findall(r"\w+|\S", unread))):
                self.about_turns.setdefault(symbol, line.number)
        self.mention_classic |= mentions_classic(rest)
        rest = _COUNT.sub(" ", without_dates(rest))
        if found := _TILT_WORD.search(rest):
            self.about_tilts = self.about_tilts or line
        found = found or _COULD_BE_CONTENT.search(rest) or _UNOBEYED.search(rest)
        if found := found or (None if is_above else _MOVE_WORD.search(rest)):
            self.doubt(line, found[0].strip(" ,;-"))
        return said

    def _take_variant(self, line: Line, name: str) -> None:
        try:
            variant = variant_called(name)
        except NotationError as error:
            self.guesses.append(f"line {line.number} was left out, as {error}")
            return
        if self.variant not in (None, variant):
            raise NotationError(f"line {line.number}: the text names both variants")
        self.variant = variant

    def for_part(self, said: Said) -> "Titles":
        """For a board within a string, of which these lines speak, and `said` too."""
        part = Titles()
        part.said, part.about_turns = self.said.and_also(said), dict(self.about_turns)
        return part

    def forget_the_turn(self) -> None:
        """For a text of several boards, which one line on the turn cannot speak for."""
        if self.said.movers:
            self.guesses.append("the words on the turn were left out: the boards decide")
            self.said = self.said._replace(movers=frozenset())

    def doubt(self, line: Line, part: str) -> None:
        if len(self.guesses) == MOST_LINES:
            raise NotationError(f"the text has more titles than the limit of {MOST_LINES:,}")
        self.guesses.append(
            f"line {line.number} was left out as a title or a note, "
            f"though {part!r:.40} in it could be moves or discs, or say something about them"
        )


def unread_tilts(line: Line) -> NotationError:
    return NotationError(f"line {line.number} speaks of tilts in other words: {HOW_TO_SAY_TILTS}")
