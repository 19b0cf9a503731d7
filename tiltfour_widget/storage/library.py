"""Every game that a person has played or annotated."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Literal, TypeVar

from .database import FILE_ERRORS, Database, connect, migrate, trouble
from .game_rows import COLUMNS, SELECT, get_game, put_game, record_from
from .record import Help, Record, new_id
from .unfinished import FOLDER, unfinished_games
from .watchers import Watchers

T = TypeVar("T")
Change = Callable[[Record | None], Record | None]
Order = Literal["date", "play"]

_ORDERS = {"date": "began DESC, rowid DESC", "play": "played DESC"}

_watchers: Watchers["Library"] = Watchers()


class Library:
    """Never raises over its file. While that fails it works on a copy in memory, explains in
    `problem`, and tries the file again at each change and each `refresh`.

    Any thread may use it. In conditions, SQL is the caller's own and all else goes in `values`.
    """

    def __init__(self, database: Database) -> None:
        self.move_to(database)

    def move_to(self, database: Database) -> None:
        self._database, self.path = database, database.path
        self._copy: sqlite3.Connection | None = None
        # By id, each game that has changed in the copy alone, as it was before.
        self._unsaved: dict[str, Record | None] = {}
        self._followed: dict[str, Record | None] = {}  # as this library last saw them
        self.follows_all = False  # set it while a list of games is on show
        self.cause: str | None = None  # of the `problem`
        self._old_files: list[Path] = []
        self._take_in_old_files()

    @property
    def problem(self) -> str | None:
        kept = "You can play on. This widget keeps your games, and saves them when it can."
        own = self.cause and f"Games are not being saved: {self.cause}. {kept}"
        return own or self._database.problem

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method when another `Library` here changes a game that this one has opened."""
        _watchers.add(self, method)

    def get(self, id: str) -> Record | None:
        """If the file cannot be read just now, the game as it last was."""
        with self._database.lock:
            record = self.read(lambda database: get_game(database, id), self._followed.get(id))
            self._followed[id] = record
            return record

    def find(
        self,
        condition: str = "NOT is_deleted",
        values: Sequence[object] = (),
        order: Order = "date",
        limit: int = -1,
        offset: int = 0,
    ) -> list[Record]:
        """The latest first: by when they began, or by when they last changed."""
        query = f"{SELECT} WHERE {condition} ORDER BY {_ORDERS[order]} LIMIT ? OFFSET ?"
        return [*map(record_from, self.query_many(query, len(COLUMNS), [*values, limit, offset]))]

    def latest(self, condition: str, values: Sequence[object] = ()) -> Record | None:
        """Of those that are not deleted, the one that changed last."""
        return next(iter(self.find(f"NOT is_deleted AND ({condition})", values, "play", 1)), None)

    def query(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        return self.read(lambda database: database.execute(query, values).fetchall(), [])

    def query_many(self, query: str, columns: int, values: Sequence[object] = ()) -> list[Any]:
        """The rows come as one, since after each row sqlite3 waits behind any busy thread."""
        names = ", ".join(f"c{number}" for number in range(columns))
        as_one = f"SELECT json_group_array(json_array({names})) FROM found"
        found = self.query(f"WITH found ({names}) AS ({query}) {as_one}", values)
        return list(json.loads(found[0][0])) if found else []

    def note_help(self, id: str, help: Help) -> None:
        self.update(id, lambda stored: stored and stored.with_help(help))

    def update(self, id: str, change: Change) -> Record | None:
        return self.update_all({id: change})[0]

    def update_all(self, changes: dict[str, Change]) -> list[Record | None]:
        """In one transaction, give each `change` the game with its id, and store what it returns.

        None removes the game for good. A record with another id is stored beside it.
        A change may be called twice.
        """

        def carry_out(database: sqlite3.Connection) -> list[Record | None]:
            results = []
            for id, change in changes.items():
                results.append(new := change(old := get_game(database, id)))
                if new and new.id != id:
                    id, old = new.id, None
                if put_game(database, old, new) and database is self._copy:
                    self._unsaved.setdefault(id, old)
            return results

        with self._database.lock:
            results = self.write(carry_out)
            for id, new in zip(changes, results, strict=True):
                self._followed[new.id if new else id] = new
        _watchers.tell(
            lambda other: (
                other is not self
                and other.path == self.path
                and (other.follows_all or any(id in other._followed for id in changes))
            )
        )
        return results

    def add(self, records: Iterable[Record]) -> None:
        """Those whose ids are taken are left out."""
        self.update_all({each.id: _unless_there(each) for each in records})

    def read(self, action: Callable[[sqlite3.Connection], T], nothing: T) -> T:
        with self._database.lock:
            if self._copy:
                return action(self._copy)
            try:
                with self._database.transaction(writing=False) as database:
                    return action(database) if database else nothing
            except FILE_ERRORS as error:
                self._explain(error)
                return nothing

    def write(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """Change games through `update`. Of changes to other tables, the file never gets those
        made while it fails."""
        with self._database.lock:
            try:
                with self._database.transaction(writing=True) as database:
                    assert database
                    self._catch_up(database)
                    result = action(database)
            except FILE_ERRORS as error:
                self._explain(error)
                self._copy = self._copy or self._copy_of_file()
                return action(self._copy)
            self._copy, self._unsaved, self.cause = None, {}, None
            while self._old_files:
                with suppress(OSError):
                    self._old_files.pop().unlink()
            return result

    def refresh(self) -> None:
        """Write what is still unsaved."""
        if self._copy:
            self.write(lambda _: None)
        else:
            self.cause = None  # until a read fails again

    def _catch_up(self, database: sqlite3.Connection) -> None:
        for id, old in self._unsaved.items():
            assert self._copy
            new, stored = get_game(self._copy, id), get_game(database, id)
            if stored == old:
                put_game(database, stored, new)
            elif new and new != stored:  # it has changed elsewhere too, so both are kept
                put_game(database, None, replace(new, id=new_id()))

    def _copy_of_file(self) -> sqlite3.Connection:
        copy = connect(":memory:")
        with suppress(*FILE_ERRORS), self._database.transaction(writing=False) as database:
            if database:
                database.backup(copy)
                return copy
        migrate(copy := connect(":memory:"), 0)
        for record in self._followed.values():
            put_game(copy, None, record)
        return copy

    def _take_in_old_files(self) -> None:
        """They are removed once the file has their games."""
        if games := unfinished_games(self.path.with_name(FOLDER)):
            self._old_files = [*games]
            self.add(games.values())

    def _explain(self, error: Exception) -> None:
        self.cause = f"{self._database.name} {trouble(error)}"


def _unless_there(record: Record) -> Change:
    return lambda stored: stored or record
