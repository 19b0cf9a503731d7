"""Builds an opening book, in as many sittings as it takes.

After a line with the variant, every attempt is appended to a journal, from which the next run
goes on: a book line without its key and with the nodes it took, or `moves ? seconds` for a position
given up after that long.
"""

import math
import os
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Executor
from contextlib import closing
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from ..engine.books import openings
from ..engine.engine import default_engine
from ..engine.limits import Limits
from ..notation.moves import read_moves
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..support.arguments import whole_number
from ..support.batch import as_they_finish, check_executor, stop_of_this_task
from ..support.steps import finish

COMPLETE_TO = {Variant.TILT: 3, Variant.CLASSIC: 4}
LARGEST_BYTES = 1_000_000

# Positions this early are all slow from an empty table, however few nodes they took in the build.
_KEPT_WHOLE = 6
_FIRST_TRY_SECONDS = 30.0
_EXTRA_SECONDS = 10.0
_BATCH = 512

# From the key that a position shares with its mirror image, to moves that reach one of them.
Level = dict[str, str]


class _Solved(NamedTuple):
    moves: str
    line: str
    nodes: int


def build_book(
    variant: Variant | str,
    path: str | os.PathLike[str],
    minutes: float | None = None,
    *,
    moves: str = "",
    plies: int | None = None,
    threads: int | None = None,
    executor: Executor | None = None,
    report: Callable[[str], None] = lambda _: None,
) -> int:
    """Write a book that is complete to `plies` after `moves`, and return how many it still lacks.

    With `minutes` it stops then, and uses any time left on deeper positions. `path` + ".journal"
    keeps the work for the next run, and `report` gets each of its lines.
    """
    variant, path, journal = Variant(variant), Path(path), Path(f"{os.fspath(path)}.journal")
    plies = COMPLETE_TO[variant] if plies is None else whole_number("plies", plies, 0)
    limits = Limits(threads=threads)
    check_executor(executor)
    if minutes is not None and not minutes >= 0:
        raise ValueError(f"minutes must be 0 or more, not {minutes}")
    if Position.from_moves(moves, variant).outcome:
        raise ValueError(f"the game is over after {moves!r}")
    if path.exists() and not journal.exists():
        raise ValueError(f"{path} would be replaced, as there is no {journal} to go on from")
    builder = BookBuilder(variant, journal, plies, "".join(read_moves(moves)))
    try:
        seconds = math.inf if minutes is None else 60 * minutes
        builder.build(seconds, report, limits.threads or (1 if executor else None), executor)
    finally:
        path.write_text(builder.text(), encoding="utf-8")
    return len(builder.missing())


class BookBuilder:
    def __init__(self, variant: Variant, journal: Path, plies: int, root: str = "") -> None:
        """`plies` is how far beyond `root` the book must be complete before it goes further."""
        self._variant, self._journal = variant, journal
        self._solved: dict[str, _Solved] = {}
        self._given_up: dict[str, float] = {}
        self._levels = [{min(openings.keys(self._position(root))): root}]
        for _ in range(plies):
            self._levels.append(self._successors(self._levels[-1]))
        self._resume()

    def _resume(self) -> None:
        text = self._journal.read_text(encoding="utf-8") if self._journal.exists() else ""
        whole = text[: text.rfind("\n") + 1]
        heading = f"# {self._variant}"
        for number, record in enumerate(whole.splitlines(), 1):
            try:
                if not record.startswith("#"):
                    self._note(record)
                elif record != heading:
                    raise ValueError(
                        f"it is the work on a {record[2:]} book, not a {self._variant} one"
                    )
            except ValueError as error:
                raise ValueError(f"{self._journal}, line {number}: {error}") from None
        if not whole or whole != text:  # the last run may have been cut off in mid-line
            self._journal.write_text(whole or f"{heading}\n", encoding="utf-8")

    def _note(self, record: str) -> None:
        name, *value, cost = record.split()
        moves = name.strip("-")
        keys = openings.keys(self._position(moves))
        if value == ["?"]:
            self._given_up[min(keys)] = float(cost)
        else:
            distance, best, best_in_mirror = value
            line = f"{keys[0]} {name} {int(distance)} {Move(best)} {Move(best_in_mirror)}"
            self._solved[min(keys)] = _Solved(moves, line, int(cost))

    def build(
        self,
        seconds: float,
        report: Callable[[str], None],
        threads: int | None = None,
        executor: Executor | None = None,
    ) -> None:
        """With no end to the `seconds`, it stops once the book is complete."""
        end = time.time() + seconds  # not a monotonic clock, which other machines do not share
        for batch in self._batches(beyond=seconds < math.inf):
            tasks = [
                partial(
                    _solve, self._variant, moves, self._known_after(moves), patience, end, threads
                )
                for moves, patience in batch
            ]
            with closing(as_they_finish(tasks, executor)) as finished:
                for record in filter(None, (record for _, record in finished)):
                    with self._journal.open("a", encoding="utf-8") as journal:
                        journal.write(record + "\n")
                    self._note(record)
                    report(record)
            if time.time() >= end:
                return

    def missing(self) -> Level:
        """What the complete levels lack, deepest first, as the others follow from those."""
        everything = (item for level in reversed(self._levels) for item in level.items())
        return {key: moves for key, moves in everything if key not in self._solved}

    def text(self) -> str:
        """The first plies, and then as many of the slowest positions beyond as fit."""
        solved = self._solved.values()
        kept, size = [], 0
        for each in sorted(solved, key=lambda each: (len(each.moves) > _KEPT_WHOLE, -each.nodes)):
            size += len(each.line) + 1
            if size <= LARGEST_BYTES:
                kept.append(each)
        kept.sort(key=lambda each: (len(each.moves), each.moves))
        return "".join(f"{each.line}\n" for each in kept)

    def _batches(self, beyond: bool) -> Iterator[list[tuple[str, float]]]:
        """Positions that do not depend on each other, each with the seconds it may take."""
        while missing := self.missing():
            waited = {moves: self._given_up.get(key, 0) for key, moves in missing.items()}
            least = min(waited.values())
            _, deepest = next(groupby((each for each in waited if waited[each] == least), len))
            yield [(moves, 4 * least or _FIRST_TRY_SECONDS) for moves in deepest]
        level = self._levels[-1]
        while beyond and level:  # slow positions have slow successors, so theirs come first
            slowest_first = sorted(level, key=self._cost, reverse=True)
            level = self._successors({key: level[key] for key in slowest_first})
            tried = self._solved.keys() | self._given_up.keys()
            fresh = [(moves, _EXTRA_SECONDS) for key, moves in level.items() if key not in tried]
            yield from (fresh[first : first + _BATCH] for first in range(0, len(fresh), _BATCH))

    def _known_after(self, moves: str) -> list[str]:
        """The book's lines for the next positions."""
        keys = self._successors({"": moves})
        return [self._solved[key].line for key in keys if key in self._solved]

    def _cost(self, key: str) -> int:
        """0 for a position that was given up, as its successors are likely to be too."""
        return self._solved[key].nodes if key in self._solved else 0

    def _successors(self, level: Level) -> Level:
        """Tilt Four with both tilts spent is left out: so early in the game it is far too slow."""
        found: Level = {}
        for moves in level.values():
            position = self._position(moves)
            for move in position.legal_moves:
                after = position.play(move)
                if not after.outcome and (after.tilts or self._variant is Variant.CLASSIC):
                    found.setdefault(min(openings.keys(after)), moves + move)
        return found

    def _position(self, moves: str) -> Position:
        return Position.from_moves([*moves], self._variant)


def _solve(
    variant: Variant, moves: str, known: list[str], patience: float, end: float, threads: int | None
) -> str | None:
    """A record for the journal, or None if the whole build's time ran out."""
    if time.time() >= end:
        return None
    stop, successors = stop_of_this_task(), openings.Book(known)
    engine = default_engine().separate(book=successors)
    engine.load()  # before the clock starts
    deadline = time.monotonic() + min(patience, end - time.time())

    def rest() -> Limits:
        return Limits(seconds=max(deadline - time.monotonic(), 0), threads=threads)

    def given_up() -> str | None:
        return f"{moves or '-'} ? {patience:g}" if time.time() < end else None

    position, image = (
        Position.from_moves([*each], variant) for each in (moves, openings.mirrored(moves))
    )
    distance = _from_successors(position, successors)
    if distance is None:
        if not (bounds := finish(engine.bounds(position, rest()), stop)).is_exact:
            return given_up()
        distance = bounds.distance
    best, best_in_mirror = (
        finish(engine.best_move(each, distance, rest()), stop) for each in (position, image)
    )
    if not (best and best_in_mirror):
        return given_up()
    return f"{moves or '-'} {distance} {best} {best_in_mirror} {engine.nodes}"


def _from_successors(position: Position, successors: openings.Book) -> int | None:
    entries = [successors.get(position.play(move)) for move in position.legal_moves]
    if None in entries:
        return None
    distances = [entry.distance for entry in entries if entry]
    if their_losses := [each for each in distances if each and each % 2 == 0]:
        return min(their_losses) + 1
    return 0 if 0 in distances else max(distances) + 1
