"""A position a line with its value: `moves score`, as in Pons's sets, or `moves result plies`."""

import re

from ...rules.terms import Variant
from ..common import titles
from ..common.source import Reading, Source, located
from ..text import Line

_GAP = r"\"?[ \t,;]{1,9}+\"?"
SCORED_LINE = re.compile(
    rf"\s*+\"?(?P<moves>[0-9LR]{{1,60}}+|-){_GAP}"
    rf"(?P<value>(?P<result>win|loss|draw)(?:{_GAP}(?P<plies>[0-9]{{1,2}}))?"
    r"|(?P<score>[+-]?[0-9]{1,2}))\"?[\s,;]*+(?:#.*)?",
    re.IGNORECASE,
)
_HIGHEST_SCORE = 18
# Shorter than this, the digits are as likely to be moves typed in groups.
_FEWEST_MOVES, _FEWEST_CLASSIC_MOVES = 7, 5


def recognise(source: Source) -> dict[Line, re.Match[str]] | None:
    found = {}
    for line in source.filled_lines:
        if match := SCORED_LINE.fullmatch(line.text):
            found[line] = match
        elif not titles.is_prose(line.text):
            return None
    if len(found) > 1 and all(len(each["moves"]) > 2 for each in found.values()):
        return found  # no game is wrapped in this shape
    return found if any(_is_surely_scored(source, each) for each in found.values()) else None


def _is_surely_scored(source: Source, line: re.Match[str]) -> bool:
    if line["result"]:
        return True
    score, count = line["score"], len(line["moves"])
    if not line["moves"].isdigit() or abs(int(score)) > _HIGHEST_SCORE:
        return False
    fewest = _FEWEST_CLASSIC_MOVES if source.variant is Variant.CLASSIC else _FEWEST_MOVES
    cannot_be_moves = re.search("[-+089]", score) and source.options.columns.first
    return count >= (2 if cannot_be_moves else fewest)


def read(source: Source, found: dict[Line, re.Match[str]]) -> list[Reading]:
    for line in source.filled_lines:
        if line not in found:
            source.left_out.leave_out(line)
    return [_read_line(source, line, match) for line, match in found.items()]


def _read_line(source: Source, line: Line, match: re.Match[str]) -> Reading:
    is_scored = bool(match["score"])
    variant = source.stated_variant or (Variant.CLASSIC if is_scored else source.variant)
    with located(f"line {line.number}"):
        reading = source.read_part(match["moves"], variant)
    reading.tags["Score" if is_scored else "Value"] = match["value"]
    if is_scored:
        game = "" if source.stated_variant else ", and the game as classic"
        reading.guesses.append(f"the last number was read as a score, not as a move{game}")
    return reading
