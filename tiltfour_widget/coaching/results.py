"""How the person's finished games went: over time, and from one position."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from math import ceil
from typing import NamedTuple

from ..rules import bits
from ..rules.position import Position
from ..storage.library import Library
from ..storage.record import FINISHED, WHO
from ..support.steps import Steps

RECENT_GAMES = 10

_MOST_POINTS = 40
_GAMES_A_STEP = 100
_IN_ORDER = "ORDER BY began, games.rowid"

Tally = Counter[tuple[str, str]]  # games, by the person's side and the ending


class Score(NamedTuple):
    """What one game, or a run of games up to that one, scored."""

    date: str
    part: float
    whole: float


class Results(NamedTuple):
    won: int
    drawn: int
    lost: int
    helped: int
    games: list[Score]  # a draw counts half


def has_finished_games(library: Library) -> bool:
    return bool(library.query(f"SELECT 1 FROM games WHERE {FINISHED} LIMIT 1"))


def results_by_opponent(library: Library) -> dict[str, Results]:
    games, helped = defaultdict(list), Counter[str]()
    columns = f"{WHO}, began, (ending = side) + (ending = 'draw') / 2.0, help != ''"
    query = f"SELECT {columns} FROM games WHERE {FINISHED} AND opponent != '' {_IN_ORDER}"
    for opponent, date, score, was_helped in library.query_many(query, 4):
        games[opponent].append(Score(date, score, 1))
        helped[opponent] += was_helped
    scores = {opponent: Counter(game.part for game in games[opponent]) for opponent in games}
    return {
        opponent: Results(count[1], count[0.5], count[0], helped[opponent], games[opponent])
        for opponent, count in scores.items()
    }


def decisive_moves(library: Library) -> list[Score]:
    """For each reviewed game that had any, how many the person got right."""
    tables = "games JOIN reviews ON game = id"
    query = f"SELECT began, found, decisive FROM {tables} WHERE {FINISHED} AND decisive {_IN_ORDER}"
    return [Score(*row) for row in library.query_many(query, 3)]


def trend(games: Sequence[Score]) -> list[Score]:
    """Running totals over the recent games, at evenly spaced games that end with the last."""
    step = max(1, ceil(len(games) / _MOST_POINTS))
    ends = reversed(range(len(games), 0, -step))
    runs = (games[max(0, end - max(RECENT_GAMES, step)) : end] for end in ends)
    return [total(run) for run in runs]


def total(games: Sequence[Score]) -> Score:
    return Score(games[-1].date, sum(g.part for g in games), sum(g.whole for g in games))


def results_from(library: Library, position: Position) -> Steps[Tally]:
    """Of the finished games that came to this position, by any order of moves."""
    query = (
        "SELECT start, substr(moves, 1, ?), side, ending, count(*) FROM games "
        f"WHERE {FINISHED} AND variant = ? GROUP BY 1, 2, 3, 4"
    )
    read, found, empty = cache(Position.parse), Tally(), Position(position.variant)
    rows = library.query_many(query, 5, [position.ply, str(position.variant)])
    drops = _drops_in(position) if position.tilts == empty.tilts else None
    for index, (text, moves, side, ending, count) in enumerate(rows):
        if index % _GAMES_A_STEP == 0:
            yield None
        with suppress(ValueError):  # a damaged game
            reached = read(text)
            moves = moves[: max(0, position.ply - reached.ply)]
            # These two rule out most games without playing a move.
            tilts = moves.count("L") + moves.count("R")
            if len(reached.tilts) - tilts != len(position.tilts):
                continue
            if drops is not None and reached == empty and sorted(moves) != drops:
                continue
            for move in moves:
                reached = reached.play(move)
            if reached == position:
                found[side, ending] += count
    return found


def _drops_in(position: Position) -> list[str]:
    """The moves, sorted, that every game without a tilt has made to come here."""
    heights = enumerate(bits.heights(position.occupied), 1)
    return [str(column) for column, height in heights for _ in range(height)]
