"""Games with tags, comments or variations, one after another."""

import re
from collections.abc import Iterator
from itertools import islice

from ...rules.errors import NotationError
from ...rules.position import Position
from ...rules.terms import Variant
from ..common import titles
from ..common.blocks import is_title
from ..common.scanner import Columns
from ..common.source import Reading, Source
from ..common.trees import TreeReader, skip_space, unescape
from ..game_writer import FORMAT_TAG, FORMAT_VERSION, OWN_TAGS, START_TAG, TAG_NAME, VARIANT_TAG
from ..text import MOST_LINES, Line, each_line, error_at
from . import grids

# The value is in straight quotes with escapes, or in any other quotes. A variant needs none.
_TAG = re.compile(
    rf'\[ *+({TAG_NAME}) *+(?:"((?:[^"\\\n]|\\.)*+)"'
    r"|[\"'\u00ab\u00bb\u2018-\u201f\uff02]([^\]\n]*?)[\"'\u00ab\u00bb\u2018-\u201f\uff02]"
    r"|(?<=variant)[:= ]*+(\w++)|(?<=variant )(\w++)) {0,99}\]",
    re.IGNORECASE,
)
_TAGS_THAT_MAY_MATTER = ("position", "fen", "board", "setup", "moves", "opening")


def recognise(source: Source) -> bool:
    """A tag opens a line, with no brace or list above it."""
    for line in islice(each_line(source.text), MOST_LINES):
        tag = titles.tag_in(line.text)
        if tag and not line.text[: tag.start()].strip() and re.match(r"\[ *[A-Za-z]", tag[0]):
            return True
        if "{" in line.text:
            break
    return False


def recognise_comments(source: Source) -> bool:
    return "{" in source.text


def read(source: Source, _: bool) -> Iterator[Reading]:
    """A game at a time, as a library's export may be long."""
    text = source.text
    lines = (line for line in each_line(text) if not titles.is_blank(line.text))
    index, line = 0, next(lines, None)
    while True:
        while line and (line.end <= index or (line.start >= index and _is_title(line))):
            if line.end > index:
                source.left_out.leave_out(line, is_above=not index)
            line = next(lines, None)
        if not line:
            return
        reading, index = _read_game(source, skip_space(text, max(index, line.start)))
        yield reading


def _is_title(line: Line) -> bool:
    return "{" not in line.text and not titles.tag_in(line.text) and is_title(line)


def _read_game(source: Source, index: int) -> tuple[Reading, int]:
    tags, places, index = _read_tags(source, index)
    is_ours = tags.pop(FORMAT_TAG, None) is not None
    start = Position(source.variant)
    guesses: list[str] = []
    for name in VARIANT_TAG, START_TAG:
        if name in tags:
            try:
                start = _start_from(
                    source, name, tags.pop(name), start, VARIANT_TAG in places, guesses
                )
            except NotationError as error:
                raise error_at(source.text, places[name], f"in the {name} tag, {error}") from None
    for name, value in () if is_ours else tags.items():
        names_classic = titles.mentions_classic(value) and start.variant is Variant.TILT
        is_unsettled = names_classic and not (VARIANT_TAG in places or source.stated_variant)
        if (
            is_unsettled
            or name.lower() in _TAGS_THAT_MAY_MATTER
            or titles.could_change_a_game(name)
        ):
            guesses.append(
                f"the tag {name:.40} was kept as text: only Variant and Start set the board"
            )
    columns = Columns() if is_ours else source.options.columns
    reader = TreeReader(
        source.original, source.text, start, columns, is_ours=is_ours, has_tags=bool(places)
    )
    index = reader.read(index, len(source.text))
    reading = reader.reading()
    if not (places or reading.main_line) and re.search(r"\d", reading.comments.get("", "")):
        guesses.append("all that is in the braces was read as a comment, so the board is empty")
    reading.tags |= tags
    reading.guesses[:0] = guesses
    return reading, index


def _read_tags(source: Source, index: int) -> tuple[dict[str, str], dict[str, int], int]:
    text = source.text
    tags: dict[str, str] = {}
    places: dict[str, int] = {}
    while text.startswith("[", index := skip_space(text, index)):
        tag = _TAG.match(source.original, index) or _TAG.match(text, index)
        if not tag:
            raise error_at(text, index, 'a tag looks like [Name "value"]')
        name = OWN_TAGS.get(tag[1].lower(), tag[1])
        if name in tags:
            raise error_at(text, index, f"the tag {name:.40} is given twice")
        tags[name], places[name], index = unescape(tag[tag.lastindex or 0]), index, tag.end()
        if name == FORMAT_TAG and tags[name] != str(FORMAT_VERSION):
            cause = f"this release reads format {FORMAT_VERSION}, not {tags[name]!r:.20}"
            raise error_at(text, places[name], f"{cause}: a newer Tilt Four may open it")
    return tags, places, index


def _start_from(
    source: Source, tag: str, value: str, empty: Position, has_variant: bool, guesses: list[str]
) -> Position:
    if tag == VARIANT_TAG:
        return Position(titles.variant_called(value))
    board = Source(value, source.options, source.read)
    if not (found := grids.recognise(board)):
        raise NotationError("a position must be written as str(position) writes it")
    reading, *others = grids.read(board, found)
    start = reading.start
    if others:
        raise NotationError("there are several boards")
    if has_variant and start.variant is not empty.variant:
        raise NotationError(f"the board is {start.variant}, but the variant is {empty.variant}")
    guesses += board.left_out.guesses + reading.guesses
    return start
