"""Applies an entry to rows that another tab may have changed first.

The result depends only on the rows and the entry, so tabs that read one log come to agree.
"""

import sqlite3

from ..games_table import COLUMNS, get_game, record_from, save_game
from ..record import Record
from .entry import Change, Entry
from .tables import Row, tables

REVIEW_TABLES = "reviews", "mistakes"
_SOLVED = 3  # the lowest mark that counts for a streak


def apply(database: sqlite3.Connection, entry: Entry) -> None:
    for change in entry.changes:
        if change.table == "games":
            save_game(database, _record(change.old), _record(change.new))
        elif not _is_of_another_game(database, change, entry):
            _merge_row(database, change)


def moves_of(database: sqlite3.Connection, id: str) -> str:
    game = get_game(database, id)
    return game.moves if game else ""


def _is_of_another_game(database: sqlite3.Connection, change: Change, entry: Entry) -> bool:
    """The game that was reviewed has become a copy, which will get a review of its own."""
    if change.table not in REVIEW_TABLES or not change.new:
        return False
    id = change.new["game"]
    return moves_of(database, id) != entry.reviewed.get(id)


def _merge_row(database: sqlite3.Connection, change: Change) -> None:
    table, new = tables()[change.table], change.new
    if not new:
        assert change.old
        if table.get(database, key := table.key_of(change.old)) == change.old:
            table.remove(database, key)
        return
    stored = table.get(database, table.key_of(new))
    if stored and stored != change.old:
        if table.name == "stars":
            new = max(stored, new, key=lambda star: star["clean"])
        elif table.name == "puzzles":
            new = _better_mark(stored, new)
    table.put(database, new)


def _better_mark(stored: Row, new: Row) -> Row:
    best = max(stored, new, key=lambda row: row["mark"])
    days = [row["marked_on"] for row in (stored, new) if row["mark"] >= _SOLVED]
    return best | {"marked_on": min(days, default=best["marked_on"])}


def _record(row: Row | None) -> Record | None:
    """Without `played`, which `save_game` counts afresh in the order of the log."""
    return record_from([row[column] for column in COLUMNS]) if row else None
