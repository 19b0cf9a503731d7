"""The table `games`: a `Record` as a row, and the one way to save it."""

import hashlib
import sqlite3
from collections.abc import Sequence
from dataclasses import fields, replace
from typing import Any

from .record import Record

COLUMNS = [each.name for each in fields(Record)]
_FLAGS = [each.name for each in fields(Record) if each.type is bool]
# One flipped bit can make a blob of a text.
_READ = [each if each in _FLAGS else f"CAST({each} AS TEXT)" for each in COLUMNS]
SELECT = f"SELECT {', '.join(_READ)} FROM games"
_LAST_PLAYED = "(SELECT coalesce(max(played), 0) FROM games)"


def record_from(row: Sequence[Any]) -> Record:
    values = dict(zip(COLUMNS, row, strict=True))
    for name in _FLAGS:
        values[name] = bool(values[name])
    return Record(**values)


def get_game(database: sqlite3.Connection, id: str) -> Record | None:
    row = database.execute(f"{SELECT} WHERE id = ?", [id]).fetchone()
    return record_from(row) if row else None


def save_game(
    database: sqlite3.Connection, old: Record | None, new: Record | None
) -> Record | None:
    """Compare and swap: `new` replaces the `old` that it was made from, or else both are kept.

    With no `old` it adds a game, and with no `new` it removes one. It returns the game as stored.

    The result depends only on the table and the arguments, as browser tabs that replay one log
    must agree. So a copy's id follows from its game's, and later saves find the copy by that.
    """
    game = new or old
    assert game
    if get_game(database, game.id) == old:
        return _put(database, old, new)
    versions, free_id = _versions(database, game.id)
    base = next((each for each in versions if _is_same_game(each, old)), None)
    same = next((each for each in versions if _is_same_game(each, new)), None)
    if not new:
        return _put(database, base, None)
    if base and (base is same or not same or base.id == game.id):
        return _put(database, base, _with_flags(base, old, new))
    if same:  # the same change has been made elsewhere, so no copy is needed
        _put(database, base, None)
        return _put(database, same, _with_flags(same, old, new))
    if not _is_same_game(new, old):
        return _put(database, None, replace(new, id=free_id))
    if versions:  # it has gone on since: it stays on offer and undeleted, but help is help
        return _put(database, versions[0], versions[0].with_help(*new.help.split()))
    return None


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


def _put(database: sqlite3.Connection, old: Record | None, new: Record | None) -> Record | None:
    if old == new:
        return new
    if new is None:
        assert old
        database.execute("DELETE FROM games WHERE id = ?", [old.id])
    elif old is None:
        insert = f"INSERT INTO games (played, {', '.join(COLUMNS)}) VALUES ({_LAST_PLAYED} + 1"
        database.execute(f"{insert}{', ?' * len(COLUMNS)})", [*vars(new).values()])
    else:
        # An index is written again if its column is named, even with the same value.
        changed = {name: each for name, each in vars(new).items() if each != getattr(old, name)}
        columns = ", ".join(f"{name} = ?" for name in changed)
        database.execute(f"UPDATE games SET {columns} WHERE id = ?", [*changed.values(), new.id])
        if changed.keys() & {"moves", "notes"}:
            to_the_top = f"UPDATE games SET played = {_LAST_PLAYED} + 1"
            database.execute(f"{to_the_top} WHERE id = ? AND played < {_LAST_PLAYED}", [new.id])
    return new
