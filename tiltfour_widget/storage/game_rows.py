"""A `Record` as a row of the table `games`."""

import sqlite3
from collections.abc import Sequence
from dataclasses import fields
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


def put_game(database: sqlite3.Connection, old: Record | None, new: Record | None) -> bool:
    """Says whether anything has changed."""
    if old == new:
        return False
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
    return True
