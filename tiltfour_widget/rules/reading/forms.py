"""First recognise which form a text has, then let that form's reader account for all of it."""

from collections.abc import Callable
from typing import Any, NamedTuple

from ..errors import IllegalMoveError, NotationError, summarise, warn
from ..move_text import variant_for
from ..terms import Variant
from ..text import MAX_TEXT_LENGTH, tidy
from . import (
    data,
    flat_boards,
    game_files,
    grids,
    links,
    move_lists,
    move_rows,
    scored_lines,
    table_headers,
    tables,
)
from .source import Options, Reading, Source


class Form(NamedTuple):
    """`recognise` changes nothing. If it finds the form, `read` gets what it found."""

    recognise: Callable[[Source], Any]
    read: Callable[[Source, Any], list[Reading]]


# The first that fits is the only one tried, so its error is the real cause.
FORMS = {
    "moves and nothing else": Form(move_lists.recognise_bare, move_lists.read),
    "game file": Form(game_files.recognise, game_files.read),
    "JSON, list or array": Form(data.recognise, data.read),
    "moves with comments": Form(game_files.recognise_comments, game_files.read),
    "board in one row": Form(flat_boards.recognise, flat_boards.read),
    "table": Form(table_headers.recognise, tables.read),
    "grid": Form(grids.recognise, grids.read),
    "link": Form(links.recognise, links.read),
    "moves and a value": Form(scored_lines.recognise, scored_lines.read),
    "numbered rows": Form(move_rows.recognise_numbered_rows, move_rows.read_numbered_rows),
    "names and moves": Form(move_lists.recognise_turns, move_lists.read_turns),
    "column letters": Form(move_lists.recognise_letters, move_lists.read_letters),
    "moves": Form(lambda source: True, move_lists.read),
}


def read_one(text: str | bytes, variant: Variant | str | None, first_column: int) -> Reading:
    """For the `parse` methods: it checks their arguments, and warns of each guess."""
    reading = as_one(read_text(text, Options.checked(variant_for(text, variant), first_column)))
    warn(reading.guesses)
    return reading


def read_text(text: str | bytes, options: Options, limit: int = MAX_TEXT_LENGTH) -> list[Reading]:
    """One game or more."""
    try:
        tidied = tidy(text, limit)
    except NotationError as error:
        if not isinstance(text, bytes) or len(text) > limit or b"\0" in text:
            raise
        return _read_windows_text(text, options, error)
    return _read(Source(tidied, options, _read))


def _read_windows_text(text: bytes, options: Options, error: NotationError) -> list[Reading]:
    try:
        readings = read_text(text.decode("cp1252"), options, len(text))
    except (UnicodeDecodeError, NotationError, IllegalMoveError):
        raise error from None
    for reading in readings:
        reading.guesses.append("the text is not UTF-8, so it was read as Windows-1252")
    return readings


def _read(source: Source) -> list[Reading]:
    form, found = next((form, it) for form in FORMS.values() if (it := form.recognise(source)))
    readings, left_out = form.read(source, found), source.left_out
    if not readings:
        raise NotationError("the text holds no board and no moves")
    shared = summarise(left_out.guesses)
    for reading in (*readings, *readings[0].parts):
        variant = reading.start.variant
        if left_out.variant not in (None, variant):
            raise NotationError(f"the board is {variant}, but the variant is {left_out.variant}")
        if left_out.mention_classic and variant is Variant.TILT and not source.stated_variant:
            reading.guesses.append(
                "a title speaks of the classic game, but this was read as Tilt Four"
            )
        reading.guesses[:0] = shared
    return readings


def as_several(readings: list[Reading]) -> list[Reading]:
    """For a caller who expects many: lines that could be one game or several are several."""
    return readings[0].parts or readings


def as_one(readings: list[Reading], advice: str = "Game.load_all reads them all") -> Reading:
    if readings[1:]:
        raise NotationError(
            f"the text holds {len(readings):,} games, and several cannot be read as one: {advice}"
        )
    return readings[0]
