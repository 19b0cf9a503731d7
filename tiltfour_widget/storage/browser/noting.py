"""Notes which rows change in a database, and makes an entry of them."""

import sqlite3

from ..schema import SCHEMA_VERSION
from .entry import FORMAT, Change, Entry
from .merging import REVIEW_TABLES, moves_of
from .tables import Key, tables

_EVENTS = {"INSERT": ["new"], "UPDATE": ["old", "new"], "DELETE": ["old"]}


def start_noting(database: sqlite3.Connection) -> None:
    database.execute("PRAGMA temp_store = MEMORY")
    database.execute("PRAGMA recursive_triggers = ON")  # or REPLACE removes a row unnoted
    slots = [f"c{number}" for number in range(max(len(each.types) for each in tables().values()))]
    database.execute(f"CREATE TEMP TABLE noted (name, age, {', '.join(slots)})")
    for name, columns, _ in tables().values():
        insert = f"INSERT INTO noted (name, age, {', '.join(slots[: len(columns)])})"
        for event, ages in _EVENTS.items():
            notes = "".join(
                f"{insert} VALUES ('{name}', '{age}', {age}.{f', {age}.'.join(columns)});"
                for age in ages
            )
            trigger = f"TEMP TRIGGER note_{event}_{name} AFTER {event} ON main.{name}"
            database.execute(f"CREATE {trigger} BEGIN {notes} END")


def forget_noted(database: sqlite3.Connection) -> None:
    database.execute("DELETE FROM noted")


def take_noted(database: sqlite3.Connection) -> Entry | None:
    """One change for each row that is not as it was."""
    noted: dict[tuple[str, Key], Change] = {}
    for name, age, *values in database.execute("SELECT * FROM noted ORDER BY rowid"):
        table = tables()[name]
        row = table.row_from(values)
        first = Change(name, row if age == "old" else None, None)
        noted.setdefault((name, table.key_of(row)), first).new = row if age == "new" else None
    forget_noted(database)
    changes = sorted((each for each in noted.values() if each.old != each.new), key=_order)
    games = {each.new["game"] for each in changes if each.table in REVIEW_TABLES and each.new}
    reviewed = {id: moves_of(database, id) for id in sorted(games)}
    return Entry(FORMAT, SCHEMA_VERSION, changes, reviewed) if changes else None


def _order(change: Change) -> tuple[bool, int]:
    """Games come before their reviews, and in the order in which they were played."""
    if change.table != "games":
        return True, 0
    return False, change.new["played"] if change.new else 0
