"""Builds an opening book, in as many sittings as it takes.

Every attempt is appended to a journal, from which the next run goes on: a book line without its
key and with the nodes it took, or `moves ? seconds` for a position given up after that long.
"""

import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from ..engine import book
from ..engine.solver import Solver
from ..engine.table import Table
from ..engine.team import OutOfTimeError, Team
from ..rules.position import Position
from ..rules.terms import Move, Variant
from ..stop import Stop

COMPLETE_TO = {Variant.TILT: 3, Variant.CLASSIC: 4}
LARGEST_BYTES = 1_000_000

# Positions this early are all slow from an empty table, however few nodes they took in the build.
_KEPT_WHOLE = 6
_FIRST_TRY_SECONDS = 30.0
_EXTRA_SECONDS = 10.0

# From the key that a position shares with its mirror image, to moves that reach one of them.
Level = dict[str, str]


class _Solved(NamedTuple):
    moves: str
    line: str
    nodes: int


class BookBuilder:
    def __init__(
        self, variant: Variant, journal: Path, threads: int | None, table: Table, plies: int
    ) -> None:
        """`plies` is how deep the book must be complete before it goes further."""
        self._variant, self._journal, self._plies = variant, journal, plies
        self._team = Team(Stop(), threads, table)
        self._book = book.Book()
        self._solver = Solver(self._team, self._book)
        self._solved: dict[str, _Solved] = {}
        self._given_up: dict[str, float] = {}
        self._levels = [{min(book.keys(Position(variant))): ""}]
        for _ in range(plies):
            self._levels.append(self._successors(self._levels[-1]))
        self._resume()

    def _resume(self) -> None:
        text = self._journal.read_text(encoding="utf-8") if self._journal.exists() else ""
        whole = text[: text.rfind("\n") + 1]
        for number, record in enumerate(whole.splitlines(), 1):
            try:
                self._note(record)
            except ValueError as error:
                raise ValueError(f"{self._journal}, line {number}: {error}") from None
        if whole != text:  # the last run was cut off in mid-line
            self._journal.write_text(whole, encoding="utf-8")

    def _note(self, record: str) -> None:
        name, *value, cost = record.split()
        moves = name.strip("-")
        keys = book.keys(self._position(moves))
        if value == ["?"]:
            self._given_up[min(keys)] = float(cost)
        else:
            distance, best, best_in_mirror = value
            line = f"{keys[0]} {name} {int(distance)} {Move(best)} {Move(best_in_mirror)}"
            self._book.add(line)
            self._solved[min(keys)] = _Solved(moves, line, int(cost))

    def build(self, seconds: float, report: Callable[[str], None]) -> None:
        end = time.monotonic() + seconds
        for moves, patience in self._work():
            self._team.deadline = min(end, time.monotonic() + patience)
            try:
                record = self._solve(moves)
            except OutOfTimeError:
                if time.monotonic() >= end:
                    return
                record = f"{moves or '-'} ? {patience:g}"
            with self._journal.open("a", encoding="utf-8") as journal:
                journal.write(record + "\n")
            self._note(record)
            report(record)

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

    def _work(self) -> Iterator[tuple[str, float]]:
        """Positions to solve, each with the seconds it may take."""
        while missing := self.missing():
            key = min(missing, key=lambda key: self._given_up.get(key, 0))
            yield missing[key], 4 * self._given_up.get(key, 0) or _FIRST_TRY_SECONDS
        level = self._levels[-1]
        while level:  # slow positions have slow successors, so theirs come first
            slowest_first = sorted(level, key=self._cost, reverse=True)
            level = self._successors({key: level[key] for key in slowest_first})
            for key, moves in level.items():
                if key not in self._solved and key not in self._given_up:
                    yield moves, _EXTRA_SECONDS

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
                    found.setdefault(min(book.keys(after)), moves + move)
        return found

    def _position(self, moves: str) -> Position:
        return Position.from_moves([*moves], self._variant)

    def _solve(self, moves: str) -> str:
        nodes_before = self._team.nodes
        position, image = self._position(moves), self._position(book.mirrored(moves))
        distance = self._from_successors(position)
        if distance is None:
            distance = self._solver.value(position).distance
        best_moves = " ".join(self._solver.best_move(each, distance) for each in (position, image))
        return f"{moves or '-'} {distance} {best_moves} {self._team.nodes - nodes_before}"

    def _from_successors(self, position: Position) -> int | None:
        entries = [self._book.get(position.play(move)) for move in position.legal_moves]
        if None in entries:
            return None
        distances = [entry.distance for entry in entries if entry]
        if their_losses := [each for each in distances if each and each % 2 == 0]:
            return min(their_losses) + 1
        return 0 if 0 in distances else max(distances) + 1
