"""When each position that a person has tried as a puzzle should come back."""

import sqlite3
from collections.abc import Callable
from typing import Literal, NamedTuple, get_args

from ..rules.position import Position
from .library import Library

Stage = Literal["learning", "review", "relearning"]
Standing = Literal["new", "due", "learning", "known"]

# A try that lies further in the future than its wait is long shows that the clock was set back.
IS_DUE = "(due - tried <= abs(? - tried))"


class Card(NamedTuple):
    """The fields are the table's columns. Times are whole seconds since 1970, in UTC."""

    stage: Stage
    stability: float  # the days until the chance of solving it has fallen to 90%
    difficulty: float  # from 1 to 10
    tried: int
    due: int


_COLUMNS = ", ".join(Card._fields)
_IS_SOUND = (  # a damaged card starts afresh
    f"stage IN {get_args(Stage)} AND stability BETWEEN 1e-4 AND 1e6 "
    "AND difficulty BETWEEN 1 AND 10 AND tried BETWEEN 0 AND 1e10"
)


def card_name(position: Position) -> str:
    """A position and its mirror image are one puzzle."""
    return min(str(position), str(position.mirror()))


def waits(library: Library, now: int) -> dict[str, int]:
    """For every card, the seconds until it is due; 0 if it is."""
    query = f"SELECT card, (due - ?) * NOT {IS_DUE} FROM cards"
    return dict(library.query_many(query, 2, [now, now]))


def standings(library: Library, now: int, prefix: str) -> dict[str, Standing]:
    """Of the cards whose names begin so. One that is not listed is new."""
    standing = f"iif({IS_DUE}, 'due', iif(stage = 'review', 'known', 'learning'))"
    query = f"SELECT card, {standing} FROM cards WHERE card GLOB ? AND {_IS_SOUND}"
    return dict(library.query_many(query, 2, [now, f"{prefix}*"]))


def update_card(library: Library, name: str, change: Callable[[Card | None], Card]) -> Card:
    def carry_out(database: sqlite3.Connection) -> Card:
        query = f"SELECT {_COLUMNS} FROM cards WHERE card = ? AND {_IS_SOUND}"
        row = database.execute(query, [name]).fetchone()
        card = change(Card(*row) if row else None)
        insert = f"INSERT OR REPLACE INTO cards (card, {_COLUMNS}) VALUES (?{', ?' * len(card)})"
        database.execute(insert, [name, *card])
        return card

    return library.write(carry_out)
