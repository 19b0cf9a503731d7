"""Builds the pool of daily puzzles: `python -m tiltfour_widget.workshop.puzzle_pool DAYS FILE`.

It is seeded, and rests on proofs alone, so a longer pool starts with the same days.
"""

import itertools
import random
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from ..engine.books.openings import keys
from ..engine.engine import Engine, default_engine
from ..engine.limits import Limits
from ..puzzles.puzzle import PER_DAY
from ..puzzles.tactics import can_win_now, has_won, short_wins
from ..rules.history import History
from ..rules.position import Position
from ..rules.terms import Color, Move
from ..support.steps import Steps, finish

# Each day has one of these in turn, so every week has them all.
THEMES = ("first L", "second R", "tilt backfires", "first R", "second L", "defender tilts")
# For each of a day's puzzles: its discs, and its moves that threaten to win and yet fail.
_LEVELS = (
    (range(5, 12), range(3)),
    (range(12, 15), range(1, 4)),
    (range(15, 18), range(2, 4)),
    (range(18, 22), range(3, 5)),
    (range(22, 49), range(4, 9)),
)
_ODDS = dict(zip(Move, (2, 3, 4, 5, 4, 3, 2, 0.25, 0.25), strict=True))
_SHORT_SEARCH = Limits(threads=1, book=False)
_STOCK = 3_000  # of each sort, so that the common ones do not fill the memory


class Candidate(NamedTuple):
    game: str  # ending with the solution
    level: int
    color: Color
    needs_tilt: bool
    themes: frozenset[str]


def build_pool(days: int) -> Iterator[str]:
    """A line for each day: at least three puzzles that need a tilt, and one that needs none."""
    rng, supply = random.Random(0), _Supply()
    for day in range(days):
        levels = sorted(range(PER_DAY), key=lambda _: rng.random())
        tilting = levels[: 3 + (rng.random() < 0.3)]
        corals = sorted(levels, key=lambda _: rng.random())[: 2 + day % 2]
        sorts = [
            (level, Color.CORAL if level in corals else Color.GOLD, level in tilting)
            for level in range(PER_DAY)
        ]
        themed = supply.take([sorts[level] for level in levels], THEMES[day % len(THEMES)])
        five = [themed if sort[0] == themed.level else supply.take([sort]) for sort in sorts]
        yield " ".join(puzzle.game for puzzle in five)


Sort = tuple[int, Color, bool]


class _Supply:
    def __init__(self) -> None:
        self._stock: dict[Sort, list[Candidate]] = defaultdict(list)
        self._fresh = [_candidates(level) for level in range(PER_DAY)]

    def take(self, sorts: list[Sort], theme: str | None = None) -> Candidate:
        """One of any of these sorts from stock, or else a new one of the first."""

        def fits(each: Candidate) -> bool:
            return theme is None or theme in each.themes

        for stock in (self._stock[sort] for sort in sorts):
            if found := next(filter(fits, stock), None):
                stock.remove(found)
                return found
        for found in self._fresh[sorts[0][0]]:
            sort = found.level, found.color, found.needs_tilt
            if sort in sorts and fits(found):
                return found
            if len(self._stock[sort]) < _STOCK:
                self._stock[sort].append(found)
        raise AssertionError("the candidates never end")


def _candidates(level: int) -> Iterator[Candidate]:
    """At most one from each game, and no position or its mirror image twice."""
    engine, seen = default_engine(), set()
    discs, _ = _LEVELS[level]
    for seed in itertools.count(level, PER_DAY):
        history, rng = History.of(Position()), random.Random(seed)
        while longer := finish(_play_plausibly(engine, history, rng)):
            history, position = longer, longer.position
            if (count := position.occupied.bit_count()) >= discs.stop:
                break
            if count in discs and finish(_wins_in_exactly(engine, position, 2)):
                solutions = finish(
                    engine.good_moves(position, position.legal_moves, 3, _SHORT_SEARCH, most=2)
                )
                is_fit = len(solutions) == 1 and (key := min(keys(position))) not in seen
                if is_fit and (found := _describe(history, solutions[0], level)):
                    seen.add(key)
                    yield found
                    break


def _play_plausibly(engine: Engine, history: History, rng: random.Random) -> Steps[History | None]:
    """One more move, by a player who likes the centre and never gives away a win in one.

    None if there is no such move, or if it ends the game.
    """
    position = history.position
    # A weighted shuffle, from `random()` alone: only that repeats across Python versions.
    moves = sorted(position.legal_moves, key=lambda move: -(rng.random() ** (1 / _ODDS[move])))
    safe = yield from engine.good_moves(position, moves, 2, _SHORT_SEARCH, most=1)
    if not safe or (history := history.play(safe[0])).position.outcome:
        return None
    return history


def _wins_in_exactly(engine: Engine, position: Position, moves: int) -> Steps[bool]:
    if not (yield from engine.wins_within(position, 2 * moves - 1, _SHORT_SEARCH)):
        return False
    return not (yield from engine.wins_within(position, 2 * moves - 3, _SHORT_SEARCH))


def _describe(history: History, solution: Move, level: int) -> Candidate | None:
    position = history.position
    afters = {move: position.play(move) for move in position.legal_moves if move is not solution}
    escapes = {
        move: [reply for reply in after.legal_moves if not _loses(after, reply, position)]
        for move, after in afters.items()
        if not after.outcome
    }
    tempting = [move for move in escapes if _threatens(afters[move], position)]
    if len(tempting) not in _LEVELS[level][1]:
        return None

    themes = {f"first {solution}"} if solution.is_tilt else set()
    after = position.play(solution)
    finishes = [short_wins(after.play(reply), 1) for reply in after.legal_moves]
    by_tilt = [ways for ways in finishes if ways and all(way.is_tilt for way in ways)]
    themes |= {f"second {ways[0]}" for ways in by_tilt if len(ways) == 1}
    if any(after.outcome and after.outcome.winner for after in afters.values()):
        themes.add("tilt backfires")
    if any(not move.is_tilt and all(way.is_tilt for way in ways) for move, ways in escapes.items()):
        themes.add("defender tilts")
    needs_tilt = solution.is_tilt or bool(by_tilt)
    return Candidate(history.text + solution, level, position.turn, needs_tilt, frozenset(themes))


def _loses(position: Position, reply: Move, start: Position) -> bool:
    after = position.play(reply)
    return has_won(after, start) or can_win_now(after)


def _threatens(after: Position, start: Position) -> bool:
    """Whether most drops would now lose at once, as they do when a move must be answered."""
    drops = [move for move in after.legal_moves if not move.is_tilt]
    return 2 * sum(_loses(after, drop, start) for drop in drops) > len(drops)


if __name__ == "__main__":
    day_count, path = int(sys.argv[1]), Path(sys.argv[2])
    lines = tqdm(build_pool(day_count), total=day_count, unit=" days", disable=None)
    path.write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
