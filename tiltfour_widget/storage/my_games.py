"""The library as rows."""

import datetime
import warnings
from functools import cached_property
from typing import NamedTuple

from ..players.rival import RIVAL, rating_in
from ..rules.game import Game
from ..rules.position import Position
from ..rules.terms import Variant
from ..support.pickling import stored
from ..support.rows import Records
from .location import data_folder, has_visitors
from .record import Record, opponent_name
from .store import Store

_EMPTY_BOARDS = {str(variant): str(Position(variant)) for variant in Variant}


class _Columns(NamedTuple):
    date: datetime.datetime  # when it began, in UTC
    kind: str
    variant: str
    coral: str | None
    gold: str | None
    side: str | None  # yours, if just one was
    opponent: str | None  # a character's id, or a bot's name
    result: str
    start: str | None  # a position's text, unless it is the empty board
    moves: str
    help: str
    has_notes: bool


@stored
class GameRow(_Columns):
    """`game` is no column: it is read on first use, so that a long list comes quickly."""

    _record: Record

    @cached_property
    def game(self) -> Game:
        if self._record.is_damaged:
            raise ValueError(f"{self._record.label} is damaged")
        game = self._record.game()
        game.tags |= self._record.resignation_tags()
        return game


def my_games() -> Records[GameRow]:
    """Every game that you have played, annotated or imported, the newest first."""
    if has_visitors():
        raise RuntimeError("in a served app each visitor has their own games: use `widget.game`")
    store = Store(data_folder())
    if store.is_loading:
        raise RuntimeError("your games are still loading from this browser: run the cell again")
    records = store.library.find()
    if store.cause and (store.library.is_partial or not records):
        raise OSError(f"your games cannot be read: {store.cause}")
    if store.cause:
        warnings.warn(f"these may not be all your games: {store.cause}", stacklevel=2)
    rows = []
    for record in records:
        if record.is_plausible:
            rows.append(_row(record))
        else:
            warnings.warn(f"{record.label} is damaged, and is left out", stacklevel=2)
    return Records(rows)


def _row(record: Record) -> GameRow:
    opponent = RIVAL if rating_in(record.opponent) else record.opponent
    row = GameRow(
        record.date,
        record.kind,
        record.variant,
        record.coral or None,
        record.gold or None,
        record.side or None,
        (opponent_name(opponent) if ":" in opponent else opponent) or None,
        record.result,
        None if record.start == _EMPTY_BOARDS[record.variant] else record.start,
        record.moves,
        record.help,
        bool(record.notes),
    )
    row._record = record
    return row
