"""Every game that a person has played or annotated."""

import json
import sqlite3
from collections.abc import Callable, Hashable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, Literal, TypeVar

from .database import Database
from .game_rows import COLUMNS, SELECT, get_game, put_game, record_from
from .record import Help, Record
from .saver import Action, Saver
from .unfinished import FOLDER, unfinished_games
from .versions import merge_game
from .watchers import Watchers

T = TypeVar("T")
Change = Callable[[Record | None], Record | None]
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
        self._take_in_old_files()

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
        kept = "You can play on. Tilt Four keeps trying, and saves them when it can."
        own = self.cause and f"Games are not being saved: {self.cause}. {kept}"
        return own or self._saver.database.problem

    def watch(self, method: Callable[[], None]) -> None:
        """Call a method when another `Library` here changes a game that this one has opened."""
        _watchers.add(self, method)

    def get(self, id: str) -> Record | None:
        """None if it has gone, or is damaged."""
        with self._saver.lock:
            record = self._saver.read(lambda database: get_game(database, id), None)
            self._follow(id, record)
        return None if not record or record.is_damaged else record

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
        """Of those that are neither deleted nor damaged, the one that changed last."""
        skipped = 0
        while found := self.find(f"NOT is_deleted AND ({condition})", values, "play", 1, skipped):
            if not found[0].is_damaged:
                return found[0]
            skipped += 1
        return None

    def query(self, query: str, values: Sequence[object] = ()) -> list[Any]:
        return self._saver.read(lambda database: database.execute(query, values).fetchall(), [])

    def query_many(self, query: str, columns: int, values: Sequence[object] = ()) -> list[Any]:
        """The rows come as one, since after each row sqlite3 waits behind any busy thread."""
        names = [f"c{number}" for number in range(columns)]
        # Damage can turn text into a blob, which JSON cannot hold.
        cells = (f"iif(typeof({each}) = 'blob', CAST({each} AS TEXT), {each})" for each in names)
        as_one = f"SELECT json_group_array(json_array({', '.join(cells)})) FROM found"
        found = self.query(f"WITH found ({', '.join(names)}) AS ({query}) {as_one}", values)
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
        made: dict[str, tuple[Record | None, Record | None]] = {}  # by id: before and after

        def carry_out(database: sqlite3.Connection) -> list[Record | None]:
            results = []
            made.clear()
            for id, change in changes.items():
                results.append(new := change(old := get_game(database, id)))
                if new and new.id != id:
                    id, old = new.id, None
                put_game(database, old, new)
                made[id] = old, new
            return results

        def later() -> dict[Hashable, Action]:
            return {
                id: partial(_catch_up, self._saver, id, old)
                for id, (old, new) in made.items()
                if old != new
            }

        with self._saver.lock:
            results = self._saver.write(carry_out, later)
            for id, (_, new) in made.items():
                self._follow(id, new)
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

    def write(self, action: Callable[[sqlite3.Connection], T]) -> T:
        """For other tables than `games`. The action may be called again, on any thread."""
        return self._saver.write(action)

    def _follow(self, id: str, record: Record | None) -> None:
        self._followed.add(id)
        self._saver.last_seen[id] = partial(put_game, old=None, new=record)

    def _take_in_old_files(self) -> None:
        """They are removed once the file has their games."""
        if games := unfinished_games(self.path.with_name(FOLDER)):
            self.add(games.values())
            for path in () if self.cause else games:
                with suppress(OSError):
                    path.unlink()


def _catch_up(saver: Saver, id: str, old: Record | None, database: sqlite3.Connection) -> None:
    """Give the file a game as it is in the saver's copy."""
    new = saver.read(lambda copy: get_game(copy, id), None)
    if old != new:
        merge_game(database, old, new)


def _unless_there(record: Record) -> Change:
    return lambda stored: stored or record
