"""Finds the lines that hold moves, among a text's titles and labels."""

import re
from dataclasses import dataclass, field

from ..text import Line
from . import titles
from .scanner import ENDINGS, kinds_in

# "Moves:", "**Move list**:", or "Opening" before a number.
_MOVES_LABEL = re.compile(
    r"\W{0,4}(?:the )?(?:moves?(?: ?(?:list|history|played|so far))?|opening|sequence|history)"
    r"(?: ?\([^()]{0,30}\))?\**(?: ?[:=]\**|(?<!move)(?= {1,9}[\"']?[0-9]{1,60}\b(?! [a-z]{2})))",
    re.IGNORECASE,
)
# "Game 1:", but not the "14:" of a time.
_ANY_LABEL = re.compile(r"[^{}\n]{2,100}?(?::(?![0-9]{2}\b)|=)\**")
# These two tell moves with a slip in them from a title: "4 4 x 5", "Mvoes 4 4 5".
_OPENS_WITH_MOVES = re.compile(
    r"[\s\"'(]*+(?:[0-9]{1,2}\.|(?:left|right|[1-7lr])++\b(?![':]))", re.I
)
_ENDS_IN_MOVES = re.compile(r"(?<!\S)(?:[1-7LR][ ,;-]{0,3}){3,60}[.\s]{0,9}\Z")
_RESTARTS = re.compile(r"\s*+1[.)](?!\.)")
_GROUPS = re.compile(r"[0-9LR\s,;\"'-]*+", re.IGNORECASE)
# Labels of numbers that are not the game, such as "Legal moves: 1 2 3".
_OTHER_LIST = re.compile(r"\b(?:legal|valid|available|possible|best|scores?|values?)\b", re.I)
_SAYS_TILT = re.compile("tilt", re.IGNORECASE)
_LINES_AHEAD = 60  # more than a game has moves
_FEWEST_IN_A_LIST = 3  # so that "Score: 2 1" is none


@dataclass
class Block:
    """The lines of one game, less their labels."""

    lines: list[Line] = field(default_factory=list)
    is_labelled: bool = False
    guesses: list[str] = field(default_factory=list)

    @property
    def span(self) -> tuple[int, int]:
        return self.lines[0].start, self.lines[-1].end


def blocks_in(lines: list[Line], left_out: titles.Titles) -> list[Block]:
    """Each game in a text of move lists. A title, a label, a result or a "1." starts the next."""
    filled = [line for line in lines if not titles.is_blank(line.text)]
    found = [_moves_in(line, is_alone=len(filled) == 1) for line in filled]
    kinds = [(each and kinds_in(each.text)) or [] for each in found]
    blocks: list[Block] = []
    is_open = False
    for index, (line, moves) in enumerate(zip(filled, found, strict=True)):
        is_labelled = moves is not None and moves.start > line.start
        is_heading = bool(moves and not blocks) and _could_be_heading(index, filled, found, kinds)
        is_list = ":" in line.text and kinds[index].count("move") > 1 and not is_labelled
        is_list |= kinds[index][:1] == ["move"] and "filler" in kinds[index]
        if is_heading and not is_list and kinds[index].count("move") < _FEWEST_IN_A_LIST:
            if "move" in kinds[index]:
                left_out.doubt(line, line.text.strip())
            moves = None
        elif not moves:
            left_out.leave_out(line, is_above=not blocks)
        if moves and (is_labelled or not is_open or _RESTARTS.match(moves.text)):
            blocks.append(Block(is_labelled=is_labelled))
        if moves:
            blocks[-1].lines.append(moves)
            blocks[-1].guesses += _doubts(line, moves, is_heading, len(filled) > 1)
        is_open = bool(moves) and not any(kind in ENDINGS for kind in kinds[index])
    for block in blocks:
        if not block.lines[1:] and _is_uneven(block.lines[0].text):
            block.guesses.append(
                "all the numbers were read as the moves of one game, though one of them could be "
                "a score, a count or another game"
            )
    if filled and not blocks:  # so that the error names a word that is no move
        return [Block([filled[-1]])]
    return blocks


def _could_be_heading(
    index: int, lines: list[Line], found: list[Line | None], kinds: list[list[str]]
) -> bool:
    """Moves in words above moves in another style, as "Column 4", or their count: "Moves: 2"."""
    moves, below = found[index], range(index + 1, min(index + _LINES_AHEAD, len(lines)))
    if not moves or not kinds[index] or _is_bare(lines[index]):
        return False
    if moves.start > lines[index].start:
        return moves.text.strip() == str(sum(kinds[each].count("move") for each in below))
    is_named = "name" in kinds[index]
    return any(
        found[each] and (_is_bare(lines[each]) or (not is_named and "name" in kinds[each]))
        for each in below
    )


def _is_uneven(line: str) -> bool:
    """Moves may be typed in groups of one size, and any other numbers are suspect."""
    *sizes, last = [len(each) for each in re.findall(r"[0-9][0-9LR]*", line, re.I)] or [0]
    if not sizes or not _GROUPS.fullmatch(line) or re.search(r"\s(?:1-0|0-1)\s*\Z", line):
        return False
    if len(sizes) == 1 and sizes[0] < last:
        return True
    is_long = max(*sizes, last) > 2
    is_short_tail = len(sizes) == 1 and last <= 2
    is_ragged = len(set(sizes)) > 1 or last > sizes[0]
    return is_long and (is_ragged or is_short_tail or bool(re.search(r"[,;]", line)))


def only(blocks: list[Block], text: str) -> str:
    """The text with spaces for all but the blocks' lines, so that errors keep their places."""
    pieces, index = [], 0
    for line in (line for block in blocks for line in block.lines):
        pieces += [re.sub(".", " ", text[index : line.start]), line.text]
        index = line.end
    return "".join([*pieces, re.sub(".", " ", text[index:])])


def is_title(line: Line) -> bool:
    """Whether a line above a game's tags or moves is meant as neither."""
    moves = _moves_in(line, is_alone=False)
    if moves and titles.has_words(line.text) and (kinds := kinds_in(line.text)):
        return kinds.count("move") < 2 and "number" not in kinds
    return not moves


def _is_bare(line: Line) -> bool:
    return not titles.has_words(line.text)


def _moves_in(line: Line, is_alone: bool) -> Line | None:
    """The part of a line that is meant as moves, even if it has a slip in it."""
    text = line.text
    kinds = kinds_in(text)
    if titles.is_date(text):
        could_be_moves = kinds and "number" not in kinds and "listed" not in kinds
        return line if could_be_moves and not re.search("[089]", text) else None
    if kinds is not None and ("move" in kinds or "resigns" in kinds or _is_bare(line)):
        return line
    if kinds and _SAYS_TILT.search(text):
        return line
    if label := _MOVES_LABEL.match(text):
        return _after(line, label.end()) if text[label.end() :].strip() else None
    if not titles.is_prose(text):
        return line
    if titles.is_comment(text) or not titles.has_words(text) or _OTHER_LIST.search(text):
        return None
    if (label := _ANY_LABEL.match(text)) and titles.has_words(label[0]):
        rest = text[label.end() :]
        kinds = [] if titles.is_date(rest) else kinds_in(rest) or []
        if kinds.count("move") >= (1 if is_alone or "number" in kinds else _FEWEST_IN_A_LIST):
            return _after(line, label.end())
    undated = titles.without_dates(text)
    is_meant = _OPENS_WITH_MOVES.match(undated) or _ENDS_IN_MOVES.search(undated[-250:])
    return line if is_meant else None


def _after(line: Line, length: int) -> Line:
    return Line(line.number, line.start + length, line.text[length:])


def _doubts(line: Line, moves: Line, is_heading: bool, has_others: bool) -> list[str]:
    place = "the first line" if line.number == 1 else f"line {line.number}"
    label = line.text[: moves.start - line.start]
    if titles.is_date(line.text):
        return [f"{place} may be a date, but was read as moves"]
    if is_heading:
        return [f"{place} holds moves, unless it is a title or a score: it was read as moves"]
    if label and has_others and not _MOVES_LABEL.match(line.text) and "game" not in label.lower():
        return [f"what follows {label.strip()!r:.40} in {place} was read as moves"]
    return []
