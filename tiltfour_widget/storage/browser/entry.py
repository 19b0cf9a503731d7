"""One transaction as the log stores it. To change this, raise `FORMAT` and keep reading the old."""

from contextlib import closing

import msgspec

from ..database import NewerReleaseError, UnusableFileError, migrate
from ..schema import SCHEMA_VERSION
from .tables import Key, Row, empty_database, tables

FORMAT = 1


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
    with closing(empty_database(version)) as database:
        for name, row in rows:
            if row:
                tables(version)[name].put(database, row)
        migrate(database, version)
        return {
            (table.name, table.key_of(row)): row
            for table in tables().values()
            for row in table.rows(database)
        }
