"""Whether the rival's scale holds: `python -m tests.benchmarks.rival [GAMES]`.

With `--fit` it measures the scale afresh, and prints the tables of `players/rival.py`. With
`--colours` it measures what the first move is worth.
"""

import argparse
import math
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from itertools import product

import tiltfour_widget as t4
from tiltfour_widget.contests.ratings import ratings
from tiltfour_widget.players.rival import LEVELS, SCALES, STOPS, Rival
from tiltfour_widget.players.roster import characters

from .ladder import play_game

ROBO = 800


class Dialled(Rival):
    def dial(self, variant):
        return self.rating / STOPS


def player(who, seed):
    """A character's name, a rating, or a stop of the dial in a tuple."""
    if isinstance(who, tuple):
        return Dialled(seed, *who)
    return t4.opponent(who, seed) if isinstance(who, str) else Rival(seed, who)


def match(variant, first, second, seeds):
    """The first player's points, and its slowest move in processor time."""
    points, slowest = 0, 0

    def timed(position):
        nonlocal slowest
        began = time.process_time()
        move = one(position)
        slowest = max(slowest, time.process_time() - began)
        return move

    t4.opponent("owl")(t4.Position.from_moves("1122776", variant))  # which loads the engine
    for seed in seeds:
        side, one = [*t4.Color][seed % 2], player(first, 2 * seed)
        players = {side: timed, side.other: player(second, 2 * seed + 1)}
        end = play_game(players["coral"], players["gold"], t4.Position(variant))[1]
        points += {side: 1, None: 0.5}.get(end.outcome.winner, 0)
    return points, slowest


def fit(pool, variant, games):
    stops = [(stop,) for stop in range(STOPS * (len(LEVELS) - 1) + 1)]
    near = {"robo": 2, "casual": 3, "cat": 7, "fox": 11, "strategic": 13, "owl": 15}
    names = [*dict.fromkeys(["robo", *characters(variant)])]
    pairs = [(b, a) for a, b in product(stops, stops) if b[0] - a[0] in (1, 2)]
    pairs += [(name, stop) for name in names for stop in stops if abs(stop[0] - near[name]) <= 1]
    everyone = [*stops, *names]
    points = [[0] * len(everyone) for _ in everyone]
    runs = [
        pool.submit(match, variant, *pair, range(index * games, (index + 1) * games))
        for index, pair in enumerate(pairs)
    ]
    for (first, second), run in zip(pairs, runs, strict=True):
        won, row, column = run.result()[0], everyone.index(first), everyone.index(second)
        points[row][column], points[column][row] = won, games - won
    # `ratings` adds draws between all, which would shrink so long a scale: these outweigh them.
    weighted = [[1000 * each for each in row] for row in points]
    elo = dict(zip(everyone, (each for each, _ in ratings(weighted)), strict=True))
    rating = {who: round(each - elo["robo"] + ROBO) for who, each in elo.items()}
    print(variant, (*map(rating.get, stops),), {name: rating[name] for name in names}, flush=True)


def corals_points(variant, rating, seeds):
    players = ((Rival(2 * seed, rating), Rival(2 * seed + 1, rating)) for seed in seeds)
    ends = (play_game(*pair, t4.Position(variant))[1] for pair in players)
    return sum({"coral": 1, None: 0.5}.get(end.outcome.winner, 0) for end in ends)


def colours(pool, variant, games):
    """What the first move is worth, in points, between equal rivals."""
    levels = SCALES[variant][::STOPS]
    runs = [pool.submit(corals_points, variant, each, range(games)) for each in levels]
    odds = [(run.result() + 1) / (games - run.result() + 1) for run in runs]
    worth = {level: round(400 * math.log10(each)) for level, each in zip(levels, odds, strict=True)}
    print(variant, worth, flush=True)


def check(pool, variant, games):
    """With seeds that the fit did not use."""
    low, *_, high = SCALES[variant]
    tops = [*range(low + 200, high, 100), high]
    seeds = range(10**6, 10**6 + games)
    runs = [pool.submit(match, variant, top, top - 200, seeds) for top in tops]
    scores = [run.result()[0] / games for run in runs]
    print(variant, *(f"{top}: {each:.0%}," for top, each in zip(tops, scores, strict=True)))
    print(
        f"  mean {statistics.mean(scores):.1%}, from {min(scores):.1%} to {max(scores):.1%}; "
        f"slowest move {max(run.result()[1] for run in runs):.3f} s; "
        f"{ROBO} against robo {match(variant, ROBO, 'robo', seeds)[0] / games:.1%}",
        flush=True,
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    parser.add_argument("games", type=int, nargs="?", default=400)
    parser.add_argument("--fit", action="store_true")
    parser.add_argument("--colours", action="store_true")
    given = parser.parse_args()
    with ProcessPoolExecutor() as executor:
        for each in t4.Variant:
            (fit if given.fit else colours if given.colours else check)(executor, each, given.games)
