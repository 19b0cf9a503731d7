"""Makes an entry of what changes in a database, and applies an entry to another."""

import sqlite3

from ..games_table import COLUMNS, get_game, record_from, save_game
from ..record import Record
from ..schema import SCHEMA_VERSION
from .entry import FORMAT, Change, Entry, Key, Row, tables

_EVENTS = {"INSERT": ["new"], "UPDATE": ["old", "new"], "DELETE": ["old"]}
_REVIEW_TABLES = "reviews", "mistakes"
_SOLVED = 3  # the lowest mark that counts for a streak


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
    games = {each.new["game"] for each in changes if each.table in _REVIEW_TABLES and each.new}
    reviewed = {id: _moves_of(database, id) for id in sorted(games)}
    return Entry(FORMAT, SCHEMA_VERSION, changes, reviewed) if changes else None


def _order(change: Change) -> tuple[bool, int]:
    """Games come before their reviews, and in the order in which they were played."""
    if change.table != "games":
        return True, 0
    return False, change.new["played"] if change.new else 0


def apply(database: sqlite3.Connection, entry: Entry) -> None:
    """To rows that another tab may have changed first.

    The result depends only on the rows and the entry, so tabs that read one log come to agree.
    """
    for change in entry.changes:
        if change.table == "games":
            save_game(database, _record(change.old), _record(change.new))
        elif not _is_of_another_game(database, change, entry):
            _merge_row(database, change)


def _moves_of(database: sqlite3.Connection, id: str) -> str:
    game = get_game(database, id)
    return game.moves if game else ""


def _is_of_another_game(database: sqlite3.Connection, change: Change, entry: Entry) -> bool:
    """The game that was reviewed has become a copy, which will get a review of its own."""
    if change.table not in _REVIEW_TABLES or not change.new:
        return False
    id = change.new["game"]
    return _moves_of(database, id) != entry.reviewed.get(id)


def _merge_row(database: sqlite3.Connection, change: Change) -> None:
    table, new = tables()[change.table], change.new
    if not new:
        assert change.old
        if table.get(database, key := table.key_of(change.old)) == change.old:
            table.remove(database, key)
        return
    stored = table.get(database, table.key_of(new))
    if stored and stored != change.old and table.name in BETTER_ROW:
        new = BETTER_ROW[table.name](stored, new)
    table.put(database, new)


def _better_star(stored: Row, new: Row) -> Row:
    return max(stored, new, key=lambda row: row["clean"])


def _better_mark(stored: Row, new: Row) -> Row:
    best = max(stored, new, key=lambda row: row["mark"])
    days = [row["marked_on"] for row in (stored, new) if row["mark"] >= _SOLVED]
    return best | {"marked_on": min(days, default=best["marked_on"])}


BETTER_ROW = {"stars": _better_star, "puzzles": _better_mark}


def _record(row: Row | None) -> Record | None:
    """Without `played`, which `save_game` counts afresh in the order of the log."""
    return record_from([row[column] for column in COLUMNS]) if row else None
