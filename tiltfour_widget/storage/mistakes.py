"""What the review of finished games has found."""

import sqlite3
from collections.abc import Sequence
from typing import Literal, NamedTuple, get_args

from ..rules.position import Position
from .cards import IS_DUE, card_name
from .library import Library
from .record import FINISHED, Record

Blunder = Literal["missed win", "allowed loss"]

_UNREVIEWED = f"{FINISHED} AND id NOT IN (SELECT game FROM reviews WHERE NOT is_outdated)"
# A row for each position, from the latest game or failed rated puzzle that has it.
_PUZZLES = (
    "(SELECT *, max(began) FROM (SELECT mistakes.*, began FROM mistakes JOIN games ON id = game "
    "WHERE NOT is_deleted UNION ALL SELECT '', card, position, '', "
    "iif(length, 'missed win', 'allowed loss'), length, answers, tried FROM tries "
    "WHERE grade = 'failed') GROUP BY card) LEFT JOIN cards USING (card)"
)
_IS_WANTED = f"(due IS NULL OR {IS_DUE})"


class MistakeRow(NamedTuple):
    """The fields are the table's columns. A rated puzzle has no `game`, and no move `played`."""

    game: str
    position: str
    played: str
    kind: Blunder
    length: int  # of the win that was missed or allowed, in the winner's moves
    answers: str  # every right first move

    @property
    def is_sound(self) -> bool:
        """Not damaged."""
        try:
            legal = {*Position.parse(self.position).legal_moves}
            is_known = self.kind in get_args(Blunder) and 0 <= self.length < 50
            return is_known and {*self.answers, *([self.played] if self.game else [])} <= legal
        except (ValueError, TypeError):
            return False


class GameReview(NamedTuple):
    game: str
    decisive: int  # the person's moves where it is proved that the choice mattered
    found: int  # those of them that kept the win or the draw
    mistakes: list[MistakeRow]


class ReviewCount(NamedTuple):
    total: int
    due: int
    wait: int | None  # the seconds until the next of the others is due


_COLUMNS = ", ".join(MistakeRow._fields)


def unreviewed(library: Library, limit: int) -> list[Record]:
    """The newest first."""
    return library.find(_UNREVIEWED, limit=limit)


def count_unreviewed(library: Library) -> int:
    return sum(row[0] for row in library.query(f"SELECT count(*) FROM games WHERE {_UNREVIEWED}"))


def keep_reviews(library: Library, reviews: Sequence[GameReview]) -> None:
    """Of two reviews of one game, the first stays, unless it is outdated."""

    def carry_out(database: sqlite3.Connection) -> None:
        add_review = (
            "INSERT INTO reviews (game, decisive, found) VALUES (?, ?, ?) ON CONFLICT (game) DO "
            "UPDATE SET decisive = excluded.decisive, found = excluded.found, is_outdated = 0 "
            "WHERE is_outdated"
        )
        add_mistake = f"INSERT OR IGNORE INTO mistakes (card, {_COLUMNS}) VALUES (?{', ?' * 6})"
        for game, decisive, found, mistakes in reviews:
            if database.execute(add_review, [game, decisive, found]).rowcount:
                rows = [(card_name(Position.parse(each.position)), *each) for each in mistakes]
                database.executemany(add_mistake, rows)

    library.write(carry_out)


def due_mistakes(library: Library, now: int, limit: int) -> list[MistakeRow]:
    """Those that have come back, and then the untried: the shortest, and of those the latest."""
    order = "due IS NULL, due, length, began DESC, card"
    query = f"SELECT {_COLUMNS} FROM {_PUZZLES} WHERE {_IS_WANTED} ORDER BY {order} LIMIT ?"
    return [MistakeRow(*row) for row in library.query(query, [now, limit])]


def standing(library: Library, now: int) -> ReviewCount:
    due, wait = f"count(CASE WHEN {_IS_WANTED} THEN 1 END)", f"CASE WHEN NOT {IS_DUE} THEN due END"
    rows = library.query(f"SELECT count(*), {due}, min({wait}) - ? FROM {_PUZZLES}", [now] * 3)
    return ReviewCount(*rows[0]) if rows else ReviewCount(0, 0, None)
