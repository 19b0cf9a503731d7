"""Plain lists of moves, with any titles and labels."""

import re
from itertools import groupby, pairwise

from ...rules.errors import IllegalMoveError, NotationError
from ...rules.position import Position
from ...rules.terms import Move
from ..common.blocks import Block, blocks_in, only
from ..common.source import Reading, Source
from ..common.trees import TreeReader
from ..text import Line, error_at

_LETTERS = re.compile(r"\s*+(?:[a-glr][ ,-]*+){2,}+\s*+|\s*+(?:[A-GLR][ ,-]++)++[A-GLR]\s*+")


def recognise_bare(source: Source) -> bool:
    """The usual text, which no other form need look at. 1s and 2s alone may be a full board."""
    return bool(re.fullmatch("[1-7LR]*", source.text) and source.text.strip("12"))


def read(source: Source, _: bool) -> list[Reading]:
    blocks = blocks_in(source.lines, source.left_out)
    if not blocks:
        return [Reading.of_moves((), source.variant)]
    _doubt_a_header(source, blocks[0].lines[0])
    text = only(blocks, source.text)
    if blocks[1:]:
        return [_read_block(source, text, block) for block in blocks]
    (block,) = blocks
    parts = _as_separate_games(source, text, block)
    try:
        whole = _read_block(source, text, block)
    except IllegalMoveError:
        if not parts:
            raise
        return parts
    if parts:
        count = f"{len(block.lines):,} lines of moves"
        whole.guesses.append(
            f"the {count} were read as one game that is wrapped, but could be one position a line"
        )
        for part in parts:
            part.guesses.append(
                f"the {count} were read as several positions, but could be one game that is wrapped"
            )
        whole.parts = parts
    return [whole]


def _read_block(source: Source, text: str, block: Block) -> Reading:
    reader = TreeReader(source.original, text, Position(source.variant), source.options.columns)
    start, end = block.span
    if text[(stop := reader.read(start, end)) : end].strip():
        raise error_at(text, len(text[:end]) - len(text[stop:end].lstrip()), "this is not a move")
    reading = reader.reading()
    reading.guesses += block.guesses
    return reading


def _as_separate_games(source: Source, text: str, block: Block) -> list[Reading]:
    """The paragraphs, or else the lines, if each of them is a game by itself."""
    if block.is_labelled or block.guesses or not block.lines[1:]:
        return []
    runs = groupby(enumerate(block.lines), lambda pair: pair[1].number - pair[0])
    pieces = [[line for _, line in run] for _, run in runs]
    if not pieces[1:]:
        pieces = [[line] for line in block.lines]
    try:
        parts = [_read_block(source, text, Block(piece)) for piece in pieces]
    except (NotationError, IllegalMoveError):
        return []
    lengths = {part.end.ply for part in parts}
    return parts if max(lengths) > 1 and min(lengths) else []


def _doubt_a_header(source: Source, first: Line) -> None:
    above = next((a for a, line in pairwise(source.filled_lines) if line == first), None)
    for mark in ",", ";", "\t", "  ":
        if above and 0 < _gaps(first, mark) <= _gaps(above, mark):
            source.left_out.guesses.append(
                f"line {above.number} could be a table's header, but names no column of moves, "
                "so every cell below it was read as moves"
            )


def _gaps(line: Line, mark: str) -> int:
    return sum(bool(cell.strip()) for cell in line.text.split(mark)) - 1


def recognise_letters(source: Source) -> Line | None:
    """Alone, as a word of a title could be made of the same letters."""
    if len(source.filled_lines) != 1:
        return None
    (line,) = source.filled_lines
    return line if _LETTERS.fullmatch(line.text) and re.search("[a-gA-G]", line.text) else None


def read_letters(source: Source, line: Line) -> list[Reading]:
    letters = re.findall("[A-Z]", line.text.upper())
    moves = (Move(each if each in "LR" else str(ord(each) - ord("A") + 1)) for each in letters)
    reading = Reading.of_moves(moves, source.variant)
    reading.guesses.append("the letters a to g were read as columns 1 to 7")
    return [reading]
