"""The person's ratings, worked out afresh from their games and puzzles, on the rival's scale."""

import math
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..players.rival import CHARACTER_RATINGS, RIVAL, USUAL_RATING, rating_in
from ..rules.position import Position
from ..rules.terms import Color, Variant
from ..storage.library import Library
from ..storage.record import FINISHED
from ..storage.tries import Grade, latest_tries

_BETA = 400 / math.log(10) / math.sqrt(2)  # so that 200 points give 76%, as in Elo's scale
_FIRST_DEVIATION = 300.0
_DRIFT = 15.0  # how much the person's strength may change from one result to the next
_REMEMBERED = 300  # results; with that drift, earlier ones move it by less than a point
_FIRST_MOVE = 80  # what it is worth, as `python -m tests.benchmarks.rival --colours` finds
_Z = 1.96
_POINTS: dict[Grade, float] = {"solved": 1, "hinted": 0.5, "failed": 0}
_FEWEST_OF_A_THEME, _MOST_OF_A_THEME = 3, 20


class Rating(NamedTuple):
    date: str  # of the result that led to it
    value: float
    margin: float  # the truth is within this, 19 times in 20


class Weakness(NamedTuple):
    theme: str
    solved: int
    tried: int


class _Result(NamedTuple):
    date: str
    against: int
    points: float


def game_ratings(library: Library, variant: Variant) -> list[Rating]:
    """After each game that counts, the oldest first."""
    characters = CHARACTER_RATINGS[variant]
    query = (
        f"SELECT began, opponent, side, ending FROM games WHERE {FINISHED} AND help = '' AND "
        f"start = ? AND (opponent GLOB '{RIVAL}:*' OR opponent IN "
        f"({', '.join('?' * len(characters))})) ORDER BY began DESC, rowid DESC LIMIT ?"
    )
    rows = library.query_many(query, 4, [str(Position(variant)), *characters, _REMEMBERED])
    results = []
    for date, opponent, side, ending in reversed(rows):
        if strength := characters.get(opponent) or rating_in(opponent):
            strength += -_FIRST_MOVE if side == Color.CORAL else _FIRST_MOVE
            results.append(_Result(date, strength, 0.5 if ending == "draw" else ending == side))
    return _ratings(results)


def puzzle_ratings(library: Library) -> list[Rating]:
    """After each rated puzzle, the oldest first."""
    tries = latest_tries(library, _REMEMBERED)
    return _ratings([_Result(each.tried, each.rating, _POINTS[each.grade]) for each in tries])


def current(ratings: Sequence[Rating]) -> float:
    return ratings[-1].value if ratings else USUAL_RATING


def _ratings(results: Sequence[_Result]) -> list[Rating]:
    if not results:
        return []
    from openskill.models import BradleyTerryFull

    model = BradleyTerryFull(beta=_BETA, tau=_DRIFT)
    person, ratings = model.rating(mu=USUAL_RATING, sigma=_FIRST_DEVIATION), []
    for date, against, points in results:
        sides = [[person], [model.rating(mu=against, sigma=1)]]
        (person,), _ = model.rate(sides, ranks=[1 - points, float(points)])
        ratings.append(Rating(date, person.mu, _Z * person.sigma))
    return ratings


def weakest_theme(library: Library, themes: Sequence[str]) -> Weakness | None:
    """The one with the least share solved lately. A share of few tries is pulled to a half."""
    grades = defaultdict[str, list[Grade]](list)
    for each in latest_tries(library, _REMEMBERED):
        for theme in each.themes.split(","):
            grades[theme].append(each.grade)
    lately = {str(theme): grades[theme][-_MOST_OF_A_THEME:] for theme in themes}
    found = [Weakness(theme, each.count("solved"), len(each)) for theme, each in lately.items()]
    weak = [each for each in found if each.solved < each.tried >= _FEWEST_OF_A_THEME]
    return min(weak, key=lambda each: (each.solved + 1) / (each.tried + 2), default=None)
