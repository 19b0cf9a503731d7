"""Extends the book of results: `python -m tiltfour_widget.workshop.result_book_builder MINUTES`.

It adds a line at a time, so it may be stopped, and a later run goes on from there.
"""

import sys
import time
from collections.abc import Iterator
from itertools import combinations, count
from pathlib import Path

from ..engine.books import results
from ..engine.engine import Engine, default_engine
from ..engine.limits import Limits
from ..engine.search.bounds import LOSS, NEVER
from ..rules import bits
from ..rules.position import Position
from ..rules.terms import WIDTH, Color, Variant
from ..support.steps import finish

LARGEST_BYTES = 500_000

_TABLE_MEGABYTES = 4096


def _staircases(discs: int, columns: int, tallest: int) -> Iterator[list[int]]:
    """Heights that never rise from left to right, as a tilt leaves them."""
    if not discs:
        yield []
    elif columns:
        for height in range(min(discs, tallest), 0, -1):
            yield from (
                [height, *rest] for rest in _staircases(discs - height, columns - 1, height)
            )


def positions_with(discs: int) -> Iterator[Position]:
    """Every colouring of every staircase in which the game goes on."""
    height, turn = Variant.TILT.height, Color.GOLD if discs % 2 else Color.CORAL
    for heights in _staircases(discs, WIDTH, height):
        spaces = [1 << 8 * column + row for column, top in enumerate(heights) for row in range(top)]
        for coral in map(sum, combinations(spaces, (discs + 1) // 2)):
            gold = sum(spaces) - coral
            if not bits.fours(coral) | bits.fours(gold):
                yield Position.from_rows(bits.rows(coral, gold, height), turn, tilts=())


def solve_line(engine: Engine, position: Position, limits: Limits) -> str | None:
    """None if a limit came first. The move has no limit: the table makes it quick."""
    bounds = finish(engine.bounds(position, limits, with_distance=False))
    if not bounds.has_result:
        return None
    column = 0
    if bounds.upper[LOSS] == NEVER:
        column = int(finish(engine.move_keeping(bounds, Limits(threads=1, book=False))))
    return results.line_for(position, bounds.distance, column)


def extend(path: Path, seconds: float, engine: Engine, first_discs: int = 1) -> Iterator[str]:
    """Yields each line as it is added."""
    end = time.monotonic() + seconds
    path.touch()
    known = results.ResultBook(path.read_text(encoding="utf-8").splitlines())
    for discs in count(first_discs):
        for position in positions_with(discs):
            if position in known:
                continue
            limits = Limits(seconds=max(0, end - time.monotonic()), book=False)
            line = solve_line(engine, position, limits)
            if not line or path.stat().st_size + len(line) >= LARGEST_BYTES:
                return
            with path.open("a", encoding="utf-8") as file:
                file.write(line + "\n")
            yield line


if __name__ == "__main__":
    builder = default_engine().separate(table_megabytes=_TABLE_MEGABYTES)
    for added in extend(results.PATH, 60 * float(sys.argv[1]), builder):
        print(added, flush=True)
