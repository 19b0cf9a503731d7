"""How often the 95% intervals miss: `python -m tests.benchmarks.intervals [SEEDS]`."""

import random
import sys

import numpy as np

import tiltfour_widget as t4
from tiltfour_widget.contests.ratings import ratings
from tiltfour_widget.players.player import Choice, Player


class Stacker(Player):
    """No chance: it plays its first open column of these."""

    def __init__(self, columns):
        super().__init__(columns, columns)

    def choose(self, position, engine):
        yield None
        return Choice(next(m for c in self.name for m in position.legal_moves if m == c))


def missed(players, games, seeds):
    """The shares of the score and the Elo intervals that miss what all the seeds give together."""
    leagues = [t4.tournament(players, games, seed, progress=False) for seed in range(seeds)]
    names, tables = leagues[0].players, [each.crosstable for each in leagues]
    points = np.sum([[[each[a].get(b, 0) for b in names] for a in names] for each in tables], 0)
    scores = dict(zip(names, points.sum(1) / (points + points.T).sum(1), strict=True))
    elos = {name: elo for name, (elo, _) in zip(names, ratings(points), strict=True)}
    rows = [row for each in leagues for row in each.standings]
    return (
        np.mean([not row.score_low <= scores[row.player] <= row.score_high for row in rows]),
        np.mean([not row.elo_low <= elos[row.player] <= row.elo_high for row in rows]),
    )


if __name__ == "__main__":
    stackers = [Stacker("".join(random.Random(n).sample("1234567", 7))) for n in range(12)]
    for title, players, games in [
        ("12 random", ["random"] * 12, 20),
        ("12 different stackers", stackers, 20),
        ("3 stackers, 4 copies of each", stackers[:3] * 4, 20),
        ("9 random and 3 stackers", ["random"] * 9 + stackers[:3], 20),
        ("the same, 4 games a pair", ["random"] * 9 + stackers[:3], 4),
    ]:
        score, elo = missed(players, games, int(sys.argv[1]) if sys.argv[1:] else 20)
        print(f"{title}: {score:.1%} of scores, {elo:.1%} of Elos", flush=True)
