"""First recognise which form a text has, then let that form's reader account for all of it."""

import os
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from ..rules.errors import NotationError, UnknownFormError, summarise, warn
from ..rules.game import Game
from ..rules.terms import Color, Variant
from ..rules.tree import Node
from ..support.steps import Steps, finish
from .common import titles
from .common.source import ASSUMED_TILTS, Options, Reading, Source, check_count
from .forms import (
    data,
    flat_boards,
    game_files,
    grids,
    links,
    move_lists,
    scored_lines,
    tables,
)
from .moves import variant_for
from .text import MAX_TEXT_LENGTH, read_file, refuse_a_lesson, tidy

_FORMS_IN_WORDS = (
    "The forms that can be read are moves such as 4453L, a game file, a board of 6 or 7 rows, "
    "a list or an array, JSON, a table with a header, and a link"
)


class Form(NamedTuple):
    """`recognise` changes nothing. If it finds the form, `read` gets what it found."""

    recognise: Callable[[Source], Any]
    read: Callable[[Source, Any], Iterable[Reading]]


# The first that fits is the only one tried, so its error is the real cause.
FORMS = {
    "moves and nothing else": Form(move_lists.recognise_bare, move_lists.read),
    "game file": Form(game_files.recognise, game_files.read),
    "JSON, list or array": Form(data.recognise, data.read),
    "moves with comments": Form(game_files.recognise_comments, game_files.read),
    "board in one row": Form(flat_boards.recognise, flat_boards.read),
    "table": Form(tables.recognise, tables.read),
    "grid": Form(grids.recognise, grids.read),
    "link": Form(links.recognise, links.read),
    "moves and a value": Form(scored_lines.recognise, scored_lines.read),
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
    return finish(read_in_steps(text, options, limit))


def read_path(
    path: str | os.PathLike[str], options: Options, limit: int = MAX_TEXT_LENGTH
) -> list[Reading]:
    if isinstance(path, str) and links.is_link(path):  # nothing is fetched
        return read_text(path, options, limit)
    return finish(read_bytes(read_file(path, limit), options, limit))


def read_bytes(data: bytes, options: Options, limit: int) -> Steps[list[Reading]]:
    if not data.strip(b"\0\t\n\r \xef\xbb\xbf\xfe\xff"):  # as a failed export leaves it
        raise NotationError("the file is empty")
    return read_in_steps(data, options, limit)


def read_in_steps(text: str | bytes, options: Options, limit: int) -> Steps[list[Reading]]:
    left_out = titles.Titles()
    tidied = tidy(text, limit, left_out.guesses.extend)
    refuse_a_lesson(tidied)
    try:
        return (yield from _read(Source(tidied, options, _read_part, left_out=left_out)))
    except UnknownFormError as error:
        raise NotationError(f"{error}. {_FORMS_IN_WORDS}") from None


def _read_part(source: Source) -> list[Reading]:
    return finish(_read(source))


def _read(source: Source) -> Steps[list[Reading]]:
    form, found = next((form, it) for form in FORMS.values() if (it := form.recognise(source)))
    readings, left_out = [], source.left_out
    for reading in form.read(source, found):
        readings.append(reading)
        check_count(len(readings))
        yield None
    if not readings:
        raise UnknownFormError("the text holds no board and no moves")
    _check_words(left_out, readings)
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


def _check_words(left_out: titles.Titles, readings: list[Reading]) -> None:
    """What the lines around the games say of the tilts and the turn must be true of one of them."""
    if left_out.about_tilts and any(ASSUMED_TILTS in each.guesses for each in readings):
        raise titles.unread_tilts(left_out.about_tilts)
    said = left_out.said
    if not (said.tilts or said.movers):
        return
    positions = [
        at for each in readings for at in (each.start, each.end) if at.ply or at is each.end
    ]
    if said.tilts - {each.tilts for each in positions}:
        raise NotationError("the line on who holds a tilt does not fit the game beside it")
    if movers := (said.movers & set(Color)) - {each.turn for each in positions}:
        name = Color(min(movers)).label
        left_out.guesses.append(f"a line says that {name} is to move, but the game does not")


def as_several(readings: list[Reading]) -> list[Reading]:
    """For a caller who expects many: lines that could be one game or several are several."""
    return [*readings[0].parts] or readings


def as_one(readings: list[Reading], advice: str = "Game.load_all reads them all") -> Reading:
    if readings[1:]:
        raise NotationError(
            f"the text holds {len(readings):,} games, and several cannot be read as one: {advice}"
        )
    return readings[0]


def game_of(reading: Reading, kind: type[Game] = Game) -> Game:
    game = kind(tags=reading.tags)
    game.root = tree_of(reading)
    return game


def tree_of(reading: Reading) -> Node:
    nodes = {"": Node(reading.start)}

    def reach(line: str) -> Node:
        if line not in nodes:
            nodes[line] = reach(line[:-1]).play(line[-1])
        return nodes[line]

    for line in reading.main_line, *reading.variations:
        reach(line)
    for line, comment in reading.comments.items():
        nodes[line].comment = comment
    return nodes[""]
