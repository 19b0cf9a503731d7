"""Writes links to a site, which `forms/links.py` reads.

Each ends in a letter or a digit, and has nothing that a chat program takes for markup.
"""

import base64
import datetime
import zlib
from typing import NamedTuple

from ..rules.game import Game
from ..rules.position import HOLDER_WORDS, Position
from ..rules.terms import Variant
from .forms.links import EMPTY_COLUMN, LONGEST_NOTES, NOTES_OMITTED

_LONGEST_LINK = 2000  # a whole message in some chat programs


class GameLink(NamedTuple):
    address: str
    is_whole: bool  # else it has only the main line


def puzzles_link(site: str, date: datetime.date) -> str:
    return f"{site}#puzzles={date}"


def position_link(site: str, position: Position) -> str:
    return f"{site}#position={_board(position)}{_variant(position)}"


def game_link(site: str, game: Game) -> GameLink:
    start = game.start
    board = f"&start={_board(start)}" if start != Position(start.variant) else ""
    bare = f"{site}#game={game.moves}{board}{_variant(start)}"
    if game == Game(game.moves, start):
        return GameLink(bare if game.moves or board else position_link(site, start), True)
    if len(file := str(game).encode()) <= LONGEST_NOTES:
        notes = base64.b32encode(zlib.compress(file, 9)).decode().rstrip("=").lower()
        if len(whole := f"{bare}&notes={notes}") <= _LONGEST_LINK:
            return GameLink(whole, True)
    return GameLink(f"{bare}&notes={NOTES_OMITTED}", False)


def _board(position: Position) -> str:
    columns = ("".join(each).rstrip(".") for each in zip(*reversed(position.rows()), strict=True))
    discs = "-".join(each or EMPTY_COLUMN for each in columns)
    holders = HOLDER_WORDS[position.tilts]
    turn = "" if position.is_turn_implied else f"&turn={position.turn}"
    return f"{discs}&tilts={holders}{turn}" if position.variant is Variant.TILT else discs


def _variant(position: Position) -> str:
    return "" if position.variant is Variant.TILT else f"&variant={position.variant}"
