"""Applies an entry to rows that another tab may have changed first.

The result depends only on the rows and the entry, so tabs that read one log come to agree.
"""

import hashlib
import sqlite3
from dataclasses import replace

from ..game_rows import COLUMNS, get_game, put_game, record_from
from ..record import Record
from .entry import Change, Entry
from .tables import Row, tables

REVIEW_TABLES = "reviews", "mistakes"
_SOLVED = 3  # the lowest mark that counts for a streak


def apply(database: sqlite3.Connection, entry: Entry) -> None:
    for change in entry.changes:
        if change.table == "games":
            _merge_game(database, _record(change.old), _record(change.new))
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
    """Without `played`, which `put_game` counts afresh in the order of the log."""
    return record_from([row[column] for column in COLUMNS]) if row else None


def _merge_game(database: sqlite3.Connection, old: Record | None, new: Record | None) -> None:
    """A change goes to the version of the game that it was made to, or else becomes a copy."""
    game = new or old
    assert game
    if get_game(database, game.id) == old:
        put_game(database, old, new)
        return
    versions, free_id = _versions(database, game.id)
    base = next((each for each in versions if _is_same_game(each, old)), None)
    same = next((each for each in versions if _is_same_game(each, new)), None)
    if not new:
        put_game(database, base, None)
    elif base and (base is same or not same or base.id == game.id):
        put_game(database, base, _with_flags(base, old, new))
    elif same:  # the same change has been made elsewhere, so no copy is needed
        put_game(database, base, None)
        put_game(database, same, _with_flags(same, old, new))
    elif not _is_same_game(new, old):
        put_game(database, None, replace(new, id=free_id))
    elif versions:  # it has gone on since: it stays on offer and undeleted, but help is help
        put_game(database, versions[0], versions[0].with_help(*new.help.split()))


def _versions(database: sqlite3.Connection, id: str) -> tuple[list[Record], str]:
    """The game and its copies, and the id for one more. Each id follows from the one before."""
    first, copies, copy_id = get_game(database, id), [], _next_id(id)
    while copy := get_game(database, copy_id):
        copies.append(copy)
        copy_id = _next_id(copy_id)
    return ([first, *copies], copy_id) if first else (copies, id)


def _next_id(id: str) -> str:
    return hashlib.sha256(f"copy of {id}".encode()).hexdigest()[:16]


def _is_same_game(one: Record, other: Record | None) -> bool:
    """Moves, notes and players belong together, and are never merged one by one."""
    return other is not None and other == replace(
        one, id=other.id, help=other.help, is_offered=other.is_offered, is_deleted=other.is_deleted
    )


def _with_flags(stored: Record, old: Record | None, new: Record) -> Record:
    """`new` in the place of `stored`. A game that has gone on is no longer hidden or deleted."""
    merged = replace(new, id=stored.id).with_help(*stored.help.split())
    if old and _is_same_game(old, new):
        offered = stored if old.is_offered == new.is_offered else new
        deleted = stored if old.is_deleted == new.is_deleted else new
        return replace(merged, is_offered=offered.is_offered, is_deleted=deleted.is_deleted)
    return merged
