"""The rows of any table, by column name."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from functools import cache
from typing import Any, NamedTuple

from ..database import connect
from ..schema import MIGRATIONS, SCHEMA_VERSION

Row = dict[str, Any]
Key = tuple[Any, ...]

_TYPES = {"TEXT": str, "INTEGER": int, "REAL": float}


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


def empty_database(version: int) -> sqlite3.Connection:
    database = connect(":memory:")
    for migration in MIGRATIONS[:version]:
        for statement in migration:
            database.execute(statement)
    return database


@cache
def tables(version: int = SCHEMA_VERSION) -> dict[str, TableSchema]:
    """A table's key is its primary key, or else its first column."""
    found = {}
    with closing(empty_database(version)) as database:
        for (name,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'"):
            query = "SELECT name, type, pk FROM pragma_table_info(?)"
            columns = database.execute(query, [name]).fetchall()
            types = {column: _TYPES[kind] for column, kind, _ in columns}
            key = [column for column, _, is_key in columns if is_key]
            found[name] = TableSchema(name, types, key or [columns[0][0]])
    return found
