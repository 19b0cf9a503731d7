"""One transaction as the log stores it: the rows that it changed, in any table.

To change this, raise `FORMAT` and keep reading the old.
"""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

import msgspec

from ..database import NewerReleaseError, UnusableFileError, in_memory, migrate
from ..schema import SCHEMA_VERSION

Row = dict[str, Any]  # by column
Key = tuple[Any, ...]

FORMAT = 1
_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float}


class Change(msgspec.Struct):
    table: str
    old: Row | None  # as the tab that made the change had it
    new: Row | None


class _Versions(msgspec.Struct):
    format: int
    schema: int


class Entry(_Versions):
    changes: list[Change]
    reviewed: dict[str, str]  # by id, the moves of each game whose review is among the changes

    def text(self) -> str:
        return msgspec.json.encode(self).decode()


def read_entry(text: str) -> Entry:
    """With today's tables, whichever release wrote it. Raises `UnusableFileError`."""
    try:
        versions = msgspec.json.decode(text, type=_Versions)
        if versions.format > FORMAT or versions.schema > SCHEMA_VERSION:
            raise NewerReleaseError
        entry = msgspec.json.decode(text, type=Entry)
    except ValueError:
        raise UnusableFileError("is damaged") from None
    if min(entry.format, entry.schema) < 1 or not all(
        _fits(change, entry.schema) for change in entry.changes
    ):
        raise UnusableFileError("is damaged")
    if entry.schema == SCHEMA_VERSION:
        return entry
    old = _migrated([(each.table, each.old) for each in entry.changes], entry.schema)
    new = _migrated([(each.table, each.new) for each in entry.changes], entry.schema)
    changes = [Change(place[0], old.get(place), new.get(place)) for place in new | old]
    changed = [each for each in changes if each.old != each.new]
    return Entry(FORMAT, SCHEMA_VERSION, changed, entry.reviewed)


def _fits(change: Change, version: int) -> bool:
    table = tables(version).get(change.table)
    rows = [row for row in (change.old, change.new) if row is not None]
    return bool(table and all(map(table.fits, rows)) and len({*map(table.key_of, rows)}) == 1)


def _migrated(rows: list[tuple[str, Row | None]], version: int) -> dict[tuple[str, Key], Row]:
    """What the migrations make of a database that has only these rows."""
    with closing(in_memory(version)) as database:
        for name, row in rows:
            if row:
                tables(version)[name].put(database, row)
        migrate(database, version)
        return {
            (table.name, table.key_of(row)): row
            for table in tables().values()
            for row in table.rows(database)
        }


class TableSchema(NamedTuple):
    name: str
    types: dict[str, type]  # by column
    key: list[str]

    def key_of(self, row: Row) -> Key:
        return tuple(row[column] for column in self.key)

    def fits(self, row: Row) -> bool:
        return {column: type(value) for column, value in row.items()} == self.types

    def rows(self, database: sqlite3.Connection, where: str = "1", key: Key = ()) -> list[Row]:
        query = f"SELECT {', '.join(self.types)} FROM {self.name} WHERE {where}"
        return [self.row_from(values) for values in database.execute(query, key)]

    def row_from(self, values: Iterable[object]) -> Row:
        return dict(zip(self.types, values, strict=False))

    def get(self, database: sqlite3.Connection, key: Key) -> Row | None:
        return next(iter(self.rows(database, self._has_key, key)), None)

    def put(self, database: sqlite3.Connection, row: Row) -> None:
        """A row that is there already keeps its place."""
        values = ", ".join(f":{column}" for column in self.types)
        changes = ", ".join(f"{column} = :{column}" for column in self.types)
        insert = f"INSERT INTO {self.name} ({', '.join(self.types)}) VALUES ({values})"
        database.execute(f"{insert} ON CONFLICT DO UPDATE SET {changes}", row)

    def remove(self, database: sqlite3.Connection, key: Key) -> None:
        database.execute(f"DELETE FROM {self.name} WHERE {self._has_key}", key)

    @property
    def _has_key(self) -> str:
        return " AND ".join(f"{column} = ?" for column in self.key)


@cache
def tables(version: int = SCHEMA_VERSION) -> dict[str, TableSchema]:
    """A table's key is its primary key, or else its first column."""
    found = {}
    with closing(in_memory(version)) as database:
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            query = "SELECT name, type, pk FROM pragma_table_info(?)"
            columns = database.execute(query, [name]).fetchall()
            types = {column: _TYPES[kind] for column, kind, _ in columns}
            key = [column for column, _, is_key in columns if is_key]
            found[name] = TableSchema(name, types, key or [columns[0][0]])
    return found
