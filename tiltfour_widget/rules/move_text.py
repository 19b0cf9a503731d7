"""Read a list of moves."""

import re
from collections.abc import Iterable
from itertools import takewhile
from typing import TypeVar

from .terms import Move
from .text import advise_quotes, error_at, plain, tidy

T = TypeVar("T")

MOVE_FORMS = "a move is a column from 1 to 7, L or R"
OPENS_TAG = re.compile(r'\s*+\[ *+\w++ *+"')

_RESULT = r"(?<!\S)(?:1-0|0-1|1/2-1/2|½-½|\*)"
_MOVE = r"left|right|[1-7lr]"
_TOKEN = re.compile(
    rf"(?P<result>{_RESULT}\s*\Z)"
    r"|(?P<gap>[\s,;-])"
    r"|(?<![0-9])(?P<number>[0-9]{1,2})(?:\.+|…)(?=\s*\S)"
    rf"|(?P<move>{_MOVE})"
    r"|(?P<full_stop>\.\s*\Z)",
    re.IGNORECASE,
)
_OPENS_WITH_MOVES = re.compile(rf"\W*(?:[0-9]{{1,2}}\.|(?:{_MOVE})++\b(?!'))", re.IGNORECASE)
_MOVES_ONLY = re.compile(rf"(?:{_MOVE}|[,;.-])++", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]{2,}")
_TILTS = re.compile(r"(?:left|right|l|r)++", re.IGNORECASE)


def listed_moves(moves: str | bytes | Iterable[T], plies_before: int = 0) -> Iterable[Move | T]:
    """A `moves` argument, which is text or a list."""
    if isinstance(moves, str | bytes):
        return read_moves(moves, plies_before)
    if not isinstance(moves, Iterable):
        kind = type(moves).__name__
        raise TypeError(f"moves must be text or a list, not {kind}{advise_quotes(moves)}")
    return moves


def read_moves(text: str | bytes, plies_before: int = 0) -> list[Move]:
    """The moves in `text`, legal or not. Move numbers may count on from `plies_before`."""
    text = plain(tidy(text))
    moves: list[Move] = []
    index = skip_title(text)
    while index < len(text):
        token = next_token(text, index)
        check_number(token, len(moves), plies_before)
        if token["move"]:
            moves.append(Move(token["move"][0].upper()))
        index = token.end()
    return moves


def next_token(text: str, index: int) -> re.Match[str]:
    """A `move`, a move `number`, or something that may stand between or after moves."""
    token = _TOKEN.match(text, index)
    if not token:
        raise error_at(text, index, _why_no_move(text, index))
    return token


def check_number(token: re.Match[str], played: int, plies_before: int) -> None:
    """Keeps "4. 5. 3" from losing moves in silence."""
    expected = (plies_before + played) // 2 + 1
    if token["number"] and int(token["number"]) not in (expected, played // 2 + 1, played + 1):
        cause = f"{token[0]!r} reads as a move number, but this is move {expected}"
        raise error_at(token.string, token.start(), cause)


def _why_no_move(text: str, index: int) -> str:
    if text[index] == "0":
        return "there is no column 0: columns count from 1"
    if text[index] in "89":
        return f"there is no column {text[index]}: columns run from 1 to 7"
    word = _WORD.match(text, index, index + 20)
    return f"{word[0] if word else text[index]!r} is not a move: {MOVE_FORMS}"


def skip_title(text: str) -> int:
    """Where the moves start: after any lines of words that stand above them."""
    start = 0
    *lines_above, _ = text.rstrip().split("\n")
    for line in lines_above:
        if line.strip() and not _is_title(line):
            break
        start += len(line) + 1
    return start


def _is_title(line: str) -> bool:
    # A line that holds moves is never a title, so a typing slip in it is reported.
    has_words = any(not _TILTS.fullmatch(word) for word in _WORD.findall(line))
    is_game = _OPENS_WITH_MOVES.match(line) or _ends_in_moves(line) or "{" in line
    return has_words and not is_game and not OPENS_TAG.match(line)


def _ends_in_moves(line: str) -> bool:
    """True of "Opening: 4 4 5", and not of "Game 12"."""
    last_words = takewhile(_MOVES_ONLY.fullmatch, reversed(line.replace(":", " ").split()))
    return len(re.findall(_MOVE, " ".join(last_words), re.IGNORECASE)) >= 3
