"""Every game that a person has played or annotated."""

import json
import sqlite3
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, Literal, TypeVar

from .database import Database
from .games_table import COLUMNS, SELECT, get_game, record_from, save_game
from .record import Help, Record
from .saver import Saver, Watchers

T = TypeVar("T")
Order = Literal["date", "play"]

_ORDERS = {"date": "began DESC, rowid DESC", "play": "played DESC"}

_watchers: Watchers["Library"] = Watchers()


class Library:
    """Never raises over its file, but explains in `problem`.

    Any thread may use it. In conditions, SQL is the caller's own and all else goes in `values`.
    """

    def __init__(self, database: Database) -> None:
        self.move_to(database)

    def move_to(self, database: Database) -> None:
        self._saver, self.path = Saver.of(database), database.path
        self._followed: set[str] = set()  # the games that this library has opened
        self.follows_all = False  # set it while a list of games is on show

    @property
    def cause(self) -> str | None:
        """Of the `problem`."""
        return self._saver.cause

    @property
    def is_partial(self) -> bool:
        """Whether it has only the games that were open when the file became unreadable."""
        return bool(self.cause) and self._saver.is_partial

    @property
    def problem(self) -> str | None:
        return self._saver.problem

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method when another `Library` here changes a game that this one has opened."""
        _watchers.add(self, method)

    def get(self, id: str, sound: Record | None = None) -> Record | None:
        """None if it has gone, or is damaged. If it equals `sound`, it is not replayed to check."""
        record = self._read(id)
        return record if record and (record == sound or not record.is_damaged) else None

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

    def with_ids(self, ids: Sequence[str]) -> list[Record]:
        """For a few hundred at most."""
        return self.find(f"id IN ({', '.join('?' * len(ids))})", ids)

    def latest(self, condition: str, values: Sequence[object] = ()) -> Record | None:
        """Of those that are neither deleted nor damaged, the one that changed last."""
        skipped = 0
        while found := self.find(f"NOT is_deleted AND ({condition})", values, "play", 1, skipped):
            if not found[0].is_damaged:
                return found[0]
            skipped += 1
        return None

    def read(self, action: Callable[[sqlite3.Connection], T], nothing: T) -> T:
        """In one transaction. It gives `nothing` if there is no file yet."""
        return self._saver.read(action, nothing)

    def query(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        return self.read(lambda database: database.execute(query, values).fetchall(), [])

    def query_many(self, query: str, columns: int, values: Sequence[object] = ()) -> list[Any]:
        """The rows come as one, since after each row sqlite3 waits behind any busy thread."""
        names = [f"c{number}" for number in range(columns)]
        # Damage can turn text into a blob, which JSON cannot hold.
        cells = (f"iif(typeof({each}) = 'blob', CAST({each} AS TEXT), {each})" for each in names)
        as_one = f"SELECT json_group_array(json_array({', '.join(cells)})) FROM found"
        found = self.query(f"WITH found ({', '.join(names)}) AS ({query}) {as_one}", values)
        return list(json.loads(found[0][0])) if found else []

    def save(self, old: Record | None, new: Record | None) -> Record | None:
        """Replace the game as it was read, and overwrite nothing else: see `save_game`."""
        return new if old == new else self.save_all([(old, new)])[0]

    def save_all(
        self, changes: Iterable[tuple[Record | None, Record | None]]
    ) -> list[Record | None]:
        """As `save`, in one transaction."""
        if not (changes := [*changes]):
            return []
        ids = [game.id for old, new in changes if (game := old or new)]
        with self._saver.lock:
            saved = self._saver.write(
                lambda database: [save_game(database, *each) for each in changes]
            )
            for id, record in zip(ids, saved, strict=True):
                self._follow(record.id if record else id, record)
        _watchers.tell(
            lambda other: (
                other is not self
                and other.path == self.path
                and (other.follows_all or not other._followed.isdisjoint(ids))
            )
        )
        return saved

    def update(self, id: str, change: Callable[[Record], Record | None]) -> Record | None:
        """Read a game, and save what `change` makes of it. None if it has gone."""
        stored = self._read(id)
        return stored and self.save(stored, change(stored))

    def note_help(self, id: str, help: Help) -> None:
        self.update(id, lambda stored: stored.with_help(help))

    def add(self, records: Iterable[Record]) -> None:
        """Those whose ids are taken are left out."""
        records = [*records]
        new = self._saver.read(
            lambda database: [each for each in records if not get_game(database, each.id)], records
        )
        self.save_all((None, each) for each in new)

    def write(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """For other tables than `games`. The action may be called again, on any thread."""
        return self._saver.write(action)

    def _read(self, id: str) -> Record | None:
        with self._saver.lock:
            record = self._saver.read(lambda database: get_game(database, id), None)
            self._follow(id, record)
        return record

    def _follow(self, id: str, record: Record | None) -> None:
        self._followed.add(id)
        if record:
            self._saver.last_seen[id] = partial(save_game, old=None, new=record)
        else:
            self._saver.last_seen.pop(id, None)
