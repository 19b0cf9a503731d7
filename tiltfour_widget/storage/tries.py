"""The first try at each rated puzzle."""

from typing import Literal, NamedTuple, get_args

from ..rules.position import Position
from .cards import card_name
from .library import Library

Grade = Literal["failed", "hinted", "solved"]


class Try(NamedTuple):
    """The fields are the table's columns. They hold the puzzle, which a release may drop."""

    position: str
    length: int  # of the win; 0 for a defence
    answers: str
    themes: str  # with commas between
    rating: int
    grade: Grade
    tried: str  # as `record.stamp` writes it


_COLUMNS = ", ".join(Try._fields)
_IS_SOUND = (
    f"grade IN {get_args(Grade)} AND rating BETWEEN 1 AND 9999 AND typeof(themes) = 'text' "
    "AND datetime(tried) IS NOT NULL"
)


def keep_try(library: Library, first: Try) -> None:
    """If another widget was quicker, its try stays."""
    insert = f"INSERT OR IGNORE INTO tries (card, {_COLUMNS}) VALUES (?{', ?' * len(first)})"
    values = [card_name(Position.parse(first.position)), *first]
    library.write(lambda database: database.execute(insert, values))


def tried_cards(library: Library) -> set[str]:
    return {card for (card,) in library.query_many("SELECT card FROM tries", 1, [])}


def latest_tries(library: Library, limit: int) -> list[Try]:
    """The oldest first."""
    query = (
        f"SELECT {_COLUMNS} FROM tries WHERE {_IS_SOUND} ORDER BY tried DESC, rowid DESC LIMIT ?"
    )
    return [Try(*row) for row in reversed(library.query(query, [limit]))]
