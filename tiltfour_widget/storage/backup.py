"""All of a person's data as one file, and merging such a file into what is here.

The file is an `Entry` that adds every row, so it is checked and migrated as a browser's log is.
"""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

import msgspec

from ..notation.text import MAX_COLLECTION_LENGTH
from ..rules.errors import NotationError
from ..support.steps import Steps
from .browser.changes import BETTER_ROW
from .browser.entry import FORMAT, Change, Entry, Row, read_entry, tables
from .database import UnusableFileError
from .exchange import BATCH, Plan, adds_to
from .games_table import COLUMNS, record_from
from .library import Library
from .progress import PREVIEW_SETTING
from .record import Record, new_id
from .schema import SCHEMA_VERSION

_MARK = re.compile(rb'"backup"\s*:\s*"Tilt Four"')
# Of a row that is here and one that is restored, the one that stays. Reviews are left out, as they
# are made again from the games.
_MERGES: dict[str, Callable[[Row, Row], Row]] = {
    **BETTER_ROW,
    "steps": lambda *rows: max(rows, key=lambda row: row["is_done"]),
    "cards": lambda *rows: max(rows, key=lambda row: row["tried"]),
    "tries": lambda *rows: min(rows, key=lambda row: row["tried"]),
    "results": lambda *rows: max(rows, key=lambda row: row["time"]),
    "lesson_files": lambda here, _: here,
    "settings": lambda here, _: here,
}


def back_up(library: Library) -> bytes:
    def read(database: sqlite3.Connection) -> list[Change]:
        rows = (
            (name, row) for name in ("games", *_MERGES) for row in tables()[name].rows(database)
        )
        return [Change(name, None, row) for name, row in rows if tables()[name].fits(row)]

    entry = Entry(FORMAT, SCHEMA_VERSION, _without_secrets(library.read(read, [])), {})
    data = msgspec.json.encode({"backup": "Tilt Four", **msgspec.structs.asdict(entry)})
    if len(data) > MAX_COLLECTION_LENGTH:
        raise NotationError(f"a backup holds {MAX_COLLECTION_LENGTH:,} bytes: use Export list")
    return data


def _without_secrets(changes: list[Change]) -> list[Change]:
    """The other settings name services and hold their passwords. An online game has a token."""
    for each in changes:
        if each.new and each.new.get("kind") == "online":
            each.new["origin"] = ""
    rows = ((each, each.new or {}) for each in changes)
    return [
        each for each, row in rows if row and row.get("name", PREVIEW_SETTING) == PREVIEW_SETTING
    ]


def is_backup(data: bytes) -> bool:
    return b"{" in data[:9] and bool(_MARK.search(data))


def plan_restore(library: Library, data: bytes, progress: Callable[[int], None]) -> Steps[Plan]:
    """It changes nothing, and raises `NotationError` over a bad file."""
    try:
        changes = _without_secrets(read_entry(data.decode("utf-8-sig")).changes)
    except (UnusableFileError, UnicodeDecodeError) as error:
        cause = error if isinstance(error, UnusableFileError) else "is damaged"
        raise NotationError(f"the backup {cause}") from None
    others = [(each.table, each.new) for each in changes if each.new and each.table in _MERGES]

    def merge(database: sqlite3.Connection) -> None:
        for name, row in others:
            here = (table := tables()[name]).get(database, table.key_of(row))
            table.put(database, _MERGES[name](here, row) if here and table.fits(here) else row)

    plan, known = Plan(merge=merge), {each.id: each for each in library.find("true")}
    # A game that two devices went on with has a version from each, and they share its beginning.
    begun = defaultdict[tuple[str, str], list[Record]](list)
    for game in known.values():
        begun[game.began, game.start] += [game] * (game.kind != "imported")
    games = [each.new for each in changes if each.new and each.table == "games"]
    for number, row in enumerate(sorted(games, key=lambda row: row["played"])):
        record = record_from([row[column] for column in COLUMNS])
        if record != known.get(record.id) and record.is_damaged:
            plan.damaged += 1
        else:
            _place(record, begun[record.began, record.start], known, plan)
        if not number % BATCH:
            progress(number)
        yield None
    return plan


def _place(record: Record, versions: list[Record], known: dict[str, Record], plan: Plan) -> None:
    if (here := known.get(record.id)) != record:
        versions = [each for each in [here, *versions] if each and not each.is_damaged]
        if whole := next((each for each in versions if not adds_to(each, record)), None):
            record = replace(whole, is_deleted=record.is_deleted)
        elif earlier := next((each for each in versions if _goes_on(each, record)), None):
            is_deleted = earlier.is_deleted and record.is_deleted
            later = replace(record, id=earlier.id, is_deleted=is_deleted)
            plan.continued.append((earlier, later.with_help(*earlier.help.split())))
            return
        elif here and here.moves != record.moves:  # so it is a game of its own
            record = replace(record, id=new_id())
            plan.copies += 1
    plan.take(record, known)


def _goes_on(here: Record, other: Record) -> bool:
    """Whether the other has gone on from this game, and lacks nothing of it."""
    same_end = other.moves == here.moves if here.ending else other.moves.startswith(here.moves)
    return same_end and other.kind == here.kind and not adds_to(other, here)
