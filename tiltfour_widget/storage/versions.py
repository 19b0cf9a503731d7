"""Applies a change to a game that may have changed elsewhere first."""

import hashlib
import sqlite3
from dataclasses import replace

from .game_rows import get_game, put_game
from .record import Record


def merge_game(database: sqlite3.Connection, old: Record | None, new: Record | None) -> None:
    """A change goes to the version of the game that it was made to, or else becomes a copy."""
    game = new or old
    assert game
    if get_game(database, game.id) == old:
        put_game(database, old, new)
        return
    versions, free_id = _versions(database, game.id)
    base = next((each for each in versions if _is_same_game(each, old)), None)
    same = next((each for each in versions if _is_same_game(each, new)), None)
    if not new:
        put_game(database, base, None)
    elif base and (base is same or not same or base.id == game.id):
        put_game(database, base, _with_flags(base, old, new))
    elif same:  # the same change has been made elsewhere, so no copy is needed
        put_game(database, base, None)
        put_game(database, same, _with_flags(same, old, new))
    elif not _is_same_game(new, old):
        put_game(database, None, replace(new, id=free_id))
    elif versions:  # it has gone on since: it stays on offer and undeleted, but help is help
        put_game(database, versions[0], versions[0].with_help(*new.help.split()))


def _versions(database: sqlite3.Connection, id: str) -> tuple[list[Record], str]:
    """The game and its copies, and the id for one more. Each id follows from the one before."""
    first, copies, copy_id = get_game(database, id), [], _next_id(id)
    while copy := get_game(database, copy_id):
        copies.append(copy)
        copy_id = _next_id(copy_id)
    return ([first, *copies], copy_id) if first else (copies, id)


def _next_id(id: str) -> str:
    return hashlib.sha256(f"copy of {id}".encode()).hexdigest()[:16]


def _is_same_game(one: Record, other: Record | None) -> bool:
    """Moves, notes and players belong together, and are never merged one by one."""
    return other is not None and other == replace(
        one, id=other.id, help=other.help, is_offered=other.is_offered, is_deleted=other.is_deleted
    )


def _with_flags(stored: Record, old: Record | None, new: Record) -> Record:
    """`new` in the place of `stored`. A game that has gone on is no longer hidden or deleted."""
    merged = replace(new, id=stored.id).with_help(*stored.help.split())
    if old and _is_same_game(old, new):
        offered = stored if old.is_offered == new.is_offered else new
        deleted = stored if old.is_deleted == new.is_deleted else new
        return replace(merged, is_offered=offered.is_offered, is_deleted=deleted.is_deleted)
    return merged
